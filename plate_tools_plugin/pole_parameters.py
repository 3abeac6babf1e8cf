"""The parameters and outputs of Fit PEP segments."""

from pathlib import Path
from typing import Any

from qgis.core import (
    Qgis,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingOutputNumber,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterNumber,
    QgsProcessingParameterPoint,
    QgsProcessingParameterString,
)

from ..core.pep.limits import MAX_BOOTSTRAP, MAX_STAGES
from ..core.pep.settings import Settings
from .algorithm import PlateToolsAlgorithm, bare_source

_TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".asc", ".psv", ".xyz")
_DEFAULTS = Settings()
_FOUND = " Left empty, it is found by its usual names, and the log says which was taken."
_Source = Qgis.ProcessingSourceType

#: Name, description, tooltip, and whether it is advanced.
_FIELDS = (
    ("AGE_FIELD", "Age", "Ages in Ma." + _FOUND, False),
    ("A95_FIELD", "A95", "Radius of the 95% confidence circle in degrees." + _FOUND, False),
    ("GROUP_FIELD", "Plate or chain", "Each value gets a path of its own." + _FOUND, False),
    ("LAT_FIELD", "Pole latitude", "Degrees north, in place of the points." + _FOUND, True),
    ("LON_FIELD", "Pole longitude", "Degrees east, in any range." + _FOUND, True),
    ("AGE_MIN_FIELD", "Youngest age", "Young end of each age range in Ma." + _FOUND, True),
    ("AGE_MAX_FIELD", "Oldest age", "Old end of each age range in Ma." + _FOUND, True),
)
#: Name, description, tooltip, geometry, and whether the dialog creates it by default.
_LAYERS = (
    ("ARCS", "Arcs", "The fitted path, one line for each stage.", _Source.VectorLine, True),
    ("EULER_POLES", "Euler poles", "The axis of each stage.", _Source.VectorPoint, True),
    ("CHANGE_POINTS", "Change points", "Where stages meet, and when.", _Source.VectorPoint, False),
    ("RESIDUALS", "Residuals", "Each pole with its stage and misfit.", _Source.VectorPoint, False),
    ("CONFIDENCE", "Confidence regions", "95% regions of the axes.", _Source.VectorPolygon, False),
)


def text_file(value: Any, context: QgsProcessingContext) -> Path | None:
    """Return the path if a value of INPUT is a whole text file.

    Such files are read by ``core``, since QGIS does not open MagIC tables and takes the width of
    a table from its title row.
    """
    if isinstance(value, QgsProcessingFeatureSourceDefinition) and (
        value.selectedFeaturesOnly or value.filterExpression or value.featureLimit >= 0
    ):
        return None
    value = bare_source(value, context)
    if not isinstance(value, str | Path) or not str(value).lower().endswith(_TEXT_SUFFIXES):
        return None
    return Path(value) if Path(value).is_file() else None


def add_parameters(algorithm: PlateToolsAlgorithm) -> None:
    """Declare the parameters, in the order of the dialog, and the outputs."""
    _add_input(algorithm)
    _add_reading(algorithm)
    _add_method(algorithm)
    _add_bounds(algorithm)
    _add_uncertainty(algorithm)
    _add_layers(algorithm)
    _add_files(algorithm)
    algorithm.addOutput(QgsProcessingOutputNumber("SEGMENT_COUNT", "Number of stages"))
    algorithm.addOutput(QgsProcessingOutputNumber("RMS_MISFIT", "RMS misfit (degrees)"))


def _whole(name: str, label: str, default: int | None, most: int = 2**31 - 1) -> Any:
    kind = Qgis.ProcessingNumberParameterType.Integer
    return QgsProcessingParameterNumber(name, label, kind, default, True, 0, most)


def _real(name: str, label: str) -> Any:
    kind = Qgis.ProcessingNumberParameterType.Double
    return QgsProcessingParameterNumber(name, label, kind, optional=True, minValue=0)


def _add_input(algorithm: PlateToolsAlgorithm) -> None:
    algorithm.add(
        QgsProcessingParameterFeatureSource("INPUT", "Dated poles", [_Source.Vector]),
        "Paleomagnetic poles or the volcanoes of a hotspot track: points in any CRS, or a table "
        "with coordinates in degrees (CSV, spreadsheet, MagIC).",
    )
    for name, label, tooltip, advanced in _FIELDS:
        field = QgsProcessingParameterField(name, f"{label} field", None, "INPUT", optional=True)
        algorithm.add(field, tooltip, advanced=advanced)


