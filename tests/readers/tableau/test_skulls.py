import cv2
import numpy as np
import pytest
from companion.dataset.valley import ValleyCard
from companion.dataset.valley.faces import Style, face
from PIL import Image

from companion.vision.photos.decoding import Photo

SKY, SUNSET = (150, 200, 230), (240, 140, 70)
TRIANGLE = [(-42, -32), (42, -32), (0, 42)]  # pixels from the slot's middle


@pytest.fixture
def counted(tableau_reader):
    def count(skulls=0, ground=SKY, shapes=(), **style):
        art = Image.new("RGB", (8, 8), ground)
        pixels = np.array(
            face(ValleyCard("Dry Bones", "flood", 0, skulls), 880, Style(**style), art).convert("RGB")
        )
        for slot, shape in enumerate(shapes):
            cv2.fillPoly(pixels, [np.add(shape, (229 + 114 * slot, 81)).astype(np.int32)], (160, 24, 56))
        table = cv2.copyMakeBorder(pixels, *(120,) * 4, cv2.BORDER_CONSTANT, value=(110, 80, 50))
        seen = tableau_reader.read_card(Photo(cv2.GaussianBlur(table, (0, 0), 2.5)))
        return seen.stars, seen.skulls, seen.stars_sure

    return count


@pytest.mark.parametrize("artist", range(4))
@pytest.mark.parametrize(("ground", "outline"), [(SKY, 0), (SUNSET, 0.006)])
def test_steers_skulls_are_counted(counted, artist, ground, outline):
    assert counted(2, ground, artist=artist, outline=outline) == (0, 2, True)


def test_a_crimson_triangle_on_its_point_is_a_skull(counted):
    assert counted(shapes=[TRIANGLE] * 2) == (0, 2, True)


@pytest.mark.parametrize("ground", [SKY, SUNSET, (240, 160, 180), (138, 92, 172)])
def test_a_sunset_is_surely_no_skull(counted, ground):
    assert counted(ground=ground) == (0, 0, True)
