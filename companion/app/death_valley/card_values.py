"""Card values that a player gives: stored at once, or kept on the sheet until another device accepts them."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from companion.app.death_valley import places
from companion.app.table import judges
from companion.app.table.board_answers import is_a_tryout
from companion.box import Box, claims, clock
from companion.box.claims import Claim, StaleClaim
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Proposal, Sheet, SheetCard
from companion.box.table import devices, games
from companion.death_valley import Card, name_key
from companion.errors import BadInput, NotYours
from companion.formats.card_facts import CardFacts


def has_rival(box: Box, claim: Claim[Sheet], phone: str, since: str = clock.NEVER) -> bool:
    """An opponent who has a place is a rival with or without a name."""
    here = [each.phone for each in devices.present(box) if each.phone in places.phones(claim)]
    return judges.has_rival(box, phone, since) or any(
        not judges.may_be(box, each, phone, since) for each in here
    )


def must_wait(box: Box, claim: Claim[Sheet], phone: str) -> bool:
    return is_a_tryout(box) or has_rival(box, claim, phone)


def proposed(
    box: Box, sheet: Sheet, phone: str, cards: Sequence[tuple[Card, str | None]], forget: Sequence[str]
) -> Sheet:
    """With these values counting for this sheet alone. Each card comes with the key of its picture."""
    by, known = None if is_a_tryout(box) else phone, valley_cards.taught(box)
    new = {key: Proposal(key, None, None, by, clock.now()) for key in forget}
    for card, picture in cards:
        key = name_key(card.title)
        new[key] = Proposal(key, CardFacts.of(card), picture, by, clock.now())
    kept = [each for each in sheet.proposals if each.key not in new]
    kept += [each for key, each in new.items() if key not in known or CardFacts.of(known[key]) != each.card]
    return replace(sheet, proposals=tuple(kept), refusal="")


def may_accept(box: Box, claim: Claim[Sheet], proposal: Proposal, phone: str) -> bool:
    player, since = proposal.phone or "", proposal.given
    return not (judges.may_be(box, phone, player, since) and has_rival(box, claim, player, since))


def token(proposal: Proposal) -> str:
    """Names it in a form, so that only what was shown is accepted."""
    return hashlib.sha256(f"{proposal.key} {proposal.given}".encode()).hexdigest()[:16]


def accept(box: Box, key: str, viewer: str, phone: str, tokens: Sequence[str]) -> Claim[Sheet]:
    """Store them as one step. `viewer` is whose claim this phone is looking at."""
    with box.transaction():
        claim, chosen, sheet = _taken(box, key, viewer, tokens)
        if not all(may_accept(box, claim, each, phone) for each in chosen):
            raise NotYours(
                "These values may be your own. Ask the other player or the table screen to accept them."
            )
        cards = [
            (each.card.card, claims.picture(box, claim, each.picture) if each.picture else None)
            for each in chosen
            if each.card
        ]
        forget = [each.key for each in chosen if each.card is None]
        label = "Learned " + ", ".join(card.title for card, _ in cards) if cards else "Forgot a misread card"
        step = valley_cards.record(box, label, cards, forget)
        for each in chosen:
            sheet = _with_cards(sheet, each.key, step)
        return places.store(box, claim, sheet)


def refuse(box: Box, key: str, viewer: str, phone: str, tokens: Sequence[str]) -> Claim[Sheet]:
    """The cards are open again. A player who withdraws their own needs no telling."""
    with box.transaction():
        claim, chosen, sheet = _taken(box, key, viewer, tokens)
        for each in chosen:
            sheet = _with_cards(sheet, each.key, None)
        titles = ", ".join(
            each.card.name if each.card else each.key for each in chosen if each.phone != phone
        )
        name = devices.name_of(box, phone) or (
            "The other player" if phone in places.phones(claim) else devices.TABLE
        )
        return places.store(
            box, claim, replace(sheet, refusal=titles and f"{name} refused the values of {titles}.")
        )


def require_free_hand(box: Box, phone: str, *keys: str | None) -> None:
    """Refuses a change to the box's cards that would get round another's acceptance."""
    if is_a_tryout(box):
        raise BadInput("All visitors share the sample’s cards. Tap a card in your score to change it there.")
    for claim in claims.since(box, Sheet, clock.lately()):
        playing = phone in places.phones(claim) and not games.get(box, claim.game).ended
        used = any(name_key(entry.name) in keys for entry in claim.state.entries() if entry.name)
        if playing and used and not claim.state.bust_check and has_rival(box, claim, phone):
            raise NotYours(
                "That card is in your game. Tap it in the score, so that the other player can accept it."
            )


def _taken(
    box: Box, key: str, viewer: str, tokens: Sequence[str]
) -> tuple[Claim[Sheet], list[Proposal], Sheet]:
    """The claim, those of its proposals, and its sheet without them. No undo reaches back past this."""
    claim = places.open_game(box, key, viewer)
    chosen = [each for each in claim.state.waiting if token(each) in tokens]
    if not chosen or len(chosen) != len(set(tokens)):
        raise StaleClaim(Sheet.KIND)
    rest = tuple(each for each in claim.state.proposals if each not in chosen)
    return claim, chosen, replace(claim.state, proposals=rest, change="", lesson=None, before=None)


def _with_cards(sheet: Sheet, key: str, step: int | None) -> Sheet:
    """With the cards of that name taught by `step` or, with none, open again."""

    def changed(entry: SheetCard) -> SheetCard:
        if name_key(entry.name or "") != key:
            return entry
        return (
            replace(entry, lesson=entry.lesson or step)
            if step
            else replace(entry, confirmed=False, points=None)
        )

    sides = tuple(
        replace(
            side, journey=tuple(map(changed, side.journey)), scrapbook=tuple(map(changed, side.scrapbook))
        )
        for side in sheet.sides
    )
    return replace(sheet, sides=sides)
