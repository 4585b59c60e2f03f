"""What the box remembers: listed, challenged and undone. `?claim=` is the journey to go back to."""

from flask import Blueprint, Response, render_template, request, url_for

from companion import ten_days
from companion.app.table import board_answers, judges
from companion.server.http.context import IN_A_BOX, box, field, go_to, table, whole_number
from companion.server.http.guard import phone
from companion.server.routes.ten_days import viewing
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
@viewing.one_moment()
def challenge() -> str:
    key, claim_id = request.args.get("fact", ""), _claim_id()
    claim = viewing.visible(claim_id) if claim_id else None
    board = board_answers.board_for(box(), claim) if claim else box().board()
    question = ten_days.challenge(key, board)
    topic, subject = parse_fact_id(key)
    fact = board.fact(topic, *subject)
    from_table = request.referrer == request.host_url.rstrip("/") + url_for("evening.screen")
    return render_template(
        "challenge.html",
        question=question,
        fact=fact,
        action=url_for(".overrule", claim=claim_id, table=from_table or None),
        back=_back(from_table),
        must_wait=claim and board_answers.must_wait(box(), claim, phone()),
    )


@routes.post("/challenge")
def overrule() -> Response:
    if claim_id := _claim_id():
        with box().transaction():  # so that the claim is still on the table when the answer is given
            board_answers.overrule(box(), viewing.visible(claim_id), phone(), field("fact"), field("answer"))
    else:
        judges.require_impartial(table().box, phone())
        box().change(field("fact"), field("answer"))
    return go_to(_back("table" in request.args))


def _claim_id() -> str | None:
    key = request.args.get("claim", "")
    return key if key.isalnum() else None


def _back(to_table: bool) -> str:
    if to_table:
        return url_for("evening.screen")
    key = _claim_id()
    return viewing.page_of(key) if key else url_for(".history")
