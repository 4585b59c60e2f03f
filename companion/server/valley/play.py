"""During play: the bust check, whose counts are in its address, and the solo explorer."""

from flask import Blueprint, Response, render_template, request

from companion.app.valley import corrections, joining, playing
from companion.death_valley import Hazard
from companion.server.guard import phone
from companion.server.table import box, field
from companion.server.valley.shared import GAME, SIDE, edit, judged, show

routes = Blueprint("play", __name__)


@routes.get("/odds")
def odds() -> str:
    own, out = _counts("own"), _counts("out")
    return _odds_page(playing.tapped_risk(own, out), own=own, out=out)


@routes.get(f"{SIDE}/odds")
def photo_odds(key: str, side: int) -> str:
    (claim, result), out = judged(key), _counts("out")
    corrections.side_of(claim.state, side)
    return _odds_page(playing.photographed_risk(result, side, out), out=out)


@routes.post("/solo")
def start_solo() -> Response:
    return show(joining.begin_solo(box(), phone()))


@routes.post(f"{GAME}/resume")
def resume(key: str) -> Response:
    return show(edit(key, playing.resumed))


@routes.post(f"{GAME}/taps")
def tap(key: str) -> Response:
    tapped = field("tap")
    return show(edit(key, lambda sheet: playing.tapped(sheet, tapped)))


def _counts(group: str) -> dict[Hazard, int]:
    return {hazard: max(0, request.args.get(f"{group}_{hazard}", 0, type=int)) for hazard in Hazard}


def _odds_page(risk: playing.Risk, **groups: dict[Hazard, int]) -> str:
    counts = {f"{group}_{hazard}": n for group, each in groups.items() for hazard, n in each.items() if n}
    return render_template("valley/odds.html", risk=risk, counts=counts)
