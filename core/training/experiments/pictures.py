"""Pictures of gaps: the true cells, and what generators put there."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from ...colours import DIVERGENCE_COLOURS
from ...inpaint.model_file import Model
from ...inpaint.raster import Image
from ..cases import Case
from ..measures import CELLS
from ..raster_scores import sample_squares

_COLOURS = LinearSegmentedColormap.from_list("divergence", DIVERGENCE_COLOURS)
#: The side of a square, and the height of a row of titles, in inches.
_SQUARE, _TITLES = 1.25, 0.5


def truth_image(case: Case) -> Image:
    """Return 1 on a case's ridges and -1 on its trenches."""
    image = np.zeros((CELLS, CELLS), np.float32)
    for sign, cells in zip((1, -1), case.truth, strict=True):
        image[tuple(cells.astype(int).T)] = sign
    return image


def one_sample_each(cases: Sequence[Case], model: Model) -> list[Image]:
    """Return a model's first sample for each case."""
    return [sample_squares(case, model, 1, np.random.default_rng(0))[0] for case in cases]


def gallery(columns: Mapping[str, Sequence[Image]]) -> Figure:
    """Draw squares of divergence in titled columns of equal length."""
    rows = len(next(iter(columns.values())))
    figure = Figure((_SQUARE * len(columns), _SQUARE * rows + _TITLES), layout="constrained")
    grid = figure.subplots(rows, len(columns), squeeze=False)
    for column, (title, images) in zip(grid.T, columns.items(), strict=True):
        column[0].set_title(title, fontsize=9)
        for axes, image in zip(column, images, strict=True):
            axes.imshow(image, _COLOURS, vmin=-1, vmax=1, origin="lower", interpolation="nearest")
            axes.set(xticks=[], yticks=[])
    return figure


def chart(x: str, y: str) -> tuple[Figure, Axes]:
    """Return a figure with one pair of labelled axes."""
    figure = Figure((7, 3.6), layout="constrained")
    return figure, figure.add_subplot(xlabel=x, ylabel=y)
