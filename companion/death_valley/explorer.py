"""The solo explorer's turn, and a record of its cards that is kept from the player's taps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import reduce

from companion.death_valley.busts import BUST_AT
from companion.death_valley.hazards import Hazard
from companion.errors import BadInput


class ExplorerMove(Enum):
    GIVE = auto()  # the face-up card goes to your Journey
    TAKE = auto()
    DRAW = auto()


def explorer_move(held: Sequence[Hazard], face_up: Hazard, busts_you: bool) -> ExplorerMove:
    if busts_you or held.count(face_up) + 1 >= BUST_AT:
        return ExplorerMove.GIVE
    return ExplorerMove.DRAW if face_up in held else ExplorerMove.TAKE


class Tap(StrEnum):
    FACE_UP = "face_up"  # with a hazard: the explorer's turn begins
    BUSTS_YOU = "busts_you"
    SPARES_YOU = "spares_you"
    DREW = "drew"  # with a hazard
    GIVEN = "given"  # with a hazard: on your turn, you hand it the face-up card
    YOU_BUSTED = "you_busted"


@dataclass(frozen=True)
class Explorer:
    held: tuple[Hazard, ...] = ()
    discards: tuple[Hazard, ...] = ()
    your_busts: int = 0
    face_up: Hazard | None = None
    """Set while the player is asked whether this card would bust them."""
    drawing: bool = False
    said: str = ""
    """What has just happened, or is to be done now."""

    def left(self, hazard: Hazard) -> int:
        """Cards of a hazard that the explorer neither holds nor has discarded."""
        return hazard.copies - (self.held + self.discards).count(hazard)

    @property
    def taps(self) -> tuple[Tap, ...]:
        """What may be tapped next."""
        if self.face_up:
            return (Tap.BUSTS_YOU, Tap.SPARES_YOU)
        return (Tap.DREW,) if self.drawing else (Tap.FACE_UP, Tap.GIVEN, Tap.YOU_BUSTED)


def replay(taps: Sequence[str]) -> Explorer:
    """Each tap is a `Tap`, then a colon and a hazard where it takes one. Undoing is dropping the last."""
    return reduce(_after, taps, Explorer())


def _after(explorer: Explorer, tapped: str) -> Explorer:
    name, _, hazard = tapped.partition(":")
    takes_hazard = name in (Tap.FACE_UP, Tap.DREW, Tap.GIVEN)
    if name not in explorer.taps or hazard not in (tuple(Hazard) if takes_hazard else ("",)):
        raise BadInput("That does not fit this point of the turn. Reload the page and look again.")
    if name == Tap.YOU_BUSTED:
        return replace(explorer, your_busts=explorer.your_busts + 1, said="Your bust is counted.")
    if explorer.face_up:
        return _moved(explorer, explorer.face_up, name == Tap.BUSTS_YOU)
    card = Hazard(hazard)
    if not explorer.left(card):
        raise BadInput(f"The explorer has had all {card.copies} {card.label} cards. Undo if a tap was wrong.")
    if name != Tap.FACE_UP:
        return _gains(explorer, card)
    if explorer.left(card) < BUST_AT:  # too few are left for you to hold two
        return _moved(explorer, card, busts_you=False)
    return replace(explorer, face_up=card, said="")


def _moved(explorer: Explorer, card: Hazard, busts_you: bool) -> Explorer:
    explorer = replace(explorer, face_up=None)
    match explorer_move(explorer.held, card, busts_you):
        case ExplorerMove.TAKE:
            return _gains(explorer, card)
        case ExplorerMove.DRAW:
            return replace(explorer, drawing=True, said="The explorer takes the deck’s top card.")
        case ExplorerMove.GIVE:
            why = "You bust." if busts_you else "It would have busted the explorer."
            said = f"The {card.label} card goes to your Journey. {why}"
            return replace(explorer, your_busts=explorer.your_busts + busts_you, said=said)


def _gains(explorer: Explorer, card: Hazard) -> Explorer:
    explorer = replace(explorer, drawing=False)
    if explorer.held.count(card) + 1 < BUST_AT:
        return replace(
            explorer, held=(*explorer.held, card), said=f"The explorer takes the {card.label} card."
        )
    said = f"The explorer busts. Discard that {card.label} card, and shuffle its others into the deck."
    return replace(explorer, held=(), discards=(*explorer.discards, card), said=said)
