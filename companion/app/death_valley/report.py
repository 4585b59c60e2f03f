"""A result as the JSON of `companion score` and `POST /api/score`."""

from collections.abc import Sequence
from typing import Any

from companion.death_valley import Placed, Question, Result, Row, Score, describe


def result_json(result: Result, advice: Sequence[str] = (), sample: bool = False) -> dict[str, Any]:
    own, *others = result.scores
    report = _score(own) | {"questions": _questions(result.questions)}
    if others:
        report |= {"opponent": _score(others[0]), "winner": result.winner, "reason": result.reason or None}
    return report | {"advice": list(advice), "sample": sample}


def _score(score: Score) -> dict[str, Any]:
    tableau, bust = score.tableau, score.bust
    return {
        **{row.value: [_card(placed, row) for placed in tableau.row(row)] for row in Row},
        "bust": bust and {"hazard": bust.hazard, "discard": bust.discard and tableau[bust.discard].card.name},
        "bust_sure": bust and bust.sure,
        "lines": [
            {"card": line.spot and tableau[line.spot].card.name, "points": line.points, "reason": line.reason}
            for line in score.lines
            if not line.idle
        ],
        "total": score.total,
        "final": score.final,
        "questions": _questions(score.questions),
        "busts": tableau.busts,
    }


def _card(placed: Placed, row: Row) -> dict[str, Any]:
    card = placed.card
    return {
        "name": card.name,
        "hazard": card.hazard,
        "stars": card.stars,
        "skulls": None if card.stars is None else card.skulls,
        **({"hidden": placed.hidden} if row is Row.SCRAPBOOK else {}),
        "sure": placed.sure,
        "ability": card.ability and describe(card.ability),
        "text": card.text or None,
        "sources": {"hazard": card.hazard_source, "stars": card.stars_source, "ability": card.ability_source},
    }


def _questions(questions: Sequence[Question]) -> list[dict[str, Any]]:
    return [
        {"text": each.text, "kind": each.kind, "player": ("you", "opponent")[each.side]} for each in questions
    ]
