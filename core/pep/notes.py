"""Plain sentences on what a fit chose, and on what should not be trusted."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.spatial.transform import Rotation

from ..sphere import angle_between
from .noise import Noise
from .poles import Poles
from .results import RESOLVED_WITHIN, Residuals, Stage
from .selection import reason
from .settings import Method, Settings
from .solution import Solution

#: Degrees/Myr. Faster stages are pointed out.
IMPLAUSIBLE_RATE = 5


def notes_on(poles: Poles, solution: Solution, settings: Settings) -> Iterator[str]:
    """Say how the stages were counted and the poles were weighed."""
    noise = solution.noise
    yield reason(settings, solution.search, len(solution.starts))
    yield _scatter(noise)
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


def _scatter(noise: Noise) -> str:
    measured = f"{np.degrees(np.sqrt(noise.measured)):#.3g} degrees"
    stated = f"{np.degrees(np.sqrt(noise.stated)):#.3g}"
    if not noise.dof:
        used = "their A95 is used" if noise.stated else f"{measured} is assumed"
        return f"The poles are too few to measure their scatter, so {used}."
    if noise.exact:
        return f"The poles lie on the path almost exactly ({measured}), so no stated error is used."
    if not noise.stated:
        return f"Poles weigh the same. Their scatter is {measured} in each direction."
    used = "scatter" if noise.measured > noise.stated else "A95"
    return (
        f"Poles are weighted by A95, which implies {stated} degrees in each direction for a pole "
        f"of mean weight. The scatter is {measured}. The larger, from the {used}, is used."
    )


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


def timing_warnings(poles: Poles, solution: Solution) -> tuple[str, ...]:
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
