"""Who may vouch for an answer: anybody but the player who gains by it, in whichever tab or browser."""

from companion.box import Box, clock
from companion.box.claims import is_hand
from companion.box.table import devices, games, on_table
from companion.box.table.on_table import Shown
from companion.errors import NotYours
from companion.names import look


def may_be(box: Box, phone: str, player: str, since: str) -> bool:
    """Whether `phone` may be that player's own, for an answer or a claim that dates from `since`.

    A private tab has a cookie of its own, but its phone's address. Where all share one address, as behind a
    proxy, a device is trusted only if it was there before there was anything to gain.
    """
    names = {each.phone: look(each.name) for each in games.players(box, games.current(box).id) if each.name}
    this, theirs = devices.get(box, phone), devices.get(box, player)
    if phone == player or this is None or names.get(phone, phone) == names.get(player, player):
        return True
    if theirs is None or this.address != theirs.address:
        return False
    addresses_differ = any(each.address not in ("", theirs.address) for each in _players(box))
    return addresses_differ or this.joined > since


def has_rival(box: Box, player: str, since: str = clock.NEVER) -> bool:
    """Whether another player is here to judge. A family that shares one phone needs no judge."""
    return any(not may_be(box, each.phone, player, since) for each in _players(box))


def is_partial(box: Box, shown: Shown, phone: str) -> bool:
    """Whether what this phone says of the claim on the table needs another's acceptance."""
    # Until the table says whose cards its camera saw, they may be any player's.
    suspects = [shown.claimant] if shown.claimant else [each.phone for each in _players(box)]
    return any(may_be(box, phone, each, shown.since) and has_rival(box, each) for each in suspects)


def require_impartial(box: Box, phone: str) -> None:
    """Refuses the player whose claim the table is judging, who could else win by editing the board."""
    shown = on_table.shown(box)
    # A sample, or a Death Valley score, does not rest on this board.
    if shown and is_hand(box, shown.claim) and is_partial(box, shown, phone):
        raise NotYours(
            "Your cards are on the table, so ask another player or the table screen to do this."
            if shown.claimant == phone
            else "The cards on the table may be yours, so ask another player to do this."
            if shown.claimant
            else "The cards on the table may be yours. Say whose they are on the table screen first."
        )


def _players(box: Box) -> list[devices.Device]:
    playing = {each.phone for each in games.players(box, games.current(box).id)}
    return [each for each in devices.present(box) if each.name or each.phone in playing]
