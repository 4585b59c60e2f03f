"""What a photo of the board shows. All of it is proposed; none of it is a fact until the owner accepts it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from companion.vision.arrays import Floats, Pixels, Quad

Spot: TypeAlias = tuple[float, float]
"""x and y in pixels of the straightened picture."""
Rgb: TypeAlias = tuple[int, int, int]

OUT_OF_VIEW = (128, 128, 128)  # the picture's colour where the photo ends, and where a card lay
# Chances. A wrong *no* calls a win broken, and a wrong pin gives many, so those need more than a *yes*.
# They were chosen on 44 boards, most in styles that the odds were not fitted on, where the odds are too bold.
SURE_PIN, LIKELY_PIN = 0.995, 0.98
SURELY, SURELY_NOT = 0.97, 0.002  # a border or a coast between these deserves a look
SURE = 0.995  # and a colour below this


@dataclass(frozen=True)
class SeenPin:
    at: Spot
    found: bool
    """Whether its printed name was read. If not, it is proposed from where the other parks lie."""
    chance: float
    """That it stands in its own territory."""

    @property
    def sure(self) -> bool:
        return self.chance >= SURE_PIN

    @property
    def likely(self) -> bool:
        return self.chance >= LIKELY_PIN


@dataclass(frozen=True, eq=False)
class SeenBoard:
    picture: Pixels
    """The board, straightened and upright."""
    pins: Mapping[str, SeenPin]
    """One for every park."""
    advice: tuple[str, ...]
    from_photo: Floats
    """The homography from the photo, as it is displayed, to `picture`."""
    survey: "Survey | None" = None
    """With these pins."""
    cards: tuple[Quad, ...] = ()
    """The stray cards that were painted out, in pixels of the photo."""


@dataclass(frozen=True)
class Territory:
    outlines: tuple[tuple[Spot, ...], ...]
    """A ring for each piece, the largest first. There is none if no territory was seen at the pin."""
    colour: int
    """An index into the survey's palette."""
    confidence: float
    """The chance of that colour."""


@dataclass(frozen=True)
class Survey:
    """Chances run from 0 to 1, and the proposal is yes above a half.

    They weigh the picture against the estimated map, so where the picture shows nothing they follow it.
    """

    territories: Mapping[str, Territory]
    palette: tuple[Rgb, ...]
    """The five colours, as photographed."""
    borders: Mapping[tuple[str, str], float]
    """By two parks in sorted order. A pair that is left out has no chance worth naming."""
    coasts: Mapping[tuple[str, str], float]
    """By park and ocean, likewise."""
