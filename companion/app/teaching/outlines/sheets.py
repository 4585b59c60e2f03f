"""The outlines of a Death Valley score's photos."""

from dataclasses import dataclass, replace

from companion.app.death_valley import corrections, places, readings
from companion.app.death_valley.corrections import At
from companion.app.death_valley.photos import TableauCamera
from companion.app.death_valley.teaching import edit, may_undo, undo
from companion.app.teaching.lessons import card_picture
from companion.app.teaching.outlines import drawing
from companion.app.teaching.outlines.drawing import Drawing, Moved, Outline
from companion.box import Box, claims
from companion.box.claims import Claim
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Sheet, SheetCard
from companion.box.teaching import outlined_photos
from companion.box.teaching.examples import Corners
from companion.death_valley import Row
from companion.errors import NotFound
from companion.readers.tableau.seen import SeenFace
from companion.vision.arrays import Quad
from companion.vision.geometry import sides, straighten, widened, within
from companion.vision.photos.decoding import Photo, decode

ACROSS = 1.25  # cards' heights beyond a Journey, from which a card is the other player's
RIM, CLOSE_UP = 0.12, 900  # of a card, for the reader to see its edges; pixels across that picture


@dataclass(frozen=True)
class SheetOutlines:
    box: Box
    camera: TableauCamera
    key: str
    phone: str

    def drawing(self) -> Drawing:
        claim = claims.get(self.box, Sheet, self.key, self.phone)
        photo_of(self.box, claim, 0)
        cards = list(enumerate(_cards(claim.state).values()))
        photos = [
            [
                Outline(at, card.name or "?", card.corners)
                for at, card in cards
                if card.photo == key and card.corners
            ]
            for key in claim.state.photos
        ]
        return Drawing(claim.revision, photos, self._removed(claim.state))

    def jpeg(self, photo: int) -> bytes:
        return photo_of(self.box, claims.get(self.box, Sheet, self.key, self.phone), photo)

    def save(self, revision: int, photo: int, card: int | None, corners: Corners) -> None:
        claim = places.current(self.box, self.key, self.phone, revision)
        sheet, jpeg = claim.state, photo_of(self.box, claim, photo)
        key, place = sheet.photos[photo], None if card is None else _place(sheet, card)
        others = {at: each for at, each in _cards(sheet).items() if each.photo == key and each.corners}
        if not others or (place and place not in others):
            raise Moved
        with self.camera.queue.turn():
            pixels = decode(jpeg)
            quad = drawing.placed(
                pixels, corners, [each.corners for at, each in others.items() if at != place]
            )
            face = self._read(pixels, quad)
        pictures: readings.Pictures = {}
        entry = replace(readings.entry_of(face, pictures), photo=key, corners=corners)
        if place is None:
            sheet = _with_new(sheet, entry, pixels, others)
        elif (old := others[place]).confirmed:  # the player has said which card it is
            sheet = corrections.with_entry(sheet, place, corners=corners, picture=entry.picture)
        else:
            sheet = corrections.with_entry(sheet, place, **vars(replace(entry, hidden=old.hidden)))
        self._store(revision, replace(sheet, change=f"Outlined {entry.name or 'a card'}"), key, pictures)

    def remove(self, revision: int, card: int) -> None:
        sheet = places.current(self.box, self.key, self.phone, revision).state
        place = _place(sheet, card)
        self._store(revision, corrections.removed(sheet, place), corrections.entry(sheet, place).photo, {})

    def restore(self, revision: int) -> None:
        with self.box.transaction():
            if not self._removed(places.current(self.box, self.key, self.phone, revision).state):
                raise Moved
            claim = undo(self.box, self.key, self.phone, revision)
            for photo in claim.state.photos:
                if outlined_photos.holds(self.box, photo):
                    self._keep(claim, photo)

    def _removed(self, sheet: Sheet) -> str | None:
        before = list(sheet.before.entries()) if sheet.before and may_undo(sheet, self.phone) else []
        gone = [each for each in before if each not in sheet.entries()]
        one = len(gone) == 1 and len(before) == len(list(sheet.entries())) + 1
        return gone[0].name or "?" if one else None

    def _read(self, photo: Photo, quad: Quad) -> SeenFace:
        width, height = sides(quad)
        close_up = straighten(
            photo.pixels, within(quad, widened(RIM)), CLOSE_UP, round(CLOSE_UP * min(2, height / width))
        )
        face = self.camera.reader().read_card(Photo(close_up), readings.names(valley_cards.deck(self.box)))
        # The kept photo is reduced, and enlarging it gives the small print no detail.
        return (
            replace(face, ability_sure=False) if face else SeenFace(picture=card_picture(photo.pixels, quad))
        )

    def _store(self, revision: int, sheet: Sheet, photo: str | None, pictures: readings.Pictures) -> None:
        with self.box.transaction():
            claim = edit(
                self.box, self.key, self.phone, revision, lambda _: replace(sheet, lesson=None), pictures
            )
            if photo:
                self._keep(claim, photo)

    def _keep(self, claim: Claim[Sheet], photo: str) -> None:
        outlines = [each.corners for each in claim.state.entries() if each.photo == photo and each.corners]
        outlined_photos.put(self.box, photo, claims.picture(self.box, claim, photo), outlines)


def photo_of(box: Box, claim: Claim[Sheet], number: int) -> bytes:
    if number >= len(claim.state.photos):
        raise NotFound("This score has no such photo. Take one.")
    return claims.picture(box, claim, claim.state.photos[number])


def _cards(sheet: Sheet) -> dict[At, SheetCard]:
    return {
        At(number, row, column): card
        for number, side in enumerate(sheet.sides)
        for row in Row
        for column, card in enumerate(side.row(row))
    }


def _place(sheet: Sheet, card: int) -> At:
    if not 0 <= card < len(cards := list(_cards(sheet))):
        raise Moved
    return cards[card]


def _with_new(sheet: Sheet, entry: SheetCard, photo: Photo, others: dict[At, SheetCard]) -> Sheet:
    """Beside its neighbour. Else in the other row or across the table, for the player to check."""
    quads = [drawing.in_pixels(photo, each.corners) for each in others.values()]
    at, right, down = drawing.nearest(drawing.in_pixels(photo, entry.corners), quads)
    side, row, column = list(others)[at]
    if abs(down) <= drawing.ROW:
        return corrections.inserted(sheet, At(side, row, column + (right > 0)), entry)
    other = next(each for each in Row if each is not row)
    if row is Row.JOURNEY and down < -ACROSS and not sheet.sides[side].lone_row:
        sheet, side, other = corrections.with_players_by_hand(sheet), 1 - side, row
    sheet = corrections.inserted(sheet, At(side, other, len(sheet.sides[side].row(other))), entry)
    return corrections.with_side(sheet, side, layout_sure=False)
