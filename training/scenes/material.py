"""What scenes are made from: photos of tables and scenery, real racks with outlines, and lettering."""

import string
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.errors import BadInput
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import clockwise

OWN_FONTS = Path(str(resources.files("companion.dataset"))) / "fonts"
LETTERINGS = 400


@dataclass(frozen=True)
class Outlined:
    """A real photo of cards or tiles, with the corners of each."""

    pixels: Pixels
    cards: list[Quad]


@dataclass(frozen=True)
class Material:
    """Any of the photo lists may be empty. Lettering is a list of one-line masks, (height, width) uint8."""

    tables: list[Pixels]
    scenery: list[Pixels]
    racks: list[Outlined]
    titles: list[Pixels]
    sentences: list[Pixels]
    days: list[Pixels]
    photos: list[Outlined] = field(default_factory=list)
    faces: list[Pixels] = field(default_factory=list)
    """Real cards, straightened and upright."""


def load_material(folder: Path | None, fonts: Path | None, seed: int) -> Material:
    """Read `folder`'s tables/, scenery/ and racks/, and set lettering in the typefaces under `fonts`."""
    if folder and not (folder / "tables").is_dir():
        raise BadInput(f"{folder} has no tables folder, so it is not training material.")
    rng = Random(seed)
    faces = sorted(path for path in (fonts or OWN_FONTS).rglob("*") if _sets_latin(path))
    if not faces:
        raise BadInput(f"There is no .ttf or .otf typeface under {fonts}.")

    def photos(name: str) -> list[Path]:
        return sorted((folder / name).glob("*.jpg")) if folder else []

    def lettering(texts: list[str]) -> list[Pixels]:
        return [_set(text, rng.choice(faces)) for text in texts]

    titles = [rng.choice([str.upper, str.title])(_words(rng, rng.randint(1, 2))) for _ in range(LETTERINGS)]
    return Material(
        tables=[read_photo(path) for path in photos("tables")],
        scenery=[read_photo(path) for path in photos("scenery")],
        racks=[read_outlined(path) for path in photos("racks/images")],
        titles=lettering(titles),
        sentences=lettering([_words(rng, rng.randint(4, 6)) for _ in range(LETTERINGS // 4)]),
        days=lettering([f"DAY {number % 10 + 1}" for number in range(40)]),
    )


def _words(rng: Random, count: int) -> str:
    letters = string.ascii_lowercase + "aeiou" * 3
    return " ".join("".join(rng.choices(letters, k=rng.randint(3, 8))) for _ in range(count))


def _sets_latin(path: Path) -> bool:
    not_letters = ("emoji", "symbol", "d050", "math", "initials")
    return path.suffix in (".ttf", ".otf") and not any(word in path.name.lower() for word in not_letters)


def _set(text: str, face: Path) -> Pixels:
    font = ImageFont.truetype(face, 24)
    left, top, right, bottom = (int(edge) for edge in font.getbbox(text))
    mask = Image.new("L", (right - left + 2, bottom - top + 2))
    ImageDraw.Draw(mask).text((1 - left, 1 - top), text, font=font, fill=255)
    return np.asarray(mask)


def read_photo(path: Path) -> Pixels:
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


def read_outlined(path: Path) -> Outlined:
    """A photo whose labels are YOLO polygons."""
    pixels = read_photo(path)
    hulls = (cv2.convexHull(outline) for outline in label_rows(path, pixels))
    return Outlined(
        pixels, [clockwise(cv2.approxPolyN(hull, 4).reshape(4, 2)) for hull in hulls if len(hull) >= 4]
    )


def label_rows(path: Path, pixels: Pixels) -> list[Floats]:
    """Each line of the photo's YOLO label file, without its class, as (x, y) pairs in pixels."""
    lines = (path.parent.parent / "labels" / f"{path.stem}.txt").read_text(encoding="utf-8").splitlines()
    size = np.array(pixels.shape[1::-1], np.float32)
    return [np.array(line.split()[1:], np.float32).reshape(-1, 2) * size for line in lines]
