"""What an owner's finder learns from, and whether it is better than the shipped one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from random import Random

import cv2
import numpy as np
from companion.training.scenes import surfaces
from companion.training.scenes.compose import VIEWS, compose
from companion.training.scenes.decks import Picture
from companion.training.scenes.files import Card, Scene
from companion.training.scenes.layouts import placed
from companion.training.scenes.material import load_material

from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import TURNS, homography, overlap, project, rectangle, size_of
from companion.vision.outlines import LIKELY, distinct
from companion.vision.photos.decoding import Photo
from companion.vision.pictures.own_finder import OwnFinder
from companion.vision.pipeline import Reader
from companion.vision.reading import FoundCard

VIEW = VIEWS["cards"]
SIDE = 1200  # pixels along a photo as it is held in memory
# A card is found by an outline that overlaps it so much, and whose upper corners are off by less than this
# share of its size. An owner may have drawn the lower ones at a holder's lip, or behind it.
OVERLAP, OFF = 0.6, 0.1
HOLD_OUT_EVERY = 3  # of the photos with a missed card
# Shares of the scenes. Invented decks keep it finding the cards that have not been taught yet.
PHOTOS, INVENTED = 0.2, 0.1
BARE = 16  # tables with no card on them, and half as many boards

Outlined = tuple[Pixels, list[Quad]]
Find = Callable[[Pixels], list[FoundCard]]


class FinderLessons:
    """The owner's photos, parted into those that a finder learns from and those that judge it."""

    def __init__(self, taught: Iterable[Outlined], tests: Iterable[Outlined]) -> None:
        reader = Reader()
        self._shipped: Find = lambda pixels: reader.find(Photo(pixels))[1]
        photos, self._held_out = list(map(_reduced, taught)), list(map(_reduced, tests))
        # If the test photos are all easy ones, only others can show that a finder is better.
        easy = not _missed(self._shipped, self._held_out)
        held = [at for at, each in enumerate(photos) if easy and _missed(self._shipped, [each])]
        held = held[::HOLD_OUT_EVERY]
        self._held_out += [photos[at] for at in held]
        self._taught = [each for at, each in enumerate(photos) if at not in held]
        self.missed = _missed(self._shipped, self._held_out)
        """How many held-out cards the shipped finder misses. With none, there is nothing to gain."""

    def write_scenes(self, folder: Path, faces: Sequence[Pixels], number: int, seed: int) -> None:
        """`faces` are RGBA."""
        folder.mkdir(parents=True, exist_ok=True)
        for index, scene in enumerate(islice(self._scenes(faces, seed), number)):
            scene.save(folder / f"{index:05}.jpg")

    def gains(self, onnx: bytes) -> bool:
        """Whether this finder misses fewer held-out cards, and sees no more where there are none."""
        finder = OwnFinder(onnx)

        def own(pixels: Pixels) -> list[FoundCard]:
            return distinct(finder.find(pixels) or [])

        return _missed(own, self._held_out) < self.missed and _imagined(own) <= _imagined(self._shipped)

    def _scenes(self, faces: Sequence[Pixels], seed: int) -> Iterator[Scene]:
        material = load_material()
        # A lip hides the foot of some, so all are given the usual shape.
        width, height = np.median([face.shape[1::-1] for face in faces], axis=0)
        size = [max(8, round(side * VIEW.face / max(width, height))) for side in (width, height)]
        own = [Picture(cv2.resize(face, size, interpolation=cv2.INTER_AREA)) for face in faces]
        for index in count():
            rng = Random(f"{seed} scene {index}")
            if (kind := rng.random()) < PHOTOS and self._taught:
                yield _part_of(rng, *rng.choice(self._taught))
            else:
                yield compose(rng, material, VIEW, own if kind < 1 - INVENTED else ())


def _missed(find: Find, photos: Iterable[Outlined]) -> int:
    missed = 0
    for pixels, cards in photos:
        found = [each.corners for each in find(pixels) if each.score >= LIKELY]
        missed += sum(not any(_outlines(quad, card) for quad in found) for card in cards)
    return missed


def _outlines(quad: Quad, card: Quad) -> bool:
    off = np.linalg.norm(quad[TURNS][:, :2] - card[:2], axis=2).mean(axis=1).min() / size_of(card)
    return bool(off < OFF and overlap(card, quad) > OVERLAP)


def _imagined(find: Find) -> int:
    rng, material = Random("no cards"), load_material()
    bare = [surfaces.table(rng, material, 640, 480) for _ in range(BARE)]
    bare += [surfaces.board(rng, material, spaces=True).pixels for _ in range(BARE // 2)]
    return sum(
        card.score >= LIKELY for pixels in bare for card in find(np.ascontiguousarray(pixels[..., :3]))
    )


def _reduced(photo: Outlined) -> Outlined:
    pixels, cards = photo
    scale = min(1, SIDE / max(pixels.shape))
    return cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), [
        card * scale for card in cards
    ]


def _part_of(rng: Random, pixels: Pixels, cards: list[Quad]) -> Scene:
    """Around one of its cards, at a size at which the finder glances or looks closer."""
    zoom = rng.uniform(36, VIEW.card[1]) / size_of(*cards)
    x, y = 0.6 * rng.choice(cards).mean(axis=0) + 0.4 * np.mean(cards, axis=(0, 1))
    window = placed(x, y, VIEW.width / zoom, VIEW.height / zoom, rng.gauss(0, 0.15))
    window += np.array([[rng.gauss(0, 14 / zoom) for _ in "xy"] for _ in range(4)], np.float32)
    twice = (2 * VIEW.width, 2 * VIEW.height)
    matrix = homography(window, rectangle(0, 0, *twice))
    large = cv2.warpPerspective(pixels, matrix, twice, borderMode=cv2.BORDER_REPLICATE)
    small = cv2.resize(large, (VIEW.width, VIEW.height), interpolation=cv2.INTER_AREA)
    return Scene(small, [Card(project(card, matrix) / 2) for card in cards], [])
