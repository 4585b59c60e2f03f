"""Reading a board's print: a glance at the photo to find the map, then all of the straightened picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.readers.board.fit import Fit
from companion.readers.board.names import Name, chosen, fit_of, names_in
from companion.ten_days.cards import PARKS
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import (
    contains,
    homography,
    project,
    rectangle,
    sides,
    straighten,
    turned,
    within,
)
from companion.vision.runtime import in_parallel
from companion.vision.text.lines import TextLine, find_lines, heading
from companion.vision.text.ocr import Ocr

# The photo's long side in pixels, and the share of its width and height that is looked at.
GLANCES = ((2000, 0.5), (2600, 0.5), (1500, 1.0), (4800, 0.6), (2600, 0.8))
PLAIN_GLANCES = 3  # after these, the print is lifted off its ground
BAND, OVERLAP = 448, 32  # the detector's memory goes with area, so it takes a picture in bands
SQUEEZE = 0.8
BATCH, ENOUGH, MOST_LINES = 16, 20, 320
LINE_HEIGHT = 24  # pixels, at which the detector parts close lines best
CLOSE_LOOKS = 16
OTHER_PRINT = 6  # clear lines from the middle of a photo, none of them a park: it shows something else


def glance(ocr: Ocr, pixels: Pixels, hand: Sequence[Quad]) -> dict[str, Name]:
    """Enough names to show where the map lies and which way up; or as many as there are."""
    found: list[Name] = []
    legible: list[TextLine] = []
    middle = np.array(pixels.shape[1::-1]) / 2
    for attempt, (side, share) in enumerate(GLANCES):
        if hand and attempt == PLAIN_GLANCES:
            break
        if attempt == PLAIN_GLANCES:
            pixels = _print_alone(pixels)
        # The detector is best with level print. Until some has been read, it is tried both ways.
        east = heading(hand[len(hand) // 2]) if hand else _direction(found, legible)
        way = np.eye(2)[attempt % 2] if east is None else east
        axes = np.array([way, (-way[1], way[0])])
        extent = share / np.linalg.norm(axes / middle, axis=1)
        region = (middle + (rectangle(-1, -1, 1, 1) * extent) @ axes).astype(np.float32)
        lines = _detect(ocr, pixels, region, side / max(pixels.shape))
        lines = [line for line in lines if 2 < line.length / line.height < 14]
        lines = [line for line in lines if not any(contains(card, line.centre) for card in hand)]
        lines.sort(key=lambda line: float(np.linalg.norm(line.centre - middle)))
        for start in range(0, min(len(lines), 5 * BATCH), BATCH):
            batch = lines[start : start + BATCH]
            if len(chosen(found)) >= 3 and (east := _direction(found, legible)) is not None:
                for line in batch:
                    line.face(east)
            else:
                batch += [TextLine(turned(line.quad, 2)) for line in batch]
            found += _read(ocr, pixels, batch)
            legible += [line for line in batch if line.seen and line.seen.legible]
            if len(chosen(found)) >= ENOUGH or (start and not found):
                break
        if len(chosen(found)) >= ENOUGH / 2 and fit_of(chosen(found)):
            break
        if len(legible) >= OTHER_PRINT and not found:
            break
    return chosen(found)


def _print_alone(pixels: Pixels) -> Pixels:
    """Print on plain grey, with more contrast. The detector misses faint names on a patchwork of colours."""
    grey = cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), (0, 0), 0.9)
    return cv2.cvtColor(cv2.addWeighted(grey, 3.5, cv2.medianBlur(grey, 25), -3.5, 200), cv2.COLOR_GRAY2RGB)


def _direction(names: list[Name], legible: list[TextLine]) -> Floats | None:
    """The way that most of the names run or, failing those, most of the other print."""
    ways = np.array(
        [line.direction for line in [name.lines[0] for name in chosen(names).values()] or legible]
    )
    if not len(ways):
        return None
    alike = ways @ ways.T > 0.95
    total = ways[alike[alike.sum(axis=1).argmax()]].sum(axis=0)
    return np.asarray(total / np.linalg.norm(total))


def read_names(ocr: Ocr, picture: Pixels, glimpsed: list[Name], fit: Fit) -> dict[str, Name]:
    """Every name that can be read on an upright picture, given those `glimpsed` on it already."""
    height = float(np.median([name.height for name in glimpsed]))
    scale = float(np.clip(LINE_HEIGHT / height, 1300 / max(picture.shape), 2400 / max(picture.shape)))
    whole = rectangle(0, 0, *picture.shape[1::-1])
    lines = _detect(ocr, picture, whole, scale)
    found = _read_rest(ocr, picture, lines, {}, height)
    # The glimpse's outlines are coarse, so its names serve only where nothing else does.
    found += [name for name in glimpsed if name.park not in chosen(found, fit)]
    fit = fit_of(chosen(found)) or fit
    names = chosen(found, fit)
    if len(names) < 0.7 * len(PARKS):
        picture = _print_alone(picture)
        found += _read_rest(ocr, picture, _detect(ocr, picture, whole, 1.5 * scale), names, height)
        fit = fit_of(chosen(found)) or fit
        names = chosen(found, fit)
    reach, looks = max(0.06 * fit.width, 4 * height), 0
    for bold in (False, True):
        looked: list[Floats] = []
        for park in PARKS:
            spot, spread = fit.expected(park)
            fresh = all(np.abs(spot - other).max() > 0.4 * reach for other in looked)
            if park not in names and fresh and spread < fit.width and looks < CLOSE_LOOKS:
                looked.append(spot)
                looks += 1
                window = (spot + rectangle(-1.3, -1, 1.3, 1) * reach).astype(np.float32)
                close = find_lines(ocr, picture, window, (1.9 - 0.4 * bold) * LINE_HEIGHT / height, bold=bold)
                found += _read_rest(ocr, picture, close, names, height)
                names = chosen(found, fit)
    return names


def _read_rest(
    ocr: Ocr, picture: Pixels, lines: list[TextLine], names: dict[str, Name], height: float
) -> list[Name]:
    """Reads those of `lines` that are of a size with the `names`, and no part of them."""
    lines = [line for line in lines if line.height < min(3 * height, 1.1 * line.length)]
    lines = [line for line in lines if not any(map(Name("", (line,), 0).overlaps, names.values()))]
    lines = sorted(lines, key=lambda line: -line.ink)[:MOST_LINES]
    for line in lines:
        line.face(np.array([1, 0]))
    # Two lines set close may be detected as one.
    tall = [line for line in lines if 1.5 < line.height / height < 2.4 and line.length < 9 * height]
    lines += [
        TextLine(within(line.quad, rectangle(0, top, 1, top + 0.52))) for line in tall for top in (0.02, 0.46)
    ]
    # A line that stands nearly on end may run up or down.
    lines += [TextLine(turned(line.quad, 2)) for line in lines if line.direction[0] < 0.35]
    return _read(ocr, picture, lines, 1.15 if names else SQUEEZE)


def _read(ocr: Ocr, pixels: Pixels, lines: list[TextLine], squeeze: float = SQUEEZE) -> list[Name]:
    prints = in_parallel(lambda line: ocr.recognise(pixels, line.quad, squeeze), lines)
    for line, seen in zip(lines, prints, strict=True):
        line.seen = seen
    return names_in(lines)


def _detect(ocr: Ocr, pixels: Pixels, region: Quad, scale: float) -> list[TextLine]:
    width, height = (max(1, round(side * scale / 32)) * 32 for side in sides(region))
    picture = straighten(pixels, region, width, height)
    picture = cv2.convertScaleAbs(picture, alpha=240 / max(40, float(np.percentile(picture[::8, ::8], 99))))
    back, step = homography(rectangle(0, 0, width, height), region), BAND - 2 * OVERLAP

    def band(start: int) -> list[TextLine]:
        top = max(0, start - OVERLAP)
        found = [
            (quad + np.array([0, top]), ink)
            for quad, ink in ocr.detect(picture[top : start + step + OVERLAP])
        ]
        return [
            TextLine(project(quad, back), ink)
            for quad, ink in found
            if start <= quad[:, 1].mean() < start + step
        ]

    return [line for lines in in_parallel(band, range(0, height, step)) for line in lines]
