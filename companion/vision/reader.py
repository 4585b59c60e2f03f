"""The pipeline: find, identify, arrange."""

from dataclasses import replace

import numpy as np

from companion.vision import quality
from companion.vision.arrange import common_direction, rows_of
from companion.vision.arrays import Pixels
from companion.vision.find import LIKELY, Finder, in_view
from companion.vision.geometry import area, shared_area
from companion.vision.lexicon import Lexicon
from companion.vision.likeness import References
from companion.vision.lines import facing, heading
from companion.vision.ocr import Ocr
from companion.vision.photo import Photo
from companion.vision.reading import Card, Doubt, Reading
from companion.vision.runtime import in_parallel, stage
from companion.vision.titles import TitleReading

DETAIL = 170  # pixels across a card, below which the photo is decoded again, larger


class Reader:
    """Reads cards of any deck. It loads its models when made, and may be shared between threads."""

    def __init__(self, finder: Finder | None = None) -> None:
        self._finder, self.ocr = finder or Finder(), Ocr()

    def read(self, photo: Photo, lexicon: Lexicon, references: References | None = None) -> Reading:
        photo, cards = self.find(photo)
        with stage("pictures"):
            pictured = (
                in_parallel(lambda card: references.identify(photo.pixels, card), cards)
                if references
                else cards
            )
        with stage("titles"):
            unnamed = [replace(card, name=None, doubt=Doubt.UNREAD, alternatives=()) for card in pictured]
            titled = TitleReading(self.ocr, lexicon, photo, unnamed).read()
        with stage("arrange"):
            cards = real_cards(
                [_combined(*pair) for pair in zip(titled, pictured, strict=True)], photo.pixels
            )
            direction = common_direction([heading(card.corners) for card in cards if card.upright])
            cards = [c if c.upright else replace(c, corners=facing(c.corners, direction)) for c in cards]
            rows = [[cards[index] for index in row] for row in rows_of([c.corners for c in cards], direction)]
            ordered = [(photo.pixels, card) for row in rows for card in row]
            advice = photo_advice(ordered, "card") if lexicon.names else ()
            advice = advice if cards else quality.advise_on_empty(photo.pixels)
        return Reading([[replace(c, corners=c.corners * photo.scale) for c in row] for row in rows], advice)

    def find(self, photo: Photo) -> tuple[Photo, list[Card]]:
        """What may be cards, and the photo that they are placed in: a larger one, if they are small."""
        with stage("find"):
            outlines = self._finder.find(photo.pixels)
        sizes = [np.sqrt(area(each.quad)) for each in outlines if each.score >= LIKELY]
        with stage("decode"):
            detailed = photo.enlarged() if sizes and np.median(sizes) < DETAIL else photo
        return detailed, [Card(each.quad * (photo.scale / detailed.scale), each.score) for each in outlines]


def real_cards(cards: list[Card], pixels: Pixels) -> list[Card]:
    """Those that were named, and those that are convincing as outlines alone."""
    named = [card for card in cards if card.sure]
    typical = named or [card for card in cards if card.score >= LIKELY]
    size = np.median([area(card.corners) for card in typical] or [0])
    bar = 0.6 * np.median([card.score for card in typical] or [1])

    def convinces(card: Card) -> bool:
        own = area(card.corners)
        if card.name:
            twins = (other for other in named if other is not card and other.name == card.name)
            return card.sure or not any(shared_area(card.corners, twin.corners) > 0.3 * own for twin in twins)
        hidden = sum(shared_area(card.corners, other.corners) for other in named) / own
        return bool(
            card.score >= max(bar, 0.8 * LIKELY)
            and 0.33 < own / size < 3
            and hidden < 0.7
            and in_view(card.corners, pixels) > 0.7
        )

    return [card for card in cards if convinces(card)]


def photo_advice(cards: list[tuple[Pixels, Card]], noun: str) -> tuple[str, ...]:
    """What is wrong with the photo where these cards, each with its photo's pixels, were hard to read."""
    flaws = {
        number: quality.flaw_of(
            pixels, card.corners, [other.corners for same, other in cards if other.sure and same is pixels]
        )
        for number, (pixels, card) in enumerate(cards, 1)
        if card.doubt not in (None, Doubt.UNKNOWN, Doubt.WHICH_END, Doubt.WORDLESS)
    }
    return quality.advise(flaws, noun)


def _combined(titled: Card, pictured: Card) -> Card:
    if pictured.name is None:
        return titled
    if titled.name is None:
        return pictured
    best, other = (titled, pictured) if titled.sure and not pictured.sure else (pictured, titled)
    if best.name == other.name:
        return best
    doubt = Doubt.DISAGREE if other.sure or not best.sure else None
    return replace(best, doubt=doubt, alternatives=(other.name or "", *best.alternatives))
