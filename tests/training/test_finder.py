import os
from pathlib import Path
from random import Random

import numpy as np
import pytest
from companion.dataset.sample import JOURNEYS
from companion.dataset.staging import photograph
from companion.training.finder.batches import STRIDE, cell_targets
from companion.training.scenes.compose import compose
from companion.training.scenes.material import load_material

from companion.vision.finder import Finder, in_view
from companion.vision.geometry import overlap, rectangle
from companion.vision.outlines import LIKELY


def test_scenes_repeat_by_seed_and_their_labels_lie_on_cards():
    material = load_material()
    scenes = [compose(Random(seed), material) for seed in range(12)]
    assert (compose(Random(0), material).pixels == scenes[0].pixels).all()
    finder, hits = Finder(), []
    for scene in scenes:
        found = finder.find(scene.pixels)
        whole = [card.quad for card in scene.cards if in_view(card.quad, scene.pixels) > 0.99]
        hits += [any(overlap(card, each.corners) > 0.7 for each in found) for card in whole]
    assert len(hits) > 40
    assert np.mean(hits) > 0.7


def test_a_cell_learns_the_topmost_card_and_ignores_one_mostly_out_of_view():
    below, above, leaving = rectangle(0, 0, 48, 48), rectangle(32, 0, 80, 48), rectangle(112, 0, 200, 48)
    corners, pull, weight = cell_targets([below, above, leaving], 8 * STRIDE, 4 * STRIDE)
    assert (corners[1] == below).all() and (corners[2] == above).all()
    assert (pull[6], weight[6]) == (0, 1)
    assert (pull[7], weight[7]) == (0, 0)


@pytest.mark.training
def test_a_card_turned_costs_no_more_than_one_upright():
    torch = pytest.importorskip("torch", reason="needs the [train] extra")
    from companion.training.finder.batches import Batch
    from companion.training.finder.loss import finder_loss

    quad = rectangle(0, 0, 16, 16)
    batch = Batch(np.zeros((1, 16, 16, 3)), *(each[None] for each in cell_targets([quad], 16, 16)))

    def error(corners):
        points = torch.tensor(corners / STRIDE / 2).reshape(1, 8, 1)
        output = {
            "kpts": points,
            "scores": torch.zeros(1, 1, 1),
            "boxes": torch.zeros(1, 4, 1),
            "feats": [torch.zeros(1, 1, 1, 1)],
        }
        return finder_loss(output, batch)[1]

    assert error(np.roll(quad, 1, axis=0)) < 0.01
    assert error(quad + np.float32([4, 0])) == pytest.approx(0.25, abs=0.01)


@pytest.mark.training
@pytest.mark.skipif(
    "COMPANION_TRAINED" not in os.environ, reason="COMPANION_TRAINED names no ONNX file to try"
)
def test_a_freshly_trained_model_finds_a_hand():
    shot = photograph(JOURNEYS["win"], rows=2)
    found = [
        each
        for each in Finder(Path(os.environ["COMPANION_TRAINED"])).find(shot.pixels)
        if each.score >= LIKELY
    ]
    assert all(any(overlap(card, each.corners) > 0.7 for each in found) for card in shot.corners)
