"""The files and tables that a run reads, so that no output replaces one."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsMapLayer,
    QgsProcessingParameterFeatureSource,
    QgsProcessingUtils,
    QgsProviderRegistry,
)

from .algorithm import Run, bare_source

#: The formats of which a folder can be opened as layers.
_IN_FOLDERS = (".shp", ".csv", ".tab", ".mif")


@dataclass(frozen=True)
class Source:
    """An input's parameter, its file or folder, and the other parts of its address."""

    name: str
    path: Path
    parts: dict[str, Any]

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
        if (query := str(self.parts.get("subset") or "")).lower().lstrip().startswith("select"):
            return bool(re.search(rf"(?i)(?<!\w){re.escape(layer)}(?!\w)", query))
        if name := self.parts.get("layerName"):
            return name.casefold() == layer.casefold()
        ogr = QgsProviderRegistry.instance().providerMetadata("ogr")
        names = {x.layerNumber(): x.name() for x in ogr.querySublayers(str(self.path))}
        return names.get(int(self.parts.get("layerId") or 0), "").casefold() == layer.casefold()


def sources_of(run: Run) -> list[Source]:
    """Return the inputs that are in files. None is opened."""
    sources = []
    for parameter in run.algorithm.parameterDefinitions():
        if isinstance(parameter, QgsProcessingParameterFeatureSource):
            value = bare_source(run.parameters.get(parameter.name()), run.context)
            parts = QgsProviderRegistry.instance().decodeUri(*_address(value, run))
            if path := parts.get("path"):
                sources.append(Source(parameter.name(), Path(path).resolve(), parts))
    return sources


def _address(value: object, run: Run) -> tuple[str, str]:
    """Return the provider and the address of a layer, of its id or name, or of a path."""
    if isinstance(value, str):
        value = QgsProcessingUtils.mapLayerFromString(value, run.context, False) or value
    if isinstance(value, QgsMapLayer):
        return value.providerType(), value.source()
    text = str(value) if isinstance(value, str | Path) else ""
    has_provider, provider, uri = QgsProcessingUtils.decodeProviderKeyAndUri(text)
    return (provider, uri) if has_provider else ("ogr", text)
