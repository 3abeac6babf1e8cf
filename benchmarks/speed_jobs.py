"""The work that speed.py times. Each job runs in a new process, and imports only what it needs.

python benchmarks/speed_jobs.py JOB ARGUMENTS_AS_JSON
"""

import json
import statistics
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from interfaces import in_process, start_qgis

Figures = dict[str, Any]
#: Runs of poles that the paper's solver is timed on.
SAMPLED_RUNS = 100
_REPEATS = 5
#: Work that takes longer than this is not repeated, and shorter work only until it has.
_ENOUGH_SECONDS = 5


def processing_run(algorithm: str, parameters: Figures, warm_up: Figures | None = None) -> Figures:
    """Time an algorithm in a running QGIS. Long work is warmed up on other parameters."""
    run = partial(in_process(), algorithm)
    if warm_up:
        run(warm_up)
        return {"warm": _median(partial(run, parameters))}
    return _cold_and_warm(partial(run, parameters))


def core_pep(table: str, report: bool = False, **settings: Any) -> Figures:
    """Time reading a table and fitting it."""

    def work() -> None:
        from plate_tools.core.pep.analysis import analyse
        from plate_tools.core.pep.settings import Method, Settings
        from plate_tools.core.pep.table_paths import read_paths
        from plate_tools.core.pep.table_text import read_table

        chosen = Settings(**settings | {"method": Method(settings.get("method", 0))})
        analysis = analyse(read_paths(read_table(Path(table))), chosen)
        if report:
            from plate_tools.core.pep.report import report_page

            report_page(analysis)

    return _cold_and_warm(work)


def core_inpaint(arrays: str, device: str) -> Figures:
    """Time filling a gap, from the arrays in a file."""

    def work() -> None:
        from plate_tools.core.inpaint import messages
        from plate_tools.core.inpaint.device import choose_device
        from plate_tools.core.inpaint.fill import fill_gaps
        from plate_tools.core.inpaint.model_file import BUNDLED, kept_model
        from plate_tools.core.inpaint.results import Settings

        model = kept_model(BUNDLED, choose_device(device))
        job = messages.loads(Path(arrays).read_bytes())
        list(fill_gaps(**job, model=model, settings=Settings()))

    return _cold_and_warm(work)


def paper_network(device: str) -> Figures:
    """Time eight bare passes of the U-Net of Gillooly et al. (2019), at the paper's size."""
    import torch

    from plate_tools.core.inpaint.paper_network import PaperArchitecture, PaperGenerator
    from plate_tools.core.inpaint.raster import INPUT_CHANNELS

    network = PaperGenerator(PaperArchitecture(size=256, width=64)).eval()
    network.to(device, memory_format=torch.channels_last)  # The layout in which it is fastest.
    image = torch.zeros(1, INPUT_CHANNELS, 256, 512, device=device)
    with torch.inference_mode():
        network(image)
        return {"warm": _median(lambda: [network(image) for _ in range(8)][-1].cpu())}


def paper_solver(table: str, longest: float, looped: bool) -> Figures:
    """Time the solver of Gallo et al. (2022) on a sample of the runs, and scale up to them all."""
    import numpy as np
    from scipy.optimize import minimize

    from plate_tools.core.sphere import to_vectors

    def cost(circle: np.ndarray, points: np.ndarray) -> float:
        """Return equation 2 of the paper for (colatitude, longitude, radius)."""
        colatitude, longitude, radius = circle
        sine = np.sin(colatitude)
        axis = np.array([sine * np.cos(longitude), sine * np.sin(longitude), np.cos(colatitude)])
        parts = points if looped else [points]
        return sum(((np.arccos((part @ axis).clip(-1, 1)) - radius) ** 2).sum() for part in parts)

    ages, lat, lon, _ = np.loadtxt(table, delimiter=",", skiprows=1).T
    rng, vectors = np.random.default_rng(0), to_vectors(lon, lat)
    runs = np.column_stack(np.triu_indices(len(ages), 2))
    runs = runs[np.diff(ages[runs])[:, 0] <= longest]
    start = time.perf_counter()
    for first, last in rng.choice(runs, SAMPLED_RUNS, replace=False):
        guess = rng.uniform(0, [np.pi, 2 * np.pi, np.pi / 2])
        minimize(cost, guess, args=(vectors[first : last + 1],), method="CG")
    return {"warm": (time.perf_counter() - start) * len(runs) / SAMPLED_RUNS}


def torch_import() -> Figures:
    """Time importing torch, without Python's own start and end."""
    return {"cold": _seconds(partial(__import__, "torch"))}


def plugin_load() -> Figures:
    """Time what the plugin adds to QGIS's start, and list the packages that it imports."""
    import builtins

    start_qgis()
    imported, real_import = set(), builtins.__import__

    # QGIS has imported NumPy and GDAL by now, so sys.modules would not show the plugin's use.
    def noting(name: str, globals: Any = None, *rest: Any, **more: Any) -> Any:
        module = real_import(name, globals, *rest, **more)
        if (globals or {}).get("__name__", "").startswith("plate_tools"):
            imported.add(module.__name__.partition(".")[0])
        return module

    builtins.__import__ = noting
    cold = _seconds(in_process)
    builtins.__import__ = real_import
    light = {"plate_tools", "qgis", "PyQt5", "PyQt6", "processing", *sys.stdlib_module_names}
    return {"cold": cold, "heavy": sorted(imported - light)}


def many_runs(runs: list[tuple[str, Figures]], rounds: int, settling: int) -> Figures:
    """Repeat some runs in one QGIS, and return what it has gained since the first few rounds."""
    from meters import footprint
    from qgis.core import QgsVectorLayer

    run = in_process()
    # With no event loop, QGIS itself never closes a GeoPackage that an algorithm opens by its path.
    for _, parameters in runs:
        for name in {"RIDGES", "TRENCHES", "OTHER", "GAP"}.intersection(parameters):
            parameters[name] = QgsVectorLayer(parameters[name])

    def repeat(count: int) -> Figures:
        for algorithm, parameters in runs * count:
            run(algorithm, parameters)
        return footprint()

    before, after = repeat(settling), repeat(rounds - settling)
    return {"gained": {name: after[name] - before[name] for name in before}}


def _cold_and_warm(work: Callable[[], object]) -> Figures:
    return {"cold": _seconds(work), "warm": _median(work)}


def _median(work: Callable[[], object]) -> float:
    times = [_seconds(work)]
    while len(times) < _REPEATS and sum(times) < _ENOUGH_SECONDS:
        times.append(_seconds(work))
    return statistics.median(times)


def _seconds(work: Callable[[], object]) -> float:
    # timeit turns the garbage collector off, which no user does.
    return timeit.timeit(work, "import gc; gc.enable()", number=1)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](**json.loads(sys.argv[2]))))
