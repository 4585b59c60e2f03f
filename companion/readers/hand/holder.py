"""Reading a hand of 10 Days cards from one photo of ten, or two photos of five."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from companion.readers.hand import transports
from companion.readers.hand.day_labels import ABOVE, BELOW, first_day
from companion.readers.hand.doubts import doubted
from companion.readers.hand.layout import SLOTS, before_gaps, hand_layout, may_be_the_board, row_axis
from companion.readers.hand.park_lexicon import park_lexicon
from companion.readers.hand.repair import repaired, without_doubles
from companion.readers.hand.screening import Unreadable, known_by_picture, why_unreadable
from companion.readers.hand.seen import SeenCard, SeenHand
from companion.readers.hand.way_up import Sight, one_way_up, way_up
from companion.ten_days import title
from companion.ten_days.cards import DAYS, PARKS, STOCK, Stock
from companion.vision.arrays import Floats, Pixels
from companion.vision.finder import Finder, in_view
from companion.vision.geometry import sides, straighten
from companion.vision.photos.decoding import Photo, to_jpeg
from companion.vision.photos.quality import advise_on_empty
from companion.vision.pictures.likeness import References
from companion.vision.pipeline import NamesCards, Reader, photo_advice, real_cards
from companion.vision.reading import Doubt, FoundCard
from companion.vision.runtime import MODELS, in_parallel, stage
from companion.vision.text.lines import facing, heading
from companion.vision.vehicles import VehicleGuesser

PICTURE_HEIGHT = 360
UP_UNKNOWN = "Nothing shows which way up the cards stand. Include the holders' DAY labels in the photo."
RIVALLED = "The photo shows more than one hand. Check that these are your cards, or move closer."
INDISTINCT = "The cards are hard to tell from what is behind them. Check that these are your cards."
OPPOSED = "The holders face opposite ways, and nothing shows which is first."
LABELS_DIFFER = "The DAY labels do not match the order of the cards."


@dataclass(frozen=True)
class _Holder:
    """Upright cards that stand together, and the day that the labels give the first."""

    pixels: Pixels
    cards: list[FoundCard]
    first_day: int | None
    gaps: list[int]
    """For each gap, how many of the cards come before it."""


class HolderReader:
    """Loads its models when made, and may be shared between threads."""

    def __init__(self, reader: Reader | None = None) -> None:
        self._reader, self._lexicon, self._vehicles = reader or Reader(), park_lexicon(), VehicleGuesser()
        self._finder = Finder(MODELS / "holder-finder.onnx")

    @property
    def cards(self) -> Reader:
        """The reader of any cards that this one is built on."""
        return self._reader

    def find(self, photo: Photo) -> tuple[Photo, list[FoundCard]]:
        """What may be cards in holders, unnamed, and the photo that they are placed in."""
        return self._reader.find(photo, self._finder)

    def read(
        self, photos: Sequence[Photo], references: References | None = None, namer: NamesCards | None = None
    ) -> SeenHand:
        """`references` and `namer` are what the owner has taught, if anything."""
        wanted, ocr = DAYS // len(photos), self._reader.ocr
        sights: list[Sight] = []
        holders: list[_Holder] = []
        doubts: list[str] = []
        advice: list[str] = []
        looked_at: list[Pixels] = []
        for photo in photos:
            photo, outlines = self.find(photo)
            looked_at.append(photo.pixels)
            name: Callable[[list[FoundCard]], list[FoundCard]] = partial(
                self._reader.identify,
                photo,
                lexicon=self._lexicon,
                references=references,
                namer=namer,
                thorough=True,
            )
            why = why_unreadable(ocr, self._lexicon, photo.pixels, outlines)
            if why and not known_by_picture(photo.pixels, outlines, references, namer):
                advice.append(why)
                if why is Unreadable.MIRRORED:
                    continue
                name = list  # the outlines stay, for the player to name
            named = repaired(name(outlines), name, photo.pixels, wanted)
            with stage("arrange"):
                sight = self._sight(photo.pixels, named, wanted)
            sights += [sight] if sight else []
            advice += [] if sight else advise_on_empty(photo.pixels)
        with stage("arrange"):
            for sight in one_way_up(sights):
                found, worries = self._holders(sight, wanted)
                holders, doubts = holders + found, doubts + worries
        holders = _in_day_order(holders)
        cards = [(holder.pixels, card) for holder in holders for card in holder.cards]
        starts = np.cumsum([1, *(len(holder.cards) for holder in holders)])
        in_order = [card for _, card in cards]
        for holder, start in zip(holders, starts, strict=False):
            doubts += [gap_after(int(start) - 1 + before, in_order) for before in holder.gaps]
        if len(cards) == DAYS and any(
            h.first_day not in (None, day) for h, day in zip(holders, starts, strict=False)
        ):
            doubts.append(LABELS_DIFFER)
        advice += photo_advice(cards, "day")
        # One cause that explains everything is all that the player needs.
        causes: list[str] = [
            each for each in advice if isinstance(each, Unreadable) and each is not Unreadable.FAINT
        ]
        copies = Counter(STOCK[card.name] for _, card in cards if card.name)
        numbers = {id(pixels): number for number, pixels in enumerate(looked_at)}
        seen = [replace(seen_card(pixels, card, copies), photo=numbers[id(pixels)]) for pixels, card in cards]
        return SeenHand(
            tuple(seen),
            order_sure=not doubts,
            advice=tuple(dict.fromkeys(map(str, causes or [*doubts, *advice]))),
            later_holder=len(holders) == 1 and (holders[0].first_day or 0) >= SLOTS,
        )

    def _sight(self, pixels: Pixels, found: list[FoundCard], wanted: int) -> Sight | None:
        found = without_doubles(found)
        if wanted == SLOTS:  # the other holder may reach into the photo
            found = [card for card in found if in_view(card.corners, pixels) > 0.8]
        cards = real_cards(found, pixels)
        if not cards:
            return None
        spares = [card for card in found if card not in cards]
        return Sight(pixels, cards, spares, *self._direction(pixels, cards, wanted))

    def _holders(self, sight: Sight, wanted: int) -> tuple[list[_Holder], list[str]]:
        """The hand's holders in reading order, and any reasons to doubt that order."""
        pixels, direction, up_known = sight.pixels, sight.direction, sight.up_known
        layout = hand_layout(sight.cards, direction, wanted, sight.spares)
        parks = [card for group in layout.groups for card in group if card.name in PARKS]
        parts = [part for g in layout.groups for part in ([g[:SLOTS], g[SLOTS:]] if len(g) == DAYS else [g])]
        # One holder may face the other way. It is then read from its own side.
        ways = [-1 if _votes(part, direction)[False] > _votes(part, direction)[True] else 1 for part in parts]
        halves = [
            [self._upright(pixels, card, way * direction, parks, up_known) for card in part[::way]]
            for part, way in zip(parts, ways, strict=True)
        ]
        halves = doubted(halves, direction)
        days = self._first_days(pixels, halves)
        lefts = {id(card) for group in layout.groups for card in before_gaps(group, direction)}
        gaps = [
            [number if way > 0 else len(part) - number for number, c in enumerate(part, 1) if id(c) in lefts]
            for part, way in zip(parts, ways, strict=True)
        ]
        worries = [UP_UNKNOWN] * (not up_known) + [RIVALLED] * layout.rivalled
        worries += [OPPOSED] * (-1 in ways and None in days)
        unlabelled = (half for half, day in zip(halves, days, strict=True) if day is None)
        worries += [INDISTINCT] * any(map(may_be_the_board, unlabelled))
        return [_Holder(pixels, *each) for each in zip(halves, days, gaps, strict=True)], worries

    def _direction(self, pixels: Pixels, cards: list[FoundCard], wanted: int) -> tuple[Floats, bool]:
        """The way from day 1 to day 10, and whether the photo's content shows it rather than its frame."""
        along = row_axis(cards, wanted)
        # Park cards tell, unless all that is known of them is print along their edges.
        hand = [card for group in hand_layout(cards, along, wanted).groups for card in group]
        votes = _votes(hand, along)
        if max(votes[True], votes[False]) >= max(2, 3 * min(votes[True], votes[False])):
            return (along if votes[True] > votes[False] else -along), True
        for direction in (along, -along):
            groups = hand_layout(cards, direction, wanted).groups
            upright = [[replace(card, corners=facing(card.corners, direction)) for card in g] for g in groups]
            if any(self._first_days(pixels, upright)):
                return direction, True
        if votes[True] != votes[False]:
            return (along if votes[True] > votes[False] else -along), False
        return way_up(pixels, hand, along)

    def _first_days(self, pixels: Pixels, holders: list[list[FoundCard]]) -> list[int | None]:
        def labelled(side: Floats) -> list[int | None]:
            return in_parallel(
                lambda cards: first_day(self._reader.ocr, pixels, [c.corners for c in cards], side), holders
            )

        below = labelled(BELOW)
        if None not in below:
            return below
        # Between two rows, one holder's labels are also just above or below the other's cards.
        # Labels above that start on another day are the board's, behind the holder.
        above = [day if day in (1, SLOTS + 1) else None for day in labelled(ABOVE)]
        return min(below, above, key=lambda days: days.count(None))

    def _upright(
        self, pixels: Pixels, card: FoundCard, direction: Floats, parks: list[FoundCard], up_known: bool
    ) -> FoundCard:
        upright = replace(card, corners=facing(card.corners, direction))
        if card.name in PARKS:
            return upright
        if not card.name:
            return transports.by_picture(upright, transports.chances_of(self._vehicles, pixels, upright))
        if card.pictured:
            named = transports.by_likeness(card, upright)
        else:
            named = transports.by_words(
                upright, parks, transports.chances_of(self._vehicles, pixels, upright)
            )
        return named if up_known else replace(named, doubt=Doubt.WHICH_END)


