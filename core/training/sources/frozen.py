"""A fixed set of worlds from an endless source."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ...errors import InputError
from ..snapshots import Snapshot
from ..worlds import ENDLESS, Worlds
from .splits import check_split, split_series


@dataclass(frozen=True)
class FrozenWorlds:
    """A ``[[synthetic]]`` entry of a manifest. Its ``source`` is a key of ``ENDLESS``."""

    source: str
    count: int = 1600
    seed: int = 0
    split: str | None = None

    def __post_init__(self) -> None:
        check_split(self.source, self.split)
        if self.source not in ENDLESS:
            raise InputError(
                f"There are no '{self.source}' worlds. Use one of {', '.join(ENDLESS)}."
            )
        if self.count < 1 or self.seed < 0:
            raise InputError(
                f"The count is {self.count} and the seed {self.seed}. Choose a count of 1 or more "
                "and a seed of 0 or more."
            )

    def files(self, root: Path) -> list[Path]:
        """Return the files that are read: none."""
        return []

    def snapshots(self, root: Path) -> Iterator[Snapshot]:
        """Yield the first worlds of each split of the endless source, numbered by their age."""
        splits = split_series(self.source, self.count, self.split, gaps=False)
        for split, count in Counter(filter(None, splits)).items():
            for number, world in enumerate(Worlds([self.source], split, self.seed).sample(count)):
                yield replace(world, source=f"synthetic: {self.source}", age=number, split=split)
