"""Cards that are not rectangles. Their pictures show the table too, which must not count as likeness."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels

FEWEST = 10  # faces
SIDE = 32  # the shape is found at this size
VARIED = 0.4  # of the difference that is usual where faces differ most
SPANS, FILLS = 0.8, (0.3, 0.85)  # an odd card spans this much of its outline, and fills so much of that


def odd_shape(faces: Sequence[Pixels]) -> Floats | None:
    """From 1 well inside an upright card to 0 outside it. None for rectangles, with or without a frame.

    Faces that were taught one after the other mostly lay on one table, so they differ only on the card.
    """
    if len(faces) < FEWEST:
        return None
    small = np.array([cv2.resize(each, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for each in faces])
    change = np.median(np.abs(np.diff(small.astype(np.float32), axis=0)).max(axis=3), axis=0)
    varied = (change > VARIED * np.percentile(change, 85)).astype(np.uint8)
    edges = cv2.findContours(varied, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not edges:
        return None
    card = cv2.drawContours(np.zeros_like(varied), [max(edges, key=cv2.contourArea)], 0, 1, cv2.FILLED)
    *_, width, height = cv2.boundingRect(card)
    if min(width, height) < SPANS * SIDE or not FILLS[0] < card.sum() / (width * height) < FILLS[1]:
        return None
    # The card's own edge is left out too, since an outline is always a little off.
    depth = cv2.distanceTransform(np.pad(card, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    return np.asarray(np.clip((depth - 2) / 2, 0, 1), np.float32)


def inside(square: Pixels, shape: Floats) -> Pixels:
    """With all but the card smoothed away."""
    weight = cv2.resize(shape, square.shape[1::-1])[..., None]
    small = cv2.resize(square, (SIDE, SIDE), interpolation=cv2.INTER_AREA) * shape[..., None]
    near, share = (cv2.GaussianBlur(each, (0, 0), 3) for each in (small, shape))
    mean = small.sum(axis=(0, 1)) / max(float(shape.sum()), 1)
    fill = cv2.resize((near + 0.01 * mean) / (share[..., None] + 0.01), square.shape[1::-1])
    return np.asarray(square * weight + fill * (1 - weight), np.uint8)
