"""What the photos suggest about a hand's legs: its own if that shows the board, else the box's picture."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from companion.app.board import naming, palette, photo
from companion.app.board.proposals import from_picture, from_survey
from companion.box import Box
from companion.box.board import board_picture
from companion.box.ten_days.hands import Hand
from companion.ten_days import PARKS, Fact, Source, Topic
from companion.ten_days.evidence import Suggestion
from companion.ten_days.hints import Hints


def for_hand(box: Box, hand: Hand) -> Hints:
    # A card that a player has put in another's place has not the colour of the picture there.
    cards = {slot.picture: slot.day.card for slot in hand.slots if not slot.overruled}
    alike = [(cards.get(a), cards.get(b), same) for a, b, same in hand.alike]
    return of(box, own_survey(box, hand), alike)


def own_survey(box: Box, hand: Hand) -> Mapping[str, Any]:
    """That of the hand's photo. Empty if there is none, or if the box's picture shows more of its parks."""
    own, parks = hand.backdrop.seen if hand.backdrop else {}, {slot.day.card for slot in hand.slots}
    if own and (lacking := parks & photo.lacking(own, own["guessed"])):
        stored = board_picture.get(box)
        if stored and stored.seen and len(parks & photo.lacking(stored.seen, stored.guessed)) < len(lacking):
            return {}
    return own


def of(box: Box, seen: Mapping[str, Any], alike: Iterable[tuple[str | None, str | None, bool]]) -> Hints:
    """`seen` is the survey of the hand's own photo, if any. `alike` compares its cards' backgrounds."""
    backgrounds = [
        Fact(Topic.ALIKE, (str(a), str(b)), same, Source.PHOTO)
        for a, b, same in alike
        if a in PARKS and b in PARKS
    ]
    if seen:
        board, guessed = box.board(), seen["guessed"]
        words = naming.words_for(board, seen, guessed, board.colours)
        five = palette.of_a_survey(board, seen, guessed, words)
        return Hints([*from_survey(seen, guessed, five), *backgrounds])
    picture = board_picture.get(box)
    if not (picture and picture.seen):
        return Hints(backgrounds)
    revisions = tuple(map(box.setting, ("map_revision", board_picture.REVISION, photo.PALETTE)))
    return Hints([*_stored(box, revisions), *backgrounds])


@lru_cache(maxsize=2)
def _stored(box: Box, _revisions: object) -> tuple[Suggestion, ...]:
    picture = photo.required(box)
    return tuple(from_picture(picture, palette.palette(box, picture)))
