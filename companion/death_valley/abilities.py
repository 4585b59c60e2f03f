"""The vocabulary of abilities: so much, for each what, where, on what condition.

A box stores an ability's meaning, so that a later grammar cannot change what was approved. The tags, field
names and values here are that stored format. A new meaning takes a new tag or value and never a new field,
which an older release would skip without a word.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from companion.death_valley.hazards import Hazard

# An imported ability is scored as it stands, so its numbers must be small.
Number = Annotated[int, Meta(ge=-999, le=999)]


class Thing(StrEnum):
    CARD = "card"
    STAR = "star"
    SKULL = "skull"
    HIDDEN = "hidden"
    HAZARD = "hazard"  # different hazards
    MISSING = "missing"  # hazards that are not there
    SET = "set"  # one card of each of the count's hazards
    BUST = "bust"  # the same as cards in the discard pile
    ALIKE = "alike"  # cards of this card's hazard
    UNLIKE = "unlike"  # cards of another


class Place(StrEnum):
    """Visible cards, as seen from the card that has the ability."""

    JOURNEY = "journey"
    SCRAPBOOK = "scrapbook"
    BOTH = "both"
    THIS = "this"
    ADJACENT = "adjacent"
    ABOVE = "above"
    BELOW = "below"
    ABOVE_OR_BELOW = "above_or_below"
    LEFT = "left"
    RIGHT = "right"
    NEXT_LEFT = "next_left"
    NEXT_RIGHT = "next_right"
    BESIDE = "beside"  # next on the left or the right
    UNDER = "under"  # the one place that is not visible: the faces of the cards hidden under this one
    ROW = "row"
    COLUMN = "column"
    THEIR_JOURNEY = "their_journey"
    THEIR_SCRAPBOOK = "their_scrapbook"
    THEIR_BOTH = "their_both"

    @property
    def theirs(self) -> bool:
        return self.startswith("their_")


@dataclass(frozen=True)
class Count:
    """Things on, or under, the cards of a place."""

    thing: Thing
    place: Place
    hazards: frozenset[Hazard] = frozenset()
    """Only cards of these hazards; empty means any. For hidden cards, it is the hidden card's own hazard."""
    others: bool = False
    """Leave out the card that has the ability."""
    stars: tuple[Number, Number] | None = None
    """Only cards with this many stars: the fewest and the most."""


class Check(StrEnum):
    AT_LEAST = "at_least"
    AT_MOST = "at_most"
    EXACTLY = "exactly"
    MORE = "more"
    FEWER = "fewer"
    MOST = "most"  # like MORE, but the card does not say what a tie scores
    FEWEST = "fewest"
    RIGHTMOST = "rightmost"
    LEFTMOST = "leftmost"
    IN_JOURNEY = "in_journey"
    IN_SCRAPBOOK = "in_scrapbook"


@dataclass(frozen=True)
class Condition:
    """Where this card lies, or a count compared with a number or with another count."""

    check: Check
    count: Count | None = None
    against: Number | Count = 0

    @property
    def counts(self) -> tuple[Count, ...]:
        return tuple(each for each in (self.count, self.against) if isinstance(each, Count))

    @property
    def in_sight(self) -> bool:
        """Whether the player's own visible cards settle it."""
        return self.check not in (Check.MOST, Check.FEWEST) and not any(
            each.place.theirs or each.place is Place.UNDER or each.thing in (Thing.HIDDEN, Thing.BUST)
            for each in self.counts
        )


class Points(Struct, frozen=True, tag_field="kind", tag="points"):
    """`points` once, or for each `every` of `per`, when all the conditions hold."""

    points: Number
    per: Count | None = None
    every: Annotated[int, Meta(ge=1, le=999)] = 1
    when: tuple[Condition, ...] = ()
    cap: Number | None = None
    """The most that it gains or loses."""


class Part(StrEnum):
    SCORE = "score"  # stars, skulls and the ability's points
    STARS = "stars"
    SKULLS = "skulls"
    ABILITY = "ability"


class Cancel(Struct, frozen=True, tag_field="kind", tag="cancel"):
    """These cards score nothing, or nothing from one part."""

    cards: Count
    part: Part = Part.SCORE


class Exempt(Struct, frozen=True, tag_field="kind", tag="exempt"):
    """These cards do not count towards a bust."""

    cards: Count


class Conditional(Struct, frozen=True, tag_field="kind", tag="conditional"):
    """An effect that is in force only while all the conditions hold."""

    effect: Cancel | Exempt
    when: tuple[Condition, ...]

    def __post_init__(self) -> None:
        if not all(condition.in_sight for condition in self.when):
            raise ValueError("Only a player's own visible cards can switch an effect on")


class InPlay(Struct, frozen=True, tag_field="kind", tag="inplay"):
    """Something a player does during play. It scores nothing, and does not change what is a bust."""

    on_bust: bool = False
    """It may change what a bust costs."""


Effect = Points | Cancel | Exempt | Conditional | InPlay


@dataclass(frozen=True)
class Ability:
    """All that a card's text does. No effects is a card known to have no ability."""

    effects: tuple[Effect, ...] = ()


MAX_STARS = 9  # more than fit across a card; stands for "or more"
