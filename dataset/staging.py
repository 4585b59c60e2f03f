"""Photos of sample cards standing in holders."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from companion.dataset.camera import Sheet, View, aim, project, render
from companion.dataset.design import SAMPLE, Design
from companion.dataset.exposure import Exposure, expose
from companion.dataset.furniture import Holder, Place, stand, wood
from companion.dataset.pen import rgb

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.photos.decoding import to_jpeg

SLOTS = 5


@dataclass(frozen=True)
class Shot:
    pixels: Pixels
    corners: tuple[Quad, ...]
    """Of each card in day order, clockwise from its own top left, those behind the lip included."""

    def jpeg(self, quality: int = 85) -> bytes:
        return to_jpeg(self.pixels, quality)


def photograph(cards: Sequence[str], *, rows: int = 1, first_day: int = 1, seed: int = 0) -> Shot:
    """A well-lit photo of any number of sample cards, named as `companion check` names them.

    With two rows, the later days are in front. Five cards from `first_day` 6 are a second holder alone.
    """
    if rows not in (1, 2):
        raise ValueError(f"Holders stand in one row or two, not {rows}.")
    random, holder = np.random.default_rng(seed), Holder()
    groups = [group for group in (cards[:SLOTS], cards[SLOTS:]) if group]
    if rows == 1 and len(groups) == 2:
        places = side_by_side([holder.length(len(group), SAMPLE) for group in groups], bend=4, gap=6)
        size = (2400, 1350)
    else:
        places = [Place(-5, 0, random.uniform(-2, 2)), Place(6, -172, random.uniform(-2, 2))]
        size = (2000, 1500)
    sheets, corners = hand(groups, first_day, places, holder, SAMPLE, random)
    view = View(
        44, random.uniform(-6, 6), random.uniform(-1.5, 1.5), fill=0.88 if rows == 1 else 0.8, size=size
    )
    camera = aim(view, np.concatenate(corners or [Place().flat(300, 200)]))
    pixels = render(camera, size, wood(rgb("#c39662"), random), sheets)
    return Shot(expose(pixels, Exposure(), random), tuple(project(camera, card) for card in corners))


def side_by_side(lengths: Sequence[float], bend: float, gap: float) -> list[Place]:
    """Places for two holders in a row, each turned `bend` degrees towards the player."""
    places = []
    for side, length in zip((-1, 1), lengths, strict=True):
        x, y, _ = Place(side * gap / 2, 0, -side * bend).put([(side * length / 2, 0, 0)])[0]
        places.append(Place(x, y, -side * bend))
    return places


def hand(
    groups: Sequence[Sequence[str]],
    first_day: int,
    places: Sequence[Place],
    holder: Holder,
    design: Design,
    random: np.random.Generator,
) -> tuple[list[Sheet], list[Floats]]:
    """A holder for each group of cards: the sheets from back to front, and the cards' corners by day."""
    stands = []
    corners: list[Floats] = []
    for group, place in zip(groups, places, strict=False):
        sheets, cards = stand(group, first_day + len(corners), place, holder, design, random)
        stands.append((place.y, sheets))
        corners += cards
    stands.sort(key=lambda one: -one[0])
    shadows = [sheets[0] for _, sheets in stands]  # first, or one holder's would fall across the other
    return shadows + [sheet for _, sheets in stands for sheet in sheets[1:]], corners
