"""The one rule for *sure*: the chance that print was read rightly, and that of its being the title.

Each is a logistic model of the measures below. `training.confidence` fits their weights, and
models/README.md says how well.
"""

import json
import math
from functools import cache
from typing import NamedTuple

from companion.vision.runtime import MODELS
from companion.vision.text.lexicon import Match

WEIGHTS = MODELS / "confidence.json"
# A card is sure from these chances of its name being read rightly, and of that print being its title.
# The scenes that they are fitted on mislead far more often than a real deck does.
WELL_READ, ITS_TITLE = 0.97, 0.78
ITS_TITLE_IF_CLOSED = 0.88  # a deck that is known whole has one layout, and a verdict rests on it
# Nats. The fit has too few examples beyond the first, and beyond the second a stranger is one letter away.
MOST_COST, MOST_COST_IF_OPEN = 10, 3
COST_A_LETTER = 0.9  # a long name of a closed deck may cost this much, since a smear costs by the letter
NAMED = 0.03  # low, because a guess that is not sure costs a tap, as no guess would
FAINTEST = 0.3  # nats: smaller costs and haze are all alike


class Legibility(NamedTuple):
    """How well print bears out a name. Costs and margins are those of `lexicon.Match`."""

    log_cost: float
    cost_per_letter: float
    crisp_cost: float
    """The cost over the haze: crisp print that fits badly is another word, and a smear may be this one."""
    crisp_cost_if_open: float
    """In a deck with other cards than those named, one letter can make the difference."""
    haze_per_letter: float
    flawless: float
    """Near 1 where no letter is in any doubt. A short name is then as good as a long one."""
    margin: float
    log_letters: float
    closed: float
    margin_if_closed: float
    """Where every card is among the names, a smear that fits one far better than the rest is that one."""
    evidence_if_closed: float
    log_names: float
    second: float
    agreed: float
    other_log_cost: float

    @classmethod
    def of(cls, match: Match, other: Match | None, *, second: bool) -> "Legibility":
        """`other` is the other recogniser's reading, and `second` says that `match` is the large one's."""
        letters, crisp_cost = len(match.spelling), math.log1p(match.cost / (FAINTEST + match.haze))
        agreed = other is not None and other.name == match.name
        return cls(
            math.log1p(match.cost / FAINTEST),
            min(match.cost / letters, 3),
            crisp_cost,
            crisp_cost * (not match.closed),
            min(match.haze / letters, 1),
            math.exp(-(match.cost + match.haze) / FAINTEST) / letters**0.5,
            min(match.margin, 12) / 12,
            math.log(min(letters, 16) / 8),
            match.closed,
            match.closed * min(match.margin, 30) / 30,
            match.closed * min(match.evidence, 20) / 20,
            math.log(match.among / 60),
            second,
            agreed,
            math.log1p(other.cost / FAINTEST) if other and agreed else 0,
        )


class Standing(NamedTuple):
    """How much print looks like the title of one card. Sizes are logarithms of ratios."""

    title: float
    """The spotter's logit."""
    rival: float
    """How much more like a title some other print on the card is."""
    taller: float
    """How much taller other words on the card are."""
    goes_on: float
    """Whether words as large stand right beside it, as in a paragraph or a longer title."""
    outside: float
    shared: float
    """Whether it lies on another outline too."""
    outline: float
    implied: float
    """Whether the card has no outline of its own."""
    lone: float
    """1 over the number of cards in the photo: with few, no others can show where titles stand."""
    in_place: float
    """The share of the photo's other titles that stand where this one does, on their cards."""
    out_of_place: float
    smaller: float
    """Than those titles."""
    larger: float


def legibility_of(match: Match, other: Match | None, *, second: bool) -> Legibility:
    """The worse of the whole spelling's, and that of the name's own letters in it."""
    parts = [(match, other), (match.telling or match, other and (other.telling or other))]
    return min((Legibility.of(*each, second=second) for each in parts), key=chance)


def is_near_enough(match: Match) -> bool:
    most = max(MOST_COST, COST_A_LETTER * len(match.spelling)) if match.closed else MOST_COST_IF_OPEN
    return match.cost < most


def chance_of_reading(match: Match, legibility: Legibility) -> float:
    """However legible, print that fits two names alike is a toss-up between them."""
    return chance(legibility) / (1 + math.exp(-match.margin))


def chance(measures: Legibility | Standing) -> float:
    bias, *weights = shipped_weights()[type(measures)]
    logit = bias + sum(weight * value for weight, value in zip(weights, measures, strict=True))
    return 1 / (1 + math.exp(-max(logit, -30)))


@cache
def shipped_weights() -> dict[type, list[float]]:
    fitted = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return {
        kind: [fitted[kind.__name__][name] for name in ("bias", *kind._fields)]
        for kind in (Legibility, Standing)
    }
