"""A line of print, and how it stands to others."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.vision.arrays import Floats, Quad
from companion.vision.geometry import along, heading, sides, turned
from companion.vision.text.prints import Print


@dataclass(eq=False)
class TextLine:
    """`quad` frames it with a margin, from the print's own top left as far as that is known."""

    quad: Quad
    ink: float = 1.0
    """How sure the spotter is that this is print."""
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
