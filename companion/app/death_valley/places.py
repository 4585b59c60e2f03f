"""The two places of a score: whose they are, what they are called, and storing a change to them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.app.death_valley import corrections
from companion.box import Box, claims
from companion.box.claims import Claim, StaleClaim
from companion.box.death_valley.sheets import Sheet, Side
from companion.box.table import devices, games
from companion.death_valley import name_key
from companion.errors import BadInput
from companion.names import look

UNDO_DEPTH = 20  # more changes than a tableau has cards


def phones(claim: Claim[Sheet]) -> list[str | None]:
    """Of both places, filled or not. On a sheet that names no phone, the first is its owner's."""
    found = [side.phone for side in claim.state.sides]
    return [*found, None][:2] if any(found) else [claim.owner, None]


def names(table: Box, box: Box, claim: Claim[Sheet]) -> tuple[str, ...]:
    """Of both places; empty where it is not known. `table` has the devices, and `box` the claim."""
    played_as = {each.phone: each.name for each in games.players(box, claim.game)}
    typed = [*(side.name for side in claim.state.sides), "", ""]
    found = [
        name or devices.name_of(table, phone) or played_as.get(phone or "") or ""
        for name, phone in zip(typed, phones(claim), strict=False)
    ]
    return found[0], "" if claim.state.solo else found[1]


def labels(table: Box, box: Box, claim: Claim[Sheet], phone: str) -> list[str]:
    """What this phone calls each place."""
    second = "Explorer" if claim.state.solo else "Opponent"
    others = [name for each, name in devices.names(table).items() if each != claim.owner]
    if claim.state.awaits_opponent and len(others) == 1:
        second = others[0]
    plain = ("Opponent", "You") if phones(claim)[1] == phone and not claim.state.solo else ("You", second)
    return [name or word for name, word in zip(names(table, box, claim), plain, strict=True)]


def place_of(box: Box, claim: Claim[Sheet], phone: str) -> int | None:
    """A player on a new browser has the place that bears their name."""
    if phone in phones(claim):
        return phones(claim).index(phone)
    name = devices.name_of(box, phone)
    return next(
        (n for n, each in enumerate(names(box, box, claim)) if name and look(each) == look(name)), None
    )


def with_players(box: Box, sheet: Sheet, phone: str) -> Sheet:
    """Where only one other has joined by name, rows that are nobody's are that player's."""
    if not any(side.phone for side in sheet.sides) and sheet.sides:
        sheet = corrections.with_side(sheet, 0, phone=phone)
    joined = devices.names(box)
    others = [each for each in joined if each != phone]
    if phone in joined and len(others) == 1 and not sheet.solo and not sheet.bust_check:
        for number, side in enumerate(sheet.sides):
            if not (side.phone or side.name or any(each.phone == others[0] for each in sheet.sides)):
                sheet = corrections.with_side(sheet, number, phone=others[0])
    return sheet


def named(sheet: Sheet, typed: Sequence[str], known: Sequence[str]) -> Sheet:
    """Give the places these names. Two that are typed the other way round swap the rows."""
    given = [devices.player_name(name) for name in typed]
    if len(given) != (1 if sheet.solo else len(sheet.sides)):
        raise StaleClaim(Sheet.KIND)
    if len(given) == 2 and given[0] and look(given[0]) == look(given[1]):
        raise BadInput("Give the players different names.")
    if len(given) == 2 and any(name and look(name) == look(known[1 - n]) for n, name in enumerate(given)):
        sheet, given = corrections.swapped(sheet), given[::-1]
    for number, name in enumerate(given):
        if name != known[number]:
            sheet = corrections.with_side(sheet, number, name=name)
    return replace(sheet, change="Named the players")


def open_game(box: Box, key: str, phone: str) -> Claim[Sheet]:
    claim = claims.get(box, Sheet, key, phone)
    if games.get(box, claim.game).ended:
        raise BadInput("This game has ended, so its score stands. Take a photo to score the next.")
    return claim


def current(box: Box, key: str, phone: str, revision: int | None, side: int | None = None) -> Claim[Sheet]:
    """The game, if it is as the player saw it. For a change to one `side`, the other may have moved on."""
    claim = open_game(box, key, phone)
    sides = claim.state.sides
    since = (side is not None and side < len(sides) and sides[side].revision) or claim.revision
    if revision is not None and not since <= revision <= claim.revision:
        raise StaleClaim(Sheet.KIND)
    return claim


def store(
    box: Box, claim: Claim[Sheet], sheet: Sheet, pictures: Mapping[str, bytes] | None = None
) -> Claim[Sheet]:
    """The next revision. Whoever has a place may open the game."""
    before: list[Side | None] = [*claim.state.sides, None, None]
    sides = tuple(
        side if side == old and side.revision else replace(side, revision=claim.revision + 1)
        for side, old in zip(sheet.sides, before, strict=False)
    )
    here = {name_key(entry.name or "") for entry in sheet.entries()}
    proposals = tuple(each for each in sheet.proposals if each.card is None or each.key in here)
    for side in sides:
        if side.phone:
            games.seat(box, claim.game, side.phone)
    return claims.revise(box, claim, replace(sheet, sides=sides, proposals=proposals), pictures)


def undoable(sheet: Sheet, before: Sheet, phone: str) -> Sheet:
    # Until a solo game has rows, its taps are all its history, and they undo themselves.
    return replace(sheet, by=phone, before=_trimmed(before, UNDO_DEPTH) if sheet.sides else None)


def _trimmed(sheet: Sheet, depth: int) -> Sheet:
    return replace(sheet, before=_trimmed(sheet.before, depth - 1) if sheet.before and depth > 1 else None)
