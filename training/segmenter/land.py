"""A made-up map without its names: territories, seas, textures, lines and scenery."""

from random import Random

import cv2
import numpy as np
from companion.training.segmenter.sheet import (
    DETAIL,
    DRAWN,
    SIDE,
    Sheet,
    Supplies,
    anywhere,
    blend,
    colour,
    ink,
    noise,
    way,
)

from companion.readers.board.regions import contacts, edges
from companion.readers.board.segmenter import Layer
from companion.vision.arrays import Floats, Pixels

SEA, ABROAD = 0, 250


def draw_regions(rng: Random) -> Pixels:
    """Territories numbered from 1, crowded in places, with islands of their own and islets of another's."""
    pitch = DETAIL * rng.choice((60, 72, 85, 85, 100, 100, 120, 150, 190, 240))
    grid = np.mgrid[-pitch : DRAWN + pitch : pitch, -pitch : DRAWN + pitch : pitch].reshape(2, -1).T
    grid = grid + (grid[:, 1:] // pitch % 2) * (pitch / 2, 0) * (rng.random() < 0.7)
    seats = [each + way(rng) * rng.uniform(0, 0.55 * pitch) for each in grid]
    for middle in [anywhere(rng) for _ in range(rng.choice((0, 1, 1, 2)))]:
        seats += [middle + way(rng) * rng.uniform(20, 130) for _ in range(rng.randint(2, 6))]
    diagram = cv2.Subdiv2D((-9000, -9000, 18000, 18000))
    regions: Pixels = np.zeros((DRAWN, DRAWN), np.uint8)
    diagram.insert(np.array(seats).tolist())
    for number, facet in enumerate(diagram.getVoronoiFacetList([])[0], 1):
        cv2.fillConvexPoly(regions, np.asarray(facet).round().astype(np.int32), number)
    if rng.random() < 0.6:
        depth: Floats = noise(rng, rng.choice((3, 4, 6)), SIDE) + 0.35 * noise(rng, 12, SIDE)
        depth += rng.uniform(0, 0.2) * noise(rng, 30, SIDE) + rng.uniform(0, 0.08) * noise(rng, 70, SIDE)
        depth = cv2.resize(depth, (DRAWN, DRAWN)) - rng.uniform(-0.6, 0.6)
        regions[depth > 0] = SEA
        shore = np.argwhere(abs(depth[::8, ::8]) < 0.02)[:, ::-1] * 8
        for _ in range(rng.choice((0, 0, 3, 8)) * bool(len(shore))):  # a narrow bay looks much like a leader
            bay = _winding(rng, shore[rng.randrange(len(shore))], rng.randint(4, 12), 0.3)
            cv2.polylines(regions, [bay], False, SEA, rng.randint(2, 12))
        if rng.random() < 0.35:
            regions[(depth > 0) & (noise(rng, 4) > 0)] = ABROAD
        for number in range(len(seats) + 1, len(seats) + rng.randint(1, 7)):
            x, y = anywhere(rng).astype(int).tolist()
            if depth[y, x] > -0.1:
                axes = (rng.randint(18, 52), rng.randint(18, 34))
                cv2.ellipse(regions, (x, y), axes, rng.uniform(0, 180), 0, 360, number, -1)
    wiggle, small = rng.choice((0, 0, 0.5, 1, 1, 2)), SIDE // 2
    moves = [
        noise(rng, 5, small) * 12
        + wiggle * (noise(rng, 12, small) * 9 + noise(rng, 36, small) * rng.uniform(0, 4))
        for _ in "xy"
    ]
    xs, ys = (cv2.resize(each, (DRAWN, DRAWN)) for each in moves)
    steps = np.arange(DRAWN, dtype=np.float32)
    return cv2.remap(regions, xs + steps, ys + steps[:, None], cv2.INTER_NEAREST, None, cv2.BORDER_REPLICATE)


def draw_land(rng: Random, supplies: Supplies, regions: Pixels) -> tuple[Sheet, Floats]:
    """With each pixel's distance from a border."""
    lined, early = rng.random() < 0.85, rng.random() < 0.5
    meeting = edges(np.where(regions == ABROAD, SEA, regions)).view(np.uint8)
    away = cv2.distanceTransform(1 - meeting, cv2.DIST_L2, 3)
    sheet = Sheet(_ground(rng, supplies, regions, away, lined))
    frontiers = cv2.dilate(edges(regions).view(np.uint8) * 255, np.ones((5, 5), np.uint8))
    sheet.layers[Layer.BORDER] = np.maximum(
        cv2.convertScaleAbs((4.5 - away).clip(0, 2), alpha=127), frontiers
    )
    _strays(rng, sheet.picture)
    if early:
        _icons(rng, supplies, sheet)
    if lined:
        _lines(rng, sheet.picture, meeting, away)
    if not early:
        _icons(rng, supplies, sheet)
    return sheet, away


def _ground(rng: Random, supplies: Supplies, regions: Pixels, away: Floats, lined: bool) -> Pixels:
    hue, saturation, value = rng.random(), rng.uniform(0.2, 0.8), rng.triangular(0.45, 1, 1)
    inks = [
        colour(rng, hue + at / 5 + rng.gauss(0, 0.06), saturation * rng.uniform(0.6, 1.3),
               value * rng.uniform(0.8, 1.15))
        for at in range(5)
    ]  # fmt: skip
    picks = rng.choices(range(5), k=256)
    if not lined:  # then neighbours must differ
        pairs = list(contacts(regions[::3, ::3]))
        for number in sorted({each for pair in pairs for each in pair}):
            beside = {picks[sum(pair) - number] for pair in pairs if number in pair}
            picks[number] = rng.choice(sorted(set(range(5)) - beside) or [0])
    table = np.array([inks[pick] for pick in picks], np.uint8)
    table[[SEA, ABROAD]] = colour(rng), colour(rng)
    picture: Pixels = cv2.LUT(cv2.merge([regions] * 3), table[None])
    shade = np.ones(regions.shape, np.float32)
    for kind in rng.sample(range(8), rng.choice((0, 1, 1, 2, 2))):
        shade *= _texture(rng, kind, away)
    picture = cv2.multiply(picture, cv2.merge([shade] * 3), dtype=cv2.CV_8U)
    if rng.random() < 0.3:
        scene = cv2.resize(rng.choice(supplies.scenery), (DRAWN, DRAWN))
        if rng.random() < 0.5:  # a picture of its own in each territory
            for turn in (0, 1):
                cv2.copyTo(cv2.flip(scene, turn), (regions % 3 == turn).view(np.uint8), scene)
        strength = rng.uniform(0.08, 0.35)
        picture = cv2.addWeighted(picture, 1 - strength, scene, strength, 0)
    return picture


def _texture(rng: Random, kind: int, away: Floats) -> Floats:
    depth, shade = rng.uniform(0.04, 0.22) * rng.choice((-1, -1, 1)), np.zeros(away.shape, np.float32)
    if kind < 3:
        shade += 0.7 * noise(rng, rng.choice((10, 20, 45, 90, 200, 400)))
    elif kind == 3:
        shade += np.exp(-away / rng.uniform(5, 24))
    elif kind == 4:
        levels = (noise(rng, rng.randint(4, 11)) * rng.uniform(3, 9) + 50).astype(np.uint8)
        shade += cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, np.ones((rng.randint(2, 3),) * 2)) > 0
    elif kind == 5:
        steps, period = np.arange(DRAWN, dtype=np.int16), rng.randint(10, 36)
        shade += (steps[:, None] * rng.choice((0, 1)) + steps) % period < rng.randint(2, period // 2)
    elif kind == 6:
        shade += noise(rng, rng.choice((120, 200, 350))) > rng.uniform(0.6, 0.9)
    else:  # a shadow across the board
        shade += (noise(rng, 3) * rng.uniform(2, 12)).clip(0, 1) * 1.5
    return np.asarray(1 + depth * shade, np.float32)


def _lines(rng: Random, picture: Pixels, meeting: Pixels, away: Floats) -> None:
    reach, kind = rng.uniform(0.8, 3.5) * rng.choice((1, 1, 1, 1.7)), rng.random()
    if kind < 0.28:  # in dashes or dots
        period = rng.uniform(3, 6) * reach + rng.uniform(2, 14)
        ys, xs = np.nonzero(meeting)
        level = cv2.blur(meeting * 255, (9, 1))[ys, xs] > 90
        off = np.where(level, xs, ys) % period > rng.choice((2, 0.45 * period, 0.65 * period))
        kept = meeting.copy()
        kept[ys[off], xs[off]] = 0
        away = cv2.distanceTransform(1 - kept, cv2.DIST_L2, 3)

    def band(width: float) -> Pixels:
        return cv2.convertScaleAbs((width + 0.5 - away).clip(0, 1), alpha=255)

    if kind > 0.92:
        blend(picture, ink(rng), band(reach + rng.uniform(1, 4)))
    mask = (
        cv2.subtract(band(reach + rng.uniform(1.2, 3)), band(reach)) if 0.77 < kind <= 0.92 else band(reach)
    )
    blend(picture, ink(rng), cv2.convertScaleAbs(mask, alpha=rng.choice((1, 1, 1, 0.6))))


def _strays(rng: Random, picture: Pixels) -> None:
    """Lines that are no borders: a fold, a grid, an inset's frame, rivers."""
    mask = np.zeros(picture.shape[:2], np.uint8)
    for _ in range(rng.choice((0, 0, 0, 1, 1, 3))):
        at, lean = rng.randrange(DRAWN), rng.randint(-12, 12)
        ends = np.array([[at - lean, -5], [at + lean, DRAWN + 5]])[:, :: rng.choice((1, -1))]
        cv2.line(mask, ends[0].tolist(), ends[1].tolist(), rng.randint(60, 200), rng.randint(1, 3))
    if mask.any():
        blend(picture, ink(rng), mask)
    for _ in range(rng.choice((0, 0, 0, 0, 2, 6))):
        river = _winding(rng, anywhere(rng), rng.randint(8, 40), 0.5)
        cv2.polylines(picture, [river], False, colour(rng, 0.57, 0.5), 2, cv2.LINE_AA)


def _winding(rng: Random, start: Floats, steps: int, bend: float) -> Pixels:
    turns = rng.uniform(0, 6.3) + np.cumsum([rng.gauss(0, bend) for _ in range(steps)])
    return np.asarray(start + np.cumsum(9 * np.column_stack([np.cos(turns), np.sin(turns)]), 0), np.int32)


def _icons(rng: Random, supplies: Supplies, sheet: Sheet) -> None:
    """Pictures, and doodles: peaks, trees and ponds."""
    paint = ink(rng) if rng.random() < 0.4 else None
    for _ in range(rng.choice((0, 0, 2, 6, 12, 24))):
        side = rng.choice((20, 28, 36, 50, 70))
        icon = cv2.resize(rng.choice(supplies.icons), (side, side), interpolation=cv2.INTER_AREA)
        sheet.stamp(paint or icon[..., :3], icon[..., 3].copy(), anywhere(rng))
    for _ in range(rng.choice((0, 0, 5, 14))):
        mask, pitch = np.zeros((64, 72), np.uint8), rng.uniform(7, 15)
        peaks = [[4 + pitch * at, 58 - rng.uniform(12, 50) * (at % 2)] for at in range(rng.choice((3, 5)))]
        if (kind := rng.random()) < 0.45:
            cv2.polylines(mask, [np.array(peaks, np.int32)], False, 255, 2, cv2.LINE_AA)
        elif kind < 0.75:
            cv2.fillPoly(mask, [np.array(peaks, np.int32)], 255, cv2.LINE_AA)
        else:
            cv2.ellipse(mask, (36, 32), (int(1.8 * pitch), rng.randint(5, 13)), 0, 0, 360, 255, -1)
        sheet.stamp(colour(rng), mask, anywhere(rng))
