"""Changing a stored sheet, and teaching the box its cards."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from companion.app.death_valley import card_values, corrections, places
from companion.app.death_valley.approvals import approvable, together
from companion.app.death_valley.card_form import Fields, changed_parts, read_card_form, read_over_known
from companion.app.death_valley.corrections import At
from companion.app.death_valley.scoring import alike, judge, repeated, resolve
from companion.app.death_valley.typed import card_name
from companion.app.table.visit import Visit
from companion.box import Box, claims
from companion.box.claims import Claim, StaleClaim
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Sheet, SheetCard
from companion.death_valley import Card, Deck, Question, Source, describe, name_key, shipped_cards
from companion.death_valley.cards import known_card
from companion.death_valley.questions import face
from companion.errors import BadInput, NotYours
from companion.names import counted

Lesson = tuple[Card, bytes | None]


def edit(
    box: Box,
    key: str,
    phone: str,
    revision: int | None,
    change: Callable[[Sheet], Sheet],
    pictures: Mapping[str, bytes] | None = None,
    side: int | None = None,
) -> Claim[Sheet]:
    """`change` may say what it did, and which step it taught, in the sheet that it returns.

    `revision` and `side` are as for `places.current`.
    """
    with box.transaction():
        claim = places.current(box, key, phone, revision, side)
        changed = places.with_players(box, change(replace(claim.state, change="", lesson=None)), claim.owner)
        return places.store(box, claim, places.undoable(changed, claim.state, phone), pictures)


def may_undo(sheet: Sheet, phone: str) -> bool:
    return sheet.before is not None and sheet.by in (None, phone)


def undo(box: Box, key: str, phone: str, revision: int) -> Claim[Sheet]:
    """Take back the last change, with what it taught the box."""
    with box.transaction():
        claim = places.current(box, key, phone, revision)
        if claim.state.before is None:
            raise BadInput("There is nothing to undo.")
        if not may_undo(claim.state, phone):
            raise NotYours("The last change was the other player’s. Ask them to undo it.")
        if claim.state.lesson and valley_cards.in_force(box, claim.state.lesson):
            box.undo(claim.state.lesson)
        return places.store(box, claim, claim.state.before)


def deck_of(box: Box, sheet: Sheet) -> Deck:
    return valley_cards.with_proposals(valley_cards.deck(box), sheet.proposals)


def fingerprint(*shown: Question | Card) -> str:
    """Of what a page shows. Another phone may teach the box before the player says yes to it."""
    words = [
        each.text
        if isinstance(each, Question)
        else (each.name, face(each), each.ability and describe(each.ability))
        for each in shown
    ]
    return hashlib.sha256(repr(words).encode()).hexdigest()[:16]


def approve(box: Box, key: str, owner: str, revision: int, shown: str) -> Claim[Sheet]:
    """`shown` is the fingerprint of one card's question, or of the sure cards' together."""

    def change(sheet: Sheet) -> Sheet:
        result = judge(sheet, valley_cards.deck(box))
        offers = [together(sheet, result), *({at: asked} for at, asked in approvable(sheet, result).items())]
        waiting = next((offer for offer in offers if fingerprint(*offer.values()) == shown), None)
        if not waiting:
            raise StaleClaim(Sheet.KIND)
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
            cards.append((approved, corrections.entry(sheet, at).picture))
        label = "Learned " + ", ".join(card.title for card, _ in cards)
        sheet, step = _give(box, key, owner, sheet, label, cards)
        for at in waiting:
            lesson = corrections.entry(sheet, at).lesson or step
            sheet = corrections.with_entry(sheet, at, confirmed=True, lesson=lesson)
        return replace(sheet, change=f"Approved {counted(len(cards), 'card')}", lesson=step)

    return edit(box, key, owner, revision, change)


def teach(box: Box, key: str, owner: str, revision: int, at: At, fields: Fields) -> Claim[Sheet]:
    """Take a card's form. A new name takes back what the card taught the box under its old one."""

    def change(sheet: Sheet) -> Sheet:
        deck, entry = deck_of(box, sheet), corrections.entry(sheet, at)
        shown, name = resolve(entry, deck).card, card_name(fields.get("name", ""))
        if fields.get("shown") != fingerprint(shown):
            raise StaleClaim(Sheet.KIND)
        renamed, other = name_key(name) != name_key(entry.name or ""), deck.get(name_key(name))
        if renamed and other and other.hazard:
            card, points = read_over_known(fields, shown, other)
            name, confirmed = (
                other.title,
                not _contradicts(entry, card or other, changed_parts(fields, shown)),
            )
        else:
            (card, points), confirmed = read_card_form(fields, shown), True
        restored, forgotten = _mistake(box, sheet, entry, name) if renamed else ([], [])
        learned = [(card, entry.picture)] if card else []
        words = f"Corrected {shown.title} to {name}" if renamed and entry.name else f"Learned {name}"
        words += f", and forgot {shown.title}" * bool(forgotten)
        sheet, step = _give(box, key, owner, sheet, words, learned, restored, forgotten)
        sheet = corrections.with_entry(
            sheet,
            at,
            name=name,
            sure=tuple(dict.fromkeys((*entry.sure, "name"))),
            confirmed=confirmed,
            points=points,
            lesson=(None if renamed else entry.lesson) or (step if card else None),
        )
        return replace(sheet, change=words, lesson=step)

    return edit(box, key, owner, revision, change, side=at.side)