def _add_reading(algorithm: PlateToolsAlgorithm) -> None:
    kinds = ["Automatic", "Paleomagnetic poles", "Hotspot track"]
    for parameter, tooltip in (
        (_real("MIN_AGE", "Skip poles younger than (Ma)"), "Young end of the age window in Ma."),
        (_real("MAX_AGE", "Skip poles older than (Ma)"), "Old end of the age window in Ma."),
        (
            QgsProcessingParameterEnum("PATH_KIND", "The points are", kinds, defaultValue=0),
            "Poles get one polarity and are carried back to the spin axis. A hotspot track is "
            "never flipped, and is carried back to its hotspot.",
        ),
        (
            QgsProcessingParameterBoolean("FIND_GROUPS", "Find plates or chains", True),
            "Look for a column of plates or hotspot chains when none is chosen. Turn it off to "
            "fit all rows as one path.",
        ),
    ):
        algorithm.add(parameter, tooltip, advanced=True)


def _add_method(algorithm: PlateToolsAlgorithm) -> None:
    methods = ["Kinematic", "Small circles (Gallo et al. 2022)", "Great circles"]
    algorithm.add(
        QgsProcessingParameterEnum("METHOD", "Method", methods, defaultValue=0),
        "Kinematic fits one continuous path to the poles at their ages, and suits noisy data. "
        "The circle methods use ages only to order the poles.",
    )
    algorithm.add(
        _whole("SEGMENTS", "Number of stages (0 = choose)", _DEFAULTS.segments, MAX_STAGES),
        "The number of stages in each path. With 0, it is chosen from the data.",
    )
    rules = ["BIC", "AIC", "Elbow"]
    for parameter, tooltip in (
        (
            QgsProcessingParameterEnum("SELECTION", "Choose the number by", rules, defaultValue=0),
            "The rule that chooses the number of stages. AIC allows more stages than BIC.",
        ),
        (
            _real("PENALTY", "Penalty for a stage (lambda)"),
            "The lambda of Gallo et al. in square radians. It replaces the rule above.",
        ),
        (
            QgsProcessingParameterString("BREAKS", "Fixed change points (Ma)", optional=True),
            "Ages in Ma, such as 50,80,100. They replace every other choice of stages.",
        ),
    ):
        algorithm.add(parameter, tooltip, advanced=True)


def _add_bounds(algorithm: PlateToolsAlgorithm) -> None:
    for parameter, tooltip in (
        (
            _whole("MIN_POLES", "Fewest poles in a stage (0 = choose)", _DEFAULTS.min_poles),
            "A number of poles. With 0, it is 2 for the kinematic method and 3 for circles.",
        ),
        (_real("MAX_DURATION", "Longest stage (Myr)"), "In Myr. Left empty, there is no bound."),
        (
            _real("MAX_RATE", "Fastest rotation (degrees/Myr)"),
            "In degrees/Myr. Left empty, there is no bound.",
        ),
    ):
        algorithm.add(parameter, tooltip, advanced=True)


def _add_uncertainty(algorithm: PlateToolsAlgorithm) -> None:
    for parameter, tooltip in (
        (
            QgsProcessingParameterBoolean("WEIGHTED", "Weight by A95", _DEFAULTS.weighted),
            "Give poles with a small A95 more weight, where the table has one.",
        ),
        (
            _whole("BOOTSTRAP", "Resamples (0 = none)", _DEFAULTS.bootstrap, MAX_BOOTSTRAP),
            "The number of resamples behind the 95% intervals and regions.",
        ),
        (_whole("SEED", "Random seed", _DEFAULTS.seed), "The same seed gives the same intervals."),
    ):
        algorithm.add(parameter, tooltip, advanced=True)


def _add_layers(algorithm: PlateToolsAlgorithm) -> None:
    for name, label, tooltip, kind, by_default in _LAYERS:
        sink = QgsProcessingParameterFeatureSink(name, label, kind, None, True, by_default)
        algorithm.add(sink, tooltip)


def _add_files(algorithm: PlateToolsAlgorithm) -> None:
    file = QgsProcessingParameterFileDestination
    algorithm.add(
        _whole("PLATE_ID", "Plate ID in the rotation file", None),
        "The moving plate; further paths get the next numbers. Left empty, groups that are whole "
        "numbers are their own IDs, and other paths count from 1000.",
        advanced=True,
    )
    algorithm.add(
        QgsProcessingParameterPoint("SITE", "Reference site for the report", optional=True),
        "A place on the plate today, as longitude,latitude in degrees or picked on the map. The "
        "report shows its speed and paleolatitude.",
        advanced=True,
    )
    algorithm.add(
        file("ROTATION_FILE", "Rotation file", "GPlates rotations (*.rot)", None, True, False),
        "Total rotations for GPlates, relative to plate 0.",
    )
    algorithm.add(
        file("REPORT", "Report", "HTML files (*.html)", None, True, True),
        "One self-contained HTML page with the maps, the diagnostics and the settings.",
    )
