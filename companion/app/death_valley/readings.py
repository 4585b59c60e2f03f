"""From what the camera saw to a sheet. Importing this loads no model."""

import secrets
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from companion.app.teaching import decks
from companion.app.teaching.decks import DEATH_VALLEY
from companion.box import Box
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Sheet, SheetCard, Side
from companion.box.teaching import namers
from companion.death_valley import Deck, Solo
from companion.death_valley.explorer import replay
from companion.death_valley.questions import NO_CARDS

if TYPE_CHECKING:
    from companion.readers.tableau.seen import SeenFace, SeenTableau
    from companion.vision.photos.decoding import Photo
    from companion.vision.pictures.namer import CardNamer

Pictures = dict[str, bytes]
MISMATCH = "The explorer’s cards in the photo are not the ones that were tapped."


class ReadsTableaux(Protocol):
    def read(
        self,
        photo: "Photo",
        known_names: Iterable[str],
        pictures: Mapping[str, bytes],
        namer: "CardNamer | None",
    ) -> "SeenTableau": ...

    def read_card(self, photo: "Photo", known_names: Iterable[str]) -> "SeenFace | None": ...


def names(deck: Deck) -> list[str]:
    return [card.title for card in deck.values()]


def read_with(box: Box, reader: ReadsTableaux, photo: "Photo") -> "SeenTableau":
    """By all that the box knows: its cards' names, the approved pictures, and any model of them."""
    from companion.app.teaching.knowledge import knowledge  # typed rows load no picture library

    trained = namers.in_use(box, DEATH_VALLEY)
    namer = knowledge(box, decks.called(box, DEATH_VALLEY)).namer if trained else None
    return reader.read(photo, names(valley_cards.deck(box)), valley_cards.pictures(box), namer)


def sheet_of(seen: "SeenTableau") -> tuple[Sheet, Pictures]:
    pictures: Pictures = {}
    photo = _keep(seen.photo, pictures)

    def row(faces: "tuple[SeenFace, ...]") -> tuple[SheetCard, ...]:
        return tuple(replace(entry_of(face, pictures), photo=photo, corners=face.corners) for face in faces)

    sides = tuple(
        Side(row(rows.journey), row(rows.scrapbook), lone_row=rows.lone_row, layout_sure=rows.layout_sure)
        for rows in seen.players
    )
    if not sides:
        return Sheet((Side(layout_sure=False),), tuple(dict.fromkeys((NO_CARDS, *seen.advice)))), pictures
    return Sheet(sides, seen.advice), pictures


def found_nothing(sheet: Sheet) -> bool:
    """Whether it is of a photo with no Death Valley card. Its advice then says so."""
    return NO_CARDS in sheet.advice and not any(sheet.entries())


def entry_of(face: "SeenFace", pictures: Pictures) -> SheetCard:
    """Adds the card's picture to `pictures`."""
    sure = tuple(part for part in ("name", "hazard", "stars", "ability") if getattr(face, f"{part}_sure"))
    return SheetCard(
        face.name,
        face.hazard,
        face.stars,
        face.skulls or 0,
        face.ability_text or "",
        sure,
        face.too_small,
        _keep(face.picture, pictures),
    )


def as_solo(sheet: Sheet, solo: Solo, taps: tuple[str, ...] = ()) -> Sheet:
    """The photographed rows of a solo game, with the busts that its taps have counted."""
    yours, explorers = (*sheet.sides, Side(layout_sure=False))[:2]
    kept = replay(taps)

    def fits(side: Side) -> bool:
        tapped = Counter(entry.hazard for entry in side.journey) == Counter(kept.held)
        return not side.scrapbook and (tapped or not taps)

    if fits(yours) and not fits(explorers):
        yours, explorers = explorers, yours
    # With one player in the photo, only the taps can say that the explorer has no cards.
    seen = explorers.layout_sure or bool(taps and not explorers.journey)
    explorers = replace(explorers, lone_row=False, layout_sure=seen and fits(explorers))
    if taps:
        yours, explorers = replace(yours, busts=kept.your_busts), replace(explorers, busts=len(kept.discards))
    advice = sheet.advice + ((MISMATCH,) if taps and not fits(explorers) else ())
    return Sheet((yours, explorers), advice, solo, taps)


def _keep(jpeg: bytes, pictures: Pictures) -> str | None:
    if not jpeg:
        return None
    pictures[key := secrets.token_hex(8)] = jpeg
    return key
