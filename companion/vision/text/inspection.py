"""The ways to search one card for its title, from the cheapest to the costliest, and what they add up to."""

from dataclasses import dataclass, field, replace

import numpy as np

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import area, contains, rectangle, sides, turned, widened, within
from companion.vision.reading import Doubt, FoundCard
from companion.vision.text.lexicon import Lexicon
from companion.vision.text.lines import RIM, TextLine, facing, find_lines, fractions, heading
from companion.vision.text.ocr import Ocr
from companion.vision.text.rescue import band, unshaken
from companion.vision.text.title_choice import conclude
from companion.vision.text.title_place import TitlePlace
from companion.vision.text.title_search import Search, SeenTitle

# Sizes, in pixels, at which the text detector is shown a card or a line.
CARD_SIDE, CLOSE_CARD_SIDE, BOLD_CARD_SIDE, LINE_HEIGHT = 224, 288, 416, 20
WIDE_PITCH, WIDE_LINE_HEIGHT = 0.5, 12  # wide letters, such as capitals, are detected even when smaller
WIDE_RIM = 0.2  # the finder may outline a picture and leave out the title beside it
LETTER_PITCH = 0.36  # in line heights: wide titles are squeezed to this, which gives a letter two steps
LEADING = 0.7  # in line heights, from one line of a title to the next
REREADINGS = ((0.0, 1.3), (0.1, 1.0))  # the share trimmed off a line's top and foot, and its squeeze
COMMON_PLACE = TitlePlace(
    0.1, 0.04, 0.9, 0.13, height=0.065, pitch=0.4
)  # for when no card shows the deck's own


