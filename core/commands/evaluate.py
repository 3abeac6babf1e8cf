"""``plate-tools evaluate``."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..inpaint.device import choose_device
from ..inpaint.model_file import BUNDLED, read_model
from ..inpaint.results import Settings
from ..training.cases import SIDE_KM, cut_cases, cut_empty_cases
from ..training.evaluation import as_table, evaluate, false_boundaries, propose_with
from ..training.experiments import EXPERIMENTS
from ..training.raster_scores import evaluate_rasters
from ..training.snapshots import SPLITS, Snapshot
from ..training.worlds import ENDLESS, Worlds
from .arguments import add_seed_and_device, positive

#: The size of an experiment's runs: each takes about a minute on one core.
_RUN_SIZE = {"steps": 800, "batch": 32, "size": 48, "width": 16}
_STUDY_ONE_MODEL = ("gap-size", "variety")
#: There is one empty gap for so many cases.
_CASES_FOR_AN_EMPTY = 4


def parse(parser: ArgumentParser, arguments: list[str]) -> Namespace:
    """Read the command line."""
    add = parser.add_argument
    sources = f"prepared files or endless sources ({', '.join(ENDLESS)})"
    add("--data", nargs="+", action="extend", default=[], help=sources)
    add("--model", type=Path, help="model file (default: the bundled one)")
    add("--split", choices=SPLITS, default="validation", help="default: %(default)s")
    add("--cases", type=positive, default=100, help="default: %(default)s")
    add("--side", type=positive, help=f"of the square gaps, in km; default: {SIDE_KM}")
    add("--continents", action="store_true", help="show the data's continents to the model")
    add_seed_and_device(parser)
    _add_experiments(parser)
    options = parser.parse_args(arguments)
    _check(parser, options)
    return options


def run(options: Namespace) -> None:
    """Print the measures of a model, or the table of an experiment."""
    print(_experiment(options) if options.experiment else _measures(options))


def _add_experiments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(
        "experiments, which train the models that they need"
    ).add_argument
    summaries = "; ".join(f"{name} ({text})" for name, text in EXPERIMENTS.items())
    add("--experiment", choices=EXPERIMENTS, metavar="NAME", help=summaries)
    add("--output", type=Path, metavar="FOLDER", help="for the table, the figure and the runs")
    for name, default in _RUN_SIZE.items():
        add(f"--{name}", type=positive, help=f"as in 'train --recipe paper'; default: {default}")


def _check(parser: ArgumentParser, options: Namespace) -> None:
    """Refuse options that are missing, and those that would have no effect."""
    name = options.experiment
    needed = ["data"] * (name != "shapes") + ["output"] * bool(name)
    unused = ["side", "continents"] if name else ["output", *_RUN_SIZE]
    unused += ["data"] * (name == "shapes") + ["model"] * (name not in (None, *_STUDY_ONE_MODEL))
    context = f"with --experiment {name}" if name else "without --experiment"
    for option in needed:
        if not getattr(options, option):
            parser.error(f"--{option} is required {context}")
    for option in unused:
        if getattr(options, option):
            parser.error(f"--{option} has no effect {context}; leave it out")


def _measures(options: Namespace) -> str:
    model = read_model(options.model or BUNDLED)
    model.generator.to(choose_device(options.device))
    worlds = Worlds(options.data, options.split, options.seed).sample(options.cases)
    if options.continents:
        _require_continents(worlds)
    rng, side = np.random.default_rng(options.seed), options.side or SIDE_KM
    cases = list(cut_cases(worlds, options.cases, rng, side))
    empty = cut_empty_cases(worlds, -(-options.cases // _CASES_FOR_AN_EMPTY), rng, side)
    propose = propose_with(model, Settings(), options.continents)
    return as_table(
        evaluate((case, propose(case)) for case in cases)
        | false_boundaries(map(propose, empty))
        | evaluate_rasters(cases, model, options.seed, options.continents)
    )


def _require_continents(worlds: Sequence[Snapshot]) -> None:
    if all(world.continents is None for world in worlds):
        raise InputError(
            "These data have no continents. Leave out --continents, or prepare data with them."
        )


def _experiment(options: Namespace) -> str:
    from ..training.experiments.lab import Lab  # Only experiments need Matplotlib.

    lab = Lab(
        options.output,
        options.data,
        choose_device(options.device),
        **{name: getattr(options, name) or default for name, default in _RUN_SIZE.items()},
        count=options.cases,
        split=options.split,
        seed=options.seed,
        model=options.model,
    )
    return lab.carry_out(options.experiment)
