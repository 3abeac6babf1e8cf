"""Where sampled completions agree."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from .boundaries import Line
from .raster import Image
from .scene import Scene

ENSEMBLE = 16
NEARBY = 3.5


def recommend(
    outputs: Image, ensemble: Sequence[list[Line]], scene: Scene
) -> tuple[list[Line], Image]:
    best = int(np.argmax([np.mean(support(lines, ensemble) or 0) for lines in ensemble]))
    return ensemble[best], outputs[best]


def support(lines: Sequence[Line], ensemble: Sequence[list[Line]]) -> list[float]:
    return [
        float(
            np.mean(
                [
                    (
                        cdist(
                            line.points,
                            np.vstack(
                                [np.empty((0, 2))]
                                + [o.points for o in other if o.kind == line.kind]
                            ),
                        )
                        < NEARBY
                    )
                    .any(axis=1)
                    .mean()
                    for other in ensemble
                ]
            )
        )
        for line in lines
    ]
