"""The print in one photo. A line is read when it is first asked for, with all the others asked for then."""

from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import (
    contains,
    homography,
    overlap,
    project,
    rectangle,
    sides,
    size_of,
    straighten,
    turned,
    widened,
    within,
)
from companion.vision.runtime import in_parallel
from companion.vision.text.lines import TextLine
from companion.vision.text.ocr import Ocr
from companion.vision.text.prints import Print
from companion.vision.text.recogniser import Recogniser, Way
from companion.vision.text.shake import unshake
from companion.vision.text.spotter import Spotter
from companion.vision.views import MULTIPLE, view_of

MAY_BE_TURNED = 0.15  # the chance from which a line is read the other way up too
# Beside ten such lines, up to four seem mirrored on a real photo, and ten or more in a mirror.
PLAINLY_UPRIGHT = 0.98
CLOSER_WINDOW = rectangle(-0.08, -0.45, 1.08, 1.08)  # the titles of cards tucked under it show above it
SQUEEZE = 0.65  # of a line for the large recogniser, whose time goes with the width
MOST_IN_ANY_SCRIPT = 60  # lines of one photo
NOTHING = Print.of([""], np.ones((1, 1)))


class Look(Enum):
    """A look at single cards. Print that the spotter misses at one size, it often finds at another."""

    CLOSER = auto()
    LAST = auto()
    """Camera shake is undone for this one."""


class Allowance(NamedTuple):
    """What a photo's doubtful cards may cost."""

    closer: tuple[int, int] = 14, 330
    """So many cards, at so many pixels across."""
    last: tuple[int, int] = 4, 200
    second_opinions: int = 16
    """Lines, each of which costs 25 of our own recogniser's."""


ANY_CARDS = Allowance()


