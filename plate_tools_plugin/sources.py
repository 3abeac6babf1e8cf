"""The files and tables that a run reads, so that no output replaces one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsMapLayer,
    QgsProcessingParameterFeatureSource,
    QgsProcessingUtils,
    QgsProviderRegistry,
    QgsVirtualLayerDefinition,
)
from qgis.PyQt.QtCore import QUrl

from .algorithm import Run, bare_source

#: A provider, and what it opens.
Address = tuple[str, str]

#: The formats of which a folder can be opened as layers.
_IN_FOLDERS = (".shp", ".csv", ".tab", ".mif")


@dataclass(frozen=True)
class Source:
    """An input's parameter, its file or folder, and the other parts of its address.

    If there is a ``query``, every table that it mentions counts as read.
    """

    name: str
    path: Path
    parts: dict[str, Any]
    query: str

    def is_file(self, file: Path) -> bool:
        """Tell whether it is read from a file, or from the table of that shapefile."""
        file = file.resolve()
        if file.parent == self.path:
            return file.suffix.lower() in _IN_FOLDERS and file.exists() and self._reads(file.stem)
        is_shapefile = file.suffix.lower() == ".shp"
        return self.path == file or (is_shapefile and self.path == file.with_suffix(".dbf"))

    def is_table(self, file: Path, table: str) -> bool:
        """Tell whether it is read from a table of a file."""
        return file.resolve() == self.path and self._reads(table)

    def _reads(self, layer: str) -> bool:
        if self.query:
            return _mentions(self.query, layer)
        if name := self.parts.get("layerName"):
            return name.casefold() == layer.casefold()
        ogr = QgsProviderRegistry.instance().providerMetadata("ogr")
        names = {x.layerNumber(): x.name() for x in ogr.querySublayers(str(self.path))}
        return names.get(int(self.parts.get("layerId") or 0), "").casefold() == layer.casefold()


def sources_of(run: Run) -> list[Source]:
    """Return the files of the inputs, and those behind virtual ones. No feature is read."""
    sources: list[Source] = []
    for parameter in run.algorithm.parameterDefinitions():
        if isinstance(parameter, QgsProcessingParameterFeatureSource):
            value = bare_source(run.parameters.get(parameter.name()), run.context)
            addresses = [_address(value, run)]
            # The list grows as it is walked, since virtual layers may be built on each other.
            for provider, uri in addresses:
                if provider == "virtual":
                    addresses += set(_behind(uri, run)) - set(addresses)
                else:
                    sources += _files(parameter.name(), provider, uri)
    return sources


def _address(value: object, run: Run) -> Address:
    """Return the address of a layer, of its id or name, or of a path."""
    if isinstance(value, str):
        vector = QgsProcessingUtils.LayerHint.Vector
        value = QgsProcessingUtils.mapLayerFromString(value, run.context, False, vector) or value
    if isinstance(value, QgsMapLayer):
        return value.providerType(), value.source()
    text = str(value) if isinstance(value, str | Path) else ""
    has_provider, provider, uri = QgsProcessingUtils.decodeProviderKeyAndUri(text)
    return (provider, uri) if has_provider else ("ogr", text)


def _behind(uri: str, run: Run) -> Iterator[Address]:
    """Yield the layers that a virtual layer embeds, or names in its query."""
    definition = QgsVirtualLayerDefinition.fromUrl(QUrl.fromEncoded(uri.encode()))
    for part in definition.sourceLayers():
        is_named = part.isReferenced()
        yield _address(part.reference(), run) if is_named else (part.provider(), part.source())
    for layer in project.mapLayers().values() if (project := run.context.project()) else ():
        if any(_mentions(definition.query(), name) for name in (layer.name(), layer.id())):
            yield _address(layer, run)


def _files(name: str, provider: str, uri: str) -> Iterator[Source]:
    """Yield the file of an address, and those that it refers to if it is a VRT."""
    from osgeo import gdal

    parts = QgsProviderRegistry.instance().decodeUri(provider, uri)
    if not parts.get("path"):
        return
    path, subset = Path(parts["path"]).resolve(), str(parts.get("subset") or "")
    yield Source(name, path, parts, subset if subset.lower().lstrip().startswith("select") else "")
    if path.suffix.lower() == ".vrt":
        # One that cannot be opened is refused when it is read.
        with suppress(RuntimeError), gdal.ExceptionMgr(), gdal.OpenEx(str(path)) as dataset:
            text = path.read_text(encoding="utf-8", errors="replace")
            yield from (Source(name, Path(x).resolve(), {}, text) for x in dataset.GetFileList())


def _mentions(query: str, name: str) -> bool:
    return bool(re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", query))
