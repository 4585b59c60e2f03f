"""How a board might look. Each choice has options that are held out, and never used to tune the reader."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import TypeVar

from companion.dataset.pen import rgb
from companion.training.scenes.material import OWN_FONTS
from companion.training.scenes.paint import Colour, colour

from companion.errors import BadInput

Option = TypeVar("Option")

WHITE, BLACK, CREAM, BROWN, NAVY = (252, 252, 250), (24, 24, 26), (244, 234, 208), (78, 52, 34), (24, 40, 78)
# The first of each is the green.
PALETTES = (
    "#5a9e4b #e8b83a #d9603b #4b8fc9 #9467b0",
    "#b5d99c #f7e39b #f2b0a0 #a9cce8 #d2b8e0",
    "#2f6b3c #b8791f #9c2f2f #285c8f #5e3a7a",
    "#8aa05a #d9b566 #b9683f #6f9aa3 #a58a9c",
)
HELD_OUT_PALETTES = (
    "#3fae6a #f58f29 #ee5d8f #35b5c9 #f4dc4a",
    "#7d9b76 #e0c9a0 #c98474 #7c8fb0 #8a6a4c",
    "#9ccc65 #ffb74d #e57373 #4db6ac #9fa8da",
)
SEAS, HELD_OUT_SEAS = "#bfe0ee #1d3f5e #efe4c8 #5fa8c9 #f7f7f2", "#17464a #d8c49a #8fd0d0 #2b2b33 #dfe8f0"
NOT_FOR_NAMES = ("emoji", "symbol", "d050", "math", "initials", "thin", "hairline", "light", "z003")


@dataclass(frozen=True)
class Style:
    """Lengths are thousandths of the map's width."""

    palette: tuple[Colour, ...]
    sea: Colour
    abroad: Colour | None
    face: Path
    size: float
    capitals: bool
    abbreviated: bool
    slant: float
    """The most that a name is turned, in degrees."""
    backing: str
    marker: str
    leader: str
    line: str
    line_ink: Colour
    line_width: float
    texture: str
    sketches: int
    evenness: float
    """How far the territories are evened out in size, from 0 to 1."""
    wiggle: float
    unlike_neighbours: bool
    insets: int
    strip: Colour
    scenery: Path | None = None
    """A picture that shows through the land."""

    @property
    def dark(self) -> bool:
        return sum(map(lightness, self.palette)) / len(self.palette) < 125

    def describe(self) -> str:
        return f"{self.backing} names, {self.marker} marks, {self.leader} leaders, {self.line} lines"


def lightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def draw_style(random: Random, held_out: bool, fonts: Path | None) -> Style:
    def pick(usual: Sequence[Option], unseen: Sequence[Option] = ()) -> Option:
        return random.choice(unseen if held_out and unseen and random.random() < 0.5 else usual)

    faces = sorted(
        path
        for path in (fonts or OWN_FONTS).rglob("*")
        if path.suffix in (".otf", ".ttf", ".woff")
        and not any(word in path.name.lower() for word in NOT_FOR_NAMES)
    )
    if not faces:
        raise BadInput(f"{fonts} holds no typeface for a board's names.")
    families = sorted({path.stem.split("-")[0] for path in faces})
    family = random.choice(families[held_out::2] or families)
    palette = random.choice(HELD_OUT_PALETTES if held_out else PALETTES)
    line = pick(("solid", "solid", "solid", "dashed", "no"), ("solid", "double", "dotted"))
    return Style(
        palette=tuple(_varied(rgb(each), random) for each in palette.split()),
        sea=_varied(rgb(random.choice((HELD_OUT_SEAS if held_out else SEAS).split())), random),
        abroad=pick((None, None, (214, 208, 196), (120, 124, 120)), (None, (232, 222, 190), (70, 76, 84))),
        face=random.choice([path for path in faces if path.stem.split("-")[0] == family]),
        size=random.uniform(7.5, 11),
        capitals=random.random() < 0.5,
        abbreviated=random.random() < 0.3,
        slant=pick((0, 0, 0, 20), (0, 0, 30)),
        backing=pick(("plain", "plain", "halo", "plate"), ("shadow", "dark plate")),
        marker=pick(("no", "no", "dot", "ringed", "pin"), ("no", "star", "diamond", "ring")),
        leader=pick(("straight", "straight", "dot-ended", "elbow"), ("curved", "arrow")),
        line=line,
        line_ink=pick((WHITE, WHITE, BLACK, BROWN), (CREAM, NAVY)),
        line_width=random.uniform(0.8, 2.4),
        texture=pick(("flat", "paper", "relief", "stripes"), ("contours", "speckle", "vignette")),
        sketches=pick((0, 0, 25, 60)),
        evenness=pick((0.0, 0.3, 0.6, 1.0)),
        wiggle=pick((0, 3, 7)),
        unlike_neighbours=line == "no" or random.random() < 0.3,
        insets=pick((0, 1), (2,)),
        strip=pick((BROWN, NAVY, CREAM), ((40, 84, 56), (150, 60, 44))),
    )


def wild(style: Style, random: Random, scenery: Sequence[Path]) -> Style:
    """In colours drawn by lot, so that a model does not lean on the tuned ones."""
    saturation, value = random.uniform(0.25, 0.8), random.uniform(0.55, 0.95)
    return replace(
        style,
        palette=tuple(
            _hsv(
                0.33 + at / 5 + random.gauss(0, 0.035),
                saturation * random.uniform(0.7, 1.25),
                value * random.uniform(0.8, 1.15),
            )
            for at in range(5)
        ),
        sea=_hsv(random.random(), random.uniform(0, 0.6), random.choice((0.2, 0.35, 0.8, 0.9, 0.97))),
        line_ink=colour(random, random.choice(("white", "black"))),
        line_width=random.uniform(0.8, 3.6),
        size=random.uniform(7.5, 12),
        scenery=random.choice(scenery) if random.random() < 0.4 else None,
    )


def _varied(usual: Colour, random: Random) -> Colour:
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in usual))
    return _hsv(
        hue + random.uniform(-0.015, 0.015),
        saturation * random.uniform(0.85, 1.15),
        value * random.uniform(0.93, 1.07),
    )


def _hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, min(1, saturation), min(1, value))
    return int(red * 255), int(green * 255), int(blue * 255)
