"""Small worlds written as GeoJSON, and reading back what inpainting made of them."""

import json

import numpy as np
import shapely

from plate_tools.core.sphere import to_lonlat, to_vectors

BOX = shapely.box(-12, -12, 12, 12)
RIDGE = shapely.LineString([(-5, -50), (-5, 50)])
TRENCH = shapely.LineString([(6, -50), (6, 50)])


def write(path, shapes, crs=None):
    """Write geometries, or None for a feature without one, and return the path as text."""
    features = [
        {"type": "Feature", "properties": {}, "geometry": getattr(s, "__geo_interface__", None)}
        for s in shapes
    ]
    collection = {"type": "FeatureCollection", "features": features}
    if crs:
        collection["crs"] = {"type": "name", "properties": {"name": crs}}
    path.write_text(json.dumps(collection))
    return str(path)


def read(path):
    """Return the attributes of each feature, with its geometry as ``shape``."""
    return [
        feature["properties"] | {"shape": shapely.geometry.shape(feature["geometry"])}
        for feature in json.loads(path.read_text())["features"]
    ]


def layers(folder, ridges=(RIDGE,), trenches=(TRENCH,), gap=(BOX,), crs=None):
    """Return the input parameters for a ridge and a trench that cross a box from south to north."""
    folder.mkdir(exist_ok=True)
    named = {"RIDGES": ridges, "TRENCHES": trenches, "GAP": gap}
    return {name: write(folder / f"{name}.geojson", shapes, crs) for name, shapes in named.items()}


def vectors(features, kind):
    """Return the vertices of the features of one kind, a few kilometres apart."""
    shapes = [f["shape"].segmentize(0.05) for f in features if f["kind"] == kind]
    return to_vectors(*shapely.get_coordinates(shapes).T)


def rotated(shape, rotation):
    """Move a geometry on the sphere; its longitudes may then jump the antimeridian."""
    return shapely.transform(
        shape.segmentize(0.1),
        lambda xy: np.column_stack(to_lonlat(rotation.apply(to_vectors(*xy.T)))),
    )
