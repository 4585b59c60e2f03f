"""Which word each of a picture's five colours has. Flights go by equal words, so a wrong one breaks wins."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from companion.app.teaching import colours
from companion.readers.board import SURE
from companion.ten_days import PARKS, Board, Topic, rulebook

FAINT = 1 / len(PARKS)  # the vote of a territory whose colour is unclear: all of those weigh less than one
IN_THE_RULEBOOK = {f.subject[0]: str(f.value) for f in rulebook.STATED.values() if f.topic is Topic.COLOUR}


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
    return colours.named(_votes(board, seen, guessed), seen["palette"], in_use)


def in_doubt(
    board: Board, seen: Mapping[str, Any], guessed: Collection[str], words: Sequence[str]
) -> set[int]:
    """The colours that may have one another's word.

    A word of the board's is settled where most of its plain parks lie. Hue settles none: lime may be green.
    """
    votes = _votes(board, seen, guessed)
    rest = {
        at
        for at, word in enumerate(words)
        if votes[at, word] < 1 or 2 * votes[at, word] <= sum(votes[each, word] for each in range(len(words)))
    }
    return rest if len(rest) > 1 and any(words[at] in board.colours for at in rest) else set()


def _votes(
    board: Board, seen: Mapping[str, Any], guessed: Collection[str]
) -> defaultdict[tuple[int, str], float]:
    """By colour and word. The rulebook's parks together outweigh all others."""
    votes, witnesses = defaultdict[tuple[int, str], float](float), plain(seen, guessed)
    for park in PARKS:
        if (word := board.colour(park)) and seen["outlines"][park]:
            votes[seen["colours"][park][0], word] += 1 if park in witnesses else FAINT
    stated = {(seen["colours"][park][0], word) for park, word in IN_THE_RULEBOOK.items()}
    if len(stated) == 1 and witnesses.issuperset(IN_THE_RULEBOOK):
        votes[stated.pop()] += len(PARKS)
    return votes
