"""The sentence in a card's panel, with its icons as tokens."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from companion.death_valley import parse_ability
from companion.readers.tableau.face.icons import Shapes, name_icon
from companion.readers.tableau.face.lettering import (
    Letter,
    Look,
    contrast,
    darkness,
    pitch_of,
    recognised,
    text_of,
)
from companion.readers.tableau.face.marks import find_holes, find_icons
from companion.readers.tableau.face.panel import cut_line, find_lines, take_triangle, trimmed
from companion.readers.tableau.face.sign import signed
from companion.readers.tableau.face.words import is_wordy, mended, respelled
from companion.vision.arrays import Floats
from companion.vision.text.ocr import Ocr

# The weakest character's chance: enough alone, and enough if a second look agrees.
_CLEAR, _FAIR_LETTER, _FAIR_NUMBER = 0.97, 0.6, 0.9
_LEAST_TYPE = 8  # pixels of the photo; under this the recogniser is sometimes confidently wrong
_SMALL_TYPE = 14  # under this, a close-up is the cure for an unsure reading
_RIM = 14  # pixels of the panel; no print starts nearer its side
_BLANK = 22  # levels of contrast in a panel with no print


@dataclass(frozen=True)
class Sentence:
    text: str | None
    sure: bool = False
    too_small: bool = False


def read_ability(ocr: Ocr, panel: Floats, detail: float, shapes: Shapes) -> Sentence:
    """`panel` is the levelled face below the name. `detail` is the photo's pixels for each of its own."""
    panel, ground = trimmed(panel)
    if len(panel) < 25:
        return Sentence(None)
    ongoing = take_triangle(panel, ground)
    if np.percentile(contrast(panel[6:-6], ground), 99.5) < _BLANK:
        return Sentence(None, too_small=30 * detail < _SMALL_TYPE)
    bodies, size = find_lines(panel)
    lines = [_read(ocr, cut_line(panel, ground, body, size, bodies), ground, size, shapes) for body in bodies]
    readings = [_joined(ongoing, texts) for texts in product(*(texts for texts, _ in lines))]
    # Where looks differ, one that makes sense is the better guess. It is still only a guess.
    text = next((each for each in [*readings, *map(mended, readings)] if parse_ability(each)), readings[0])
    sure = bool(lines) and all(sure for _, sure in lines) and size * detail >= _LEAST_TYPE
    sure &= text == readings[0]
    if not sure and not is_wordy(text):
        return Sentence(None, too_small=size * detail < 2 * _SMALL_TYPE)
    return Sentence(text or None, sure, not sure and size * detail < _SMALL_TYPE)


def _joined(ongoing: bool, lines: Iterable[str]) -> str:
    text = " ".join(["[ongoing]"] * ongoing + [line for line in lines if line])
    return re.sub(r" (?=[.,;:])|(?<=[-+]) (?=\d)", "", text)


def _read(ocr: Ocr, line: Floats, ground: Floats, size: float, shapes: Shapes) -> tuple[list[str], bool]:
    """What each look makes of a line, the best first, and whether that is sure."""
    ink = darkness(line, ground)
    ink /= max(float(np.percentile(ink.max(axis=0), 93)), 2 * _BLANK)
    ink = ink[round(0.12 * size) : -round(0.12 * size)]
    if ink[:, _RIM : 3 * _RIM].max() < 0.25:  # a mark alone at the very side is the card's edge
        ink[:, :_RIM] = 0
    first = _look(ocr, ink, size, 1.1)
    spans = find_icons(line, ground, size, signed(first.letters, ink, size))
    holes = find_holes(first.letters, spans, size)
    spans = sorted(spans + holes)
    for left, right in spans:
        ink[:, max(0, left - 1) : right + 1] = 0
    colour = np.median(line[round(0.12 * size) :][: len(ink)][ink >= min(0.9, ink.max())], axis=0)
    icons = [name_icon(line[:, left:right], ground[0, left], colour, shapes) for left, right in spans]
    tokens = [Letter(f" [{kind}] ", sum(span) / 2, 1) for span, (kind, _) in zip(spans, icons, strict=True)]

    def with_icons(look: Look) -> list[Letter]:
        kept = [
            each for each in look.letters if not any(left - 2 < each.x < right + 2 for left, right in spans)
        ]
        if spans and _is_full_stop(ink[:, spans[-1][1] :], size):
            kept = [each for each in kept if each.x < spans[-1][1]] + [
                Letter(".", spans[-1][1] + 0.3 * size, 1)
            ]
        return respelled(signed(sorted(kept + tokens, key=lambda letter: letter.x), ink, size), look)

    def merit(letters: list[Letter]) -> tuple[bool, float]:
        return _accounted(letters, ink, size), _weakest(letters)

    looks, spare = [with_icons(first)], list[list[Letter]]()
    if merit(looks[0]) < (True, _CLEAR):
        looks.append(with_icons(_look(ocr, ink, size, 1.45)))
    if len(set(map(_gist, looks))) > 1:
        spare, looks[0] = [looks[0]], with_icons(_look(ocr, ink, size, 1.25))
    looks.sort(key=merit, reverse=True)
    best = looks[0]
    numbers = [letter for letter in best if letter.text in ("+", "-") or letter.text.isdigit()]
    fair = merit(best) >= (True, _FAIR_LETTER) and all(letter.chance >= _FAIR_NUMBER for letter in numbers)
    sure = fair and len(set(map(_gist, looks))) == 1 and all(sure for _, sure in icons) and not holes
    return list(dict.fromkeys(map(text_of, looks + spare))), sure


def _is_full_stop(rest: Floats, size: float) -> bool:
    """On its own after an icon, a full stop is read as almost anything."""
    rows, columns = np.nonzero(rest > 0.45)
    return bool(len(rows) and columns.max() < 0.8 * size and rows.min() > 0.5 * len(rest))


def _look(ocr: Ocr, ink: Floats, size: float, squeeze: float) -> Look:
    columns, margin = np.flatnonzero(ink.max(axis=0) >= min(0.25, ink.max())), round(0.4 * size)
    cropped = np.pad(ink[:, columns[0] : columns[-1] + 1], ((0, 0), (margin, margin)))
    return Look(recognised(ocr, cropped, squeeze), columns[0] - margin, cropped.shape[1])


def _gist(letters: list[Letter]) -> str:
    return re.sub(r"[ .,]", "", text_of(letters).lower())


def _weakest(letters: list[Letter]) -> float:
    return min((letter.chance for letter in letters if letter.text not in (" ", ".", ",")), default=0)


def _accounted(letters: list[Letter], ink: Floats, size: float) -> bool:
    """Whether all the ink was read. A dropped minus sign or icon would leave a sentence that makes sense."""
    places = np.array([letter.x for letter in letters if letter.text != " "] or [-999])
    marked = ink.max(axis=0) > 0.3
    apart = np.abs(np.flatnonzero(marked)[:, None] - places).min(axis=1)
    pitch = pitch_of(letters, size)
    if (apart > 1.4 * pitch).sum() > 0.2 * pitch:
        return False
    shown = [letter for letter in letters if letter.text != " "]
    # A hole in a line is an icon too faint to find.
    if any(b.x - a.x > 3.4 * pitch and "[" not in a.text + b.text for a, b in pairwise(shown)):
        return False
    if shown and shown[0].text.isdigit():  # the sign comes first, and is the faintest mark of all
        return bool(shown[0].x - np.flatnonzero(ink.max(axis=0) > 0.2)[0] < 0.45 * size)
    return True
