"""Time both algorithms through every interface, beside their references, and print one table.

    PLATE_TOOLS_DATA=... ./run python benchmarks/speed.py [ROW ...]

It needs Linux and an idle machine. Without the published data, the hotspot chains are left out.
"""

import argparse
import tempfile
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from meters import watching_memory
from speed_inputs import Inputs
from speed_jobs import Figures
from speed_rows import Row, rows
from speed_targets import number

_COLUMNS = ("Row", "Work", "Cold (s)", "Warm (s)", "Peak MB", "Result", "Target", "Met")


def table(known: Mapping[str, Row], chosen: list[str]) -> Iterator[list[str]]:
    """Yield the cells of some rows, with a further line for each target after the first."""

    @cache
    def figures(name: str) -> Figures:
        with watching_memory() as peaks:
            found = known[name].measure()
        return found | {"peak": max(peaks)}

    for name in chosen:
        own, row = figures(name), known[name]
        times = [number(own[state]) if state in own else "" for state in ("cold", "warm")]
        cells = [name, row.work, *times, f"{own['peak']:,.0f}"]
        if not row.targets:
            yield [*cells, "", "", ""]
        for target in row.targets:
            result, bound, is_met = target(own, figures)
            yield [*cells, result, bound, "Yes" if is_met else "**No**"]
            cells = [""] * len(cells)


def main(folder: Path) -> None:
    """Print the rows that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", default=["*"], help="names, or patterns such as 'pep-*'")
    patterns, known = parser.parse_args().rows, rows(Inputs(folder))
    for pattern in patterns:
        if not any(fnmatch(name, pattern) for name in known):
            parser.error(f"no row is called {pattern}. The rows are {', '.join(known)}")
    chosen = [name for name in known if any(fnmatch(name, pattern) for pattern in patterns)]
    print(f"| {' | '.join(_COLUMNS)} |\n|{'---|' * len(_COLUMNS)}", flush=True)
    for cells in table(known, chosen):
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
