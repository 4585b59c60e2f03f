"""Reading Death Valley cards from their faces, and a table of them as each player's rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.death_valley import parse_ability
from companion.death_valley.questions import NO_CARDS
from companion.readers.tableau.approved import ApprovedCards, approved_cards
from companion.readers.tableau.face.ability import Sentence, read_ability
from companion.readers.tableau.face.fit import FaceFit
from companion.readers.tableau.face.hazard import read_hazard
from companion.readers.tableau.face.icons import Shapes, deck_shapes
from companion.readers.tableau.face.layout import balanced
from companion.readers.tableau.face.lettering import HEIGHT, WIDTH, levelled
from companion.readers.tableau.face.name import read_name
from companion.readers.tableau.face.search import FACE, MAYBE_FACE, find_faces, glimpses
from companion.readers.tableau.face.stars import count_stars
from companion.readers.tableau.face.words import is_sentence
from companion.readers.tableau.layout import PlayerRows, sides_of
from companion.readers.tableau.seen import SeenFace, SeenRows, SeenTableau
from companion.vision.arrays import Pixels, Quad
from companion.vision.finder import in_view
from companion.vision.geometry import area, rectangle, shared_area, sides, straighten, turned, within
from companion.vision.outlines import LIKELY
from companion.vision.photos import quality
from companion.vision.photos.decoding import Photo, to_jpeg
from companion.vision.pictures.namer import CardNamer
from companion.vision.pipeline import Reader
from companion.vision.runtime import in_parallel, stage

PHOTO_SIDE, PICTURE_WIDTH = 1600, 616
FINE_CARD = 520  # pixels along a card, under which the photo is decoded again, larger, for the ability
PRINT_TOPS, PRINT_COLUMNS = (450, 412), slice(4, 660)
"""Where a straightened face's band and panel are, and where they are if its outline has slipped down."""
_LEFTWARD = rectangle(-0.05, 0, 0.95, 1)
_PLAIN_FACE = 0.8  # of a fit: backs that were taken for faces had 0.2 to 0.7, and the faces beside them 1
_PLAIN = 4  # levels of spread: an outline with less in it is an empty space
CHECK_ROWS = "A card may be missing or out of place. Check the rows, or tidy them and take another photo."
TOO_SMALL = "Some print is too small to read. Move closer, or take a close-up of those cards."


