"""Which game newly photographed rows belong to: the player's own, one that awaits them, or the next."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta

from companion.app.death_valley import corrections, places
from companion.app.table.board_answers import is_a_tryout
from companion.box import Box, claims, clock
from companion.box.claims import Claim, Worth
from companion.box.death_valley.sheets import Sheet, Side
from companion.box.journal import results
from companion.box.table import devices, games, on_table
from companion.death_valley import Solo, name_key
from companion.errors import BadInput, NotYours

ONE_SCORING = timedelta(minutes=5)  # less than a game takes, so a photo within it is of the same one
PLACE_KEPT = timedelta(minutes=30)  # for an opponent who is at the table
SAME_ROWS = 0.75  # of their cards. Two deals from 18 cards share about a third


def arrive(box: Box, phone: str, seen: Sheet, pictures: Mapping[str, bytes]) -> Claim[Sheet]:
    """Give rows their game. `seen` has one player's or both, or none yet for entering by hand."""
    with box.transaction():
        if is_a_tryout(box):
            return begin(box, phone, seen, pictures)
        sitting = [each for each in claims.since(box, Sheet, clock.lately()) if not each.state.bust_check]
        live = [each for each in sitting if not games.get(box, each.game).ended]
        for each in sitting:
            if each not in live and results.of_game(box, each.game) and _repeats(seen, each.state):
                return _seen_again(box, each, phone)
        own = next((each for each in live if places.place_of(box, each, phone) is not None), None)
        retake = own if own and _is_a_retake(box, own, phone, seen) else None
        if retake and len(retake.state.sides) == 2:
            return _retaken(box, retake, phone, seen, pictures)
        if waiting := next((each for each in live if _has_a_place(box, each, live, phone, seen)), None):
            _end_decided(box, phone, but=waiting.game)
            return _joined(box, waiting, phone, seen, pictures)
        if retake:
            return _retaken(box, retake, phone, seen, pictures)
        for each in live:
            if _repeats(seen, each.state):
                return _seen_again(box, each, phone)
        _end_decided(box, phone)
        company = any(each.phone != phone for each in devices.present(box))
        return begin(box, phone, replace(seen, opponent_expected=company), pictures)


def begin(box: Box, phone: str, sheet: Sheet, pictures: Mapping[str, bytes]) -> Claim[Sheet]:
    """A game of its own, whatever else is being played."""
    with box.transaction():
        sheet = places.with_players(box, sheet, phone)
        claim = claims.add(
            box, phone, replace(sheet, sides=tuple(_at(side, 1) for side in sheet.sides)), pictures
        )
        for other in filter(None, places.phones(claim)):
            games.seat(box, claim.game, other)
        return claim


def begin_solo(box: Box, phone: str) -> Claim[Sheet]:
    """One that has had no tap yet is as good as new."""
    with box.transaction():
        for claim in claims.latest(box, Sheet, phone, 1, Worth.IN_PLAY):
            if not (claim.state.taps or claim.state.sides or games.get(box, claim.game).ended):
                return claim
        return begin(box, phone, Sheet(solo=Solo()), {})


def part(box: Box, key: str, phone: str, revision: int) -> Claim[Sheet]:
    """The two places are of different games. The second player's rows become a game of their own."""
    with box.transaction():
        claim = places.current(box, key, phone, revision)
        sheet, second = claim.state, corrections.side_of(claim.state, 1)
        if not second.phone or second.phone == claim.owner:
            raise BadInput("Both places were filled from one phone. Take a new photo instead.")
        apart = Sheet((second,), opponent_expected=True, parted=(places.phones(claim)[0] or claim.owner,))
        pictures = {name: claims.picture(box, claim, name) for name in apart.pictures}
        rest = replace(sheet, sides=sheet.sides[:1], opponent_expected=True, before=None, lesson=None)
        claim = places.store(box, claim, replace(rest, parted=(*sheet.parted, second.phone)))
        games.unseat(box, claim.game, second.phone)
        other = begin(box, second.phone, apart, pictures)
        return other if phone == second.phone else claim


def filled(sheet: Sheet, side: int, seen: Sheet) -> Sheet:
    """With the photo's rows in that place; or, if it shows both players, in the places that they match."""
    rows = {side: seen.sides[0]} | ({1 - side: seen.sides[1]} if seen.sides[1:] else {})

    def agreement(way: dict[int, Side]) -> int:
        return sum(len(_cards(old) & _cards(way[n])) for n, old in enumerate(sheet.sides) if n in way)

    crossed = {1 - number: each for number, each in rows.items()}
    if len(rows) == 2 and agreement(crossed) > agreement(rows):
        rows = crossed
    sides = [*sheet.sides, Side(), Side()][: max(len(sheet.sides), max(rows) + 1)]
    for number, new in rows.items():
        old = sides[number]
        hidden = {entry.name: entry.hidden for entry in old.scrapbook if entry.name and _alike(old, new)}
        scrapbook = tuple(replace(entry, hidden=hidden.get(entry.name or "")) for entry in new.scrapbook)
        sides[number] = replace(new, scrapbook=scrapbook, busts=old.busts, phone=old.phone, name=old.name)
    return corrections.with_solo(replace(sheet, sides=tuple(sides), advice=seen.advice), sheet.solo)


