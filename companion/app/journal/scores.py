"""A Death Valley game as the journal holds it: every line of the score, and the card values behind them."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from companion.app.journal.flag import Flag
from companion.box.death_valley.sheets import Sheet
from companion.box.journal.results import Played, Seat
from companion.box.table.games import Title
from companion.death_valley import Card, Deck, Result, Row, Score, describe, name_key
from companion.death_valley.result import Winner
from companion.names import counted

_WINNERS = {None: (), Winner.YOU: (0,), Winner.OPPONENT: (1,), Winner.SHARED: (0, 1)}


class Value(NamedTuple):
    """One thing that the box knows of a card."""

    exact: str
    """What is compared, so that a change of wording flags nothing."""
    words: str
    firm: bool


def settled(sheet: Sheet, result: Result) -> bool:
    """Whether there are cards, and nothing is open that could change a total or the winner."""
    decided = len(result.scores) == 1 or result.winner is not None
    return decided and any(sheet.entries()) and all(score.final for score in result.scores)


def played(sheet: Sheet, result: Result, deck: Deck, names: Sequence[str]) -> Played:
    people = result.scores[:1] if sheet.solo else result.scores
    seats = tuple(
        Seat(name, score.total, side in _WINNERS[result.winner])
        for side, (score, name) in enumerate(zip(people, [*names, "", ""], strict=False))
    )
    values = {
        card.title: _values(deck[key])
        for score in result.scores
        for card in (score.tableau[spot].card for spot in score.tableau)
        if (key := name_key(card.title)) in deck
    }
    record = {
        "winner": result.winner,
        "reason": result.reason,
        "sides": [_breakdown(score) for score in result.scores],
        "values": values,
    }
    return Played(Title.DEATH_VALLEY, seats, record)


def flags(game: Played, deck: Deck) -> list[Flag]:
    """One for each card value of the game that `deck` no longer holds."""
    return [
        Flag(text)
        for name, values in game.record["values"].items()
        for text in _card_flags(name, values, _values(deck.get(name_key(name), Card())))
    ]


def _card_flags(name: str, before: dict[str, Sequence[Any]], after: dict[str, Value]) -> Iterator[str]:
    undone = []
    for part, stored in before.items():
        then, now = Value(*stored), after.get(part)
        if now and now.exact != then.exact:
            yield f"{name} was changed from {then.words} to {now.words}."
        elif now is None or (then.firm and not now.firm):
            undone.append(then.words)
    if undone:
        yield f"What was taught of {name} was undone: {', '.join(undone)}."


def _values(card: Card) -> dict[str, Value]:
    values = {}
    if card.hazard:
        values["hazard"] = Value(card.hazard.value, card.hazard.label, card.hazard_source.firm)
    if card.stars is not None:
        words = counted(card.stars, "star") + (f" and {counted(card.skulls, 'skull')}" if card.skulls else "")
        values["stars"] = Value(f"{card.stars} {card.skulls}", words, card.stars_source.firm)
    if card.ability:
        exact = json.dumps(msgspec.to_builtins(card.ability.effects, order="deterministic"), sort_keys=True)
        words = f"“{describe(card.ability).removesuffix('.')}”"
        values["ability"] = Value(exact, words, card.ability_source.firm)
    return values


def _breakdown(score: Score) -> dict[str, Any]:
    tableau = score.tableau
    rows = {
        row.label: [
            {
                "name": tableau[spot].card.title,
                "hazard": tableau[spot].card.hazard,
                "hidden": tableau[spot].hidden,
                "lines": [[line.points, line.reason] for line in score.lines if line.spot == spot],
            }
            for spot in tableau
            if spot.row is row
        ]
        for row in Row
    }
    other = [[line.points, line.reason] for line in score.lines if line.spot is None]
    return {"total": score.total, "busts": tableau.busts, "rows": rows, "other": other}
