"""Writing the benchmarks' input layers."""

from pathlib import Path

import numpy as np
import shapely
from osgeo import gdal, ogr, osr

#: QGIS opens both many times faster than GeoJSON.
_DRIVERS = {".gpkg": "GPKG", ".fgb": "FlatGeobuf"}


def write_layer(path: Path, shapes: np.ndarray | list[shapely.Geometry]) -> str:
    """Write shapes of one type, in longitude and latitude, and return the path as text."""
    driver = ogr.GetDriverByName(_DRIVERS[path.suffix])
    with gdal.ExceptionMgr(), driver.CreateDataSource(str(path)) as file:
        kind = ogr.CreateGeometryFromWkb(shapes[0].wkb).GetGeometryType()
        layer = file.CreateLayer(path.stem, osr.SpatialReference(osr.SRS_WKT_WGS84_LAT_LONG), kind)
        layer.StartTransaction()
        for shape in shapes:
            feature = ogr.Feature(layer.GetLayerDefn())
            feature.SetGeometry(ogr.CreateGeometryFromWkb(shape.wkb))
            layer.CreateFeature(feature)
        layer.CommitTransaction()
    return str(path)
