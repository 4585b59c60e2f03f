"""A map that nobody has seen: our outlines, cut into territories round moved and evened-out seats."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from companion.training.boards.style import Style
from scipy.ndimage import find_objects

from companion.overlay.chart import drawn_chart
from companion.readers.board.fit import MAINLAND, MASS
from companion.readers.board.regions import contacts, grown
from companion.ten_days import geography, rulebook
from companion.ten_days.cards import COLOURS, OCEANS, PARKS
from companion.ten_days.facts import Topic
from companion.vision.arrays import Floats, Pixels

NAMES = list(PARKS)
SEA, ABROAD = len(NAMES), len(NAMES) + 1
DETAIL = 2.4  # pixels to a unit of our own map, which is 1000 wide
SIZE = (1120, 960)  # units, with the strip
SPECK = 4.3  # units across, about 2.5 mm: a border line would all but hide a scrap of land that is narrower
BAY = 60  # units from a buoy that are still its ocean: as far as the head of Puget Sound or Cook Inlet
STRIP = 830
MARGIN = (50, 10)
LARGE = (MAINLAND, "Alaska")
# For each arrangement, where the top left corners of Alaska, Hawai'i, Samoa and the Virgin Islands go.
INSETS = (
    ((20, 600), (320, 680), (490, 730), (945, 640)),
    ((175, 605), (15, 520), (25, 700), (950, 700)),
    ((15, 605), (310, 640), (475, 700), (955, 480)),
)
ISLANDS = ("Channel Islands", "Dry Tortugas", "Isle Royale")
TOLD = [*rulebook.STATED.values(), *rulebook.INFERRED.values()]
TOLD_BORDERS = {(min(f.subject), max(f.subject)) for f in TOLD if f.topic is Topic.BORDER}
TOLD_COASTS = {(f.subject[0], f.subject[1]): f.value for f in TOLD if f.topic is Topic.COAST}


@dataclass(frozen=True, eq=False)
class Truth:
    regions: Pixels
    """For each pixel of the flat board, a park's index in NAMES, SEA or ABROAD."""
    seats: Mapping[str, Floats]
    """A pixel well inside each territory."""
    colours: Mapping[str, int]
    """Colour 0 is the green."""
    borders: frozenset[tuple[str, str]]
    coasts: frozenset[tuple[str, str]]
    frames: Mapping[str, Floats]
    """Each inset's left, top, right and bottom, by its title."""


def draw_truth(style: Style, random: Random) -> Truth:
    noise, data = np.random.default_rng(random.getrandbits(32)), drawn_chart().data
    shifts = [
        (each, np.subtract(corner, each["frame"][:2]))
        for each, corner in zip(data["insets"], INSETS[style.insets], strict=True)
    ]

    def placed(points: Floats) -> Floats:
        for inset, shift in shifts:
            if (points[0] >= inset["frame"][:2]).all() and (points[0] <= inset["frame"][2:]).all():
                return np.asarray((points + shift) * DETAIL)
        return np.asarray((points + MARGIN) * DETAIL)

    frames = {each["title"]: (np.array(each["frame"]) + np.tile(by, 2)) * DETAIL for each, by in shifts}
    ground = np.full((int(SIZE[1] * DETAIL), int(SIZE[0] * DETAIL)), SEA, np.uint8)
    cv2.fillPoly(
        ground, [((ring + MARGIN) * DETAIL).astype(np.int32) for ring in _rings(data["abroad"])], ABROAD
    )
    for left, top, right, bottom in (frame.astype(int) for frame in frames.values()):
        ground[top:bottom, left:right] = SEA
    lands = sorted({MASS[park] for park in NAMES})
    seats = np.array([placed(np.array([data["parks"][park]["pin"]]))[0] for park in NAMES])
    of_land = np.array([lands.index(MASS[park]) for park in NAMES])
    for ring in map(placed, _rings(data["home"])):
        nearest = np.linalg.norm(ring[:, None] - seats, axis=2).min(axis=0).argmin()
        cv2.fillPoly(ground, [ring.astype(np.int32)], int(of_land[nearest]))
    for index, park in enumerate(NAMES):
        if park in ISLANDS or MASS[park] not in LARGE:
            axes = (int(random.uniform(10, 16) * DETAIL), int(random.uniform(8, 11) * DETAIL))
            cv2.ellipse(ground, seats[index].astype(int).tolist(), axes, 20, 0, 360, int(of_land[index]), -1)
    regions = _cut(ground, _seats(ground, seats, of_land, style, noise), of_land, 1)
    for crowded in np.flatnonzero(np.bincount(regions[::2, ::2].ravel())[:SEA] < (7 * DETAIL) ** 2):
        cv2.circle(regions, seats[crowded].astype(int).tolist(), int(10 * DETAIL), int(crowded), -1)
    regions = _bent(regions, ((70, style.wiggle / 5), (22, style.wiggle / 1.6), (5, 6)), noise)
    _absorb_specks(regions)
    touching = {pair for pair, length in contacts(regions).items() if length > DETAIL}
    borders = {(min(NAMES[a], NAMES[b]), max(NAMES[a], NAMES[b])) for a, b in touching if b < SEA}
    buoys = {ocean: [placed(np.array([at]))[0] for at in data["seas"][ocean]["buoys"]] for ocean in OCEANS}
    return Truth(
        regions,
        {park: _seat(regions == index, seats[index]) for index, park in enumerate(NAMES)},
        _colours(borders, style, random),
        frozenset(borders | TOLD_BORDERS),
        frozenset(_coasts(regions, buoys)),
        frames,
    )


