"""What the whole table shares: the claim that is revealed, the games' beginnings and ends, and a revision."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from companion.app.death_valley import places
from companion.app.journal import tonight
from companion.app.table import board_answers, judges, outcomes, secrecy
from companion.app.table.outcomes import Standing
from companion.app.teaching import accepted
from companion.app.ten_days import corrections
from companion.box import Box, StoreError, claims, clock
from companion.box.board import board_picture
from companion.box.claims import Claim, NoSuchClaim
from companion.box.death_valley.sheets import Sheet
from companion.box.journal import results
from companion.box.table import devices, games, held, on_table
from companion.box.table.held import Held
from companion.box.table.on_table import Shown
from companion.box.ten_days.hands import Hand
from companion.errors import BadInput, NotYours
from companion.ten_days import DAYS


@dataclass(frozen=True)
class OnTable:
    shown: Shown
    box: Box
    """The one that holds the claim, and judges it."""
    journey: Claim[Hand] | None
    sheet: Claim[Sheet] | None
    names: tuple[str, ...]
    """The claimant's or, in Death Valley, those of both places. Empty where it is not known."""

    @property
    def claim(self) -> Claim[Hand] | Claim[Sheet]:
        found = self.journey or self.sheet
        assert found
        return found


@dataclass(frozen=True)
class Table:
    """The table's own box holds the players and the game. A sample can be revealed at any table."""

    box: Box
    sample_box: Box

    def on_table(self) -> OnTable | None:
        shown = on_table.shown(self.box)
        if shown is None:
            return None
        box = self.sample_box if shown.sample else self.box
        try:
            journey, sheet = _either(box, shown.claim, shown.owner)
        except NoSuchClaim:  # its owner has made so many since that it was dropped
            return None
        if sheet:
            return OnTable(shown, box, None, sheet, places.names(self.box, box, sheet))
        name = self._name_of(shown.claimant)
        if journey and outcomes.standing(box, journey) is Standing.WON:
            entry = results.of_game(box, journey.game)
            name = (entry and entry.played.seats[0].name) or name
        return OnTable(shown, box, journey, None, (name, ""))

    def reveal(self, key: str, owner: str, revision: int, *, sample: bool) -> bool:
        """Gives whether it is a hand. No other cards are shown than those of the `revision` that was seen."""
        box = self.sample_box if sample else self.box
        with self.box.transaction(), box.transaction():
            journey, sheet = _either(box, key, owner)
            if revision not in (journey and journey.revision, sheet and sheet.revision):
                raise BadInput("These cards changed in the meantime. Reload the page and look again.")
            if sheet and not any(sheet.state.entries()):
                raise BadInput("There are no cards to show yet. Photograph or enter them first.")
            if sheet:
                places.open_game(box, key, owner)
            if journey:
                self._show_journey(box, journey)
            else:
                on_table.show(self.box, key, owner, sample=box is not self.box)
        return journey is not None

    def clear(self, showing: str) -> None:
        """Play on. A late tap must not take away a newer claim."""
        with self.box.transaction():
            if (shown := on_table.shown(self.box)) and shown.showing == showing:
                self.derive()
                on_table.clear(self.box)

    def name_claimant(self, showing: str, name: str, device: str) -> None:
        """The device whose camera saw the cards says whose they are, and may correct itself."""
        with self.box.transaction():
            now = self.on_table()
            if not (now and now.journey and now.shown.showing == showing and now.shown.by_table):
                return
            if device != now.shown.owner:
                raise NotYours("Say whose cards these are on the screen that saw them.")
            on_table.set_claimant(self.box, devices.phone_of(self.box, name))
            entry = results.of_game(self.box, now.journey.game)
            if entry and outcomes.standing(self.box, now.journey) is Standing.WON:
                outcomes.name_winner(self.box, entry, name, games.players(self.box, entry.game))

    def new_game(self, number: int) -> None:
        """End the table's game, and every other that has a result. A second tap must not end the next too."""
        with self.box.transaction():
            if games.current(self.box).id == number:
                self.derive()
                for game in {number, *(each.id for each in games.decided(self.box))}:
                    self.close(self.box, game)
                on_table.clear(self.box)

    def next_game_with(self, key: str, phone: str) -> None:
        """Nobody ended the game that was won, and this hand is of the next. It goes on the table."""
        with self.box.transaction():
            shown = on_table.shown(self.box)
            is_shown = shown is not None and shown.claim == key
            claim = claims.get(self.box, Hand, key, shown.owner if shown and is_shown else phone)
            if outcomes.standing(self.box, claim) is Standing.LATER:
                claim = self._into_next_game(claim)
                if not is_shown:
                    self._show_journey(self.box, claim)

    def close(self, box: Box, game: int) -> None:
        """Fix the game's result, and take its claim off the table."""
        with self.box.transaction():
            if (now := self.on_table()) and (now.box, now.claim.game) == (box, game):
                on_table.clear(self.box)
            if game == games.current(box).id:
                held.forget_refusals(box)
            games.end(box, game)

    def lapse(self) -> None:
        """A game that has its result ends by itself once the table has gone quiet. No other ever does."""
        for game in games.decided(self.box):
            if game.active < clock.lately():
                with suppress(StoreError):  # pages still load on a full disk
                    self.close(self.box, game.id)

    def derive(self) -> None:
        """Bring the results of the open games up to date. Do so after a change, and before reading them."""
        with self.box.transaction():
            now, game = self.on_table(), games.current(self.box)
            if now and not games.get(now.box, now.claim.game).ended:
                with now.box.transaction():
                    self._derive_shown(now, game.id)
            if not (now and now.box is self.box and now.journey and now.journey.game == game.id):
                self._derive_unshown(game)
            accepted.follow(self.box, games.current(self.box).id)
            for sheet in claims.since(self.box, Sheet, clock.lately()):
                if not games.get(self.box, sheet.game).ended:
                    outcomes.of_sheet(self.box, sheet, places.names(self.box, self.box, sheet))

    def open_answers(self, now: OnTable | None) -> list[Held]:
        """The held answers that are no secret."""
        about = board_answers.waiting(now.box, now.journey) if now and now.journey else []
        return about + [each for each in board_answers.shared(self.box) if each not in about]

    def settle_answers(self, ids: Sequence[str], phone: str, *, accept: bool) -> None:
        """Accept or refuse held answers: this phone's own, or those that are no secret."""
        with self.box.transaction():
            own = [each for each in held.every(self.box) if each.phone == phone]
            seen = {each.id: each for each in own + self.open_answers(self.on_table())}
            if not seen.keys() >= set(ids):
                raise claims.StaleClaim
            settle = board_answers.accept if accept else board_answers.refuse
            settle(self.box, [seen[each] for each in dict.fromkeys(ids)], phone)

    def allow_coach(self, allowed: bool) -> None:
        on_table.allow_coach(self.box, allowed)

    def require_coach(self) -> None:
        if not on_table.coach_allowed(self.box):
            raise NotYours("This table plays without the coach. It can be switched on at the table screen.")

    def revision(self, *more: str) -> str:
        """Changes with all that the table screen shows, whoever changed it, and with nothing private."""
        with self.box.reading():
            now = self.on_table()
            public = (
                games.current(self.box).id,
                tonight.tally(self.box),
                results.latest(self.box, 1),
                on_table.coach_allowed(self.box),
                list(devices.names(self.box).values()),
                drawn_from(self.box),
                claims.open_sheets(self.box),
                now and (now.shown.showing, now.claim.revision, now.names, drawn_from(now.box)),
                [each.id for each in self.open_answers(now)],
            )
        return hashlib.sha256(repr((public, more)).encode()).hexdigest()[:16]

    def _show_journey(self, box: Box, claim: Claim[Hand]) -> None:
        if len(claim.state.slots) != DAYS:
            raise BadInput("A journey is shown once it has ten cards. Add or remove cards first.")
        if box is not self.box:  # a sample is no part of the table's game, so it is one of its own
            if claim.game == games.current(box).id:
                claims.move(box, claim, games.begin(box, games.Title.TEN_DAYS))
        elif games.get(box, claim.game).ended:
            raise BadInput("That hand is from a game that has ended. Photograph your cards again.")
        if claim.state.sealed:
            claim = claims.revise(
                box, claims.get(box, Hand, claim.id, claim.owner), corrections.unsealed(claim.state)
            )
        since = min((each.given for each in board_answers.waiting(box, claim)), default="")
        on_table.show(self.box, claim.id, claim.owner, sample=box is not self.box, since=since)
        waiting = board_answers.waiting(box, claim)
        board_answers.accept_unopposed(
            box, [each for each in waiting if not judges.has_rival(box, each.phone, each.given)]
        )

    def _derive_shown(self, now: OnTable, game: int) -> None:
        if now.sheet:
            outcomes.of_sheet(now.box, now.sheet, now.names)
        elif now.journey:
            secrecy.publish(now.box, now.journey)
            players = games.players(self.box, game) if now.box is self.box else []
            claim = now.journey
            if now.box is self.box and not judges.has_rival(self.box, now.shown.claimant or now.shown.owner):
                claim = self._on_to_the_next(claim)
            outcomes.of_journey(now.box, claim.game, claim, now.names[0], players)

    def _derive_unshown(self, game: games.Game) -> None:
        """A phone that is alone has nobody to show its hand to, so its last one counts as it is.

        One with a sure card changed may be a "what if", so that counts only if it is shown.
        """
        claim = claims.last_changed(self.box, Hand, game.id)
        what_if = claim and any(slot.overruled for slot in claim.state.slots)
        if claim and (what_if or devices.has_company(self.box, claim.owner)):
            claim = None
        claim = claim and self._on_to_the_next(claim)
        number, name = claim.game if claim else game.id, self._name_of(claim.owner if claim else None)
        outcomes.of_journey(self.box, number, claim, name, games.players(self.box, number))
        if claim and (entry := results.of_game(self.box, number)) and entry.claim == claim.id:
            secrecy.publish(self.box, claim)

    def _on_to_the_next(self, claim: Claim[Hand]) -> Claim[Hand]:
        """With no rival to ask, another win is another game."""
        later = outcomes.standing(self.box, claim) is Standing.LATER
        return self._into_next_game(claim) if later and outcomes.is_complete(self.box, claim) else claim

    def _into_next_game(self, claim: Claim[Hand]) -> Claim[Hand]:
        games.end(self.box, claim.game)
        game = games.current(self.box).id
        if devices.has_company(self.box, claim.owner):
            games.note_company(self.box, game)
        held.move(self.box, claim.id, game)
        return claims.move(self.box, claim, game)

    def _name_of(self, phone: str | None) -> str:
        """A player who has left keeps their name in the game."""
        players = games.players(self.box, games.current(self.box).id)
        played_as = next((each.name for each in players if each.phone == phone), None)
        return devices.name_of(self.box, phone) or played_as or ""


def drawn_from(box: Box) -> tuple[str | None, str | None]:
    """The revisions of the box's answers and of its board picture."""
    with box.reading():
        return box.setting("map_revision"), box.setting(board_picture.REVISION)


def _either(box: Box, key: str, owner: str) -> tuple[Claim[Hand] | None, Claim[Sheet] | None]:
    try:
        return None, claims.get(box, Sheet, key, owner)
    except NoSuchClaim:
        return claims.get(box, Hand, key, owner), None
