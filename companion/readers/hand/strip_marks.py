"""Where the reveal strip lies in a camera's picture, and the strip seen as if from above."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.errors import BadInput
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import UNIT, homography, rectangle, sides, straighten, within

# Board kept around the marks, in heights of the strip: cards overhang, and a reaching arm crosses it.
MARGIN = 0.15
LENGTH = 2000  # pixels along the straightened strip, which gives a card about what the title reader likes
FOCAL = 0.8  # of the picture's long side: a lens of 64 degrees. It sets only the strip's proportions
SHAPES = (3.0, 15.0)  # ten cards are 6 to 14 times as long as high; the limits leave room for loose marks
SHORTEST, THINNEST = 300, 24  # pixels of the camera's; no title is legible in less
# A view with under this share of the straightened strip's rows has titles as fine as its lens's blur,
# which is then partly undone. In synthetic views at 720p and 25°, a stronger UNBLUR gave fewer sure cards.
COARSE, LENS, UNBLUR = 0.4, 0.9, 1.1
SAME_SHAPE = 0.02  # how far two resolutions' proportions may differ and still show the same view


@dataclass(frozen=True)
class Marks:
    corners: tuple[tuple[float, float], ...]
    """Fractions of the picture, clockwise from the top left of day 1 as the board stands."""
    size: tuple[int, int]
    """The picture's width and height in pixels."""

    def checked(self) -> "Marks":
        """These marks, or BadInput if they cannot be a strip's."""
        points = np.array(self.corners)
        if points.shape != (4, 2) or not ((points >= 0) & (points <= 1)).all():
            raise BadInput("Mark the strip's four corners inside the picture.")
        edges = np.roll(points, -1, axis=0) - points
        after = np.roll(edges, -1, axis=0)
        if (edges[:, 0] * after[:, 1] - edges[:, 1] * after[:, 0] <= 0).any():
            raise BadInput("Those four corners do not make a strip. Drag each to a corner of it.")
        length, height = sides(self._quad)
        if length < SHORTEST or height < THINNEST:
            raise BadInput("The strip is too small in the picture. Move the tablet closer, or raise it.")
        if self._shape < SHAPES[0] / 2:
            raise BadInput("That is too short for ten cards. Mark the whole strip, and nothing else.")
        return self

    def fits(self, size: tuple[int, int]) -> bool:
        """Whether a picture of this size shows the view that was marked."""
        return abs(size[0] * self.size[1] / (size[1] * self.size[0]) - 1) < SAME_SHAPE

    @property
    def window(self) -> Quad:
        """The strip and its margin, in fractions of the picture. Nothing outside it is looked at."""
        along = MARGIN / self._flat_shape
        return within(np.array(self.corners), rectangle(-along, -MARGIN, 1 + along, 1 + MARGIN))

    @property
    def inside(self) -> Quad:
        """Where the marks lie in `flatten`'s picture."""
        height = LENGTH / self._flat_shape
        return rectangle(0, 0, LENGTH, height) + MARGIN * height

    def flatten(self, pixels: Pixels) -> Pixels:
        """The window as if from above, with day 1 on the left."""
        width, height = (self.inside[2] + self.inside[0]).round().astype(int).tolist()
        window = self.window * pixels.shape[1::-1]
        if sides(window)[1] < COARSE * height:
            pixels = cv2.addWeighted(pixels, 1 + UNBLUR, cv2.GaussianBlur(pixels, (0, 0), LENS), -UNBLUR, 0)
        return straighten(pixels, window, width, height)

    @property
    def elevation(self) -> float:
        """The degrees by which the camera stands above this plane. 90 if it does not lie like a table."""
        along, across, origin = self._plane.T
        normal, view = (
            each / np.linalg.norm(each) for each in (np.cross(along, across), origin + (along + across) / 2)
        )
        normal *= -np.sign(normal @ view)
        return float(np.degrees(np.arcsin(min(1, -normal @ view)))) if -normal[1] > abs(normal[0]) else 90

    @property
    def _quad(self) -> Quad:
        return np.asarray(np.array(self.corners) * self.size, np.float32)

    @cached_property
    def _shape(self) -> float:
        """The strip's length over its height, on the table."""
        along, across, _ = np.linalg.norm(self._plane, axis=0)
        return float(along / across)

    @property
    def _plane(self) -> Floats:
        """Its columns are the strip's length, its height and its first corner, in the camera's space."""
        return homography(UNIT, (self._quad - np.array(self.size) / 2) / (FOCAL * max(self.size)))

    @property
    def _flat_shape(self) -> float:
        return float(np.clip(self._shape, *SHAPES))
