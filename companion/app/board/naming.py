"""Which word each of a picture's five colours has. Flights go by equal words, so a wrong one breaks wins."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from companion.app.teaching import colours
from companion.readers.board import SURE
from companion.ten_days import PARKS, Board

FAINT = 1 / len(PARKS)  # the vote of a territory whose colour is unclear: all of those weigh less than one


def astray(seen: Mapping[str, Any], guessed: Collection[str]) -> set[str]:
    """The parks whose pin may well stand in another's territory."""
    return set(guessed) - set(seen.get("likely", ()))


def plain(seen: Mapping[str, Any], guessed: Collection[str]) -> set[str]:
    """The parks whose colour the survey `seen` plainly shows."""
    clear = {park for park in PARKS if seen["outlines"][park] and seen["colours"][park][1] >= SURE}
    return clear - astray(seen, guessed)


def words_for(
    board: Board, seen: Mapping[str, Any], guessed: Collection[str], in_use: Sequence[str]
) -> list[str]:
    """By the parks whose colour is known, and else by hue."""
    votes, witnesses = defaultdict[tuple[int, str], float](float), plain(seen, guessed)
    for park in PARKS:
        if (word := board.colour(park)) and seen["outlines"][park]:
            votes[seen["colours"][park][0], word] += 1 if park in witnesses else FAINT
    return colours.named(votes, seen["palette"], in_use)


def in_doubt(
    board: Board, seen: Mapping[str, Any], guessed: Collection[str], words: Sequence[str]
) -> set[int]:
    """The colours that may have one another's word.

    A word of the board's is settled where most of its plain parks lie, or if it suits only one colour.
    """
    witnesses = plain(seen, guessed)
    shown = {
        word: Counter(seen["colours"][park][0] for park in witnesses if board.colour(park) == word)
        for word in board.colours
    }
    settled = {
        at for at, word in enumerate(words) if word in shown and 2 * shown[word][at] > shown[word].total()
    }
    doubted, rest = set[int](), set(range(len(words))) - settled
    for own in (at for at in rest if words[at] in shown):
        like = {at for at in rest if colours.might_be_called(seen["palette"][at], words[own])}
        if like != {own} or (shown[words[own]] and own not in shown[words[own]]):
            doubted |= {own, *like, *rest.intersection(shown[words[own]])}
    return doubted
