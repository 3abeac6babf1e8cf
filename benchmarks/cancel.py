"""The longest that Cancel may have to wait, on large inputs with every output.

./run python benchmarks/cancel.py

It is the most processor time that the algorithm's thread spends between two looks at Cancel.
"""

import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from types import FrameType
from typing import Any

import interfaces
import numpy as np
import shapely
from qgis.core import QgsApplication, QgsFeature, QgsGeometry, QgsProcessingFeedback, QgsVectorLayer

from plate_tools.core.pep.synthetic import synthetic_path
from plate_tools.core.sphere import to_lonlat

SAMPLES = Path(__file__).resolve().parents[1] / "resources" / "samples"
_SUFFIXES = {"sink": "gpkg", "rasterDestination": "tif"}


class Watcher(QgsProcessingFeedback):
    """Notes where a run looks at Cancel, and may press it on reaching one such place.

    Attributes
    ----------
    waits
        For each place, in the order of the run, the longest processor time since the look before.
    """

    def __init__(self, cancel_at: str | None = None) -> None:
        super().__init__()
        self.waits: Counter[str] = Counter()
        self._cancel_at, self._last = cancel_at, time.thread_time()

    def isCanceled(self) -> bool:
        place = _place(sys._getframe(1))
        self.note(place)
        if place == self._cancel_at:
            self.cancel()
        return super().isCanceled()

    def note(self, place: str) -> None:
        """Record the time since the last look."""
        self.waits[place] = max(self.waits[place], time.thread_time() - self._last)
        self._last = time.thread_time()


def _place(frame: FrameType | None) -> str:
    """Name the function that looks, passing over those that only hand the question on."""
    while frame is not None:
        module, function = Path(frame.f_code.co_filename).stem, frame.f_code.co_name
        if module not in ("algorithm", "progress") and function != "check_cancelled":
            return f"{module}.{function}"
        frame = frame.f_back
    return ""


def every_output(algorithm: str, folder: Path) -> dict[str, str]:
    """Return a file in a folder for each output of an algorithm."""
    outputs = QgsApplication.processingRegistry().algorithmById(algorithm)
    return {
        p.name(): str(folder / f"{p.name()}.{_SUFFIXES.get(p.type(), p.defaultFileExtension())}")
        for p in outputs.destinationParameterDefinitions()
    }


def _poles(folder: Path, count: int) -> dict[str, Any]:
    poles, _ = synthetic_path(np.random.default_rng(5), np.radians(2), spacing=200 / count)
    table = np.column_stack([poles.ages, *to_lonlat(poles.vectors)])
    np.savetxt(folder / "poles.csv", table, delimiter=",", header="age,plon,plat", comments="")
    return {"INPUT": str(folder / "poles.csv")}


def _boundaries(step: float, gaps: list[shapely.Polygon]) -> dict[str, Any]:
    layers = {"GAP": _layer("Polygon", gaps)}
    for name in ("RIDGES", "TRENCHES"):
        lines = shapely.from_geojson((SAMPLES / f"{name.lower()}.geojson").read_text())
        layers[name] = _layer("MultiLineString", shapely.get_parts(lines.segmentize(step)))
    return layers


def _layer(kind: str, shapes: Iterable[shapely.Geometry]) -> QgsVectorLayer:
    layer = QgsVectorLayer(f"{kind}?crs=EPSG:4326", kind, "memory")
    for shape in shapes:
        feature, geometry = QgsFeature(), QgsGeometry()
        geometry.fromWkb(shape.wkb)
        feature.setGeometry(geometry)
        layer.dataProvider().addFeature(feature)
    return layer


def main() -> None:
    """Print the longest waits of each case."""
    run, box = interfaces.in_process(), shapely.box(-25, -20, 25, 25)
    many = [shapely.box(x, y, x + 9, y + 9) for x in range(-170, 170, 35) for y in (-45, 0, 45)]
    cases = {
        "200 poles": lambda folder: _poles(folder, 200),
        "20,000 poles": lambda folder: _poles(folder, 20_000),
        "a million vertices": lambda _: _boundaries(0.0028, [box]),
        "30 gaps": lambda _: _boundaries(1, many),
        "70% of the globe": lambda _: _boundaries(1, [shapely.box(50, -90, 310, 90)]),
    }
    for name in sys.argv[1:] or cases:
        with tempfile.TemporaryDirectory() as inputs, tempfile.TemporaryDirectory() as outputs:
            given = cases[name](Path(inputs))
            algorithm = (
                f"platetools:{'fitpepsegments' if 'INPUT' in given else 'inpaintboundaries'}"
            )
            given |= every_output(algorithm, Path(outputs))
            watcher = Watcher()
            run(algorithm, given, feedback=watcher)
            watcher.note("the end")
        worst = (f"{wait:.2f} s before {place}" for place, wait in watcher.waits.most_common(4))
        print(f"{name}: {', '.join(worst)}", flush=True)


if __name__ == "__main__":
    main()
