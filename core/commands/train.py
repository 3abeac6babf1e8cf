"""``plate-tools train``."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import InputError
from .arguments import add_seed_and_device, new_file, positive


def parse(parser: ArgumentParser, arguments: list[str]) -> Namespace:
    """Read the command line."""
    parser.add_argument("--data", type=Path, required=True, help="prepared data file")
    parser.add_argument("--output", type=new_file, required=True, help="model file to write")
    parser.add_argument("--steps", type=positive, default=20000, help="default: %(default)s")
    parser.add_argument("--batch", type=positive, default=32, help="default: %(default)s")
    parser.add_argument(
        "--widths", type=positive, nargs="+", default=[64, 128, 192], help="channels at each level"
    )
    parser.add_argument("--blocks", type=positive, default=1, help="residual blocks at each level")
    add_seed_and_device(parser)
    return parser.parse_args(arguments)


def run(options: Namespace) -> None:
    """Train."""
    from ..inpaint.architecture import Architecture
    from ..inpaint.device import choose_device
    from ..training.loop import Plan, train
    from ..training.snapshots import read_snapshots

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
