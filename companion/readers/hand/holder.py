"""Reading a hand of 10 Days cards from one photo of ten, or two photos of five."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from companion.readers.hand.day_labels import first_days
from companion.readers.hand.doubts import doubted
from companion.readers.hand.fitting import fitted
from companion.readers.hand.footing import loose, without_a_stray, without_the_piles
from companion.readers.hand.layout import Layout
from companion.readers.hand.order import Holder, empty_day, in_day_order, order_doubts
from companion.readers.hand.park_lexicon import park_lexicon
from companion.readers.hand.screening import Unreadable, why_unreadable
from companion.readers.hand.seen import LEFT_OUT, LOOSE, SeenCard, SeenHand
from companion.readers.hand.slots import SLOTS
from companion.readers.hand.transports import Transports
from companion.readers.hand.way_up import votes, ways_up
from companion.ten_days.cards import DAYS, PARKS, STOCK, Stock
from companion.vision.arrays import Pixels
from companion.vision.geometry import sides, straighten
from companion.vision.outlines import LIKELY
from companion.vision.photos.decoding import Photo, to_jpeg
from companion.vision.photos.quality import MIRRORED, advise_on_empty
from companion.vision.pictures.likeness import References
from companion.vision.pipeline import NamesCards, Reader, hard_to_read, photo_advice
from companion.vision.reading import Doubt, FoundCard
from companion.vision.runtime import in_parallel, stage
from companion.vision.text.page import Allowance, Page

PICTURE_HEIGHT = 360
ALLOWANCE = Allowance(closer=(4, 250), second_opinions=8)  # more mends hardly another hand
UP_UNKNOWN = "Nothing shows which way up the cards stand. Include the holders' DAY labels in the photo."
RIVALLED = "The photo shows more than one hand. Check that these are your cards, or move closer."
INDISTINCT = "The cards are hard to tell from what is behind them. Check that these are your cards."
OPPOSED = "The holders face opposite ways, and nothing shows which is first."
STAGGERED = "One holder stands partly behind the other, and nothing shows which is first."


class HolderReader:
    """Loads its models when made, and may be shared between threads."""

    def __init__(self, reader: Reader | None = None) -> None:
        self.cards = reader or Reader()
        """The reader of any cards that this one is built on."""
        self.lexicon, self.transports = park_lexicon(), Transports()

    def read(
        self, photos: Sequence[Photo], references: References | None = None, namer: NamesCards | None = None
    ) -> SeenHand:
        """`references` and `namer` are what the owner has taught, if anything."""
        seen: dict[int, tuple[Page, Layout]] = {}
        advice, causes = list[str](), list[str]()
        for number, photo in enumerate(photos):
            photo, outlines = self.cards.find(photo, namer)
            page = self.cards.page(photo.pixels, outlines, ALLOWANCE)
            layout = self.fit(page, outlines, DAYS // len(photos), references, namer)
            why = MIRRORED if page.is_mirrored else why_unreadable(page, layout.cards)
            which = "The photo" if len(photos) == 1 else f"The {'second' if number else 'first'} photo"
            if why is Unreadable.FAINT:
                advice.append(why.value)
            elif why:
                causes.append(why.replace("The photo", which))
            if layout.rows and not page.is_mirrored:
                seen[number] = page, layout
            elif not why:
                advice += [f"{which} shows no cards."] * (len(photos) > 1) + [*advise_on_empty(page.pixels)]
        holders, doubts = list[Holder](), list[str]()
        with stage("arrange"):
            for number, up in zip(seen, ways_up(list(seen.values())), strict=True):
                found, worries = self._holders(number, *seen[number], *up)
                holders, doubts = holders + found, doubts + worries
        return _hand(in_day_order(holders), doubts, advice, causes)

    def fit(
        self,
        page: Page,
        outlines: list[FoundCard],
        wanted: int,
        references: References | None,
        namer: NamesCards | None,
    ) -> Layout:
        name = partial(self.cards.name, page, lexicon=self.lexicon, references=references, namer=namer)
        return fitted(self.cards.inspector, name, page.pixels, outlines, wanted)

    def _holders(
        self, photo: int, page: Page, layout: Layout, way: int, up_known: bool
    ) -> tuple[list[Holder], list[str]]:
        """The hand's holders in reading order, and any reasons to doubt that order."""
        direction = way * layout.rows[0].direction
        layout = layout if way > 0 else layout.turned()
        rows = without_the_piles(page.pixels, layout.rows)
        layout = replace(layout, rows=[without_a_stray(page.pixels, row) for row in rows])
        parks = [card for card in layout.cards if card.name in PARKS]
        parts = [part for row in layout.rows for part in row.holders()]
        # One holder may face the other way. It is then read from its own side.
        opposed = [votes(part.cards, direction)[-1] > votes(part.cards, direction)[1] for part in parts]
        parts = [part.turned() if away else part for part, away in zip(parts, opposed, strict=True)]
        halves = [
            self.transports.stood(page.pixels, part.cards, part.direction, parks, up_known) for part in parts
        ]
        halves = doubted(halves)
        days = first_days(page, [[card.corners for card in half] for half in halves])
        worries = [UP_UNKNOWN] * (not up_known) + [RIVALLED] * layout.rivalled
        worries += [OPPOSED] * (any(opposed) and None in days)
        worries += [LEFT_OUT] * (len(layout.cards) < sum(len(row.cards) for row in rows) and None in days)
        worries += [STAGGERED] * (layout.staggered and days == [None, None])
        unlabelled = (half for half, day in zip(halves, days, strict=True) if day is None)
        worries += [INDISTINCT] * any(
            np.median([card.score for card in half]) < LIKELY for half in unlabelled
        )
        worries += [LOOSE] * any(loose(page.pixels, part) for part in parts)
        found = zip(halves, days, (part.gaps() for part in parts), strict=True)
        return [Holder(photo, page.pixels, *each) for each in found], worries


