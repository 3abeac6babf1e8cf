"""Plain sentences on what a fit chose, and on what should not be trusted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from ..sphere import Array, angle_between
from .history import History
from .noise import Noise
from .poles import Poles
from .results import RESOLVED_WITHIN, Anchor, Residuals, Stage
from .selection import reason
from .settings import Method, Settings
from .solution import Solution

#: Degrees/Myr. Faster stages are pointed out.
IMPLAUSIBLE_RATE = 5
#: Degrees. A path that starts further from the spin axis may have crossed the equator before.
_SURE_POLARITY = 45
#: Variances within this factor of each other are given as one.
_SAME_SCATTER = 1.25


def notes_on(poles: Poles, solution: Solution, settings: Settings) -> Iterator[str]:
    """Say how the stages were counted and the poles were weighed."""
    noise = solution.noise
    yield reason(settings, solution.search, len(solution.starts))
    yield _errors(noise, solution.scatter)
    if noise.stated and (blank := np.sum(~(poles.a95 > 0))):
        yield f"Poles with a blank or zero A95 ({blank}) were given the median A95."
    if noise.inflation > 1:
        yield (
            "Neighbouring misfits are correlated, as on a smoothed path, so every "
            f"{noise.inflation:.1f} poles count as one."
        )
    if noise.age_variance.any() and not noise.exact:
        yield "Age ranges count as errors along the track."
    if noise.age_scatter:
        yield f"The ages scatter by a further {np.sqrt(noise.age_scatter):.2g} Myr about the path."
    yield from solution.notes


def _errors(noise: Noise, scatter: float) -> str:
    """Say how the poles were weighed, and how far they scatter about the reported path."""
    measured, stated, reported = map(_degrees, (noise.measured, noise.stated, scatter))
    if not noise.dof:
        used = "their A95 is used" if noise.stated else f"{measured} is assumed"
        return f"The poles are too few to measure their scatter, so {used}."
    if replace(noise, measured=scatter).exact:
        return f"The poles lie on the path almost exactly ({reported}), so no stated error is used."
    found = f"The scatter is {reported} in each direction about this path."
    if not 1 / _SAME_SCATTER < noise.measured / scatter < _SAME_SCATTER:
        found += f" Errors are measured about another chain of stages, where it is {measured}."
    if not noise.stated or noise.exact:
        return f"Poles {'are weighted by A95' if noise.stated else 'weigh the same'}. {found}"
    used = "scatter" if noise.measured > noise.stated else "A95"
    return (
        f"Poles are weighted by A95, which implies {stated} in each direction for a pole of mean "
        f"weight. {found} The larger, from the {used}, is used."
    )


def _degrees(variance: float) -> str:
    return f"{np.degrees(np.sqrt(variance)):#.3g} degrees"


def warnings_on(
    stages: Sequence[Stage], residuals: Residuals, settings: Settings
) -> tuple[str, ...]:
    """Point out loose axes, implausible rates and outliers."""
    warnings = []
    if loose := _listed([stage.resolved is False for stage in stages]):
        warnings.append(
            f"The axis is not resolved in {loose}: its 95% region reaches more than "
            f"{np.degrees(RESOLVED_WITHIN):.0f} degrees away. Do not trust older longitudes."
        )
    if fast := _listed([np.degrees(stage.rate) > IMPLAUSIBLE_RATE for stage in stages]):
        warnings.append(
            f"The rate is above {IMPLAUSIBLE_RATE} degrees/Myr in {fast}, which is implausible for "
            "a large plate. Check that ages are in Ma, or set MAX_RATE."
        )
    if held := _listed([np.degrees(stage.rate) > 0.995 * settings.max_rate for stage in stages]):
        warnings.append(
            f"The rate is held at MAX_RATE in {held}. The poles ask for more, so the axis, the "
            "intervals and the misfits there reflect that bound."
        )
    if outliers := residuals.outlier.sum():
        fate = "given little weight" if settings.method == Method.KINEMATIC else "kept in the fit"
        warnings.append(f"Outliers: {outliers} of {len(residuals.outlier)} poles, {fate}.")
    return tuple(warnings)


def anchor_warnings(anchor: Anchor, start: Array) -> tuple[str, ...]:
    """Warn when the youngest pole is too far from the spin axis to tell its north from south."""
    if (offset := np.degrees(angle_between(start, anchor.target))) < _SURE_POLARITY:
        return ()
    return (
        f"The youngest fitted pole is {offset:.0f} degrees from the nearer geographic pole, so the "
        "plate may be put in the wrong hemisphere. Include younger poles, or check a known "
        "paleolatitude with SITE.",
    )


def timing_warnings(poles: Poles, solution: Solution) -> tuple[str, ...]:
    """Point out where the ages of the poles do not bear out the rates."""
    return (*_unsteady(poles, solution), *_unseen_turn(poles, solution.history))


def _unseen_turn(poles: Poles, history: History) -> tuple[str, ...]:
    """Warn of more than half a turn between two poles, which cannot tell it from a shorter one."""
    turns = np.diff(np.interp(poles.ages, history.ages, history.turned))
    if turns[k := turns.argmax()] < 1.001 * np.pi:
        return ()
    return (
        f"The fit turns by {np.degrees(turns[k]):.0f} degrees between the poles at "
        f"{poles.ages[k]:g} and {poles.ages[k + 1]:g} Ma, where no pole shows the way. Check those "
        "ages, or fit the two sides apart with MIN_AGE and MAX_AGE.",
    )


def _unsteady(poles: Poles, solution: Solution) -> tuple[str, ...]:
    """Warn when poles lie on their circles, but far from where steady turning puts them."""
    history, stage = solution.history, solution.history.stage(poles.ages)
    turns = history.velocities[stage] * (poles.ages - history.ages[stage])[:, None]
    timed = Rotation.from_rotvec(turns).apply(solution.starts[stage])
    off_time, off_path = (
        np.sqrt(np.mean(angle_between(poles.vectors, places) ** 2))
        for places in (timed, solution.fitted)
    )
    if off_time < max(5 * off_path, np.radians(3)):
        return ()
    return (
        f"The poles do not move steadily along their circles: they are {np.degrees(off_time):.1f} "
        "degrees (RMS) from where the rates put them. A change of speed or direction is hidden in "
        "a stage, so its rate is misleading. Use the kinematic method, or set BREAKS.",
    )


def _listed(chosen: list[bool]) -> str:
    numbers = [str(number) for number, flag in enumerate(chosen, 1) if flag]
    return f"stage{'s' * (len(numbers) > 1)} {', '.join(numbers)}" if numbers else ""
