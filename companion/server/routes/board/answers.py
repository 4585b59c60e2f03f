"""What the box remembers: listed, challenged and undone. `?claim=` is the journey to go back to."""

from flask import Blueprint, Response, render_template, request, url_for

from companion.app.board import challenges
from companion.server.http.callers import IMPARTIAL, JOINED
from companion.server.http.context import IN_A_BOX, box, field, go_to, visit, whole_number
from companion.server.routes.ten_days.claims import page_of

routes = Blueprint("answers", __name__, url_prefix=IN_A_BOX)


@routes.get("/answers", who=JOINED)
def history() -> str:
    view = challenges.history(box(), request.args.get("shown", 0, type=int))
    return render_template("board/answers.html", **view, claim_id=_claim_id())


@routes.post("/answers/undo", who=IMPARTIAL)
def undo() -> Response:
    box().undo(whole_number("step"))
    return go_to(url_for(".history", claim=_claim_id(), shown=request.args.get("shown", type=int)))


@routes.get("/challenge", who=JOINED)
def challenge() -> str:
    view = challenges.question(visit(), request.args.get("fact", ""), _claim_id())
    from_table = request.referrer == request.host_url.rstrip("/") + url_for("table.screen.show")
    action = url_for(".overrule", claim=_claim_id(), table=from_table or None)
    return render_template("board/challenge.html", **view, action=action, back=_back(from_table))


@routes.post("/challenge", who=JOINED)
def overrule() -> Response:
    challenges.settle(visit(), field("fact"), _claim_id(), field("answer"))
    return go_to(_back("table" in request.args))


def _claim_id() -> str | None:
    key = request.args.get("claim", "")
    return key if key.isalnum() else None


def _back(to_table: bool) -> str:
    if to_table:
        return url_for("table.screen.show")
    key = _claim_id()
    return page_of(key) if key else url_for(".history")
