"""Which end of a transport card is up."""

from dataclasses import replace

import numpy as np

from companion.ten_days.cards import AIRPLANE, MOTORHOME, PACIFIC, PARKS, STOCK, TRANSPORTS
from companion.vision.arrays import Floats, Pixels
from companion.vision.geometry import facing, fractions, heading, rectangle, sides, straighten, turned, within
from companion.vision.reading import Doubt, FoundCard
from companion.vision.text.titles import SeenTitle
from companion.vision.vehicles import VEHICLES, VehicleGuesser

WIDEST_END = 1.6  # for its height: a wider one is cut down, since a squeezed vehicle looks like a boat
LEAST_GUESS_OVER_WORDS = 0.6  # a card with words that name nothing is more often a park with a hidden title
SMALL_WORD = 0.55  # of the parks' titles: a lone word this low may be a note on a park's card
MIDDLE = (0.46, 0.62)  # of a card's height: a lone word between these does not settle which end is up
UNSEEN = 0.05  # the chance left to a vehicle at an end that is hidden, as by the lip
LEAST_GUESS = 0.2  # below this the picture is more like scenery than like any transport
# The picture's chance that settles a faint word, and one that only outvoted the other end's.
CONFIRMS_FAINT, CONFIRMS_END = 0.35, 0.7


class Transports:
    def __init__(self) -> None:
        self._vehicles = VehicleGuesser()

    def stood(
        self,
        pixels: Pixels,
        cards: list[FoundCard],
        direction: Floats,
        parks: list[FoundCard],
        up_known: bool,
    ) -> list[FoundCard]:
        """The cards standing along `direction`, each transport named by the end that is then on top."""
        return [self._stood(pixels, card, direction, parks, up_known) for card in cards]

    def _stood(
        self, pixels: Pixels, card: FoundCard, direction: Floats, parks: list[FoundCard], up_known: bool
    ) -> FoundCard:
        upright = replace(card, corners=facing(card.corners, direction))
        # A wordless vehicle's windows may be read as a park's name, and so may the board behind it.
        if card.name in PARKS and (card.sure or card.pictured or card.doubt in (Doubt.PART, Doubt.DISAGREE)):
            return upright
        if card.name not in TRANSPORTS:
            return by_picture(upright, chances_of(self._vehicles, pixels, upright))
        if card.pictured:
            named = by_likeness(card, upright)
        else:
            named = by_words(upright, parks, chances_of(self._vehicles, pixels, upright))
        return named if up_known else replace(named, doubt=Doubt.WHICH_END)


def other_end(face: str) -> str:
    return next(other for other in STOCK[face].faces if other != face)


def by_likeness(card: FoundCard, upright: FoundCard) -> FoundCard:
    """A transport known by its picture, whose named end is at the top of `card`, as it stands `upright`."""
    running = float(heading(card.corners) @ heading(upright.corners))
    name = card.name if running > 0 or card.name is None else other_end(card.name)
    return replace(upright, name=name, doubt=card.doubt if abs(running) > 0.7 else Doubt.WHICH_END)


