"""The name in a card's band, which may be one that nobody has told us of."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np
from rapidfuzz import fuzz

from companion.readers.tableau.face.lettering import (
    Letter,
    Look,
    darkness,
    ground_of,
    recognised,
    runs,
    strokes,
    text_of,
)
from companion.vision.arrays import Floats
from companion.vision.geometry import rectangle
from companion.vision.text.lexicon import Lexicon, letters_of
from companion.vision.text.ocr import Ocr
from companion.vision.text.prints import Print

_CLEAR, _FAIR = 0.97, 0.8  # the weakest letter's chance: enough alone, and enough if a second look agrees
_NEW = 0.92  # the same, for a name that nothing else bears out: II passed for H at 0.88
_SAME_NAME = 90  # rapidfuzz's ratio
_NATS_PER_LETTER = 0.7  # how much worse than the freest reading a known name may fit, and still be offered
_WORTH_SHOWING = 0.75  # the mean chance of a hazy name's letters, under which it is nonsense
# The chance of a space. On the tuning cards, lost spaces had 0.09 and more, and whole words none over 0.06.
_NO_SPACE, _SPACE = 0.025, 0.06
_HIDDEN_SPACE = 0.25  # enough to part the words, and too little to be sure of it
_SMALL_WORDS = frozenset(["of", "the", "and", "in", "at", "on", "to"])
_NOT_DIGITS = str.maketrans("015|l", "OISII")


@dataclass(frozen=True)
class SeenName:
    name: str | None
    sure: bool
    legible: bool
    """Whether the print is sharp, whatever it says."""
    foot: int
    """The row of the strip at which the capitals end."""
    cut: bool = False
    """Whether they reach the strip's top, and so may have lost theirs."""


def read_name(ocr: Ocr, strip: Floats, known: Sequence[str]) -> SeenName:
    """`strip` is the levelled bottom left of a face, from just above the band."""
    profile = cv2.blur(strokes(strip[:95]).mean(axis=1), (1, 7)).ravel()
    middle = 25 + int(cv2.blur(profile, (1, 21)).ravel()[25:66].argmax())
    lines = [
        run for run in runs(profile > 0.4 * np.median(profile[middle - 8 : middle + 9])) if run[1] > middle
    ]
    if not lines:
        return SeenName(None, False, False, 70)
    top, foot = max(lines[0][0], middle - 28), min(lines[0][1], middle + 28)
    if foot - top < 8:
        return SeenName(None, False, False, 70)
    return replace(_title(ocr, strip, top, foot, known), cut=top == 0)


def _title(ocr: Ocr, strip: Floats, top: int, foot: int, known: Sequence[str]) -> SeenName:
    ink, inked = _ink(strip, top, foot)
    prints = [recognised(ocr, ink, 1)]
    gaps = _gaps(ink)
    if _merit(prints[0], gaps) < (True, _CLEAR) or _spaced(prints[0], prints, gaps)[1]:
        prints += [recognised(ocr, ink, squeeze) for squeeze in (1.4, 0.8)]
    spellings = [letters_of(_spelled(each)) for each in prints]
    best = max(prints, key=lambda each: (spellings.count(letters_of(_spelled(each))), _merit(each, gaps)))
    legible = max(_merit(each, gaps)[1] for each in prints) >= _FAIR
    text, guessed = _spaced(best, prints, gaps)
    legible &= len(letters_of(text)) >= 3
    # Capitals that reach the strip's side may go on beyond it.
    whole = (
        min(np.flatnonzero(inked)[0], len(inked) - 1 - np.flatnonzero(inked)[-1]) > 0
        if inked.any()
        else False
    )
    sure = bool(legible and whole and len(set(spellings)) == 1)
    nearest = max(known, key=lambda name: fuzz.ratio(letters_of(name), letters_of(text)), default="")
    if nearest and letters_of(nearest) == letters_of(text):
        legible |= best.confidence >= _CLEAR
        return SeenName(
            nearest, bool(whole) and spellings.count(letters_of(text)) * 2 > len(prints), legible, foot
        )
    if not legible:  # blurred capitals are read better as they are than lifted off their ground
        prints += _as_printed(ocr, strip, (top + foot) / 2, inked)
        best = _consensus(prints)
        text = _spaced(best, prints)[0]
        text *= best.confidence >= _WORTH_SHOWING
    if not sure and (likeliest := _likeliest(prints, known)):
        return SeenName(likeliest, False, legible, foot)
    sure &= max(_merit(each, gaps)[1] for each in prints) >= _NEW
    # One letter away from a known name is as likely a misreading as a new card.
    sure &= fuzz.ratio(letters_of(nearest), letters_of(text)) < _SAME_NAME and not guessed
    return SeenName(title_case(text) if len(letters_of(text)) >= 3 else None, sure, legible, foot)


def _as_printed(ocr: Ocr, strip: Floats, middle: float, inked: Floats) -> list[Print]:
    picture, columns = (strip * 0.9).clip(0, 255).astype(np.uint8), np.flatnonzero(inked[20:-20]) + 20
    left, right = (columns[0] - 25, columns[-1] + 25) if len(columns) else (0, len(inked))
    found = [rectangle(max(10, left), middle - half, min(right, 650), middle + half) for half in (36, 30)]
    usual = [rectangle(22, 50 - half + shift, 648, 50 + half + shift) for half, shift in ((38, 0), (42, 8))]
    return [ocr.recognise(picture, box, squeeze) for box in found + usual for squeeze in (1, 0.75)]


