"""What the table screen shows: the board and the QR code, or the claim that is on the table."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup

from companion.app import reveals
from companion.app.death_valley.scoring import judge
from companion.app.journal.tonight import tally
from companion.app.table import board_answers
from companion.app.table.shared_table import OnTable, Table, drawn_from
from companion.app.table.visit import Visit
from companion.app.ten_days.claim_views import journey_view, waiting_view
from companion.box import Box
from companion.box.death_valley import valley_cards
from companion.box.table import devices, games
from companion.box.table.on_table import coach_allowed


def for_the_table(visit: Visit) -> dict[str, Any]:
    box = visit.table.box
    with visit.one_moment():
        now, names = visit.table.on_table(), list(devices.names(box).values())
        return {
            "now": now,
            "staged": now and _staged(visit.table, now, visit.phone, names, now.shown.owner == visit.phone),
            "tally": None if now else tally(box),
            "board": None if now else _board(box, drawn_from(box)),
            "names": names,
            "game": games.current(box).id,
            "coach": coach_allowed(box),
            "left_over": None if now else waiting_view(box, board_answers.shared(box), visit.phone),
        }


def for_the_audience(visit: Visit) -> dict[str, Any] | None:
    """What a phone lays over its page. None for one that is alone, or has not come to the table."""
    box, phone = visit.table.box, visit.phone
    with visit.one_moment():
        if not (
            (now := visit.table.on_table()) and devices.get(box, phone) and devices.has_company(box, phone)
        ):
            return None
        staged = _staged(visit.table, now, phone, [], mine=False)
    return staged if staged["act"] else None


def _staged(table: Table, now: OnTable, phone: str, names: list[str], mine: bool) -> dict[str, Any]:
    """The `act` is new whenever there is something new to play, and empty if there is nothing."""
    view: dict[str, Any]
    with now.box.reading():
        if now.journey:
            view = journey_view(Visit(table, now.box, phone), now.journey)
            outcome = view["reveal"] and view["verdict"].outcome
        elif now.sheet:
            sheet = now.sheet.state
            result = judge(sheet, valley_cards.deck(now.box))
            view = {"claim": now.claim, "sheet": sheet, "result": result}
            settled = result.winner or (sheet.complete and all(each.final for each in result.scores))
            outcome = settled and [score.total for score in result.scores]
    act, game = f"{now.shown.showing} {outcome}" if outcome else "", games.current(table.box).id
    return view | {"now": now, "at_table": True, "mine": mine, "names": names, "act": act, "game": game}


@lru_cache(maxsize=1)
def _board(box: Box, _revisions: object) -> Markup:
    return Markup(reveals.board(box))
