"""The Death Valley sample deck: invented cards with our own art. Importing this loads no picture library."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent

PHOTOS = {name: _HERE / f"{name}.jpg" for name in ("one-player", "two-players")}

_NEAR = (("Amber Flats", "Echo Wash", "Tin Cup Ridge"), ("Kit Foxes", "Mirage Road"))
_FAR = (("Lantern Springs", "Cinder Cone", "Roadrunners"), ("Prospector's Stair",))
TABLEAUX = {"one-player": (_NEAR,), "two-players": (_NEAR, _FAR)}
"""For each of PHOTOS, each player's Journey and Scrapbook, the upright player first."""


@dataclass(frozen=True)
class ValleyCard:
    """What is printed on a card."""

    name: str
    hazard: str
    """heat, terrain, flood or animal."""
    stars: int = 0
    skulls: int = 0
    ability: str = ""
    """Icons are written [heat], [star] and so on; [ongoing] comes first."""
    trivia: str = ""
    scenery: str = "desert peaks mesas dunes"
    """A key of `scenery.LIGHTS`, then keys of `scenery.LAYERS`."""


@cache
def sample_cards() -> dict[str, ValleyCard]:
    """All 18, by name."""
    with (_HERE / "deck.csv").open(encoding="utf-8", newline="") as file:
        return {
            name: ValleyCard(name, hazard, int(stars), int(skulls), ability, trivia, scenery)
            for name, hazard, stars, skulls, ability, trivia, scenery in list(csv.reader(file))[1:]
        }
