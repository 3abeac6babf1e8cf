"""A path whose answer is known, and helpers that run the algorithm on it."""

import numpy as np
import shapely
from qgis.core import (
    NULL,
    QgsFeature,
    QgsGeometry,
    QgsProcessingFeedback,
    QgsVectorLayer,
)
from scipy.spatial.transform import Rotation

from plate_tools.core.sphere import angle_between, to_lonlat, to_vectors

LAYERS = ["ARCS", "EULER_POLES", "CHANGE_POINTS", "RESIDUALS", "CONFIDENCE"]
AGES = np.arange(0.0, 61, 3)
BREAK = 30
#: From the north pole, the path runs down near longitude 170 and then across the antimeridian.
AXES = to_vectors([-100, 150], [10, 75])
RATES = np.array([1.5, 2.0])


def turned(ages, axes=AXES, rates=RATES):
    """Return S_2 S_1 at each age: the inverse of the total rotation."""
    ages = np.asarray(ages, dtype=float)
    young, old = np.minimum(ages, BREAK), np.maximum(ages - BREAK, 0)
    steps = [
        np.outer(np.radians(r * t), a) for a, r, t in zip(axes, rates, (young, old), strict=True)
    ]
    return Rotation.from_rotvec(steps[1]) * Rotation.from_rotvec(steps[0])


def path_points(ages=AGES, start=(0, 0, 1), noise=0.0, **motion):
    points = turned(ages, **motion).apply(np.array(start, dtype=float))
    scatter = np.random.default_rng(0).normal(0, np.radians(noise), points.shape)
    return np.column_stack(to_lonlat(points + scatter))


def write_csv(path, ages=AGES, header="age,plon,plat", **options):
    rows = np.column_stack([ages, path_points(ages, **options)])
    np.savetxt(path, rows, delimiter=",", header=header, comments="")
    return str(path)


def memory_layer(uri, rows, points=None):
    layer = QgsVectorLayer(uri, "poles", "memory")
    features = [QgsFeature(layer.fields()) for _ in rows]
    for k, feature in enumerate(features):
        feature.setAttributes([getattr(value, "item", lambda v=value: v)() for value in rows[k]])
        if points is not None:
            feature.setGeometry(QgsGeometry.fromWkt(shapely.Point(points[k]).wkt))
    assert layer.dataProvider().addFeatures(features)[0]
    return layer


def records(layer):
    """Return a layer's features as dictionaries, with the geometry under ``shape``."""
    layer = layer if isinstance(layer, QgsVectorLayer) else QgsVectorLayer(str(layer))
    assert layer.isValid()
    return [
        {name: None if value == NULL else value for name, value in f.attributeMap().items()}
        | {"shape": shapely.from_wkb(bytes(f.geometry().asWkb()))}
        for f in layer.getFeatures()
    ]


def fit(processing, source, **parameters):
    """Run the algorithm; layers come back as records, and the log under ``log``."""
    feedback = QgsProcessingFeedback()
    parameters = {"INPUT": source, "BOOTSTRAP": 0} | dict.fromkeys(LAYERS, "memory:") | parameters
    results = processing.run("platetools:fitpepsegments", parameters, feedback=feedback)
    return results | {name: records(results[name]) for name in LAYERS} | {"log": feedback.textLog()}


def places(rows, prefix="pole_"):
    return to_vectors([row[f"{prefix}lon"] for row in rows], [row[f"{prefix}lat"] for row in rows])


def degrees_apart(a, b):
    return np.degrees(angle_between(a, b))


def assert_true_stages(results):
    stages = results["EULER_POLES"]
    assert [stage["stage"] for stage in stages] == [1, 2]
    assert degrees_apart(places(stages), AXES).max() < 0.01
    np.testing.assert_allclose([stage["rate"] for stage in stages], RATES, rtol=1e-3)
