"""What the picture of a board says of its colours, borders and coasts, weighed against the estimated map."""

import math
from collections.abc import Mapping
from itertools import combinations, product

import cv2
import numpy as np

from companion.readers.board.borders import NUMBER, Look, chances, planes_of
from companion.readers.board.clues import Clues
from companion.readers.board.colours import colour_clues
from companion.readers.board.fit import MASS
from companion.readers.board.ground import Ground
from companion.readers.board.odds import Clue, networks
from companion.readers.board.rims import RIMS
from companion.readers.board.seen import SURELY_NOT, Rgb, Spot, Survey, Territory
from companion.readers.board.segmenter import Segmented
from companion.ten_days import geography, rulebook
from companion.ten_days.cards import COLOURS, OCEANS, PARKS
from companion.ten_days.facts import Topic, fact_id
from companion.vision.arrays import Pixels

# How likely a fact is that the estimated map has, and one that it has not, where the picture is no guide.
ESTIMATED, UNESTIMATED = 0.8, 0.12
IN_DOUBT = 0.85  # the most that is said for a colour or a border, where the land is not accounted for
NEARBY = 50  # pixels of a gap, beyond which only the estimated neighbours are looked at
LONG = 40  # pixels of a contact that is looked at though geography rules it out
HIDDEN = 0.03  # the least chance of what may lie out of view, or be drawn as a link across the water
LINK = 80  # pixels that such a link may span between estimated neighbours, and less between others
Pair = tuple[str, str]


def survey(picture: Pixels, pins: Mapping[str, Spot]) -> Survey:
    """`pins` has a spot for every park."""
    spots = {park: np.array(pins[park], float) for park in PARKS}
    return survey_of(Clues(Ground(Segmented(picture, spots), spots)))


def survey_of(clues: Clues) -> Survey:
    ground, shares = clues.ground, clues.shares
    looks, shores, inks = open_borders(clues), open_coasts(clues), colour_clues(ground, clues.shown)
    borders = {pair: _unseen_border(clues, *pair) for pair in combinations(sorted(PARKS), 2)}
    beyond = (park for park in PARKS if not ground.shows(ground.spots[park]))
    greedy = {other for park in beyond for other in geography.neighbours(park)}
    planes = planes_of(ground, clues.owners)
    for pair, chance in zip(looks, chances(planes, [*looks.values()]), strict=True):
        island = not all(clues.touching[NUMBER[park]].any() for park in pair)
        borders[pair] = max(chance, HIDDEN * (island and looks[pair].gap < LINK / looks[pair].steps))
        # Land whose pin is out of view may go to a neighbour of its colour, and its borders with it.
        if looks[pair].steps > 1 and not greedy.isdisjoint(pair):
            borders[pair] = min(borders[pair], IN_DOUBT)
    coasts = {(park, ocean): _unseen_coast(park, ocean) for park, ocean in product(PARKS, OCEANS)}
    coasts.update(zip(shores, chances(planes, [*shores.values()]), strict=True))
    # Where territories run out of the photo, they may meet, or reach the sea, beyond it.
    borders |= {pair: max(borders[pair], HIDDEN) for pair in borders if _may_meet_beyond(clues, *pair)}
    coasts |= {pair: max(coasts[pair], HIDDEN) for pair in _unsettled_coasts(clues) if pair[0] in clues.cut}
    return Survey(
        {park: _territory(clues, park, inks.get(park)) for park in PARKS},
        tuple(
            _colour(ground, (ground.inks == ink) & ground.bare & (shares.owners > 0))
            for ink in range(COLOURS)
        ),
        {pair: chance for pair, chance in borders.items() if chance > SURELY_NOT},
        {pair: chance for pair, chance in coasts.items() if chance > SURELY_NOT},
    )


def _may_meet_beyond(clues: Clues, a: str, b: str) -> bool:
    cut, unseen = len(clues.cut & {a, b}), len({a, b} - clues.shown.keys())
    if not cut or cut + unseen < 2 or geography.cannot_border(a, b) or _told(Topic.BORDER, a, b) is not None:
        return False
    return (geography.steps(a, b) or math.inf) <= 2 + unseen


def open_borders(clues: Clues) -> dict[Pair, Look]:
    """Those that the rulebook and geography leave open, and that the picture may show."""

    def reach(a: str, b: str) -> float:
        return math.inf if geography.steps(a, b) == 1 or {a, b} <= clues.cut else NEARBY

    return {
        (a, b): look
        for a, b in combinations(sorted(PARKS), 2)
        if (a in clues.shown or b in clues.shown) and MASS[a] == MASS[b] and _told(Topic.BORDER, a, b) is None
        if not geography.cannot_border(a, b) or clues.touching[NUMBER[a], NUMBER[b]] > LONG
        if clues.least_gap(a, b) < reach(a, b) and (look := clues.look(a, b)).gap < reach(a, b)
    }


def open_coasts(clues: Clues) -> dict[Pair, Look]:
    return {
        (park, ocean): clues.look(park, ocean)
        for park, ocean in _unsettled_coasts(clues)
        if ocean in clues.oceans
    }


def _unsettled_coasts(clues: Clues) -> list[Pair]:
    """Of the territories that were seen, on the mainland or in Alaska."""
    return [
        (park, ocean)
        for park, ocean in product(clues.shown, OCEANS)
        if MASS[park] in RIMS
        and not geography.cannot_touch(park, ocean)
        and _told(Topic.COAST, park, ocean) is None
    ]


def _colour(ground: Ground, where: Pixels) -> Rgb:
    pixels = ground.pixels[where][::7]
    red, green, blue = np.median(pixels, axis=0).astype(int).tolist() if len(pixels) else (128, 128, 128)
    return red, green, blue


def _territory(clues: Clues, park: str, inks: list[Clue] | None) -> Territory:
    ground = clues.ground
    if inks is None:
        return Territory((), ground.likeliest_ink(ground.spots[park]), 0.3)  # any patch is a neighbour's
    rings = sorted(clues.rings[park], key=cv2.contourArea, reverse=True)
    kept = [ring for ring in rings if cv2.contourArea(ring) > 8]
    points = [(cv2.approxPolyDP(ring, 0.9, True).reshape(-1, 2) + 0.5) / ground.scale for ring in kept]
    outlines = tuple(tuple(map(tuple, each.round(1).tolist())) for each in points if len(each) > 2)
    odds = networks()["colour"].chances(inks)
    return Territory(outlines, int(np.argmax(odds)), min(max(odds), 1 if clues.inked else IN_DOUBT))


def _unseen_border(clues: Clues, a: str, b: str) -> float:
    if (told := _told(Topic.BORDER, a, b)) is not None:
        return told
    if geography.cannot_border(a, b) or (a in clues.shown and b in clues.shown):
        return 0
    return ESTIMATED if b in geography.neighbours(a) else UNESTIMATED * (geography.steps(a, b) == 2)


def _unseen_coast(park: str, ocean: str) -> float:
    estimated = ocean in geography.oceans(park)
    if (told := _told(Topic.COAST, park, ocean)) is not None:
        return told
    if geography.cannot_touch(park, ocean):
        return 0
    if MASS[park] not in RIMS:
        return float(estimated)
    return ESTIMATED if estimated else UNESTIMATED


def _told(topic: Topic, first: str, second: str) -> float | None:
    key = fact_id(topic, first, second)
    fact = rulebook.STATED.get(key) or rulebook.INFERRED.get(key)
    return None if fact is None else float(bool(fact.value))
