"""The order in which people list names that hold numbers."""

import re
from pathlib import Path


def natural_order(name: str | Path) -> tuple[str, str]:
    """Return a key that sorts the numbers in names by their size, in either letter case.

    Examples
    --------
    >>> sorted(["t10", "T9", "t100"], key=natural_order)
    ['T9', 't10', 't100']
    """
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), str(name).casefold()), str(name)
