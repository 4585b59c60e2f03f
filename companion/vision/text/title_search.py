"""Searching one card's lines for its title."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from companion.vision import thresholds
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import turned
from companion.vision.text.lexicon import Lexicon, Match
from companion.vision.text.lines import TextLine, fractions, same_size
from companion.vision.text.ocr import Ocr, Print

MOST_LINES = 4  # that one title runs over


@dataclass(frozen=True, eq=False)
class SeenTitle:
    """Lines that together spell one of the deck's names."""

    match: Match
    lines: tuple[TextLine, ...]

    @property
    def height(self) -> float:
        return max(line.height for line in self.lines)

    @property
    def direction(self) -> Floats:
        return self.lines[0].direction

    @property
    def corners(self) -> Floats:
        return np.concatenate([line.quad for line in self.lines])


@dataclass
class Search:
    """One pass over a card's `lines`. `titles` grows as they are read."""

    ocr: Ocr
    lexicon: Lexicon
    pixels: Pixels
    card: Quad
    lines: list[TextLine]
    squeeze: float
    blind: bool = False
    """Whether `lines` were guessed, so that nothing is known of the print around them."""
    quick: bool = False
    titles: list[SeenTitle] = field(default_factory=list)
    fillers: list[TextLine] = field(default_factory=list)

    def run(self, direction: Floats, *, most: int, flip: bool, near: Floats | None = None) -> "Search":
        """Read up to `most` lines along `direction`, and against it too if `flip`.

        The likeliest titles go first, or the lines level with the point `near`.
        """

        def rank(line: TextLine) -> float:
            if near is None:
                return -self._promise(line)
            return abs(float((line.centre - near) @ (-direction[1], direction[0]))) - min(
                line.length, 3 * line.height
            )

        for line in sorted(self.lines, key=rank)[:most]:
            if any(self._settles(title) and line.height < 1.2 * title.height for title in self.titles):
                continue
            if line.seen is None:
                line.face(direction)
            seen = self._read(line)
            if flip and not self._is_upright(seen) and not line.both_ways:
                line.both_ways = True
                other = self.ocr.recognise(self.pixels, turned(line.quad, 2), self.squeeze, quick=self.quick)
                if self._worth(other) > self._worth(seen):
                    line.quad, line.seen, seen = turned(line.quad, 2), other, other
            if seen.legible:
                direction = line.direction
            self._spell_from(line)
        return self

    def neighbours(self, line: TextLine) -> Iterator[TextLine]:
        """The lines that could go before or after `line`."""
        for other in self.lines:
            ahead = other if other.direction @ line.direction > 0 else TextLine(turned(other.quad, 2))
            if other is not line and (line.leads_to(other) or ahead.leads_to(line)):
                yield other

    def _settles(self, title: SeenTitle) -> bool:
        plain = title.match.clear or title.match.evidence >= thresholds.PLAIN_EVIDENCE
        return plain and title.match.name not in self.lexicon.double_ended

    def _promise(self, line: TextLine) -> float:
        """Titles are large, short, near an edge, and outside paragraphs."""
        shape = line.length / line.height
        off_centre = float(np.abs(fractions(self.card, line.centre) - 0.5).max())
        crowd = sum(other.length > 7 * other.height for other in self.neighbours(line))
        too_long = shape > 0.55 * self.lexicon.longest + 2 > 2
        return (
            line.height
            * line.ink**3
            * (1 + 2 * off_centre)
            * 0.8**crowd
            * (0.55 if shape < 1.4 or too_long else 1)
        )

    def _read(self, line: TextLine) -> Print:
        if line.seen is None:
            line.seen = self.ocr.recognise(self.pixels, line.quad, self.squeeze, quick=self.quick)
        return line.seen

    def _is_upright(self, seen: Print) -> bool:
        """The recogniser reads upside-down print too, only less surely, so legible is not enough."""
        long = seen.letters > self.lexicon.longest
        return (seen.letters >= 3 and seen.confidence >= thresholds.UPRIGHT_CONFIDENCE) or (
            long and seen.legible
        )

    def _worth(self, seen: Print) -> float:
        match = self.lexicon.match([seen])
        named = max(0.0, match.evidence) if match else 0
        return named + min(seen.letters, 4) * -float(np.log(1.0001 - seen.confidence))

    def _spell_from(self, line: TextLine) -> None:
        """Note the names that `line` spells, alone or with the lines around it."""
        alone = self._note((line,))
        seen = self._read(line)
        complete = alone is not None and alone.clear and not self.lexicon.containing(alone.spelling)
        if not complete and not self.lexicon.holds(seen.text):
            return
        block, waiting = [line], [line]
        while waiting and len(block) < 2 * MOST_LINES:
            for other in self.neighbours(waiting.pop(0)):
                # A whole name is extended only by print of its own size, which may make it another card's.
                if other in block or (complete and not same_size(other.height, line.height)):
                    continue
                if not (other.seen and other.seen.legible):
                    other.face(line.direction)
                block.append(other)
                if self.lexicon.holds(self._read(other).text) and not complete:
                    waiting.append(other)
        runs: list[tuple[TextLine, ...]] = [(each,) for each in block]
        for run in runs:
            self._note(run)
            if len(run) < MOST_LINES:
                runs += [(*run, each) for each in block if each not in run and run[-1].leads_to(each)]

    def _note(self, run: tuple[TextLine, ...]) -> Match | None:
        if any(title.lines == run for title in self.titles):
            return next(title.match for title in self.titles if title.lines == run)
        prints = [self._read(line) for line in run]
        match = self.lexicon.match(prints) if all(each.letters for each in prints) or len(run) == 1 else None
        if match is None or match.evidence < thresholds.NAMED_EVIDENCE:
            return None
        if match.name is None:
            self.fillers += run
        else:
            self.titles.append(SeenTitle(match, run))
        return match
