"""What the camera saw of a 10 Days hand. Importing this loads no model."""

from dataclasses import dataclass, field

LOOSE = "A card seems to lie beside the others, and not in a day's place. Check for an empty day."
LEFT_OUT = "A card that seems to lie beside the others was left out. Check the first and the last day."


@dataclass(frozen=True)
class SeenCard:
    """One card of a photographed hand."""

    name: str | None
    """A park, `motorhome`, `airplane`, `pacific` or `atlantic`; None if the card could not be named."""
    sure: bool
    picture: bytes
    """The card straightened and upright, as a JPEG without metadata."""
    alternatives: tuple[str, ...] = ()
    """Other names it might have, likeliest first."""
    doubt: str | None = None
    """Why it is not sure, as a sentence for the player."""
    photo: int = 0
    """Which of the hand's photos shows it."""
    corners: tuple[tuple[float, float], ...] = ()
    """From its top left as it stands, in fractions of that photo as it is displayed."""
    evidence: tuple[str, ...] = ()
    """The kinds that were sure of it, or would be if the box trusted them. The box's `Trial` fills it in."""


@dataclass(frozen=True)
class SeenHand:
    """The cards in day order. There may be any number of them."""

    cards: tuple[SeenCard, ...]
    order_sure: bool = True
    """False when the photo gives reason to doubt the order, so that the player must confirm it."""
    advice: tuple[str, ...] = ()
    """What is wrong with the photo and what to do about it, as sentences for the player."""
    later_holder: bool = False
    """Whether the cards are one holder's, and its labels say that it is the second."""
    empty_day: int | None = None
    """The place among the cards, from 1, at which one seems to be missing."""
    retake: bool = False
    """Whether the advice calls for another photo."""
    seconds: float = field(default=0, compare=False)
    """How long a box's `Trial` of it took."""
