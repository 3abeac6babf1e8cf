"""A manifest: a TOML list of the sources of one data file."""

import tomllib
from collections.abc import Iterator
from dataclasses import MISSING, fields
from importlib import import_module
from inspect import formatannotation
from pathlib import Path
from types import UnionType
from typing import Any, Protocol, get_args, get_origin

from ...errors import InputError
from ..snapshots import Snapshot

#: The module and the class of each kind of entry. A module is imported only when it is used,
#: because pygplates is needed for nothing else.
_ENTRIES = {
    "model": ("gplates", "PlateModel"),
    "convection": ("convection", "ConvectionRun"),
    "synthetic": ("frozen", "FrozenWorlds"),
}


class Source(Protocol):
    """An entry of a manifest: a dataclass whose fields are its keys."""

    def files(self, root: Path) -> list[Path]:
        """Return the files that are read. Patterns are relative to ``root``."""

    def snapshots(self, root: Path) -> Iterator[Snapshot]:
        """Yield the snapshots."""


def read_manifest(path: Path) -> list[Source]:
    """Read and check the entries of a manifest."""
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        if not tables or not all(k in _ENTRIES and _is(v, list[dict]) for k, v in tables.items()):
            raise ValueError(
                f"it holds {', '.join(tables) or 'nothing'}, and a manifest holds entries headed "
                + " or ".join(f"[[{kind}]]" for kind in _ENTRIES)
            )
        return [make_source(kind, entry) for kind, entries in tables.items() for entry in entries]
    except (OSError, ValueError, InputError) as error:
        raise InputError(f"Cannot use the manifest {path}: {str(error).rstrip('.')}.") from None


def make_source(kind: str, entry: dict[str, Any]) -> Source:
    """Make a source of a kind from its keys."""
    module, name = _ENTRIES[kind]
    record = getattr(import_module(f".{module}", __package__), name)
    keys = {key.name: key for key in fields(record)}
    for key, value in entry.items():
        if key not in keys:
            raise InputError(f"the key '{key}' is unknown. A [[{kind}]] has {', '.join(keys)}.")
        if not _is(value, keys[key].type):
            expected = formatannotation(keys[key].type).removesuffix(" | None")
            raise InputError(f"{key} = {value!r} in a [[{kind}]] is not of the type {expected}.")
    for key, field in keys.items():
        if key not in entry and field.default is field.default_factory is MISSING:
            raise InputError(f"'{key}' is missing, and each [[{kind}]] needs it.")
    return record(**entry)


def _is(value: Any, kind: Any) -> bool:
    """Tell whether a value from TOML has a type."""
    if isinstance(kind, UnionType):
        return any(_is(value, choice) for choice in get_args(kind))
    if get_origin(kind) is list:
        return isinstance(value, list) and all(_is(item, *get_args(kind)) for item in value)
    return type(value) is kind or (kind is float and type(value) is int)
