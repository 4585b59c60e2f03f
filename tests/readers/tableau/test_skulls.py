import cv2
import numpy as np
import pytest
from companion.dataset.valley import ValleyCard
from companion.dataset.valley.faces import COLOURS, Style, face
from PIL import Image

from companion.readers.tableau.face.layout import balanced
from companion.readers.tableau.face.stars import Stars, count_stars

SKY = (150, 200, 230)
# Drawn here, and by none of the code that the reader was fitted to. Pixels from the slot's middle.
TRIANGLE = [(-42, -32), (42, -32), (0, 42)]
SQUARE = [(-32, -32), (32, -32), (32, 32), (-32, 32)]
DIAMOND = [(0, -40), (30, 0), (0, 40), (-30, 0)]


def counted(skulls=0, ground=SKY, shapes=(), **style):
    art = Image.new("RGB", (8, 8), ground)
    pixels = np.array(
        face(ValleyCard("Dry Bones", "flood", 0, skulls), 880, Style(**style), art).convert("RGB")
    )
    for slot, shape in enumerate(shapes):
        cv2.fillPoly(pixels, [np.add(shape, (229 + 114 * slot, 81)).astype(np.int32)], (160, 24, 56))
    return count_stars(balanced(cv2.GaussianBlur(pixels, (0, 0), 2.5)), sharp=True)


@pytest.mark.parametrize("artist", range(4))
@pytest.mark.parametrize(("ground", "outline"), [(SKY, 0), ((240, 140, 70), 0.006)])
def test_steers_skulls_are_counted(artist, ground, outline):
    assert counted(2, ground, artist=artist, outline=outline) == Stars(0, 2, True)


def test_a_crimson_triangle_on_its_point_is_a_skull():
    assert counted(shapes=[TRIANGLE] * 2) == Stars(0, 2, True)


@pytest.mark.parametrize("shape", [SQUARE, DIAMOND])
def test_a_crimson_mark_of_another_shape_is_never_surely_nothing(shape):
    found = counted(shapes=[shape] * 2)
    assert found.skulls == 2 or not found.sure


def test_a_skull_that_is_lost_in_art_of_its_own_colour_is_unsure():
    assert not counted(1, COLOURS["skull"], outline=0).sure


@pytest.mark.parametrize("ground", [SKY, (240, 140, 70), (240, 160, 180), (138, 92, 172)])
def test_a_sunset_is_surely_no_skull(ground):
    assert counted(ground=ground) == Stars(0, 0, True)
