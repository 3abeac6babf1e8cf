"""Cases whose gaps are not squares."""

from dataclasses import dataclass

import numpy as np
import shapely

from plate_tools.core.inpaint import plausibility
from plate_tools.core.inpaint.boundaries import Boundaries
from plate_tools.core.inpaint.gaps import Gap, area_around, find_gaps
from plate_tools.core.inpaint.window import Window, cell_centres
from plate_tools.core.sphere import EARTH_RADIUS_KM, normalize
from plate_tools.core.training.calibration import tally
from plate_tools.core.training.cases import Case
from plate_tools.core.training.completions import corridor_area
from plate_tools.core.training.corridors import around_boundary
from plate_tools.core.training.evaluation import Proposal, is_near
from plate_tools.core.training.examples import random_centre
from plate_tools.core.training.measures import boundary_cells

#: Cells across the circle around a gap, as around the square gap of 48 cells.
SIZE = 68
#: The range of the width of the circle around a corridor, in km.
SPANS = (2000, 14000)


@dataclass(frozen=True, kw_only=True)
class ShapedCase(Case):
    """A case whose square only frames its gap."""

    shape: Gap

    def gap(self) -> Gap:
        """Return the gap."""
        return self.shape


def shaped_case(
    world: Boundaries, plane: Window, polygon: shapely.Polygon, margin: float = 0
) -> ShapedCase:
    """Hide a plane polygon and its holes. The truth is what lies deeper in it than a margin."""
    area = shapely.Polygon(polygon.exterior)
    ring = plane.unproject(shapely.get_coordinates(area.segmentize(0.5)))
    inside = plane.unproject(shapely.get_coordinates(area.point_on_surface()))[0]
    gap = find_gaps([area_around(ring, inside)])[0]
    middles = plane.project(normalize(world.arcs.sum(axis=1)))
    lost = shapely.contains_xy(area.buffer(-margin), middles)
    square = Window.about(gap.centre, 2 * gap.radius / SIZE, SIZE)
    truth = boundary_cells(Boundaries(world.arcs[lost], world.kinds[lost]), square)
    return ShapedCase(world, square, truth, shape=gap)


def tally_inside(case: ShapedCase, proposal: Proposal) -> np.ndarray:
    """Tally the stated chances against the truth, in the cells of the gap alone."""
    inside = case.gap().holds(case.square.middles())
    near = [is_near(cell_centres(SIZE)[inside], cells) for cells in case.truth]
    return tally(proposal.probability[:, inside].ravel(), np.ravel(near))


def corridor_case(
    rng: np.random.Generator, world: Boundaries, is_whole: bool = False
) -> ShapedCase:
    """Hide a corridor of random width: of random length, or that of a whole boundary."""
    radius = np.exp(rng.uniform(*np.log(SPANS))) / 2 / EARTH_RADIUS_KM
    centre = random_centre(rng, world, radius)
    if is_whole:
        centre, radius = around_boundary(rng, world, centre, radius)
    plane = Window.about(centre, plausibility.ScoringCanvas().cell_for(radius), plausibility.SIZE)
    return shaped_case(world, plane, corridor_area(rng, *plane.segments(world), is_whole))
