"""The pipeline: find, identify, arrange."""

from dataclasses import replace
from typing import Protocol

import numpy as np

from companion.vision.arrange import common_direction, rows_of
from companion.vision.arrays import Pixels
from companion.vision.finder import LIKELY, Finder, in_view
from companion.vision.geometry import area, shared_area
from companion.vision.photos import quality
from companion.vision.photos.decoding import Photo
from companion.vision.pictures.likeness import References
from companion.vision.reading import Doubt, FoundCard, Reading
from companion.vision.runtime import in_parallel, stage
from companion.vision.text.lexicon import Lexicon
from companion.vision.text.lines import facing, heading
from companion.vision.text.ocr import Ocr
from companion.vision.text.titles import TitleReading

DETAIL = 170  # pixels across a card, below which the photo is decoded again, larger


class NamesCards(Protocol):
    """A model of one owner's cards."""

    def name(self, pixels: Pixels, cards: list[FoundCard]) -> list[FoundCard]:
        """The same cards, with `name`, `doubt`, `corners`, `upright` and `pictured` set on those it knows."""


class Reader:
    """Reads cards of any deck. It loads its models when made, and may be shared between threads."""

    def __init__(self, finder: Finder | None = None) -> None:
        self._finder, self.ocr = finder or Finder(), Ocr()

    def read(
        self,
        photo: Photo,
        lexicon: Lexicon,
        references: References | None = None,
        namer: NamesCards | None = None,
    ) -> Reading:
        photo, cards = self.find(photo)
        cards = self.identify(photo, cards, lexicon, references, namer)
        with stage("arrange"):
            cards = real_cards(cards, photo.pixels)
            direction = common_direction([heading(card.corners) for card in cards if card.upright])
            cards = [c if c.upright else replace(c, corners=facing(c.corners, direction)) for c in cards]
            rows = [[cards[index] for index in row] for row in rows_of([c.corners for c in cards], direction)]
            ordered = [(photo.pixels, card) for row in rows for card in row]
            advice = photo_advice(ordered, "card") if lexicon.names else ()
            advice = advice if cards else quality.advise_on_empty(photo.pixels)
        return Reading([[replace(c, corners=c.corners * photo.scale) for c in row] for row in rows], advice)

    def identify(
        self,
        photo: Photo,
        cards: list[FoundCard],
        lexicon: Lexicon,
        references: References | None = None,
        namer: NamesCards | None = None,
        *,
        thorough: bool = False,
    ) -> list[FoundCard]:
        """The cards, named. What the `namer` is sure of is read no further."""
        with stage("pictures"):
            guesses = namer.name(photo.pixels, cards) if namer else cards
            settled = [guess for guess in guesses if guess.sure]
            pairs = [(card, guess) for card, guess in zip(cards, guesses, strict=True) if not guess.sure]
            pictured = [card for card, _ in pairs]
            if references:
                pictured = in_parallel(lambda card: references.identify(photo.pixels, card), pictured)
        with stage("titles"):
            unnamed = [
                FoundCard(card.corners, card.score, upright=card.upright, pictured=card.sure)
                for card in pictured
            ]
            titled = TitleReading(self.ocr, lexicon, photo.pixels, unnamed, thorough=thorough).read()
            # A pictured card's title gets only a glance. One that seems to say otherwise is read in full.
            for index, (title, picture) in enumerate(zip(titled, pictured, strict=True)):
                if picture.sure and title.name and not title.sure and not _agree(title, picture, lexicon):
                    unnamed[index] = replace(unnamed[index], pictured=False)
            if sum(card.pictured for card in unnamed) < sum(card.sure for card in pictured):
                titled = TitleReading(self.ocr, lexicon, photo.pixels, unnamed, thorough=thorough).read()
        return settled + [
            _weighed(title, picture, guess, lexicon)
            for title, picture, (_, guess) in zip(titled, pictured, pairs, strict=True)
        ]

    def find(self, photo: Photo, finder: Finder | None = None) -> tuple[Photo, list[FoundCard]]:
        """What may be cards, and the photo that they are placed in: a larger one, if they are small."""
        with stage("find"):
            outlines = (finder or self._finder).find(photo.pixels)
            outlines = [each for each in outlines if in_view(each.quad, photo.pixels) > 0.4]
        sizes = [np.sqrt(area(each.quad)) for each in outlines if each.score >= LIKELY]
        with stage("decode"):
            detailed = photo.enlarged() if sizes and np.median(sizes) < DETAIL else photo
        return detailed, [
            FoundCard(each.quad * (photo.scale / detailed.scale), each.score) for each in outlines
        ]


def real_cards(cards: list[FoundCard], pixels: Pixels) -> list[FoundCard]:
    """Those that were named, and those that are convincing as outlines alone."""
    named = [card for card in cards if card.sure]
    typical = named or [card for card in cards if card.score >= LIKELY]
    size = np.median([area(card.corners) for card in typical] or [1])
    score = np.median([card.score for card in typical] or [1])

    def convinces(card: FoundCard) -> bool:
        if card.name:
            return not is_repeat(card, cards)
        # Among cards that bear words, a blank one has to be a very clear outline.
        bar = 0.85 * score if named and not card.worded else 0.55 * score
        own = area(card.corners)
        hidden = sum(shared_area(card.corners, other.corners) for other in named) / own
        whole = in_view(card.corners, pixels) > 0.7
        return bool(card.score >= bar and 0.33 < own / size < 3 and hidden < 0.7 and whole)

    return [card for card in cards if convinces(card)]


def is_repeat(card: FoundCard, cards: list[FoundCard]) -> bool:
    """Whether a better outline of the same name covers much of this one, or holds the very same print."""

    def same(other: FoundCard) -> bool:
        if card.titles and other.titles:
            mine, theirs = card.titles[0], other.titles[0]
            if np.linalg.norm(mine.corners.mean(0) - theirs.corners.mean(0)) < mine.height:
                return True
        weak = not card.sure or card.score < 0.75 * other.score
        return weak and shared_area(card.corners, other.corners) > 0.3 * area(card.corners)

    better = (other for other in cards if (other.sure, other.score) > (card.sure, card.score))
    return any(other.name == card.name and same(other) for other in better)


def photo_advice(cards: list[tuple[Pixels, FoundCard]], noun: str) -> tuple[str, ...]:
    """What is wrong with the photo where these cards, each with its photo's pixels, were hard to read."""
    flaws = {
        number: quality.flaw_of(
            pixels, card.corners, [other.corners for same, other in cards if other.sure and same is pixels]
        )
        for number, (pixels, card) in enumerate(cards, 1)
        if card.doubt not in (None, Doubt.UNKNOWN, Doubt.WHICH_END, Doubt.WORDLESS)
    }
    return quality.advise(flaws, noun)


def _weighed(title: FoundCard, picture: FoundCard, guess: FoundCard, lexicon: Lexicon) -> FoundCard:
    """A picture bears whatever name it was given. So against a clear title it raises a doubt, and no more."""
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