def _hand(holders: list[Holder], doubts: list[str], advice: list[str], causes: list[str]) -> SeenHand:
    """Where `causes` explain everything, they are all that the player is told."""
    placed = [(holder, card) for holder in holders for card in holder.cards]
    doubts = doubts + order_doubts(holders)
    flaws = photo_advice([(holder.pixels, card) for holder, card in placed], "day")
    copies = Counter(STOCK[card.name] for _, card in placed if card.name)
    seen = in_parallel(lambda at: replace(seen_card(at[0].pixels, at[1], copies), photo=at[0].photo), placed)
    return SeenHand(
        tuple(seen),
        order_sure=not doubts,
        advice=tuple(dict.fromkeys(map(str, causes or [*advice, *doubts, *flaws]))),
        later_holder=len(holders) == 1 and (holders[0].first_day or 0) >= SLOTS,
        empty_day=empty_day(holders),
        retake=bool(causes)
        or (bool(flaws) and 2 * sum(hard_to_read(card) for _, card in placed) > len(placed)),
    )


def seen_card(pixels: Pixels, card: FoundCard, copies: Counter[Stock]) -> SeenCard:
    if card.name and copies[STOCK[card.name]] > STOCK[card.name].cards:
        card = replace(card, doubt=card.doubt or Doubt.TOO_MANY)
    width, height = sides(card.corners)
    size = np.array([np.clip(width / height, 0.5, 1.6), 1]) * PICTURE_HEIGHT
    # Enlarging afterwards is several times as quick as warping to a larger size.
    picture = straighten(
        pixels, card.corners, *np.ceil(size * min(1, height / PICTURE_HEIGHT)).astype(int).tolist()
    )
    picture = cv2.resize(picture, size.round().astype(int).tolist(), interpolation=cv2.INTER_CUBIC)
    return SeenCard(
        card.name,
        card.sure,
        to_jpeg(picture),
        card.alternatives,
        card.doubt.value if card.doubt else None,
        corners=tuple((x, y) for x, y in (card.corners / pixels.shape[1::-1]).tolist()),
    )