@dataclass(frozen=True)
class Guide:
    """What the photo's other cards suggest about this one."""

    direction: Floats
    """The way its print most likely runs."""
    usual: list[TitlePlace]
    named: list[Quad]

    @property
    def place(self) -> TitlePlace:
        return (
            sorted(self.usual, key=lambda each: each.top)[len(self.usual) // 2]
            if self.usual
            else COMMON_PLACE
        )

    def allows(self, card: Quad, point: Floats) -> bool:
        """Whether print just outside an upright card may be its title, and not a neighbour's."""
        across, down = fractions(card, point)
        near = 0 < across < 1 and abs(down - (self.place.top + self.place.bottom) / 2) < 0.6
        return (near or not self.usual) and not any(contains(other, point) for other in self.named)


@dataclass(eq=False)
class Inspection:
    """What has been read of one card so far."""

    ocr: Ocr
    lexicon: Lexicon
    pixels: Pixels
    card: FoundCard
    overlapping: list[Quad]
    searches: list[Search] = field(default_factory=list)
    title: SeenTitle | None = None
    place: TitlePlace | None = None
    doubt: Doubt | None = Doubt.UNREAD
    searched_whole: bool = False
    reread: bool = False

    def search_place(self, guide: Guide) -> None:
        """Only where the other cards keep their titles."""
        card, place = self._upright(guide), guide.place
        height = WIDE_LINE_HEIGHT if place.pitch > WIDE_PITCH else LINE_HEIGHT
        reach = 1.1 * place.height  # enough to notice a line above or below
        window = rectangle(-RIM, place.top - reach, 1 + RIM, place.bottom + reach)
        lines = find_lines(self.ocr, self.pixels, card, height / (place.height * sides(card)[1]), window)
        lines = [line for line in lines if abs(line.direction @ heading(card)) > 0.9]
        middle = within(card, np.array([place.left + place.right, place.top + place.bottom]) / 2)
        squeeze = float(np.clip(LETTER_PITCH / place.pitch, 0.55, 1.0))
        self._start(lines, squeeze, quick=True).run(heading(card), most=2, flip=False, near=middle)

    def search_whole(self, guide: Guide) -> None:
        lines = find_lines(self.ocr, self.pixels, self._upright(guide), CARD_SIDE / self._side)
        # Without names, the print only has to show which way up the card is.
        most = 5 if self.lexicon.names else 2
        self._start(lines, 0.9, quick=True).run(guide.direction, most=most, flip=True)
        self.searched_whole = True

    def read_again(self, _: Guide) -> None:
        """A faint title's own lines once more, framed and stretched differently."""
        self.reread = True
        search, title = next((s, title) for s in self.searches for title in s.titles if title is self.title)
        others = [line for line in search.lines if line not in title.lines]
        for trim, squeeze in REREADINGS:
            fresh = [
                TextLine(within(line.quad, rectangle(0, trim, 1, 1 - trim)), line.ink) for line in title.lines
            ]
            again = self._start(fresh + others, squeeze)
            again.fillers += search.fillers
            again.run(title.direction, most=1, flip=False, near=fresh[0].centre)
            if any(each.match.clear for each in again.titles):
                break

    def search_closely(self, guide: Guide) -> None:
        """Larger and wider, and with camera shake undone."""
        card = self._upright(guide)
        if (sharper := unshaken(self.pixels, card)) is not None:
            self.pixels = sharper
        scale = CLOSE_CARD_SIDE / self._side
        lines = [
            line
            for line in find_lines(self.ocr, self.pixels, card, scale, widened(WIDE_RIM), 0.75 * WIDE_RIM)
            if contains(card, line.centre) or guide.allows(card, line.centre)
        ]
        self._start(lines, 1.1).run(guide.direction, most=4, flip=True)

    def search_across(self, guide: Guide) -> None:
        """With the card turned a quarter, for a title along its edge."""
        card = turned(self._upright(guide), 3)
        lines = find_lines(self.ocr, self.pixels, card, CLOSE_CARD_SIDE / self._side, widened(2 * RIM), RIM)
        lines = [line for line in lines if abs(line.direction @ heading(card)) > 0.7]
        self._start(lines, 1.0).run(heading(card), most=3, flip=True)

    def search_boldly(self, guide: Guide) -> None:
        """Larger still and with local contrast raised, for small or pale print."""
        lines = find_lines(
            self.ocr, self.pixels, self._upright(guide), BOLD_CARD_SIDE / self._side, bold=True
        )
        self._start(lines, 1.0).run(guide.direction, most=3, flip=True)

    def search_blindly(self, guide: Guide) -> None:
        """The title's likeliest place, whether or not print is detected there."""
        card, place = self._upright(guide), guide.place
        slack = 0.6 * place.height
        line = band(self.pixels, card, place.top - slack, place.bottom + slack, place.height)
        # These are read only if the line is a piece of a name.
        around = [
            TextLine(within(line.quad, rectangle(0, step, 1, 1 + step))) for step in (-LEADING, LEADING)
        ]
        self._start([line, *around], 1.0, blind=True).run(heading(card), most=1, flip=False, near=line.centre)

    def decide(self, usual: list[TitlePlace]) -> None:
        title, self.doubt = conclude(self.searches, self.overlapping, usual)
        if title is not self.title:
            self.title, self.place = title, TitlePlace.of(title, self.card.corners) if title else None

    def result(self) -> FoundCard:
        words = [line for each in self.searches for line in each.lines if line.seen and line.seen.legible]
        guide = self.title or max(words, key=lambda line: line.height, default=None)
        if guide is None:
            return self.card
        corners = facing(self.card.corners, guide.direction)
        card = FoundCard(corners, self.card.score, doubt=self.doubt, upright=True, worded=True)
        if self.title is None:
            return card
        match = self.title.match
        longer = self.lexicon.containing(match.spelling) if self.doubt else []
        others = [title for each in self.searches for title in each.titles if title is not self.title]
        return replace(
            card, name=match.name, alternatives=(*longer, *match.rivals), titles=(self.title, *others)
        )

    def _upright(self, guide: Guide) -> Quad:
        """The detector sees level print far better than print that runs up or down."""
        return facing(self.card.corners, guide.direction)

    @property
    def _side(self) -> float:
        return float(np.sqrt(area(self.card.corners)))

    def _start(
        self, lines: list[TextLine], squeeze: float, *, blind: bool = False, quick: bool = False
    ) -> Search:
        self.searches.append(
            Search(self.ocr, self.lexicon, self.pixels, self.card.corners, lines, squeeze, blind, quick)
        )
        return self.searches[-1]
