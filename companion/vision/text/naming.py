"""Naming a photo's cards by their titles: the likeliest lines first, and more only for doubtful cards."""

from dataclasses import replace
from heapq import nlargest

import numpy as np

from companion.vision.arrange import common_direction
from companion.vision.arrays import Floats
from companion.vision.geometry import facing, heading, size_of
from companion.vision.outlines import LIKELY
from companion.vision.reading import Doubt, FoundCard
from companion.vision.text.confidence import ITS_TITLE, ITS_TITLE_IF_CLOSED
from companion.vision.text.lexicon import Lexicon
from companion.vision.text.lines import TextLine
from companion.vision.text.page import NOTHING, Look, Page
from companion.vision.text.pairing import Pair, Pairing
from companion.vision.text.title_rest import may_go_on
from companion.vision.text.titles import Spelling

TITLE_LIKE = -1.0  # the spotter's logit from which a line is read at once, on a card or not
MOST_AT_ONCE, MOST_OF_A_CARD = 150, 8  # lines
EXACT = 0.5  # nats: a title that fits a name so well gains nothing from being spotted again
FIRM = 0.8  # the chance of a title, below which its card is looked at closely
BY_CHANCE = 0.09  # of the cards of another game seem to bear one of the names
BESIDE, NEAR = 1.5, 2.2  # cards' sizes between the middles of neighbours, and of neighbours but one
WORTH_A_LOOK = 0.3  # an outline's score
LETTER = 0.7  # the most that a letter is wide, in lines' heights


