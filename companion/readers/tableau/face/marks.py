"""Finding the marks in a line of print that are not type."""

import re
from itertools import pairwise, takewhile

import cv2
import numpy as np

from companion.readers.tableau.face.icons import SURE_SHAPE, shape_scores, usual_shapes
from companion.readers.tableau.face.lettering import Letter, contrast, pitch_of, runs
from companion.vision.arrays import Floats

_RIM = 16  # pixels: a mark centred nearer the panel's side is the card's corner or the note
_FAINTEST = 13  # levels of contrast, blurred: an orange sun on an orange panel has about 20
_BEFORE_ICONS = ("each", "every", "per", "adjacent", "other", "two")
_SCRAP = re.compile(
    rf"(?:{'|'.join(_BEFORE_ICONS)}) (?!(?:to|of|in|or|is|on|if)\b)([a-z]{{1,2}})(?= |\.|$)", re.I
)


def find_icons(line: Floats, ground: Floats, size: float, letters: list[Letter]) -> list[tuple[int, int]]:
    """The columns of each mark that is not type, in a line of `size` pixels that was read as `letters`.

    The recogniser skips an icon or takes it for one letter, but never for a letter inside a word.
    """
    strength = cv2.GaussianBlur(contrast(line, ground), (0, 0), 1)
    middle_rows = strength[round(0.45 * size) : round(1.3 * size)]
    profile = middle_rows.max(axis=0)
    glyphs = [each for each in _but_icons(letters) if each.text.isascii() and each.text not in " .,:;*?"]
    pitch = pitch_of(letters, size)
    free = np.ones(len(profile), bool)
    for one, other in pairwise(glyphs):
        spaced = any(one.x < letter.x < other.x for letter in letters) or not other.text.isalpha()
        if other.x - one.x < (1.5 if spaced else 2.2) * pitch or (one.text in "+-" and other.text.isdigit()):
            free[max(0, round(one.x - 0.8 * pitch)) : round(other.x + 0.8 * pitch)] = False
    # The recogniser places a letter only roughly, so a word also has the ink that joins it.
    inked, slack = profile > 0.58 * np.percentile(profile, 90), round(1.4 * pitch)
    for start, end in runs(~free):
        for columns in (
            range(start - 1, max(-1, start - slack), -1),
            range(end, min(len(free), end + slack // 3)),
        ):
            free[list(takewhile(inked.__getitem__, columns))] = False
    mass = cv2.GaussianBlur(strength, (0, 0), 0.2 * size)[round(0.6 * size) : round(1.1 * size)].max(axis=0)
    least, size = sorted((size, 2 * pitch))
    ink = line.reshape(-1, 3)[strength.argmax()] - ground[0, len(free) // 2]
    spans: list[tuple[int, int]] = []
    for start, end in runs(free):
        inner = slice(start + round(0.2 * least), max(0, end - round(0.2 * least)))
        while len(mass[inner]) and mass[inner].max() > _FAINTEST:
            middle = inner.start + int(mass[inner].argmax())
            left, right = _extent(profile, middle, size, (start - 0.15 * size, end + 0.15 * size))
            mass[max(0, min(left, middle) - round(0.3 * size)) : max(right, middle) + round(0.3 * size)] = 0
            read = [glyph for glyph in glyphs if left - 3 <= glyph.x <= right + 3]
            # Uneven light is as strong beside a mark as in it.
            beside = min(
                profile[max(0, left - 4) : left + 1].min(), profile[right - 1 : right + 4].min(initial=999)
            )
            if middle < _RIM or middle > len(profile) - _RIM:
                continue
            if beside > 0.6 * profile[middle] or profile[middle] < 1.15 * _FAINTEST:
                continue
            alone = (
                right - left < 1.8 * size
                and free[left:right].sum() > 0.45 * least
                and all(right <= a or b <= left for a, b in spans)
            )
            if (
                alone
                and not _is_smudge(line[:, left:right], ground[0, middle], ink)
                and not _is_type(strength[:, left:right], read, least)
            ):
                spans.append((left, right))
    # A sliver that touches an icon is its full stop.
    ends = {right for _, right in spans}
    return sorted(span for span in spans if span[1] - span[0] > 0.6 * least or span[0] not in ends)


def find_holes(letters: list[Letter], spans: list[tuple[int, int]], size: float) -> list[tuple[int, int]]:
    """Gaps in a line, wide enough for an icon, where the sentence calls for one and none was found."""
    shown = [each for each in _but_icons(letters) if each.text.isascii() and each.text.isalnum()]
    pitch, holes = pitch_of(letters, size), []
    for at, (one, other) in enumerate(pairwise(shown), 1):
        before = "".join(letter.text for letter in shown[:at]).lower()
        empty = not any(left < other.x and one.x < right for left, right in spans)
        if empty and other.x - one.x > 3.4 * pitch and before.endswith(_BEFORE_ICONS):
            holes.append((round(one.x + pitch), round(other.x - pitch)))
    return holes


def _but_icons(letters: list[Letter]) -> list[Letter]:
    """Without the scraps that stand where an icon belongs: a mountain reads well as "As" or "ad"."""
    text = "".join(letter.text[:1] or " " for letter in letters)
    scraps = {at for scrap in _SCRAP.finditer(text) for at in range(*scrap.span(1))}
    return [letter for at, letter in enumerate(letters) if at not in scraps]


def _extent(profile: Floats, middle: int, size: float, bounds: tuple[float, float]) -> tuple[int, int]:
    """From `middle` out to the first real gap each way: one wider than that between a sun and its rays."""
    low, high = max(0, round(max(bounds[0], middle - size))), round(min(bounds[1], middle + size))
    level = 0.35 * profile[max(0, middle - 4) : middle + 5].max()
    marked = (profile[None, low:high] > level).astype(np.uint8)
    marked = cv2.morphologyEx(
        np.pad(marked, ((0, 0), (9, 9))), cv2.MORPH_CLOSE, np.ones((1, int(0.06 * size) * 2 + 1))
    )
    left, right = next((run for run in runs(marked[0, 9:-9]) if run[1] > middle - low), (0, 0))
    # A full stop may touch the icon on one side; the icon is much the same on both.
    reach = min(middle - low - left, right - middle + low) + 0.25 * size
    return max(left + low, round(middle - reach)), min(right + low, round(middle + reach))


def _is_smudge(patch: Floats, ground: Floats, ink: Floats) -> bool:
    """Whether a mark is only glare, even from top to bottom, or the type's faint and colourless edge."""
    rows = np.linalg.norm(patch - ground, axis=2).mean(axis=1)
    if np.percentile(rows, 20) > 0.65 * rows.max():
        return True
    offsets = cv2.blur(patch - ground, (7, 7)).reshape(-1, 3)
    share = offsets @ ink / max(float(ink @ ink), 1)
    own = np.linalg.norm(offsets - np.maximum(share, 0)[:, None] * ink, axis=1)
    return bool(np.percentile(share, 95) < 0.3 and np.percentile(own, 95) < _FAINTEST)


def _is_type(patch: Floats, read: list[Letter], size: float) -> bool:
    """Whether a mark is the word "a", a number or a wide letter, as it was read, rather than an icon."""
    tall = (patch.max(axis=1) > 0.4 * patch.max()).sum() / size
    if tall < 0.36:
        return True
    if not read or min(letter.chance for letter in read) < 0.6:
        return False
    if len(read) > 1 or (read[0].text.islower() and tall < 0.66):
        return True
    if read[0].text in "a123579" and read[0].chance > 0.9:  # a drop may pass for the other digits
        return True
    return max(shape_scores(patch, usual_shapes()).values()) < SURE_SHAPE
