"""The print in real photos, model-labelled by RapidOCR's large models."""

import json
from pathlib import Path

import numpy as np
from companion.training.scenes.canvas import Line
from companion.training.scenes.material import read_photo
from platformdirs import user_cache_path

from companion.files import replacing
from companion.vision.arrays import Pixels
from companion.vision.geometry import rectangle, sides, within
from companion.vision.text.lines import find_lines
from companion.vision.text.ocr import Ocr

SURE = 0.97  # the large recogniser's confidence; below it, a line is labelled with no text
# Its detector frames a line loosely: these are the capitals' top and foot, and the ends' margin, in that.
TOP, FOOT, END = 0.24, 0.74, 0.22


def taught_photos(folders: list[Path]) -> list[tuple[Pixels, list[Line]]]:
    """Each of real-cards/outlined with its lines. Labelling takes a minute, so it is cached."""
    ocr, photos = Ocr(), []
    for path in (
        each for folder in folders for each in sorted(folder.glob("real-cards/outlined/images/*.jpg"))
    ):
        pixels = read_photo(path)
        kept = user_cache_path("parks-companion-training", ensure_exists=True) / f"{path.stem}.json"
        if not kept.exists():
            with replacing(kept) as draft:
                draft.write_text(json.dumps(_labels(ocr, pixels)), encoding="utf-8")
        labels = json.loads(kept.read_text(encoding="utf-8"))
        photos.append((pixels, [Line(np.array(quad, np.float32), text) for quad, text in labels]))
    return photos


def _labels(ocr: Ocr, pixels: Pixels) -> list[tuple[list[list[float]], str]]:
    frame, labels = rectangle(0, 0, *pixels.shape[1::-1]), []
    for line in find_lines(ocr, pixels, frame, 640 / max(pixels.shape), rectangle(0, 0, 1, 1)):
        seen, (length, height) = ocr.recognise(pixels, line.quad), sides(line.quad)
        end = END * height / length
        capitals = within(line.quad, rectangle(end, TOP, 1 - end, FOOT))
        plain = seen.confidence >= SURE and seen.letters >= 3 and seen.text.isascii()
        labels.append((capitals.tolist(), seen.text if plain else ""))
    return labels