class TableauReader:
    """Loads its models when made, and may be shared between threads."""

    def __init__(self, reader: Reader | None = None) -> None:
        self._reader = reader or Reader()

    def read(
        self,
        photo: Photo,
        known_names: Iterable[str] = (),
        pictures: Mapping[str, bytes] | None = None,
        namer: CardNamer | None = None,
    ) -> SeenTableau:
        """`pictures` has, by name, the `picture` of each face that the owner has approved."""
        approved = approved_cards(tuple(pictures.items())) if pictures else None
        pixels, cards, backs = self._cards(
            photo, known := list(known_names), approved and approved.with_model(namer)
        )
        if not _of_this_game([face for _, face in cards], known):
            cards = []
        with stage("arrange"):
            seated = sides_of([quad for quad, _ in cards], backs)
            players = tuple(_rows(side, [face for _, face in cards]) for side in seated)
            shown = [cards[index] for side in seated for row in side.rows for index in row]
            advice = _advice(pixels, shown) + (CHECK_ROWS,) * any(not rows.layout_sure for rows in players)
        return SeenTableau(players, advice, to_jpeg(_reduced(pixels, PHOTO_SIDE), 80))

    def read_card(self, photo: Photo, known_names: Iterable[str] = ()) -> SeenFace | None:
        """The card that a close-up is of, or None if it shows no whole card."""
        pixels, cards, _ = self._cards(photo, list(known_names))
        middle = np.array(pixels.shape[1::-1]) / 2
        cards.sort(key=lambda card: np.linalg.norm(card[0].mean(axis=0) - middle) / np.sqrt(area(card[0])))
        return cards[0][1] if cards else None

    def _cards(
        self, photo: Photo, known: Sequence[str], approved: ApprovedCards | None = None
    ) -> tuple[Pixels, list[tuple[Quad, SeenFace]], list[Quad]]:
        """The pixels that were read, the faces in them, and the outlines of cards that show no face."""
        photo, outlines = self._reader.find(photo, approved.namer if approved else None)
        with stage("fit"):
            fits = find_faces(photo.pixels, [outline.corners for outline in outlines])
        with stage("decode"):
            small = fits and np.median([sides(fit.quad)[0] for fit in fits]) < FINE_CARD
            fine = photo.enlarged() if small else photo
        zoom = photo.scale / fine.scale
        fits = [replace(fit, quad=fit.quad * zoom) for fit in fits]
        with stage("faces"):
            faces = self._faces(fine.pixels, fits, known, approved)
            for at, face in enumerate(faces):
                # The note may pass for the tab, and pale art for the band, on a card that is upside down.
                if face.name is None and not face.hazard_sure:
                    other = replace(fits[at], quad=turned(fits[at].quad, 2), score=MAYBE_FACE)
                    (again,) = self._faces(fine.pixels, [other], known, approved)
                    if again.pictured or (again.name_sure and again.hazard_sure):
                        fits[at], faces[at] = other, again
        cards, doubtful = _sorted_out(fits, faces)
        size = np.median([area(quad) for quad, _ in cards] or [1])
        backs = [
            quad
            for quad in (outline.corners * zoom for outline in outlines if outline.score >= 0.8 * LIKELY)
            if 0.5 < area(quad) / size < 2
            and sum(shared_area(quad, card) for card, _ in cards) < 0.3 * area(quad)
            and straighten(fine.pixels, within(quad, rectangle(0.1, 0.1, 0.9, 0.9)), 24, 24)
            .std(axis=(0, 1))
            .max()
            > _PLAIN
        ]
        return fine.pixels, cards, [*backs, *doubtful, *glimpses(fine.pixels, [quad for quad, _ in cards])]

    def _faces(
        self, pixels: Pixels, fits: list[FaceFit], known: Sequence[str], approved: ApprovedCards | None
    ) -> list[SeenFace]:
        """Hazards come first, since the tabs show how this deck draws the icons in its sentences."""
        small = {fit: balanced(straighten(pixels, fit.quad, WIDTH // 3, HEIGHT // 3)) for fit in fits}
        read = in_parallel(lambda fit: read_hazard(self._reader.ocr, pixels, fit.quad, small[fit]), fits)
        hazards = dict(zip(fits, read, strict=True))
        shapes = deck_shapes(
            (hazard, small[fit]) for fit, (hazard, sure) in hazards.items() if hazard and sure
        )
        faces = in_parallel(lambda fit: self._face(pixels, fit, known, shapes), fits)
        faces = [
            replace(face, hazard=hazard, hazard_sure=sure)
            for face, (hazard, sure) in zip(faces, read, strict=True)
        ]
        if approved is None:
            return faces
        pairs = zip(fits, faces, strict=True)
        return in_parallel(lambda pair: approved.recognise(pixels, pair[0].quad, pair[1], known), pairs)

    def _face(self, pixels: Pixels, fit: FaceFit, known: Sequence[str], shapes: Shapes) -> SeenFace:
        ocr, picture = self._reader.ocr, straighten(pixels, fit.quad, WIDTH, HEIGHT)
        face = balanced(picture)
        for top in PRINT_TOPS:
            strip = levelled(face[top:, PRINT_COLUMNS])
            title = read_name(ocr, strip, known)
            if not (title.cut or is_sentence(title.name or "")):
                break
        else:
            title = replace(title, sure=False)
        if title.legible and not title.sure:  # the outline may have cut off the first letter
            wider = balanced(straighten(pixels, within(fit.quad, _LEFTWARD), WIDTH, HEIGHT))
            other = read_name(ocr, wide := levelled(wider[top:, PRINT_COLUMNS]), known)
            if other.sure and title.name and (other.name or "")[1:].lower().endswith(title.name[1:].lower()):
                title, strip = other, wide
        stars = count_stars(face, title.legible)
        detail = min(np.divide(sides(fit.quad), (WIDTH, HEIGHT)))
        # The ability's print is half the size of the name's.
        legible = title.legible or title.sure
        panel = strip[title.foot + 3 :]
        sentence = read_ability(ocr, panel, detail, shapes) if legible else Sentence(None, too_small=True)
        whole = in_view(fit.quad, pixels) > 0.95
        return SeenFace(
            name=title.name,
            stars=stars.stars,
            skulls=stars.skulls,
            ability_text=sentence.text,
            name_sure=title.sure and whole,
            stars_sure=stars.sure and whole and fit.score >= FACE,
            ability_sure=bool(sentence.sure and whole),
            too_small=bool(sentence.too_small),
            picture=to_jpeg(_reduced(picture, PICTURE_WIDTH)),
            corners=tuple((x, y) for x, y in (fit.quad / pixels.shape[1::-1]).tolist()),
        )


def _of_this_game(faces: list[SeenFace], known: Sequence[str]) -> bool:
    """A patch of wood, or another game's card, may have one hazard's colours, and a blur any name's shape."""
    legible = any(
        face.pictured
        or (face.name_sure and (face.hazard_sure or face.name in known))
        or parse_ability(face.ability_text or "")
        for face in faces
    )
    return legible or len({face.hazard for face in faces if face.hazard_sure}) > 1


def _sorted_out(fits: list[FaceFit], faces: list[SeenFace]) -> tuple[list[tuple[Quad, SeenFace]], list[Quad]]:
    """The cards, and the outlines that pass for one only in a hazy photo: a card's back has a title too."""
    found = [(fit, face) for fit, face in zip(fits, faces, strict=True) if _is_card(fit, face)]
    sharp = 2 * sum(face.name_sure and face.hazard_sure for _, face in found) > len(found)
    cards, doubtful = [], []
    for fit, face in found:
        if sharp and not (face.name_sure or face.hazard_sure or fit.score >= _PLAIN_FACE):
            doubtful.append(fit.quad)
        else:
            cards.append((fit.quad, face))
    return cards, doubtful


def _is_card(fit: FaceFit, face: SeenFace) -> bool:
    likely = face.hazard is not None and (face.name is not None or fit.score >= FACE)
    return face.pictured or face.hazard_sure or likely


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


def _reduced(pixels: Pixels, side: int) -> Pixels:
    scale = side / max(pixels.shape)
    size = [max(1, round(length * scale)) for length in pixels.shape[1::-1]]
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA) if scale < 1 else pixels
