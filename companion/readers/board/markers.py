"""The mark that a board puts at each park, if it has one: the small shape that recurs beside the names."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.readers.board.ground import Ground
from companion.readers.board.palette import brightness_of
from companion.readers.board.regions import grown
from companion.readers.board.segmenter import STRIDE
from companion.vision.arrays import Floats, Pixels

SIZES = (2.0, 3.0, 4.5, 6.5)  # of the blobs sought, as Gaussian sigmas
PER_NAME = 5
ALIKE, PASSABLE = 0.86, 0.7  # likenesses, of which 1 is the most
RECURS = 0.4  # the share of names that must have the shape beside them
MOST = 100


def find_markers(
    ground: Ground, boxes: Sequence[Floats], lettered: Pixels, height: float
) -> list[tuple[Floats, float]]:
    """Where each marker points, and its likeness to the rest. `boxes` are the names' outlines."""
    lettered, covered = ground.in_detail(lettered), ground.in_detail(ground.covered)
    boxes, height, bare = [STRIDE * box for box in boxes], STRIDE * height, ~grown(covered, -2)
    # With the ground taken away, a marker on a coast or a border looks like any other.
    bright = brightness_of(cv2.GaussianBlur(ground.detail, (3, 3), 0.6))
    bright -= _under(bright)
    shapes = [
        shape
        for size in SIZES
        if (shape := _recurring(bare, bright, size, boxes, ~covered | lettered, height))
    ]
    # A large marker's middle recurs too, so the larger shape wins a near tie.
    for share, patches, seen_at in sorted(shapes, key=lambda shape: -shape[0] - 0.012 * len(shape[1][0])):
        if share < RECURS:
            continue
        likeness = _likeness(bright, patches.mean(axis=0))
        window = np.ones((len(patches[0]) + 4,) * 2)
        peaks = (likeness == cv2.dilate(likeness, window)) & (likeness > PASSABLE) & ~lettered
        if (likeness[peaks] > ALIKE).sum() < MOST:  # more are the dots of a line, or a texture
            spots = np.argwhere(peaks)[np.argsort(-likeness[peaks])[:MOST]]
            tip = _tip(
                ~(covered & (ground.strength > max(2.5 * ground.grain, 0.04))), seen_at, round(1.3 * height)
            )
            return [((np.array([x, y]) + tip + 0.5) / STRIDE, float(likeness[y, x])) for y, x in spots]
    return []


def _likeness(bright: Floats, template: Floats) -> Floats:
    energy = cv2.blur(bright * bright, template.shape) - cv2.blur(bright, template.shape) ** 2
    return np.asarray(
        2 * cv2.filter2D(bright, -1, template / template.size) / (energy + template.var() + 1e-9)
    )


def _under(brightness: Floats) -> Floats:
    """The brightness with all that is as small as a marker taken away."""
    low, high = float(brightness.min()), float(brightness.max()) + 1e-6
    levels = ((brightness - low) * (255 / (high - low))).astype(np.uint8)
    return np.asarray(cv2.medianBlur(levels, 27).astype(np.float32) * ((high - low) / 255) + low)


def _blobs(bright: Floats, size: float) -> tuple[Floats, Pixels]:
    """How round each place is, and where that peaks. Arrays are reused, since memory peaks here."""
    spare = cv2.GaussianBlur(bright, (0, 0), size)
    xx, yy = cv2.Sobel(spare, -1, 2, 0), cv2.Sobel(spare, -1, 0, 2)
    np.square(cv2.Sobel(spare, -1, 1, 1, spare), out=spare)
    roundness = np.subtract(xx * yy, spare, out=spare)
    least = np.multiply(np.square(np.add(xx, yy, out=xx), out=xx), 0.12, out=xx)
    return roundness, (roundness > least) & (roundness == cv2.dilate(roundness, np.ones((7, 7)), yy))


def _recurring(
    bare: Pixels, bright: Floats, size: float, boxes: Sequence[Floats], lettered: Pixels, height: float
) -> tuple[float, Floats, Floats] | None:
    """The commonest blob of this size beside the names: its share of them, its patches and their places."""
    roundness, peaks = _blobs(bright, size)
    radius, peaks = round(1.7 * size + 1), peaks & ~lettered
    peaks[:radius] = peaks[-radius:] = peaks[:, :radius] = peaks[:, -radius:] = False
    spots = np.argwhere(peaks)[np.argsort(-roundness[peaks])][:, ::-1]
    # A marker is print with bare ground round it, as no letter and no corner of a plate is.
    turns = np.exp(2j * np.pi * np.arange(16) / 16) * (radius + 2)
    rings = (spots[:, None] + np.column_stack([turns.real, turns.imag]).round().astype(int)).clip(
        0, np.array(bare.shape[::-1]) - 1
    )
    spots = spots[bare[rings[..., 1], rings[..., 0]].mean(axis=1) >= 0.55]
    beside = [
        np.flatnonzero(
            ((spots > box.min(axis=0) - 1.5 * height) & (spots < box.max(axis=0) + 1.5 * height)).all(axis=1)
        )
        for box in boxes
    ]
    used = np.unique(np.concatenate([each[:PER_NAME] for each in beside]))
    if len(used) < RECURS * len(boxes):
        return None
    patches = np.array(
        [bright[y - radius : y + radius + 1, x - radius : x + radius + 1] for x, y in spots[used]]
    )
    patches -= patches.mean(axis=(1, 2), keepdims=True)
    rows = patches.reshape(len(used), -1)
    energies = (rows * rows).sum(axis=1)
    likeness = 2 * rows @ rows.T / (energies[:, None] + energies + 1e-9)
    symmetric = (patches * patches[..., ::-1]).sum(axis=(1, 2)) > 0.7 * energies
    symmetric &= (patches * patches[:, ::-1]).sum(axis=(1, 2)) > 0.1 * energies
    alike = (likeness > ALIKE) & (energies > rows.shape[1] * 0.03**2) & symmetric[:, None]
    near = np.array([np.isin(used, each[:PER_NAME]) for each in beside], np.float32)
    shares = np.minimum((alike @ near.T > 0).sum(axis=1), alike.sum(axis=1)) / len(boxes)
    best = alike[shares.argmax()]
    return (float(shares.max()), patches[best], spots[used][best]) if best.any() else None


def _tip(bare: Pixels, spots: Floats, reach: int) -> Floats:
    """From a marker's middle to where it points: a map pin tapers downwards to its place."""
    covered = np.pad(~bare, reach)
    shape = np.mean([covered[y : y + 2 * reach + 1, x : x + 2 * reach + 1] for x, y in spots], axis=0) > 0.8
    labels = cv2.connectedComponents(shape.view(np.uint8), connectivity=4)[1]
    widths = (labels == labels[reach, reach]).sum(axis=1) * bool(labels[reach, reach])
    rows = np.flatnonzero(widths)
    if not len(rows) or rows[-1] == 2 * reach:
        return np.zeros(2)
    widest = np.flatnonzero(widths >= widths.max() - 1).mean()
    tapers = len(rows) > 1.15 * widths.max() and widest - rows[0] < 0.45 * (rows[-1] - rows[0])
    return np.array([0, (rows[-1] - reach - 1) * tapers], float)
