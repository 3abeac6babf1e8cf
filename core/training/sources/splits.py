"""The paper's division of a series of worlds into training, validation and test data."""

from ...errors import InputError
from ..snapshots import SPLITS

#: The paper's numbers of snapshots for training, in each held-out set and in each gap.
_TRAIN, _HELD_OUT, _GAP = 1000, 300, 100


def check_split(source: str, split: str | None) -> None:
    """Refuse an unknown name of a split."""
    if split not in (None, *SPLITS):
        raise InputError(f"The split of {source} is '{split}'. Use one of {', '.join(SPLITS)}.")


def split_series(source: str, count: int, only: str | None, gaps: bool) -> list[str | None]:
    """Return the split of each world in turn, or None for one that lies between two splits.

    Examples
    --------
    >>> split_series("run", 6, None, gaps=True)
    ['train', 'train', None, 'validation', None, 'test']
    """
    if only is not None:
        return [only] * count
    share = count / (_TRAIN + 2 * _HELD_OUT + 2 * _GAP * gaps)
    held_out, gap = max(round(_HELD_OUT * share), 1), max(round(_GAP * share), 1) * gaps
    if (train := count - 2 * held_out - 2 * gap) < 1:
        raise InputError(
            f"{source} has only {count} of the {3 + 2 * gap} snapshots that three splits need. "
            "Add more, or put them all in one split with --split, or a manifest's key split."
        )
    runs = [
        ("train", train),
        (None, gap),
        ("validation", held_out),
        (None, gap),
        ("test", held_out),
    ]
    return [split for split, length in runs for _ in range(length)]
