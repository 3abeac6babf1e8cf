"""The files and tables that a run reads, so that no output replaces one."""

from dataclasses import dataclass
from pathlib import Path

from qgis.core import (
    QgsMapLayer,
    QgsProcessingParameterFeatureSource,
    QgsProcessingUtils,
    QgsProviderRegistry,
)

from .algorithm import Run, bare_source


@dataclass(frozen=True)
class Source:
    """An input's parameter, its address, and the file or the folder in that."""

    name: str
    uri: str
    path: Path

    def is_file(self, file: Path) -> bool:
        """Tell whether it is read from a file, which may be one layer of a folder."""
        file = file.resolve()
        return file == self.path or (file.parent == self.path and self._is_layer(file.stem))

    def is_table(self, file: Path, table: str) -> bool:
        """Tell whether it is read from a table of a file."""
        return file.resolve() == self.path and self._is_layer(table)

    def _is_layer(self, name: str) -> bool:
        # An address that names no layer stands for the first.
        layers = QgsProviderRegistry.instance().querySublayers(self.uri)
        return bool(layers) and layers[0].name().casefold() == name.casefold()


def sources_of(run: Run) -> list[Source]:
    """Return the inputs that are in files. None is opened."""
    sources = []
    for parameter in run.algorithm.parameterDefinitions():
        if isinstance(parameter, QgsProcessingParameterFeatureSource):
            value = bare_source(run.parameters.get(parameter.name()), run.context)
            provider, uri = _address(value, run)
            if path := QgsProviderRegistry.instance().decodeUri(provider, uri).get("path"):
                sources.append(Source(parameter.name(), uri, Path(path).resolve()))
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
