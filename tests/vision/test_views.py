import numpy as np
import pytest

from companion.vision.geometry import rectangle
from companion.vision.outlines import distinct
from companion.vision.reading import FoundCard
from companion.vision.views import view_of


@pytest.mark.parametrize("scale", [0.07, 0.3, 1, 1.7])
def test_a_point_in_a_view_is_placed_where_it_is_in_the_photo(scale):
    pixels = np.zeros((901, 1203, 3), np.uint8)
    pixels[600:660, 900:960] = 255
    view = view_of(pixels, scale, np.array([[333, 211], [1100, 800]]), 20)
    weights = view.pixels[..., 0].astype(float)
    middle = [(at * weights).sum() / weights.sum() + 0.5 for at in np.indices(weights.shape)[::-1]]
    assert view.in_photo(np.array(middle)) == pytest.approx([930, 630], abs=1.5)


def test_a_repeat_a_panel_and_an_outline_around_two_cards_give_way_to_likelier_cards():
    left, right = FoundCard(rectangle(0, 0, 100, 140), 0.9), FoundCard(rectangle(100, 0, 200, 140), 0.8)
    others = [rectangle(5, 5, 105, 145), rectangle(10, 10, 90, 70), rectangle(0, 0, 200, 140)]
    assert distinct([*(FoundCard(each, 0.7) for each in others), left, right]) == [left, right]
