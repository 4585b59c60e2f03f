"""The decks that a box can be taught: the game's own, and any other by its list of names."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from companion.box import Box
from companion.box.teaching import examples
from companion.errors import BadInput
from companion.ten_days import CARDS, DAYS, STOCK, TRANSPORTS, find_card

LONGEST_NAME = 200
DEATH_VALLEY = "death-valley"


@dataclass(frozen=True)
class Deck:
    key: str
    names: tuple[str, ...]

    @property
    def is_ten_days(self) -> bool:
        return self.key == TEN_DAYS.key

    @property
    def is_a_game(self) -> bool:
        return self.is_ten_days or self.key == DEATH_VALLEY

    @property
    def other_end(self) -> Mapping[str, str]:
        """What each double-ended face becomes when its card is turned half round."""
        faces = TRANSPORTS if self.is_ten_days else ()
        return {face: other for face in faces for other in STOCK[face].faces if other != face}

    def tests_with(self, cards: int) -> bool:
        """Whether a test photo may have so many. The game's are read as hands."""
        return not self.is_ten_days or cards in (DAYS // 2, DAYS)

    def flags(self, box: Box) -> str:
        """What a command needs in order to mean this deck of this box."""
        return " --sample" * box.sample + f' --deck "{self.key}"' * (not self.is_ten_days)

    def find(self, typed: str) -> str:
        """The name that was meant, or BadInput."""
        if self.is_ten_days:
            return find_card(typed)
        wanted = " ".join(typed.split()).casefold()
        for name in self.names:
            if name.casefold() == wanted:
                return name
        raise BadInput(f"“{typed}” is not one of the names of the deck {self.key}. Check the spelling.")


TEN_DAYS = Deck("ten-days", CARDS)


def every(box: Box) -> list[Deck]:
    return [TEN_DAYS, *(Deck(key, names) for key, names in examples.decks(box).items())]


def called(box: Box, key: str | None) -> Deck:
    """The game's deck if `key` is None."""
    known = {deck.key: deck for deck in every(box)}
    if key == DEATH_VALLEY and key not in known:
        raise BadInput(
            "No Death Valley card has been approved from a photo yet. Score a tableau on the page."
        )
    if key is not None and key not in known:
        raise BadInput(f"No deck called {key} has been taught. This box has: {', '.join(known)}.")
    return known[key or TEN_DAYS.key]


def with_names(box: Box, names: Iterable[str]) -> Deck | None:
    """The taught deck that has just these names."""
    wanted = set(names)
    return next((deck for deck in every(box) if set(deck.names) == wanted), None)


def extended(box: Box, key: str, names: Iterable[str]) -> Deck:
    """The deck `key` with these names added. It is stored only once something is taught."""
    if key == TEN_DAYS.key:
        raise BadInput(f"{key} is the game's own deck, whose names are fixed. Choose another with --deck.")
    deck = Deck(key, tuple(dict.fromkeys([*examples.decks(box).get(key, ()), *names])))
    for name in (key, *deck.names):
        if not is_name(name):
            raise BadInput(f"“{name[:40]}” cannot be a name: give 1 to {LONGEST_NAME} printable characters.")
    return deck


def store(box: Box, deck: Deck) -> None:
    if not deck.is_ten_days:
        examples.set_deck(box, deck.key, deck.names)


def is_name(text: object) -> bool:
    return isinstance(text, str) and 0 < len(text) <= LONGEST_NAME and text.isprintable()
