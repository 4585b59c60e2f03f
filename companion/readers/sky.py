"""A guess at which way up park cards stand, when no print shows it."""

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import straighten
from companion.vision.lines import facing

PALE_AND_BLUE = (0, 1, 2)  # weights of red, green and blue


def sky_is_up(pixels: Pixels, cards: list[Quad], direction: Floats) -> bool:
    """Whether most of these pictures are paler and bluer at the top, taking `direction` for rightwards."""
    bands = [
        (straighten(pixels, facing(card, direction), 12, 18) @ PALE_AND_BLUE).reshape(3, -1).mean(axis=1)
        for card in cards
    ]
    return 2 * sum(bool(top > foot) for top, _, foot in bands) >= len(bands)
