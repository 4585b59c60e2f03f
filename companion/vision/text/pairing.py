"""Pairing the names found in a photo with its cards: each card has one title, and each title one card."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

import numpy as np

from companion.vision.arrays import Floats
from companion.vision.geometry import facing, fractions
from companion.vision.outlines import LIKELY
from companion.vision.reading import FoundCard
from companion.vision.text.confidence import NAMED, Standing, chance
from companion.vision.text.lexicon import Lexicon
from companion.vision.text.lines import TextLine
from companion.vision.text.page import Page
from companion.vision.text.titles import SeenTitle, TitlePlace

RIM = 0.03  # of a card: print this far outside an outline is still on it
REACH = 0.2  # and print this far outside may be its title, if it is on no other card
EXEMPLARY, EXEMPLARS = 0.5, 8  # the chance from which a title shows the deck's layout, and how many are asked
# A title that no likely outline claims needs these chances, since a wrong guess there is a card too many.
READ, OWN = 0.6, 0.12
WHOLE = 0.8  # the score of an outline that has no other card tucked into it
WITNESSES = 3  # of the exemplars
USUAL_SHAPE = 1.4
AS_TALL = 0.8  # of a title: a lower line beside it is no part of it


@dataclass(frozen=True, eq=False)
class Pair:
    card: FoundCard
    title: SeenTitle
    place: TitlePlace
    standing: Standing
    own: float
    """The chance that it is this card's title."""

    @property
    def chance(self) -> float:
        return self.title.read * self.own


