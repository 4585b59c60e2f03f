"""The camera button of both games, and its live viewfinder."""

from flask import Blueprint, Response, abort, jsonify, request, url_for

from companion.app.camera import either_game, viewfinder
from companion.server.http.callers import JOINED, Arrival
from companion.server.http.context import box, go_to, phone, services, tableau_camera, uploads

routes = Blueprint("camera", __name__)


@routes.post("/viewfinder/<any('ten-days','death-valley'):game>", who=JOINED, arrival=Arrival.NEVER)
def look(game: str) -> Response:
    if len(files := uploads()) != 1:
        abort(400, "Send one frame at a time.")
    return jsonify(viewfinder.look(box(), services().queue, files[0], at_a_hand=game == "ten-days"))


def claim_upload(*, hand_chosen: bool) -> Response:
    """Leads to the verdict or to the score, whichever game the photo shows."""
    claimed = either_game.claim(
        box(), phone(), tableau_camera(), uploads(), hand_chosen=hand_chosen, sealed="sealed" in request.args
    )
    page = "ten_days.claims.show" if claimed.is_hand else "death_valley.games.game"
    return go_to(url_for(page, key=claimed.key))
