"""Pieces of made-up maps in styles drawn by lot, with their truth. They share no code with `boards`."""

import colorsys
import string
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.errors import BadInput
from companion.readers.board.segmenter import STRIDE, Layer
from companion.vision.arrays import Floats, Pixels

SIDE = 256  # pixels of a tile, at the scale at which the mainland is 1,300 across
DETAIL = 2  # it is drawn at this many times that
DRAWN = SIDE * DETAIL
WORDS = 900
Colour = tuple[int, int, int]


class Supplies:
    """From the `fonts`, `icons`, `figures`, `scenery` and `paintings` in any of some folders."""

    def __init__(self, folders: list[Path], rng: Random) -> None:
        def files(*names: str) -> list[Path]:
            return sorted(path for folder in folders for name in names for path in folder.glob(f"{name}/*.*"))

        def picture(path: Path, mode: str, side: int) -> Pixels:
            with Image.open(path) as image:
                image.thumbnail((side, side))
                return np.asarray(image.convert(mode))

        faces = [path for path in files("fonts") if path.suffix in (".ttf", ".otf", ".woff")]
        icons = files("icons", "figures")
        self.scenery = [picture(path, "RGB", 700) for path in files("scenery", "paintings")]
        if not (faces and icons and self.scenery):
            raise BadInput("The folders must hold fonts, icons and scenery between them.")
        self.icons = [picture(path, "RGBA", 128) for path in rng.sample(icons, min(400, len(icons)))]
        self.names = [[_name(rng, face) for _ in range(6)] for face in rng.choices(faces, k=WORDS // 6)]


def tile(rng: Random, supplies: Supplies) -> tuple[Pixels, Pixels]:
    """The picture, and each `Layer` of it from 0 to 255, at the segmenter's stride."""
    regions, seats = _regions(rng)
    lined = rng.random() < 0.85
    meeting = np.zeros(regions.shape, np.uint8)
    meeting[:, 1:] = regions[:, 1:] != regions[:, :-1]
    meeting[1:] |= regions[1:] != regions[:-1]
    away = cv2.distanceTransform(1 - meeting, cv2.DIST_L2, 3)
    picture = _ground(rng, supplies, regions, away, lined)
    covered, leaders = np.zeros((2, DRAWN, DRAWN), np.uint8)
    _strays(rng, picture)
    early = rng.random() < 0.5
    if early:
        _icons(rng, supplies, picture, covered)
    if lined:
        _lines(rng, picture, meeting, away)
    if not early:
        _icons(rng, supplies, picture, covered)
    _names(rng, supplies, picture, seats, covered, leaders)
    layers = {
        Layer.BORDER: cv2.convertScaleAbs((4.5 - away).clip(0, 2), alpha=127),
        Layer.COVERED: covered,
        Layer.LEADER: cv2.dilate(leaders, np.ones((3, 3), np.uint8)),
    }
    truth = np.dstack([layers[each] for each in Layer])
    return _photographed(rng, picture), cv2.resize(truth, (SIDE // STRIDE,) * 2, interpolation=cv2.INTER_AREA)


def _name(rng: Random, face: Path) -> Pixels:
    words = ("".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 10))) for _ in range(3))
    text = rng.choice((str.upper, str.title))("\n".join(list(words)[: rng.choice((1, 1, 2, 2, 2, 3))]))
    sheet = Image.new("L", (480, 170))
    ImageDraw.Draw(sheet).text((8, 8), text, 255, ImageFont.truetype(face, 26), spacing=2, align="center")
    return np.asarray(sheet.crop(sheet.getbbox()))


def _colour(rng: Random, hue: float | None = None, saturation: float = -1, value: float = -1) -> Colour:
    parts = colorsys.hsv_to_rgb(
        rng.random() if hue is None else hue % 1,
        np.clip(rng.random() ** 2 if saturation < 0 else saturation, 0, 1),
        np.clip(rng.uniform(0.1, 1) if value < 0 else value, 0.1, 1),
    )
    red, green, blue = (int(255 * part) for part in parts)
    return red, green, blue


def _ink(rng: Random) -> Colour:
    if (kind := rng.random()) < 0.5:
        return _colour(rng, value=rng.uniform(0.1, 0.35))
    return _colour(rng, None, rng.uniform(0, 0.2), rng.uniform(0.9, 1)) if kind < 0.88 else _colour(rng)


def _noise(rng: Random, cells: int, side: int = DRAWN) -> Floats:
    """From -1 to 1."""
    coarse = np.frombuffer(rng.randbytes(cells * cells), np.uint8).reshape(cells, cells) / np.float32(127) - 1
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)


