"""Looking at a claim: its verdict, its cards and its reveal."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from companion.app import reveals
from companion.app.table import board_answers
from companion.app.ten_days import corrections
from companion.box import claims
from companion.box.table import devices
from companion.box.table.on_table import coach_allowed
from companion.box.ten_days.hands import Hand
from companion.errors import BadInput
from companion.server.http.context import IN_A_BOX, box, table
from companion.server.http.guard import phone
from companion.server.routes.table.events import table_revision
from companion.server.routes.ten_days import viewing
from companion.ten_days import DAYS

routes = Blueprint("claims", __name__, url_prefix=f"{IN_A_BOX}/claims/<key>")


@routes.get("")
@viewing.one_moment()
def show(key: str) -> str | Response:
    revision, claim = table_revision(), viewing.visible(key)
    if claim.owner != phone():
        return redirect(url_for("evening.screen"), 303)
    sealed = claim.state.sealed and len(claim.state.slots) == DAYS
    return render_template(
        "claim_sealed.html" if sealed else "claim.html",
        **viewing.journey_view(claim),
        revision=revision,
        mine=True,
        coach=coach_allowed(table().box),
        company=devices.has_company(table().box, phone()),
        awaits_second_photo=corrections.awaits_second_photo(claim.state),
    )


@routes.get("/days/<int:number>")
def day(key: str, number: int) -> str:
    claim = claims.get(box(), Hand, key, phone())
    slot = corrections.slot(claim.state, number)
    judged = corrections.judge(claim.state, box().board()).days[number - 1]
    return render_template(
        "day.html", claim=claim, number=number, slot=slot, day=judged, back=viewing.page_of(key)
    )


@routes.get("/days/new")
def new_day(key: str) -> str:
    claim = claims.get(box(), Hand, key, phone())
    number = request.args.get("at", len(claim.state.slots) + 1, type=int)
    return render_template("day.html", claim=claim, number=number, slot=None, back=viewing.page_of(key))


@routes.get("/pictures/<name>.jpg")
@viewing.one_moment()
def picture(key: str, name: str) -> Response:
    return Response(claims.picture(box(), viewing.visible(key), name), mimetype="image/jpeg")


@routes.get("/reveal.png")
def reveal_picture(key: str) -> Response:
    with viewing.one_moment():
        claim = viewing.visible(key)
        board = board_answers.board_for(box(), claim)
    if len(claim.state.slots) != DAYS:
        raise BadInput("The map is drawn for ten cards. Add or remove cards first.")
    png = reveals.png(box(), corrections.judge(claim.state, board))
    saved_as = {"Content-Disposition": 'attachment; filename="ten-days.png"'}
    return Response(png, mimetype="image/png", headers=saved_as)
