"""A hand of 10 Days as a claim holds it. No verdict is stored."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from companion.box.claims import Kind, Worth
from companion.ten_days import DAYS, Day


@dataclass(frozen=True)
class Slot:
    """One place in a holder."""

    day: Day
    picture: str | None = None
    """The key of the card's straightened picture."""
    by_player: bool = False
    """Whether the player entered or confirmed the card."""
    overruled: str | None = None
    """The card that the camera was sure of, if the player has put another in its place."""
    photo: str | None = None
    """The key of the kept photo that it stands in."""
    corners: tuple[tuple[float, float], ...] = ()
    """From its top left, as (x, y) fractions of that photo."""
    drawn: bool = False
    """Whether the player drew or moved that outline."""
    read: str | None = None
    """What the camera took it for."""
    evidence: tuple[str, ...] = ()
    """The kinds that were sure of that."""


@dataclass(frozen=True)
class Struck:
    """A card whose outline was removed."""

    day: int
    slot: Slot
    learned: bool
    """Whether it had taught the box."""


@dataclass(frozen=True)
class Backdrop:
    """The photo of a hand that lies on the board. Places are fractions of its width and height."""

    picture: str
    """Its key."""
    width: int
    height: int
    pins: dict[str, tuple[float, float]]
    """For every park. Those that are out of view lie outside the picture."""
    cards: dict[str, tuple[tuple[float, float], ...]]
    """Each card's corners, by the key of its own picture."""
    seen: dict[str, Any] = field(default_factory=dict)
    """What it suggests, like a board picture's `seen`. Empty where the box's picture speaks for it."""
    window: tuple[tuple[tuple[float, float], ...], ...] = ()
    """If it is a whole frame of the table's camera, the rings round all that the camera may show live."""


@dataclass(frozen=True)
class Hand:
    """A reading, with the player's corrections."""

    KIND: ClassVar = Kind.HAND

    slots: tuple[Slot, ...] = ()
    order_sure: bool = True
    advice: tuple[str, ...] = ()
    photos: tuple[str, ...] = ()
    """A digest of each photo that it was read from."""
    kept: tuple[str, ...] = ()
    """The key of each photo, reduced. Only a player's latest hands still have them."""
    reading: tuple[Slot, ...] = ()
    """The slots before any correction."""
    seconds: float = 0
    """How long it took to read."""
    first_photo: str | None = None
    """The key of a photo of one holder, kept until the other's arrives."""
    sealed: bool = False
    """Whether its player has chosen not to see the verdict before the table does."""
    later_holder: bool = False
    """Whether its one photo showed the holder that is marked DAY 6 to 10."""
    backdrop: Backdrop | None = None
    alike: tuple[tuple[str, str, bool], ...] = ()
    """The keys of two cards' pictures, and whether their backgrounds have one colour, where that is plain."""
    struck: Struck | None = None
    """Until the next change."""
    empty_day: int | None = None
    """The place among the slots, from 1, at which the photo showed a gap. Until the next change."""
    retake: bool = False
    """Whether its photo was too poor, mirrored or of another game. Until the next change."""

    @property
    def days_before(self) -> int:
        """The days of a first holder that has yet to be photographed."""
        return DAYS // 2 if self.later_holder and self.is_one_holder else 0

    @property
    def is_one_holder(self) -> bool:
        """Whether one photo showed a single holder, give or take a card."""
        return len(self.photos) == 1 and abs(len(self.slots) - DAYS // 2) <= 1

    @property
    def added_to(self) -> bool:
        """Whether the player has put in a card that no photo showed."""
        return any(slot.picture is None for slot in self.slots)

    @property
    def cards(self) -> list[str | None]:
        return [slot.day.card for slot in self.slots]

    @property
    def pictures(self) -> list[str]:
        backdrop = self.backdrop and self.backdrop.picture
        slots = (*self.slots, *([self.struck.slot] if self.struck else ()))
        keys = (self.first_photo, backdrop, *self.kept, *(slot.picture for slot in slots))
        return [key for key in keys if key]

    @property
    def worth(self) -> Worth:
        return Worth.USUAL if self.slots else Worth.BLANK
