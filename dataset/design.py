"""What makes one deck look unlike another. Boxes are fractions of a card's width and height."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from companion.dataset.lettering import FONTS
from companion.dataset.pen import Box

Tone = Literal["park", "deep", "paper", "pale", "white", "dark"]
"""`park` is the park's own colour, `deep` a darker shade of it, and `pale` a lighter one."""


@dataclass(frozen=True)
class Design:
    """The defaults are the sample edition's."""

    name: str = "sample"
    size: tuple[float, float] = (57, 88)
    """Millimetres."""
    cut: tuple[tuple[float, float], ...] = ()
    """The edge of a card that is not a rectangle."""
    font: Path = FONTS / "AlfaSlabOne-Regular.ttf"
    small_font: Path = FONTS / "Jost-SemiBold.ttf"
    ground: Tone = "park"
    art: Box = (0.06, 0.29, 0.94, 0.96)
    window: Literal["square", "rounded", "arch", "oval"] = "rounded"
    keyline: Tone | None = "paper"
    panels: tuple[tuple[Box, Tone], ...] = ()
    """Bands and tabs, painted over the art."""
    title: Box = (0.07, 0.045, 0.93, 0.205)
    tallest: float = 0.52
    """The most of the title box's height that a capital may take. With 0, there is no title."""
    turn: Literal[0, 90, 270] = 0
    """Degrees anticlockwise, for a title along an edge."""
    ink: Tone = "paper"
    halo: Tone | None = None
    align: float = 0.5
    capitals: bool = True
    wrap: bool = True
    suffix: str = ""
    """Follows the name, in the same type."""
    notes: tuple[tuple[Box, str, Tone], ...] = (((0.1, 0.232, 0.9, 0.258), "NATIONAL PARK", "paper"),)
    """Small print. It may name the {state}, or an {other} park."""
    photographs: Path | None = None
    """A folder of landscape photos to print in place of our posters."""
    transport: Literal["scene", "silhouette", "badge"] = "scene"
    drawing: int = 0
    """Which of each vehicle's drawings."""
    words: Literal["above", "below", "none"] = "above"
    """Where a transport is named. Boats name their `ocean` even so."""
    ocean: str = "{}"
    """If empty, only their colours and drawings tell the two boats apart."""
    colours: tuple[tuple[str, str], ...] = ()
    """Parks and their colours, for a deck that goes with another board than the sample's."""

    @property
    def free_foot(self) -> float:
        """How much of a card's height a holder may hide without touching its title."""
        return 1 - self.title[3]


SAMPLE = Design()
