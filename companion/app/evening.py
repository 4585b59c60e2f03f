"""What the whole table sees: the claim that is revealed, of either game, and a revision of it all."""

import hashlib
from dataclasses import dataclass

from companion.app import answering, journal
from companion.box import Box, board_picture, claims, games, players, sheets
from companion.box import journal as entries
from companion.box.claims import Claim, NoSuchClaim
from companion.box.games import Shown
from companion.box.held import Held
from companion.box.sheets import SheetClaim
from companion.errors import BadInput
from companion.ten_days import DAYS


@dataclass(frozen=True)
class OnTable:
    shown: Shown
    box: Box
    """The one that holds the claim, and judges it."""
    claim: Claim | SheetClaim
    names: tuple[str, ...]
    """The claimant's and, in Death Valley, the opponent's. Empty where it is not known."""

    @property
    def is_journey(self) -> bool:
        return isinstance(self.claim, Claim)


@dataclass(frozen=True)
class Evening:
    """The table's own box holds the players and the game. A sample can be revealed at any table."""

    box: Box
    sample_box: Box

    def on_table(self) -> OnTable | None:
        shown = games.shown(self.box)
        if shown is None:
            return None
        box = self.sample_box if shown.sample else self.box
        try:
            claim = _either(box, shown.claim, shown.owner)
        except NoSuchClaim:  # its owner has made so many since that it was dropped
            return None
        name = players.name_of(self.box, shown.claimant) or ""
        others = [other for phone, other in players.present(self.box).items() if phone != shown.claimant]
        two_players = isinstance(claim, SheetClaim) and len(claim.sheet.sides) == 2 and not claim.sheet.solo
        opponent = others[0] if two_players and name and len(others) == 1 else ""
        return OnTable(shown, box, claim, (name, opponent))

    def reveal(self, key: str, owner: str, revision: int, *, sample: bool) -> None:
        """`revision` is the one that the player saw, so that no other cards are shown than those."""
        claim = _either(self.sample_box if sample else self.box, key, owner)
        if claim.revision != revision:
            raise BadInput("These cards changed in the meantime. Reload the page and look again.")
        if isinstance(claim, Claim) and len(claim.hand.slots) != DAYS:
            raise BadInput("A journey is shown once it has ten cards. Add or remove cards first.")
        if isinstance(claim, SheetClaim) and not any(claim.sheet.entries()):
            raise BadInput("There are no cards to show yet. Photograph or enter them first.")
        games.show(self.box, key, owner, sample=sample)

    def clear(self, showing: str) -> None:
        """Play on. A late tap must not take away a newer claim."""
        with self.box.transaction():
            if (shown := games.shown(self.box)) and shown.showing == showing:
                games.clear(self.box)

    def name_claimant(self, showing: str, name: str, device: str) -> None:
        """The device whose camera saw the cards says whose they are, and may correct itself."""
        with self.box.transaction():
            shown = games.shown(self.box)
            if not (shown and shown.showing == showing and shown.by_table):
                return
            if device != shown.owner:
                raise answering.NotYours("Say whose cards these are on the screen that saw them.")
            games.set_claimant(self.box, players.phone_of(self.box, name))
            if entry := entries.of_claim(self.box, shown.claim):
                journal.rename(self.box, entry.id, [name])

    def end_game(self, number: int) -> None:
        """A second tap must not end the next game too."""
        with self.box.transaction():
            if games.current(self.box) == number:
                games.end(self.box)

    def open_answers(self, now: OnTable | None) -> list[Held]:
        """The held answers that are no secret."""
        about = answering.waiting(now.box, now.claim) if now and isinstance(now.claim, Claim) else []
        return about + [each for each in answering.left_over(self.box) if each not in about]

    def revision(self, *more: str) -> str:
        """Changes with all that the table screen shows, whoever changed it, and with nothing private."""
        with self.box.reading():
            now = self.on_table()
            public = (
                games.current(self.box),
                games.coach_allowed(self.box),
                list(players.present(self.box).values()),
                drawn_from(self.box),
                now and (now.shown.showing, now.claim.revision, now.names, drawn_from(now.box)),
                [each.id for each in self.open_answers(now)],
            )
        return hashlib.sha256(repr((public, more)).encode()).hexdigest()[:16]

    def note_in_journal(self) -> None:
        """The journal takes only wins and final scores, each once."""
        now = self.on_table()
        if now and isinstance(now.claim, Claim):
            journal.note_journey(now.box, now.claim, now.names[0])
        elif now and isinstance(now.claim, SheetClaim):
            journal.note_game(now.box, now.claim, now.names)


def drawn_from(box: Box) -> tuple[str | None, str | None]:
    """The revisions of the box's answers and of its board picture."""
    with box.reading():
        return box.setting("map_revision"), box.setting(board_picture.REVISION)


def _either(box: Box, key: str, owner: str) -> Claim | SheetClaim:
    try:
        return sheets.get(box, key, owner)
    except NoSuchClaim:
        return claims.get(box, key, owner)
