"""A photo becomes a claim of the game that it shows.

It is read as the chosen game, and as the other only if it is not plainly that. So a usual photo
is read once, and the player's choice settles one that shows neither game.
A photo with no Death Valley card in it never becomes a score.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import IO

from companion.app.death_valley import pairing
from companion.app.death_valley.photos import TableauCamera, with_cards
from companion.app.ten_days.photos import first_photos
from companion.box import Box, claims
from companion.box.death_valley.sheets import Sheet
from companion.box.ten_days.hands import Hand
from companion.ten_days import PARKS

Files = Sequence[IO[bytes]]
PLAIN_PARKS = 2  # one proves nothing, since Death Valley is itself a park
PLAIN_HAZARDS = 2  # a whole hand is often read as one card with a hazard


@dataclass(frozen=True)
class Claimed:
    key: str
    is_hand: bool


@dataclass(frozen=True)
class _Reading:
    plain: bool
    """Whether the photo is plainly of the game that it was read as."""
    store: Callable[[], Claimed]


def claim(
    box: Box, phone: str, camera: TableauCamera, files: Files, *, hand_chosen: bool, sealed: bool = False
) -> Claimed:
    def as_hand() -> _Reading:
        hand, pictures = first_photos(box, phone, camera.queue, files)
        hand = replace(hand, sealed=sealed)
        return _Reading(_is_a_hand(hand), lambda: Claimed(claims.add(box, phone, hand, pictures).id, True))

    def as_tableau() -> _Reading:
        sheet, pictures = camera.table(box, files)
        return _Reading(
            _is_a_tableau(sheet),
            lambda: Claimed(pairing.arrive(box, phone, with_cards(sheet), pictures).id, False),
        )

    first, second = (as_hand, as_tableau) if hand_chosen else (as_tableau, as_hand)
    chosen = first()
    if chosen.plain or len(files) > 1:  # only a hand comes in two photos
        return chosen.store()
    files[0].seek(0)
    other = second()
    return (other if other.plain else chosen).store()


def _is_a_hand(hand: Hand) -> bool:
    return len({slot.day.card for slot in hand.slots if slot.day.sure} & set(PARKS)) >= PLAIN_PARKS


def _is_a_tableau(sheet: Sheet) -> bool:
    entries = list(sheet.entries())
    hazards = [each for each in entries if "hazard" in each.sure]
    enough = len(hazards) >= max(PLAIN_HAZARDS, len(entries) / 2)
    return enough and any("name" in each.sure for each in hazards)
