"""``plate-tools prepare``."""

import logging
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from ..errors import InputError
from ..training.snapshots import SPLITS, Snapshot, write_snapshots
from ..training.sources.convection import ConvectionRun
from ..training.sources.frozen import FrozenWorlds
from ..training.sources.manifest import Source, make_source, read_manifest
from ..training.worlds import ENDLESS
from .arguments import natural, new_file, positive

_log = logging.getLogger(__name__)

#: The options that stand for the keys of each kind of entry.
_KEYS = {
    "convection": (
        "source",
        "split",
        "variable",
        "threshold",
        "rows",
        "continents",
        "continents_variable",
    ),
    "synthetic": ("split", "count", "seed"),
}


def parse(parser: ArgumentParser, arguments: list[str]) -> Namespace:
    """Read the command line."""
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help=f"a .toml manifest; a folder or files of grids; or one of {', '.join(ENDLESS)}",
    )
    parser.add_argument("--output", type=new_file, required=True, help="data file to write")
    parser.add_argument("--root", type=Path, help="the models' folder (default: the manifest's)")
    parser.add_argument("--split", choices=SPLITS, help="put all snapshots in this split")
    add = parser.add_argument_group("divergence grids").add_argument
    add("--source", help="the credit that model files carry (default: the folder's name)")
    add("--variable", help="the divergence, in files that hold several variables")
    add(
        "--threshold",
        type=float,
        help=f"share of each sign's extreme (default: {ConvectionRun.threshold})",
    )
    add("--rows", type=positive, help=f"the most that are kept (default: {ConvectionRun.rows})")
    add("--continents", help="a grid that is 1 on continents, or a folder with one for each step")
    add("--continents-variable", help="the mask, in files that hold several variables")
    add = parser.add_argument_group("synthetic worlds").add_argument
    add("--count", type=positive, help=f"default: {FrozenWorlds.count}")
    add("--seed", type=natural, help=f"default: {FrozenWorlds.seed}")
    return parser.parse_args(arguments)


def run(options: Namespace) -> None:
    """Write the data file."""
    sources, root = _sources(options)
    inputs = [*map(Path, options.inputs), *(file for s in sources for file in s.files(root))]
    if options.output.resolve() in map(Path.resolve, inputs):
        raise InputError(f"{options.output} is one of the inputs. Choose another --output.")
    snapshots: list[Snapshot] = []
    for source in sources:
        for snapshot in source.snapshots(root):
            snapshots.append(snapshot)
            if len(snapshots) % 100 == 0:
                _log.info("%d snapshots so far", len(snapshots))
    write_snapshots(options.output, snapshots)
    counts = ", ".join(f"{n} {split}" for split, n in Counter(s.split for s in snapshots).items())
    print(f"Wrote {len(snapshots)} snapshots to {options.output}: {counts}")


def _sources(options: Namespace) -> tuple[list[Source], Path]:
    """Return what the command line names, and the folder that its patterns are relative to."""
    first, alone = Path(options.inputs[0]), len(options.inputs) == 1
    if alone and options.inputs[0] in ENDLESS:
        keys = _keys(options, "synthetic", "synthetic worlds")
        return [make_source("synthetic", {"source": first.name} | keys)], Path()
    if alone and first.suffix.lower() == ".toml":
        _keys(options, "manifest", "a manifest, whose entries have keys of their own")
        return read_manifest(first), options.root or first.parent
    root = options.root or Path()
    folder = root / first if (root / first).is_dir() else (root / first).parent
    defaults = {"source": folder.resolve().name, "grids": options.inputs}
    return [make_source("convection", defaults | _keys(options, "convection", "grids"))], root


def _keys(options: Namespace, kind: str, description: str) -> dict[str, object]:
    """Return the options that were given, all of which must apply to a kind of input."""
    values = {key: getattr(options, key) for keys in _KEYS.values() for key in keys}
    given = {key: value for key, value in values.items() if value is not None}
    if unused := [key for key in given if key not in _KEYS.get(kind, ())]:
        raise InputError(
            f"--{unused[0].replace('_', '-')} does not apply to {description}. Leave it out."
        )
    return given
