"""Looking at a game: its score, and its cards."""

from flask import Blueprint, Response, render_template

from companion.app.death_valley import approvals, corrections, places, teaching
from companion.box import claims
from companion.box.claims import Worth
from companion.box.death_valley.sheets import Sheet
from companion.box.journal import results
from companion.box.table import games
from companion.dataset.valley import PHOTOS
from companion.death_valley import Row, name_key
from companion.death_valley.explorer import replay
from companion.server.http.context import box, table
from companion.server.http.guard import phone
from companion.server.http.thumbnails import thumbnail
from companion.server.routes.death_valley.shared import CARD, GAME, ROW, judged, place
from companion.server.routes.home import RECENT
from companion.server.routes.table.events import table_revision
from companion.server.routes.ten_days.viewing import shown, viewer

routes = Blueprint("pages", __name__)


@routes.get("")
def home() -> str:
    solos = claims.latest(box(), Sheet, phone(), claims.KEPT[Worth.IN_PLAY], Worth.IN_PLAY)
    playing = [
        each for each in solos if not (results.of_game(box(), each.game) or games.get(box(), each.game).ended)
    ]
    recent = [
        each for each in claims.played(box(), Sheet, phone(), RECENT + len(playing)) if each not in playing
    ]
    listed = [(each, places.names(table().box, box(), each)) for each in playing + recent[:RECENT]]
    return render_template("valley/home.html", listed=listed, playing=playing)


@routes.get(GAME)
def game(key: str) -> str:
    revision = table_revision()
    claim, result = judged(key)
    labels = places.labels(table().box, box(), claim, phone())
    if games.get(box(), claim.game).ended:
        return render_template(
            "valley/ended.html", entry=results.of_game(box(), claim.game), labels=labels, revision=revision
        )
    if not claim.state.sides:
        return render_template("valley/solo.html", claim=claim, explorer=replay(claim.state.taps))
    waiting = approvals.approvable(claim.state, result)
    others = [question for question in result.questions if question not in waiting.values()]
    return render_template(
        "valley/game.html",
        claim=claim,
        result=result,
        waiting=waiting,
        together=approvals.together(claim.state, result),
        questions=others,
        shown=shown(key),
        mine=True,
        revision=revision,
        tryout=box() is not table().box,
        labels=labels,
        known_names=places.names(table().box, box(), claim),
        place=places.place_of(box(), claim, phone()) or 0,
        may_undo=teaching.may_undo(claim.state, phone()),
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
        deck=teaching.deck_of(box(), claim.state),
        labels=places.labels(table().box, box(), claim, phone()),
    )


@routes.get(ROW)
def new_card(key: str, side: int, row: str) -> str:
    claim = claims.get(box(), Sheet, key, phone())
    corrections.side_of(claim.state, side)
    here = {name_key(entry.name or "") for entry in claim.state.entries()}
    cards = [card for name, card in sorted(teaching.deck_of(box(), claim.state).items()) if name not in here]
    return render_template("valley/new_card.html", claim=claim, side=side, row=Row(row), cards=cards)


@routes.get(f"{GAME}/pictures/<name>.jpg")
def picture(key: str, name: str) -> Response:
    return Response(
        claims.picture(box(), claims.get(box(), Sheet, key, viewer(key)), name), mimetype="image/jpeg"
    )


@routes.get("/samples/<name>.jpg")
def sample_photo(name: str) -> Response:
    return thumbnail(PHOTOS.get(name))
