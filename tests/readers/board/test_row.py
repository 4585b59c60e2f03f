import numpy as np

from companion.readers.board.behind import row_of
from companion.vision.geometry import rectangle

STRIP = [rectangle(105 * day, 0, 105 * day + 100, 150) for day in range(10)]


def test_an_outline_that_lacks_its_cards_title_band_does_not_part_the_strip_into_two_holders():
    assert row_of([*STRIP[:5], rectangle(555, 0, 625, 150), *STRIP[6:]]) is not None


def test_two_holders_side_by_side_are_no_strip():
    assert row_of([*STRIP[:5], *(card + np.float32([28, 0]) for card in STRIP[5:])]) is None
