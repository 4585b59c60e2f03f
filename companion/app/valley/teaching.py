"""Changing a stored sheet, and teaching the box its cards."""

import hashlib
from collections.abc import Callable, Mapping

from companion.app.claims import Stale
from companion.app.valley import corrections
from companion.app.valley.card_form import Fields, read_card_form
from companion.app.valley.corrections import At
from companion.app.valley.knowing import judge, repeated, resolve
from companion.app.valley.typed import card_name
from companion.box import Box, claims, sheets, valley_cards
from companion.box.sheets import Sheet, SheetClaim
from companion.death_valley import Asks, Card, Question, Result, Source, describe, name_key, shipped_cards
from companion.death_valley.cards import known_card
from companion.death_valley.questions import face
from companion.errors import BadInput


class StaleGame(Stale):
    def __init__(self) -> None:
        BadInput.__init__(
            self, "This game changed in the meantime. Here it is as it stands: please look again."
        )


def current(box: Box, key: str, owner: str, revision: int) -> SheetClaim:
    """The claim, if it is still at the revision that the player saw."""
    claim = sheets.get(box, key, owner)
    if claim.revision != revision:
        raise StaleGame
    return claim


def edit(
    box: Box,
    key: str,
    owner: str,
    revision: int,
    change: Callable[[Sheet], Sheet],
    pictures: Mapping[str, bytes] | None = None,
) -> SheetClaim:
    with box.transaction():
        claim = current(box, key, owner, revision)
        return sheets.revise(box, claim, change(claim.sheet), pictures)


def approvable(sheet: Sheet, result: Result) -> dict[At, Question]:
    """The cards that one tap approves. Of two with one name, the player must open each."""
    asked = {
        At(each.side, *each.spot): each
        for each in result.questions
        if each.kind is Asks.APPROVE and each.spot
    }
    twice = repeated(sheet)
    return {
        at: each
        for at, each in asked.items()
        if name_key(corrections.entry(sheet, at).name or "") not in twice
    }


def fingerprint(*shown: Question | Card) -> str:
    """Of what a page shows. Another phone may teach the box before the player says yes to it."""
    words = [
        each.text
        if isinstance(each, Question)
        else (each.name, face(each), each.ability and describe(each.ability))
        for each in shown
    ]
    return hashlib.sha256(repr(words).encode()).hexdigest()[:16]


def approve(box: Box, key: str, owner: str, revision: int, shown: str) -> SheetClaim:
    def change(sheet: Sheet) -> Sheet:
        result = judge(sheet, valley_cards.deck(box))
        waiting = approvable(sheet, result)
        if not waiting or fingerprint(*waiting.values()) != shown:
            raise StaleGame
        cards = []
        for at in waiting:
            placed = result.scores[at.side].tableau[at.spot]
            card = placed.card
            assert card.hazard is not None and card.stars is not None  # or it would be asked, not approved
            # An ability that this game's points stand in for was not shown, so it is not approved.
            ability = card.ability if placed.points is None or card.ability_source.firm else None
            approved = known_card(
                card.title, card.hazard, card.stars, card.skulls, ability, card.text, Source.OWNER
            )
            cards.append((approved, _picture(box, key, sheet, at)))
            sheet = corrections.with_entry(sheet, at, confirmed=True)
        _learn(box, cards)
        return sheet

    return edit(box, key, owner, revision, change)


def teach(box: Box, key: str, owner: str, revision: int, at: At, fields: Fields) -> SheetClaim:
    """Take a card's form. Naming another card that the box knows says only which card this is."""

    def change(sheet: Sheet) -> Sheet:
        deck, entry = valley_cards.deck(box), corrections.entry(sheet, at)
        shown, name = resolve(entry, deck).card, card_name(fields.get("name", ""))
        other = deck.get(name_key(name))
        if other and other.hazard and name_key(name) != name_key(entry.name or ""):
            return corrections.with_entry(sheet, at, name=other.name, confirmed=True, points=None)
        if fields.get("shown") != fingerprint(shown):
            raise StaleGame
        card, points = read_card_form(fields, shown)
        _learn(box, [(card, _picture(box, key, sheet, at))])
        return corrections.with_entry(sheet, at, name=card.name, confirmed=True, points=points)

    return edit(box, key, owner, revision, change)


def edit_card(box: Box, key: str | None, fields: Fields) -> None:
    """Change one of the box's cards or, with no key, add one."""
    with box.transaction():
        deck = valley_cards.deck(box)
        shown = box_card(box, key) if key else Card()
        if fields.get("shown") != fingerprint(shown):
            raise StaleGame
        card, _ = read_card_form(fields, shown)
        renamed = name_key(card.title) != key
        if renamed and name_key(card.title) in deck:
            raise BadInput(f"The box has {card.name} already. Open that card to change it.")
        picture = valley_cards.picture(box, key) if key else None
        _learn(box, [(card, picture)], forget=[key] if key and renamed else [])


def forget_card(box: Box, key: str) -> None:
    with box.transaction():
        if key not in valley_cards.taught(box):
            raise BadInput("Nothing was taught about that card, so there is nothing to forget.")
        valley_cards.record(box, f"Forgot {box_card(box, key).name}", [], forget=[key])


def box_card(box: Box, key: str) -> Card:
    card = valley_cards.deck(box).get(key)
    if card is None:
        raise BadInput("The box has no such card. Go back to its cards.")
    return card


def require_as_printed(card: Card) -> None:
    """BadInput if the rulebook shows this card otherwise."""
    printed = shipped_cards().get(name_key(card.title), Card())
    if printed.hazard_source is Source.RULEBOOK and face(card) != face(printed):
        raise BadInput(f"The rulebook shows {printed.name} as {face(printed)}. Is this another card?")
    if printed.ability_source is Source.RULEBOOK and card.ability not in (None, printed.ability):
        raise BadInput(f"The rulebook shows that {printed.name} scores no points. Is this another card?")


def _learn(box: Box, cards: list[tuple[Card, bytes | None]], forget: list[str] | None = None) -> None:
    for card, _ in cards:
        require_as_printed(card)
    valley_cards.record(box, "Learned " + ", ".join(card.title for card, _ in cards), cards, forget or ())


def _picture(box: Box, key: str, sheet: Sheet, at: At) -> bytes | None:
    picture = corrections.entry(sheet, at).picture
    return claims.picture_of(box, key, picture) if picture else None
