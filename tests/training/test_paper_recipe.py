"""The paper's networks and losses, and that its recipe learns."""

import numpy as np
import pytest
import torch
from training_runs import CPU

from plate_tools.core.errors import InputError
from plate_tools.core.inpaint.model_file import BUNDLED, read_model
from plate_tools.core.inpaint.paper_network import PaperArchitecture, PaperGenerator
from plate_tools.core.inpaint.sampler import Sampler
from plate_tools.core.training.examples import Examples
from plate_tools.core.training.loop import train
from plate_tools.core.training.paper_discriminator import PaperDiscriminator, SelfAttention
from plate_tools.core.training.paper_losses import class_weights, hinge_loss, reconstruction_loss
from plate_tools.core.training.paper_recipe import PaperRecipe
from plate_tools.core.training.plan import Plan, Routine
from plate_tools.core.training.worlds import Worlds

FACTS = np.zeros(4, np.float32)


def test_the_full_network_has_the_papers_54_4_million_parameters_and_fits_its_images():
    with torch.device("meta"):
        generator = PaperGenerator(PaperArchitecture(size=256, width=64))
        assert generator(torch.zeros(2, 7, 256, 512)).shape == (2, 1, 256, 512)
    assert round(sum(weight.numel() for weight in generator.parameters()) / 1e6, 1) == 54.4


def test_noise_comes_from_the_given_seed_alone():
    generator, known = PaperGenerator(PaperArchitecture(48, 4)).eval(), np.ones((7, 48, 48), "f4")
    first, again, other = (
        Sampler(generator, known, FACTS).draw(2, np.random.default_rng(seed)) for seed in (1, 1, 2)
    )
    assert (first == again).all()
    assert (first != other).any()
    assert (first[0] != first[1]).any()


@pytest.mark.parametrize("continents", [False, True])
def test_continents_count_only_if_the_network_has_them(continents):
    generator = PaperGenerator(PaperArchitecture(16, 4, continents)).eval()
    sea, land = np.ones((2, 7, 16, 16), np.float32)
    sea[6] = -1
    a, b = (Sampler(generator, x, FACTS).draw(1, np.random.default_rng(0)) for x in (sea, land))
    assert (a != b).any() == continents


def test_discrete_output_is_ridge_trench_or_plate():
    generator = PaperGenerator(PaperArchitecture(16, 4, discrete=True)).eval()
    for winner, divergence in enumerate([1, -1, 0]):
        generator.up[0][1].bias.data = 100 * torch.eye(3)[winner]
        outputs = Sampler(generator, np.ones((7, 16, 16), "f4"), FACTS).draw(
            1, np.random.default_rng(0)
        )
        assert (outputs[:, 0] == divergence).all()


def test_the_discriminator_is_spectrally_normalised_and_sees_the_mask():
    torch.manual_seed(0)
    discriminator, image = PaperDiscriminator(1, 4, attention=True), torch.rand(1, 1, 32, 32)
    halvings = [x for x in discriminator.layers if getattr(x, "stride", None) == (2, 2)]
    norms = [torch.linalg.matrix_norm(x.weight.flatten(1), 2).item() for x in halvings]
    assert norms == pytest.approx([1] * 4, abs=0.05)
    discriminator.eval()
    assert (discriminator(image, 0 * image) != discriminator(image, 1 + 0 * image)).all()


@pytest.mark.parametrize("attention", [False, True])
def test_only_attention_lets_the_discriminator_relate_far_places(attention):
    discriminator = PaperDiscriminator(1, 4, attention)
    for layer in discriminator.layers:
        if isinstance(layer, SelfAttention):
            layer.gain.data.fill_(1)
    image = torch.rand(1, 1, 96, 96, requires_grad=True)
    discriminator(image, torch.ones(1, 1, 96, 96))[0, 0, 0, 0].backward()
    assert image.grad[0, 0, -1, -1].bool() == attention


def test_class_weights_are_those_of_the_papers_figure_a2():
    """There a gap is left blank, and ridges, trenches and plate weigh 0.36, 0.64 and 0.0031."""
    weights = class_weights(torch.tensor([0.0169, 0.0095, 0.9736]), torch.tensor([0.0, 0, 1]))
    assert weights.tolist() == pytest.approx([0.36, 0.64, 0.0031], rel=0.01)


def test_reconstruction_counts_the_gap_alone_and_weighs_rare_classes():
    target, mask = torch.tensor([[1.0, 0, 0, 0, -1], [1, 1, 1, 1, 0]])[:, None, None, None]
    blank = torch.zeros_like(target)
    ridge, plate = (2 + 1 / 4) / (1 / 4), (2 + 1 / 4) / (3 / 4 + 1)
    assert reconstruction_loss(blank, target, mask, weighted=False) == 1 / 4
    weighted = reconstruction_loss(blank, target, mask, weighted=True)
    assert weighted == pytest.approx(ridge / (ridge + 3 * plate))
    logits = blank.repeat(1, 3, 1, 1)
    assert reconstruction_loss(logits, target, mask, weighted=True) == pytest.approx(np.log(3))
    assert reconstruction_loss(blank + 0.5, blank, mask, weighted=True) == 1 / 4
    assert reconstruction_loss(blank, target, 0 * mask, weighted=True) == 0


def test_the_hinge_ignores_scores_beyond_its_margin():
    assert hinge_loss(torch.tensor([3, 0.5]), torch.tensor([-2.0, 1])) == 0.25 + 1


@pytest.mark.parametrize(
    ("options", "start", "cause"),
    [({"size": 40}, None, "size is 40, and must be 16, 32"), ({}, BUNDLED, "not trained with")],
)
def test_an_impossible_network_is_refused(options, start, cause):
    with pytest.raises(InputError, match=cause):
        PaperRecipe(PaperRecipe.Options(**options), CPU, start)


@pytest.mark.statistics
def test_a_short_run_learns_to_fill_gaps_in_unseen_worlds(tmp_path):
    plan = Plan(["voronoi"], "paper", 240, 8, options={"size": 32, "width": 8})
    train(plan, tmp_path / "model", CPU, Routine(validate_every=0))
    generator, rng = read_model(tmp_path / "model").generator, np.random.default_rng(0)
    batch = Examples(Worlds(["voronoi"], "test"), generator.architecture, rng, 40).batch(rng, 40)
    outputs = np.concatenate([Sampler(generator, x, FACTS).draw(1, rng) for x in batch.known])
    gaps = batch.known[:, 4] > 0
    assert np.corrcoef(outputs[:, 0][gaps], batch.target[:, 0][gaps])[0, 1] > 0.3
