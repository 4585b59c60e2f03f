"""One board, photographed at an angle among other things, and the way from a reading back to its truth."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from companion.dataset import camera
from companion.dataset.exposure import Exposure, expose
from companion.dataset.furniture import Place
from companion.training.boards.art import furnish, paint_ground
from companion.training.boards.labels import print_names
from companion.training.boards.land import NAMES, SEA, Truth, draw_truth
from companion.training.boards.style import draw_style, wild
from companion.training.holders import props
from companion.training.scenes import surfaces
from companion.training.scenes.material import Material, load_material
from PIL import Image

from companion.readers.board import SeenBoard, Spot
from companion.vision.arrays import Floats, Pixels
from companion.vision.geometry import homography, project, rectangle
from companion.vision.photos.decoding import to_jpeg

WIDTH = 620  # millimetres
PHOTO = (3264, 2448)


@dataclass(frozen=True, eq=False)
class Case:
    jpeg: bytes
    truth: Truth
    style: str
    """In words."""
    to_photo: Floats
    """The homography from the flat board."""

    def park_at(self, seen: SeenBoard, spot: Spot) -> str | None:
        """Whose territory truly holds this spot of the straightened picture."""
        x, y = project(np.array(spot), np.linalg.inv(seen.from_photo @ self.to_photo)).round().astype(int)
        height, width = self.truth.regions.shape
        index = self.truth.regions[y, x] if 0 <= x < width and 0 <= y < height else SEA
        return NAMES[index] if index < SEA else None

    def spot_of(self, seen: SeenBoard, park: str) -> Spot:
        """Where in the straightened picture the owner would drag this park's pin."""
        x, y = project(self.truth.seats[park], seen.from_photo @ self.to_photo).tolist()
        return x, y


def board_photo(
    seed: int, held_out: bool = False, fonts: Path | None = None, tables: Path | None = None
) -> Case:
    """`fonts` and `tables` are folders of typefaces and of photos of tables, for more variety."""
    random = Random(f"board {seed} {held_out}")
    image, truth, style = draw_board(random, held_out, fonts)
    pixels, to_photo = photograph(image, random, sorted(tables.glob("*.jpg")) if tables else [])
    return Case(to_jpeg(pixels, 88), truth, style, to_photo)


def draw_board(
    random: Random, held_out: bool, fonts: Path | None, scenery: Sequence[Path] = ()
) -> tuple[Image.Image, Truth, str]:
    """The flat board, its truth, and its style in words. Given `scenery`, the style is a `wild` one."""
    style = draw_style(random, held_out, fonts)
    style = wild(style, random, scenery) if scenery else style
    truth = draw_truth(style, random)
    image = Image.fromarray(paint_ground(truth, style, random))
    print_names(image, truth, style, furnish(image, truth, style, random), random)
    return image, truth, style.describe()


def photograph(
    board: Image.Image,
    random: Random,
    tables: list[Path],
    cards: Sequence[camera.Sheet] = (),
    width: float = WIDTH,
    subject: Floats | None = None,
) -> tuple[Pixels, Floats]:
    """Any flat board on a table, with any `cards` on it: the photo, and the homography into it.

    The camera frames the board, or else the points `subject`.
    """
    noise = np.random.default_rng(random.getrandbits(32))
    depth = width * board.height / board.width
    corners, turn = Place().flat(width, depth), random.choice((0, 0, 0, 90, 180, 270))
    view = camera.View(
        elevation=random.uniform(48, 78),
        azimuth=random.uniform(-14, 14),
        roll=turn + random.gauss(0, 4),
        fill=random.uniform(0.75, 0.96) if random.random() < 0.85 else random.uniform(1, 1.08),
        distance=random.uniform(0.8, 1.2),
        size=PHOTO if turn % 180 == 0 else PHOTO[::-1],
    )
    lens = camera.aim(view, corners if subject is None else subject)
    sheets = [*_clutter(depth, random), camera.Sheet(corners, lambda _: board), *cards]
    pixels = camera.render(lens, view.size, props.table(tables, random, noise), sheets)
    x, y = (random.uniform(0.25, 0.75) * side for side in view.size)
    exposure = Exposure(
        brightness=random.uniform(0.6, 1.05),
        warmth=random.uniform(-0.05, 0.12),
        falloff=random.uniform(0.1, 0.4),
        glare=((x, y, random.uniform(150, 400), random.uniform(0.15, 0.4)),) if random.random() < 0.3 else (),
        blur=random.uniform(0.6, 1.3),
        noise=random.uniform(1.5, 5),
    )
    to_photo = homography(rectangle(0, 0, *board.size), camera.project(lens, corners))
    return expose(pixels, exposure, noise), to_photo


def _clutter(depth: float, random: Random) -> list[camera.Sheet]:
    def thing() -> camera.Sheet:
        picture = Image.fromarray(surfaces.clutter(random, _material()).pixels)
        x, y = random.choice(((1, 0), (-1, 0), (0, 1), (0, -1)))
        place = Place(
            x * (WIDTH / 2 + 90) + y * random.uniform(-300, 300),
            y * (depth / 2 + 90) + x * random.uniform(-250, 250),
            random.uniform(-30, 30),
        )
        return camera.Sheet(place.flat(*picture.size), lambda _: picture)

    return [thing() for _ in range(random.randint(0, 5))]


@cache
def _material() -> Material:
    return load_material()
