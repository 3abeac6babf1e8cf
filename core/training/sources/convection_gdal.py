"""Grids in the formats that GDAL reads. Nothing else in training needs GDAL."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal

from .convection_grid import Grid

_LATITUDE, _LONGITUDE = r"(?i)y|lat(itude)?s?([\W_].*)?", r"(?i)x|lon(g|gitude)?s?([\W_].*)?"
_VERTICAL = r"(?i)z|r|depth.*|radi.*|lev.*|layer.*"


def is_raster(path: Path) -> bool:
    """Tell whether GDAL knows a file, other than as the plain text that is read here."""
    with gdal.ExceptionMgr(useExceptions=False), gdal.quiet_errors():
        driver = gdal.IdentifyDriverEx(str(path), gdal.OF_RASTER)
    return driver is not None and driver.GetDescription() != "XYZ"


def read_gdal_grids(path: Path, variable: str | None) -> Iterator[Grid]:
    """Yield each band or time step of a file."""
    try:
        with gdal.ExceptionMgr(useExceptions=True), gdal.quiet_errors():
            if arrays := _labelled_arrays(path):
                yield from _steps(arrays[_choose(list(arrays), variable)])
            else:
                yield from _bands(_raster(path, variable))
    except RuntimeError as error:
        raise ValueError(
            f"GDAL says: {str(error).rstrip('.')}. Check that it is a whole grid"
        ) from None


def _labelled_arrays(path: Path) -> dict[str, Any]:
    """Return the arrays that lie along a longitude and a latitude, in formats such as netCDF.

    Read as a raster, such a file loses coordinates that are unevenly spaced or are not marked in
    the CF way.
    """
    try:
        root = gdal.OpenEx(str(path), gdal.OF_MULTIDIM_RASTER).GetRootGroup()
    except RuntimeError:
        return {}
    arrays = {name: root.OpenMDArray(name) for name in root.GetMDArrayNames() or []}
    if _is_classic_netcdf(path):
        _check_whole(path, sum(map(_bytes_of, arrays.values())))
    return {name: array for name, array in arrays.items() if _axes(array)}


def _is_classic_netcdf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(3) == b"CDF"


def _bytes_of(array: Any) -> int:
    kind = array.GetDataType()
    return array.GetTotalElementsCount() * kind.GetSize() * (kind.GetClass() == gdal.GEDTC_NUMERIC)


def _check_whole(path: Path, declared: int) -> None:
    """Refuse an uncompressed file that is cut short: GDAL would make up the rest in silence."""
    if (size := path.stat().st_size) < declared:
        raise ValueError(
            f"it is cut short, at {size:,} bytes where its values alone take {declared:,}. Save or "
            "copy it again"
        )


def _axes(array: Any) -> list[int]:
    """Return which dimensions of an array are its latitude and its longitude, if it has both."""
    names = [d.GetName() if d.GetIndexingVariable() else "" for d in array.GetDimensions()]
    found = [
        next((k for k, name in enumerate(names) if re.fullmatch(pattern, name)), -1)
        for pattern in (_LATITUDE, _LONGITUDE)
    ]
    return [] if -1 in found else found


def _choose(names: list[str], wanted: str | None) -> str:
    """Return the variable that was asked for, or the only one."""
    if wanted in names or (wanted is None and len(names) == 1):
        return wanted or names[0]
    problem = "several variables" if wanted is None else f"no variable '{wanted}'"
    raise ValueError(
        f"it has {problem}. Choose one of {', '.join(names)} with --variable, or with the key "
        "variable in a manifest"
    )


def _steps(array: Any) -> Iterator[Grid]:
    axes, dimensions = _axes(array), array.GetDimensions()
    others = [k for k in range(len(dimensions)) if k not in axes]
    long = [dimensions[k].GetName() for k in others if dimensions[k].GetSize() > 1]
    if len(long) > 1 or (long and re.fullmatch(_VERTICAL, long[0])):
        raise ValueError(
            f"'{array.GetName()}' varies along {' and '.join(long)}, and only time may vary. "
            "Save the surface alone"
        )
    lat, lon = (dimensions[k].GetIndexingVariable().ReadAsArray().astype(float) for k in axes)
    unpacked = array.GetUnscaled().Transpose([*others, *axes])
    for step in np.ndindex(*unpacked.shape[:-2]):
        values = (unpacked[step] if step else unpacked).ReadAsMaskedArray()
        yield Grid(lon, lat, values.astype(float).filled(np.nan))


def _raster(path: Path, variable: str | None) -> Any:
    """Open a file's raster, in longitudes and latitudes if it is projected."""
    dataset = gdal.Open(str(path))
    if (header := dataset.GetMetadata("ENVI")) and header.get("file_compression", "0") == "0":
        values = dataset.RasterCount * dataset.RasterYSize * dataset.RasterXSize
        _check_whole(path, values * gdal.GetDataTypeSizeBytes(dataset.GetRasterBand(1).DataType))
    if not dataset.RasterCount:
        parts = {name.rpartition(":")[2].strip("/"): name for name, _ in dataset.GetSubDatasets()}
        dataset = gdal.Open(parts[_choose(list(parts), variable)])
    crs, (_, _, skew, _, shear, _) = dataset.GetSpatialRef(), dataset.GetGeoTransform()
    if crs and (crs.IsProjected() or skew or shear):
        return gdal.Warp(
            "",
            dataset,
            format="MEM",
            dstSRS=crs.CloneGeogCS(),
            outputBounds=(-180, -90, 180, 90),
            width=2 * dataset.RasterYSize,
            height=dataset.RasterYSize,
            resampleAlg="bilinear",
            outputType=gdal.GDT_Float32,
            dstNodata=np.nan,
        )
    return dataset


def _bands(dataset: Any) -> Iterator[Grid]:
    transform = dataset.GetGeoTransform(can_return_null=True)
    bands = [dataset.GetRasterBand(number + 1) for number in range(dataset.RasterCount)]
    if any(band.GetColorInterpretation() == gdal.GCI_RedBand for band in bands):
        raise ValueError("it is a colour picture. Give the values of the divergence")
    for band in bands:
        values = band.ReadAsArray().astype(float) * (band.GetScale() or 1) + (band.GetOffset() or 0)
        values[band.GetMaskBand().ReadAsArray() == 0] = np.nan
        if transform is None:
            yield Grid.of_values(values)
        else:
            west, width, _, top, _, height = transform
            rows, columns = (np.arange(count) + 0.5 for count in values.shape)
            yield Grid(west + width * columns, top + height * rows, values)
