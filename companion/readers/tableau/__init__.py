"""Reading Death Valley cards from their faces, and a table of them as each player's rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from companion.death_valley import parse_ability
from companion.death_valley.questions import NO_CARDS
from companion.readers.tableau.approved import ApprovedCards, approved_cards
from companion.readers.tableau.face.ability import read_ability
from companion.readers.tableau.face.name import read_name
from companion.readers.tableau.face.network import FaceNetwork, Look
from companion.readers.tableau.face.search import CLEAR_FACE, find_faces
from companion.readers.tableau.face.strips import strips_of
from companion.readers.tableau.face.top_row import TopRowNetwork
from companion.readers.tableau.face.unseen import glare_on
from companion.readers.tableau.layout import PlayerRows, sides_of
from companion.readers.tableau.seen import SeenFace, SeenRows, SeenTableau
from companion.vision.arrays import Pixels, Quad
from companion.vision.finder import in_view
from companion.vision.geometry import sides, size_of, straighten, widened, within
from companion.vision.photos import quality
from companion.vision.photos.decoding import Photo, reduced, to_jpeg
from companion.vision.pictures.namer import CardNamer
from companion.vision.pipeline import Reader
from companion.vision.runtime import in_parallel, stage

PHOTO_SIDE, PICTURE = 1600, (616, 438)
FINE_CARD = 520  # pixels along a card, under which the photo is decoded again, larger, for the ability
_PRINTED = widened(-0.04)  # the part of a card that must be in the photo, for anything on it to be sure
CHECK_ROWS = "A card may be missing or out of place. Check the rows, or tidy them and take another photo."
WHOSE = "{} lies across the table, and is taken for the Desert’s. If it is your opponent’s, add it for them."
TOO_SMALL = "Some print is too small to read. Move closer, or take a close-up of those cards."


class TableauReader:
    """Loads its models when made, and may be shared between threads."""

    def __init__(self, reader: Reader | None = None) -> None:
        self._reader, self._network, self._top_row = reader or Reader(), FaceNetwork(), TopRowNetwork()

    def read(
        self,
        photo: Photo,
        known_names: Iterable[str] = (),
        pictures: Mapping[str, bytes] | None = None,
        namer: CardNamer | None = None,
    ) -> SeenTableau:
        """`pictures` has, by name, the `picture` of each face that the owner has approved."""
        approved = approved_cards(tuple(pictures.items()), self._network, self._top_row) if pictures else None
        approved = approved and approved.with_model(namer)
        pixels, cards, backs = self._cards(photo, known := list(known_names), approved)
        if not _of_this_game([face for _, face in cards], known):
            cards = []
        with stage("arrange"):
            seated = sides_of([quad for quad, _ in cards], backs)
            players = tuple(_rows(side, [face for _, face in cards]) for side in seated)
            shown = [cards[index] for side in seated for row in side.rows for index in row]
            advice = _advice(pixels, shown) + (CHECK_ROWS,) * any(not rows.layout_sure for rows in players)
            lone = (cards[side.deserts][1].name for side in seated if side.deserts is not None)
            advice += tuple(WHOSE.format(name or "One card") for name in lone)
        return SeenTableau(players, advice, to_jpeg(reduced(pixels, PHOTO_SIDE), 80))

    def read_card(self, photo: Photo, known_names: Iterable[str] = ()) -> SeenFace | None:
        """The card that a close-up is of, or None if it shows no whole card."""
        pixels, cards, _ = self._cards(photo, list(known_names))
        middle = np.array(pixels.shape[1::-1]) / 2
        cards.sort(key=lambda card: np.linalg.norm(card[0].mean(axis=0) - middle) / size_of(card[0]))
        return cards[0][1] if cards else None

    def _cards(
        self, photo: Photo, known: Sequence[str], approved: ApprovedCards | None = None
    ) -> tuple[Pixels, list[tuple[Quad, SeenFace]], list[Quad]]:
        """The pixels that were read, the faces in them, and the outlines of cards that show no whole face."""
        photo, outlines = self._reader.find(photo, approved.namer if approved else None)
        with stage("faces"):
            looks, backs = find_faces(self._network, photo.pixels, outlines)
        with stage("decode"):
            small = looks and np.median([sides(look.corners)[0] for look in looks]) < FINE_CARD
            fine = photo.enlarged() if small else photo
        zoom = photo.scale / fine.scale

        looks = [replace(look, corners=look.corners * zoom) for look in looks]
        with stage("print"):
            faces = in_parallel(lambda look: self._face(fine.pixels, look, known), looks)
        cards = [(look.corners, face) for look, face in zip(looks, faces, strict=True) if face]
        if approved:
            with stage("pictures"):
                cards = in_parallel(
                    lambda card: (card[0], approved.recognise(fine.pixels, *card, known)), cards
                )
        unread = [look.corners for look, face in zip(looks, faces, strict=True) if not face]
        return fine.pixels, cards, [*unread, *(quad * zoom for quad in backs)]

    def _face(self, pixels: Pixels, look: Look, known: Sequence[str]) -> SeenFace | None:
        """None if there is no hazard's icon, unless the finder and the face model both see a card."""
        row = self._top_row.read(pixels, look)
        if not row.tabbed and not (look.outlined and look.face >= CLEAR_FACE):
            return None
        strips = strips_of(self._reader.spotter, pixels, look)
        name, name_sure = read_name(self._reader.recogniser, self._reader.ocr, pixels, strips, known)
        sentence = read_ability(self._reader.recogniser, pixels, strips, look.ongoing)
        whole = in_view(within(look.corners, _PRINTED), pixels) > 0.98
        glare = glare_on(pixels, look)
        return SeenFace(
            name=name,
            hazard=row.hazard,
            stars=row.stars,
            skulls=row.skulls,
            ability_text=sentence.text,
            name_sure=name_sure and whole and not glare.name and (name in known or not strips.name_covered),
            hazard_sure=row.hazard_sure and whole,
            stars_sure=row.marks_sure and whole,
            ability_sure=sentence.sure and whole and not glare.ability,
            too_small=sentence.too_small,
            picture=to_jpeg(straighten(pixels, look.corners, *PICTURE)),
            corners=tuple((x, y) for x, y in (look.corners / pixels.shape[1::-1]).tolist()),
        )


