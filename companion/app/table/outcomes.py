"""A game's one result. While the game is open it is derived from its claims and the box; then it is fixed."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from companion.app.death_valley.scoring import judge
from companion.app.journal import scores, wins
from companion.app.table import board_answers
from companion.app.ten_days import corrections
from companion.box import Box, clock
from companion.box.claims import Claim
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Sheet
from companion.box.journal import results
from companion.box.journal.results import JournalEntry, Played, Seat
from companion.box.table import games
from companion.box.ten_days.hands import Hand
from companion.names import look
from companion.ten_days import Outcome

SAME_HAND = 8  # days alike, of ten: another photo of a hand may have a misreading or two


class Standing(StrEnum):
    """What a hand is to its game."""

    OPEN = "open"  # it wins if it is complete
    WON = "won"  # it is the winning hand, or another sight of it
    BEATEN = "beaten"  # it was held when another won
    LATER = "later"  # it came after the win, so it may be of the next game
    OVER = "over"  # the game has ended


def standing(box: Box, claim: Claim[Hand]) -> Standing:
    entry = results.of_game(box, claim.game)
    if entry and (entry.claim == claim.id or _same_hand(claim.state, entry)):
        return Standing.WON
    if games.get(box, claim.game).ended:
        return Standing.OVER
    if entry is None:
        return Standing.OPEN
    return Standing.LATER if claim.created > entry.created.isoformat() else Standing.BEATEN


def is_complete(box: Box, claim: Claim[Hand]) -> bool:
    return corrections.judge(claim.state, box.board()).outcome is Outcome.COMPLETE


def of_journey(
    box: Box, game: int, called: Claim[Hand] | None, name: str, players: Sequence[games.Player]
) -> None:
    """Bring an open game's result up to date.

    `called` is the hand that is before the table, and `name` its player's. The first complete journey wins,
    until it is corrected or a challenge breaks it.
    """
    entry = results.of_game(box, game)
    follows = bool(entry and called and entry.claim == called.id)
    if entry and not follows and wins.judged(entry.played, box.board()).outcome is not Outcome.BROKEN:
        if called and name and not entry.played.seats[0].name and _same_hand(called.state, entry):
            name_winner(box, entry, name, players)
        return
    verdict = called and corrections.judge(called.state, board_answers.table_board(box, called))
    if called and verdict and verdict.outcome is Outcome.COMPLETE:
        if entry and not follows:
            results.delete(box, entry.id)
        kept = entry.played.seats if entry and follows and entry.played.seats[0].name else ()
        _put(box, game, called.id, wins.played(verdict, kept or _seats(name, players)))
    elif entry:
        results.delete(box, entry.id)


def of_sheet(box: Box, claim: Claim[Sheet], names: Sequence[str]) -> None:
    """As `of_journey`. `names` are of the sheet's sides, as far as they are known."""
    deck, entry = valley_cards.deck(box), results.of_game(box, claim.game)
    result = judge(claim.state, deck)
    if claim.state.complete and claim.state.sides and scores.settled(claim.state, result):
        named = list(names)
        if entry:  # a name that was put right in the journal stays, until its place is named anew
            given = entry.played.record.get("given_names", named)
            for number, seat in enumerate(entry.played.seats):
                if given[number] == names[number]:
                    named[number] = seat.name or names[number]
        played = scores.played(
            claim.state, result, valley_cards.with_proposals(deck, claim.state.proposals), named
        )
        _put(box, claim.game, claim.id, replace(played, record={**played.record, "given_names": list(names)}))
    elif entry:
        results.delete(box, entry.id)


def name_winner(box: Box, entry: JournalEntry, name: str, players: Sequence[games.Player]) -> None:
    results.seat(box, entry.id, _seats(name, players))


def _seats(winner: str, players: Sequence[games.Player]) -> tuple[Seat, ...]:
    """Those who have not been seen in this sitting left the game unfinished."""
    others = {look(each.name): each.name for each in players if each.name and each.seen > clock.lately()}
    return (Seat(winner), *(Seat(name, won=False) for key, name in others.items() if key != look(winner)))


def _put(box: Box, game: int, claim: str, played: Played) -> None:
    entry = results.of_game(box, game)
    if entry is None or _plain(entry.played) != _plain(played):
        results.put(box, game, claim, played)


def _plain(played: Played) -> object:
    return [replace(seat, name=look(seat.name)) for seat in played.seats], results.record_json(played)


def _same_hand(hand: Hand, entry: JournalEntry) -> bool:
    won = entry.played.record.get("cards", ())
    return sum(card == other for card, other in zip(hand.cards, won, strict=False)) >= SAME_HAND
