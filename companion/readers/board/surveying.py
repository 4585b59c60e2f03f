"""What the picture of a board says of its colours, borders and coasts, weighed against the estimated map."""

import math
from collections.abc import Mapping
from itertools import combinations, product

import cv2
import numpy as np

from companion.readers.board.clues import FAR, NUMBER, Clues
from companion.readers.board.fit import MAINLAND, MASS
from companion.readers.board.ground import Ground
from companion.readers.board.odds import Clue, networks
from companion.readers.board.seen import SURELY_NOT, Rgb, Spot, Survey, Territory
from companion.readers.board.segmenter import Segmented
from companion.ten_days import geography, rulebook
from companion.ten_days.cards import COLOURS, OCEANS, PARKS
from companion.ten_days.facts import Topic, fact_id
from companion.vision.arrays import Pixels

# How likely a fact is that the estimated map has, and one that it has not, where the picture is no guide.
ESTIMATED, UNESTIMATED = 0.8, 0.12
IN_DOUBT = 0.85  # the most that is said for a colour, if the five inks do not account for the land
PLAIN_LEAD = 0.95  # of the nearest ink over the next. Under glare, the wrong one has led by 0.75
LONG = 40  # pixels of a border that is believed though geography rules it out
HIDDEN = 0.03  # the least chance of a border that the picture cannot show
STRAIT = 60  # pixels of a gap over water, across which a board may join two territories
SPIT = 30  # and of a gap by the shore, where land that is thinner than its outline may join them
CORNER = 5  # and between two territories whose corners a line may hide
Pair = tuple[str, str]


def survey(picture: Pixels, pins: Mapping[str, Spot]) -> Survey:
    """`pins` has a spot for every park."""
    spots = {park: np.array(pins[park], float) for park in PARKS}
    return survey_of(Clues(Ground(Segmented(picture, spots), spots)))


def survey_of(clues: Clues) -> Survey:
    ground, shares, trust = clues.ground, clues.shares, 1.0 if clues.inked else IN_DOUBT
    open_pairs = open_borders(clues)
    borders = {pair: _unseen_border(clues, *pair) for pair in combinations(sorted(PARKS), 2)}
    coasts = {(park, ocean): _unseen_coast(park, ocean) for park, ocean in product(PARKS, OCEANS)}
    for kind, chances, asked in (
        ("border", borders, open_pairs),
        ("coast", coasts, open_coasts(clues)),
    ):
        chances.update(zip(asked, networks()[kind].chances(list(asked.values())), strict=True))
    borders |= {pair: max(borders[pair], HIDDEN) for pair, clue in open_pairs.items() if may_be_hidden(clue)}
    return Survey(
        {
            park: _territory(
                ground, park, shares.inks[park], clues.shown.get(park), clues.rings.get(park, []), trust
            )
            for park in PARKS
        },
        tuple(
            _colour(ground, (ground.inks == ink) & ground.bare & (shares.owners > 0))
            for ink in range(COLOURS)
        ),
        {pair: chance for pair, chance in borders.items() if chance > SURELY_NOT},
        {pair: chance for pair, chance in coasts.items() if chance > SURELY_NOT},
    )


def open_borders(clues: Clues) -> dict[Pair, Clue]:
    """Those that the rulebook and geography leave open, and of which the picture shows something."""
    return {
        (a, b): clues.border(a, b)
        for a, b in combinations(sorted(PARKS), 2)
        if (a in clues.shown or b in clues.shown)
        and not geography.cannot_border(a, b)
        and _told(Topic.BORDER, a, b) is None
    }


def open_coasts(clues: Clues) -> dict[Pair, Clue]:
    return {
        (park, ocean): clue
        for park, ocean in product(PARKS, OCEANS)
        if not geography.cannot_touch(park, ocean)
        and _told(Topic.COAST, park, ocean) is None
        and (clue := clues.coast(park, ocean))
    }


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
        return Territory((), ground.likeliest_ink(spot), 0.3)  # any patch there is a neighbour's
    kept = [ring for ring in sorted(rings, key=cv2.contourArea, reverse=True) if cv2.contourArea(ring) > 8]
    points = [(cv2.approxPolyDP(ring, 0.9, True).reshape(-1, 2) + 0.5) / ground.scale for ring in kept]
    misfit = ground.misfit(*shown)
    lead = (np.delete(misfit, ink).min() - misfit[ink]) / (np.delete(misfit, ink).min() + 0.01)
    confidence = min(trust, 0.5 + 0.49 * float(np.clip(lead / PLAIN_LEAD, 0, 1)))
    outlines = tuple(tuple(map(tuple, each.round(1).tolist())) for each in points if len(each) > 2)
    return Territory(outlines, int(misfit.argmin()), confidence)  # unsure, if its patch has another ink


def may_be_hidden(clue: Clue) -> bool:
    """Out of the photo, by water, or under a line. The odds never saw a board draw an island's links."""
    gap, water = math.expm1(clue["gap"]), math.expm1(clue["water"])
    wet = (water > gap / 2 and gap < STRAIT) or (clue["shore"] > 0 and gap < SPIT)
    near = gap < (FAR - 1 if clue["alone"] else CORNER)
    return bool(wet or near or (clue["untraced"] and (clue["cut"] or clue["estimated"])))


def _unseen_border(clues: Clues, a: str, b: str) -> float:
    if (told := _told(Topic.BORDER, a, b)) is not None:
        return told
    if geography.cannot_border(a, b):
        return 0.99 * bool(clues.shares.firm[NUMBER[a], NUMBER[b]] > LONG and MASS[a] == MASS[b])
    return ESTIMATED if b in geography.neighbours(a) else UNESTIMATED * (geography.steps(a, b) == 2)


def _unseen_coast(park: str, ocean: str) -> float:
    estimated = ocean in geography.oceans(park)
    if (told := _told(Topic.COAST, park, ocean)) is not None:
        return told
    if geography.cannot_touch(park, ocean):
        return 0
    if MASS[park] not in (MAINLAND, "Alaska"):
        return float(estimated)
    return ESTIMATED if estimated else UNESTIMATED


def _told(topic: Topic, first: str, second: str) -> float | None:
    key = fact_id(topic, first, second)
    fact = rulebook.STATED.get(key) or rulebook.INFERRED.get(key)
    return None if fact is None else float(bool(fact.value))