def _of_this_game(faces: list[SeenFace], known: Sequence[str]) -> bool:
    """A patch of wood, or another game's card, may have one hazard's colours, and a blur any name's shape."""
    legible = any(
        face.pictured
        or (face.name_sure and (face.hazard_sure or face.name in known))
        or (face.hazard_sure and face.name in known)
        or parse_ability(face.ability_text or "")
        for face in faces
    )
    return legible or len({face.hazard for face in faces if face.hazard_sure}) > 1


def _rows(side: PlayerRows, faces: list[SeenFace]) -> SeenRows:
    journey, *scrapbook = (tuple(faces[index] for index in row) for row in side.rows)
    return SeenRows(journey, scrapbook[0] if scrapbook else (), not scrapbook, side.sure)


def _advice(pixels: Pixels, cards: list[tuple[Quad, SeenFace]]) -> tuple[str, ...]:
    if not cards:
        return (NO_CARDS, *quality.advise_on_empty(pixels))
    clear = [face.pictured or (face.name_sure and face.hazard_sure and face.stars_sure) for _, face in cards]
    readable = [quad for (quad, _), sure in zip(cards, clear, strict=True) if sure]
    flaws = {
        number: quality.flaw_of(pixels, quad, readable)
        for number, (quad, _) in enumerate(cards, 1)
        if not clear[number - 1]
    }
    small = any(face.too_small and not face.pictured for _, face in cards)
    return quality.advise(flaws, "card") + (TOO_SMALL,) * small
