"""A divergence field whose lines are known, and the ways in which people save one."""

import numpy as np
from osgeo import gdal, osr
from scipy.io import netcdf_file

from plate_tools.core.cli import main
from plate_tools.core.sphere import angle_between, to_vectors
from plate_tools.core.training.snapshots import read_snapshots

#: Two small circles, as centre and radius in degrees. The ridge crosses the antimeridian, and the
#: trench the prime meridian. The ridge's divergence peaks at 2, and the trench's at -50.
RIDGE_RING, TRENCH_RING = ((165, 25), 35), ((-20, -15), 45)
CELLS = np.arange(-178.5, 180, 3), np.arange(88.5, -90, -3)
NODES = np.arange(0, 361, 3.0), np.arange(-90, 91, 3.0)


def off_ring(points, ring):
    """Degrees from a ring."""
    return np.degrees(angle_between(points, to_vectors(*ring[0]))) - ring[1]


def field(lon, lat, ridge=RIDGE_RING, trench=TRENCH_RING, width=3):
    points = to_vectors(lon, lat[:, None])
    up, down = (np.exp(-((off_ring(points, ring) / width) ** 2) / 2) for ring in (ridge, trench))
    return (2 * up - 50 * down).round(4)


def rows_of(lon, lat, values=None):
    """Longitude, latitude and value, with the longitude fastest."""
    values = field(lon, lat) if values is None else values
    return np.column_stack([*(axis.ravel() for axis in np.meshgrid(lon, lat)), values.ravel()])


def text_of(table, delimiter=" ", form="{:g}"):
    return "".join(delimiter.join(map(form.format, row)) + "\n" for row in table)


def write_raster(path, lon, lat, bands=None, driver="GTiff", no_data=None, placed=True):
    bands = np.array([field(lon, lat)] if bands is None else bands)
    with gdal.ExceptionMgr(useExceptions=True), osr.ExceptionMgr(useExceptions=True):
        memory = gdal.GetDriverByName("MEM").Create(
            "", len(lon), len(lat), len(bands), gdal.GDT_Float32
        )
        if placed:
            dx, dy = lon[1] - lon[0], lat[1] - lat[0]
            memory.SetGeoTransform((lon[0] - dx / 2, dx, 0, lat[0] - dy / 2, 0, dy))
            memory.SetProjection(osr.SRS_WKT_WGS84_LAT_LONG)
        for number, values in enumerate(bands, 1):
            memory.GetRasterBand(number).WriteArray(values)
            if no_data is not None:
                memory.GetRasterBand(number).SetNoDataValue(no_data)
        gdal.GetDriverByName(driver).CreateCopy(str(path), memory).Close()


def write_netcdf(path, axes, variables, **attributes):
    """Write variables that lie along all ``axes``, without GDAL and without CF's units."""
    with netcdf_file(path, "w") as file:
        for name, values in axes.items():
            file.createDimension(name, len(values))
            file.createVariable(name, "d", (name,))[:] = values
        for name, values in variables.items():
            variable = file.createVariable(name, values.dtype, tuple(axes))
            variable[:] = values
            for key, value in attributes.items():
                setattr(variable, key, value)


def prepare(folder, *arguments):
    """Run the command in this process, and return the file that it wrote."""
    output = folder / "data.safetensors"
    main(["prepare", *map(str, arguments), "--output", str(output)])
    return output


def prepare_one(path, *options):
    (snapshot,) = read_snapshots(prepare(path.parent, path, "--split", "test", *options), "test")
    return snapshot