def begin_by_hand(box: Box, phone: str) -> Claim[Sheet]:
    return arrive(box, phone, Sheet((Side(layout_sure=False),)), {})


def _is_a_retake(box: Box, claim: Claim[Sheet], phone: str, seen: Sheet) -> bool:
    sheet, place = claim.state, places.place_of(box, claim, phone) or 0
    if any(_alike(old, new) for old in sheet.sides for new in seen.sides):
        return True
    if sheet.solo or results.of_game(box, claim.game):
        return False
    own = sheet.sides[place]
    if not _cards(own):
        return _lately(box, claim, PLACE_KEPT)
    clash = any(_cards(old) & _cards(seen.sides[0]) for old in sheet.sides if old is not own)
    shared = sheet.opponent_expected or len(sheet.sides) == 2
    return shared and not clash and _lately(box, claim, ONE_SCORING)


def _retaken(
    box: Box, claim: Claim[Sheet], phone: str, seen: Sheet, pictures: Mapping[str, bytes]
) -> Claim[Sheet]:
    sheet, place = claim.state, places.place_of(box, claim, phone) or 0
    if not any(seen.entries()):
        games.seat(box, claim.game, phone)
        return claim
    if places.phones(claim)[place] != phone:
        sheet = corrections.with_side(sheet, place, phone=phone)
    place = next((n for n, old in enumerate(sheet.sides) if _alike(old, seen.sides[0])), place)
    sheet = replace(filled(sheet, place, seen), change="Read the rows again", lesson=None)
    return places.store(
        box, claim, places.undoable(places.with_players(box, sheet, phone), claim.state, phone), pictures
    )


def _has_a_place(box: Box, claim: Claim[Sheet], live: list[Claim[Sheet]], phone: str, seen: Sheet) -> bool:
    sheet, (first, second) = claim.state, places.phones(claim)
    latest = next(each for each in live if first in places.phones(each))
    if sheet.solo or sheet.played_alone or second or phone in sheet.parted or latest is not claim:
        return False
    if places.place_of(box, claim, phone) is not None:
        return False
    if not _lately(box, claim, PLACE_KEPT if sheet.opponent_expected else ONE_SCORING):
        return False
    if sheet.sides[1:] and _cards(sheet.sides[1]):
        return _alike(sheet.sides[1], seen.sides[0])
    # The deck has each card once, so rows that share one are of another game.
    theirs = _cards(sheet.sides[0])
    if seen.sides[1:]:
        return not theirs or any(_alike(sheet.sides[0], new) for new in seen.sides)
    return not theirs & _cards(seen.sides[0], sure=True)


def _joined(
    box: Box, claim: Claim[Sheet], phone: str, seen: Sheet, pictures: Mapping[str, bytes]
) -> Claim[Sheet]:
    sheet = corrections.with_side(claim.state, 0, phone=places.phones(claim)[0])
    sheet = corrections.with_side(filled(sheet, 1, seen), 1, phone=phone)
    return places.store(box, claim, replace(sheet, change="", lesson=None, before=None), pictures)


def _seen_again(box: Box, claim: Claim[Sheet], phone: str) -> Claim[Sheet]:
    if places.place_of(box, claim, phone) is None:
        players = " and ".join(filter(None, places.names(box, box, claim))) or "another phone"
        raise NotYours(f"Those cards have been scored already, for {players}. Photograph your own rows.")
    games.seat(box, claim.game, phone)
    return claim


def _end_decided(box: Box, phone: str, but: int | None = None) -> None:
    """A player who goes on to the next game has finished with those that have a result."""
    for game in games.decided(box):
        claim = claims.last_changed(box, Sheet, game.id)
        if claim and game.id != but and phone in places.phones(claim):
            if (shown := on_table.shown(box)) and shown.claim == claim.id:
                on_table.clear(box)
            games.end(box, game.id)


def _at(side: Side, revision: int) -> Side:
    return replace(side, revision=revision)


def _lately(box: Box, claim: Claim[Sheet], within: timedelta) -> bool:
    return games.get(box, claim.game).active > clock.now(-within)


def _cards(side: Side, *, sure: bool = False) -> set[str]:
    entries = side.journey + side.scrapbook
    return {name_key(each.name) for each in entries if each.name and (not sure or "name" in each.sure)}


def _alike(one: Side, other: Side) -> bool:
    ours, theirs = _cards(one), _cards(other)
    return bool(ours & theirs) and len(ours & theirs) >= SAME_ROWS * max(len(ours), len(theirs))


def _repeats(seen: Sheet, sheet: Sheet) -> bool:
    """Whether the photo shows nothing but rows of that sheet, card for card."""

    def order(side: Side) -> list[str]:
        return [name_key(entry.name or "") for entry in side.journey + side.scrapbook]

    return all(_cards(new) and order(new) in map(order, sheet.sides) for new in seen.sides)
