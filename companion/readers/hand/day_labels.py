"""Reading the DAY labels on a holder's lip or the board's strip."""

import re
from collections import Counter

import numpy as np

from companion.vision.arrays import Quad
from companion.vision.geometry import contains, heading, rectangle, within
from companion.vision.text.page import Page

BELOW, ABOVE = rectangle(-0.05, 0.97, 1.05, 1.6), rectangle(-0.05, -0.45, 1.05, 0.0)
LEAST_CONFIDENCE = 0.8
LONGEST = 5  # a label's length, in its heights


def first_days(page: Page, holders: list[list[Quad]]) -> list[int | None]:
    """For each holder of upright cards, the day of its first, if labels agree on it."""
    below = [_first_day(page, cards, BELOW) for cards in holders]
    if None not in below:
        return below
    # Between two rows, one holder's labels are also just above or below the other's cards.
    # Labels above that start on another day are the board's, behind the holder.
    above = [day if day in (1, 6) else None for day in (_first_day(page, cards, ABOVE) for cards in holders)]
    return min(below, above, key=lambda days: days.count(None))


def _first_day(page: Page, cards: list[Quad], side: Quad) -> int | None:
    short = [line for line in page.lines if line.length < LONGEST * line.height]
    windows = [within(card, side) for card in cards]
    labels = [[line for line in short if contains(window, line.centre)] for window in windows]
    for card, lines in zip(cards, labels, strict=True):
        lines.sort(key=lambda line: float(np.linalg.norm(line.centre - card.mean(axis=0))))
    page.read(line for lines in labels for line in lines[:3])
    votes: Counter[int] = Counter()
    for index, (card, lines) in enumerate(zip(cards, labels, strict=True)):
        upright = (line.seen for line in lines[:3] if line.direction @ heading(card) > 0.5)
        texts = (
            seen.text.replace(" ", "") for seen in upright if seen and seen.confidence >= LEAST_CONFIDENCE
        )
        days = (
            re.fullmatch(r"(?:day)?([1-9]|10)", text.translate(str.maketrans("ilo", "110"))) for text in texts
        )
        votes.update([int(day[1]) - index for day in days if day][:1])
    (first, count), (_, rival) = (*votes.most_common(2), (0, 0), (0, 0))[:2]
    return first if count >= max(2, 2 * rival) else None
