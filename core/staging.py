"""Replacing several files at once: all of them, or none."""

import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

#: Files that describe an earlier data set of the same name, and would misdescribe the new one.
_STALE_ENDINGS = ("-wal", "-shm", ".aux.xml", ".ovr")
_STALE_SHAPEFILE_SUFFIXES = (".qix", ".sbn", ".sbx", ".qpj")


class Staging:
    """A context with hidden folders, beside the destinations, in which files are written first."""

    def __init__(self) -> None:
        self._folders: dict[Path, Path] = {}

    def __enter__(self) -> "Staging":
        return self

    def __exit__(self, *error: object) -> None:
        for folder in self._folders.values():
            shutil.rmtree(folder, ignore_errors=True)

    def check(self, destination: Path) -> None:
        """Raise if a file cannot go to a destination, or a staged file will replace it."""
        if destination.resolve() in self._folders:
            raise OSError("another output goes to the same file")
        if destination.exists() and not destination.is_file():
            raise OSError("it is not a file")
        if not destination.parent.is_dir():
            raise OSError("its folder does not exist")

    def stand_in(self, destination: Path) -> Path:
        """Return the path to write in place of a destination. Files beside it move with it."""
        destination = destination.resolve()
        self.check(destination)
        folder = Path(tempfile.mkdtemp(prefix=".plate_tools-", dir=destination.parent))
        self._folders[destination] = folder
        (folder / "new").mkdir()
        return folder / "new" / destination.name

    def commit(self) -> None:
        """Move the files into place. If one cannot be moved, put everything back."""
        with ExitStack() as undo:
            for destination, folder in self._folders.items():
                new = {destination.with_name(file.name): file for file in folder.glob("new/*")}
                for old in filter(Path.is_file, {*new, *_stale_files(destination)}):
                    _move(old, folder / f"old-{old.name}", undo)
                for target, file in new.items():
                    _move(file, target, undo)
            undo.pop_all()


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    source.replace(target)
    undo.callback(target.replace, source)


def _stale_files(path: Path) -> list[Path]:
    suffixes = _STALE_SHAPEFILE_SUFFIXES if path.suffix.lower() == ".shp" else ()
    return [Path(f"{path}{end}") for end in _STALE_ENDINGS] + list(map(path.with_suffix, suffixes))
