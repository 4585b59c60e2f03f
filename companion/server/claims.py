"""Looking at a claim: its verdict, its cards and its reveal."""

from flask import Blueprint, Response, render_template, request
from markupsafe import Markup

from companion.app import hands
from companion.box import claims
from companion.errors import BadInput
from companion.overlay.png import reveal_png
from companion.overlay.svg import reveal_svg
from companion.server.guard import phone
from companion.server.table import IN_A_BOX, box
from companion.ten_days import DAYS

routes = Blueprint("claims", __name__, url_prefix=f"{IN_A_BOX}/claims/<key>")


@routes.get("")
def show(key: str) -> str:
    claim, board = claims.get(box(), key, phone()), box().board()
    verdict = hands.judge(claim.hand, board)
    whole = len(verdict.days) == DAYS
    in_doubt = not (whole and claim.hand.order_sure and all(day.sure for day in verdict.days))
    return render_template(
        "claim.html",
        claim=claim,
        verdict=verdict,
        reveal=Markup(reveal_svg(verdict, board, sample=box().sample)) if whole else None,
        advice=claim.hand.advice if in_doubt else (),
        awaits_second_photo=hands.awaits_second_photo(claim.hand),
    )


@routes.get("/days/<int:number>")
def day(key: str, number: int) -> str:
    claim = claims.get(box(), key, phone())
    slot = hands.slot(claim.hand, number)
    judged = hands.judge(claim.hand, box().board()).days[number - 1]
    return render_template("day.html", claim=claim, number=number, slot=slot, day=judged)


@routes.get("/days/new")
def new_day(key: str) -> str:
    claim = claims.get(box(), key, phone())
    number = request.args.get("at", len(claim.hand.slots) + 1, type=int)
    return render_template("day.html", claim=claim, number=number, slot=None)


@routes.get("/pictures/<name>.jpg")
def picture(key: str, name: str) -> Response:
    return Response(claims.picture(box(), claims.get(box(), key, phone()), name), mimetype="image/jpeg")


@routes.get("/reveal.png")
def reveal_picture(key: str) -> Response:
    claim, board = claims.get(box(), key, phone()), box().board()
    if len(claim.hand.slots) != DAYS:
        raise BadInput("The map is drawn for ten cards. Add or remove cards first.")
    png = reveal_png(hands.judge(claim.hand, board), board, sample=box().sample)
    saved_as = {"Content-Disposition": 'attachment; filename="ten-days.png"'}
    return Response(png, mimetype="image/png", headers=saved_as)