def by_words(card: FoundCard, parks: list[FoundCard], chances: dict[str, float] | None = None) -> FoundCard:
    """An upright transport card, named by the words found at its ends, in a hand with these `parks`.

    A word counts for the upper end twice over: by where it stands, and by which way up it is.
    The picture's `chances` may confirm a motorhome or an airplane, or put it in doubt.
    """
    words = [
        title
        for title in card.titles
        if title.match.name in TRANSPORTS
        and not any(set(other.lines) < set(title.lines) for other in card.titles)
        and _votes(card, title)
    ]
    clear = [title for title in words if title.clear]
    votes = [vote for title in clear or words for vote in _votes(card, title)]
    if not votes:
        return replace(card, doubt=Doubt.WHICH_END)
    name = max(votes, key=votes.count)
    doubt = Doubt.WHICH_END if len(set(votes)) > 1 else None if clear else Doubt.FAINT
    # The lip may shift a word down across the middle, and small print is sometimes read the wrong way up.
    # The other end's word, even a faint one, shows where the middle is.
    ends = {t.match.name for t in words if t.clear or (t.read > 0.5 and _votes(card, t) == [name, name])}
    if clear and len(ends) == 1 and all(MIDDLE[0] <= _height(card, t) < MIDDLE[1] for t in clear):
        doubt = Doubt.WHICH_END
    if card.doubt is Doubt.NOT_ITS_OWN and len(ends) < 2:  # this may be a park, and the word its neighbour's
        doubt = doubt or card.doubt
    if chances and set(votes) <= {MOTORHOME, AIRPLANE}:
        pictured = max((MOTORHOME, AIRPLANE), key=chances.__getitem__)
        least = CONFIRMS_FAINT if doubt is Doubt.FAINT and pictured == name else CONFIRMS_END
        plain = chances[pictured] >= max(least, 3 * chances[other_end(pictured)], chances[PACIFIC])
        if 2 * votes.count(name) == len(votes) or (plain and pictured != name):
            name, doubt = pictured, Doubt.WHICH_END
        elif plain:
            doubt = None
    doubt = doubt or (card.doubt if card.doubt is Doubt.DISAGREE else None)  # with a taught picture
    doubt = doubt or (Doubt.SMALL_PRINT if _may_be_a_note(card, parks) else None)
    return replace(card, name=name, doubt=doubt, alternatives=(other_end(name),))


def _height(card: FoundCard, word: SeenTitle) -> float:
    return float(fractions(card.corners, word.corners)[:, 1].mean())


def _votes(card: FoundCard, word: SeenTitle) -> list[str]:
    height, running = _height(card, word), float(word.direction @ heading(card.corners))
    signs = [running > 0] * (abs(running) > 0.7) + [height < 0.5] * (abs(height - 0.5) > 0.04)
    name = word.match.name or ""
    return [name if up else other_end(name) for up in signs]


def _may_be_a_note(card: FoundCard, parks: list[FoundCard]) -> bool:
    """Whether a word read at one end only could be small print on a park whose title is hidden."""
    if len({title.match.name for title in card.titles}) > 1:
        return False
    same_card = STOCK[card.titles[0].match.name or ""].faces
    noted = any(title.match.name in same_card and title.read > 0.5 for park in parks for title in park.titles)
    heights = [park.title_size for park in parks if park.titles]
    return noted or card.title_size < SMALL_WORD * min(heights, default=0)


def by_picture(card: FoundCard, chances: dict[str, float]) -> FoundCard:
    """An upright card without a legible name, guessed at if it shows vehicles. A guess is never sure."""
    chances = chances | {PACIFIC: chances[PACIFIC] / 2}  # the other half is the Atlantic's
    name = max(chances, key=chances.__getitem__)
    if chances[name] < (LEAST_GUESS_OVER_WORDS if card.worded else LEAST_GUESS):
        return card
    others = tuple(dict.fromkeys((other_end(name), *(each for each in TRANSPORTS if each != name))))
    return replace(card, name=name, doubt=Doubt.WORDLESS, alternatives=others)


def chances_of(guesser: VehicleGuesser, pixels: Pixels, card: FoundCard) -> dict[str, float]:
    """How much an upright card's two ends look like each transport. One ocean stands for both."""
    width, height = sides(card.corners)
    margin = max(0, 1 - WIDEST_END * height / 2 / width) / 2
    end = rectangle(margin, 0, 1 - margin, 0.5)
    ends = [straighten(pixels, within(turned(card.corners, turn), end), 128, 96) for turn in (0, 2)]
    # An airplane seen from above has no way up, so a vehicle counts either way up.
    either = guesser.guess(ends)[:, : 2 * len(VEHICLES)].reshape(2, 2, -1).sum(axis=1) + UNSEEN
    top, bottom = (dict(zip(VEHICLES, row, strict=True)) for row in either)
    return {
        MOTORHOME: np.sqrt(top["motorhome"] * bottom["airplane"]),
        AIRPLANE: np.sqrt(top["airplane"] * bottom["motorhome"]),
        PACIFIC: np.sqrt(top["boat"] * bottom["boat"]),
    }
