"""Reading a board's print: a glance at the photo to find the map, then all of the straightened picture.

The card reader's spotter and recogniser do both. RapidOCR reads again only where a park is still missing.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.readers.board.fit import Fit
from companion.readers.board.names import Name, chosen, fit_of, names_in
from companion.ten_days.cards import PARKS
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import contains
from companion.vision.runtime import in_parallel, shared
from companion.vision.text.lines import TextLine
from companion.vision.text.ocr import Ocr
from companion.vision.text.page import Page
from companion.vision.text.recogniser import Recogniser
from companion.vision.text.spotter import Spotter
from companion.vision.views import view_of

GLANCES = (2200, 3400)  # pixels along the photo. For the second, the print is lifted off its ground
BAND, OVERLAP = 320, 32  # the spotter's memory goes with area, so it takes a picture in bands
BATCH, ENOUGH, MOST_LINES = 40, 20, 320
LINE_HEIGHT = 22  # pixels of a line, as the spotter is shown it
CLOSE_HEIGHTS = {False: 34, True: 26}  # and in a close look: as printed, and then lifted off its ground
FAINT, CLOSER = 0.85, 1.3  # with a smaller share of the names read, the print is lifted and enlarged
SECOND_OPINIONS, CLOSE_LOOKS = 24, 12  # lines at a time that RapidOCR is given, and windows in all
EAST, WINDOW = np.array([1, 0]), np.array([(-1.3, -1), (1.3, 1)])


def glance(ocr: Ocr, pixels: Pixels, hand: Sequence[Quad]) -> dict[str, Name]:
    """Enough names to show where the map lies and which way up; or as many as there are."""
    found: list[Name] = []
    middle = np.array(pixels.shape[1::-1]) / 2
    for attempt, side in enumerate(GLANCES):
        pixels = _print_alone(pixels) if attempt else pixels
        lines = _spot(pixels, min(side / max(pixels.shape), CLOSER))
        lines = [line for line in lines if 2 < line.length / line.height < 14]
        lines = [line for line in lines if not any(contains(card, line.centre) for card in hand)]
        lines.sort(key=lambda line: float(np.linalg.norm(line.centre - middle)))
        page = Page(pixels, lines, shared(Spotter), shared(Recogniser), ocr)
        for start in range(0, min(len(lines), MOST_LINES), BATCH):
            page.read(batch := lines[start : start + BATCH])
            found += names_in(batch)
            if len(chosen(found)) >= ENOUGH and fit_of(chosen(found)):
                break
        if len(chosen(found)) >= ENOUGH / 2 and fit_of(chosen(found)):
            break
    return chosen(found)


def read_names(ocr: Ocr, picture: Pixels, glimpsed: list[Name], fit: Fit) -> dict[str, Name]:
    """Every name that can be read on an upright picture, given those `glimpsed` on it already."""
    height = float(np.median([name.height for name in glimpsed]))
    scale = float(np.clip(LINE_HEIGHT / height, 1300 / max(picture.shape), 3000 / max(picture.shape)))
    lines = _unclaimed(_spot(picture, scale), {}, height)
    found = _read(picture, lines)
    # The glimpse's outlines are coarse, so its names serve only where nothing else does.
    found += [name for name in glimpsed if name.park not in chosen(found, fit)]
    if len(names := chosen(found, fit)) < FAINT * len(PARKS):
        lifted = _print_alone(picture)
        found += _read(lifted, more := _unclaimed(_spot(lifted, CLOSER * scale), names, height))
        lines = [line for line in lines if not any(map(line.lies_on, more))] + more
    fit = fit_of(chosen(found)) or fit
    names, reach = chosen(found, fit), max(0.06 * fit.width, 4 * height)

    def second_opinion(lines: list[TextLine]) -> dict[str, Name]:
        fresh = [TextLine(line.quad) for line in _unclaimed(lines, names, height)[:SECOND_OPINIONS]]
        prints = in_parallel(lambda line: ocr.recognise(picture, line.quad), fresh)
        for line, seen in zip(fresh, prints, strict=True):
            line.seen = seen
        found.extend(names_in(fresh))
        return chosen(found, fit)

    missed = np.array([fit.expected(park)[0] for park in PARKS if park not in names]).reshape(-1, 2)
    names = second_opinion([e for e in lines if (np.abs(missed - e.centre).max(axis=1) < 2 * reach).any()])
    looks = 0
    for lift, line_height in CLOSE_HEIGHTS.items():
        looked: list[Floats] = []
        for park in PARKS:
            spot, spread = fit.expected(park)
            new = all(np.abs(spot - other).max() > 0.4 * reach for other in looked)
            shown = ((spot > 0) & (spot < picture.shape[1::-1])).all() and spread < fit.width
            if park not in names and new and shown and looks < CLOSE_LOOKS:
                looked.append(spot)
                looks += 1
                view = view_of(picture, line_height / height, spot + WINDOW * reach)
                view = replace(view, pixels=_print_alone(view.pixels)) if lift else view
                names = second_opinion(shared(Spotter).spot(view))
    return names


def _unclaimed(lines: list[TextLine], names: dict[str, Name], height: float) -> list[TextLine]:
    """Those that are of a size with the `names` and no part of them, upright, and the plainest first."""
    lines = [line for line in lines if line.height < min(3 * height, 1.1 * line.length)]
    lines = [line for line in lines if not any(map(Name("", (line,), 0).overlaps, names.values()))]
    for line in lines:
        if line.direction @ EAST < -0.35:  # one that stands nearly on end may run up or down
            line.turn()
    return sorted(lines, key=lambda line: -line.ink)[:MOST_LINES]


def _read(pixels: Pixels, lines: list[TextLine]) -> list[Name]:
    for line, (seen, _) in zip(lines, shared(Recogniser).read(pixels, [e.quad for e in lines]), strict=True):
        line.seen = seen
    return names_in(lines)


def _spot(pixels: Pixels, scale: float) -> list[TextLine]:
    step, spare = BAND / scale, OVERLAP / scale
    lines = []
    for start in np.arange(0, len(pixels), step):
        band = np.array([(0, start - spare), (pixels.shape[1], start + step + spare)])
        spotted = shared(Spotter).spot(view_of(pixels, scale, band))
        lines += [line for line in spotted if start <= line.centre[1] < start + step]
    return lines


def _print_alone(pixels: Pixels) -> Pixels:
    """Print on plain grey, with more contrast. The spotter misses faint names on a patchwork of colours."""
    grey = cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), (0, 0), 0.7)
    return cv2.cvtColor(cv2.addWeighted(grey, 3, cv2.medianBlur(grey, 25), -3, 200), cv2.COLOR_GRAY2RGB)
