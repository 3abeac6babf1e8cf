"""The files that a manifest or a command line names."""

import glob
from pathlib import Path

from ...errors import InputError
from ...sorting import natural_order

Patterns = str | list[str]


def find_files(root: Path, patterns: Patterns) -> list[Path]:
    """Return the matches of each pattern in turn, relative to ``root`` and in natural order."""
    files: list[Path] = []
    for pattern in [patterns] if isinstance(patterns, str) else patterns:
        names = [pattern] if (root / pattern).exists() else glob.glob(pattern, root_dir=root)  # noqa: PTH207
        if not names:
            raise InputError(f"There is nothing to read: no file matches {root / pattern}.")
        files += sorted((root / name for name in names), key=natural_order)
    return list(dict.fromkeys(files))
