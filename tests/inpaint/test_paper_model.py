"""Models of the paper's recipe as ``MODEL``, however bad they are."""

import pytest
import shapely
import torch
from boundary_files import BOX, layers, read

from plate_tools.core.inpaint.model_file import Model, write_model
from plate_tools.core.inpaint.paper_network import PaperArchitecture, PaperGenerator
from plate_tools.core.training.loop import train
from plate_tools.core.training.plan import Plan, Routine


def inpaint(processing, model):
    output = model.with_name("output.geojson")
    parameters = layers(model.parent) | {"MODEL": str(model), "OUTPUT": str(output)}
    processing.run("platetools:inpaintboundaries", parameters)
    return shapely.union_all([feature["shape"] for feature in read(output)])


@pytest.mark.parametrize("options", [{"continents": True}, {"discrete": True}])
def test_a_model_of_four_steps_continues_every_known_line(processing, tmp_path, options):
    model = tmp_path / "paper.safetensors"
    plan = Plan(["voronoi"], "paper", 4, 2, options={"size": 32, "width": 4} | options)
    train(plan, model, torch.device("cpu"), Routine(validate_every=0))
    lines = inpaint(processing, model)
    assert BOX.buffer(0.05).covers(lines)
    assert lines.distance(shapely.points([(-5, -12), (-5, 12), (6, -12), (6, 12)])).max() < 0.05


def test_a_model_whose_output_is_noise_gives_lines_in_the_gap(processing, tmp_path):
    torch.manual_seed(0)
    generator = PaperGenerator(PaperArchitecture(size=256, width=2))
    generator.up[0][1].weight.data *= 30
    write_model(tmp_path / "noise.safetensors", Model(generator, 0.35, {}))
    lines = inpaint(processing, tmp_path / "noise.safetensors")
    assert BOX.buffer(0.05).covers(lines)
