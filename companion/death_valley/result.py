"""Both scores, and who won."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from companion.death_valley.busts import hazards_in
from companion.death_valley.hazards import DECK_SIZE, Hazard
from companion.death_valley.questions import Asks, Question, about_busts
from companion.death_valley.scoring import Score, looks_across, score_explorer, score_player
from companion.death_valley.tableau import Tableau


@dataclass(frozen=True)
class Solo:
    """The second player is the explorer. The two harder options may be combined."""

    discards_score: bool = False
    """It gets 1 for each card in either discard pile."""
    must_outlast: bool = False
    """It wins whatever the scores, unless it busted more often than you."""


class Winner(StrEnum):
    YOU = "you"
    OPPONENT = "opponent"
    SHARED = "shared"


@dataclass(frozen=True)
class Result:
    scores: tuple[Score, ...]
    winner: Winner | None = None
    """None for one player, and while anything that could change it is open."""
    reason: str = ""
    deciders: tuple[Question, ...] = ()
    """Questions that change no points, but may change the winner."""

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(
            dict.fromkeys((*(each for score in self.scores for each in score.questions), *self.deciders))
        )


def score(tableaux: tuple[Tableau, ...], solo: Solo | None = None) -> Result:
    """Score one player's rows, or two players', as they lie."""
    scores = [score_player(tableaux, 0)]
    if len(tableaux) == 2:
        both = (tableaux[0], tableaux[1])
        scores.append(score_explorer(both, solo.discards_score) if solo else score_player(both, 1))
    settled = []
    for side, own in enumerate(scores):
        more = list(_copies(tableaux, side))
        if len(scores) == 2 and looks_across(own.tableau) and not (solo and side):
            about_cards = (Asks.APPROVE, Asks.CARD, Asks.ROW, Asks.LAYOUT, Asks.BUST)
            more += [question for question in scores[1 - side].questions if question.kind in about_cards]
        settled.append(replace(own, questions=own.questions + tuple(more)))
    return _decide(settled[0], settled[1], solo) if len(settled) == 2 else Result(tuple(settled))


def _copies(tableaux: tuple[Tableau, ...], side: int) -> Iterator[Question]:
    seen = sum(map(hazards_in, tableaux), Counter[Hazard]())
    for hazard in hazards_in(tableaux[side]):
        if seen[hazard] > hazard.copies:
            found = f"{seen[hazard]} {hazard.label} cards"
            text = f"There are {found}, and the deck has {hazard.copies}. Which is wrong?"
            yield Question(Asks.COPIES, text, 0)
    cards = sum((each.busts or 0) + sum(1 + (each[spot].hidden or 0) for spot in each) for each in tableaux)
    if cards > DECK_SIZE:
        text = f"With hidden and discarded ones, that is {cards} cards of {DECK_SIZE}. Which count is wrong?"
        yield Question(Asks.COPIES, text, 0)


def _decide(yours: Score, theirs: Score, solo: Solo | None) -> Result:
    scores = (yours, theirs)
    own_busts, their_busts = yours.tableau.busts, theirs.tableau.busts
    unknown = tuple(about_busts(side) for side, each in enumerate(scores) if each.tableau.busts is None)
    final = yours.final and theirs.final
    if solo and solo.must_outlast:
        if own_busts is not None and their_busts is not None and their_busts <= own_busts:
            return Result(scores, Winner.OPPONENT, "The explorer did not bust more often than you.")
        # An explorer that is ahead wins either way.
        if unknown and not (final and theirs.total > yours.total):
            return Result(scores, deciders=unknown)
    if not final:
        return Result(scores)
    if yours.total != theirs.total:
        high, low = sorted((yours.total, theirs.total), reverse=True)
        return Result(
            scores, Winner.YOU if yours.total == high else Winner.OPPONENT, f"{high} points to {low}."
        )
    if own_busts is None or their_busts is None:
        return Result(scores, reason="Level on points, so fewer busts wins.", deciders=unknown)
    if own_busts == their_busts:
        return Result(scores, Winner.SHARED, "Level on points and on busts.")
    winner = Winner.YOU if own_busts < their_busts else Winner.OPPONENT
    return Result(scores, winner, "Level on points, with fewer busts.")
