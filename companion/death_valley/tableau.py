"""One player's two rows, as a left-aligned grid."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from companion.death_valley.abilities import Count, Place, Thing
from companion.death_valley.cards import Card


class Row(StrEnum):
    JOURNEY = "journey"
    SCRAPBOOK = "scrapbook"

    @property
    def label(self) -> str:
        return self.value.capitalize()


class Spot(NamedTuple):
    row: Row
    column: int
    """From 0 at the left."""


@dataclass(frozen=True)
class Placed:
    """A visible card."""

    card: Card
    hidden: int | None = 0
    """Cards hidden under it; None if nobody has said."""
    points: int | None = None
    """What the player says that its ability scores in this game."""
    sure: bool = True
    """Whether its name, hazard and stars were typed, confirmed or surely read."""
    doubt: str | None = None
    """Why the player should look at it, as a sentence."""
    ability_sure: bool = True
    """False for an ability that was understood from a photo, in letters that were not all sure."""


@dataclass(frozen=True)
class Tableau:
    journey: tuple[Placed, ...] = ()
    scrapbook: tuple[Placed, ...] = ()
    busts: int | None = None
    """None if nobody has said."""
    lone_row: bool = False
    """One row was seen and taken for the Journey, but it may be the Scrapbook."""
    layout_sure: bool = True

    def row(self, row: Row) -> tuple[Placed, ...]:
        return self.journey if row is Row.JOURNEY else self.scrapbook

    def __getitem__(self, spot: Spot) -> Placed:
        return self.row(spot.row)[spot.column]

    def __iter__(self) -> Iterator[Spot]:
        return (Spot(row, column) for row in Row for column in range(len(self.row(row))))

    def select(self, count: Count, here: Spot) -> list[Spot]:
        """The cards that `count` is about, for an ability at `here`.

        For one of the opponent's places, ask the opponent's tableau.
        """
        hazards = count.hazards if count.thing is not Thing.HIDDEN else None
        low, high = count.stars or (0, None)
        return [
            spot
            for spot in self
            if _within(count.place, here, spot)
            and not (count.others and spot == here and not count.place.theirs)
            and (not hazards or self[spot].card.hazard in hazards)
            and (high is None or low <= (self[spot].card.stars or 0) <= high)
        ]


def _within(place: Place, here: Spot, spot: Spot) -> bool:
    same_row, step = spot.row is here.row, spot.column - here.column
    across = step == 0 and not same_row
    match place:
        case Place.JOURNEY | Place.THEIR_JOURNEY:
            return spot.row is Row.JOURNEY
        case Place.SCRAPBOOK | Place.THEIR_SCRAPBOOK:
            return spot.row is Row.SCRAPBOOK
        case Place.BOTH | Place.THEIR_BOTH:
            return True
        case Place.THIS:
            return spot == here
        case Place.ADJACENT:
            return across or (same_row and abs(step) == 1)
        case Place.ABOVE:
            return across and spot.row is Row.JOURNEY
        case Place.BELOW:
            return across and spot.row is Row.SCRAPBOOK
        case Place.ABOVE_OR_BELOW:
            return across
        case Place.LEFT:
            return same_row and step < 0
        case Place.RIGHT:
            return same_row and step > 0
        case Place.NEXT_LEFT:
            return same_row and step == -1
        case Place.NEXT_RIGHT:
            return same_row and step == 1
        case Place.BESIDE:
            return same_row and abs(step) == 1
        case Place.UNDER:
            return False
        case Place.ROW:
            return same_row
        case Place.COLUMN:
            return step == 0
