"""The errors of poles along and across a continuous path."""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize_scalar

from ..sphere import Array, angle_between, normalize
from .history import History
from .linear import Targets
from .noise import SEARCH_FLOOR, Noise, trust
from .poles import Poles
from .refine import Estimate


def shared_by_place(poles: Poles, noise: Noise) -> Noise:
    """Let poles at the very same place, such as several dates of one volcano, share one weight."""
    _, place, counts = np.unique(poles.vectors, axis=0, return_inverse=True, return_counts=True)
    return replace(noise, shape=noise.shape * counts[place.ravel()])


def first_path(poles: Poles, noise: Noise) -> History:
    """Return great-circle steps through means of the poles, enough of them to beat the scatter."""
    ages, weights = poles.ages, noise.trust / noise.shape + 1e-12
    parts = np.clip(len(ages) * np.radians(1) ** 2 / noise.variance, 8, 200)
    bins = np.rint((ages - ages[0]) / (ages[-1] - ages[0]) * parts)
    starts = np.unique(bins, return_index=True)[1]
    times = np.add.reduceat(ages * weights, starts) / np.add.reduceat(weights, starts)
    means = normalize(np.add.reduceat(poles.vectors * weights[:, None], starts))
    good = np.maximum.reduceat(noise.trust, starts) > 0.5
    if good.sum() > 1:
        times, means = times[good], means[good]
    rates = angle_between(means[:-1], means[1:]) / np.diff(times)
    path = History(times, normalize(np.cross(means[:-1], means[1:])) * rates[:, None], means[0])
    start = path.position(ages[0]) if means[0].any() else poles.vectors[0]
    return History(np.concatenate([ages[:1], times[1:-1], ages[-1:]]), path.velocities, start)


def targets_of(poles: Poles, noise: Noise, history: History, floor: float | None = None) -> Targets:
    """Weigh the poles near ``history``: for a fit, or with a further variance for a search."""
    motion = _motion(history, poles.ages)
    across = noise.shape * noise.variance * noise.inflation
    if floor is not None:
        across = noise.shape * noise.search_variance + floor
    along = across + noise.along_track(np.linalg.norm(motion, axis=1)) * noise.inflation
    blur = normalize(motion) * np.sqrt(1 - np.sqrt(across / along))[:, None]
    return Targets(poles.vectors, poles.ages, np.sqrt(noise.trust / across), blur)


def remeasured(poles: Poles, noise: Noise, estimate: Estimate) -> Noise:
    """Measure the scatter of positions and ages about a fitted path, and find the outliers."""
    motion = estimate.linear.in_frame(_motion(estimate.history, poles.ages))
    speeds, headings = np.hypot(*motion.T), np.arctan2(motion[:, 1], motion[:, 0])
    turned = estimate.linear.residuals @ [1, 1j] * np.exp(-1j * headings)
    parameters, span = estimate.parameters, poles.ages[-1] - poles.ages[0]
    for done in range(3):
        noise = replace(noise, age_scatter=_age_scatter(noise, turned, speeds, parameters, span))
        across = noise.shape * max(noise.variance, SEARCH_FLOOR**2)
        shrunk = turned.real / np.sqrt(1 + noise.along_track(speeds) / across) + 1j * turned.imag
        noise = replace(noise, trust=trust(np.abs(shrunk) ** 2 / across)) if done else noise
        upright = shrunk * np.exp(1j * headings)
        noise = noise.measured_from(np.column_stack([upright.real, upright.imag]), parameters)
    return noise


def _motion(history: History, ages: Array) -> Array:
    """Return the part of the angular velocity that moves the pole, at each age."""
    poles, velocities = history.position(ages), history.velocities[history.stage(ages)]
    return velocities - poles * np.sum(poles * velocities, axis=1, keepdims=True)


def _age_scatter(
    noise: Noise, residuals: np.ndarray, speeds: Array, parameters: float, span: float
) -> float:
    """Return the likeliest further variance of the ages, if misfits along the track call for one.

    The real parts of ``residuals`` are along the track, and the imaginary parts across it.
    """
    kept = noise.trust.sum()
    unbiased = 2 * kept / max(2 * kept - parameters, 1)
    along, across = residuals.real**2 * unbiased, residuals.imag**2 * unbiased
    sideways = max(np.sum(noise.trust * across / noise.shape) / kept, noise.stated, SEARCH_FLOOR**2)
    known = noise.shape * sideways + speeds**2 * noise.age_variance

    def deviance(log_variance: float) -> float:
        variances = known + speeds**2 * np.exp(log_variance)
        return float(noise.trust @ (np.log(variances) + along / variances))

    limits = 2 * np.log(np.array([1e-4, 0.1]) * span)
    best = minimize_scalar(deviance, bounds=limits, method="bounded", options={"xatol": 0.02})
    gain = (deviance(-np.inf) - best.fun) / (2 * unbiased)
    return float(np.exp(best.x)) if gain > 5 else 0.0
