"""Writes a small GPlates model into a folder. pygplates needs a process of its own.

Three plates lie side by side between 40 S and 40 N, and turn about the north pole. The western one
is still, the middle one moves east at 0.5 degrees/Myr, and the eastern one west at 0.25. Their
boundaries stay put: a ridge at longitude 0 and a trench at 60, where the eastern plate overrides.
"""

import sys
from pathlib import Path

import pygplates

folder = Path(sys.argv[1])
TYPES, SPAN = pygplates.FeatureType, (100, 0)


def feature(kind, geometry, **properties):
    return pygplates.Feature.create_reconstructable_feature(
        kind, geometry, valid_time=SPAN, **properties
    )


def meridian(lon, kind=TYPES.gpml_transform, heading=1):
    line = pygplates.PolylineOnSphere([(-45 * heading, lon), (45 * heading, lon)])
    return feature(kind, line, reconstruction_plate_id=0)


def parallel(lat):
    line = pygplates.PolylineOnSphere([(lat, lon + 0.5) for lon in range(-70, 130)])
    return feature(TYPES.gpml_transform, line, reconstruction_plate_id=0)


def plate(number, *sides):
    sections = [pygplates.GpmlTopologicalSection.create(side) for side in sides]
    topology = pygplates.Feature.create_topological_feature(
        TYPES.gpml_topological_closed_plate_boundary,
        pygplates.GpmlTopologicalPolygon(sections),
        valid_time=SPAN,
    )
    topology.set_reconstruction_plate_id(number)
    return topology


def write_plates(name, heading, overriding):
    ridge = meridian(0, TYPES.gpml_mid_ocean_ridge, heading)
    trench = meridian(60, TYPES.gpml_subduction_zone, heading)
    trench.set_enumeration(pygplates.PropertyName.gpml_subduction_polarity, overriding)
    west, east, north, south = meridian(-60), meridian(120), parallel(40), parallel(-40)
    plates = [
        plate(101, west, north, ridge, south),
        plate(102, ridge, south, trench, north),
        plate(103, trench, north, east, south),
    ]
    lines = [ridge, trench, west, east, north, south]
    pygplates.FeatureCollection(lines + plates).write(str(folder / name))


def land(plate, west, east, south, north):
    corners = [(south, west), (south, east), (north, east), (north, west)]
    ring = pygplates.PolygonOnSphere(corners)
    return feature(TYPES.gpml_coastline, ring, reconstruction_plate_id=plate)


write_plates("northward.gpml", 1, "Right")
write_plates("southward.gpml", -1, "Left")
cap = pygplates.PolygonOnSphere([(-70, lon) for lon in range(0, 360, 5)])
continents = [
    land(102, 20, 29.7, -10, 10),  # A crack of 0.6 degrees parts these two.
    land(102, 30.3, 40, -10, 10),
    land(101, 170, -170, -10, 10),
    feature(TYPES.gpml_coastline, cap, reconstruction_plate_id=101),
]
pygplates.FeatureCollection(continents).write(str(folder / "land.gpml"))
for name, angles in {
    "plates.rot": {101: (0, 0), 102: (0, -50), 103: (0, 25)},
    "two-plates.rot": {101: (0, 0), 102: (0, -50)},
}.items():
    rows = [
        f"{number} {age} 90 0 {angle} 0 !\n"
        for number, pair in angles.items()
        for age, angle in zip((0, 100), pair, strict=True)
    ]
    (folder / name).write_text("".join(rows))
