"""Changing a stored sheet, and teaching the box its cards."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from companion.app.valley import corrections
from companion.app.valley.approving import approvable, together
from companion.app.valley.card_form import Fields, changed_parts, read_card_form, read_over_known
from companion.app.valley.corrections import At
from companion.app.valley.knowing import alike, judge, repeated, resolve
from companion.app.valley.typed import card_name
from companion.box import Box, claims, valley_cards
from companion.box.claims import Claim, Stale
from companion.box.sheets import Entry, Sheet
from companion.death_valley import Card, Question, Source, describe, name_key, shipped_cards
from companion.death_valley.cards import known_card
from companion.death_valley.questions import face
from companion.death_valley.wording import counted
from companion.errors import BadInput

UNDO_DEPTH = 20  # more changes than a tableau has cards
Lesson = tuple[Card, bytes | None]


def edit(
    box: Box,
    key: str,
    owner: str,
    revision: int,
    change: Callable[[Sheet], Sheet],
    pictures: Mapping[str, bytes] | None = None,
) -> Claim[Sheet]:
    """`change` may say what it did, and which step it taught, in the sheet that it returns."""
    with box.transaction():
        claim = claims.current(box, Sheet, key, owner, revision)
        changed = change(replace(claim.state, change="", lesson=None))
        # Until a solo game has rows, its taps are all its history, and they undo themselves.
        before = _trimmed(claim.state, UNDO_DEPTH) if changed.sides else None
        return claims.revise(box, claim, replace(changed, before=before), pictures)


def undo(box: Box, key: str, owner: str, revision: int) -> Claim[Sheet]:
    """Take back the last change, with what it taught the box."""
    with box.transaction():
        claim = claims.current(box, Sheet, key, owner, revision)
        if claim.state.before is None:
            raise BadInput("There is nothing to undo.")
        if claim.state.lesson and valley_cards.in_force(box, claim.state.lesson):
            box.undo(claim.state.lesson)
        return claims.revise(box, claim, claim.state.before)


def _trimmed(sheet: Sheet, depth: int) -> Sheet:
    return replace(sheet, before=_trimmed(sheet.before, depth - 1) if sheet.before and depth > 1 else None)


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
            raise Stale(Sheet.KIND)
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
            cards.append((approved, _picture(box, key, owner, sheet, at)))
        step = _learn(box, cards)
        for at in waiting:
            lesson = corrections.entry(sheet, at).lesson or step
            sheet = corrections.with_entry(sheet, at, confirmed=True, lesson=lesson)
        return replace(sheet, change=f"Approved {counted(len(cards), 'card')}", lesson=step)

    return edit(box, key, owner, revision, change)


def teach(box: Box, key: str, owner: str, revision: int, at: At, fields: Fields) -> Claim[Sheet]:
    """Take a card's form. A new name takes back what the card taught the box under its old one."""

    def change(sheet: Sheet) -> Sheet:
        deck, entry = valley_cards.deck(box), corrections.entry(sheet, at)
        shown, name = resolve(entry, deck).card, card_name(fields.get("name", ""))
        if fields.get("shown") != fingerprint(shown):
            raise Stale(Sheet.KIND)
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
        learned = [(card, _picture(box, key, owner, sheet, at))] if card else []
        if card:
            require_as_printed(card)
        words = f"Corrected {shown.title} to {name}" if renamed and entry.name else f"Learned {name}"
        words += f", and forgot {shown.title}" * bool(forgotten)
        taught = learned + restored
        step = valley_cards.record(box, words, taught, forgotten) if taught or forgotten else None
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

    return edit(box, key, owner, revision, change)


def _contradicts(entry: Entry, card: Card, entered: Collection[str]) -> bool:
    """Whether the photo surely shows otherwise, in a part that the player left as it was."""
    differs = {
        "hazard": entry.hazard is not card.hazard,
        "stars": (entry.stars, entry.skulls) != (card.stars, card.skulls),
    }
    return any(differs[part] and part in entry.sure and part not in entered for part in differs)


def _mistake(box: Box, sheet: Sheet, entry: Entry, name: str) -> tuple[list[Lesson], list[str]]:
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


def edit_card(box: Box, key: str | None, fields: Fields) -> None:
    """Change one of the box's cards or, with no key, add one."""
    with box.transaction():
        deck = valley_cards.deck(box)
        shown = box_card(box, key) if key else Card()
        if fields.get("shown") != fingerprint(shown):
            raise Stale(Sheet.KIND)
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


def _learn(box: Box, cards: list[Lesson], forget: Sequence[str] = ()) -> int:
    for card, _ in cards:
        require_as_printed(card)
    return valley_cards.record(box, "Learned " + ", ".join(card.title for card, _ in cards), cards, forget)


def _picture(box: Box, key: str, owner: str, sheet: Sheet, at: At) -> bytes | None:
    picture = corrections.entry(sheet, at).picture
    return claims.picture(box, claims.get(box, Sheet, key, owner), picture) if picture else None
