"""Choosing a card's title among the names found on it, and deciding whether to trust it."""

import numpy as np

from companion.vision import thresholds
from companion.vision.arrays import Floats, Quad
from companion.vision.geometry import contains
from companion.vision.reading import Doubt
from companion.vision.text.lexicon import letters_of
from companion.vision.text.lines import TextLine
from companion.vision.text.title_place import TitlePlace
from companion.vision.text.title_rest import may_go_on
from companion.vision.text.title_search import Search, SeenTitle


def conclude(
    searches: list[Search], others: list[Quad], usual: list[TitlePlace]
) -> tuple[SeenTitle | None, Doubt | None]:
    """A card's title and any doubt of it, given the `others` that overlap it and where titles usually stand.

    A later search may read better than an earlier one, but cannot unsee what that one saw.
    """
    choices = [_choose(search, others, usual) for search in searches]
    unknown = any(doubt is Doubt.UNKNOWN for _, doubt in choices)
    named = [(title, doubt) for title, doubt in choices if title]
    if not named:
        return None, Doubt.UNKNOWN if unknown else Doubt.UNREAD
    title, doubt = max(
        named, key=lambda each: (not each[1], each[1] is not Doubt.SMALL_PRINT, each[0].match.evidence)
    )
    if doubt or title.match.name in searches[0].lexicon.double_ended:
        return title, doubt
    if unknown and not _in_place(title, searches[0].card, usual):
        return title, Doubt.SMALL_PRINT
    longer = searches[0].lexicon.containing(letters_of(title.match.name or ""))
    for other, other_doubt in named:
        if np.linalg.norm(other.corners.mean(0) - title.corners.mean(0)) < 3 * title.height:
            same = other.match.name == title.match.name
            if other.match.name in longer or (same and longer and other_doubt is Doubt.PART):
                return title, Doubt.PART
            if not same and other.match.evidence > title.match.evidence - 2:
                return title, Doubt.FAINT
    return title, None


def _choose(
    search: Search, others: list[Quad], usual: list[TitlePlace]
) -> tuple[SeenTitle | None, Doubt | None]:
    titles = [title for title in search.titles if not _belongs_elsewhere(title, search.card, others, usual)]
    # Lines that spell a longer name together do not also spell a shorter one.
    titles = [
        title
        for title in titles
        if not any(
            set(title.lines) < set(t.lines)
            and t.match.name != title.match.name
            and t.match.evidence > title.match.evidence
            for t in titles
        )
    ]
    if not titles:
        return None, Doubt.UNREAD
    # A park's card may mention an ocean, but a transport's names no park.
    ends = [title for title in titles if title.match.name in search.lexicon.double_ended]
    if any(title.match.clear and title not in ends for title in titles):
        titles = [title for title in titles if title not in ends]
    tallest = max(title.height for title in titles)
    large = [title for title in titles if title.height >= thresholds.SMALL_PRINT * tallest]
    best = max(
        large, key=lambda t: (_in_place(t, search.card, usual), t.match.clear, t.height, t.match.evidence)
    )
    in_place = _in_place(best, search.card, usual)
    explained = {line for title in titles if title.match.name == best.match.name for line in title.lines}
    explained |= {line for title in ends for line in title.lines}
    unexplained = [line for line in search.lines if line not in explained and line not in search.fillers]
    words = [line for line in unexplained if line.seen and line.seen.legible]
    other_words = max((line.height for line in words if not _shared(line.centre, others)), default=0)
    if not in_place and best.height < thresholds.SMALL_PRINT * other_words:
        return None, Doubt.UNKNOWN  # larger words that name nothing mean an unknown card
    if not best.match.clear or search.blind:
        return best, Doubt.FAINT
    if best.match.name in search.lexicon.double_ended:
        return best, None
    rival = any(
        t.match.name != best.match.name and t.match.clear and t.height > 0.87 * best.height for t in large
    )
    out_of_place = not in_place and (
        len(usual) >= 2 or _shared(best.corners.mean(0), others) or _in_prose(search, best)
    )
    rival = rival or best.height < thresholds.SMALLER_PRINT * other_words
    if (rival and not in_place) or (out_of_place and not _stands_out(best, unexplained, usual, search.card)):
        return best, Doubt.SMALL_PRINT
    bare = min(
        (t for t in titles if t.match.name == best.match.name and set(t.lines) <= set(best.lines)),
        key=lambda t: len(t.lines),
    )
    if may_go_on(search, bare, unexplained, usual):
        return best, Doubt.PART
    return best, None


def _in_place(title: SeenTitle, card: Quad, usual: list[TitlePlace]) -> bool:
    place = TitlePlace.of(title, card)
    alike = [place.level_with(each) and place.height > 0.6 * each.height for each in usual]
    # Print beside the outline is level with the titles too, but is the neighbour's.
    return 0 < place.left + place.right < 2 and bool(alike) and 3 * sum(alike) >= len(alike)


def _shared(point: Floats, others: list[Quad]) -> bool:
    return any(contains(other, point) for other in others)


def _belongs_elsewhere(title: SeenTitle, card: Quad, others: list[Quad], usual: list[TitlePlace]) -> bool:
    """Where cards overlap, print lies within both outlines. It is the card's on which it sits as a title."""
    sharing = [other for other in others if _shared(title.corners.mean(0), [other])]
    return any(_misfit(title, other, usual) < _misfit(title, card, usual) for other in sharing)


def _misfit(title: SeenTitle, card: Quad, usual: list[TitlePlace]) -> float:
    place = TitlePlace.of(title, card)
    outside = max(0, -place.left, place.right - 1, -place.top, place.bottom - 1)
    apart = (abs(place.top - each.top) + abs(place.left - each.left) / 2 for each in usual)
    return 3 * outside + min(apart, default=min(place.top, 1 - place.bottom) + place.left / 2)


def _in_prose(search: Search, title: SeenTitle) -> bool:
    around = (other for line in title.lines for other in search.neighbours(line) if other not in title.lines)
    return any(other not in search.fillers and other.height > 0.8 * title.height for other in around)


def _stands_out(title: SeenTitle, unexplained: list[TextLine], usual: list[TitlePlace], card: Quad) -> bool:
    """Whether it is a title by its size alone."""
    words = [line.height for line in unexplained if line.length > 2 * line.height]
    least = 0.8 * float(np.median([each.height for each in usual])) if usual else 0
    return title.height > 1.15 * max(words, default=0) and TitlePlace.of(title, card).height >= least
