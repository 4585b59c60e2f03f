"""What the picture of a board says of its colours, borders and coasts, weighed against the estimated map."""

import math
from collections.abc import Collection, Mapping
from itertools import combinations

import cv2
import numpy as np
from scipy.ndimage import find_objects

from companion.readers.board.fit import MAINLAND, MASS
from companion.readers.board.ground import OFF, Ground
from companion.readers.board.regions import contacts, grown
from companion.readers.board.seen import Rgb, Spot, Survey, Territory
from companion.readers.board.shores import shore_lengths
from companion.readers.board.territories import Shares, share_out
from companion.ten_days import geography, rulebook
from companion.ten_days.cards import COLOURS, OCEANS, PARKS
from companion.ten_days.facts import Topic, fact_id
from companion.vision.arrays import Pixels

LEAST_AREA = 12  # pixels: a territory that shows less than this was not seen
WORTH_NAMING = 0.02
# How likely a fact is that the estimated map has, and one that it has not, where the picture is no guide.
ESTIMATED, UNESTIMATED = 0.8, 0.12
IN_DOUBT = 0.85  # the most that is said for anything that rests on a doubtful territory
# Pixels, chosen on synthetic boards. A border is clear from so many:
SHORT = {False: 6, True: 3}  # between ground that is surely each park's, by whether neither is shaky
PLAIN, LONG = 12, 40  # between any of their ground; and where geography rules it out
# The rest are by whether the estimated map agrees.
NARROW, WIDE = (
    {False: 9, True: 12},
    30,
)  # of other territory between two that clearly do not touch; of anything
SHORE = {False: 55, True: 24}
MOST_UNINKED = 5  # pins on the mainland that stand in none of the five inks, before those are in doubt
UNWALLED = 6  # pixels of open ground between two parks, at which their pins may lie in one territory


def survey(picture: Pixels, pins: Mapping[str, Spot]) -> Survey:
    """`pins` has a spot for every park."""
    return survey_ground(Ground(picture, {park: np.array(pins[park], float) for park in PARKS}))


def survey_ground(ground: Ground) -> Survey:
    shares = share_out(ground)
    owners, inks = shares.owners, shares.inks
    shown: dict[str, tuple[Pixels, Pixels]] = {}
    rings: dict[str, list[Pixels]] = {}
    for number, (park, window) in enumerate(zip(PARKS, find_objects(owners, len(PARKS)), strict=True), 1):
        if window and ((mask := owners[window] == number) & ground.bare[window]).sum() >= LEAST_AREA:
            top, left = window[0].start, window[1].start
            rows, columns = np.nonzero(mask & ground.bare[window])
            shown[park] = rows + top, columns + left
            found = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
            rings[park] = [ring.reshape(-1, 2) + np.array([left, top], np.int32) for ring in found]
    counts = np.bincount([inks[park] for park in shown] or [0], minlength=COLOURS)
    if counts.min() == 0 or counts.max() > 0.55 * len(PARKS):  # these are not a board's five colours
        shown, rings = {}, {}
    rims = {park: np.concatenate(each) for park, each in rings.items()}
    sharing = ((shares.unwalled > UNWALLED) & ~np.eye(len(PARKS), dtype=bool)).any(axis=1)
    shaky = {
        park for park, shared in zip(PARKS, np.asarray(sharing), strict=True) if shared or park not in shown
    }
    edge = np.pad(grown(ground.unseen, 2)[2:-2, 2:-2], 2, constant_values=True)
    cut = {park for park, rim in rims.items() if edge[rim[:, 1], rim[:, 0]].any()}
    uninked = [
        p for p in PARKS if MASS[p] == MAINLAND and inks[p] == OFF and not edge[ground.index(ground.spots[p])]
    ]
    trust = 1.0 if len(uninked) <= MOST_UNINKED else IN_DOUBT
    borders = _borders(ground, shares, rims, shaky, cut)
    shores = shore_lengths(ground, rims)
    coasts = {
        (park, ocean): _coast(park, ocean, shores.get(park), park in shaky or trust < 1, park in cut)
        for park in PARKS
        for ocean in OCEANS
    }
    return Survey(
        {
            park: _territory(ground, park, inks[park], shown.get(park), rings.get(park, []), trust)
            for park in PARKS
        },
        tuple(_colour(ground, (ground.inks == ink) & ground.bare & (owners > 0)) for ink in range(COLOURS)),
        {pair: chance for pair, chance in borders.items() if chance >= WORTH_NAMING},
        {pair: chance for pair, chance in coasts.items() if chance >= WORTH_NAMING},
    )


def _colour(ground: Ground, where: Pixels) -> Rgb:
    pixels = ground.pixels[where][::7]
    red, green, blue = np.median(pixels, axis=0).astype(int).tolist() if len(pixels) else (128, 128, 128)
    return red, green, blue


