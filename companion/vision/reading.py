"""What the reader reports."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING

from companion.vision.arrays import Quad
from companion.vision.geometry import size_of

if TYPE_CHECKING:
    from companion.vision.text.titles import SeenTitle


class Doubt(Enum):
    """Why a card is not sure, in a player's words."""

    UNREAD = "Its name could not be read."
    UNKNOWN = "Its title is not one of the deck's names."
    FAINT = "Its title is hard to read."
    SMALL_PRINT = "The name that was read may be small print, not its title."
    NOT_ITS_OWN = "The name that was read may belong to something beside or behind it."
    PART = "Part of its title may be hidden."
    UNLIKE = "Its picture is only somewhat like the known one."
    WHICH_END = "It is not clear which end is up."
    WORDLESS = "No word could be read on it, so this is a guess from its picture."
    TOO_MANY = "The photo shows more of this card than the box holds."
    DISTRUSTED = "A reading like this one misled the camera lately, so it asks for a while."
    DISAGREE = "Its title and its picture point to different cards."


@dataclass(frozen=True, eq=False)
class FoundCard:
    corners: Quad
    """From its own top left, if known. In the decoded photo's pixels; in a `Reading`, the displayed one's."""
    score: float
    """How likely the outline is one whole card's. 0 for a card that only its title shows."""
    name: str | None = None
    doubt: Doubt | None = Doubt.UNREAD
    alternatives: tuple[str, ...] = ()
    upright: bool = False
    """Whether the card's print or picture showed which way up it is."""
    titles: "tuple[SeenTitle, ...]" = ()
    """The names found printed on it, with the one that it is named by first."""
    pictured: bool = False
    """Whether its picture named it. Then `corners` stand as in the known picture, whatever the print does."""
    worded: bool = False
    """Whether any words were legible on it."""
    back: bool = False
    """Whether it looks face down."""
    rightwards: tuple[float, ...] = (0, 0)
    """The way that its top edge seems to run, by its looks alone: a vector as long as that is certain."""

    @cached_property
    def centre(self) -> complex:
        return complex(*self.corners.mean(axis=0).tolist())

    @property
    def sure(self) -> bool:
        return self.doubt is None

    @property
    def title_size(self) -> float:
        """The height of its first title, for the card's size. It must have a title."""
        return float(self.titles[0].height / size_of(self.corners))


@dataclass(frozen=True)
class Reading:
    rows: list[list[FoundCard]]
    """Top to bottom and left to right, as the cards' own text stands."""
    advice: tuple[str, ...] = ()
    """What is wrong with the photo, if that kept cards from being sure."""