def _rings(path: str) -> list[Floats]:
    return [np.array(ring.split(), float).reshape(-1, 2) for ring in path.replace("M", "").split("Z") if ring]


def _seats(
    ground: Pixels, start: Floats, of_land: Floats, style: Style, noise: np.random.Generator
) -> Floats:
    """Moved at random and evened out. Of several tries, the one that keeps most of the rulebook's borders."""
    step, tries = 8, []
    coarse = ground[::step, ::step]
    free = np.array([park not in ISLANDS and MASS[park] in LARGE for park in NAMES])
    apart = np.sort(np.linalg.norm(start[:, None] - start, axis=2), axis=1)[:, 1:4].mean(axis=1)
    ys, xs = np.indices(coarse.shape).reshape(2, -1) * step
    for _ in range(8):
        seats = start + noise.normal(0, 0.17, start.shape) * (apart * free)[:, None]
        for _ in range(3):
            cells = _cut(coarse, seats, of_land, step).ravel()
            counts = np.bincount(cells, minlength=SEA)[:SEA]
            middles = np.column_stack([np.bincount(cells, v, SEA)[:SEA] / counts.clip(1) for v in (xs, ys)])
            seats += (middles - seats) * (0.1 + 0.7 * style.evenness) * (free & (counts > 0))[:, None]
        cells = _cut(coarse, seats, of_land, step)
        met = {tuple(sorted((NAMES[a], NAMES[b]))) for a, b in contacts(cells) if b < SEA}
        smallest = np.bincount(cells.ravel(), minlength=SEA)[:SEA].min()
        tries.append(((smallest >= 12, len(met & TOLD_BORDERS)), seats))
    return np.asarray(max(tries, key=lambda each: each[0])[1])


def _cut(ground: Pixels, seats: Floats, of_land: Floats, step: int) -> Pixels:
    regions = ground.copy()
    for land in np.unique(of_land):
        parks, cells = np.flatnonzero(of_land == land), np.zeros_like(ground)
        diagram = cv2.Subdiv2D((-9000, -9000, 18000, 18000))
        diagram.insert((seats[parks] / step).tolist())
        for park, facet in zip(parks, diagram.getVoronoiFacetList([])[0], strict=True):
            cv2.fillConvexPoly(cells, np.asarray(facet).round().astype(np.int32), int(park))
        np.copyto(regions, cells, where=ground == land)
    return regions