def _blend(picture: Pixels, paint: Pixels | Colour, mask: Pixels) -> None:
    over: Pixels = np.asarray(paint, np.uint8)
    over = over if over.ndim == 3 else cv2.repeat(over[None, None], *mask.shape)
    weights = mask * np.float32(1 / 255)
    picture[:] = cv2.blendLinear(np.ascontiguousarray(picture), over, 1 - weights, weights)


def _regions(rng: Random) -> tuple[Pixels, Floats]:
    """Territories numbered from 1, with 0 for the sea; and a spot in each."""
    pitch = DETAIL * rng.choice((36, 44, 52, 62, 75, 95, 130))
    grid = np.mgrid[-pitch : DRAWN + pitch : pitch, -pitch : DRAWN + pitch : pitch].reshape(2, -1).T
    grid = grid + (grid[:, 1:] // pitch % 2) * (pitch / 2, 0) * (rng.random() < 0.7)
    seats = grid + np.array([[rng.gauss(0, 0.27 * pitch) for _ in "xy"] for _ in grid])
    diagram = cv2.Subdiv2D((-9000, -9000, 18000, 18000))
    regions: Pixels = np.zeros((DRAWN, DRAWN), np.uint8)
    diagram.insert(seats.tolist())
    for number, facet in enumerate(diagram.getVoronoiFacetList([])[0], 1):
        cv2.fillConvexPoly(regions, np.asarray(facet).round().astype(np.int32), number)
    wiggle = rng.choice((0, 0, 0.5, 1, 1, 2))
    moves = [
        _noise(rng, 3) * 12 + wiggle * (_noise(rng, 7) * 9 + _noise(rng, 18) * rng.uniform(0, 4))
        for _ in "xy"
    ]
    ys, xs = np.mgrid[:DRAWN, :DRAWN].astype(np.float32)
    regions = cv2.remap(regions, xs + moves[0], ys + moves[1], cv2.INTER_NEAREST, None, cv2.BORDER_REPLICATE)
    if rng.random() < 0.4:
        depth = _noise(rng, 3) + 0.3 * _noise(rng, 8) + rng.uniform(0, 0.12) * _noise(rng, 30)
        regions[depth > rng.uniform(-0.4, 0.6)] = 0
    return regions, seats[((seats > -20) & (seats < DRAWN + 20)).all(axis=1)]


def _ground(rng: Random, supplies: Supplies, regions: Pixels, away: Floats, lined: bool) -> Pixels:
    hue, saturation, value = rng.random(), rng.uniform(0.2, 0.8), rng.uniform(0.45, 1)
    inks = [
        _colour(rng, hue + at / 5 + rng.gauss(0, 0.06), saturation * rng.uniform(0.6, 1.3),
                value * rng.uniform(0.8, 1.15))
        for at in range(5)
    ]  # fmt: skip
    picks = rng.choices(range(5), k=256)
    if not lined:  # then neighbours must differ
        pairs = np.unique(regions[:-2, :-2].astype(int) * 256 + regions[2:, 2:])
        pairs = np.union1d(pairs, regions[2:, :-2].astype(int) * 256 + regions[:-2, 2:])
        for number in np.unique(regions):
            beside = {*pairs[pairs // 256 == number] % 256, *pairs[pairs % 256 == number] // 256} - {number}
            picks[number] = rng.choice(sorted(set(range(5)) - {picks[each] for each in beside}) or [0])
    table = np.array([_colour(rng), *(inks[pick] for pick in picks[1:])], np.uint8)
    picture: Pixels = cv2.LUT(cv2.merge([regions] * 3), table[None])
    shade = np.ones(regions.shape, np.float32)
    for kind in rng.sample(range(8), rng.choice((0, 1, 1, 2, 2))):
        shade *= _texture(rng, kind, away)
    picture = cv2.multiply(picture, cv2.merge([shade] * 3), dtype=cv2.CV_8U)
    if rng.random() < 0.3:
        scene = cv2.resize(rng.choice(supplies.scenery), (DRAWN, DRAWN))
        if rng.random() < 0.5:  # a picture of its own in each territory
            for turn in (0, 1):
                scene = np.where((regions % 3 == turn)[..., None], cv2.flip(scene, turn), scene)
        strength = rng.uniform(0.08, 0.35)
        picture = cv2.addWeighted(picture, 1 - strength, scene, strength, 0)
    return picture


def _texture(rng: Random, kind: int, away: Floats) -> Floats:
    depth, shade = rng.uniform(0.04, 0.22) * rng.choice((-1, -1, 1)), np.zeros(away.shape, np.float32)
    if kind < 3:
        shade += 0.7 * _noise(rng, rng.choice((6, 12, 25, 50, 120, 250)))
    elif kind == 3:
        shade += np.exp(-away / rng.uniform(5, 24))
    elif kind == 4:
        levels = (_noise(rng, rng.randint(3, 7)) * rng.uniform(3, 9) + 50).astype(np.uint8)
        shade += cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, np.ones((rng.randint(2, 3),) * 2)) > 0
    elif kind == 5:
        ys, xs = np.ogrid[:DRAWN, :DRAWN]
        period = rng.randint(10, 36)
        shade += (ys * rng.choice((0, 1)) + xs) % period < rng.randint(2, period // 2)
    elif kind == 6:
        shade += _noise(rng, rng.choice((70, 120, 200))) > rng.uniform(0.6, 0.9)
    else:  # a shadow across the board
        shade += (_noise(rng, 3) * rng.uniform(2, 12)).clip(0, 1) * 1.5
    return np.asarray(1 + depth * shade, np.float32)


def _lines(rng: Random, picture: Pixels, meeting: Pixels, away: Floats) -> None:
    reach, kind = rng.uniform(0.8, 3.5) * rng.choice((1, 1, 1, 1.7)), rng.random()
    if kind < 0.25:  # in dashes or dots
        period = rng.uniform(3, 6) * reach + rng.uniform(2, 12)
        ys, xs = np.nonzero(meeting)
        level = cv2.blur(meeting * 255, (9, 1))[ys, xs] > 100
        off = np.where(level, xs, ys) % period > rng.choice((2, 0.45 * period, 0.65 * period))
        kept = meeting.copy()
        kept[ys[off], xs[off]] = 0
        away = cv2.distanceTransform(1 - kept, cv2.DIST_L2, 3)

    def band(width: float) -> Pixels:
        return cv2.convertScaleAbs((width + 0.5 - away).clip(0, 1), alpha=255)

    if kind > 0.9:
        _blend(picture, _ink(rng), band(reach + rng.uniform(1, 4)))
    mask = cv2.subtract(band(reach + rng.uniform(1.2, 3)), band(reach)) if 0.77 < kind <= 0.9 else band(reach)
    _blend(picture, _ink(rng), cv2.convertScaleAbs(mask, alpha=rng.choice((1, 1, 1, 0.6))))


def _strays(rng: Random, picture: Pixels) -> None:
    """Lines that are no borders: a fold, a grid, rivers."""
    mask = np.zeros(picture.shape[:2], np.uint8)
    for _ in range(rng.choice((0, 0, 0, 1, 1, 3))):
        at, lean = rng.randrange(DRAWN), rng.randint(-12, 12)
        ends = np.array([[at - lean, -5], [at + lean, DRAWN + 5]])[:, :: rng.choice((1, -1))]
        cv2.line(mask, ends[0].tolist(), ends[1].tolist(), rng.randint(60, 200), rng.randint(1, 3))
    _blend(picture, _ink(rng), mask)
    for _ in range(rng.choice((0, 0, 0, 0, 2, 4))):
        turns = rng.uniform(0, 6.3) + np.cumsum([rng.gauss(0, 0.5) for _ in range(rng.randint(8, 40))])
        river = np.cumsum(9 * np.column_stack([np.cos(turns), np.sin(turns)]), axis=0) + _anywhere(rng)
        cv2.polylines(picture, [river.astype(np.int32)], False, _colour(rng, 0.57, 0.5), 2, cv2.LINE_AA)


def _anywhere(rng: Random) -> Floats:
    return np.array([rng.uniform(0, DRAWN), rng.uniform(0, DRAWN)])


def _stamp(picture: Pixels, covered: Pixels, paint: Pixels | Colour, mask: Pixels, middle: Floats) -> None:
    left, top = (middle - np.array(mask.shape[::-1]) / 2).astype(int)
    part = np.s_[max(0, -top) : max(0, DRAWN - top), max(0, -left) : max(0, DRAWN - left)]
    if (mask := mask[part]).size:
        there = np.s_[max(0, top) : max(0, top) + mask.shape[0], max(0, left) : max(0, left) + mask.shape[1]]
        _blend(picture[there], paint if isinstance(paint, tuple) else paint[part].copy(), mask)
        np.maximum(covered[there], cv2.dilate(mask, np.ones((5, 5), np.uint8)), out=covered[there])


def _icons(rng: Random, supplies: Supplies, picture: Pixels, covered: Pixels) -> None:
    ink = _ink(rng) if rng.random() < 0.4 else None
    for _ in range(rng.choice((0, 0, 1, 3, 6, 12))):
        side = rng.choice((20, 28, 36, 50, 70))
        icon = cv2.resize(rng.choice(supplies.icons), (side, side), interpolation=cv2.INTER_AREA)
        _stamp(picture, covered, ink or icon[..., :3], icon[..., 3].copy(), _anywhere(rng))
    for _ in range(rng.choice((0, 0, 2, 5))):
        zigzag = np.array(
            [[12 * step, rng.uniform(8, 26) * (step % 2)] for step in range(rng.choice((3, 5)))]
        )
        points, colour = [(_anywhere(rng) + zigzag).astype(np.int32)], _colour(rng)
        for sheet, paint in ((picture, colour), (covered, (255, 255, 255))):
            cv2.polylines(sheet, points, False, paint, 2, cv2.LINE_AA)


def _names(
    rng: Random, supplies: Supplies, picture: Pixels, seats: Floats, covered: Pixels, leaders: Pixels
) -> None:
    names, scale = rng.choice(supplies.names), rng.uniform(0.62, 1.2)
    backing, ink, line_ink = rng.choice(("", "", "halo", "shadow", "plate", "plate")), _ink(rng), _ink(rng)
    behind = _colour(rng, value=0.95, saturation=0.15) if sum(ink) < 380 else _colour(rng, value=0.25)
    marker, pad, slant = _marker(rng), rng.randint(5, 11), rng.choice((0, 0, 0, 30))
    bend, tip, width = rng.choice("sssec"), rng.choice(("", "", "dot", "arrow")), rng.randint(2, 3)
    taken: list[Floats] = []
    placed: list[tuple[Pixels, Floats]] = []
    for seat in rng.sample(list(seats), min(len(seats), rng.randint(8, 22))):
        mask = np.pad(cv2.resize(rng.choice(names), None, fx=scale, fy=scale), pad)
        size, called_out = np.array(mask.shape[::-1]), rng.random() < 0.3
        turn = rng.uniform(0, 6.3)
        way = np.array([np.cos(turn), np.sin(turn)])
        middle = seat + np.array([0, (size[1] / 2 + 10) * (marker is not None)])
        if called_out:
            middle = seat + way * (rng.uniform(25, 190) + (size / 2 / (np.abs(way) + 1e-6)).min())
        box = np.concatenate([middle - size / 2, middle + size / 2])
        if any((each[:2] < box[2:]).all() and (each[2:] > box[:2]).all() for each in taken):
            continue
        taken.append(box)
        placed.append((mask, middle))
        if called_out:
            points = _leader(seat.clip(box[:2], box[2:]), seat, bend)
            for sheet, paint in ((picture, line_ink), (covered, (255,) * 3), (leaders, (255,) * 3)):
                cv2.polylines(sheet, [points.astype(np.int32)], False, paint, width - 1, cv2.LINE_AA)
                if tip == "dot":
                    cv2.circle(sheet, seat.astype(int).tolist(), 5, paint, -1, cv2.LINE_AA)
                elif tip == "arrow":
                    barbs = [seat, *(seat + 15 * way + side * way[::-1] * (1, -1) for side in (-6, 6))]
                    cv2.fillPoly(sheet, [np.array(barbs, np.int32)], paint, cv2.LINE_AA)
    for seat in seats if marker else ():
        for paint, mask in marker or ():
            _stamp(picture, covered, paint, mask, seat)
    for mask, middle in placed:
        under = np.zeros_like(mask)
        if backing == "plate":
            under[pad // 2 : -(pad // 2), pad // 2 : -(pad // 2)] = 255
            under = cv2.dilate(under, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (pad, pad)))
        elif backing:
            under = (
                cv2.dilate(mask, np.ones((5, 5), np.uint8)) if backing == "halo" else np.roll(mask, 2, (0, 1))
            )
        turn = rng.uniform(-slant, slant)
        for paint, each in ((behind, under), (ink, mask)):
            turned = np.asarray(Image.fromarray(each).rotate(turn, Image.Resampling.BILINEAR, expand=True))
            _stamp(picture, covered, paint, turned, middle)


def _leader(start: Floats, end: Floats, bend: str) -> Floats:
    """Straight, with an elbow, or curved."""
    way, steps = end - start, np.linspace(0, 1, 12)[:, None]
    if bend == "e":
        return np.array([start, start + way * (0.4, 0), end])
    return np.asarray(start + steps * way + (bend == "c") * 0.5 * steps * (1 - steps) * way[::-1] * (1, -1))


def _marker(rng: Random) -> list[tuple[Colour, Pixels]] | None:
    if rng.random() < 0.4:
        return None
    corners, radius, dent = rng.choice((3, 4, 10, 20, 20)), rng.uniform(6, 14), rng.choice((1, 1, 0.5))
    turns = np.arange(corners) * 2 * np.pi / corners
    radii = np.where(np.arange(corners) % 2 * (corners == 10), dent, 1)[:, None]
    parts = []
    for share in rng.choice(((1,), (1,), (1, 0.6))):
        shape = 16 + share * radius * radii * np.column_stack([np.sin(turns), -np.cos(turns)])
        mask = cv2.fillPoly(np.zeros((32, 32), np.uint8), [shape.astype(np.int32)], 255, cv2.LINE_AA)
        parts.append((_ink(rng), mask))
    return parts


def _photographed(rng: Random, picture: Pixels) -> Pixels:
    small: Floats = cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
    small = cv2.GaussianBlur(small, (0, 0), rng.uniform(0.3, 0.9) * rng.choice((1, 1, 1, 1.8)))
    glare = (_noise(rng, 2, SIDE).clip(0) * rng.choice((0, 0, 0, 0.3, 0.55)) + 0.03)[..., None]
    small = small * (rng.uniform(0.6, 1.1) * (1 - glare)) + 255 * glare
    small += np.dstack([_noise(rng, 150, SIDE) for _ in "rgb"]) * rng.uniform(0.5, 6)
    jpeg = cv2.imencode(
        ".jpg", small.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, rng.randint(70, 95)]
    )
    return np.asarray(cv2.imdecode(jpeg[1], cv2.IMREAD_COLOR))
