"""Pictures of labels: which regions touch, and filling the gaps between them."""

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels

ACROSS, DOWN = (np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1], np.s_[1:])


def contacts(labels: Pixels, weights: Floats | None = None) -> dict[tuple[int, int], float]:
    """For each two labels that touch, the lower first, how many pixels' sides they share.

    With `weights`, a side counts as the lesser of its two pixels' weights.
    """
    count, keys, shares = int(labels.max()) + 1, [], []
    for here, there in (ACROSS, DOWN):
        edge = labels[here] != labels[there]
        a, b = labels[here][edge].astype(np.int64), labels[there][edge].astype(np.int64)
        keys.append(np.minimum(a, b) * count + np.maximum(a, b))
        shares.append(
            np.ones(len(a)) if weights is None else np.minimum(weights[here][edge], weights[there][edge])
        )
    pairs, which = np.unique(np.concatenate(keys), return_inverse=True)
    sums = np.bincount(which, np.concatenate(shares))
    return {divmod(pair, count): total for pair, total in zip(pairs.tolist(), sums.tolist(), strict=True)}


def edges(labels: Pixels) -> Pixels:
    """Where a pixel's neighbour to the right, or below, has another label."""
    found = np.zeros(labels.shape, bool)
    for here, there in (ACROSS, DOWN):
        found[here] |= labels[here] != labels[there]
    return found


def filled(labels: Pixels, known: Pixels) -> Pixels:
    """Each pixel that is not `known` takes the label of the nearest that is."""
    if not known.any():
        return labels
    nearest: Pixels = cv2.distanceTransformWithLabels(
        (~known).view(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )[1]
    return np.asarray(labels[known][nearest - 1])


def flooded(labels: Pixels, heights: Floats, room: Pixels) -> Pixels:
    """The labels, grown within `room` as water would rise over `heights`, which run from 0 to 1."""
    wet, cross = labels.astype(np.float32), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    kernels = (cross, np.ones((3, 3), np.uint8))
    for level, steps in ((0.05, 10), (0.12, 8), (0.2, 6), (0.3, 4), (0.45, 4), (0.65, 2)):
        low = (room & (heights < level)).view(np.uint8)
        for step in range(steps):
            cv2.copyTo(
                cv2.dilate(wet, kernels[step % 2]), cv2.bitwise_and(low, (wet == 0).view(np.uint8)), wet
            )
    return np.asarray(filled(wet.astype(np.int32), wet > 0) * room)


def parts(mask: Pixels) -> tuple[Pixels, Floats]:
    """A mask's connected parts, numbered from 1, and each number's area."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)
    return labels, stats[:, cv2.CC_STAT_AREA]


def grown(mask: Pixels, radius: int) -> Pixels:
    """Dilated by a disc, or eroded if `radius` is negative."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * abs(radius) + 1,) * 2)
    return (cv2.dilate if radius > 0 else cv2.erode)(mask.view(np.uint8), disc).view(bool)
