"""From a photo to named cards, for any game: find, inspect, and name by picture and title."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from companion.vision.arrange import common_direction, rows_of
from companion.vision.arrays import Pixels
from companion.vision.finder import Finder
from companion.vision.geometry import facing, heading, size_of
from companion.vision.inspector import Inspector
from companion.vision.outlines import LIKELY, distinct
from companion.vision.photos import quality
from companion.vision.photos.decoding import Photo
from companion.vision.pictures.likeness import References
from companion.vision.presence import real_cards
from companion.vision.reading import Doubt, FoundCard, Reading
from companion.vision.runtime import in_parallel, shared, stage
from companion.vision.text.lexicon import Lexicon
from companion.vision.text.naming import Naming
from companion.vision.text.ocr import Ocr
from companion.vision.text.page import ANY_CARDS, Allowance, Page
from companion.vision.text.recogniser import Recogniser
from companion.vision.text.spotter import Spotter
from companion.vision.views import view_of, window_of

DETAIL = 120  # pixels across a card, below which the photo is decoded again, larger
# The spotter is shown cards at between so many pixels across: as large as fits a view of PRINT_PIXELS.
PRINT_CARD, PRINT_PIXELS = (125, 260), 400_000
AROUND = 0.6  # cards' sizes around them, in which print is sought: DAY labels, and cards that were missed


class NamesCards(Protocol):
    """A model of one owner's cards."""

    def find(self, pixels: Pixels) -> list[FoundCard] | None:
        """As `Finder.find`. None if it has no finder of its own."""

    def name(self, pixels: Pixels, cards: list[FoundCard]) -> list[FoundCard]:
        """The same cards, with `name`, `doubt`, `corners`, `upright` and `pictured` set on those it knows."""


@dataclass(frozen=True)
class Sight:
    """All that may be cards in a photo, and its print. Both are placed in this `photo`'s pixels."""

    photo: Photo
    cards: list[FoundCard]
    page: Page


class Reader:
    """Reads cards of any deck. It loads its models when made, and may be shared between threads."""

    def __init__(self, finder: Finder | None = None) -> None:
        self.finder, self.inspector = finder or shared(Finder), shared(Inspector)
        self.spotter, self.recogniser, self.ocr = shared(Spotter), shared(Recogniser), shared(Ocr)

    def read(
        self,
        photo: Photo,
        lexicon: Lexicon,
        references: References | None = None,
        namer: NamesCards | None = None,
    ) -> Reading:
        sight = self.see(photo, lexicon, references, namer)
        photo = sight.photo
        with stage("arrange"):
            cards = real_cards(sight.cards, photo.pixels)
            direction = common_direction([heading(card.corners) for card in cards if card.upright])
            cards = [c if c.upright else replace(c, corners=facing(c.corners, direction)) for c in cards]
            rows = [[cards[index] for index in row] for row in rows_of([c.corners for c in cards], direction)]
            ordered = [(photo.pixels, card) for row in rows for card in row]
            advice = photo_advice(ordered, "card") if lexicon.names else ()
            advice = advice if cards else quality.advise_on_empty(photo.pixels)
            advice = (quality.MIRRORED,) if sight.page.is_mirrored else advice
        return Reading([[replace(c, corners=c.corners * photo.scale) for c in row] for row in rows], advice)

    def see(
        self,
        photo: Photo,
        lexicon: Lexicon,
        references: References | None = None,
        namer: NamesCards | None = None,
    ) -> Sight:
        photo, cards = self.find(photo, namer)
        page = self.page(photo.pixels, cards)
        return Sight(photo, self.name(page, cards, lexicon, references, namer, unclaimed=True), page)

    def find(self, photo: Photo, namer: NamesCards | None = None) -> tuple[Photo, list[FoundCard]]:
        """What may be cards, and the photo that they are placed in: a larger one, if they are small."""
        with stage("find"):
            own = namer.find(photo.pixels) if namer else None
            cards = self.finder.find(photo.pixels) if own is None else own
        with stage("inspect"):  # an owner's finder knows that deck's shape better than the inspector does
            cards = distinct(self.inspector.inspect(photo.pixels, cards) if own is None else cards)
        with stage("decode"):
            detailed = photo.enlarged() if cards and _size(cards) < DETAIL else photo
        return detailed, [replace(c, corners=c.corners * (photo.scale / detailed.scale)) for c in cards]

    def page(self, pixels: Pixels, cards: list[FoundCard], allowance: Allowance = ANY_CARDS) -> Page:
        """The print on and around these cards, unread. With no cards, that of the whole photo."""
        with stage("spot"):
            size = _size(cards) if cards else max(pixels.shape) / 5
            corners = np.concatenate([card.corners for card in cards]) if cards else None
            left, top, right, bottom = window_of(pixels, corners, AROUND * size)
            fitting = (PRINT_PIXELS / (right - left) / (bottom - top)) ** 0.5
            scale = min(float(np.clip(fitting * size, *PRINT_CARD)) / size, 2 * fitting)
            lines = self.spotter.spot(view_of(pixels, scale, corners, AROUND * size))
        return Page(pixels, lines, self.spotter, self.recogniser, self.ocr, allowance)

    def identify(
        self,
        photo: Photo,
        cards: list[FoundCard],
        lexicon: Lexicon,
        references: References | None = None,
        namer: NamesCards | None = None,
    ) -> list[FoundCard]:
        """These outlines and no others, named."""
        return self.name(self.page(photo.pixels, cards), cards, lexicon, references, namer)

    def name(
        self,
        page: Page,
        cards: list[FoundCard],
        lexicon: Lexicon,
        references: References | None = None,
        namer: NamesCards | None = None,
        *,
        unclaimed: bool = False,
    ) -> list[FoundCard]:
        """The cards in their order, and then with `unclaimed` those that only a title shows."""
        with stage("pictures"):
            guesses = namer.name(page.pixels, cards) if namer else cards

            def compared(pair: tuple[FoundCard, FoundCard]) -> FoundCard:
                card, guess = pair
                return references.identify(page.pixels, card) if references and not guess.sure else card

            pictures = in_parallel(compared, zip(cards, guesses, strict=True)) if references else cards
        with stage("titles"):
            marked = [
                replace(card, pictured=guess.sure or picture.sure)
                for card, guess, picture in zip(cards, guesses, pictures, strict=True)
            ]
            titled = Naming(page, lexicon, marked, unclaimed=unclaimed).name()
        weighed = zip(titled, pictures, guesses, strict=False)
        return [_weighed(*opinions, lexicon) for opinions in weighed] + titled[len(cards) :]


