"""Defaults and limits of inpainting. The toolbox reads them at start-up, so nothing is imported."""

DEFAULT_SAMPLES = 8
DEFAULT_SEED = 0
MAX_SAMPLES = 1000
MAX_GAPS = 1000
