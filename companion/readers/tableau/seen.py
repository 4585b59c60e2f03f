"""What the camera saw of a Death Valley table. Importing this loads no model."""

from dataclasses import dataclass

from companion.death_valley import Hazard

Corners = tuple[tuple[float, float], ...]
"""A card's own top left, top right, bottom right and bottom left, as (x, y) fractions of the photo."""


@dataclass(frozen=True)
class SeenFace:
    """One card's face. A part that could not be read is None, and is not sure."""

    name: str | None = None
    """One of the known names, spelled as it was given, or else the title as read."""
    hazard: Hazard | None = None
    stars: int | None = None
    skulls: int | None = None
    ability_text: str | None = None
    """With its icons as [heat] [terrain] [flood] [animal] [star] [skull], and [ongoing] for the triangle."""
    name_sure: bool = False
    hazard_sure: bool = False
    stars_sure: bool = False
    """Covers the skulls too."""
    ability_sure: bool = False
    too_small: bool = False
    """The ability's print was too small to read, so a close-up would help."""
    picture: bytes = b""
    """The card straightened and upright, as a JPEG without metadata."""
    corners: Corners = ()
    pictured: bool = False
    """It is surely the card in the owner's picture of that name."""


@dataclass(frozen=True)
class SeenRows:
    """One player's cards, each row from that player's left to right."""

    journey: tuple[SeenFace, ...] = ()
    scrapbook: tuple[SeenFace, ...] = ()
    lone_row: bool = False
    """Only one row was found. It is given as the Journey, but may be the Scrapbook."""
    layout_sure: bool = True
    """False when a card may be missing, extra or misplaced, so that the player must confirm the rows."""


@dataclass(frozen=True)
class SeenTableau:
    """One photo of the table."""

    players: tuple[SeenRows, ...]
    """The upright player, then the opponent if the photo shows both. Empty when no card was found."""
    advice: tuple[str, ...] = ()
    """What is wrong with the photo and what to do about it, as sentences for the player."""
    photo: bytes = b""
    """The photo as it is displayed, reduced, as a JPEG without metadata."""
