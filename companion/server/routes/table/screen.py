"""The table screen: the board and the QR code, or the claim that is on the table, which phones show too."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from flask import Blueprint, Response, g, render_template, url_for
from markupsafe import Markup

from companion.app import reveals
from companion.app.death_valley.scoring import judge
from companion.app.journal.tonight import tally
from companion.app.table import board_answers
from companion.app.table.shared_table import OnTable, drawn_from
from companion.box import Box
from companion.box.death_valley import valley_cards
from companion.box.table import devices, games
from companion.box.table.on_table import allow_coach, coach_allowed
from companion.server.http.context import field, go_to, table, whole_number
from companion.server.http.guard import phone
from companion.server.routes.table.events import table_revision
from companion.server.routes.ten_days.viewing import evening, journey_view, one_moment, waiting_view

PARTS = ("banner", "stage", "cards", "matters", "next")

routes = Blueprint("evening", __name__)


@routes.get("/table")
def screen() -> str:
    evening().derive()  # the command line may have changed the board
    with one_moment():
        return _screen()


def _screen() -> str:
    box, revision = table().box, table_revision()
    now, names = evening().on_table(), list(devices.names(box).values())
    return render_template(
        "evening/screen.html",
        revision=revision,
        now=now,
        parts=_parts(now, PARTS, names, mine=now.shown.owner == phone()) if now else None,
        tally=None if now else tally(box),
        board=None if now else _board(box, drawn_from(box)),
        names=names,
        game=games.current(box).id,
        coach=coach_allowed(box),
        left_over=None if now else waiting_view(box, board_answers.shared(box)),
    )


@routes.get("/table/reveal")
@one_moment()
def audience() -> str:
    """What a phone lays over its page. Empty for one that is alone, or has not come to the table."""
    box, now = table().box, evening().on_table()
    if not (now and devices.get(box, phone()) and devices.has_company(box, phone())):
        return ""
    parts = _parts(now, ("banner", "stage", "cards"), [], mine=False) | {"matters": ""}
    return render_template("evening/audience.html", now=now, parts=parts) if parts["act"] else ""


@routes.post("/table/new-game")
def new_game() -> Response:
    evening().new_game(whole_number("game"))
    return go_to(url_for(".screen"))


@routes.post("/table/coach")
def switch_coach() -> Response:
    allow_coach(table().box, field("allowed") == "yes")
    return go_to(url_for(".screen"))


@lru_cache(maxsize=1)
def _board(of: Box, _revisions: object) -> Markup:
    return Markup(reveals.board(of))


def _parts(now: OnTable, wanted: tuple[str, ...], names: list[str], *, mine: bool) -> dict[str, str]:
    """With the `act`, which is new whenever there is something new to play, and empty if there is nothing."""
    view: dict[str, Any]
    with _in_box(now):
        if now.journey:
            game, view = "journey", journey_view(now.journey)
            outcome = view["reveal"] and view["verdict"].outcome
        elif now.sheet:
            result = judge(now.sheet.state, valley_cards.deck(now.box))
            game, view = "valley", {"claim": now.claim, "sheet": now.sheet.state, "result": result}
            settled = result.winner or (
                now.sheet.state.complete and all(each.final for each in result.scores)
            )
            outcome = settled and [score.total for score in result.scores]
        act = f"{now.shown.showing} {outcome}" if outcome else ""
        view |= {"now": now, "at_table": True, "mine": mine, "names": names, "act": act}
        view["game"] = games.current(table().box).id
        drawn = {part: Markup(render_template(f"evening/{game}_{part}.html", **view)) for part in wanted}
        return {"showing": now.shown.showing, "act": act, **drawn}


@contextmanager
def _in_box(now: OnTable) -> Iterator[None]:
    """A sample's links and pictures lie in the sample box, and the rest of the screen's in the table's."""
    before, g.box = g.box, "sample" if now.shown.sample else g.box
    try:
        with now.box.reading():
            yield
    finally:
        g.box = before
