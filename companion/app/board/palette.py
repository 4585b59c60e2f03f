"""The board's five colours: the owner's word for each, and its shade in the picture."""

import json
import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

from PIL import ImageColor

from companion.app.board import naming
from companion.app.board.photo import PALETTE
from companion.box import Box
from companion.box.board import board_draft
from companion.box.board.board_picture import BoardPicture
from companion.errors import BadInput
from companion.formats.colour_names import colour_name, require_five
from companion.overlay.inks import tints
from companion.ten_days import PARKS, Board, Fact, Source, Topic
from companion.ten_days.cards import COLOURS

# Stand-ins until the owner gives their own. Nobody has published the board's colours.
COMMON_WORDS = ("green", "red", "yellow", "blue", "purple", "orange")
RENAMED = "Renamed colours"  # the step's label


@dataclass(frozen=True)
class Colour:
    word: str
    shade: tuple[int, int, int]
    sure: bool = True
    """Whether the word is this colour's, and not another's of the five."""


def palette(box: Box, picture: BoardPicture | None) -> list[Colour]:
    """In the order of the picture's own palette, if it has been surveyed."""
    board = box.board()
    kept = json.loads(box.setting(PALETTE) or "[]")
    words = [word for word, _ in kept]
    # Once the owner works with the words they stay, or one correction could rename a whole colour.
    settled = set(board.colours) <= set(words)
    drafted = (str(fact.value) for fact in board_draft.changes(box) if fact.topic is Topic.COLOUR)
    in_use = list(dict.fromkeys((*board.colours, *drafted)))[:COLOURS]
    if not (picture and picture.seen):
        words = words if settled else list(dict.fromkeys((*in_use, *words, *COMMON_WORDS)))[:COLOURS]
        inks = tints(words)
        return [Colour(word, _shade(ImageColor.getrgb(inks[word].colour))) for word in words]
    shades = [_shade(shade) for shade in picture.seen["palette"]]
    if settled:
        # A moved pin may change the order of the picture's colours.
        order = min(permutations(kept), key=lambda each: sum(map(math.dist, (s for _, s in each), shades)))
        words = [word for word, _ in order]
    else:
        words = naming.words_for(board, picture.seen, picture.guessed, in_use)
    return of_a_survey(board, picture.seen, picture.guessed, words)


def of_a_survey(
    board: Board, seen: Mapping[str, Any], guessed: Collection[str], words: Sequence[str]
) -> list[Colour]:
    doubted = naming.in_doubt(board, seen, guessed, words)
    return [Colour(word, _shade(seen["palette"][at]), at not in doubted) for at, word in enumerate(words)]


def keep(box: Box, five: Sequence[Colour]) -> None:
    box.set_setting(PALETTE, json.dumps([(colour.word, colour.shade) for colour in five]))


def unplaced(board: Board, five: Sequence[Colour]) -> str | None:
    """A park whose colour has a word, though the picture does not show which of the five that is."""
    doubted = {colour.word for colour in five if not colour.sure}
    return next((park for park in (*naming.IN_THE_RULEBOOK, *PARKS) if board.colour(park) in doubted), None)


def trade(box: Box, five: Sequence[Colour], one: str, other: str) -> None:
    """Two colours change words. Words that were never kept follow the facts by themselves."""
    if json.loads(box.setting(PALETTE) or "[]"):
        keep(box, [replace(c, word={one: other, other: one}.get(c.word, c.word)) for c in five])


def require_sure(board: Board, five: Sequence[Colour], facts: Iterable[Fact]) -> None:
    """A swatch under another's word must not give it to a park."""
    doubted = {colour.word for colour in five if not colour.sure}
    if any(fact.topic is Topic.COLOUR and fact.value in doubted for fact in facts):
        park = unplaced(board, five)
        raise BadInput(f"Your photo does not show which colour {park} has. Say so first, under Your board.")


def rename(box: Box, five: Sequence[Colour], typed: Mapping[str, str]) -> None:
    """`typed` gives the new word for each old one. Parks that have the colour follow, as one step."""
    if typed.keys() != {colour.word for colour in five}:
        raise BadInput("The colours have been named anew since. Reload the page and try again.")
    words = {old: colour_name(f"what was {old}", new) for old, new in typed.items()}
    require_five(list(words.values()), had=typed)

    def renamed(fact: Fact) -> Fact:
        return replace(fact, value=words.get(str(fact.value), fact.value), source=Source.OWNER)

    with box.transaction():
        stated = filter(None, (box.board().fact(Topic.COLOUR, park) for park in PARKS))
        box.record([renamed(fact) for fact in stated if words[str(fact.value)] != fact.value], RENAMED)
        board_draft.rename_colours(box, words)
        keep(box, [replace(colour, word=words[colour.word]) for colour in five])


def _shade(values: Sequence[int]) -> tuple[int, int, int]:
    return values[0], values[1], values[2]
