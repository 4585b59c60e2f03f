"""How often each kind of proposal is right, and where accepting all that starts ticked would lead."""

import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from pathlib import Path

from companion.training.boards import Truth
from companion.training.tableaux.deal import Labelled

from companion.app.board import editor, photo
from companion.app.board.proposals import from_picture
from companion.app.death_valley import approvals, readings
from companion.app.death_valley.scoring import judge
from companion.app.ten_days.checking import check_hand
from companion.box import open_box
from companion.death_valley import parse_ability, shipped_cards
from companion.readers.board import SeenBoard
from companion.readers.hand.seen import SeenHand
from companion.readers.tableau.seen import SeenTableau
from companion.ten_days import DAYS, Asks, Board, Topic
from companion.ten_days.cards import COLOURS
from companion.ten_days.evidence import Evidence

LEAST = 100  # proposals; fewer cannot show 99 in 100


@dataclass
class Proposals:
    made: Counter[str] = field(default_factory=Counter)
    right: Counter[str] = field(default_factory=Counter)
    ticked: set[str] = field(default_factory=set)

    def add(self, kind: str, right: bool, ticked: bool) -> None:
        self.made[kind] += 1
        self.right[kind] += right
        if ticked:
            self.ticked.add(kind)

    def unearned(self) -> list[str]:
        """The kinds that start ticked without having been measured right 99 times in 100."""
        return [
            kind
            for kind in sorted(self.ticked)
            if self.made[kind] < LEAST or 100 * self.right[kind] < 99 * self.made[kind]
        ]

    def add_hand(self, hand: SeenHand, cards: Sequence[str], board: Board) -> None:
        """The checklist that a new box shows, against the true cards and the true board."""
        read = [card.name for card in hand.cards]
        swapped = [*read[DAYS // 2 :], *read[: DAYS // 2]]
        in_order = all(_agreement(read, cards) >= _agreement(other, cards) for other in (swapped, read[::-1]))
        for question in check_hand(hand, Board()).verdict.questions:
            if question.proposed is None or question.evidence is None:
                continue
            if question.kind is Asks.CARD:
                right = question.proposed == cards[question.days[0] - 1]
            elif question.kind is Asks.ORDER:
                right = in_order
            else:
                right = board.allows(question.facts(question.proposed))
            self.add(question.evidence, right, question.ticked is not None)

    def add_board(self, seen: SeenBoard, truth: Truth) -> None:
        """What a new box's map editor proposes, to an owner who has not moved a wrong pin."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            photo.store(box := open_box(folder=Path(home)), seen)
            picture, five = photo.surveyed(box), editor.colours(box)
        assert picture is not None
        words, groups, known = [colour.word for colour in five], {}, Board()
        for proposal in from_picture(picture, five):
            fact, kind = proposal.fact, proposal.evidence
            if fact.topic is Topic.COLOUR:
                groups[fact.subject[0]] = (words.index(str(fact.value)), kind)
            elif known.fact(fact.topic, *fact.subject) is None:
                true = fact.subject in (truth.borders if fact.topic is Topic.BORDER else truth.coasts)
                self.add(kind, fact.value == true, kind.ticked)
        self.add_colours(groups, truth.colours)

    def add_colours(self, groups: Mapping[str, tuple[int, Evidence]], colours: Mapping[str, int]) -> None:
        """With the groups named in the way that suits them best."""
        naming = max(
            permutations(range(COLOURS)),
            key=lambda each: sum(each[group] == colours[park] for park, (group, _) in groups.items()),
        )
        for park, (group, kind) in groups.items():
            self.add(kind, naming[group] == colours[park], kind.ticked)

    def add_tableau(self, truth: Labelled, seen: SeenTableau) -> None:
        """The cards that a new box offers to approve."""
        sheet = readings.sheet_of(seen)[0]
        result = judge(sheet, shipped_cards())
        printed = {card.name: card for grid in truth.players for row in grid for card in row}
        together = approvals.together(sheet, result)
        for at in approvals.approvable(sheet, result):
            card = result.scores[at.side].tableau[at.spot].card
            true = printed.get(card.title)
            right = (
                true is not None
                and (card.hazard, card.stars, card.skulls) == (true.hazard, true.stars, true.skulls)
                and card.ability in (None, parse_ability(true.ability))
            )
            self.add("a sure new card" if at in together else "an unsure new card", right, at in together)


def accepting_the_ticks(hand: SeenHand, truth: str) -> str:
    """Whether a new box's verdict is then `right`, `wrong` or still `open`."""
    likely = check_hand(hand, Board()).verdict.likely
    return "open" if likely is None else "right" if likely == truth else "wrong"


def _agreement(read: Sequence[str | None], cards: Sequence[str]) -> int:
    return sum(one == other for one, other in zip(read, cards, strict=False))
