"""Finding the stored picture of the board in another photo, which is far quicker than reading it again."""

import cv2
import numpy as np

from companion.readers.board.palette import tones
from companion.readers.board.seen import OUT_OF_VIEW
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import homography, project, rectangle, sides, straighten

WIDTH = 640  # pixels across the board, at which features are sought
FEWEST = 12  # features that agree
# Likenesses, from -1 to 1: of hues, which another board in the same style stays below; and of a small patch.
SAME_BOARD, SAME_PRINT = 0.7, 0.8


class Landmarks:
    """Of a board's picture."""

    def __init__(self, picture: Pixels) -> None:
        height = max(1, round(WIDTH * len(picture) / picture.shape[1]))
        self._small = cv2.resize(picture, (WIDTH, height), interpolation=cv2.INTER_AREA)
        self._points, self._features = _features(self._small)

    def find(self, pixels: Pixels, row: Quad) -> Floats | None:
        """The homography from fractions of the picture to `pixels`, where cards lie on the strip in `row`."""
        size = self._small.shape[1::-1]
        factor = max(1, int(sides(row)[0] / WIDTH / 1.2))
        pixels = cv2.resize(pixels, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
        # Seen as the row suggests, the map stands nearly as in the picture, however slanting the view.
        room = (round(1.3 * WIDTH), round(1.25 * size[1]))
        for depth in (0.15, 0.075):  # of upright cards, and of those that lie on their sides
            place = rectangle(0.15 * WIDTH, room[1], 1.15 * WIDTH, room[1] + depth * WIDTH)
            guess = homography(row / factor, place)
            matrix = self._fitted(cv2.warpPerspective(pixels, guess, room, borderValue=OUT_OF_VIEW))
            if matrix is not None and self._is_shown(pixels, back := np.linalg.inv(guess) @ matrix):
                return np.asarray(np.diag([factor, factor, 1]) @ back @ np.diag([*size, 1]))
        return None

    def is_print(self, pixels: Pixels, to_photo: Floats, outline: Quad) -> bool:
        """Whether this outline in `pixels` holds only what the picture has there, such as an inset."""
        own = project(outline, np.linalg.inv(to_photo)) * self._small.shape[1::-1]
        patches = straighten(pixels, outline, 96, 96), straighten(self._small, own, 96, 96)
        one, other = (cv2.resize(each, (16, 16), interpolation=cv2.INTER_AREA) for each in patches)
        return bool(cv2.matchTemplate(one, other, cv2.TM_CCOEFF_NORMED)[0, 0] > SAME_PRINT)

    def _fitted(self, view: Pixels) -> Floats | None:
        points, features = _features(view)
        if min(len(points), len(self._points)) < FEWEST:
            return None
        pairs = cv2.BFMatcher().knnMatch(self._features, features, 2)
        good = np.array([(a.queryIdx, a.trainIdx) for a, b in pairs if a.distance < 0.85 * b.distance])
        if len(good) < FEWEST:
            return None
        matrix, agree = cv2.findHomography(self._points[good[:, 0]], points[good[:, 1]], cv2.USAC_MAGSAC, 3)
        return None if matrix is None or agree.sum() < FEWEST else np.asarray(matrix)

    def _is_shown(self, pixels: Pixels, matrix: Floats) -> bool:
        flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, self._small.shape[1::-1]
        view = cv2.warpPerspective(pixels, matrix, size, flags=flags, borderValue=OUT_OF_VIEW)
        both = ~((view == OUT_OF_VIEW).all(axis=2) | (np.abs(self._small - np.float32(128)) < 3).all(axis=2))
        if both.mean() < 0.15:
            return False
        # Only where colours change, or any two boards with the same sea would be alike.
        hues = (cv2.blur(tones(each)[..., 1:], (5, 5)) for each in (view, self._small))
        one, other = ((hue - cv2.blur(hue, (31, 31)))[both].ravel() for hue in hues)
        return bool(one @ other > SAME_BOARD * np.linalg.norm(one) * np.linalg.norm(other))


def _features(pixels: Pixels) -> tuple[Floats, Floats]:
    grey = cv2.createCLAHE(2, (4, 4)).apply(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))
    points, features = cv2.SIFT.create(1200, contrastThreshold=0.02).detectAndCompute(grey, None)
    return np.array([point.pt for point in points], np.float32), features
