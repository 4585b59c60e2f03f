"""Setting a line or two of text as large as a box allows."""

from functools import lru_cache
from pathlib import Path

from companion.dataset.pen import Box, Colour
from PIL import Image, ImageDraw, ImageFont

FONTS = Path(__file__).parent / "fonts"

_LEADING = 1.38  # baseline to baseline, in capital heights
_MEASURING_SIZE = 100
# Web fonts keep ā in a file apart from a to z, so the bar is drawn here, over the plain letter.
_WITHOUT_MACRON = str.maketrans("āĀ", "aA")


def letter(
    image: Image.Image,
    text: str,
    box: Box,
    font: Path,
    ink: Colour,
    *,
    tallest: float = 1.0,
    wrap: bool = False,
    align: float = 0.5,
    halo: Colour | None = None,
) -> None:
    """Write `text` in `box` (pixels), on two lines if `wrap` and that makes it larger.

    Capitals are at most `tallest` of the box's height. `align` runs from 0, left, to 1, right.
    """
    width, height = box[2] - box[0], box[3] - box[1]
    ruler = _font(font, _MEASURING_SIZE)
    capital = -ruler.getbbox("H", anchor="ls")[1] / _MEASURING_SIZE

    def fit(lines: list[str]) -> float:
        longest = max(ruler.getlength(line.translate(_WITHOUT_MACRON)) for line in lines) / _MEASURING_SIZE
        return min(width / longest, height * min(tallest, 1 / (1 + _LEADING * (len(lines) - 1))) / capital)

    words = text.split()
    breaks = [[" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words)) if wrap]
    lines = max([[text], *breaks], key=fit)
    size = max(4, int(fit(lines)))
    face, draw, tall = _font(font, size), ImageDraw.Draw(image), size * capital
    y = box[1] + (height - tall * _LEADING * (len(lines) - 1) + tall) / 2
    for line in lines:
        plain = line.translate(_WITHOUT_MACRON)
        x = box[0] + (width - face.getlength(plain)) * align
        stroke = max(2, size // 13) if halo else 0
        draw.text((x, y), plain, ink, face, "ls", stroke_width=stroke, stroke_fill=halo)
        for index in (index for index in range(len(line)) if line[index] != plain[index]):
            left, top, right, _ = face.getbbox(plain[index], anchor="ls")
            start, inset = x + face.getlength(plain[:index]), (right - left) * 0.2
            bar = (start + left + inset, y + top - size * 0.16, start + right - inset, y + top - size * 0.09)
            draw.rectangle(bar, ink)
        y += tall * _LEADING


@lru_cache(maxsize=256)
def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout gives the same picture whether or not Raqm is installed.
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
