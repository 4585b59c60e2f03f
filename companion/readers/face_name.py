"""The name in a card's band, which may be one that nobody has told us of."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from rapidfuzz import fuzz

from companion.readers.face_print import Letter, darkness, ground_of, read_line, runs, strokes, text_of
from companion.vision.arrays import Floats
from companion.vision.lexicon import letters_of
from companion.vision.ocr import Ocr

_CLEAR, _FAIR = 0.97, 0.8  # the weakest letter's chance: enough alone, and enough if a second look agrees
_NEAR_NAME = 75  # rapidfuzz's ratio, from which a hazy reading is offered as a known name
_SMALL_WORDS = frozenset(["of", "the", "and", "in", "at", "on", "to"])
_NOT_DIGITS = str.maketrans("015|l", "OISII")


@dataclass(frozen=True)
class Title:
    name: str | None
    sure: bool
    foot: int
    """The row of the strip at which the capitals end."""


def read_name(ocr: Ocr, strip: Floats, known: Sequence[str]) -> Title:
    """`strip` is the levelled bottom left of a face, from just above the band."""
    profile = cv2.blur(strokes(strip[:95]).mean(axis=1), (1, 7)).ravel()
    middle = 25 + int(cv2.blur(profile, (1, 21)).ravel()[25:66].argmax())
    lines = [run for run in runs(profile > 0.4 * np.median(profile[middle - 8 : middle + 9])) if run[1] > middle]
    if not lines:
        return Title(None, False, 70)
    top, foot = max(lines[0][0], middle - 28), min(lines[0][1], middle + 28)
    if foot - top < 8:
        return Title(None, False, 70)
    ink = _ink(strip, top, foot)
    first = read_line(ocr, ink, 0.9)
    looks = [first]
    if _weakest(first) < _CLEAR or _spelled(first).count(" ") != _gaps(ink):
        looks += [read_line(ocr, ink, squeeze) for squeeze in (1.25, 0.7)]
    spellings = [letters_of(_spelled(look)) for look in looks]
    best = max(
        looks,
        key=lambda look: (
            spellings.count(letters_of(_spelled(look))),
            _spelled(look).count(" ") == _gaps(ink),
            _weakest(look),
        ),
    )
    text = _spelled(best)
    if len(letters_of(text)) < 3:
        return Title(None, False, foot)
    sure = len(set(spellings)) == 1 and max(map(_weakest, looks)) >= _FAIR
    nearest = max(known, key=lambda name: fuzz.ratio(letters_of(name), letters_of(text)), default="")
    if letters_of(nearest) == letters_of(text):
        return Title(nearest, spellings.count(letters_of(text)) * 2 > len(looks), foot)
    likeness = fuzz.ratio(letters_of(nearest), letters_of(text))
    if likeness >= _NEAR_NAME and not sure:
        return Title(nearest, False, foot)
    # One letter away from a known name is as likely a misreading as a new card.
    return Title(title_case(text), sure and likeness < 90, foot)


def title_case(capitals: str) -> str:
    """DEVIL'S GOLF COURSE as Devil's Golf Course."""
    words = capitals.lower().split()
    return " ".join(
        word if at and word in _SMALL_WORDS else "-".join(piece.capitalize() for piece in word.split("-"))
        for at, word in enumerate(words)
    )


def _ink(strip: Floats, top: int, foot: int) -> Floats:
    """The capitals alone, with clear space around them."""
    line = strip[max(0, top - 4) : foot + 4]
    ink = darkness(line, ground_of(line))
    ink /= max(float(np.percentile(ink, 98)), 1)
    # What runs the band's whole height is the card's edge or the note.
    for start, end in runs(np.percentile(ink, 10, axis=0) > 0.35):
        if start < 12 or end > ink.shape[1] - 12:
            ink[:, max(0, start - 2) if start >= 12 else 0 : end + 2 if start < 12 else None] = 0
    columns = np.flatnonzero(ink[4:-4].max(axis=0) > 0.5)
    ink = ink[:, max(0, columns[0] - 3) : columns[-1] + 4] if len(columns) else ink
    margin = (foot - top) // 6
    return np.pad(ink, ((margin, margin), (3 * margin, 3 * margin)))


def _gaps(ink: Floats) -> int:
    """How many gaps are wide enough to be between words."""
    widths = [end - start for start, end in runs(ink.max(axis=0) < 0.5)][1:-1]
    return sum(width > np.median(widths) + 0.1 * len(ink) for width in widths)


def _spelled(letters: list[Letter]) -> str:
    words = [w.translate(_NOT_DIGITS) if sum(map(str.isupper, w)) > len(w) / 2 else w for w in text_of(letters).split()]
    return re.sub(r"^\W+|\W+$", "", re.sub(r" ?(['-]) ?(?=S\b)| ?(-) ?", r"\1\2", " ".join(words)))


def _weakest(letters: list[Letter]) -> float:
    return min((letter.chance for letter in letters if letter.text.isalnum()), default=0)