def _bent(regions: Pixels, waves: tuple[tuple[int, float], ...], noise: np.random.Generator) -> Pixels:
    height, width = regions.shape
    moves = np.zeros((height // 4, width // 4, 2), np.float32)
    for cells, reach in waves:
        wave = noise.normal(0, reach * DETAIL, (cells, cells, 2)).astype(np.float32)
        moves += cv2.resize(wave, moves.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    xs, ys = cv2.split(cv2.resize(moves, (width, height)))
    xs, ys = xs + np.arange(width, dtype=np.float32), ys + np.arange(height, dtype=np.float32)[:, None]
    return cv2.remap(regions, xs, ys, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)


def _absorb_specks(regions: Pixels) -> None:
    """Give each speck that lies apart from its park to a territory that it touches, as a map maker would."""
    for park, (rows, columns) in enumerate(find_objects(regions + 1, SEA)):
        window = regions[max(0, rows.start - 1) : rows.stop + 1, max(0, columns.start - 1) : columns.stop + 1]
        count, pieces, boxes, _ = cv2.connectedComponentsWithStats((window == park).view(np.uint8))
        for number in set(range(1, count)) - {1 + boxes[1:, cv2.CC_STAT_AREA].argmax()}:
            if 2 * _deepest(piece := pieces == number)[1] < SPECK * DETAIL:
                around = window[grown(piece, 1) & ~piece]
                if (parks := around[around < SEA]).size:
                    window[piece] = np.bincount(parks).argmax()


def _seat(territory: Pixels, real: Floats) -> Floats:
    """Between the park's real place and the depth of its territory, as near the former as there is room."""
    depth, room = _deepest(territory)
    for share in (0.5, 0.25):
        x, y = spot = (depth + share * (real - depth)).astype(int)
        reach = int(min(0.6 * room, 9 * DETAIL))
        if territory[y - reach : y + reach + 1, x - reach : x + reach + 1].all():
            return np.asarray(spot, float)
    return depth


def _coasts(regions: Pixels, buoys: Mapping[str, list[Floats]]) -> set[tuple[str, str]]:
    """Lakes have no buoys, so their shores are no coasts."""
    coasts = set()
    for ocean, spots in buoys.items():
        water = np.zeros_like(regions)
        for spot in spots:
            cv2.circle(water, spot.astype(int).tolist(), int(BAY * DETAIL), 1, -1)
        shores = contacts(np.where((regions == SEA) & (water == 0), ABROAD, regions))
        coasts |= {(NAMES[a], ocean) for (a, b), length in shores.items() if b == SEA and length > 4 * DETAIL}
    # An inset may lie within reach of the other ocean's buoys.
    coasts = {each for each in coasts if MASS[each[0]] == MAINLAND or not geography.cannot_touch(*each)}
    coasts |= {(park, ocean) for park in ISLANDS for ocean in geography.oceans(park)}
    return {each for each in coasts | set(TOLD_COASTS) if TOLD_COASTS.get(each, True)}


def _colours(borders: set[tuple[str, str]], style: Style, random: Random) -> dict[str, int]:
    colours = {"Kenai Fjords": 0, "Great Smoky Mountains": 0}
    colours["Joshua Tree"] = colours["Congaree"] = random.randrange(1, COLOURS)
    near = {park: [b if a == park else a for a, b in borders if park in (a, b)] for park in NAMES}
    for park in sorted(
        random.sample(NAMES, len(NAMES)), key=lambda p: -len(near[p]) * style.unlike_neighbours
    ):
        used, beside = list(colours.values()), [colours.get(other) for other in near[park]]
        costs = [
            used.count(colour) + random.uniform(0, 5) + 100 * style.unlike_neighbours * beside.count(colour)
            for colour in range(COLOURS)
        ]
        colours.setdefault(park, int(np.argmin(costs)))
    return colours


def _deepest(mask: Pixels) -> tuple[Floats, float]:
    """The x and y of the pixel farthest inside a mask that is not empty, and how far inside it is."""
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    window = np.pad(mask[top : top + height, left : left + width], 1).view(np.uint8)
    _, depth, _, (x, y) = cv2.minMaxLoc(cv2.distanceTransform(window, cv2.DIST_L2, 3))
    return np.array([left + x - 1, top + y - 1], float), depth