def _consensus(prints: list[Print]) -> Print:
    """The look whose letters the other looks bear out best."""
    spellings = [letters_of(_spelled(each)) for each in prints]
    support = [
        sum(
            each.confidence * (fuzz.ratio(own, other) / 100) ** 8
            for each, other in zip(prints, spellings, strict=True)
        )
        for own in spellings
    ]
    return max(zip(prints, support, strict=True), key=lambda pair: pair[0].confidence ** 4 * pair[1])[0]


def _spaced(best: Print, prints: list[Print], gaps: Sequence[float] = ()) -> tuple[str, bool]:
    """The words of `best`, parted wherever the looks that agree with it suspect a space; and whether
    that was a guess."""
    text = _spelled(best)
    starts = [at for at, character in enumerate(text) if character.isalnum()]
    alike = [_space_chances(each, gaps) for each in prints if letters_of(_spelled(each)) == letters_of(text)]
    alike = [chances for chances in alike if len(chances) == len(starts) - 1]
    guessed = False
    for at, chance in reversed(list(zip(starts[1:], np.mean(alike, axis=0) if alike else [], strict=False))):
        if (
            text[max(0, at - 2) : at].isalnum()
            and text[at : at + 2].isalnum()
            and starts[1] < at < starts[-1]
        ):
            guessed |= bool(_NO_SPACE < chance < 0.5)
            text = text[:at] + " " * bool(chance > _SPACE) + text[at:]
    return text, guessed


def _space_chances(seen: Print, gaps: Sequence[float]) -> list[float]:
    """For each two letters in turn, the chance that a space parts them."""
    steps = seen.probabilities
    spaces = steps[:, [character == " " for character in seen.characters]].sum(axis=1)
    letters = [letter for letter in Look(seen, 0, len(steps)).letters if letter.text.isalnum()]

    def chance(one: Letter, other: Letter) -> float:
        # A J that hangs below the line hides the space before it from the recogniser.
        hidden = other.text in "Jj" and any(one.x < gap * len(steps) < other.x for gap in gaps)
        return float(np.clip(spaces[int(one.x) : int(other.x) + 1].sum(), _HIDDEN_SPACE * hidden, 1))

    return [chance(one, other) for one, other in pairwise(letters)]


def _likeliest(prints: list[Print], known: Sequence[str]) -> str | None:
    """The known name that hazy print could well be, if there is one."""
    lexicon = Lexicon(known)
    matches = [match for each in prints if (match := lexicon.match([each]))]
    fits = [match for match in matches if match.cost < _NATS_PER_LETTER * len(match.spelling) + match.haze]
    return min(fits, key=lambda match: match.cost / len(match.spelling)).name if fits else None


def title_case(capitals: str) -> str:
    """DEVIL'S GOLF COURSE as Devil's Golf Course."""
    # An S on its own has lost its apostrophe.
    text = re.sub(r"(?<=\w) s(?= |$)", "'s", capitals.lower())
    words = re.sub(r"(?<=\w\w's)(?=\w)", " ", text).split()  # a possessive ends its word
    return " ".join(
        word if at and word in _SMALL_WORDS else "-".join(piece.capitalize() for piece in word.split("-"))
        for at, word in enumerate(words)
    )


def _ink(strip: Floats, top: int, foot: int) -> tuple[Floats, Floats]:
    """The capitals alone, with clear space around them; and which of the strip's columns they are in."""
    line, ground = strip[max(0, top - 4) : foot + 12].copy(), ground_of(strip[max(0, top - 4) : foot + 4])
    # J and Q may hang below the line, even into the panel, which has another colour.
    line[-12:] -= np.median(line[-12:] - ground, axis=1, keepdims=True)
    ink = darkness(line, ground)
    ink /= max(float(np.percentile(ink[:-8], 98)), 1)
    # What runs the band's whole height is the card's edge or the note.
    for start, end in runs(np.percentile(ink[:-8], 10, axis=0) > 0.35):
        if start < 12 or end > ink.shape[1] - 12:
            ink[:, max(0, start - 2) if start >= 12 else 0 : end + 2 if start < 12 else None] = 0
    inked = ink[4:-12].max(axis=0, initial=0) > 0.5
    columns = np.flatnonzero(inked)
    ink = ink[:, max(0, columns[0] - 3) : columns[-1] + 4] if len(columns) else ink
    margin = (foot - top) // 6
    return np.pad(ink, ((margin, max(0, margin - 6)), (3 * margin, 3 * margin))), inked


def _gaps(ink: Floats) -> list[float]:
    """The middles of the gaps that are wide enough to be between words, as fractions of the line."""
    clear = runs(ink[: len(ink) * 3 // 4].max(axis=0) < 0.5)[1:-1]
    wide = np.median([end - start for start, end in clear] or [0]) + 0.1 * len(ink)
    return [(start + end) / 2 / ink.shape[1] for start, end in clear if end - start > wide]


def _spelled(seen: Print) -> str:
    words = text_of(Look(seen, 0, 1).letters).split()
    mended = [
        word.translate(_NOT_DIGITS) if 2 * sum(map(str.isupper, word)) > len(word) else word for word in words
    ]
    return re.sub(r"^\W+|\W+$", "", re.sub(r" ?(') ?(?=S\b)| ?(-) ?", r"\1\2", " ".join(mended)))


def _merit(seen: Print, gaps: Sequence[float]) -> tuple[bool, float]:
    """Whether it has as many spaces as the print has gaps, and its weakest letter's chance."""
    chances = (letter.chance for letter in Look(seen, 0, 1).letters if letter.text.isalnum())
    return _spelled(seen).count(" ") == len(gaps), min(chances, default=0)