class Naming:
    def __init__(self, page: Page, lexicon: Lexicon, cards: list[FoundCard], *, unclaimed: bool) -> None:
        self._unclaimed = unclaimed
        self._page, self._lexicon, self._cards = page, lexicon, cards
        self._spelling, self.pairing = Spelling(page, lexicon), Pairing(page, lexicon, cards)

    def name(self) -> list[FoundCard]:
        """The cards in their order, and then, if `unclaimed` titles count, those that only a title shows.

        The title of a card that its picture has named gets only a glance.
        """
        if self._lexicon.names:
            self._search()
        else:  # print then only has to show which way up the cards are
            self._page.read(line for card in self._cards for line in self.pairing.lines_on(card)[:1])
        return [self._result(card) for card in dict.fromkeys([*self._cards, *self.pairing.chosen])]

    def _search(self) -> None:
        likeliest = [line for card in self._cards for line in self._may_be_names(card)[:1]]
        self._read(likeliest)
        if self._page.is_mirrored:
            return
        if self._lexicon.closed and not self._shows_the_deck():
            return  # every card of this deck has a name, so this is another game, or a blur
        self._read([line for card in self._doubtful() for line in self._may_be_names(card)])
        self._look(Look.CLOSER)
        self._ask_again()
        if self._look(Look.LAST):
            self._ask_again()

    def _shows_the_deck(self) -> bool:
        read = {pair.title.lines: pair.title.read for pair in self.pairing.pairs if pair.title.read > 0.5}
        known = sum(chance**2 for chance in read.values()) + sum(card.pictured for card in self._cards)
        return known > BY_CHANCE * sum(card.score >= LIKELY for card in self._cards)

    def _look(self, look: Look) -> bool:
        page, chosen = self._page, self.pairing.chosen
        firm = [pair.title for pair in chosen.values() if pair.title.clear]
        fitting = (
            pair.title for pair in chosen.values() if pair.title.clear or pair.title.match.cost < EXACT
        )
        way, kept = common_direction([t.direction for t in firm]), {line for t in fitting for line in t.lines}
        least = LIKELY if look is Look.LAST else WORTH_A_LOOK
        doubtful = (card for card in self._doubtful() if card.score >= least and not card.back)
        unread = [card for card in doubtful if card not in chosen or not _is_firm(chosen[card], look)]
        if not page.look_at([facing(card.corners, way) for card in unread], kept, look):
            return False
        self.pairing = Pairing(page, self._lexicon, self._cards)
        lines = [line for card in unread for line in self._may_be_names(card)]
        if firm and self._lexicon.latin:
            page.read(lines)
            plain = {line for line in lines if line.seen and line.seen.legible and line.seen.letters >= 7}
            page.read_along([line for line in lines if line not in kept | plain], way)
        self._read(lines)
        return True

    def _ask_again(self) -> None:
        if lines := [line for card in self._doubtful() for line in self._worth_checking(card)]:
            self._page.read_again(lines)
            self.pairing.pair(self._spelling.titles(), unclaimed=self._unclaimed)

    def _read(self, lines: list[TextLine]) -> None:
        """These lines, any that look like titles, and those of their size that could go on from them."""
        near = (
            self._page.lines
            if self._unclaimed
            else (each for c in self._cards for each in self.pairing.lines_near(c))
        )
        titles = sorted(
            (each for each in near if each.title > TITLE_LIKE and self._fits(each)),
            key=lambda each: -each.title,
        )
        lines = [line for line in dict.fromkeys([*lines, *titles]) if line.seen is None][:MOST_AT_ONCE]
        if lines or not self.pairing.pairs:
            around = (
                other
                for line in lines
                for other in self._page.beside(line)
                if other.height > 0.7 * line.height
            )
            read = self._page.read if self._lexicon.latin else self._page.read_in_any_script
            read([*lines, *filter(self._fits, around)])
            self.pairing.pair(self._spelling.titles(), unclaimed=self._unclaimed)

    def _fits(self, line: TextLine) -> bool:
        return line.length < (LETTER * self._lexicon.longest + 3) * line.height

    def _may_be_names(self, card: FoundCard) -> list[TextLine]:
        return list(filter(self._fits, self.pairing.lines_near(card)))[:MOST_OF_A_CARD]

    def _doubtful(self) -> list[FoundCard]:
        """Those beside named cards first, since the allowances should not go on another player's cards."""
        chosen = self.pairing.chosen
        doubtful = (card for card in self._cards if card not in chosen or not self._is_sure(chosen[card]))
        named = [card.centre for card, pair in chosen.items() if pair.chance > FIRM]
        named += [card.centre for card in self._cards if card.pictured and card not in chosen]

        def apart(card: FoundCard) -> float:
            return float(
                min((abs(card.centre - other) for other in named), default=0) / size_of(card.corners)
            )

        cards = [card for card in doubtful if not card.pictured]
        if self._lexicon.closed and len(named) > len(cards):  # what lies away from these is backs, or a board
            cards = [card for card in cards if apart(card) < NEAR]
        return sorted(cards, key=lambda card: (apart(card) > BESIDE, -card.score))

    def _worth_checking(self, card: FoundCard) -> tuple[TextLine, ...]:
        """A title that was hard to read, or else the card's unclear line that is most like a name."""
        pair = self.pairing.chosen.get(card)
        if pair:
            return () if pair.title.clear else pair.title.lines
        lines = (
            line
            for line in self._may_be_names(card)
            if line.seen and line.seen.letters >= 3 and not line.seen.legible
        )
        nearest = nlargest(1, lines, key=lambda line: self._lexicon.likeness([line.seen or NOTHING]))
        return tuple(nearest) if card.score >= WORTH_A_LOOK else ()

    def _is_sure(self, pair: Pair) -> bool:
        """Another name on the card takes from the chance that this one is its title."""
        if pair.standing.goes_on and not self._lexicon.closed:
            return False  # Forest, under Black, is a card that the names leave out
        rivals = self.pairing.rivals(pair)
        if any(each.title.lines == pair.title.lines and each.title.read > 0.5 for each in rivals):
            return False  # the two recognisers differ
        rival = next((each.chance for each in rivals if each.title.lines != pair.title.lines), 0)
        own = pair.own * (1 - rival) / (1 - pair.own * rival)
        least = ITS_TITLE_IF_CLOSED if self._lexicon.closed else ITS_TITLE
        # The deck's layout says nothing for a double-ended card, so its game has to check the place.
        least = 0.5 if pair.title.match.name in self._lexicon.double_ended else least
        return pair.title.clear and own >= least and not pair.standing.implied

    def _doubt(self, pair: Pair) -> Doubt | None:
        standing = pair.standing
        if self._page.is_mirrored:
            return Doubt.FAINT
        if self._is_sure(pair):
            return Doubt.PART if may_go_on(self._page, self._lexicon, self.pairing, pair) else None
        if not pair.title.clear:
            return Doubt.FAINT
        if standing.implied or standing.shared or standing.outside:
            return Doubt.NOT_ITS_OWN
        return Doubt.PART if standing.goes_on and standing.title > 0 else Doubt.SMALL_PRINT

    def _piece_of_a_title(self, card: FoundCard) -> tuple[TextLine | None, list[str]]:
        """A line that is most of a name, as a thumb or glare leaves it, and the names that it could be."""
        taken = {line for pair in self.pairing.chosen.values() for line in pair.title.lines}
        for line in self.pairing.lines_on(card)[: 2 * (card.score >= LIKELY)]:
            prints = (each for each in (line.checked, line.seen) if each and line not in taken)
            if line.title > 0 and (
                names := [n for each in prints for n in self._lexicon.completed(each.text)]
            ):
                return line, [name for name in dict.fromkeys(names) if name not in self._lexicon.double_ended]
        return None, []

    def _result(self, card: FoundCard) -> FoundCard:
        pair, lines = self.pairing.chosen.get(card), self.pairing.lines_on(card)
        words = [line for line in lines if line.seen and line.seen.legible]
        piece, guesses = (None, []) if pair else self._piece_of_a_title(card)
        guide = pair.title.lines[0] if pair else piece or next(iter(words), None)
        if guide is None:
            return replace(card, pictured=False)
        corners = facing(card.corners, _print_direction(card, guide, lines))
        card_read = replace(card, corners=corners, upright=True, worded=True, pictured=False)
        if guesses:
            return replace(card_read, name=guesses[0], doubt=Doubt.PART, alternatives=tuple(guesses[1:]))
        if pair is None:
            return replace(card_read, doubt=Doubt.UNKNOWN if guide.title > 0 else Doubt.UNREAD)
        match, doubt = pair.title.match, self._doubt(pair)
        longer = self._lexicon.containing(match.spelling) if doubt else []
        others = sorted(self.pairing.titles_near(card), key=lambda title: -title.match.evidence)
        titles = {title.lines: title for title in reversed([pair.title, *others])}
        return replace(
            card_read,
            name=match.name,
            doubt=doubt,
            alternatives=(*longer, *match.rivals),
            titles=(titles.pop(pair.title.lines), *titles.values()),
        )


def _is_firm(pair: Pair, look: Look) -> bool:
    return pair.title.clear and pair.own > 0.5 if look is Look.LAST else pair.chance >= FIRM


def _print_direction(card: FoundCard, guide: TextLine, lines: list[TextLine]) -> Floats:
    """The way that `guide` runs, unless it runs along an edge and most of the card's print across it."""
    across = [line for line in lines if abs(line.direction @ guide.direction) < 0.5]
    along = sum(line.length for line in lines if line not in across)
    if sum(line.length for line in across) <= max(along, guide.length):
        return guide.direction
    return heading(facing(card.corners, np.sum([line.direction * line.length for line in across], axis=0)))
