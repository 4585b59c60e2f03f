"""The table screen, and putting a claim on it, which phones show too."""

from typing import Any

from flask import Blueprint, Response, g, render_template, request, url_for
from markupsafe import Markup

from companion.app.table import screen
from companion.server.http.callers import JOINED, Arrival
from companion.server.http.context import (
    IN_A_BOX,
    field,
    go_to,
    phone,
    revision,
    table,
    table_revision,
    visit,
    whole_number,
)

routes = Blueprint("screen", __name__)


@routes.get("/table", who=JOINED)
def show() -> str:
    table().derive()  # the command line may have changed the board
    seen, view = table_revision(), screen.for_the_table(visit())
    parts = view["staged"] and _parts(view["staged"], "banner", "stage", "cards", "matters", "next")
    return render_template("table/screen.html", **view, revision=seen, parts=parts)


@routes.get("/table/reveal", who=JOINED, arrival=Arrival.IF_A_PHONE)
def audience() -> str:
    if not (staged := screen.for_the_audience(visit())):
        return ""
    parts = _parts(staged, "banner", "stage", "cards") | {"matters": ""}
    return render_template("table/audience.html", now=staged["now"], parts=parts)


@routes.post(f"{IN_A_BOX}/claims/<key>/reveal", who=JOINED)
def reveal(key: str) -> Response:
    is_hand = table().reveal(key, phone(), revision(), sample=g.box == "sample")
    return go_to(url_for("ten_days.claims.show" if is_hand else "death_valley.games.game", key=key))


@routes.post("/table/new-game", who=JOINED)
def new_game() -> Response:
    table().new_game(whole_number("game"))
    return go_to(url_for(".show"))


@routes.post("/table/next-game", who=JOINED)
def next_game() -> Response:
    table().next_game_with(field("claim"), phone())
    return go_to(url_for(".show"))


@routes.post("/table/clear", who=JOINED)
def clear() -> Response:
    table().clear(field("showing"))
    return go_to(url_for(".show"))


@routes.post("/table/claimant", who=JOINED)
def name_claimant() -> Response:
    table().name_claimant(field("showing"), field("name"), phone())
    return go_to(url_for(".show"))


@routes.post("/table/accept", endpoint="accept", defaults={"accept": True}, who=JOINED)
@routes.post("/table/refuse", endpoint="refuse", defaults={"accept": False}, who=JOINED)
def settle_answers(accept: bool) -> Response:
    table().settle_answers(request.form.getlist("answer") or [field("answer")], phone(), accept=accept)
    return go_to(url_for(".show"))


@routes.post("/table/coach", who=JOINED)
def switch_coach() -> Response:
    table().allow_coach(field("allowed") == "yes")
    return go_to(url_for(".show"))


def _parts(staged: dict[str, Any], *wanted: str) -> dict[str, str]:
    """A sample's links and pictures lie in the sample box, and the rest of the screen's in the table's."""
    shown, game = staged["now"].shown, "ten_days" if staged["now"].journey else "death_valley"
    before, g.box = g.box, "sample" if shown.sample else g.box
    try:
        drawn = {part: Markup(render_template(f"table/{game}_{part}.html", **staged)) for part in wanted}
    finally:
        g.box = before
    return {"showing": shown.showing, "act": staged["act"], **drawn}
