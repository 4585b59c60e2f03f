"""What the Death Valley pages show."""

from typing import Any

from companion.app.death_valley import (
    approvals,
    card_form,
    card_values,
    corrections,
    places,
    play_aids,
    teaching,
)
from companion.app.death_valley.corrections import At
from companion.app.death_valley.scoring import judge
from companion.app.table.seats import RECENT
from companion.app.table.visit import Visit
from companion.box import Box, claims
from companion.box.claims import Claim, Worth
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Sheet
from companion.box.journal import results
from companion.box.table import devices, games
from companion.death_valley import DECK_SIZE, Card, Hazard, Result, Row, describe, name_key, wording
from companion.death_valley.busts import bust_notes
from companion.death_valley.explorer import replay
from companion.death_valley.questions import face
from companion.errors import NotFound
from companion.names import counted

ON_EVERY_PAGE = {
    "hazards": tuple(Hazard),
    "rows": tuple(Row),
    "deck_size": DECK_SIZE,
    "at": At,
    "token": card_values.token,
    "longest_name": devices.LONGEST_NAME,
    "describe": describe,
    "face": face,
    "bust_notes": bust_notes,
    "fingerprint": teaching.fingerprint,
    "signed": wording.signed,
    "counted": counted,
    "places": wording.PLACES,
    "positions": wording.POSITIONS,
    "rules": card_form.RULES,
    "things": card_form.THINGS,
}


def home(visit: Visit) -> dict[str, Any]:
    box, phone = visit.box, visit.phone
    solos = claims.latest(box, Sheet, phone, claims.KEPT[Worth.IN_PLAY], Worth.IN_PLAY)
    playing = [
        each for each in solos if not (results.of_game(box, each.game) or games.get(box, each.game).ended)
    ]
    recent = [each for each in claims.played(box, Sheet, phone, RECENT + len(playing)) if each not in playing]
    listed = [(each, places.names(visit.table.box, box, each)) for each in playing + recent[:RECENT]]
    return {"listed": listed, "playing": playing}


def judged(visit: Visit, key: str) -> tuple[Claim[Sheet], Result]:
    claim = visit.own(Sheet, key)
    return claim, judge(claim.state, valley_cards.deck(visit.box))


def game(visit: Visit, key: str) -> tuple[str, dict[str, Any]]:
    """With its stage: a `solo` game in play, a `game` that is being scored, or one that has `ended`."""
    box, phone, (claim, result) = visit.box, visit.phone, judged(visit, key)
    labels = places.labels(visit.table.box, box, claim, phone)
    if games.get(box, claim.game).ended:
        return "ended", {"entry": results.of_game(box, claim.game), "labels": labels}
    if not claim.state.sides:
        return "solo", {"claim": claim, "explorer": replay(claim.state.taps)}
    waiting = approvals.approvable(claim.state, result)
    return "game", {
        "claim": claim,
        "result": result,
        "waiting": waiting,
        "together": approvals.together(claim.state, result),
        "questions": [question for question in result.questions if question not in waiting.values()],
        "shown": visit.shown(key),
        "mine": True,
        "tryout": visit.is_tryout,
        "labels": labels,
        "known_names": places.names(visit.table.box, box, claim),
        "place": places.place_of(box, claim, phone) or 0,
        "may_undo": teaching.may_undo(claim.state, phone),
    }


def acceptable_values(visit: Visit, claim: Claim[Sheet]) -> list[Any]:
    return [
        each for each in claim.state.waiting if card_values.may_accept(visit.box, claim, each, visit.phone)
    ]


def card(visit: Visit, key: str, at: At) -> dict[str, Any]:
    claim, result = judged(visit, key)
    return {
        "claim": claim,
        "at": at,
        "entry": corrections.entry(claim.state, at),
        "placed": result.scores[at.side].tableau[at.spot],
        "deck": teaching.deck_of(visit.box, claim.state),
        "labels": places.labels(visit.table.box, visit.box, claim, visit.phone),
    }


def new_card(visit: Visit, key: str, side: int) -> dict[str, Any]:
    corrections.side_of((claim := visit.own(Sheet, key)).state, side)
    here = {name_key(entry.name or "") for entry in claim.state.entries()}
    deck = sorted(teaching.deck_of(visit.box, claim.state).items())
    return {"claim": claim, "side": side, "cards": [card for name, card in deck if name not in here]}


def picture(visit: Visit, key: str, name: str) -> bytes:
    return visit.picture(Sheet, key, name)


def box_cards(box: Box) -> dict[str, Any]:
    cards = sorted(valley_cards.deck(box).items())
    return {"cards": cards, "pictured": valley_cards.pictured(box), "last": valley_cards.last_step(box)}


def box_card(box: Box, name: str | None) -> dict[str, Any]:
    pictured, taught = name in valley_cards.pictured(box), name in valley_cards.taught(box)
    found = teaching.box_card(box, name) if name else Card()
    return {"name": name, "card": found, "pictured": pictured, "taught": taught}


def box_picture(box: Box, name: str) -> bytes:
    if not (jpeg := valley_cards.picture(box, name)):
        raise NotFound("The box has no picture of that card. Go back to its cards.")
    return jpeg


def risk(visit: Visit, key: str, side: int, elsewhere: play_aids.Counts) -> play_aids.Risk:
    claim, result = judged(visit, key)
    corrections.side_of(claim.state, side)
    return play_aids.photographed_risk(result, side, elsewhere)
