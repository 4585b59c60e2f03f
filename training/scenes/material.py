"""What scenes are made from: photos, illustrations, typefaces, words, and real cards with their outlines."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path

import cv2
import numpy as np
from companion.training.scenes.lettering import Typeface, Words
from PIL import Image

from companion.errors import BadInput
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import clockwise

OWN_FONTS = Path(str(resources.files("companion.dataset"))) / "fonts"
FOLDERS = ("tables", "scenery", "paintings", "figures", "icons", "fonts", "racks", "real-cards")


@dataclass(frozen=True)
class Outlined:
    """A real photo of cards or tiles, with the corners of each."""

    pixels: Pixels
    cards: list[Quad]


@dataclass(frozen=True)
class Material:
    """Any list but the typefaces may be empty."""

    typefaces: list[Typeface]
    words: Words
    tables: list[Pixels]
    scenery: list[Pixels]
    figures: list[Pixels]
    """RGBA, as are the icons."""
    icons: list[Pixels]
    racks: list[Outlined]
    photos: list[Outlined] = field(default_factory=list)
    faces: list[Pixels] = field(default_factory=list)
    """Real cards, straightened."""


def load_material(folders: Sequence[Path] = ()) -> Material:
    """Whichever of `FOLDERS` and words.txt these hold. With none, everything is drawn."""
    for folder in folders:
        if not any((folder / name).is_dir() for name in FOLDERS):
            raise BadInput(f"{folder} is not training material: it has none of {', '.join(FOLDERS)}.")

    def files(*patterns: str) -> list[Path]:
        return [path for folder in folders for each in patterns for path in sorted(folder.glob(each))]

    fonts = files("fonts/*.woff", "fonts/*.[ot]tf") or sorted(OWN_FONTS.glob("*.ttf"))
    return Material(
        typefaces=[Typeface(path) for path in fonts],
        words=Words(word for path in files("words.txt") for word in path.read_text(encoding="utf-8").split()),
        tables=[read_photo(path) for path in files("tables/*.jpg")],
        scenery=[read_photo(path, longest=768) for path in files("scenery/*.jpg", "paintings/*.jpg")],
        figures=[read_photo(path, "RGBA", 320) for path in files("figures/*")],
        icons=[read_photo(path, "RGBA") for path in files("icons/*")],
        racks=[read_outlined(path) for path in files("racks/images/*.jpg")],
    )


def read_photo(path: Path, mode: str = "RGB", longest: int = 2000) -> Pixels:
    with Image.open(path) as image:
        picture = image.convert(mode)
    picture.thumbnail((longest, longest), Image.Resampling.BILINEAR)
    return np.asarray(picture)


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
