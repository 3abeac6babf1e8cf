"""Windows that are used several times."""

from itertools import count

import numpy as np
import pytest
import torch
from training_runs import tiny

from plate_tools.core.errors import InputError
from plate_tools.core.training.examples import Batch
from plate_tools.core.training.replay import Replay
from plate_tools.core.training.worlds import Worlds

CORNERS = torch.tensor([[1.0, 2], [3, 4]])


def replayed(replay, steps):
    """Return batches of windows whose facts are their serial numbers."""

    def lot(number):
        images = CORNERS.expand(replay.lot, 1, 2, 2)
        serials = number * replay.lot + torch.arange(replay.lot)[:, None]
        return Batch(images.half(), serials, -images.half(), images > 3)

    lots = map(lot, count(replay.lots(steps[0]).start))
    return [batch for batch, _ in replay.batches(lots, steps, [0])]


@pytest.mark.parametrize(("windows", "reuse"), [(4, 5), (600, 12)])
def test_a_window_is_used_so_many_times_over_3000_steps(windows, reuse):
    serials = np.array([x.facts[:, 0] for x in replayed(Replay(windows, reuse), range(1, 6601))])
    uses = np.bincount(serials.ravel())
    assert uses[serials[3000].max() : serials[3500].max()].mean() == pytest.approx(reuse, rel=0.05)
    steps = np.nonzero(serials // windows == serials[3300].max() // windows)[0]
    assert 2000 < np.ptp(steps) < 3200


def test_a_run_that_goes_on_from_any_step_gets_the_same_batches():
    whole = replayed(Replay(4, 3), range(1, 3301))
    torch.testing.assert_close(replayed(Replay(4, 3), range(3251, 3301)), whole[3250:])


def test_the_images_of_a_window_are_turned_alike_and_in_all_eight_ways():
    batches = replayed(Replay(2, 2), range(1, 100))
    assert len({tuple(batch.known[0].ravel().tolist()) for batch in batches}) == 8
    for known, _, target, drawn in batches:
        assert known.dtype == torch.float32
        assert torch.equal(target, -known)
        assert torch.equal(drawn, known > 3)


def test_lots_share_no_worlds():
    worlds, rng = Worlds(["circles"], "train", shared=False), np.random.default_rng(0)
    first, second = (
        {worlds.draw(rng, lot)[0].boundaries.arcs.tobytes() for _ in range(20)} for lot in (0, 1)
    )
    assert len(first) == len(second) == 2
    assert not first & second


def test_a_recipe_whose_batches_cannot_be_shuffled_says_so():
    with pytest.raises(InputError, match="plausibility cannot reuse windows"):
        tiny("plausibility", reuse=2)
