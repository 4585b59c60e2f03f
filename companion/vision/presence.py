"""Whether an outline that nothing named is a card, by the photo's other outlines.

It is a logistic model of the measures below, whose weights `training.presence` fits.
"""

import json
import math
from functools import cache
from statistics import median
from typing import NamedTuple

from companion.vision.arrays import Pixels
from companion.vision.finder import in_view
from companion.vision.geometry import area, shared_area, sides
from companion.vision.outlines import CLEAR, LIKELY
from companion.vision.reading import FoundCard
from companion.vision.runtime import MODELS

WEIGHTS = MODELS / "presence.json"
KEPT = 0.4  # under a half, since a card too many is dismissed with a tap, and a lost one takes a new photo
IN_VIEW = 0.7  # the share of a nameless card that must be in the photo
NEIGHBOURS = 4
OTHER_SIZE = 0.44


class Presence(NamedTuple):
    """Sizes and shapes are logarithms of ratios."""

    score: float
    """As a logit."""
    fainter: float
    """Than the photo's usual card."""
    blank: float
    """Whether it has no words, among cards that were named."""
    back: float
    """Whether it looks face down, among cards that were named."""
    size: float
    """How far from that of the nearby card that is most like it."""
    shape: float
    peers: float
    """Clear outlines of its size: several may be another deck."""
    under_named: float
    """The share of it that named cards' outlines cover."""

    @classmethod
    def of(cls, card: FoundCard, cards: list[FoundCard]) -> "Presence":
        named, own, score = [each for each in cards if each.name], area(card.corners), min(card.score, 0.97)
        usual = [each for each in named if each.sure] or [each for each in cards if each.score >= LIKELY]
        others = (each for each in named or usual if each is not card)
        near = sorted(others, key=lambda other: abs(other.centre - card.centre))[:NEIGHBOURS]
        sizes = {other: abs(math.log(area(other.corners) / own)) for other in cards if other is not card}
        peers = sum(other.score >= CLEAR and size < OTHER_SIZE for other, size in sizes.items())
        return cls(
            math.log(score / (1 - score)),
            max(0, median([each.score for each in usual] or [1]) - card.score),
            bool(named) and not card.worded,
            bool(named) and card.back,
            min(1.5, min((sizes[other] for other in near), default=0)),
            min(0.5, min((abs(_shape(other) - _shape(card)) for other in near), default=0)),
            min(1, peers / NEIGHBOURS),
            min(1, sum(shared_area(card.corners, other.corners) for other in named) / own),
        )

    @property
    def chance(self) -> float:
        weights = _weights()
        logit = weights["bias"] + sum(weights[name] * value for name, value in self._asdict().items())
        return 1 / (1 + math.exp(-logit))


def real_cards(cards: list[FoundCard], pixels: Pixels) -> list[FoundCard]:
    """Those that were named, and those that are convincing as outlines alone."""
    likely = {card for card in nameless(cards, pixels) if Presence.of(card, cards).chance >= KEPT}
    return [card for card in cards if card.name or card in likely]


def nameless(cards: list[FoundCard], pixels: Pixels) -> list[FoundCard]:
    return [
        card for card in cards if not card.name and card.score and in_view(card.corners, pixels) > IN_VIEW
    ]


def _shape(card: FoundCard) -> float:
    width, height = sides(card.corners)
    return abs(math.log(width / height))


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))
