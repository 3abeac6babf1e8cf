"""The ``plate-tools`` command. Each subcommand imports only what it needs."""

import argparse
import logging
from collections.abc import Sequence
from pathlib import Path

from .errors import InputError, PlateToolsError


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command."""
    parser = _parser()
    options = parser.parse_args(arguments)
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        options.run(options)
    except (PlateToolsError, OSError) as error:
        parser.exit(1, f"{error}\n")
    except ModuleNotFoundError as error:
        parser.exit(1, f"{error}. In a checkout, run: pip install '.[inpaint,prepare]'\n")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="plate-tools", description="Make generators for Inpaint plate boundaries."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    prepare = commands.add_parser("prepare", help="resolve GPlates models into one data file")
    prepare.add_argument("manifest", type=Path, help="TOML list of models, ages and splits")
    prepare.add_argument("--root", type=Path, help="the models' folder (default: the manifest's)")
    prepare.add_argument("--output", type=_new_file, required=True, help="data file to write")
    prepare.set_defaults(run=_prepare)

    train = commands.add_parser("train", help="train a generator, or finish an interrupted run")
    train.add_argument("--data", type=Path, required=True, help="prepared data file")
    train.add_argument("--output", type=_new_file, required=True, help="model file to write")
    train.add_argument("--steps", type=_positive, default=20000, help="default: %(default)s")
    train.add_argument("--batch", type=_positive, default=32, help="default: %(default)s")
    train.add_argument(
        "--widths", type=_positive, nargs="+", default=[64, 128, 192], help="channels at each level"
    )
    train.add_argument("--blocks", type=_positive, default=1, help="residual blocks at each level")
    train.set_defaults(run=_train)

    evaluate = commands.add_parser("evaluate", help="score a generator against straight links")
    evaluate.add_argument("--data", type=Path, required=True, help="prepared data file")
    evaluate.add_argument("--model", type=Path, help="model file (default: the bundled one)")
    evaluate.add_argument("--split", choices=["validation", "test", "train"], default="validation")
    evaluate.add_argument("--cases", type=_positive, default=100, help="default: %(default)s")
    evaluate.add_argument("--side", type=_positive, default=6000, help="of the square gaps, in km")
    evaluate.set_defaults(run=_evaluate)

    for command in (train, evaluate):
        command.add_argument("--seed", type=_natural, default=0, help="default: %(default)s")
        command.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")
    return parser


def _natural(text: str, least: int = 0) -> int:
    if not text.isdecimal() or not least <= int(text) < 2**31:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from {least} to 2^31")
    return int(text)


def _positive(text: str) -> int:
    return _natural(text, least=1)


def _new_file(text: str) -> Path:
    if Path(text).is_dir() or not Path(text).parent.is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a file in an existing folder")
    return Path(text)


def _prepare(options: argparse.Namespace) -> None:
    from .training.sources.gplates import resolve_manifest
    from .training.snapshots import write_snapshots

    snapshots = list(resolve_manifest(options.manifest, options.root or options.manifest.parent))
    write_snapshots(options.output, snapshots)
    print(f"Wrote {len(snapshots)} snapshots to {options.output}")


def _train(options: argparse.Namespace) -> None:
    from .inpaint.architecture import Architecture
    from .inpaint.device import choose_device
    from .training.loop import Plan, train
    from .training.snapshots import read_snapshots

    if options.output.resolve() == options.data.resolve():
        raise InputError("The model would replace its own data. Choose another --output.")
    try:
        architecture = Architecture(widths=tuple(options.widths), blocks=options.blocks)
    except ValueError as error:
        raise InputError(f"This network cannot be built: {error}.") from None
    plan = Plan(options.steps, options.batch, options.seed, architecture)
    train(
        read_snapshots(options.data, "train"), plan, options.output, choose_device(options.device)
    )


def _evaluate(options: argparse.Namespace) -> None:
    import numpy as np

    from .inpaint.device import choose_device
    from .inpaint.model_file import BUNDLED, read_model
    from .inpaint.results import Settings
    from .training.cases import cut_cases
    from .training.evaluation import as_table, evaluate, propose_with
    from .training.snapshots import read_snapshots

    model = read_model(options.model or BUNDLED)
    model.generator.to(choose_device(options.device))
    worlds = [snapshot.boundaries for snapshot in read_snapshots(options.data, options.split)]
    cases = cut_cases(worlds, options.cases, np.random.default_rng(options.seed), options.side)
    propose = propose_with(model, Settings())
    print(as_table(evaluate((case, propose(case)) for case in cases)))
