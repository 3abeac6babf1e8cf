"""``plate-tools prepare``."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .arguments import new_file


def parse(parser: ArgumentParser, arguments: list[str]) -> Namespace:
    """Read the command line."""
    parser.add_argument("manifest", type=Path, help="TOML list of models, ages and splits")
    parser.add_argument("--root", type=Path, help="the models' folder (default: the manifest's)")
    parser.add_argument("--output", type=new_file, required=True, help="data file to write")
    return parser.parse_args(arguments)


def run(options: Namespace) -> None:
    """Write the data file."""
    from ..training.snapshots import write_snapshots
    from ..training.sources.gplates import resolve_manifest

    snapshots = list(resolve_manifest(options.manifest, options.root or options.manifest.parent))
    write_snapshots(options.output, snapshots)
    print(f"Wrote {len(snapshots)} snapshots to {options.output}")
