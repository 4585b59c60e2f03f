"""Reading the DAY labels on a holder's lip or the board's strip."""

import re
from collections import Counter

import numpy as np

from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import area, rectangle, within
from companion.vision.text.lines import facing, find_lines, heading
from companion.vision.text.ocr import Ocr

BELOW, ABOVE = rectangle(-0.05, 0.92, 1.05, 1.55), rectangle(-0.05, -0.45, 1.05, 0.03)
CARD_SIDE = 170  # pixels, for the text detector
LEAST_CONFIDENCE = 0.8


def first_day(ocr: Ocr, pixels: Pixels, cards: list[Quad], side: Quad) -> int | None:
    """The day of the first of these upright cards, once two labels on that `side` of them agree on it."""
    votes: Counter[int] = Counter()
    for index, card in enumerate(cards):
        day = _label(ocr, pixels, card, side)
        if day is not None:
            votes[day - index] += 1
            if votes[day - index] == 2:
                return day - index
        if index == 2 and not votes:
            break
    return None


def _label(ocr: Ocr, pixels: Pixels, card: Quad, side: Quad) -> int | None:
    lines = find_lines(ocr, pixels, within(card, side), CARD_SIDE / np.sqrt(area(card)))
    lines.sort(key=lambda line: float(np.linalg.norm(line.centre - card.mean(axis=0))))
    words = []
    for line in lines[:3]:
        line.quad = facing(line.quad, heading(card))
        seen = ocr.recognise(pixels, line.quad)
        if seen.confidence >= LEAST_CONFIDENCE:
            words.append(seen.text.upper().replace(" ", ""))
            # The word and its number may be detected apart.
            for text in (words[-1], "".join(sorted(words, reverse=True))):
                found = re.fullmatch(r"(?:DAY)?([1-9]|10)", text.translate(str.maketrans("IO", "10")))
                if found:
                    return int(found[1])
    return None
