"""From uploaded photos to a sheet, a second player, or a closer look at one card."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import IO

from companion.app.death_valley import corrections, pairing, places, readings
from companion.app.death_valley.corrections import At
from companion.app.death_valley.cropping import cropped
from companion.app.death_valley.readings import Pictures, ReadsTableaux
from companion.app.death_valley.teaching import edit
from companion.app.reader_queue import ReaderQueue
from companion.box import Box, claims
from companion.box.claims import Claim
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Sheet, SheetCard
from companion.death_valley import name_key, parse_ability
from companion.errors import BadInput
from companion.vision.photos.decoding import Photo, decode
from companion.vision.photos.limits import read_upload

Files = Sequence[IO[bytes]]


@dataclass(frozen=True)
class TableauCamera:
    """Reads tableaux in the same queue as hands, so that one photo is in memory at a time."""

    queue: ReaderQueue
    reader: Callable[[], ReadsTableaux]

    def table(self, box: Box, files: Files) -> tuple[Sheet, Pictures]:
        with self.queue.turn():
            seen = readings.read_with(box, self.reader(), _decode(files))
            return readings.sheet_of(cropped(seen))

    def card(self, box: Box, files: Files) -> tuple[SheetCard, Pictures]:
        with self.queue.turn():
            face = self.reader().read_card(_decode(files), readings.names(valley_cards.deck(box)))
        if face is None:
            raise BadInput(
                "No card was found in that photo. Show the whole card, with a little table around it."
            )
        pictures: Pictures = {}
        return readings.entry_of(face, pictures), pictures


def with_cards(seen: Sheet) -> Sheet:
    """Refuses a photo with no Death Valley card in it, which has no score."""
    if readings.found_nothing(seen):
        raise BadInput(" ".join(seen.advice))
    return seen


def claim_sample(box: Box, phone: str, camera: TableauCamera, files: Files) -> Claim[Sheet]:
    """No other player has a part in a sample."""
    return claims.add(box, phone, *camera.table(box, files))


def check_for_bust(box: Box, phone: str, camera: TableauCamera, files: Files) -> Claim[Sheet]:
    seen, pictures = _cards_in(box, camera, files)
    return claims.add(box, phone, replace(seen, bust_check=True), pictures)


def add_photo(
    box: Box, key: str, phone: str, camera: TableauCamera, files: Files, side: int | None = None
) -> Claim[Sheet]:
    """Fill one place, by default the opponent's, or both from a photo of both."""
    own = places.place_of(box, places.open_game(box, key, phone), phone) or 0
    seen, pictures = _cards_in(box, camera, files)

    def change(sheet: Sheet) -> Sheet:
        if sheet.solo and (seen.sides[1:] or not sheet.sides):
            return replace(readings.as_solo(seen, sheet.solo, sheet.taps), proposals=sheet.proposals)
        if side is not None:
            corrections.side_of(sheet, side)
        place = own if seen.sides[1:] else 1 - own if side is None else side
        rows = [
            [entry.name for entry in each.journey + each.scrapbook] for each in (seen.sides[0], *sheet.sides)
        ]
        if not seen.sides[1:] and any(rows[0]) and rows[0] in rows[2 - place : 3 - place]:
            raise BadInput("Those are the same cards again. Now photograph the other player’s rows.")
        words = "Read the rows again" if place == own else "Read the opponent’s rows"
        return replace(pairing.filled(sheet, place, seen), change=words)

    return edit(box, key, phone, None, change, pictures)


def add_close_up(
    box: Box, key: str, owner: str, revision: int, at: At, camera: TableauCamera, files: Files
) -> Claim[Sheet]:
    far = corrections.entry(places.current(box, key, owner, revision, at.side).state, at)
    near, pictures = camera.card(box, files)
    named = far.confirmed or "name" in far.sure
    if named and "name" in near.sure and name_key(near.name or "") != name_key(far.name or ""):
        raise BadInput(
            f"That close-up shows {near.name}, not {far.name}. Photograph {far.name}, or rename it."
        )

    def better(part: str, read: object) -> bool:
        return part in near.sure or (read is not None and part not in far.sure)

    taken = {
        "name": ("name",) if better("name", near.name) and not named else (),
        "hazard": ("hazard",) if better("hazard", near.hazard) else (),
        "stars": ("stars", "skulls") if better("stars", near.stars) else (),
        "ability": ("text",) if parse_ability(near.text) or not parse_ability(far.text) else (),
    }
    changes = {name: getattr(near, name) for names in taken.values() for name in names}
    sure = tuple(part for part, names in taken.items() if part in (near if names else far).sure)
    changes |= {"sure": sure, "too_small": near.too_small, "picture": near.picture}
    return edit(
        box,
        key,
        owner,
        revision,
        lambda sheet: corrections.with_entry(sheet, at, **changes),
        pictures,
        at.side,
    )


def _cards_in(box: Box, camera: TableauCamera, files: Files) -> tuple[Sheet, Pictures]:
    seen, pictures = camera.table(box, files)
    return with_cards(seen), pictures


def _decode(files: Files) -> Photo:
    if len(files) != 1:
        raise BadInput("Send one photo: of one player’s rows, or of both players’.")
    return decode(read_upload(files[0], "That file"), "That file")
