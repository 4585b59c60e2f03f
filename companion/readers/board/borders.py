"""The small network that looks where a territory comes nearest to another, or to an ocean, and says
whether they meet. See models/board.md.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from scipy.special import expit, logsumexp

from companion.readers.board.ground import OFF, Ground
from companion.ten_days.cards import OCEANS, PARKS
from companion.vision.arrays import Floats, Pixels
from companion.vision.runtime import MODELS, Model

SIDE = 64  # pixels of the network's input
NEAR, WIDER = 56, 1.3  # a look takes in this many pixels of the ground, and so many more for each of the gap
WIDEST = 150  # pixels of a gap
PLAIN = 6  # the planes that are the same for any two parks come first, then the owners, then the inks
CHANNELS = PLAIN + 7
CELLS = (SIDE // 2) ** 2
NUMBER = {place: number for number, place in enumerate((*PARKS, *OCEANS))}


@dataclass(frozen=True)
class Look:
    """Lengths are in pixels of the ground."""

    parks: tuple[int, int]
    """As `Clues.owners` numbers them. The second may be an ocean."""
    inks: tuple[int, int]
    middle: tuple[float, float]
    """Of the gap, or of the contact."""
    gap: float
    heading: float
    """From the first pin to the second, or to the shore, in degrees."""
    steps: int
    """On the estimated map, up to three."""


def planes_of(ground: Ground, owners: Pixels) -> Pixels:
    """All that the network may see of a board. No plane holds a colour, so no palette can be learned."""
    pins = np.zeros(ground.shape, np.uint8)
    for spot in ground.spots.values():
        cv2.circle(pins, ground.index(spot)[::-1], 2, 1, -1)
    plain = (ground.walls, ground.leaders, ground.covered, ground.inks == OFF, ~ground.unseen, pins)
    return np.stack([*map(_levels, plain), owners, *map(_levels, ground.likenesses())])


def chances(planes: Pixels, looks: Sequence[Look]) -> list[float]:
    """The network gives a logit for each place where the two may meet, against 0 for none."""
    places = (_model()(as_input(planes, look).transpose(2, 0, 1)[None].copy())[0, 0] for look in looks)
    return [float(expit(logsumexp(logits) - math.log(CELLS))) for logits in places]


def as_input(planes: Pixels, look: Look) -> Floats:
    """(SIDE, SIDE, CHANNELS), with the first park on the left."""
    part = cut_out(planes, look)
    owners = part[PLAIN]
    owned = (*(owners == park for park in look.parks), (owners > 0) & (owners <= len(PARKS)))
    seen = [*part[:PLAIN], *(part[PLAIN + 1 + ink] for ink in look.inks), *map(_levels, owned)]
    window = np.empty((SIDE, SIDE, CHANNELS), np.float32)
    window[..., :-2] = turned(seen, look)
    window[..., -2:] = 2 - look.steps, math.log(_reach(look) / NEAR)
    return window


def cut_out(planes: Pixels, look: Look) -> Pixels:
    """The square that holds the look at any heading. It is 0 beyond the picture."""
    side = 6 * math.ceil(_reach(look) * math.sqrt(2) / 6)  # so that it shrinks evenly by 2 or 3
    left, top = (round(at - side / 2) for at in look.middle)
    shown = planes[:, max(0, top) : max(0, top + side), max(0, left) : max(0, left + side)]
    part = np.zeros((len(planes), side, side), np.uint8)
    part[:, max(0, -top) :, max(0, -left) :][:, : shown.shape[1], : shown.shape[2]] = shown
    return part


def turned(parts: Sequence[Pixels], look: Look) -> Floats:
    """The look within planes that were `cut_out` for it: (SIDE, SIDE, planes), from 0 to 1."""
    shrink = math.ceil(_reach(look) / SIDE / 1.6)  # warping only samples, and a whole factor is quick
    side = len(parts[0]) // shrink
    matrix = cv2.getRotationMatrix2D(((side - 1) / 2,) * 2, look.heading, shrink * SIDE / _reach(look))
    matrix[:, 2] = matrix[:, 2] + (SIDE - side) / 2
    fours = (cv2.merge(parts[at : at + 4]) for at in range(0, len(parts), 4))
    small = (cv2.resize(each, (side, side), interpolation=cv2.INTER_AREA) for each in fours)
    return np.dstack([cv2.warpAffine(each, matrix, (SIDE, SIDE)) for each in small]) * np.float32(1 / 255)


def _reach(look: Look) -> float:
    return NEAR + WIDER * min(look.gap, WIDEST)


def _levels(shares: Floats) -> Pixels:
    return np.asarray(shares * np.uint8(255), np.uint8)


@cache
def _model() -> Model:
    return Model(MODELS / "borders.onnx", seldom=True)
