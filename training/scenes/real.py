"""Real photos of cards, as examples, as faces to cut out, and as frames for other faces."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from companion.training.scenes.material import Material, Outlined, label_rows, read_outlined, read_photo

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.finder import Finder, in_view
from companion.vision.geometry import overlap, rectangle, shared_area, sides, straighten, turned

AGREES = 0.88  # overlap of an outline's bounding box with its label; less is a poor fit or a covered card
FACE = (144, 200)
LEAST_FACE = 90  # pixels along a card that is sharp enough to paste elsewhere


def with_real_cards(material: Material, folders: Sequence[Path]) -> Material:
    """Adds their real-cards/outlined, and those of real-cards/boxed that the finder can outline."""

    def images(kind: str) -> list[Path]:
        return [path for each in folders for path in sorted(each.glob(f"real-cards/{kind}/images/*.jpg"))]

    photos = [read_outlined(path) for path in images("outlined")]
    finder = Finder()
    boxed = (_outlined_by(finder, path) for path in images("boxed"))
    photos += [photo for photo in boxed if photo]
    return replace(material, photos=photos, faces=[face for photo in photos for face in _faces(photo)])


def _outlined_by(finder: Finder, path: Path) -> Outlined | None:
    """The photo with the model's outlines for labels, if one agrees with each of its boxes."""
    pixels = read_photo(path)
    found = [each.corners for each in finder.find(pixels)]
    cards = []
    for middle, size in label_rows(path, pixels):
        box = _bounds(np.stack([middle - size / 2, middle + size / 2]))
        agreeing = [quad for quad in found if overlap(_bounds(quad), box) > AGREES]
        if not agreeing:
            return None
        cards.append(agreeing[0])
    return Outlined(pixels, cards) if cards else None


def _bounds(points: Floats) -> Quad:
    return rectangle(*points.min(0), *points.max(0))


def _faces(photo: Outlined) -> list[Pixels]:
    faces = []
    for card in photo.cards:
        alone = all(other is card or not shared_area(card, other) for other in photo.cards)
        width, height = sides(card)
        if alone and in_view(card, photo.pixels) > 0.99 and max(width, height) > LEAST_FACE:
            faces.append(straighten(photo.pixels, turned(card, int(width > height)), *FACE))
    return faces
