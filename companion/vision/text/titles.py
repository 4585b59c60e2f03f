"""The names that a photo's lines spell, and where on a card each stands."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from companion.vision.arrays import Floats, Quad
from companion.vision.geometry import facing, fractions, sides
from companion.vision.text.confidence import (
    WELL_READ,
    Legibility,
    chance_of_reading,
    is_near_enough,
    legibility_of,
)
from companion.vision.text.lexicon import Lexicon, Match
from companion.vision.text.lines import TextLine
from companion.vision.text.page import Page
from companion.vision.text.prints import Print

MOST_LINES = 4  # that one title runs over
LEAST_CHANCE, LEAST_EVIDENCE = 0.02, -2  # of having been read rightly; and in nats
SLACK = 20  # of likeness: a faint line costs this much of it, and may still belong to the title
Run = tuple[TextLine, ...]
Prints = tuple[Print | None, ...]


@dataclass(frozen=True, eq=False)
class SeenTitle:
    """Lines that together spell one of the deck's names, or one of its fillers."""

    match: Match
    lines: Run
    legibility: Legibility
    read: float
    """The chance that it was read rightly."""

    @property
    def clear(self) -> bool:
        parts = (self.match, self.match.telling or self.match)
        return self.read >= WELL_READ and all(map(is_near_enough, parts))

    @cached_property
    def height(self) -> float:
        return max(line.height for line in self.lines)

    @property
    def direction(self) -> Floats:
        return self.lines[0].direction

    @cached_property
    def corners(self) -> Floats:
        return np.concatenate([line.quad for line in self.lines])

    @cached_property
    def centre(self) -> Floats:
        return np.asarray(self.corners.mean(axis=0))


@dataclass
class Spelling:
    """Finds the titles among the lines of a page that have been read so far."""

    page: Page
    lexicon: Lexicon
    _known: dict[tuple[Run, Prints], list[SeenTitle]] = field(default_factory=dict)

    def titles(self) -> list[SeenTitle]:
        """Without those that are only a part of a longer name."""
        runs: list[Run] = [(line,) for line in self.page.lines if _has_words(line)]
        for run in runs:
            if len(run) < MOST_LINES and len(_text(run)) < self.lexicon.longest:
                after = (each for each in self.page.beside(run[-1]) if each not in run and _has_words(each))
                runs += [(*run, each) for each in after if run[-1].leads_to(each)]
        found = [title for run in runs for title in self._titles_of(run)]
        longer = [title for title in found if len(title.lines) > 1]
        return [title for title in found if not any(_is_part(title, whole) for whole in longer)]

    def _titles_of(self, run: Run) -> list[SeenTitle]:
        key = run, tuple(each for line in run for each in (line.seen, line.checked))
        if key not in self._known:
            self._known[key] = self._spelt(run) if self._is_helped(run) else []
        return self._known[key]

    def _spelt(self, run: Run) -> list[SeenTitle]:
        own, second = self.lexicon.match([line.seen for line in run if line.seen]), None
        if any(line.checked not in (None, line.seen) for line in run):
            second = self.lexicon.match([each for line in run if (each := line.checked or line.seen)])
        readings = [
            (match, legibility_of(match, other, second=match is second))
            for match, other in ((own, second), (second, own))
            if match and match.evidence > LEAST_EVIDENCE
        ]
        titles = (SeenTitle(match, run, each, chance_of_reading(match, each)) for match, each in readings)
        return [title for title in titles if title.read >= LEAST_CHANCE]

    def _is_helped(self, run: Run) -> bool:
        """Whether the run comes about as near a name as it does without its first line, or its last."""
        prints = [each for line in run if (each := line.checked or line.seen)]
        if len(_text(run)) < min(3, self.lexicon.shortest):
            return False
        parts = (prints[1:], prints[:-1]) if len(run) > 1 else ()
        return all(self.lexicon.likeness(prints) > self.lexicon.likeness(part) - SLACK for part in parts)


def _has_words(line: TextLine) -> bool:
    """A stray letter is as likely an icon or the art."""
    return any(each and len(each.text) >= 2 for each in (line.seen, line.checked))


def _text(run: Run) -> str:
    return "".join(each.text for line in run if (each := line.checked or line.seen))


def _is_part(title: SeenTitle, whole: SeenTitle) -> bool:
    if not set(title.lines) < set(whole.lines):
        return False
    better = whole.match.evidence > title.match.evidence and whole.match.name != title.match.name
    # A long name fits so many letters that it still gains with the next card's title in place of a line.
    foreign = title.clear and not whole.clear and title.match.spelling not in whole.match.spelling
    return better and not foreign


@dataclass(frozen=True)
class TitlePlace:
    """Where a title stands, in fractions of its card turned so that the title is upright."""

    left: float
    top: float
    right: float
    bottom: float
    height: float
    """Of one line."""
    lines: int = 1
    name: str = ""

    @classmethod
    def of(cls, title: SeenTitle, card: Quad) -> "TitlePlace":
        upright = facing(card, title.direction)
        xs, ys = fractions(upright, title.corners).T.tolist()
        height = title.height / sides(upright)[1]
        return cls(min(xs), min(ys), max(xs), max(ys), height, len(title.lines), title.match.name or "")

    def level_with(self, other: "TitlePlace") -> bool:
        reach = 0.3 * min(self.height, other.height)
        return self.top < other.bottom + reach and other.top < self.bottom + reach

    def lines_up_with(self, other: "TitlePlace") -> bool:
        """Whether the two share a left end, a middle or a right end."""
        left, right = self.left - other.left, self.right - other.right
        return min(abs(left), abs(right), abs(left + right) / 2) < 0.045