def _votes(cards: list[FoundCard], direction: Floats) -> Counter[bool]:
    """How many park cards run along `direction` (True), and how many against it."""
    ways = [float(heading(card.corners) @ direction) for card in cards if card.name in PARKS]
    return Counter(way > 0 for way in ways if abs(way) > 0.7)


def _in_day_order(holders: list[_Holder]) -> list[_Holder]:
    """Labels decide which of two holders is first. Without them, reading order stands."""
    if len(holders) != 2:
        return holders
    one, other = (holder.first_day for holder in holders)
    if one is not None and other is not None:
        return holders[::-1] if one > other else holders
    return holders[::-1] if (one or 0) >= SLOTS or (other is not None and other < SLOTS) else holders


def gap_after(day: int, cards: Sequence[FoundCard]) -> str:
    """Says where a gap is: by the cards' names where they are sure, since inserting one moves the days."""
    left, right = (
        title(card.name) if card.name and card.sure else f"card {number}"
        for number, card in enumerate(cards[day - 1 : day + 1], day)
    )
    return f"There is a gap between {left} and {right}, where a card may have been missed."


def seen_card(pixels: Pixels, card: FoundCard, copies: Counter[Stock]) -> SeenCard:
    if card.name and copies[STOCK[card.name]] > STOCK[card.name].cards:
        card = replace(card, doubt=card.doubt or Doubt.TOO_MANY)
    width, height = sides(card.corners)
    picture = straighten(
        pixels, card.corners, round(PICTURE_HEIGHT * np.clip(width / height, 0.5, 1.6)), PICTURE_HEIGHT
    )
    return SeenCard(
        card.name,
        card.sure,
        to_jpeg(picture),
        card.alternatives,
        card.doubt.value if card.doubt else None,
        corners=tuple((x, y) for x, y in (card.corners / pixels.shape[1::-1]).tolist()),
    )
