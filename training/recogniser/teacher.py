"""The print in real photos, model-labelled by RapidOCR's large models."""

import json
from pathlib import Path

import numpy as np
from companion.training.scenes.canvas import Line
from companion.training.scenes.material import read_photo
from platformdirs import user_cache_path
from rapidocr import RapidOCR

from companion.files import replacing
from companion.vision.arrays import Pixels
from companion.vision.geometry import rectangle, sides, within

SURE = 0.97  # the large recogniser's confidence; below it, a line is labelled with no text
# Its detector frames a line loosely: these are the capitals' top and foot, and the ends' margin, in that.
TOP, FOOT, END = 0.23, 0.77, 0.19


def taught_photos(folders: list[Path]) -> list[tuple[Pixels, list[Line]]]:
    """Each of real-cards/outlined with its lines. Labelling takes minutes, so it is cached."""
    # Its classifier would turn a line that is upside down, and leave the outline as it was.
    ocr, photos = RapidOCR(params={"Global.log_level": "error", "Global.use_cls": False}), []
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


def _labels(ocr: RapidOCR, pixels: Pixels) -> list[tuple[list[list[float]], str]]:
    seen, labels = ocr(np.ascontiguousarray(pixels[..., ::-1])), []
    for quad, text, score in zip(seen.boxes, seen.txts, seen.scores, strict=True) if seen.txts else ():
        length, height = sides(quad)
        end = END * height / length
        capitals = within(quad, rectangle(end, TOP, 1 - end, FOOT))
        plain = score >= SURE and sum(map(str.isalpha, text)) >= 3 and text.isascii() and length > height
        labels.append((capitals.tolist(), text if plain else ""))
    return labels
