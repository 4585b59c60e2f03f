"""What the picture of a board says of its colours, borders and coasts, weighed against the estimated map."""

import math
from collections.abc import Mapping
from itertools import combinations

import cv2
import numpy as np

from companion.readers.board.fit import MAINLAND, MASS
from companion.readers.board.ground import OFF, Ground
from companion.readers.board.regions import contacts, grown
from companion.readers.board.seen import Rgb, Spot, Survey, Territory
from companion.readers.board.shores import shore_lengths
from companion.readers.board.territories import share_out
from companion.ten_days import geography, rulebook
from companion.ten_days.cards import COLOURS, OCEANS, PARKS
from companion.ten_days.facts import Topic, fact_id
from companion.vision.arrays import Floats, Pixels

LEAST_AREA = 80  # pixels: a territory that shows less than this was not seen
WORTH_NAMING = 0.02
# How likely a fact is that the estimated map has, and one that it has not, where the picture is no guide.
ESTIMATED, UNESTIMATED = 0.8, 0.12


def survey(picture: Pixels, pins: Mapping[str, Spot]) -> Survey:
    """`pins` has a spot for every park."""
    ground = Ground(picture, {park: np.array(pins[park], float) for park in PARKS})
    owners, inks = share_out(ground)
    masks = {park: owners == number for number, park in enumerate(PARKS, 1)}
    seen = {park: mask for park, mask in masks.items() if np.count_nonzero(mask & ground.bare) >= LEAST_AREA}
    shares = np.bincount([inks[park] for park in seen] or [0], minlength=COLOURS)
    if shares.min() == 0 or shares.max() > 0.55 * len(PARKS):  # these are not a board's five colours
        seen = {}
    territories = {park: _territory(ground, park, inks[park], seen.get(park)) for park in PARKS}
    borders = _borders(ground, owners, seen)
    shores = shore_lengths(ground, seen, owners == 0)
    coasts = {(park, ocean): _coast(park, ocean, shores.get(park)) for park in PARKS for ocean in OCEANS}
    return Survey(
        territories,
        tuple(_colour(ground, (ground.inks == ink) & ground.bare & (owners > 0)) for ink in range(COLOURS)),
        {pair: chance for pair, chance in borders.items() if chance >= WORTH_NAMING},
        {pair: chance for pair, chance in coasts.items() if chance >= WORTH_NAMING},
    )


def _colour(ground: Ground, where: Pixels) -> Rgb:
    pixels = ground.pixels[where][::7]
    red, green, blue = np.median(pixels, axis=0).astype(int).tolist() if len(pixels) else (128, 128, 128)
    return red, green, blue


def _territory(ground: Ground, park: str, ink: int, mask: Pixels | None) -> Territory:
    spot = ground.spots[park]
    if mask is None:
        y, x = ground.index(spot)
        near = np.zeros(ground.shape, bool)
        near[max(0, y - 8) : y + 9, max(0, x - 8) : x + 9] = True
        return Territory((), int(ground.misfit(near).argmin()) if ink == OFF else ink, 0.3)
    rings = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    kept = [ring for ring in sorted(rings, key=cv2.contourArea, reverse=True) if cv2.contourArea(ring) > 30]
    points = [(cv2.approxPolyDP(ring, 1.2, True).reshape(-1, 2) + 0.5) / ground.scale for ring in kept]
    misfit = ground.misfit(mask & ground.bare)
    lead = (np.delete(misfit, ink).min() - misfit[ink]) / (np.delete(misfit, ink).min() + 0.01)
    # A pin that stands near another ink may be meant for it.
    confidence = (0.5 + 0.49 * float(np.clip(lead / 0.6, 0, 1))) * (
        1 if ground.ink_at(spot, 18) == ink else 0.8
    )
    return Territory(
        tuple(tuple(map(tuple, e.round(1).tolist())) for e in points if len(e) > 2), ink, confidence
    )


def _borders(ground: Ground, owners: Pixels, seen: Mapping[str, Pixels]) -> dict[tuple[str, str], float]:
    """The weights are a logistic regression's, on synthetic boards, rounded."""
    number = {park: index for index, park in enumerate(PARKS, 1)}
    lengths = contacts(owners)
    # Under print, a border is only a guess at how the lines go on.
    shown = contacts(owners, grown(ground.bare, 4).astype(np.float32))
    rims = {park: _rim(seen[park]) if park in seen else ground.spots[park][None] @ (1, 1j) for park in PARKS}
    alone = {park for park in seen if not any(number[park] in pair and pair[0] for pair in lengths)}
    chances = {}
    for a, b in combinations(sorted(PARKS), 2):
        if geography.cannot_border(a, b):
            continue
        estimated, pair = b in geography.neighbours(a), (min(number[a], number[b]), max(number[a], number[b]))
        if (told := _told(Topic.BORDER, a, b)) is not None:
            chance = told
        else:
            gap = 0.0 if pair in lengths else float(np.abs(rims[a][:, None] - rims[b]).min())
            if a not in seen and b not in seen:
                chance = ESTIMATED if estimated else UNESTIMATED * (geography.steps(a, b) == 2)
            elif a not in seen or b not in seen:
                chance = _logistic(-1 - gap / 30 + 3 * estimated)
            elif pair in lengths:
                chance = _logistic(
                    math.log1p(lengths[pair]) + 0.5 * math.log1p(shown[pair]) - 1.8 + 2 * estimated
                )
            else:
                chance = _logistic(2.4 - 1.9 * math.log(gap + 4) + 2.5 * estimated)
            # An island's links are drawn in ways that the picture cannot be read for.
            chance = max(chance, 0.4 * (estimated and bool(alone & {a, b})))
        chances[a, b] = chance
    return chances


def _rim(mask: Pixels) -> Floats:
    rings = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    return np.asarray(np.concatenate(rings).reshape(-1, 2)[::5] @ (1, 1j), np.complex64)


def _coast(park: str, ocean: str, shore: Mapping[str, float] | None) -> float:
    estimated = ocean in geography.oceans(park)
    if (told := _told(Topic.COAST, park, ocean)) is not None:
        return told
    if geography.cannot_touch(park, ocean):
        return 0
    if MASS[park] not in (MAINLAND, "Alaska"):
        return float(estimated)
    if shore is None:
        return ESTIMATED if estimated else UNESTIMATED
    return _logistic(0.2 * shore.get(ocean, 0) - 3.2 + (1.6 if MASS[park] == MAINLAND else 3.6) * estimated)


def _told(topic: Topic, first: str, second: str) -> float | None:
    key = fact_id(topic, first, second)
    fact = rulebook.STATED.get(key) or rulebook.INFERRED.get(key)
    return None if fact is None else float(bool(fact.value))


def _logistic(odds: float) -> float:
    return min(0.99, 1 / (1 + math.exp(min(-odds, 50))))
