"""One line of print as a recogniser saw it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.vision.arrays import Floats


@dataclass(frozen=True, eq=False)
class Print:
    """For each step along the line, how likely each character is."""

    text: str
    """The likeliest reading."""
    confidence: float
    characters: list[str]
    """The empty string stands for "nothing new here"."""
    probabilities: Floats
    """(steps, characters)"""

    @classmethod
    def of(cls, characters: list[str], probabilities: Floats) -> "Print":
        best = probabilities.argmax(axis=1)
        new = np.flatnonzero(np.diff(best, prepend=-1))
        likeliest = [characters[at] for at in best[new].tolist()]
        peaks = np.maximum.reduceat(probabilities.max(axis=1), new).tolist()
        inked = [peak for character, peak in zip(likeliest, peaks, strict=True) if character.strip()]
        return cls("".join(likeliest).strip(), sum(inked) / max(1, len(inked)), characters, probabilities)

    @cached_property
    def letters(self) -> int:
        return sum(character.isalpha() for character in self.text)

    @property
    def legible(self) -> bool:
        """Whether this is clearly words."""
        return self.letters >= 3 and self.confidence >= 0.92
