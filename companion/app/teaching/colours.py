"""The five colours: proposed by clustering the taught cards, and facts only once the owner confirms them."""

import colorsys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.app.teaching.decks import TEN_DAYS
from companion.box import Box
from companion.box.teaching import examples
from companion.box.teaching.examples import Example
from companion.errors import BadInput
from companion.formats.colour_names import as_spelt, colour_name, require_five
from companion.ten_days import PARKS, Board, Fact, Topic, find_park
from companion.ten_days.cards import COLOURS
from companion.vision.photos.decoding import decode
from companion.vision.pictures.colour_groups import group_by_colour

LEAST_PARKS = 20  # with fewer, one of five colours is missing more than one time in twenty
HUES = {
    "red": 0,
    "orange": 27,
    "yellow": 48,
    "green": 125,
    "teal": 175,
    "blue": 210,
    "purple": 275,
    "pink": 325,
}
GREY_BELOW = 0.15  # saturation
NEIGHBOURING_HUES = 50  # degrees; one owner's teal is another's green or blue


@dataclass(frozen=True)
class Group:
    name: str
    cards: tuple[Example, ...]


def propose(box: Box, phone: str | None = None) -> list[Group]:
    """Five groups of the taught parks. A park whose colour the box knows is in the group of that name."""
    taught = (each for each in examples.taught(box, TEN_DAYS.key) if each.visible_to(phone))
    parks = dict(sorted({str(each.name): each for each in taught if each.name in PARKS}.items()))
    if len(parks) < LEAST_PARKS:
        raise BadInput(f"Teach at least {LEAST_PARKS} parks first, so that all five colours are among them.")
    pictures = [decode(examples.picture(box, each), side=80).pixels for each in parks.values()]
    numbers, shades = group_by_colour(pictures, COLOURS)
    board = box.board()
    stated = (board.fact(Topic.COLOUR, park) for park in parks)
    known = [str(fact.value) if fact else None for fact in stated]
    votes = Counter((number, word) for number, word in zip(numbers, known, strict=True) if word)
    names = named(votes, shades, board.colours)
    placed = [colour or names[number] for colour, number in zip(known, numbers, strict=True)]
    return [
        Group(name, tuple(card for card, at in zip(parks.values(), placed, strict=True) if at == name))
        for name in sorted(names)
    ]


def confirm(box: Box, names: Sequence[str], groups: Mapping[str, int | None]) -> None:
    """Store each park's colour, by its group's number, as one step. None clears what the owner had said."""
    had = box.board().colours
    words = [as_spelt(colour_name(f"group {number}", name), had) for number, name in enumerate(names, 1)]
    require_five(words, had)
    placed = {find_park(park): number for park, number in groups.items() if number is not None}
    if not set(placed.values()) <= set(range(COLOURS)):
        raise BadInput("There are only five groups. Reload the page and try again.")
    facts = [Fact(Topic.COLOUR, (park,), words[number]) for park, number in placed.items()]
    cleared = (
        Fact(Topic.COLOUR, (find_park(park),), None) for park, number in groups.items() if number is None
    )
    facts += [fact for fact in cleared if fact.id in box.board().answers]
    box.record(facts, "Confirmed the five colours", yielding=(Topic.ALIKE,))


def in_our_words(board: Board, theirs: Sequence[Fact]) -> dict[str, str]:
    """Our word for each colour in another owner's facts, but for those that cannot be told.

    Flights go by equal words, so their "blue" beside our "navy" would break flights that are legal.
    """
    colours = {fact.subject: str(fact.value) for fact in theirs if fact.topic is Topic.COLOUR}
    spelt = {word: as_spelt(word, board.colours) for word in colours.values()}
    words = {word: ours for word, ours in spelt.items() if ours in board.colours}
    spare = (
        set(board.colours) - set(words.values()) - set(Board().colours)
    )  # every box has the rulebook's words
    stated = ((word, board.fact(Topic.COLOUR, *park)) for park, word in colours.items())
    for (word, ours), _ in Counter((word, str(fact.value)) for word, fact in stated if fact).most_common():
        if word not in words and ours in spare and _might_be_one(word, ours):
            words[word] = ours
            spare.remove(ours)
    distinct = (word for word in colours.values() if not any(_might_be_one(word, ours) for ours in spare))
    return {word: word for word in distinct} | words


def _might_be_one(word: str, other: str) -> bool:
    if word not in HUES or other not in HUES:
        return True
    return abs((HUES[word] - HUES[other] + 180) % 360 - 180) <= NEIGHBOURING_HUES


def named(
    votes: Mapping[tuple[int, str], float], shades: Sequence[tuple[int, int, int]], in_use: Sequence[str]
) -> list[str]:
    """A different word for each group: that with the most `votes` in it, or else the nearest in hue."""
    names: dict[int, str] = {}
    by_vote = sorted(votes, key=lambda pair: (-votes[pair], _misfit(shades[pair[0]], pair[1])))
    by_hue = [(number, word) for number in range(COLOURS) for word in (*in_use, *HUES, "grey")]
    by_hue.sort(key=lambda pair: (pair[1] not in in_use, _misfit(shades[pair[0]], pair[1])))
    for number, word in (*by_vote, *by_hue):
        if number not in names and word not in names.values():
            names[number] = word
    return [names[number] for number in range(COLOURS)]


def _misfit(shade: tuple[int, int, int], word: str) -> float:
    hue, saturation, _ = colorsys.rgb_to_hsv(*shade)
    if word not in HUES:
        return 0 if word == "grey" and saturation < GREY_BELOW else 180
    return abs((hue * 360 - HUES[word] + 180) % 360 - 180)
