"""Measures and wraps text in the typeface that the page and the poster both use."""

import unicodedata
from functools import cache, lru_cache
from importlib import resources
from pathlib import Path

from PIL import ImageFont

FAMILY = "Jost"
SEMIBOLD, EXTRABOLD = 600, 800
_FILES = {SEMIBOLD: "Jost-SemiBold.ttf", EXTRABOLD: "Jost-ExtraBold.ttf"}
_EM = 200

# Fractions of the type size: the height of a capital, and the distance between the lines of a label.
CAP_HEIGHT = 0.7
LEADING = 1.02


def font_files() -> dict[int, Path]:
    folder = Path(str(resources.files("companion.dataset"))) / "fonts"
    return {weight: folder / name for weight, name in _FILES.items()}


@cache
def _font(weight: int) -> ImageFont.FreeTypeFont:
    with font_files()[weight].open("rb") as file:
        return ImageFont.truetype(file, _EM)


def printable(text: str) -> str:
    """One line with a typographer's apostrophe, and none of the characters that XML forbids."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in text.replace("'", "’"))
    return " ".join("".join(kept).split())


@lru_cache(maxsize=2048)
def width(text: str, size: float, weight: int = SEMIBOLD, spacing: float = 0) -> float:
    return _font(weight).getlength(printable(text)) * size / _EM + spacing * len(text)


def shortened(text: str, size: float, room: float) -> str:
    text = printable(text)
    kept = text[:200]
    while kept and width(kept + "…" * (kept != text), size) > room:
        kept = kept[:-1]
    return kept + "…" * (kept != text)


def halved(text: str) -> tuple[str, ...]:
    """The text on two lines, as even as can be; on one if it is one word."""
    words = text.split(" ")
    ways = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
    return min(ways, key=lambda lines: max(width(line, 1) for line in lines)) if ways else (text,)


def wrapped(text: str, size: float, room: float) -> list[str]:
    lines: list[str] = []
    for word in printable(text).split():
        if lines and width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, size, room))
    return lines
