"""Naming cards by their titles: cheap readings first, and costly ones only for doubtful cards."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from companion.vision import thresholds
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.find import CLEAR, LIKELY
from companion.vision.geometry import area, contains, rectangle, shared_area, sides, widened, within
from companion.vision.lexicon import Lexicon
from companion.vision.lines import RIM, Line, facing, find_lines, heading
from companion.vision.ocr import Ocr
from companion.vision.photo import Photo
from companion.vision.reading import Card, Doubt
from companion.vision.rescue import band, steadied
from companion.vision.runtime import in_parallel
from companion.vision.title_choice import Place, choose
from companion.vision.title_search import Search, Title

# Sizes, in pixels, at which the text detector is shown things.
CARD_SIDE, CLOSE_CARD_SIDE, BOLD_CARD_SIDE, LINE_HEIGHT = 224, 288, 416, 20
WIDE_PITCH, WIDE_LINE_HEIGHT = 0.5, 12  # wide letters, such as capitals, are detected even when smaller
WIDE_RIM = 0.2  # the finder may outline a picture and leave out the title beside it
LETTER_PITCH = 0.36  # in line heights: wide titles are squeezed to this, which gives a letter two steps
COMMON_PLACE = (0.0, 0.17, 0.065)  # top, bottom and line height, tried when no card shows the deck's own
REREADINGS = ((0.0, 1.3), (0.1, 1.0))  # the share trimmed off a line's top and foot, and its squeeze
SCOUTS = 6  # cards searched whole, two at a time, before concluding that the deck keeps no titles


@dataclass(eq=False)
class Inspection:
    """What has been read of one card so far."""

    card: Card
    pixels: Pixels
    overlapping: list[Quad]
    searches: list[Search]
    title: Title | None = None
    doubt: Doubt | None = Doubt.UNREAD
    whole: bool = False
    reread: bool = False
    place: Place | None = None

    def result(self) -> Card:
        if self.title is None:
            words = [line for each in self.searches for line in each.lines if line.seen and line.seen.legible]
            if not words:
                return self.card
            largest = max(words, key=lambda line: line.height)
            return replace(
                self.card,
                corners=facing(self.card.corners, largest.direction),
                doubt=self.doubt,
                upright=True,
                worded=True,
            )
        corners, match = facing(self.card.corners, self.title.direction), self.title.match
        longer = self.searches[0].lexicon.containing(match.spelling) if self.doubt else []
        found = (
            self.title,
            *(title for each in self.searches for title in each.titles if title is not self.title),
        )
        return Card(
            corners,
            self.card.score,
            match.name,
            self.doubt,
            (*longer, *match.rivals),
            upright=True,
            titles=found,
            worded=True,
        )


class TitleReading:
    """The reading of one photo's titles. A deck keeps them in one place, which the first few cards show."""

    def __init__(self, ocr: Ocr, lexicon: Lexicon, photo: Photo, cards: list[Card]) -> None:
        self._ocr, self._lexicon, self._photo = ocr, lexicon, photo
        self._thorough = False
        self.inspections = [Inspection(card, photo.pixels, _overlapping(card, cards), []) for card in cards]

    def read(self, *, whole_cards: bool = False) -> list[Card]:
        """The cards, named. With `whole_cards`, none is read only where the others keep their titles."""
        self._thorough = whole_cards
        scouts = sorted(self.inspections, key=lambda each: (bool(each.overlapping), -each.card.score))[
            :SCOUTS
        ]
        for start in range(0, len(scouts), 2):
            self._each(self._search_whole, scouts[start : start + 2])
            if self._settled() or (not self._lexicon.names and any(each.result().upright for each in scouts)):
                break
        if self._lexicon.names:
            if self._settled() and not whole_cards:
                self._each(self._search_place, [each for each in self.inspections if each.doubt])
            self._each(self._read_again, self._faint())
            self._each(self._search_whole, [each for each in self._doubtful() if not each.whole])
            self._each(self._read_again, self._faint())
            self._each(self._search_closely, self._doubtful())
            self._each(
                self._search_boldly,
                [
                    each
                    for each in self._doubtful()
                    if not each.title or (whole_cards and each.doubt is Doubt.FAINT)
                ],
            )
            self._each(self._search_blindly, [each for each in self._doubtful() if not each.title])
        return [each.result() for each in self.inspections]

    def _search_whole(self, inspection: Inspection) -> None:
        card = inspection.card.corners
        lines = find_lines(self._ocr, self._photo.pixels, card, CARD_SIDE / np.sqrt(area(card)))
        search = Search(self._ocr, self._lexicon, self._photo.pixels, card, lines, 0.9)
        most = 5 if self._lexicon.names else 2
        inspection.searches.append(search.run(self._direction(inspection), most=most, flip=True))
        inspection.whole = True

    def _search_place(self, inspection: Inspection) -> None:
        card, place = self._as_usual(inspection)
        scale = (WIDE_LINE_HEIGHT if place.pitch > WIDE_PITCH else LINE_HEIGHT) / (
            place.height * sides(card)[1]
        )
        reach = 1.1 * place.height  # enough to notice a line above or below
        window = rectangle(-RIM, place.top - reach, 1 + RIM, place.bottom + reach)
        lines = find_lines(self._ocr, self._photo.pixels, card, scale, window)
        lines = [line for line in lines if abs(line.direction @ heading(card)) > 0.9]
        search = Search(
            self._ocr,
            self._lexicon,
            self._photo.pixels,
            card,
            lines,
            float(np.clip(LETTER_PITCH / place.pitch, 0.55, 1.0)),
        )
        middle = within(card, np.array([(place.left + place.right) / 2, (place.top + place.bottom) / 2]))
        inspection.searches.append(search.run(heading(card), most=2, flip=False, near=middle))

    def _read_again(self, inspection: Inspection) -> None:
        """A faint title's own lines once more, framed and stretched differently."""
        title, inspection.reread = inspection.title, True
        search = next(each for each in inspection.searches if title in each.titles)
        assert title is not None
        for trim, squeeze in REREADINGS:
            frame = rectangle(0, trim, 1, 1 - trim)
            fresh = [Line(within(line.quad, frame), line.ink) for line in title.lines]
            others = [line for line in search.lines if line not in title.lines]
            again = replace(
                search, lines=fresh + others, squeeze=squeeze, titles=[], fillers=list(search.fillers)
            )
            inspection.searches.append(again.run(title.direction, most=1, flip=False, near=fresh[0].centre))
            if any(each.match.clear for each in again.titles):
                break

    def _search_closely(self, inspection: Inspection) -> None:
        """Larger and wider, and with camera shake undone."""
        card = inspection.card.corners
        sharper = steadied(inspection.pixels, card)
        pixels = inspection.pixels = inspection.pixels if sharper is None else sharper
        scale = CLOSE_CARD_SIDE / np.sqrt(area(card))
        lines = find_lines(self._ocr, pixels, card, scale, widened(WIDE_RIM), reach=0.75 * WIDE_RIM)
        others = [each.card.corners for each in self.inspections if each.title and each is not inspection]
        lines = [
            line
            for line in lines
            if contains(card, line.centre) or not any(contains(other, line.centre) for other in others)
        ]
        search = Search(self._ocr, self._lexicon, pixels, card, lines, 1.1)
        inspection.searches.append(search.run(self._direction(inspection), most=4, flip=True))

    def _search_boldly(self, inspection: Inspection) -> None:
        """Larger still and with local contrast raised, for small or pale print."""
        card, pixels = inspection.card.corners, inspection.pixels
        lines = find_lines(self._ocr, pixels, card, BOLD_CARD_SIDE / np.sqrt(area(card)), bold=True)
        search = Search(self._ocr, self._lexicon, pixels, card, lines, 1.0)
        inspection.searches.append(search.run(self._direction(inspection), most=3, flip=True))

    def _search_blindly(self, inspection: Inspection) -> None:
        """Read the title's likeliest place, whether or not print is detected there."""
        card = facing(inspection.card.corners, self._direction(inspection))
        top, bottom, height = COMMON_PLACE
        if self._usual(inspection):
            place = self._as_usual(inspection)[1]
            top, bottom, height = (
                place.top - 0.6 * place.height,
                place.bottom + 0.6 * place.height,
                place.height,
            )
        line = band(inspection.pixels, card, top, bottom, height)
        search = Search(self._ocr, self._lexicon, inspection.pixels, card, [line], 1.0, blind=True)
        inspection.searches.append(search.run(heading(card), most=1, flip=False))

    def _each(self, search: Callable[[Inspection], None], inspections: list[Inspection]) -> None:
        in_parallel(search, inspections)
        alone = [inspection for inspection in self.inspections if len(self._usual(inspection)) < 3]
        for inspection in inspections:
            self._decide(inspection)
        # What these cards showed of the deck may settle an earlier card, or unsettle it.
        for inspection in alone if inspections else []:
            self._decide(inspection)

    def _decide(self, inspection: Inspection) -> None:
        usual = self._usual(inspection)
        choices = [choose(search, inspection.overlapping, usual) for search in inspection.searches]
        named = [(title, doubt) for title, doubt in choices if title]
        if not named:
            unknown = any(doubt is Doubt.UNKNOWN for _, doubt in choices)
            inspection.title, inspection.doubt = None, Doubt.UNKNOWN if unknown else Doubt.UNREAD
            return
        title, doubt = max(
            named,
            key=lambda each: (each[1] is None, each[1] is not Doubt.SMALL_PRINT, each[0].match.evidence),
        )
        # The same print may have been read twice, and differently.
        middle = title.corners.mean(0)
        again = [
            other for other, _ in named if np.linalg.norm(other.corners.mean(0) - middle) < 3 * title.height
        ]
        if any(
            each.match.name != title.match.name and each.match.evidence > title.match.evidence - 2
            for each in again
        ):
            doubt = doubt or Doubt.FAINT
        if title is not inspection.title:
            inspection.place = Place.of(title, inspection.card.corners)
        inspection.title, inspection.doubt = title, doubt

    def _doubtful(self) -> list[Inspection]:
        """The cards for which another, costlier search may help."""
        return [
            each
            for each in self.inspections
            if each.doubt and not self._beyond_help(each) and (not each.whole or _worth_more(each))
        ]

    def _beyond_help(self, inspection: Inspection) -> bool:
        """A title that is plainly this name's, yet not sure after rereading, will not get better."""
        title = inspection.title
        plain = title is not None and title.match.evidence >= thresholds.PLAIN_EVIDENCE
        return plain and inspection.reread and inspection.doubt is Doubt.FAINT and not self._thorough

    def _faint(self) -> list[Inspection]:
        return [
            each
            for each in self.inspections
            if each.doubt is Doubt.FAINT and not each.reread and not each.card.pictured
        ]

    def _settled(self) -> list[Inspection]:
        return [
            each
            for each in self.inspections
            if each.title and not each.doubt and each.title.match.name not in self._lexicon.double_ended
        ]

    def _usual(self, but: Inspection) -> list[Place]:
        return [each.place for each in self._settled()[:9] if each.place and each is not but]

    def _nearest(self, inspection: Inspection) -> Inspection | None:
        middle = inspection.card.corners.mean(0)
        others = [each for each in self._settled() if each is not inspection]
        return min(
            others, key=lambda each: float(np.linalg.norm(each.card.corners.mean(0) - middle)), default=None
        )

    def _direction(self, inspection: Inspection) -> Floats:
        """The way this card's print most likely runs."""
        if inspection.card.upright:
            return heading(inspection.card.corners)
        guide = self._nearest(inspection)
        return guide.title.direction if guide and guide.title else np.array([0.98, -0.2])

    def _as_usual(self, inspection: Inspection) -> tuple[Quad, Place]:
        """The card turned like its neighbours, and where their titles stand."""
        places = sorted(self._usual(inspection), key=lambda place: place.top)
        return facing(inspection.card.corners, self._direction(inspection)), places[len(places) // 2]


def _worth_more(inspection: Inspection) -> bool:
    """Not for a mere hint of an outline, nor for a card that is known by its picture."""
    printed = any(line.seen and line.seen.letters > 2 for each in inspection.searches for line in each.lines)
    least = LIKELY if printed else 0.9 * CLEAR
    return not inspection.card.pictured and (inspection.card.score >= least or inspection.title is not None)


def _overlapping(card: Card, cards: list[Card]) -> list[Quad]:
    others = (
        other.corners for other in cards if other is not card and other.score >= min(LIKELY, card.score)
    )
    return [other for other in others if shared_area(other, card.corners) > 0.04 * area(other)]
