"""Model files: a generator's weights with all that is needed to use and to credit them."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch

from ..tensor_file import Format
from .architecture import Architecture
from .network import Generator
from .raster import INPUT_CHANNELS

FORMAT = Format(
    "plate-tools-model",
    2,
    "Choose a file written by 'plate-tools train', or leave the model empty for the bundled one.",
)
BUNDLED = Path(__file__).resolve().parents[2] / "resources" / "models" / "generator.safetensors"
_ARCHITECTURE_NAME = "denoising-unet"


@dataclass(frozen=True)
class Model:
    """A trained generator.

    Attributes
    ----------
    threshold
        The divergence, from 0 to 1, above which a cell is on a boundary.
    training
        The data and settings that it was trained with.
    """

    generator: Generator
    threshold: float
    training: dict[str, Any]


def write_model(path: Path, model: Model) -> None:
    """Write a model file, with the weights in half precision."""
    weights = {name: w.half().cpu().numpy() for name, w in model.generator.state_dict().items()}
    header = {
        "architecture": {"name": _ARCHITECTURE_NAME, **asdict(model.generator.architecture)},
        "threshold": model.threshold,
        "training": model.training,
    }
    FORMAT.write(path, weights, header)


def read_model(path: Path = BUNDLED) -> Model:
    """Read a model file. Its architecture is checked before anything is allocated."""
    with FORMAT.read(path) as (header, file):
        # Version 1 has no forecast, and no input for continents.
        is_first = file.metadata()["format_version"] == "1"
        shape = header["architecture"] | ({"forecasts": False} if is_first else {})
        with torch.device("meta"):
            generator = Generator(_architecture(**shape))
        if not 0 < header["threshold"] < 1:
            raise ValueError(f"its threshold {header['threshold']} is not between 0 and 1")
        shapes = {name: list(weight.shape) for name, weight in generator.state_dict().items()}
        shapes["stem.weight"][1] -= is_first
        weights = {name: _weight(file, name, shape) for name, shape in shapes.items()}
        if is_first:
            weights["stem.weight"] = _ignoring_continents(weights["stem.weight"])
        generator.load_state_dict(weights, assign=True)
        return Model(generator.eval(), header["threshold"], header["training"])


def _architecture(name: str, widths: list[int], **rest: Any) -> Architecture:
    if name != _ARCHITECTURE_NAME:
        raise ValueError(f"its architecture {name!r} is unknown")
    return Architecture(widths=tuple(widths), **rest)


def _ignoring_continents(stem: torch.Tensor) -> torch.Tensor:
    known, noisy = stem.tensor_split([INPUT_CHANNELS - 1], dim=1)
    return torch.cat([known, torch.zeros_like(stem[:, :1]), noisy], dim=1)


def _weight(file: Any, name: str, shape: list[int]) -> torch.Tensor:
    if file.get_slice(name).get_shape() != shape:
        raise ValueError(f"the weights {name} do not fit its architecture")
    weight = torch.from_numpy(file.get_tensor(name)).float()
    if not weight.isfinite().all():
        raise ValueError(f"the weights {name} are not all finite")
    return weight
