"""The images of several windows as one georeferenced raster."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from osgeo import gdal, osr
from scipy import ndimage

from ..sphere import Array, to_lonlat, to_vectors
from .raster import Image
from .window import Window, cell_centres

NO_DATA = -9999.0
#: The side of a pixel in degrees: the first of these that is at most half of the smallest cell.
_PIXELS = (1.0, 0.5, 0.25, 0.125)


def resample(images: Sequence[tuple[Window, Image]]) -> tuple[Image, tuple[float, ...]]:
    """Return bands that are NaN where unset on one longitude-latitude grid, and its transform."""
    half_cell = np.degrees(min(window.cell for window, _ in images)) / 2
    pixel = next((side for side in _PIXELS if side <= half_cell), _PIXELS[-1])
    lon, lat = np.arange(-180, 180, pixel) + pixel / 2, np.arange(90, -90, -pixel) - pixel / 2
    world = np.full((len(images[0][1]), len(lat), len(lon)), np.nan, np.float32)
    for window, bands in images:
        rows, columns = _footprint(window, bands[0], lon, lat)
        points = window.project(to_vectors(lon[columns], lat[rows, None]))
        values, block = _read(bands, points), (slice(None), *np.ix_(rows, columns))
        world[block] = np.where(np.isnan(values), world[block], values)
    shown = ~np.isnan(world[0])
    if not shown.any():
        # The gaps are smaller than a pixel, and a raster needs one.
        middle_lon, middle_lat = to_lonlat(images[0][0].frame[2])
        shown[np.abs(lat - middle_lat).argmin(), np.abs(lon - middle_lon).argmin()] = True
    rows, columns = (np.flatnonzero(shown.any(axis=axis)) for axis in (1, 0))
    grid = world[:, rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return grid, (-180 + columns[0] * pixel, pixel, 0, 90 - rows[0] * pixel, 0, -pixel)


def write_raster(path: Path, images: Sequence[tuple[Window, Image]], names: Sequence[str]) -> None:
    """Write named bands in EPSG:4326, in the format that the file's extension names."""
    grid, transform = resample(images)
    with gdal.ExceptionMgr(useExceptions=True), osr.ExceptionMgr(useExceptions=True):
        raster = gdal.GetDriverByName("MEM").Create("", *grid.shape[::-1], gdal.GDT_Float32)
        raster.SetGeoTransform(transform)
        raster.SetProjection(osr.SRS_WKT_WGS84_LAT_LONG)
        for number, (name, values) in enumerate(zip(names, grid, strict=True), start=1):
            band = raster.GetRasterBand(number)
            band.SetDescription(name)
            band.SetNoDataValue(NO_DATA)
            band.WriteArray(np.nan_to_num(values, nan=NO_DATA))
        options = ["COMPRESS=DEFLATE"] if path.suffix.lower() in (".tif", ".tiff") else []
        try:
            gdal.Translate(str(path), raster, creationOptions=options, strict=True)
            # Reading it back catches a full disk, and formats such as VRT that hold no values.
            gdal.Open(str(path)).ReadAsArray()
        except RuntimeError as error:
            raise OSError(f"{error} (.tif is a format that holds the values)") from None


def _footprint(window: Window, image: Image, lon: Array, lat: Array) -> tuple[np.ndarray, ...]:
    """Return the rows and columns of the world grid that an image's values may fall in."""
    offsets = cell_centres(window.size)[~np.isnan(image)] - window.size / 2
    reach = (np.linalg.norm(offsets, axis=1).max() + 1) * window.cell
    middle_lon, middle_lat = np.radians(to_lonlat(window.frame[2]))
    holds_pole = abs(middle_lat) + reach >= np.pi / 2
    spread = np.pi if holds_pole else np.arcsin(np.sin(reach) / np.cos(middle_lat))
    return (
        np.flatnonzero(np.abs(np.radians(lat) - middle_lat) <= reach),
        np.flatnonzero(np.cos(np.radians(lon) - middle_lon) >= np.cos(spread)),
    )


def _read(bands: Image, points: Array) -> Image:
    """Interpolate bands at plane points; those in unset cells are NaN."""
    at = np.moveaxis(points[..., ::-1] - 0.5, -1, 0)
    read = partial(ndimage.map_coordinates, coordinates=at, mode="grid-constant")
    filled = (~np.isnan(bands[0])).astype(np.float32)
    totals = np.stack([read(band, order=1) for band in np.nan_to_num(bands)])
    unset = np.full_like(totals, np.nan)
    return np.divide(totals, read(filled, order=1), out=unset, where=read(filled, order=0) > 0)
