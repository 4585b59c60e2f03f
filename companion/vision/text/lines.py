"""A line of print, and finding those of a picture with the large detector."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import (
    along,
    contains,
    heading,
    homography,
    project,
    rectangle,
    sides,
    straighten,
    turned,
    widened,
    within,
)
from companion.vision.text.ocr import Ocr, stretched
from companion.vision.text.prints import Print

RIM = 0.04  # text is sought this far beyond a card's outline, which may be a little off
WHOLE = widened(RIM)


@dataclass(eq=False)
class TextLine:
    """`quad` frames it with a margin, from the print's own top left as far as that is known."""

    quad: Quad
    ink: float = 1.0
    """How sure the detector is that this is print."""
    seen: Print | None = None
    checked: Print | None = None
    """The second opinion."""
    title: float = 0.0
    """How much it looks like a card's title, as a logit."""

    @cached_property
    def height(self) -> float:
        return sides(self.quad)[1]

    @cached_property
    def length(self) -> float:
        return sides(self.quad)[0]

    @cached_property
    def centre(self) -> Floats:
        return np.asarray(self.quad.mean(axis=0))

    @cached_property
    def middle(self) -> complex:
        return complex(*self.centre.tolist())

    @property
    def direction(self) -> Floats:
        return heading(self.quad)

    @property
    def worded(self) -> bool:
        """Whether it is more than a number or an icon."""
        if self.seen:
            return self.seen.letters >= 3 and self.seen.confidence > 0.6
        return self.length > 2.5 * self.height

    def turn(self) -> None:
        self.quad, self.seen, self.checked = turned(self.quad, 2), None, None

    def lies_on(self, other: "TextLine") -> bool:
        """Whether the two frame the same print, or one a part of the other's."""
        offset = other.middle - self.middle
        if abs(offset) > max(self.length, other.length) / 2:
            return False
        longer = max(self, other, key=lambda line: line.length)
        return abs((offset / along(longer.quad)).imag) < 0.35 * max(self.height, other.height)

    def leads_to(self, other: "TextLine") -> bool:
        """Whether `other` could go on where this line ends: beside it, or just below."""
        return self._step_to(other) > 0

    def adjoins(self, other: "TextLine") -> bool:
        """Whether `other` could go before or after this line."""
        return self._step_to(other) != 0

    def _step_to(self, other: "TextLine") -> int:
        level = along(self.quad).conjugate()
        offset = level * (other.middle - self.middle)
        right, down, height = offset.real, offset.imag, (self.height + other.height) / 2
        gap, beside = abs(right) - (self.length + other.length) / 2, abs(down) < 0.4 * height
        if not (gap < 1.2 * height if beside else abs(down) < 1.55 * height and gap < 0):
            return 0
        if abs((level * along(other.quad)).real) < 0.95 or not 0.4 < other.height / self.height < 2.2:
            return 0
        return 1 if (right if beside else down) > 0 else -1


def _emboldened(picture: Pixels) -> Pixels:
    colours = picture.astype(np.float32)
    detail = cv2.GaussianBlur(colours, (0, 0), 1) - cv2.blur(colours, (31, 31))
    spread = np.sqrt(np.abs(cv2.blur((detail * detail).mean(axis=2), (31, 31))))[..., None]
    return np.asarray(np.clip(140 + 60 * detail / (spread + 5), 0, 255), np.uint8)


def find_lines(
    ocr: Ocr,
    pixels: Pixels,
    card: Quad,
    scale: float,
    window: Quad = WHOLE,
    reach: float = RIM / 2,
    *,
    bold: bool = False,
) -> list[TextLine]:
    """The lines in a `window` of the card, given in fractions, looking at the photo enlarged by `scale`.

    Lines count whose middles lie on the card or within `reach` of it, as a fraction of its sides.
    """
    region = within(card, window)
    width, height = (int(np.clip(round(side * scale / 32), 1, 40)) * 32 for side in sides(region))
    picture = straighten(pixels, region, width, height)
    to_photo = homography(rectangle(0, 0, width, height), region)
    lines = [
        TextLine(project(quad, to_photo), ink)
        for quad, ink in ocr.detect((_emboldened if bold else stretched)(picture))
    ]
    outline = within(card, widened(reach))
    return [line for line in lines if contains(outline, line.centre)]
