"""Looking at a game: its score, and its cards."""

from flask import Blueprint, Response, render_template

from companion.app.valley import approving, corrections
from companion.box import claims, valley_cards
from companion.box.claims import Worth
from companion.box.sheets import Sheet
from companion.dataset.valley import PHOTOS
from companion.death_valley import Row, name_key
from companion.death_valley.explorer import replay
from companion.server.guard import phone
from companion.server.pages import RECENT
from companion.server.table import box
from companion.server.thumbnails import thumbnail
from companion.server.valley.shared import CARD, GAME, ROW, judged, place
from companion.server.viewing import shown, viewer

routes = Blueprint("pages", __name__)


@routes.get("")
def home() -> str:
    return render_template(
        "valley/home.html",
        playing=claims.latest(box(), Sheet, phone(), claims.KEPT[Worth.IN_PLAY], Worth.IN_PLAY),
        recent=claims.latest(box(), Sheet, phone(), RECENT),
    )


@routes.get(GAME)
def game(key: str) -> str:
    claim, result = judged(key)
    if not claim.state.sides:
        return render_template("valley/solo.html", claim=claim, explorer=replay(claim.state.taps))
    waiting = approving.approvable(claim.state, result)
    others = [question for question in result.questions if question not in waiting.values()]
    return render_template(
        "valley/game.html",
        claim=claim,
        result=result,
        waiting=waiting,
        together=approving.together(claim.state, result),
        questions=others,
        shown=shown(key),
        mine=True,
    )


@routes.get(CARD)
def card(key: str, side: int, row: str, column: int) -> str:
    (claim, result), at = judged(key), place(side, row, column)
    entry = corrections.entry(claim.state, at)
    return render_template(
        "valley/card.html",
        claim=claim,
        at=at,
        entry=entry,
        placed=result.scores[side].tableau[at.spot],
        deck=valley_cards.deck(box()),
    )


@routes.get(ROW)
def new_card(key: str, side: int, row: str) -> str:
    claim = claims.get(box(), Sheet, key, phone())
    corrections.side_of(claim.state, side)
    here = {name_key(entry.name or "") for entry in claim.state.entries()}
    cards = [card for name, card in sorted(valley_cards.deck(box()).items()) if name not in here]
    return render_template("valley/new_card.html", claim=claim, side=side, row=Row(row), cards=cards)


@routes.get(f"{GAME}/pictures/<name>.jpg")
def picture(key: str, name: str) -> Response:
    return Response(
        claims.picture(box(), claims.get(box(), Sheet, key, viewer(key)), name), mimetype="image/jpeg"
    )


@routes.get("/samples/<name>.jpg")
def sample_photo(name: str) -> Response:
    return thumbnail(PHOTOS.get(name))
