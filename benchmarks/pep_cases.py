"""Synthetic paths with the faults of real tables. Each case returns poles and their true motion."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.ndimage import uniform_filter1d

from plate_tools.core.pep.history import History
from plate_tools.core.pep.noise import perturb
from plate_tools.core.pep.poles import Poles
from plate_tools.core.pep.synthetic import random_history, sample_poles, synthetic_path
from plate_tools.core.sphere import normalize

Path = tuple[Poles, History]
Case = Callable[[np.random.Generator], Path]
DEGREE = float(np.radians(1))


def plain(rng: np.random.Generator) -> Path:
    """100 Myr, a pole every Myr, 0.5 degrees of noise."""
    return synthetic_path(rng, DEGREE / 2, span=100)


def stating(factor: float, case: Case = plain) -> Case:
    """Return a case with its A95 multiplied by ``factor``."""

    def changed(rng: np.random.Generator) -> Path:
        poles, truth = case(rng)
        return replace(poles, a95=poles.a95 * factor), truth

    return changed


def uneven(rng: np.random.Generator) -> Path:
    """Noise from 0.2 to 3 degrees, as each A95 states."""
    truth = random_history(rng, 100)
    return sample_poles(truth, rng, DEGREE * 0.2 * 15 ** rng.random(101)), truth


def outliers(rng: np.random.Generator) -> Path:
    """Four poles moved by about 10 degrees."""
    poles, truth = plain(rng)
    moves = rng.permutation(np.arange(101) < 4) * 8 * DEGREE
    return replace(poles, vectors=perturb(poles.vectors, moves, rng)), truth


def tied(rng: np.random.Generator) -> Path:
    """Five poles at every fifth Myr."""
    truth = random_history(rng, 100)
    return sample_poles(truth, rng, DEGREE / 2, ages=np.repeat(np.arange(0, 101, 5), 5)), truth


def misdated(ranges: bool) -> Case:
    """Return a hotspot track: 0.2 degrees of noise, no A95, and ages up to 2.5 Myr off."""

    def track(rng: np.random.Generator) -> Path:
        truth = random_history(rng, 100, durations=(20, 50), rates=(0.5, 1.2))
        ages = np.linspace(0, 100, 61)
        poles = sample_poles(truth, rng, DEGREE / 5, ages=ages + rng.uniform(-2.5, 2.5, 61))
        half = 2.5 if ranges else np.nan
        return Poles(poles.vectors, ages, ages * np.nan, ages - half, ages + half), truth

    return track


def running_mean(truth: History, rng: np.random.Generator, window: int, step: int) -> Path:
    """A running mean of poles with 5 degrees of noise, with the A95 of that mean."""
    raw = sample_poles(truth, rng, 5 * DEGREE, ages=np.arange(-window, truth.ages[-1] + 1 + window))
    means = normalize(uniform_filter1d(raw.vectors, window, axis=0))
    kept = {name: values[window:-window:step] for name, values in vars(raw).items()}
    kept |= {"vectors": means[window:-window:step], "a95": kept["a95"] / np.sqrt(window)}
    return Poles(**kept), truth


def smoothed(window: int, step: int) -> Case:
    """Return running means over 150 Myr, with stages of 25 to 60 Myr at 0.4 to 1.5 degrees/Myr."""
    return lambda rng: running_mean(
        random_history(rng, 150, durations=(25, 60), rates=(0.4, 1.5)), rng, window, step
    )


def twelve(rng: np.random.Generator) -> Path:
    """Twelve poles at uneven ages over 60 Myr, with 1.5 degrees of noise."""
    truth = random_history(rng, 60, durations=(25, 45))
    ages = np.concatenate([[0], np.sort(rng.uniform(0, 60, 10)), [60]])
    return sample_poles(truth, rng, 1.5 * DEGREE, ages=ages), truth


def steady(rng: np.random.Generator) -> Path:
    """One stage of 100 Myr, a pole every 5 Myr, 2 degrees of noise."""
    truth = random_history(rng, 100, durations=(100, 100))
    return sample_poles(truth, rng, 2 * DEGREE, 5), truth


def slow(rng: np.random.Generator) -> Path:
    """Stages of 30 to 80 Myr at 0.1 to 0.6 degrees/Myr, a pole every 5 Myr, 1 degree of noise."""
    truth = random_history(rng, durations=(30, 80), rates=(0.1, 0.6))
    return sample_poles(truth, rng, DEGREE, 5), truth


def creeping(rng: np.random.Generator) -> Path:
    """120 Myr in stages of 40 to 80 at 0.05 to 0.25 degrees/Myr, 25 poles, 2 degrees of noise."""
    truth = random_history(rng, 120, durations=(40, 80), rates=(0.05, 0.25))
    return sample_poles(truth, rng, 2 * DEGREE, 5), truth


CASES: dict[str, Case] = {
    "Plain": plain,
    "No A95": stating(np.nan),
    "A95 three times too small": stating(1 / 3),
    "Uneven A95": uneven,
    "Outliers": outliers,
    "Tied ages": tied,
    "Hotspot track with age ranges": misdated(ranges=True),
    "Hotspot track without them": misdated(ranges=False),
    "21 Myr running mean, every 10 Myr": smoothed(21, 10),
    "11 Myr running mean, every Myr": smoothed(11, 1),
    "The same without A95": stating(np.nan, smoothed(11, 1)),
    "Twelve poles": twelve,
    "Twelve poles without A95": stating(np.nan, twelve),
    "A pole every 10 Myr, no A95": stating(np.nan, lambda rng: synthetic_path(rng, DEGREE, 10)),
    "One long stage": steady,
    "Slow plate": slow,
    "Very slow plate": creeping,
}
