"""The finder alone, on scenes whose corners are known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import numpy as np
from companion.training.scenes.compose import compose
from companion.training.scenes.material import load_material

from companion.vision.arrays import Pixels, Quad
from companion.vision.finder import LIKELY, Finder, in_view
from companion.vision.geometry import TURNS, area, overlap

FOUND = 0.7  # the overlap of an outline with its card
Scenes = Iterable[tuple[Pixels, Sequence[Quad]]]


@dataclass
class Outlines:
    cards: int = 0
    extra: int = 0
    errors: list[float] = field(default_factory=list)
    """For each card found, its corners' mean error as a share of its size."""


def new_scenes(count: int, material: Path | None, fonts: Path | None) -> Scenes:
    """No training scene has these seeds."""
    loaded = load_material(material, fonts, seed=-1)
    scenes = (compose(Random(f"benchmark {number}"), loaded) for number in range(count))
    return ((scene.pixels, scene.cards) for scene in scenes)


def measure_outlines(finder: Finder, scenes: Scenes) -> Outlines:
    """Over the cards wholly in view."""
    result = Outlines()
    for pixels, cards in scenes:
        found = [each.quad for each in finder.find(pixels) if each.score >= LIKELY]
        result.extra += sum(all(overlap(quad, card) < FOUND for card in cards) for quad in found)
        for card in (card for card in cards if in_view(card, pixels) > 0.99):
            result.cards += 1
            for quad in (quad for quad in found if overlap(quad, card) >= FOUND):
                error = np.linalg.norm(quad[TURNS] - card, axis=2).mean(axis=1).min()
                result.errors.append(float(error / np.sqrt(area(card))))
    return result
