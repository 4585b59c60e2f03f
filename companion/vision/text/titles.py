"""Naming a photo's cards by their titles: cheap readings first, and costly ones only for doubtful cards."""

from collections.abc import Callable

import numpy as np

from companion.vision import thresholds
from companion.vision.arrays import Pixels, Quad
from companion.vision.finder import CLEAR, LIKELY
from companion.vision.geometry import area, shared_area
from companion.vision.reading import Doubt, FoundCard
from companion.vision.runtime import in_parallel
from companion.vision.text.inspection import Guide, Inspection
from companion.vision.text.lexicon import Lexicon
from companion.vision.text.lines import fractions, heading
from companion.vision.text.ocr import Ocr
from companion.vision.text.title_place import TitlePlace

SCOUTS = 6  # cards searched whole, two at a time, before concluding that the deck keeps no titles
EXEMPLARS = 9  # titles enough to know the deck's layout by
EXEMPLARY = 0.55  # of the best outline's score: one far less clear may be a board's territory, with a name
CAMERA_DIRECTION = np.array([0.98, -0.2])  # left to right; print along a card's edge more often runs upwards


class TitleReading:
    """A deck keeps its titles in one place, which the first few cards show.

    A `thorough` reading takes no short cut by that, and gives up on no doubtful card.
    """

    def __init__(
        self, ocr: Ocr, lexicon: Lexicon, pixels: Pixels, cards: list[FoundCard], *, thorough: bool
    ) -> None:
        self._lexicon, self._thorough = lexicon, thorough
        self._least_score = EXEMPLARY * max((card.score for card in cards), default=0)
        self.inspections = [
            Inspection(ocr, lexicon, pixels, card, _overlapping(card, cards)) for card in cards
        ]

    def read(self) -> list[FoundCard]:
        scouts = self._scout()
        if self._lexicon.names:
            if self._settled() and not self._thorough:
                rest = [each for each in self.inspections if each.doubt]
                self._each(Inspection.search_place, rest)
                # The others may show that a scout took small print for its title.
                self._each(
                    Inspection.search_place, [each for each in scouts if each.doubt and each not in rest]
                )
            self._each(Inspection.read_again, self._faint())
            self._each(
                Inspection.search_whole, [each for each in self._doubtful() if not each.searched_whole]
            )
            self._each(Inspection.read_again, self._faint())
            self._each(Inspection.search_closely, self._doubtful())
            self._each(Inspection.search_across, self._untitled())
            pale = [e for e in self._doubtful() if not e.title or (self._thorough and e.doubt is Doubt.FAINT)]
            self._each(Inspection.search_boldly, pale)
            self._each(Inspection.search_blindly, [each for each in self._doubtful() if not each.title])
        return [each.card if self._borrowed(each) else each.result() for each in self.inspections]

    def _borrowed(self, inspection: Inspection) -> bool:
        """Whether its title is the very print that lies further inside a card beside it."""
        title, card = inspection.title, inspection.card.corners
        if title is None:
            return False
        middle = title.corners.mean(0)

        def outside(quad: Quad) -> float:
            return float(np.abs(fractions(quad, middle) - 0.5).max())

        return outside(card) > 0.45 and any(
            other.title is not None
            and np.linalg.norm(other.title.corners.mean(0) - middle) < title.height
            and shared_area(other.card.corners, card) < 0.3 * area(card)
            and outside(other.card.corners) < outside(card)
            for other in self.inspections
        )

    def _scout(self) -> list[Inspection]:
        scouts = sorted(self.inspections, key=lambda each: (bool(each.overlapping), -each.card.score))
        for start in range(0, SCOUTS, 2):
            self._each(Inspection.search_whole, scouts[start : start + 2])
            if self._settled() or (not self._lexicon.names and any(each.result().worded for each in scouts)):
                break
        return scouts[:SCOUTS]

    def _each(self, search: Callable[[Inspection, Guide], None], inspections: list[Inspection]) -> None:
        if not inspections:
            return
        unguided = [each for each in self.inspections if len(self._usual(each)) < 3]
        in_parallel(lambda each: search(each, self._guide(each)), inspections)
        # What these cards show of the deck may settle a card that was judged without, or unsettle it.
        for inspection in inspections + unguided:
            inspection.decide(self._usual(inspection))

    def _doubtful(self) -> list[Inspection]:
        """The cards for which another, costlier search may help."""
        return [each for each in self.inspections if each.doubt and self._worth_more(each)]

    def _worth_more(self, each: Inspection) -> bool:
        plain = each.title is not None and each.title.match.evidence >= thresholds.PLAIN_EVIDENCE
        if plain and each.reread and each.doubt is Doubt.FAINT and not self._thorough:
            return False  # the right line has been read three times
        if not each.searched_whole:
            return True
        printed = any(
            line.seen and line.seen.letters > 2 for search in each.searches for line in search.lines
        )
        convincing = each.title is not None or each.card.score >= (LIKELY if printed else 0.9 * CLEAR)
        return convincing and not each.card.pictured

    def _untitled(self) -> list[Inspection]:
        """Clear cards whose print may run along an edge, since too few titles show how the deck's do."""
        if len(self._settled()) >= 3 and not self._thorough:
            return []
        return [each for each in self._doubtful() if not each.title and each.card.score >= LIKELY]

    def _faint(self) -> list[Inspection]:
        return [
            e for e in self.inspections if e.doubt is Doubt.FAINT and not e.reread and not e.card.pictured
        ]

    def _settled(self) -> list[Inspection]:
        sure = ((e, e.title) for e in self.inspections if not e.doubt and e.card.score >= self._least_score)
        return [each for each, title in sure if title and title.match.name not in self._lexicon.double_ended]

    def _usual(self, but: Inspection) -> list[TitlePlace]:
        return [each.place for each in self._settled()[:EXEMPLARS] if each.place and each is not but]

    def _guide(self, inspection: Inspection) -> Guide:
        card = inspection.card
        others = [each for each in self._settled() if each is not inspection]
        apart = [np.linalg.norm(each.card.corners.mean(0) - card.corners.mean(0)) for each in others]
        nearest = others[int(np.argmin(apart))].title if others else None
        direction = (
            heading(card.corners) if card.upright else nearest.direction if nearest else CAMERA_DIRECTION
        )
        named = [each.card.corners for each in self.inspections if each.title and each is not inspection]
        return Guide(direction, self._usual(inspection), named)


def _overlapping(card: FoundCard, cards: list[FoundCard]) -> list[Quad]:
    others = [each.corners for each in cards if each is not card and each.score >= min(LIKELY, card.score)]
    return [other for other in others if shared_area(other, card.corners) > 0.04 * area(other)]
