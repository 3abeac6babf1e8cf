"""The rows of speed.py: what is run, through which interface, and the targets that it must meet."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import speed_targets as target
from interfaces import through_qgis_process
from speed_inputs import Inputs
from speed_jobs import Figures

PEP, INPAINT = "platetools:fitpepsegments", "platetools:inpaintboundaries"
#: The longest stage, in Myr, in the comparison with the paper's solver.
_LONGEST = 30
_CPU, _CUDA = 1, 2
#: With these, glibc keeps freed memory, which spares a large network many page faults.
_KEEP_MEMORY = dict.fromkeys(("MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_"), str(2**30))


@dataclass(frozen=True)
class Row:
    """Some work, the function that measures it, and its targets."""

    work: str
    measure: Callable[[], Figures]
    targets: tuple[target.Target, ...] = ()


def job(name: str, env: dict[str, str] | None = None, **arguments: Any) -> Figures:
    """Run a function of speed_jobs.py in a new process, with a temporary folder of its own."""
    script = Path(__file__).with_name("speed_jobs.py")
    with tempfile.TemporaryDirectory() as folder:
        process = subprocess.run(
            [sys.executable, script, name, json.dumps(arguments)],
            env=os.environ | {"TMPDIR": folder} | (env or {}),
            capture_output=True,
            text=True,
            check=False,
        )
    if process.returncode:
        raise RuntimeError(process.stderr)
    return json.loads(process.stdout)


def rows(inputs: Inputs) -> dict[str, Row]:
    """Return all rows by name."""
    groups = {"start": _start(), "pep": _pep(inputs), "inpaint": _inpaint(inputs)}
    named = {f"{group}-{name}": row for group, some in groups.items() for name, row in some}
    runs = [(PEP, {"BOOTSTRAP": 20}, _few_poles), (INPAINT, {"SAMPLES": 2}, _square)]
    named["hundred-runs"] = Row(
        "100 runs in one QGIS, the algorithms in turn",
        lambda: job(
            "many_runs",
            runs=[(name, parameters(inputs) | more) for name, more, parameters in runs],
            rounds=50,
            settling=10,
        ),
        (target.no_leak,),
    )
    return named


def _start() -> Iterator[tuple[str, Row]]:
    def median_of_three(name: str) -> Figures:
        return sorted((job(name) for _ in range(3)), key=lambda figures: figures["cold"])[1]

    trivial = partial(_command, "native:calculateexpression", {"INPUT": "1"})
    yield "qgis", Row("Reference: `qgis_process` with a trivial algorithm", trivial)
    yield "torch", Row("Reference: `import torch`", partial(median_of_three, "torch_import"))
    load = partial(median_of_three, "plugin_load")
    yield "plugin", Row("Loading the plugin", load, (target.within(0.05, "cold"), target.light))


def _pep(inputs: Inputs) -> Iterator[tuple[str, Row]]:
    def solver(looped: bool) -> Figures:
        return job("paper_solver", table=inputs.poles(200, 0.1), longest=_LONGEST, looped=looped)

    def core(*path: float, **settings: Any) -> Callable[[], Figures]:
        return lambda: job("core_pep", table=inputs.poles(*path), **settings)

    def run(*path: float, **more: Any) -> Callable[[], Figures]:
        return lambda: _run(PEP, _poles(inputs, *path) | more, path[0] > 200 and _few_poles(inputs))

    def command(*path: float, **more: Any) -> Callable[[], Figures]:
        return lambda: _command(PEP, _poles(inputs, *path) | more)

    def beats(times: int) -> tuple[target.Target, ...]:
        return target.faster("pep-solver", times), target.faster("pep-solver-vectorised", times)

    report = {"REPORT": str(inputs.folder / "report.html")}
    small = {"METHOD": 1, "MAX_DURATION": _LONGEST, "BOOTSTRAP": 0}
    in_core = core(200, 0.1, **{name.lower(): value for name, value in small.items()})
    yield "solver", Row("Reference: the paper's solver, 200 poles", partial(solver, True))
    yield "solver-vectorised", Row("The same, with its cost vectorised", partial(solver, False))
    yield "circles-core", Row("Small circles, `core`", in_core, beats(1000))
    yield "circles", Row("Small circles, `processing.run`", run(200, 0.1, **small), beats(1000))
    yield "core", Row("Defaults, 200 poles, `core`", core(200, 0.1), beats(100))
    yield "core-report", Row("The same with the report", core(200, 0.1, report=True))
    yield "run", Row("Defaults, 200 poles, `processing.run`", run(200, 0.1), beats(100))
    yield "report", Row("The same with the report", run(200, 0.1, **report))
    yield "200", Row("200 poles with 1° of noise", run(200, 1))
    yield "2000", Row("2,000 such poles", run(2000, 1), (target.at_most(15, "pep-200"),))
    large = target.at_most(150, "pep-200"), target.memory_under(2000)
    yield "20000", Row("20,000 poles with 10° of noise", run(20_000, 10), large)
    if data := os.environ.get("PLATE_TOOLS_DATA"):
        tracks = {"INPUT": str(Path(data, "poles/optapm/HotspotTrails.geojson").resolve())}
        few = partial(_few_poles, inputs)
        hotspots = lambda: _run(PEP, few() | tracks, few())  # noqa: E731
        yield "hotspots", Row("41 hotspot chains", hotspots, (target.finishes,))
    for name, work, measure in (
        ("run", "200 poles", command(200, 0.1)),
        ("report", "200 poles, with the report", command(200, 0.1, **report)),
        ("20000", "20,000 poles", command(20_000, 10)),
    ):
        yield (
            f"command-{name}",
            Row(f"`qgis_process`, {work}", measure, (target.cold(f"pep-{name}"),)),
        )


def _inpaint(inputs: Inputs) -> Iterator[tuple[str, Row]]:
    def parameters(vertices: int = 0, gaps: int = 0, **more: Any) -> Figures:
        gap = {"GAP": inputs.gaps(gaps)} if gaps else {}
        return _square(inputs) | inputs.lines(vertices) | gap | more

    def core(device: str) -> Callable[[], Figures]:
        return lambda: job("core_inpaint", arrays=inputs.arrays, device=device)

    def run(**changes: Any) -> Callable[[], Figures]:
        return lambda: _run(INPAINT, parameters(**changes))

    def long_run(**changes: Any) -> Callable[[], Figures]:
        return lambda: _run(INPAINT, parameters(**changes), _square(inputs))

    def command(**changes: Any) -> Callable[[], Figures]:
        return lambda: _command(INPAINT, parameters(**changes))

    def in_step(smaller: str) -> tuple[target.Target, ...]:
        return target.at_most(5, f"inpaint-{smaller}"), target.flat(f"inpaint-{smaller}")

    report = {"REPORT": str(inputs.folder / "report.html")}
    twice = target.faster("inpaint-paper", 2), target.faster("inpaint-paper-tuned", 2)
    paper = partial(job, "paper_network")
    yield "paper", Row("Reference: 8 passes of the paper's U-Net", partial(paper, device="cpu"))
    tuned = partial(paper, _KEEP_MEMORY, device="cpu")
    yield "paper-tuned", Row("The same, with an allocator that keeps memory", tuned)
    yield "core", Row("8 completions, `core`", core(device="cpu"))
    yield "run", Row("8 completions, `processing.run`", run(), twice)
    yield "report", Row("The same with the report", run(**report))
    adds = (target.adds(3, "inpaint-run"),)
    yield "million", Row("A million vertices", long_run(vertices=1_000_000), adds)
    known = long_run(vertices=1_000_000, **_outputs(inputs, "KNOWN"))
    yield "million-known", Row("The same with `KNOWN`", known)
    yield "coast", Row("A sea with real coasts", lambda: long_run(GAP=inputs.sea)())
    yield "4-gaps", Row("4 gaps of 20°", long_run(gaps=4))
    yield "16-gaps", Row("16 gaps of 20°", long_run(gaps=16), in_step("4-gaps"))
    yield "32-samples", Row("32 completions", long_run(SAMPLES=32))
    yield "128-samples", Row("128 completions", long_run(SAMPLES=128), in_step("32-samples"))
    for name, work, measure in (
        ("run", "8 completions", command()),
        ("report", "with the report", command(**report)),
        ("million", "a million vertices", command(vertices=1_000_000)),
    ):
        cold = target.cold(f"inpaint-{name}", "start-torch")
        yield f"command-{name}", Row(f"`qgis_process`, {work}", measure, (cold,))
    if _has_cuda():
        yield "cuda-paper", Row("Reference: 8 passes on CUDA", partial(paper, device="cuda"))
        yield "cuda-core", Row("8 completions on CUDA, `core`", core(device="cuda"))
        quick = (
            target.within(0.25),
            target.faster("inpaint-cuda-paper"),
            target.faster("inpaint-run"),
        )
        yield "cuda", Row("8 completions on CUDA, `processing.run`", run(DEVICE=_CUDA), quick)
        yield "cuda-256", Row("256 completions on CUDA", run(DEVICE=_CUDA, SAMPLES=256))


def _has_cuda() -> bool:
    import torch

    return torch.cuda.is_available()


def _poles(inputs: Inputs, *path: float) -> Figures:
    return {"INPUT": inputs.poles(*path)} | _outputs(inputs, "EULER_POLES", "ARCS")


def _few_poles(inputs: Inputs) -> Figures:
    return _poles(inputs, 20, 1, 40)


def _square(inputs: Inputs) -> Figures:
    outputs = _outputs(inputs, "OUTPUT", "ALTERNATIVES")
    return inputs.lines(0) | {"GAP": inputs.gap, "DEVICE": _CPU} | outputs


def _outputs(inputs: Inputs, *names: str) -> dict[str, str]:
    return {name: str(inputs.folder / f"{name}.gpkg") for name in names}


def _run(algorithm: str, parameters: Figures, warm_up: Figures | bool = False) -> Figures:
    return job("processing_run", algorithm=algorithm, parameters=parameters, warm_up=warm_up)


def _command(algorithm: str, parameters: Figures) -> Figures:
    """Time ``qgis_process``: the median of three runs, or one if it is long."""
    time = partial(timeit.timeit, partial(through_qgis_process, algorithm, parameters), number=1)
    first = time()
    return {"cold": first if first > 3 else statistics.median([first, time(), time()])}
