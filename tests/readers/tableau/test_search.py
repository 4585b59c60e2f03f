"""Outlines that the finder got wrong, or missed."""

import numpy as np
import pytest
from companion.dataset.camera import View
from companion.dataset.valley.table import Setting, photograph

from companion.readers.tableau.face.network import FaceNetwork
from companion.readers.tableau.face.search import find_faces
from companion.vision.geometry import overlap, rectangle, turned, within
from companion.vision.reading import FoundCard


@pytest.fixture(scope="module")
def shot():
    rows = [["Amber Flats", "Echo Wash"], ["Kit Foxes"]]
    return photograph(rows, setting=Setting(view=View(80, fill=0.8, size=(800, 600))))


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize("box", [(0, 0, 1, 1), (-0.12, -0.15, 1, 1), (0.1, 0, 1.1, 0.85)])
def test_one_rough_outline_any_way_up_leads_to_every_face_upright(shot, box, quarters):
    rough = turned(within(shot.corners[1], rectangle(*box)), quarters)
    looks, backs = find_faces(FaceNetwork(), shot.pixels, [FoundCard(rough, 0.9)])
    assert (len(looks), backs) == (3, [])
    for true in shot.corners:
        found = max((look.corners for look in looks), key=lambda quad: overlap(quad, true))
        assert np.abs(found - true).max() < 0.05 * np.linalg.norm(true[1] - true[0])


def test_an_outline_around_two_cards_leads_to_both(shot):
    both = np.vstack([shot.corners[0][:2], shot.corners[2][2:]])
    looks, backs = find_faces(FaceNetwork(), shot.pixels, [FoundCard(both, 0.9)])
    assert (len(looks), backs) == (3, [])
