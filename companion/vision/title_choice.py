"""Choosing a card's title among the names found on it, and deciding whether to trust it."""

from dataclasses import dataclass

import numpy as np

from companion.vision import thresholds
from companion.vision.arrays import Floats, Quad
from companion.vision.geometry import contains, rectangle, sides, straighten, within
from companion.vision.lexicon import letters_of
from companion.vision.lines import Line, facing, fractions, same_size
from companion.vision.reading import Doubt
from companion.vision.title_search import Search, Title


@dataclass(frozen=True)
class Place:
    """Where a title stands, in fractions of its card turned so that the title is upright."""

    left: float
    top: float
    right: float
    bottom: float
    height: float
    """Of one line."""
    pitch: float
    """The width of a letter, in line heights."""

    @classmethod
    def of(cls, title: Title, card: Quad) -> "Place":
        upright = facing(card, title.direction)
        corners = fractions(upright, title.corners)
        pitch = sum(line.length / line.height for line in title.lines) / (len(title.match.spelling) + 1)
        left, top, right, bottom = (float(edge) for edge in (*corners.min(0), *corners.max(0)))
        return cls(left, top, right, bottom, title.height / sides(upright)[1], pitch)

    def level_with(self, other: "Place") -> bool:
        reach = 0.5 * min(self.height, other.height)
        return self.top < other.bottom + reach and other.top < self.bottom + reach

    def lines_up_with(self, other: "Place") -> bool:
        """Whether the two share a left end, a middle or a right end."""
        left, right = self.left - other.left, self.right - other.right
        return min(abs(left), abs(right), abs(left + right) / 2) < 0.045


def conclude(
    searches: list[Search], others: list[Quad], usual: list[Place]
) -> tuple[Title | None, Doubt | None]:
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


def _choose(search: Search, others: list[Quad], usual: list[Place]) -> tuple[Title | None, Doubt | None]:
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
    tallest = max(title.height for title in titles)
    large = [title for title in titles if title.height >= thresholds.SMALL_PRINT * tallest]
    best = max(
        large, key=lambda t: (_in_place(t, search.card, usual), t.match.clear, t.height, t.match.evidence)
    )
    in_place = _in_place(best, search.card, usual)
    explained = {line for title in titles if title.match.name == best.match.name for line in title.lines}
    unexplained = [line for line in search.lines if line not in explained and line not in search.fillers]
    if not in_place and any(
        _overshadows(line, best) and not _shared(line.centre, others) for line in unexplained
    ):
        return None, Doubt.UNKNOWN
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
    if (rival and not in_place) or (out_of_place and not _stands_out(best, unexplained, usual, search.card)):
        return best, Doubt.SMALL_PRINT
    bare = min(
        (t for t in titles if t.match.name == best.match.name and set(t.lines) <= set(best.lines)),
        key=lambda t: len(t.lines),
    )
    if _may_go_on(search, bare, unexplained, others, usual):
        return best, Doubt.PART
    return best, None


def _in_place(title: Title, card: Quad, usual: list[Place]) -> bool:
    place = Place.of(title, card)
    alike = [place.level_with(each) and place.height > 0.6 * each.height for each in usual]
    # Print beside the outline is level with the titles too, but is the neighbour's.
    return 0 < place.left + place.right < 2 and bool(alike) and 3 * sum(alike) >= len(alike)


def _shared(point: Floats, others: list[Quad]) -> bool:
    return any(contains(other, point) for other in others)


def _belongs_elsewhere(title: Title, card: Quad, others: list[Quad], usual: list[Place]) -> bool:
    """Where cards overlap, print lies within both outlines. It is the card's on which it sits as a title."""
    sharing = [other for other in others if _shared(title.corners.mean(0), [other])]
    return any(_misfit(title, other, usual) < _misfit(title, card, usual) for other in sharing)


def _misfit(title: Title, card: Quad, usual: list[Place]) -> float:
    place = Place.of(title, card)
    outside = max(0, -place.left, place.right - 1, -place.top, place.bottom - 1)
    apart = (abs(place.top - each.top) + abs(place.left - each.left) / 2 for each in usual)
    return 3 * outside + min(apart, default=min(place.top, 1 - place.bottom) + place.left / 2)


def _overshadows(line: Line, title: Title) -> bool:
    """Larger words that name nothing mean an unknown card, on which `title` is only small print."""
    return bool(line.seen and line.seen.legible and title.height < thresholds.SMALL_PRINT * line.height)


def _in_prose(search: Search, title: Title) -> bool:
    around = (other for line in title.lines for other in search.neighbours(line) if other not in title.lines)
    return any(other not in search.fillers and other.height > 0.8 * title.height for other in around)


def _stands_out(title: Title, unexplained: list[Line], usual: list[Place], card: Quad) -> bool:
    """Whether it is a title by its size alone."""
    words = [line.height for line in unexplained if line.length > 2 * line.height]
    least = 0.8 * float(np.median([each.height for each in usual])) if usual else 0
    return title.height > 1.15 * max(words, default=0) and Place.of(title, card).height >= least


def _may_go_on(
    search: Search, title: Title, unexplained: list[Line], others: list[Quad], usual: list[Place]
) -> bool:
    """Whether the title could be part of a longer one whose rest is hidden or was not read."""
    around = [other for line in title.lines for other in search.neighbours(line) if other in unexplained]
    alike = [other for other in around if same_size(other.height, title.height) and other.seen]
    if any(other.seen and other.seen.legible and other.seen.letters < 12 for other in alike):
        return True
    longer = search.lexicon.containing(title.match.spelling)
    if not longer:
        return False
    place = Place.of(title, search.card)
    if len(usual) >= 3 and 2 * sum(place.lines_up_with(each) for each in usual) < len(usual):
        return True
    first, last = title.lines[0], title.lines[-1]
    ends = [(first, -1)] * any(not search.lexicon.begins(name, title.match.spelling) for name in longer)
    ends += [(last, 1)] * any(not search.lexicon.ends(name, title.match.spelling) for name in longer)
    if any(_covered(search, line, side, others) for line, side in ends):
        return True
    wraps = any(" " in name for name in longer)
    if wraps and any(
        not (other.seen and other.seen.legible) and other.height > 0.7 * title.height for other in around
    ):
        return True
    # A second line could lie behind the holder's lip, unless the deck's titles all end on this level.
    return (
        wraps
        and place.bottom + 0.5 * place.height > 1
        and not any(line in search.fillers for line in search.neighbours(last))
    )


def _covered(search: Search, line: Line, side: int, others: list[Quad]) -> bool:
    """Whether the ground changes just beyond one end of the line, as under a thumb, a die or glare."""
    reach = 0.55 * line.height / line.length
    beyond = within(
        line.quad, rectangle(1, 0.2, 1 + reach, 0.8) if side > 0 else rectangle(-reach, 0.2, 0, 0.8)
    )
    middle = beyond.mean(0)
    if (middle < 0).any() or (middle >= search.pixels.shape[1::-1]).any():
        return True
    if np.abs(fractions(search.card, middle) - 0.5).max() > 0.42:
        return False  # no room for more
    rim = straighten(search.pixels, line.quad, 48, 16)[[1, 2, -3, -2]].reshape(-1, 3).astype(float)
    flank = np.median(straighten(search.pixels, beyond, 6, 6).reshape(-1, 3), axis=0)
    nearest = np.percentile(np.abs(rim - flank).max(axis=1), 15)
    return bool(nearest > thresholds.GROUND_CHANGE * max(rim.mean(), 80))