class Pairing:
    """Each pair is judged alone first, and then against the layout that the likeliest pairs show."""

    def __init__(self, page: Page, lexicon: Lexicon, cards: list[FoundCard]) -> None:
        self._page, self._lexicon = page, lexicon
        self._outside = {card: self._distances(card) for card in cards}
        self._outlined = list(cards)
        self._likely = [card for card in cards if card.score >= LIKELY]
        self._places: dict[tuple[FoundCard, SeenTitle], TitlePlace] = {}
        self._near: dict[FoundCard, list[TextLine]] = {}
        self._holders: dict[TextLine, list[FoundCard]] = {}
        """The likely cards that each line is well inside."""
        for card in self._likely:
            for line in (line for line, outside in self._outside[card].items() if outside < -RIM):
                self._holders.setdefault(line, []).append(card)
        self.pairs: list[Pair] = []
        self.chosen: dict[FoundCard, Pair] = {}

    def lines_on(self, card: FoundCard) -> list[TextLine]:
        """The likeliest title first."""
        return [line for line, outside in self._outside[card].items() if outside < RIM]

    def lines_near(self, card: FoundCard) -> list[TextLine]:
        if card not in self._near:
            self._near[card] = [line for line in self._outside[card] if self._may_own(card, line)]
        return self._near[card]

    def pair(self, titles: list[SeenTitle], *, unclaimed: bool) -> None:
        """With `unclaimed`, a title that no outline takes is given a card of its own."""
        self._fillers = {line for t in titles if t.match.name is None and t.read > 0.5 for line in t.lines}
        self._titles = [title for title in titles if title.match.name]
        self._spelt: dict[TextLine, list[SeenTitle]] = {}
        for title in self._titles:
            for line in title.lines:
                self._spelt.setdefault(line, []).append(title)
        self.chosen = {}
        near = [(card, title) for card in self._outlined for title in self.titles_near(card)]
        self._choose(near)
        self._choose(near)
        if unclaimed and (implied := [(self._imply(title), title) for title in self._unclaimed()]):
            self._choose(near + implied)

    def titles_near(self, card: FoundCard) -> list[SeenTitle]:
        titles = (title for line in self.lines_near(card) for title in self._spelt.get(line, ()))
        return list(dict.fromkeys(titles))

    def rivals(self, pair: Pair) -> list[Pair]:
        """The card's other names that no other card has taken, the likeliest first."""
        taken = {line for other in self.chosen.values() if other is not pair for line in other.title.lines}
        return [
            other
            for other in self.pairs
            if other.card is pair.card
            and not self._goes_with(pair.title, other.title)
            and taken.isdisjoint(other.title.lines)
        ]

    def exemplars(self, card: FoundCard) -> list[Pair]:
        """The nearest other cards whose titles show where the deck keeps them."""
        middle = card.centre
        others = (each for each in self._exemplars if each.card is not card)
        return sorted(others, key=lambda each: abs(each.card.centre - middle))[:EXEMPLARS]

    def unexplained(self, title: SeenTitle, lines: Iterable[TextLine]) -> list[TextLine]:
        """Those that are no filler, and spell no name that goes with `title`."""
        return [
            line
            for line in lines
            if line not in title.lines
            and line not in self._fillers
            and not any(
                self._goes_with(title, other) and other.read > 0.5 for other in self._spelt.get(line, ())
            )
        ]

    def fillers(self, card: FoundCard) -> list[TextLine]:
        return [line for line in self.lines_on(card) if line in self._fillers]

    def _choose(self, near: list[tuple[FoundCard, SeenTitle]]) -> None:
        firm = [each for each in self.chosen.values() if each.chance >= EXEMPLARY]
        self._exemplars = [each for each in firm if each.title.match.name not in self._lexicon.double_ended]
        self._owners = {line: each.card for each in firm for line in each.title.lines}
        # A card has one title, so standing counts twice: crisp small print must not beat a smudged title.
        self.pairs = sorted(
            (self._judged(card, title) for card, title in near), key=lambda each: -each.chance * each.own
        )
        self.chosen, taken = {}, set[TextLine]()
        for each in self.pairs:
            free = each.card not in self.chosen and taken.isdisjoint(each.title.lines)
            if free and (each.chance >= NAMED if each.card.score >= LIKELY else self._makes_a_card(each)):
                self.chosen[each.card] = each
                taken.update(each.title.lines)

    def _makes_a_card(self, pair: Pair) -> bool:
        """A doubtful outline's title must be likely, and not print on a whole card or one of that name."""
        return (
            pair.title.read >= READ
            and pair.own >= OWN
            and not any(
                self._may_own(card, pair.title.lines[0])
                and (self._alike(pair.title, other.title) or (card.score >= WHOLE and not pair.card.score))
                for card, other in self.chosen.items()
            )
        )

    def _judged(self, card: FoundCard, title: SeenTitle) -> Pair:
        if (card, title) not in self._places:
            self._places[card, title] = TitlePlace.of(title, card.corners)
        place, logit = self._places[card, title], _logit(title)
        usual = [] if title.match.name in self._lexicon.double_ended else self.exemplars(card)
        # A game may have cards of several layouts, so the titles that stand alike are asked first.
        usual = sorted(usual, key=lambda each: not place.level_with(each.place))[:WITNESSES]
        level = sum(place.level_with(each.place) for each in usual)
        size = math.log(title.height / median(each.title.height for each in usual)) if usual else 0
        own = (line for line in self.lines_on(card) if line.worded and self._owners.get(line, card) is card)
        others = self.unexplained(title, own)
        beside = [other for line in title.lines for other in self._page.beside(line) if other in others]
        implied = card not in self._outlined
        standing = Standing(
            title=logit,
            rival=min(5, max(0, max((line.title for line in others), default=-9) - logit + 1)),
            taller=min(
                1, max(0, math.log(max((line.height for line in others), default=1) / title.height) + 0.1)
            ),
            goes_on=any(o.height > AS_TALL * title.height and o.title > min(logit - 1, 0) for o in beside),
            outside=min(0.3, max(0, -place.left - 0.05, -place.top, place.right - 1.05, place.bottom - 1)),
            shared=any(other is not card for other in self._holders.get(title.lines[0], ())),
            outline=0 if implied else card.score,
            implied=implied,
            lone=1 / max(1, len(self._likely)),
            in_place=0 if implied else level / (len(usual) + 1),
            out_of_place=0 if implied else (len(usual) - level) / (len(usual) + 1),
            smaller=min(1, max(0, -size)),
            larger=min(1, max(0, size)),
        )
        return Pair(card, title, place, standing, chance(standing))

    def _unclaimed(self) -> list[SeenTitle]:
        taken = {line for each in self.chosen.values() for line in each.title.lines}
        titles = (title for title in self._titles if title.read >= READ and _logit(title) > -2)
        return [title for title in titles if taken.isdisjoint(title.lines)]

    def _imply(self, title: SeenTitle) -> FoundCard:
        """The card that bears `title`: the nearest titled card's shape, or else the usual one."""
        along, middle = complex(*title.direction), complex(*title.centre)
        model = min(self._exemplars, key=lambda each: abs(complex(*each.title.centre) - middle), default=None)
        if model:
            shape = facing(model.card.corners, model.title.direction) - model.title.centre
            corners = (shape @ (1, 1j)) * along / complex(*model.title.direction)
        else:
            width = max(1.15 * max(line.length for line in title.lines), 6 * title.height)
            corners = (
                (np.array([-0.5, 0.5, 0.5 + USUAL_SHAPE * 1j, -0.5 + USUAL_SHAPE * 1j]) - 0.15j)
                * width
                * along
            )
        card = FoundCard(
            np.stack([(corners + middle).real, (corners + middle).imag], axis=1).astype(np.float32), 0
        )
        # Its top is all that is known to show, so only the print around the title counts as its own.
        near = {line: 0.0 for own in title.lines for line in (own, *self._page.beside(own))}
        self._outside[card] = near
        return card

    def _alike(self, one: SeenTitle, other: SeenTitle) -> bool:
        names, ends = (one.match.name, other.match.name), self._lexicon.double_ended
        return names[0] == names[1] or ends.issuperset(names)

    def _goes_with(self, title: SeenTitle, other: SeenTitle) -> bool:
        """A park's card may mention an ocean in smaller print, but a transport's names no park."""
        note = other.match.name in self._lexicon.double_ended and other.height < title.height
        return note or self._alike(title, other)

    def _may_own(self, card: FoundCard, line: TextLine) -> bool:
        outside = self._outside[card].get(line, 1)
        return outside < RIM or (outside < REACH and line not in self._holders)

    def _distances(self, card: FoundCard) -> dict[TextLine, float]:
        """How far outside the card the lines near it are, in fractions of it: below 0 for those on it."""
        lines = sorted(self._page.lines, key=lambda line: -line.title)
        if not lines:
            return {}
        centres: Floats = np.array([line.centre for line in lines])
        outside = np.abs(fractions(card.corners, centres) - 0.5).max(axis=1) - 0.5
        return {lines[at]: float(outside[at]) for at in np.flatnonzero(outside < REACH)}


def _logit(title: SeenTitle) -> float:
    return min(5.0, max(-5.0, title.lines[0].title))
