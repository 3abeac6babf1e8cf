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
from qgis.PyQt.QtXml import QDomDocument

from .algorithm import Run, bare_source

#: A provider, and what it opens.
Address = tuple[str, str]

#: The formats of which a folder can be opened as layers.
_IN_FOLDERS = (".shp", ".csv", ".tab", ".mif")


@dataclass(frozen=True)
class Source:
    """An input's parameter, its file or folder, and the other parts of its address.

    ``tables`` are those that a query or a VRT may read, in lower case.
    """

    name: str
    path: Path
    parts: dict[str, Any]
    tables: set[str]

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
        if self.tables:
            return layer.casefold() in self.tables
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
    names = _names_in(definition.query())
    for layer in project.mapLayers().values() if (project := run.context.project()) else ():
        if {layer.name().casefold(), layer.id().casefold()} & names:
            yield _address(layer, run)


def _files(name: str, provider: str, uri: str) -> Iterator[Source]:
    """Yield the file of an address, and those that it refers to if it is a VRT."""
    from osgeo import gdal

    parts = QgsProviderRegistry.instance().decodeUri(provider, uri)
    if not parts.get("path"):
        return
    path, subset = Path(parts["path"]).resolve(), str(parts.get("subset") or "")
    is_query = subset.lower().lstrip().startswith("select")
    yield Source(name, path, parts, _names_in(subset) if is_query else set())
    if path.suffix.lower() == ".vrt":
        # One that cannot be opened is refused when it is read.
        with suppress(RuntimeError), gdal.ExceptionMgr(), gdal.OpenEx(str(path)) as dataset:
            tables = set(_tables_of_vrt(path))
            yield from (Source(name, Path(x).resolve(), {}, tables) for x in dataset.GetFileList())


def _tables_of_vrt(path: Path) -> Iterator[str]:
    document = QDomDocument()
    document.setContent(path.read_bytes())
    layers = document.elementsByTagName("OGRVRTLayer")
    for layer in (layers.at(k).toElement() for k in range(layers.count())):
        table = layer.firstChildElement("SrcLayer").text() or layer.attribute("name")
        yield from _names_in(layer.firstChildElement("SrcSQL").text()) or {table.casefold()}


def _names_in(query: str) -> set[str]:
    """Return the words of some SQL and what it quotes, among which are its tables."""
    names = re.findall(r"""(["'`])(.+?)\1|(\w+)""", query.casefold())
    return {quoted or word for _, quoted, word in names}
