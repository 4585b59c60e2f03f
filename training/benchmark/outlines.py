"""The finder and the inspector, with no print read, on scenes whose corners are known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import numpy as np
from companion.training.scenes.compose import compose
from companion.training.scenes.material import load_material

from companion.vision.arrays import Pixels, Quad
from companion.vision.finder import in_view
from companion.vision.geometry import TURNS, overlap, size_of
from companion.vision.outlines import LIKELY
from companion.vision.photos.decoding import Photo
from companion.vision.pipeline import Reader

FOUND = 0.7  # the overlap of an outline with its card
Scenes = Iterable[tuple[Pixels, Sequence[Quad]]]


@dataclass
class Outlines:
    cards: int = 0
    extra: int = 0
    errors: list[float] = field(default_factory=list)
    """For each card found, its corners' mean error as a share of its size."""


def new_scenes(count: int, material: Sequence[Path]) -> Scenes:
    """No training scene has these seeds."""
    loaded = load_material(material)
    scenes = (compose(Random(f"benchmark {number}"), loaded) for number in range(count))
    return ((scene.pixels, [card.quad for card in scene.cards]) for scene in scenes)


def measure_outlines(reader: Reader, scenes: Scenes) -> Outlines:
    """Over the cards wholly in view."""
    result = Outlines()
    for pixels, cards in scenes:
        found = [each.corners for each in reader.find(Photo(pixels))[1] if each.score >= LIKELY]
        result.extra += sum(all(overlap(quad, card) < FOUND for card in cards) for quad in found)
        for card in (card for card in cards if in_view(card, pixels) > 0.99):
            result.cards += 1
            for quad in (quad for quad in found if overlap(quad, card) >= FOUND):
                error = np.linalg.norm(quad[TURNS] - card, axis=2).mean(axis=1).min()
                result.errors.append(float(error / size_of(card)))
    return result
