"""Looking at a coached hand, picking cards, and the advice for a turn. A turn's cards are in the URL."""

from typing import Any

from flask import Blueprint, Response, abort, render_template, request, url_for

from companion.app.ten_days import corrections
from companion.app.ten_days.coach.report import find_loose_card
from companion.app.ten_days.coach.study import Stage, study
from companion.box import claims
from companion.box.ten_days.coached import Coached
from companion.server.http.context import box, field, go_to
from companion.server.http.guard import phone
from companion.ten_days import STOCK
from companion.ten_days.coach import PILES, words

routes = Blueprint("pages", __name__)


@routes.get("")
def home() -> str:
    begun = (
        each
        for each in claims.latest(box(), Coached, phone(), 5)
        if any(s.day.card for s in each.state.hand.slots)
    )
    return render_template("coach/home.html", begun=list(begun))


@routes.get("/<key>")
def hand(key: str) -> str:
    about = _about(key)
    seen = about["study"]
    review = seen.coach.review(seen.cards) if seen.stage is Stage.PLAYING else None
    awaits = corrections.awaits_second_photo(about["coached"].state.hand)
    return render_template("coach/hand.html", **about, review=review, awaits_second_photo=awaits)


@routes.get("/<key>/days/<int:number>")
def day(key: str, number: int) -> str:
    about = _about(key)
    return render_template(
        "coach/day.html", **about, number=number, slot=corrections.slot(about["coached"].state.hand, number)
    )


@routes.get("/<key>/days/new")
def new_day(key: str) -> str:
    return render_template("coach/new_day.html", **_about(key))


@routes.get("/<key>/pick/<any(drawn,up):what>")
def pick(key: str, what: str) -> str:
    return render_template("coach/pick.html", **_about(key), what=what, face_up=_face_up()[: PILES - 1])


@routes.post("/<key>/pick/<any(drawn,up):what>")
def picked(key: str, what: str) -> Response:
    seen, card = study(box(), claims.get(box(), Coached, key, phone())), find_loose_card(field("card"))
    face_up = [*_face_up(), card]
    seen.advise(card if what == "drawn" else None, face_up)  # refuses a card that cannot be there
    if what == "drawn":
        return go_to(url_for(".turn", key=key, drawn=card))
    if len(face_up) < PILES:
        return go_to(url_for(".pick", key=key, what=what, up=face_up))
    return go_to(url_for(".turn", key=key, up=face_up))


@routes.get("/<key>/turn")
def turn(key: str) -> str:
    about, face_up = _about(key), _face_up()
    drawn = find_loose_card(request.args["drawn"]) if "drawn" in request.args else None
    if not drawn and not face_up:
        abort(400, "No card was picked. Go back to your hand, and say what you drew.")
    advice = about["study"].advise(drawn, face_up)
    taken = drawn or (advice.change and advice.change.card)
    ends = STOCK[taken].faces if taken else ()
    return render_template("coach/turn.html", **about, advice=advice, face_up=face_up, ends=ends)


@routes.get("/<key>/pictures/<name>.jpg")
def picture(key: str, name: str) -> Response:
    return Response(
        claims.picture(box(), claims.get(box(), Coached, key, phone()), name), mimetype="image/jpeg"
    )


def _about(key: str) -> dict[str, Any]:
    found = claims.get(box(), Coached, key, phone())
    return {"coached": found, "study": study(box(), found), "words": words}


def _face_up() -> list[str]:
    return [find_loose_card(card) for card in request.args.getlist("up")]
