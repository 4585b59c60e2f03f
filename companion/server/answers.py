"""What the box remembers: listed, challenged and undone. `?claim=` is the journey to go back to."""

from flask import Blueprint, Response, render_template, request, url_for

from companion import ten_days
from companion.server.table import IN_A_BOX, box, field, go_to, whole_number
from companion.ten_days.facts import parse_fact_id

PAGE = 50

routes = Blueprint("answers", __name__, url_prefix=IN_A_BOX)


@routes.get("/answers")
def history() -> str:
    shown = min(max(PAGE, request.args.get("shown", PAGE, type=int)), 2**31)
    steps = box().history(shown + 1)
    return render_template(
        "answers.html",
        steps=steps[:shown],
        more=shown + PAGE if steps[shown:] else None,
        in_force=box().board().answers,
        claim_id=_claim_id(),
    )


@routes.post("/answers/undo")
def undo() -> Response:
    box().undo(whole_number("step"))
    return go_to(url_for(".history", claim=_claim_id(), shown=request.args.get("shown", type=int)))


@routes.get("/challenge")
def challenge() -> str:
    key, board = request.args.get("fact", ""), box().board()
    question = ten_days.challenge(key, board)
    topic, subject = parse_fact_id(key)
    fact = board.fact(topic, *subject)
    return render_template("challenge.html", question=question, fact=fact, claim_id=_claim_id(), back=_back())


@routes.post("/challenge")
def overrule() -> Response:
    box().change(field("fact"), field("answer"))
    return go_to(_back())


def _claim_id() -> str | None:
    key = request.args.get("claim", "")
    return key if key.isalnum() else None


def _back() -> str:
    key = _claim_id()
    return url_for("claims.show", key=key) if key else url_for(".history")