def name_players(visit: Visit, key: str, revision: int, typed: Sequence[str]) -> Claim[Sheet]:
    known = places.names(visit.table.box, visit.box, visit.own(Sheet, key))
    return edit(visit.box, key, visit.phone, revision, lambda sheet: places.named(sheet, typed, known))


def _contradicts(entry: SheetCard, card: Card, entered: Collection[str]) -> bool:
    """Whether the photo surely shows otherwise, in a part that the player left as it was."""
    differs = {
        "hazard": entry.hazard is not card.hazard,
        "stars": (entry.stars, entry.skulls) != (card.stars, card.skulls),
    }
    return any(differs[part] and part in entry.sure and part not in entered for part in differs)


def _mistake(box: Box, sheet: Sheet, entry: SheetCard, name: str) -> tuple[list[Lesson], list[str]]:
    """What to put back and what to forget, now that this card turns out to be called `name`."""
    old = name_key(entry.name or "")
    if old not in valley_cards.taught(box) or old in repeated(sheet):
        return [], []
    # An earlier game may have taught the same misreading, which would go on attracting this card.
    misspelt = old not in valley_cards.starting_cards(box) and alike(old, name_key(name))
    if misspelt and (name_key(name) not in valley_cards.deck(box) or "name" in entry.sure):
        return [], [old]
    if entry.lesson is None:
        return [], []
    earlier = valley_cards.as_before(box, old, entry.lesson)
    return ([earlier], []) if earlier else ([], [old])


def edit_card(box: Box, phone: str, key: str | None, fields: Fields) -> None:
    """Change one of the box's cards or, with no key, add one."""
    with box.transaction():
        deck = valley_cards.deck(box)
        shown = box_card(box, key) if key else Card()
        if fields.get("shown") != fingerprint(shown):
            raise StaleClaim(Sheet.KIND)
        card, _ = read_card_form(fields, shown)
        card_values.require_free_hand(box, phone, key, name_key(card.title))
        renamed = name_key(card.title) != key
        if renamed and name_key(card.title) in deck:
            raise BadInput(f"The box has {card.name} already. Open that card to change it.")
        picture = valley_cards.picture(box, key) if key else None
        require_as_printed(card)
        valley_cards.record(box, f"Learned {card.title}", [(card, picture)], [key] if key and renamed else [])


def forget_card(box: Box, phone: str, key: str) -> None:
    with box.transaction():
        card_values.require_free_hand(box, phone, key)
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
        assert printed.ability
        said = describe(printed.ability)
        raise BadInput(f"The rulebook gives {printed.name} this ability: “{said}” Is this another card?")


def _give(
    box: Box,
    key: str,
    phone: str,
    sheet: Sheet,
    label: str,
    cards: Sequence[tuple[Card, str | None]],
    restored: Sequence[Lesson] = (),
    forget: Sequence[str] = (),
) -> tuple[Sheet, int | None]:
    """Teach the box as one step or, where that takes another's acceptance, only the sheet."""
    claim = claims.get(box, Sheet, key, phone)
    for card, _ in cards:
        require_as_printed(card)
    if not (cards or restored or forget):
        return sheet, None
    if card_values.must_wait(box, claim, phone):
        return card_values.proposed(
            box, sheet, phone, [*cards, *((card, None) for card, _ in restored)], forget
        ), None
    lessons = [(card, claims.picture(box, claim, picture) if picture else None) for card, picture in cards]
    taught = {name_key(card.title) for card, _ in cards}
    sheet = replace(sheet, proposals=tuple(each for each in sheet.proposals if each.key not in taught))
    return sheet, valley_cards.record(box, label, [*lessons, *restored], forget)
