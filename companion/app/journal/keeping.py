"""What enters the journal, and when an entry follows its claim."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace

from companion.app import hands
from companion.app.journal import scores, wins
from companion.app.valley.knowing import judge
from companion.box import Box, journal, valley_cards
from companion.box.claims import Claim
from companion.box.journal import Origin, Played
from companion.box.players import player_name
from companion.box.sheets import SheetClaim
from companion.errors import BadInput
from companion.names import look
from companion.ten_days import Outcome


def note_journey(box: Box, claim: Claim, player: str = "") -> None:
    """Call it for a revealed claim only, whenever its verdict may have changed. Repeats do no harm."""
    with box.transaction():
        if journal.is_behind(box, claim.id, claim.revision):
            verdict = hands.judge(claim.hand, box.board())
            origin = Origin(claim.id, claim.revision, _digest([day.card for day in verdict.days]))
            _follow(box, origin, wins.played(verdict, "") if verdict.outcome is Outcome.COMPLETE else None)
        _name_the_nameless(box, claim.id, [player])


def note_game(box: Box, claim: SheetClaim, players: Sequence[str] = ()) -> None:
    """As `note_journey`. `players` names the sheet's sides, as far as they are known."""
    sheet = claim.sheet
    with box.transaction():
        if journal.is_behind(box, claim.id, claim.revision):
            deck = valley_cards.deck(box)
            result = judge(sheet, deck)
            rows = [
                [(entry.name, entry.hidden, entry.points) for entry in row]
                for side in sheet.sides
                for row in (side.journey, side.scrapbook)
            ]
            origin = Origin(claim.id, claim.revision, _digest([rows, repr(sheet.solo)]))
            final = scores.settled(sheet, result)
            _follow(box, origin, scores.played(sheet, result, deck, ()) if final else None)
        _name_the_nameless(box, claim.id, players)


def rename(box: Box, number: int, names: Sequence[str]) -> None:
    """Say who played: a name for each seat, or an empty one for nobody."""
    names = [player_name(name) for name in names]
    with box.transaction():
        seats = journal.get(box, number).played.seats
        if len(names) != len(seats):
            raise BadInput("The players of this game have changed. Reload the page and try again.")
        if len(names) == 2 and names[0] and look(names[0]) == look(names[1]):
            raise BadInput("Give the two players different names.")
        journal.seat(box, number, [replace(seat, name=name) for seat, name in zip(seats, names, strict=True)])


def _follow(box: Box, origin: Origin, played: Played | None) -> None:
    """An entry follows a correction of its claim. A change of the box alone only flags it."""
    entry = journal.of_claim(box, origin.claim)
    if played:
        kept = {place: seat.name for place, seat in enumerate(entry.played.seats)} if entry else {}
        seats = [replace(seat, name=kept.get(place, "")) for place, seat in enumerate(played.seats)]
        journal.put(box, origin, replace(played, seats=tuple(seats)))
    elif entry and entry.origin.basis != origin.basis:
        journal.withdraw(box, entry.id)


def _name_the_nameless(box: Box, claim: str, names: Sequence[str]) -> None:
    """The table may learn late whose cards they were. A name that is there may be a correction."""
    if entry := journal.of_claim(box, claim):
        seats, given = entry.played.seats, dict(enumerate(names))
        named = tuple(
            replace(seat, name=seat.name or given.get(place) or "") for place, seat in enumerate(seats)
        )
        if named != seats:
            journal.seat(box, entry.id, named)


def _digest(cards: object) -> str:
    return hashlib.sha256(json.dumps(cards).encode()).hexdigest()[:16]
