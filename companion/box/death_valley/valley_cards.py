"""The Death Valley cards that an owner has taught. Each teaching is a step of the box's history."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

import msgspec

from companion.box.death_valley.sheets import Proposal
from companion.box.store import Box, Step
from companion.dataset.valley import sample_cards
from companion.death_valley import Card, Deck, Hazard, Source, name_key, parse_ability, shipped_cards
from companion.death_valley.cards import known_card
from companion.formats.card_facts import CardFacts

# With max(), SQLite takes the other columns from the row that has the maximum.
_IN_FORCE = (
    "SELECT name, card, picture IS NOT NULL AS pictured, max(step) AS step "
    "FROM valley_cards JOIN steps ON id = step WHERE NOT undone GROUP BY name"
)


def deck(box: Box) -> Deck:
    """All that the box knows: what was taught, over the cards that it started with."""
    cards = dict(starting_cards(box))
    for key, card in taught(box).items():
        cards[key] = _over(card, cards[key]) if key in cards else card
    return cards


def with_proposals(known: Deck, proposals: Iterable[Proposal]) -> Deck:
    """As one sheet has it."""
    cards = dict(known)
    for each in proposals:
        if each.card:
            start = cards.get(each.key)
            cards[each.key] = _over(each.card.card, start) if start else each.card.card
        else:
            cards.pop(each.key, None)
    return cards


def starting_cards(box: Box) -> Deck:
    return _sample_cards() if box.sample else shipped_cards()


def taught(box: Box) -> Deck:
    return {row["name"]: _card(box, row["card"]) for row in box.rows(_IN_FORCE) if row["card"]}


def pictured(box: Box) -> set[str]:
    return {row["name"] for row in box.rows(_IN_FORCE) if row["pictured"]}


def picture(box: Box, key: str) -> bytes | None:
    row = box.row(
        "SELECT picture FROM valley_cards JOIN steps ON id = step WHERE name = ? AND NOT undone "
        "ORDER BY step DESC LIMIT 1",
        key,
    )
    return row["picture"] if row else None


def pictures(box: Box) -> dict[str, bytes]:
    """Of each taught card that has one, by its name."""
    return {card.title: jpeg for key, card in taught(box).items() if (jpeg := picture(box, key))}


def past_pictures(box: Box) -> list[bytes]:
    """All that were ever approved, in force or not."""
    return [
        row["picture"] for row in box.rows("SELECT DISTINCT picture FROM valley_cards WHERE picture NOT NULL")
    ]


def record(
    box: Box,
    label: str,
    cards: Iterable[tuple[Card, bytes | None]],
    forget: Sequence[str] = (),
    step: int | None = None,
) -> int:
    """Remember cards and forget others, as one step, new or given. A card with no picture keeps its last."""
    with box.transaction() as db:
        step = step or box.begin_step(label)
        rows: list[tuple[str, int, str | None, bytes | None]] = [(key, step, None, None) for key in forget]
        for card, jpeg in cards:
            key, facts = name_key(card.title), msgspec.json.encode(CardFacts.of(card), order="deterministic")
            rows.append((key, step, facts.decode(), jpeg or picture(box, key)))
        db.executemany("INSERT OR REPLACE INTO valley_cards VALUES (?, ?, ?, ?)", rows)
        return step


def as_before(box: Box, key: str, step: int) -> tuple[Card, bytes | None] | None:
    """What had been taught under this name before that step, if anything."""
    row = box.row(
        "SELECT card, picture FROM valley_cards JOIN steps ON id = step "
        "WHERE name = ? AND step < ? AND NOT undone ORDER BY step DESC LIMIT 1",
        key,
        step,
    )
    return (_card(box, row["card"]), row["picture"]) if row and row["card"] else None


def in_force(box: Box, step: int) -> bool:
    query = "SELECT 1 FROM valley_cards JOIN steps ON id = step WHERE id = ? AND NOT undone"
    return bool(box.row(query, step))


def last_step(box: Box) -> Step | None:
    """The latest teaching that is not undone."""
    with box.reading() as db:
        (last,) = db.execute(
            "SELECT max(id) FROM valley_cards JOIN steps ON id = step WHERE NOT undone"
        ).fetchone()
        return box.step(last) if last else None


def _over(card: Card, start: Card) -> Card:
    """A fact that the owner left open, or only repeated from the rulebook, keeps its first source."""
    if card.ability is None:
        card = replace(
            card, ability=start.ability, ability_source=start.ability_source, text=card.text or start.text
        )
    repeated = {
        "hazard_source": card.hazard is start.hazard,
        "stars_source": (card.stars, card.skulls) == (start.stars, start.skulls),
        "ability_source": card.ability == start.ability,
    }
    kept = {
        name: Source.RULEBOOK
        for name, same in repeated.items()
        if same and getattr(start, name) is Source.RULEBOOK
    }
    return replace(card, note=start.note, bonus=start.bonus, **kept)  # type: ignore[arg-type]


def _card(box: Box, stored: str) -> Card:
    try:
        return msgspec.json.decode(stored, type=CardFacts).card
    except msgspec.DecodeError:
        raise box.damaged("a Death Valley card cannot be read") from None


@cache
def _sample_cards() -> Deck:
    return {
        name_key(name): known_card(
            name,
            Hazard(card.hazard),
            card.stars,
            card.skulls,
            parse_ability(card.ability),
            card.ability,
            Source.SAMPLE,
        )
        for name, card in sample_cards().items()
    }
