"""Which outlines are face-up Death Valley cards, each turned upright, and which cards the finder missed."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from companion.readers.tableau.face.network import FaceNetwork, Look
from companion.readers.tableau.face.unseen import NEIGHBOURS, cut_off
from companion.vision.arrays import Pixels, Quad
from companion.vision.finder import in_view, is_card_shaped
from companion.vision.geometry import (
    UNIT,
    area,
    overlap,
    rectangle,
    shared_area,
    sides,
    size_of,
    turned,
    widened,
    within,
)
from companion.vision.outlines import CLEAR, LIKELY
from companion.vision.reading import FoundCard
from companion.vision.runtime import in_parallel
from companion.vision.views import view_of

MAY_BE_FACE, FACE, CLEAR_FACE = 0.1, 0.5, 0.99  # the model's chances: to look again, to read, and to trust
CARD_SIDE = 200  # pixels across a card, to which the photo is reduced
_PARTS = (rectangle(0, 0, 1, 0.5), rectangle(0, 0.5, 1, 1), rectangle(0, 0, 0.5, 0.5))
_CLOSE_UPS = (0.6, 0.35)  # of the photo's shorter side
_FINAL_LOOKS = (widened(0.015) + 0.01, widened(-0.015) - 0.01)  # whose mean is steadier than one
_SETTLED, _MOST_STEPS = 0.9, 3  # an outline's overlap with its correction
_SAME_PLACE = 0.7  # the overlap from which a second look would see nothing new
_MOST_GUESSES = 40  # bounds the time spent on a photo of something else
_MOSTLY = 0.8  # of a card in the photo, for it to be read


def find_faces(network: FaceNetwork, pixels: Pixels, cards: list[FoundCard]) -> tuple[list[Look], list[Quad]]:
    """The faces; and the outlines of other cards: the deck, a discard pile, or a face that is cut off."""
    sizes = [size_of(card.corners) for card in cards] or [max(pixels.shape)]
    view = view_of(pixels, min(1.0, CARD_SIDE / float(np.median(sizes))))
    search = _Search(network, view.pixels)
    search.consider(_landscape(card.corners / view.step) for card in cards[:_MOST_GUESSES])
    for card in cards[:_MOST_GUESSES]:
        if card.score >= LIKELY:
            search.split(card.corners / view.step)
    if not search.faces:
        search.consider(map(_landscape, _close_ups(*view.pixels.shape[1::-1])))
    search.grow([card.corners / view.step for card in cards if card.score >= CLEAR])

    def final(face: Look) -> Look:
        look = network.look(view.pixels, [within(face.corners, each) for each in _FINAL_LOOKS])
        corners = view.in_photo(look.corners)
        return replace(look, corners=corners, outlined=any(overlap(corners, c.corners) > 0.5 for c in cards))

    looks = in_parallel(final, search.faces)
    faces = [look for look in looks if look.face >= FACE and in_view(look.corners, pixels) >= _MOSTLY]
    size = np.median([area(face.corners) for face in faces] or [1])
    others = [look.corners for look in looks if look not in faces and look.face >= FACE]
    others += [card.corners for card in cards if card.score >= 0.8 * LIKELY]
    beyond = cut_off(view.pixels, [face.corners / view.step for face in faces])
    return faces, [view.in_photo(quad) for quad in beyond] + [
        quad
        for quad in others
        if 0.5 < area(quad) / size < 2
        and sum(shared_area(quad, face.corners) for face in faces) < 0.3 * area(quad)
    ]


class _Search:
    def __init__(self, network: FaceNetwork, pixels: Pixels) -> None:
        self._network, self._pixels = network, pixels
        self.faces: list[Look] = []

    def consider(self, places: Iterable[list[Quad]]) -> None:
        """Each place comes in all the ways that a card may lie there."""
        for look in filter(None, in_parallel(self._settled, filter(None, places))):
            rivals = self._on(look.corners)
            if all(look.face > rival.face for rival in rivals):
                self.faces = [*(face for face in self.faces if face not in rivals), look]

    def _settled(self, ways: list[Quad]) -> Look | None:
        looks = [(way, self._network.look(self._pixels, [way])) for way in ways]
        outline, look = max(looks, key=lambda pair: pair[1].face)
        for step in range(_MOST_STEPS + 1):
            if look.face < MAY_BE_FACE or not is_card_shaped(look.corners):
                return None
            if step == _MOST_STEPS or overlap(outline, look.corners) >= _SETTLED:
                break
            outline, look = look.corners, self._network.look(self._pixels, [look.corners])
        return look

    def split(self, outline: Quad) -> None:
        """The finder may take two or four cards that touch for one."""
        upright = turned(outline, int(np.argmax(sides(outline)) == 0))
        for part in (within(upright, each) for each in _PARTS):
            if not self._on(part):
                self.consider([_landscape(part)])

    def grow(self, outlines: list[Quad]) -> None:
        """Rows are a grid, so look beside each face for one that has none of the clear `outlines`."""
        grown: list[Look] = []
        while waiting := [face for face in self.faces if face not in grown and len(grown) < _MOST_GUESSES]:
            grown.append(face := waiting[0])
            places = (within(face.corners, UNIT + step) for step in NEIGHBOURS if face.face >= FACE)
            self.consider([[place] for place in places if self._is_open(place, outlines)])

    def _is_open(self, place: Quad, outlines: list[Quad]) -> bool:
        tried = [*outlines, *(face.corners for face in self.faces)]
        return (
            in_view(place, self._pixels) > 0.15
            and all(face.face < CLEAR_FACE for face in self._on(place))
            and all(overlap(place, each) <= _SAME_PLACE for each in tried)
        )

    def _on(self, quad: Quad) -> list[Look]:
        return [
            face
            for face in self.faces
            if shared_area(quad, face.corners) > 0.3 * min(area(quad), area(face.corners))
        ]


def _close_ups(width: int, height: int) -> list[Quad]:
    """Where a close-up's card is if it has no outline: it fills the photo, or lies on a card-like sheet."""
    squares = (rectangle(-1, -1, 1, 1) * share * min(width, height) / 2 for share in _CLOSE_UPS)
    return [rectangle(0, 0, width, height), *(square + np.array([width, height]) / 2 for square in squares)]


def _landscape(quad: Quad) -> list[Quad]:
    """The ways up that an outline could be a card, allowing for a slanted view."""
    ways = [turned(quad, turn) for turn in range(4)]
    return [way for way in ways if 0.8 < sides(way)[0] / max(sides(way)[1], 1) < 2.8]
