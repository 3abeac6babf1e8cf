"""``plate-tools evaluate``."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .arguments import add_seed_and_device, positive


def parse(parser: ArgumentParser, arguments: list[str]) -> Namespace:
    """Read the command line."""
    parser.add_argument("--data", type=Path, required=True, help="prepared data file")
    parser.add_argument("--model", type=Path, help="model file (default: the bundled one)")
    parser.add_argument("--split", choices=["validation", "test", "train"], default="validation")
    parser.add_argument("--cases", type=positive, default=100, help="default: %(default)s")
    parser.add_argument("--side", type=positive, default=6000, help="of the square gaps, in km")
    add_seed_and_device(parser)
    return parser.parse_args(arguments)


def run(options: Namespace) -> None:
    """Print the measures."""
    import numpy as np

    from ..inpaint.device import choose_device
    from ..inpaint.model_file import BUNDLED, read_model
    from ..inpaint.results import Settings
    from ..training.cases import cut_cases
    from ..training.evaluation import as_table, evaluate, propose_with
    from ..training.snapshots import read_snapshots

    model = read_model(options.model or BUNDLED)
    model.generator.to(choose_device(options.device))
    worlds = [snapshot.boundaries for snapshot in read_snapshots(options.data, options.split)]
    cases = cut_cases(worlds, options.cases, np.random.default_rng(options.seed), options.side)
    propose = propose_with(model, Settings())
    print(as_table(evaluate((case, propose(case)) for case in cases)))