def _size(cards: list[FoundCard]) -> float:
    """Pixels across the usual card."""
    best = max(card.score for card in cards)
    return size_of(*(card.corners for card in cards if card.score >= min(LIKELY, best)))


def photo_advice(cards: list[tuple[Pixels, FoundCard]], noun: str) -> tuple[str, ...]:
    """What is wrong with the photo where these cards, each with its photo's pixels, were hard to read."""
    flaws = {
        number: quality.flaw_of(
            pixels, card.corners, [other.corners for same, other in cards if other.sure and same is pixels]
        )
        for number, (pixels, card) in enumerate(cards, 1)
        if hard_to_read(card)
    }
    return quality.advise(flaws, noun)


def hard_to_read(card: FoundCard) -> bool:
    """Whether a better photo might settle it."""
    return card.doubt not in (None, Doubt.UNKNOWN, Doubt.WHICH_END, Doubt.WORDLESS)


def _weighed(title: FoundCard, picture: FoundCard, guess: FoundCard, lexicon: Lexicon) -> FoundCard:
    """A picture bears whatever name it was given. So against a clear title it raises a doubt, and no more."""
    picture = guess if guess.sure else picture
    if title.sure and picture.name:
        agree = _agree(title, picture, lexicon)
        if (picture.sure and not agree) or (picture.doubt is Doubt.DISAGREE and agree):
            rivals = picture.alternatives if agree else (picture.name,)
            return replace(title, doubt=Doubt.DISAGREE, alternatives=(*rivals, *title.alternatives))
    return _combined(title, _combined(picture, guess, lexicon), lexicon)


def _agree(one: FoundCard, other: FoundCard, lexicon: Lexicon) -> bool:
    if one.name in lexicon.double_ended and other.name in lexicon.double_ended:
        # Each names the end at its own top, so the two may agree under different names, or differ under one.
        return bool((one.name == other.name) == (heading(one.corners) @ heading(other.corners) > 0))
    return one.name == other.name


def _combined(one: FoundCard, other: FoundCard, lexicon: Lexicon) -> FoundCard:
    """Two opinions of a card as one. Of equally sure ones, `other` is taken."""
    if other.name is None:
        return one
    if one.name is None:
        return other
    if one.name in lexicon.double_ended and other.name in lexicon.double_ended:
        agree = _agree(one, other, lexicon)
        best, worse = (one, other) if one.sure and not other.sure else (other, one)
        return best if agree or (best.sure and not worse.sure) else replace(best, doubt=Doubt.DISAGREE)
    if one.name == other.name:
        return replace(other, doubt=other.doubt and one.doubt, titles=one.titles, worded=one.worded)
    best, worse = (one, other) if one.sure and not other.sure else (other, one)
    doubt = Doubt.DISAGREE if worse.sure or not best.sure else None
    return replace(best, doubt=doubt, alternatives=(worse.name or "", *best.alternatives))