def _territory(
    ground: Ground,
    park: str,
    ink: int,
    shown: tuple[Pixels, Pixels] | None,
    rings: list[Pixels],
    trust: float,
) -> Territory:
    spot = ground.spots[park]
    if shown is None:
        return Territory((), ground.likeliest_ink(spot) if ink == OFF else ink, 0.3)
    kept = [ring for ring in sorted(rings, key=cv2.contourArea, reverse=True) if cv2.contourArea(ring) > 8]
    points = [(cv2.approxPolyDP(ring, 0.9, True).reshape(-1, 2) + 0.5) / ground.scale for ring in kept]
    misfit = ground.misfit(*shown)
    lead = (np.delete(misfit, ink).min() - misfit[ink]) / (np.delete(misfit, ink).min() + 0.01)
    confidence = min(trust, 0.5 + 0.49 * float(np.clip(lead / 0.6, 0, 1)))
    return Territory(
        tuple(tuple(map(tuple, e.round(1).tolist())) for e in points if len(e) > 2), ink, confidence
    )


def _borders(
    ground: Ground, shares: Shares, rims: Mapping[str, Pixels], shaky: Collection[str], cut: Collection[str]
) -> dict[tuple[str, str], float]:
    number = {park: index for index, park in enumerate(PARKS)}
    lengths = contacts(shares.owners)
    points = {
        park: (rims[park][::2] if park in rims else ground.spots[park][None]) @ (1, 1j) for park in PARKS
    }
    chances = {}
    for a, b in combinations(sorted(PARKS), 2):
        estimated, i, j = b in geography.neighbours(a), number[a], number[b]
        length = lengths.get((min(i, j) + 1, max(i, j) + 1), 0)
        if (told := _told(Topic.BORDER, a, b)) is not None:
            chances[a, b] = told
        elif geography.cannot_border(a, b):
            chances[a, b] = 0.99 * (shares.firm[i, j] > LONG and MASS[a] == MASS[b])
        elif a not in rims and b not in rims:
            chances[a, b] = ESTIMATED if estimated else UNESTIMATED * (geography.steps(a, b) == 2)
        elif length and a in rims and b in rims:
            steady = a not in shaky and b not in shaky
            firm = (estimated or steady) and shares.firm[i, j] >= SHORT[steady]
            firm = firm or (steady and length >= PLAIN)
            chances[a, b] = 0.99 if firm else IN_DOUBT
        else:
            apart = np.abs(points[a][:, None] - points[b])
            near, far = np.unravel_index(apart.argmin(), apart.shape)
            gap = float(apart[near, far])
            unsure = shares.possible[i, j] or (a in cut and b in cut and (geography.steps(a, b) or 9) <= 2)
            unsure = unsure or ((a in shaky or b in shaky) and (estimated or gap < WIDE))
            unsure = unsure or not _parted(
                ground, shares, points[a].item(near), points[b].item(far), estimated
            )
            chance = _logistic(
                1.1 - 1.9 * math.log(gap + 2) + (2.5 if a in rims and b in rims else 4.5) * estimated
            )
            chances[a, b] = max(chance, 1 - IN_DOUBT) if unsure else min(chance, 0.05)
    return chances


def _parted(ground: Ground, shares: Shares, start: complex, end: complex, estimated: bool) -> bool:
    """Whether other territories plainly lie between the nearest points of two.

    To deny a true border is to call a win broken, so this asks for much. Print or water between them is not
    enough: it may hide a border, and an island's links are drawn in ways that cannot be read.
    """
    if (gap := abs(end - start)) > WIDE and not estimated:
        return True
    rows, columns = np.transpose(
        [ground.index(np.array([at.real, at.imag])) for at in np.linspace(start, end, 14)[1:-1]]
    )
    plain = (shares.owners[rows, columns] > 0) & ~ground.covered[rows, columns]
    return bool(plain.mean() * gap > NARROW[estimated] and (shares.owners[rows, columns] > 0).mean() > 0.8)


def _coast(park: str, ocean: str, shore: Mapping[str, float] | None, shaky: bool, cut: bool) -> float:
    estimated = ocean in geography.oceans(park)
    if (told := _told(Topic.COAST, park, ocean)) is not None:
        return told
    if geography.cannot_touch(park, ocean):
        return 0
    if MASS[park] not in (MAINLAND, "Alaska"):
        return float(estimated)
    if shore is None:
        return ESTIMATED if estimated else UNESTIMATED
    length = shore.get(ocean, 0)
    if not shaky and length > SHORE[estimated]:
        return 0.99
    # Alaska's inlets are too fine to be seen under names.
    if not (length or shaky or cut or MASS[park] == "Alaska"):
        return 0.01
    return min(max(_logistic(0.4 * length - 3.2 + 1.6 * estimated), 1 - IN_DOUBT), IN_DOUBT)


def _told(topic: Topic, first: str, second: str) -> float | None:
    key = fact_id(topic, first, second)
    fact = rulebook.STATED.get(key) or rulebook.INFERRED.get(key)
    return None if fact is None else float(bool(fact.value))


def _logistic(odds: float) -> float:
    return min(0.99, 1 / (1 + math.exp(min(-odds, 50))))