class Page:
    def __init__(
        self,
        pixels: Pixels,
        lines: list[TextLine],
        spotter: Spotter,
        recogniser: Recogniser,
        ocr: Ocr,
        allowance: Allowance = ANY_CARDS,
    ) -> None:
        self.pixels, self._spotter, self._recogniser, self._ocr = pixels, spotter, recogniser, ocr
        self._sharp, self._allowance = pixels, allowance
        self._mirrored = self._upright = self._second_opinions = self._in_any_script = 0
        self._looked_at: dict[Look, list[Quad]] = {look: [] for look in Look}
        self._set_lines(lines)

    @property
    def is_mirrored(self) -> bool:
        """By the lines read so far. Mirrored LOCK may then pass for ROCK."""
        return self._mirrored >= max(3, 0.7 * self._upright)

    def read(self, lines: Iterable[TextLine]) -> None:
        """Each line is left `seen`, and standing the way up that it reads."""
        unread = [line for line in dict.fromkeys(lines) if line.seen is None]
        readings = dict(
            zip(unread, self._recogniser.read(self._sharp, [line.quad for line in unread]), strict=True)
        )
        turnable = [line for line, (_, ways) in readings.items() if ways[Way.UPSIDE_DOWN] > MAY_BE_TURNED]
        others = self._recogniser.read(self._sharp, [turned(line.quad, 2) for line in turnable])
        for line, other in zip(turnable, others, strict=True):
            if other[1][Way.UPRIGHT] > readings[line][1][Way.UPRIGHT]:
                line.turn()
                readings[line] = other
        for line, (seen, ways) in readings.items():
            line.seen = NOTHING if max(ways[Way.UPSIDE_DOWN], ways[Way.MIRRORED]) > 0.9 else seen
            self._mirrored += bool(ways[Way.MIRRORED] > 0.5)
            self._upright += bool(ways[Way.UPRIGHT] > PLAINLY_UPRIGHT)

    def read_along(self, lines: Iterable[TextLine], direction: Floats) -> None:
        """Those that were read against `direction` are read with it instead: ZION upside down is NOIZ."""
        against = [line for line in lines if line.seen and line.direction @ direction < -0.5]
        others = self._recogniser.read(self._sharp, [turned(line.quad, 2) for line in against])
        for line, (seen, ways) in zip(against, others, strict=True):
            if ways[Way.UPRIGHT] > MAY_BE_TURNED:
                line.turn()
                line.seen = seen

    def read_in_any_script(self, lines: Iterable[TextLine]) -> None:
        """By the large recogniser alone, which cannot tell which way up print is, and so reads both."""
        unread = [line for line in dict.fromkeys(lines) if line.seen is None]
        unread = unread[: MOST_IN_ANY_SCRIPT - self._in_any_script]
        self._in_any_script += len(unread)

        def both_ways(line: TextLine) -> list[Print]:
            return [self._ocr.recognise(self._sharp, turned(line.quad, turn), SQUEEZE) for turn in (0, 2)]

        for line, (seen, other) in zip(unread, in_parallel(both_ways, unread), strict=True):
            if other.confidence > seen.confidence:
                line.turn()
            line.seen = line.checked = max(seen, other, key=lambda each: each.confidence)

    def read_again(self, lines: Iterable[TextLine]) -> None:
        """By the large recogniser, as far as the photo's allowance goes."""
        fresh = [line for line in dict.fromkeys(lines) if line.checked is None]
        fresh = fresh[: self._allowance.second_opinions - self._second_opinions]
        self._second_opinions += len(fresh)
        prints = in_parallel(lambda line: self._ocr.recognise(self._sharp, line.quad, SQUEEZE), fresh)
        for line, seen in zip(fresh, prints, strict=True):
            line.checked = seen

    def look_at(self, cards: Sequence[Quad], keep: Collection[TextLine], look: Look) -> bool:
        """Spot the lines of these upright cards anew, straightened. False if none is left to look at.

        A new line replaces those that it lies on, but gives way to one of `keep`.
        """
        earlier = self._looked_at[look]
        cards = [card for card in cards if all(overlap(card, other) < 0.7 for other in earlier)]
        most, side = self._allowance.last if look is Look.LAST else self._allowance.closer
        cards = cards[: most - len(earlier)]
        earlier += cards
        if look is Look.LAST and cards:
            self._sharp = self._sharp.copy()
            for card in cards:
                unshake(self.pixels, card, self._sharp)
        fresh: list[TextLine] = []
        for line in (line for card in cards for line in self._spot_on(card, side)):
            fresh += [line] * (not any(line.lies_on(other) for other in (*keep, *fresh)))
        self._set_lines([old for old in self.lines if not any(old.lies_on(line) for line in fresh)] + fresh)
        return bool(cards)

    def bears_print(self, strip: Quad) -> bool:
        """Whether there are letters in a place where no line was spotted."""
        ((seen, _),) = self._recogniser.read(self._sharp, [strip])
        return seen.letters >= 3 and seen.confidence > 0.6

    def beside(self, line: TextLine) -> list[TextLine]:
        """The lines that could go before or after `line`."""
        if line not in self._beside:
            near = np.abs(self._middles - line.middle) < (self._lengths + line.length) / 2 + 2 * line.height
            others = (self.lines[at] for at in np.flatnonzero(near))
            self._beside[line] = [other for other in others if other is not line and line.adjoins(other)]
        return self._beside[line]

    def _spot_on(self, card: Quad, side: int) -> list[TextLine]:
        region, zoom = within(card, CLOSER_WINDOW), side / size_of(card)
        width, height = (max(1, round(side * zoom / MULTIPLE)) * MULTIPLE for side in sides(region))
        to_photo = homography(rectangle(0, 0, width, height), region)
        lines = self._spotter.spot(view_of(straighten(self._sharp, region, width, height), 1))
        placed = (TextLine(project(line.quad, to_photo), line.ink, title=line.title) for line in lines)
        inner = within(region, widened(-0.03))  # lines at the window's edge may be cut
        return [line for line in placed if contains(inner, line.centre)]

    def _set_lines(self, lines: list[TextLine]) -> None:
        self.lines = lines
        self._middles, self._lengths = (
            np.array([each.middle for each in lines]),
            np.array([each.length for each in lines]),
        )
        self._beside: dict[TextLine, list[TextLine]] = {}
