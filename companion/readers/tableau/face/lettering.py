"""Lines of print on a plain coloured ground: where they are, and what they say character by character."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels
from companion.vision.geometry import rectangle
from companion.vision.text.ocr import Ocr
from companion.vision.text.prints import Print

WIDTH, HEIGHT = 880, 625
"""Pixels of a straightened face: ten to the millimetre."""

_SAME = str.maketrans("−–—‐＋’‘`′，。", "----+'''',.")
_SLANTS = np.linspace(-0.03, 0.03, 13)


@dataclass(frozen=True)
class Letter:
    text: str
    x: float
    """In pixels of the strip that was read."""
    chance: float


@dataclass(frozen=True)
class Look:
    """What the recogniser made of `width` pixels of a strip, from column `start`."""

    seen: Print
    start: float
    width: int

    @property
    def letters(self) -> list[Letter]:
        return [replace(letter, x=letter.x + self.start) for letter in _letters(self.seen, self.width)]

    def between(self, left: float, right: float, text: str) -> Print:
        """The part of it that read as `text`."""
        steps = self.seen.probabilities
        first, last = (int((x - self.start) / self.width * len(steps)) for x in (left, right))
        return replace(self.seen, text=text, probabilities=steps[max(0, first - 1) : last + 2])


def runs(flags: Floats) -> list[tuple[int, int]]:
    """The start and end of each stretch of true values."""
    edges = np.flatnonzero(np.diff(np.concatenate([[0], flags, [0]]).astype(int)))
    return list(zip(edges[::2].tolist(), edges[1::2].tolist(), strict=True))


def strokes(strip: Floats) -> Floats:
    """How sharply lightness changes along each row: high in print, and nil along a band's edge."""
    grey = cv2.GaussianBlur(cv2.cvtColor(strip, cv2.COLOR_RGB2GRAY), (0, 0), 1)
    change = np.abs(cv2.Sobel(grey, cv2.CV_32F, 1, 0))
    return np.asarray(np.maximum(change - 0.15 * np.percentile(change[::2, ::2], 98), 0))


def levelled(strip: Floats) -> Floats:
    """The strip sheared so that its lines run level, since a card's outline is never exact."""
    columns = cv2.resize(strokes(strip), (24, len(strip)), interpolation=cv2.INTER_AREA)
    rows, offsets = np.arange(len(strip))[:, None], (np.arange(24) - 11.5) * strip.shape[1] / 24

    def crispness(slant: float) -> float:
        at = np.clip(np.rint(rows + slant * offsets).astype(int), 0, len(strip) - 1)
        return float((columns[at, np.arange(24)].sum(axis=1) ** 2).sum()) * (1 - 0.3 * abs(slant))

    slant = max(_SLANTS, key=crispness)
    shear = np.array([[1, 0, 0], [slant, 1, -slant * strip.shape[1] / 2]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(strip, shear, strip.shape[1::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)


def ground_of(strip: Floats) -> Floats:
    """The colour under the print at each column, (1, width, 3). It changes slowly, with the light."""
    sample = strip[::2, ::2]
    cells = np.rint(sample / 14).astype(int).clip(0, 31) @ (1024, 32, 1)
    colour = sample[cells == np.bincount(cells.ravel()).argmax()].mean(axis=0)
    trend = np.tile(colour, (sample.shape[1], 1))
    across = np.vander(np.linspace(-1, 1, len(trend)), 3)
    for _ in range(3):
        plain = np.abs(sample - trend).max(axis=2) < 24
        totals, counts = np.einsum("yxc,yx->xc", sample, plain), plain.sum(axis=0)[:, None]
        trend = across @ np.linalg.lstsq(across.T @ (across * counts), across.T @ totals)[0]
    sums = cv2.blur(np.hstack([totals + 0.01 * trend, counts + 0.01]).astype(np.float32)[None], (41, 1))
    return cv2.resize(np.asarray(sums[..., :3] / sums[..., 3:], np.float32), (strip.shape[1], 1))


def contrast(strip: Floats, ground: Floats) -> Floats:
    return np.asarray(np.linalg.norm(strip - ground, axis=2))


def darkness(strip: Floats, ground: Floats) -> Floats:
    """Contrast in lightness alone, which a camera keeps sharper than colour."""
    return np.asarray(np.abs((strip - ground) @ np.array([0.52, 1.02, 0.2], np.float32)))


def recognised(ocr: Ocr, ink: Floats, squeeze: float) -> Print:
    """`ink` is one line, from 0 for the ground to 1 for print."""
    picture: Pixels = cv2.cvtColor((245 - 235 * ink.clip(0, 1)).astype(np.uint8), cv2.COLOR_GRAY2RGB)
    return ocr.recognise(picture, rectangle(0, 0, *ink.shape[::-1]), squeeze)


def pitch_of(letters: list[Letter], size: float) -> float:
    """The usual step between letters. Their height says little of how wide a typeface is."""
    steps = np.sort(np.diff([letter.x for letter in letters]))
    return float(steps[: len(steps) * 9 // 10].mean()) if len(steps) > 6 else 0.45 * size


def text_of(letters: list[Letter]) -> str:
    return " ".join("".join(letter.text for letter in letters).split())


def _letters(seen: Print, width: int) -> list[Letter]:
    """The likeliest reading. A letter's chance is against other letters; its case does not matter."""
    marks = np.array([character.translate(_SAME).lower() for character in seen.characters])
    best, pitch = seen.probabilities.argmax(axis=1), width / len(seen.probabilities)
    silent = (marks == "") | (marks == " ")
    letters: list[Letter] = []
    for at in np.unique(best):
        for start, end in runs(best == at) if marks[at] else []:
            steps = seen.probabilities[start:end]
            own = steps[:, marks == marks[at]].sum(axis=1)
            others = 1 - own - steps[:, silent & (marks != marks[at])].sum(axis=1)
            # A letter that straddles two steps shares each with "nothing new", and is no less sure for it.
            chance = min(1 - float(others.min()), 1.5 * float(own.max()))
            letters.append(Letter(seen.characters[at].translate(_SAME), (start + end) / 2 * pitch, chance))
    return sorted(letters, key=lambda letter: letter.x)
