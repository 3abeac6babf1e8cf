"""The Inpaint plate boundaries algorithm: its parameters."""

from typing import Any

from qgis.core import (
    Qgis,
    QgsProcessingOutputNumber,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterFile,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterDestination,
)

from ..core.inpaint.limits import DEFAULT_SAMPLES, DEFAULT_SEED, MAX_SAMPLES
from .algorithm import PlateToolsAlgorithm, Run
from .worker_client import start_worker

_LINES = Qgis.ProcessingSourceType.VectorLine
_POLYGONS = Qgis.ProcessingSourceType.VectorPolygon
_NUMBERS = {
    "TOTAL_LENGTH": "Length of the proposed boundaries (km)",
    "LOOSE_ENDS": "Number of known lines left without a continuation",
    "SCORE": "Plausibility of the proposed boundaries (0 to 1)",
    "OWN_SCORE": "Plausibility of your own lines in the gap (0 to 1)",
    "OWN_DISTANCE": "Distance of your own lines from the proposed ones (km)",
}


class InpaintBoundaries(PlateToolsAlgorithm):
    """Proposes the ridges and trenches that are missing from a region."""

    RIDGES = "RIDGES"
    TRENCHES = "TRENCHES"
    OTHER = "OTHER"
    GAP = "GAP"
    CONTINENTS = "CONTINENTS"
    SAMPLES = "SAMPLES"
    SEED = "SEED"
    THRESHOLD = "THRESHOLD"
    MODEL = "MODEL"
    DEVICE = "DEVICE"
    OUTPUT = "OUTPUT"
    ALTERNATIVES = "ALTERNATIVES"
    AREA = "AREA"
    KNOWN = "KNOWN"
    DIVERGENCE = "DIVERGENCE"
    PROBABILITY = "PROBABILITY"
    REPORT = "REPORT"

    #: The values of DEVICE, in order, and their labels.
    DEVICES = (("auto", "Automatic"), ("cpu", "CPU"), ("cuda", "CUDA"))

    def name(self) -> str:
        return "inpaintboundaries"

    def displayName(self) -> str:
        return "Inpaint plate boundaries"

    def shortDescription(self) -> str:
        return "Proposes the ridges and trenches that are missing from a region."

    def tags(self) -> list[str]:
        return ["ridge", "trench", "subduction", "gap", "tectonics", "reconstruction", "gplates"]

    def initAlgorithm(self, config: object = None) -> None:
        self._add_layers()
        self._add_settings()
        self._add_outputs()
        for name, label in _NUMBERS.items():
            self.addOutput(QgsProcessingOutputNumber(name, label))

    def prepareAlgorithm(self, *arguments: Any) -> bool:
        # The worker loads torch while the layers are read.
        start_worker()
        return super().prepareAlgorithm(*arguments)

    def execute(self, run: Run) -> dict[str, Any]:
        from .inpaint_run import inpaint

        return inpaint(run)

    def _add_layers(self) -> None:
        for name, label, tooltip in (
            (
                self.RIDGES,
                "Ridges",
                "Known spreading ridges and rifts, with their transform steps.",
            ),
            (self.TRENCHES, "Trenches", "Known subduction zones. Give these, ridges, or both."),
            (self.OTHER, "Other boundaries", "Known transforms and any other plate boundaries."),
        ):
            self.add(
                QgsProcessingParameterFeatureSource(name, label, [_LINES], optional=True),
                f"{tooltip} Lines in any CRS. The generator never sees their parts inside a gap, "
                "which are scored as your own completion.",
            )
        self.add(
            QgsProcessingParameterFeatureSource(self.GAP, "Gap", [_POLYGONS]),
            "The regions where observations are lacking: polygons in any CRS.",
        )
        self.add(
            QgsProcessingParameterFeatureSource(
                self.CONTINENTS, "Continents", [_POLYGONS], optional=True
            ),
            "All continents at the age of the boundaries, inside the gap too: polygons in any "
            "CRS. Everywhere else is taken to be ocean.",
        )

    def _add_settings(self) -> None:
        self.add(
            QgsProcessingParameterNumber(
                self.SAMPLES,
                "Number of alternatives",
                defaultValue=DEFAULT_SAMPLES,
                minValue=1,
                maxValue=MAX_SAMPLES,
            ),
            "How many completions of each gap go into Alternatives. It does not change the "
            "recommended one.",
        )
        self.add(
            QgsProcessingParameterNumber(
                self.SEED, "Random seed", defaultValue=DEFAULT_SEED, minValue=0
            ),
            "A whole number without a unit. The same seed gives the same completions.",
            advanced=True,
        )
        self.add(
            QgsProcessingParameterNumber(
                self.THRESHOLD,
                "Threshold",
                Qgis.ProcessingNumberParameterType.Double,
                optional=True,
                minValue=0,
                maxValue=1,
            ),
            "The normalised divergence, between 0 and 1, above which there is a boundary. Lower "
            "values give more lines. Left unset, it is the value stored in the model.",
            advanced=True,
        )
        self.add(
            QgsProcessingParameterFile(
                self.MODEL, "Model", optional=True, fileFilter="Plate Tools models (*.safetensors)"
            ),
            "A generator made with 'plate-tools train'. Left empty, the bundled one is used.",
            advanced=True,
        )
        self.add(
            QgsProcessingParameterEnum(
                self.DEVICE, "Device", [label for _, label in self.DEVICES], defaultValue=0
            ),
            "Where the generator runs. Automatic is CUDA if torch finds a GPU, else the CPU.",
            advanced=True,
        )

    def _add_outputs(self) -> None:
        self.add(
            QgsProcessingParameterFeatureSink(
                self.OUTPUT, "Proposed boundaries", _LINES, optional=True
            ),
            "The recommended completion. Its field 'support', from 0 to 1, is the chance that a "
            "true boundary of the same kind is nearby, averaged along each line.",
        )
        self.add(
            QgsProcessingParameterFeatureSink(
                self.ALTERNATIVES, "Alternatives", _LINES, optional=True, createByDefault=False
            ),
            "Sampled completions, numbered in the field 'sample'. The field 'score', from 0 to 1, "
            "is the plausibility of each.",
        )
        self.add(
            QgsProcessingParameterFeatureSink(
                self.AREA, "Filled area", _POLYGONS, optional=True, createByDefault=False
            ),
            "The gaps as they were read: in degrees, merged where they touch, and cut at the "
            "antimeridian.",
        )
        self.add(
            QgsProcessingParameterFeatureSink(
                self.KNOWN, "Known boundaries", _LINES, optional=True, createByDefault=False
            ),
            "The given lines that the proposal completes, with their fields: those outside the "
            "gaps, and those that a gap was drawn along.",
        )
        self.add(
            QgsProcessingParameterRasterDestination(
                self.DIVERGENCE, "Divergence", optional=True, createByDefault=False
            ),
            "Normalised divergence of the recommended completion: 1 on ridges, -1 on trenches.",
        )
        self.add(
            QgsProcessingParameterRasterDestination(
                self.PROBABILITY, "Probability", optional=True, createByDefault=False
            ),
            "The chance, from 0 to 1, of a ridge nearby (band 1) and of a trench nearby (band 2).",
        )
        self.add(
            QgsProcessingParameterFileDestination(
                self.REPORT, "Report", "HTML files (*.html)", optional=True
            ),
            "One self-contained HTML page with the maps, the alternatives, the scores of your own "
            "lines, and the model's card.",
        )
