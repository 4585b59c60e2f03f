"""A Death Valley claim: the rows as read and corrected, and a solo game's taps. No score is stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from companion.box.claims import Kind, Worth
from companion.death_valley import Hazard, Row, Solo
from companion.formats.card_facts import CardFacts


@dataclass(frozen=True)
class SheetCard:
    """One card: what was read or typed, and what the player said of it for this game."""

    name: str | None = None
    hazard: Hazard | None = None
    stars: int | None = None
    skulls: int = 0
    text: str = ""
    sure: tuple[str, ...] = ()
    """Which of `name`, `hazard`, `stars` and `ability` were surely read."""
    too_small: bool = False
    picture: str | None = None
    """The key of the card's straightened picture."""
    photo: str | None = None
    """The key of the photo that it lies in."""
    corners: tuple[tuple[float, float], ...] = ()
    """As (x, y) fractions of that photo."""
    confirmed: bool = False
    """The player has looked at it and said which card it is."""
    hidden: int | None = None
    points: int | None = None
    lesson: int | None = None
    """The first step of the box's history that taught this card under its present name."""


@dataclass(frozen=True)
class Side:
    journey: tuple[SheetCard, ...] = ()
    scrapbook: tuple[SheetCard, ...] = ()
    busts: int | None = None
    lone_row: bool = False
    layout_sure: bool = True
    phone: str | None = None
    """Its player's, if they have one at the table."""
    name: str = ""
    """As typed for this game, in place of that phone's."""
    revision: int = 0
    """The claim's, when this side last changed."""

    def row(self, row: Row) -> tuple[SheetCard, ...]:
        return self.journey if row is Row.JOURNEY else self.scrapbook


@dataclass(frozen=True)
class Proposal:
    """A card's values that count on one sheet, and are not in the box."""

    key: str
    card: CardFacts | None
    """None to forget what the box was taught under that name."""
    picture: str | None
    phone: str | None
    """Who gave it. None in a visitor's sample, where it is never to be stored."""
    given: str


@dataclass(frozen=True)
class Sheet:
    KIND: ClassVar = Kind.SHEET

    sides: tuple[Side, ...] = ()
    """The player's, then the opponent's. A solo game has none until its photo is taken."""
    advice: tuple[str, ...] = ()
    solo: Solo | None = None
    taps: tuple[str, ...] = ()
    change: str = ""
    """What the last change did, in words for the player."""
    lesson: int | None = None
    """The step of the box's history that it made, if any."""
    before: "Sheet | None" = None
    """The sheet without that change."""
    by: str | None = None
    """The phone that made it, and may undo it."""
    opponent_expected: bool = False
    """Another device was at the table when the game began."""
    played_alone: bool = False
    """Its player has said that there is no opponent."""
    parted: tuple[str, ...] = ()
    """The phones of those who are known not to have played this game."""
    bust_check: bool = False
    """Rows in the middle of a game, which make no result."""
    proposals: tuple[Proposal, ...] = ()
    refusal: str = ""
    """Who last refused which values, in words for the players."""

    @property
    def awaits_opponent(self) -> bool:
        return self.opponent_expected and len(self.sides) == 1 and not self.played_alone

    @property
    def waiting(self) -> list[Proposal]:
        """Those that another device has yet to accept."""
        return [each for each in self.proposals if each.phone]

    @property
    def complete(self) -> bool:
        """Whether a final score of these rows is the game's result."""
        return not (self.bust_check or self.awaits_opponent or self.waiting)

    def entries(self) -> Iterator[SheetCard]:
        return (entry for side in self.sides for entry in side.journey + side.scrapbook)

    @property
    def photos(self) -> list[str]:
        return list(dict.fromkeys(entry.photo for entry in self.entries() if entry.photo))

    @property
    def pictures(self) -> list[str]:
        own = self.photos + [entry.picture for entry in self.entries() if entry.picture]
        own += [each.picture for each in self.proposals if each.picture]
        return own + (self.before.pictures if self.before else [])

    @property
    def worth(self) -> Worth:
        if self.bust_check:
            return Worth.BLANK
        if self.taps or (self.solo and not any(self.entries())):
            return Worth.IN_PLAY
        return Worth.USUAL if any(self.entries()) or self.before else Worth.BLANK
