"""Whether a title could be only part of a longer one, as Glacier is of Glacier Bay."""

import numpy as np

from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import contains, fractions, rectangle, straighten, within
from companion.vision.text.lexicon import Lexicon, letters_of
from companion.vision.text.lines import TextLine
from companion.vision.text.page import Page
from companion.vision.text.pairing import Pair, Pairing
from companion.vision.text.titles import TitlePlace

LEADING = 0.7  # in line heights, from one line of a title to the next
NO_ROOM = 0.45  # of a title's height: another line of it takes 0.7 or more
GROUND_CHANGE = 0.16  # of its brightness: more than this beside a title is something lying on the card


def may_go_on(page: Page, lexicon: Lexicon, pairing: Pairing, pair: Pair) -> bool:
    """Whether the deck has a longer name, and the rest of that may be hidden or unread."""
    title, place, spelling = pair.title, pair.place, pair.title.match.spelling
    longer = [name for name in lexicon.containing(spelling) if name != title.match.name]
    if not longer:
        return False
    usual, card = [each.place for each in pairing.exemplars(pair.card)], pair.card.corners
    around = pairing.unexplained(title, (other for line in title.lines for other in page.beside(line)))
    # The spotter may mark the title twice.
    around = [other for other in around if not other.seen or letters_of(other.seen.text) != spelling]
    named = [each.corners for each, its in pairing.chosen.items() if its.title.clear]
    around = [  # what is printed on the next card is no part of this title
        other
        for other in around
        if contains(card, other.centre) or not any(contains(each, other.centre) for each in named)
    ]
    if len(usual) >= 3 and 2 * sum(place.lines_up_with(each) for each in usual) < len(usual):
        return True
    ends = [(title.lines[0], -1)] * any(not lexicon.begins(name, spelling) for name in longer)
    ends += [(title.lines[-1], 1)] * any(not lexicon.ends(name, spelling) for name in longer)
    if any(covered_beside(page.pixels, card, line, side) for line, side in ends):
        return True
    if not any(" " in name for name in longer):
        return False  # a single word is not set on two lines
    unread = any(
        other.height > 0.7 * title.height
        and any(side * _below(line, other) > -0.5 * line.height for line, side in ends)
        for other in around
    )
    longest = max(map(len, longer))
    fits = any(each.lines == 1 and " " in each.name and len(each.name) >= longest for each in usual)
    unspotted = (
        within(line.quad, rectangle(0, side * LEADING, 1, 1 + side * LEADING)) for line, side in ends
    )
    fillers = pairing.fillers(pair.card)
    near = [*fillers, *(other for line in title.lines for other in page.beside(line))]
    unread = unread or any(
        not any(TextLine(strip).lies_on(other) for other in near) and page.bears_print(strip)
        for strip in unspotted
    )
    return unread or any(
        _lost_a_line(page.pixels, fillers, line, side, place, usual, fits) for line, side in ends
    )


def _below(line: TextLine, other: TextLine) -> float:
    """How far the middle of `other` lies below that of `line`, in pixels."""
    return float((other.centre - line.centre) @ (-line.direction[1], line.direction[0]))


def _lost_a_line(
    pixels: Pixels,
    fillers: list[TextLine],
    line: TextLine,
    side: int,
    place: TitlePlace,
    usual: list[TitlePlace],
    fits: bool,
) -> bool:
    """Whether a line may be hidden below `line` (`side` 1) or above it (-1).

    `fits` says that another card has a name as long as the longer one on a single line.
    """

    def apart(others: list[TitlePlace]) -> float:
        gaps = (abs(each.top - place.top if side > 0 else each.bottom - place.bottom) for each in others)
        return min(gaps, default=np.inf) / place.height

    beyond = within(line.quad, rectangle(0.25, 1, 0.75, 1.4) if side > 0 else rectangle(0.25, -0.4, 0.75, 0))
    gaps = (side * _below(line, each) - (line.height + each.height) / 2 for each in fillers)
    if any(-0.5 * line.height < gap < NO_ROOM * line.height for gap in gaps):
        return False  # "National Park" follows at once, and leaves no room
    if place.bottom + 0.5 * place.height > 1 and side > 0:
        return True  # the holder's lip
    single = apart([each for each in usual if each.lines <= place.lines])
    wrapped = apart([each for each in usual if each.lines > place.lines])
    if wrapped + 0.2 < single < np.inf:
        return True  # it stands where this deck's longer titles do
    if single + 0.2 < wrapped and len(usual) >= 3 and (fits or wrapped < np.inf):
        return False
    return _differs(pixels, line, beyond)


def covered_beside(pixels: Pixels, card: Quad, line: TextLine, side: int) -> bool:
    """Whether something lies on the card just after the line (`side` 1), or just before it (-1)."""
    reach = 0.55 * line.height / line.length
    beyond = within(
        line.quad, rectangle(1, 0.2, 1 + reach, 0.8) if side > 0 else rectangle(-reach, 0.2, 0, 0.8)
    )
    middle = beyond.mean(0)
    if (middle < 0).any() or (middle >= pixels.shape[1::-1]).any():
        return True
    room = np.abs(fractions(card, middle) - 0.5).max() < 0.42
    return bool(room) and _differs(pixels, line, beyond)


def _differs(pixels: Pixels, line: TextLine, patch: Quad) -> bool:
    """Whether `patch` is unlike the ground that the line is printed on, as under a thumb, a die or glare."""
    rim = straighten(pixels, line.quad, 48, 16)[[1, 2, -3, -2]].reshape(-1, 3).astype(float)
    colour = np.median(straighten(pixels, patch, 6, 6).reshape(-1, 3), axis=0)
    nearest = np.percentile(np.abs(rim - colour).max(axis=1), 35)
    return bool(nearest > GROUND_CHANGE * max(rim.mean(), 80))
