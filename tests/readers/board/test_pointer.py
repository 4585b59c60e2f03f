"""The pointer, on layers drawn as the segmenter marks them."""

import cv2
import numpy as np
import pytest

from companion.readers.board.pointer import point
from companion.readers.board.segmenter import Layer
from companion.vision.geometry import rectangle

NAME = rectangle(130, 145, 170, 155)


def territories(leader_to=None, side=60):
    """Squares, with the name in the middle of one."""
    layers = np.zeros((len(Layer), 300, 300), np.uint8)
    for at in range(0, 300, side):
        layers[Layer.BORDER, at : at + 2] = layers[Layer.BORDER, :, at : at + 2] = 255
    layers[[Layer.NAME, Layer.COVERED], 147:153, 132:168] = 230
    if leader_to:
        start = np.clip(leader_to, NAME[0], NAME[2]).astype(int).tolist()
        for layer in (Layer.LEADER, Layer.COVERED):
            cv2.line(layers[layer], start, leader_to, 230, 2)
        cv2.circle(layers[Layer.PLACE], leader_to, 2, 230, -1)
    return layers.transpose(1, 2, 0)


@pytest.mark.parametrize("leader_to", [None, (205, 150), (150, 100), (100, 200), (150, 235)])
def test_a_name_stands_for_its_leaders_end_or_else_for_where_it_lies(leader_to):
    (pointed,) = point(territories(leader_to), [NAME])
    there = (pointed.spots // 60 == np.array(leader_to or (150, 150)) // 60).all(axis=1)
    assert pointed.chances[there].sum() > 0.8


def test_a_name_with_no_leader_in_a_broad_territory_stands_for_that():
    (pointed,) = point(territories(side=100), [NAME])
    assert pointed.chances[(pointed.spots // 100 == 1).all(axis=1)].sum() > 0.97
