"""Time inpainting through each interface, beside bare passes of the paper's network.

./run python benchmarks/inpaint_speed.py
"""

import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from inpaint_accuracy import case_parameters, write_layers
from interfaces import in_process, through_qgis_process
from osgeo import gdal
from torch import nn

from plate_tools.core.inpaint.boundaries import Boundaries, Line
from plate_tools.core.inpaint.model_file import read_model
from plate_tools.core.inpaint.results import Settings
from plate_tools.core.sphere import densify, line_length
from plate_tools.core.training.cases import cut_cases
from plate_tools.core.training.evaluation import propose_with
from plate_tools.core.training.sources.voronoi import voronoi_plates

ALGORITHM = "platetools:inpaintboundaries"


class PaperNetwork(nn.Module):
    """The shape of the U-Net of Gillooly et al. (2019): 54.4 million parameters."""

    def __init__(self) -> None:
        super().__init__()
        widths = [3, 64, 128, 256, 512, 512, 512, 512, 512]
        self.down, self.up = nn.ModuleList(), nn.ModuleList()
        for level in range(8):
            outer, inner = widths[level : level + 2]
            down = nn.Conv2d(outer, inner, 4, 2, 1)
            self.down.append(nn.Sequential(down, nn.BatchNorm2d(inner), nn.LeakyReLU(0.2)))
            up = nn.ConvTranspose2d(
                inner * (1 if level == 7 else 2), outer if level else 1, 4, 2, 1
            )
            self.up.append(nn.Sequential(up, nn.BatchNorm2d(outer), nn.ReLU()) if level else up)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        skips = [x := down(x) for down in self.down]
        for level in range(7, 0, -1):
            x = torch.cat([self.up[level](x), skips[level - 1]], dim=1)
        return self.up[0](x).tanh()


def as_geopackage(path: str) -> str:
    """Convert a layer, since QGIS itself takes many seconds to open a large GeoJSON file."""
    with gdal.ExceptionMgr(useExceptions=True):
        gdal.VectorTranslate(f"{path}.gpkg", path)
    return f"{path}.gpkg"


def seconds(work: Callable[[], Any]) -> float:
    """Return the median time of five runs, after one to warm up."""
    return float(np.median(timeit.repeat(work, number=1, repeat=6)[1:]))


def main(folder: Path) -> None:
    """Print the table."""
    rng = np.random.default_rng(7)
    lines = voronoi_plates(rng, plates=24)
    world = Boundaries.from_lines(lines)
    (case,) = cut_cases([world], 1, rng)
    small = write_layers(world, folder) | case_parameters(case, folder)
    step = sum(line_length(line.points) for line in lines) / 1e6
    (folder / "large").mkdir()
    detailed = Boundaries.from_lines(Line(x.kind, densify(x.points, step)) for x in lines)
    large = small | {
        name: as_geopackage(path) for name, path in write_layers(detailed, folder / "large").items()
    }
    paper, image, run = PaperNetwork().eval(), torch.zeros(1, 3, 256, 512), in_process()
    with torch.inference_mode():
        reference = seconds(lambda: [paper(image) for _ in range(8)])
    print(f"| Work | Seconds | Times faster |\n|---|---|---|\n| Reference | {reference:.2f} | |")
    for name, work in {
        "`core`": partial(propose_with(read_model(), Settings()), case),
        "`processing.run`, warm worker": partial(run, ALGORITHM, small),
        "The same, 64 alternatives": partial(run, ALGORITHM, small | {"SAMPLES": 64}),
        "The same, a million segments in GeoPackages": partial(run, ALGORITHM, large),
        "`qgis_process`, from a cold start": partial(through_qgis_process, ALGORITHM, small),
    }.items():
        taken = seconds(work)
        print(f"| {name} | {taken:.2f} | {reference / taken:.1f} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
