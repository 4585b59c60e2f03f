"""A card's hazard, from three signs: the icon's colour, the band's colour, and the count under the icon."""

import colorsys
from collections import Counter

import numpy as np

from companion.death_valley import Hazard
from companion.readers.tableau.face.layout import BAND, CREAM, PANEL, Box, lightest, part, usual
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import rectangle, within
from companion.vision.text.ocr import Ocr

ICON: Box = (0.035, 0.04, 0.135, 0.19)
# Degrees of hue. The printed Heat panel is salmon (8) and Animal's is pink (342), so those two come close.
_HUES = {
    Hazard.HEAT: (4, 50),
    Hazard.FLOOD: (175, 238),
    Hazard.TERRAIN: (248, 312),
    Hazard.ANIMAL: (320, 358),
}
_LEGIBLE_DIGIT = 0.8


def hazard_of_colour(colour: Floats) -> Hazard | None:
    """For a white-balanced RGB colour; None when it is grey or between two hazards."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*map(float, np.maximum(colour, 0)))
    return next(
        (h for h, (low, high) in _HUES.items() if low <= hue * 360 <= high and saturation > 0.12), None
    )


def icon_colour(face: Floats) -> Floats:
    colours = part(face, ICON).reshape(-1, 3)
    strength = np.ptp(colours / CREAM, axis=1)
    return usual(colours[strength >= np.percentile(strength, 80)])


def read_hazard(ocr: Ocr, pixels: Pixels, card: Quad, face: Floats) -> tuple[Hazard | None, bool]:
    """The hazard, and whether it is sure. `face` is the card straightened and white-balanced."""
    # Real Heat bands are brick red, which says less than the panel under them.
    ground = hazard_of_colour(lightest(part(face, PANEL), 0.7)) or hazard_of_colour(usual(part(face, BAND)))
    digit = _counted(ocr, pixels, card)
    votes = Counter(sign for sign in (digit, ground, hazard_of_colour(icon_colour(face))) if sign)
    if not votes:
        return None, False
    # A tie goes to the earlier sign.
    hazard, count = votes.most_common(1)[0]
    return hazard, count >= 2 and len(votes) == 1


def _counted(ocr: Ocr, pixels: Pixels, card: Quad) -> Hazard | None:
    for top in (0.195, 0.17):
        seen = ocr.recognise(pixels, within(card, rectangle(0.02, top, 0.15, 0.335)))
        for hazard in Hazard:
            if seen.text == str(hazard.copies) and seen.confidence >= _LEGIBLE_DIGIT:
                return hazard
    return None
