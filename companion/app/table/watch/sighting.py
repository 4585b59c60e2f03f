"""Whether a still frame of the strip calls for a verdict. Pure functions over what the watch remembers."""

from dataclasses import dataclass, replace
from enum import Enum

import cv2
import numpy as np

from companion.readers.hand import strip_scene as scene
from companion.readers.hand.strip import SeenStrip
from companion.ten_days import DAYS
from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import straighten

PATIENCE = 12.0  # seconds. No hand keeps quite still for so long, so what does is part of the table
LEAST_NAMED = DAYS // 2  # with fewer, the cards are face down or too far, and a checklist would be no help
FEW = 3  # cards that may be left on a strip that counts as cleared
GONE = 0.35  # the share of the shown cards' cells that must have changed, since blur hides cards too
PRINT = (8, 12)  # a card's fingerprint, in cells
# Likeness of fingerprints in the synthetic designs: one card in two lights 0.8 or more, and under
# strong glare 0.42 or more; two cards 0.1 at the median. The lower limit is for a card that is not sure.
ALIKE, ALIKE_UNSURE = 0.6, 0.3
SHADOW = 0.06  # of a card: the rim around it that belongs to it
OVERSIZE = 1.08  # an outline this much taller than the others has taken in something else


class Sees(Enum):
    CARDS = "cards"
    """Other than ten."""
    HAND = "hand"
    DARK = "dark"
    ILLEGIBLE = "illegible"
    NEW = "new"
    """Ten cards that call for a verdict."""
    SHOWN = "shown"
    BUSY = "busy"
    """The frame was dropped unread."""
    SEARCHING = "searching"
    """No strip has been found yet."""
    FOUND = "found"
    """The strip, for the first time or in a new place. Nothing on it has been judged."""


@dataclass(frozen=True)
class Sighting:
    sees: Sees
    cards: int = 0
    again: float | None = None
    """Seconds after which the same scene is worth sending again."""


@dataclass(frozen=True, eq=False)
class LastSeen:
    """The cards of the last verdict."""

    names: tuple[str | None, ...]
    sure: tuple[bool, ...]
    prints: Pixels
    grid: Pixels


@dataclass(frozen=True, eq=False)
class Memory:
    board: Pixels
    """The grid of the bare strip, as far as it has been seen."""
    former: Pixels
    """The same before something came to stay, in case it was a patient hand after all."""
    shown: LastSeen | None = None

    @staticmethod
    def blank(shown: LastSeen | None = None) -> "Memory":
        return Memory(scene.UNSEEN, scene.UNSEEN, shown)


def sight(memory: Memory, flat: Pixels, seen: SeenStrip, still: float) -> tuple[Sighting, Memory]:
    """What the frame `flat` shows, having held `still` for so many seconds, and what to remember of it."""
    grid, cards, outlines = scene.coarse(flat), seen.hand.cards, seen.outlines
    named = sum(card.name is not None for card in cards)
    legible = any(card.sure for card in cards)
    if not legible and scene.veiled(grid, memory.board):
        return Sighting(Sees.HAND), memory
    gone = memory.shown is None or _gone(memory.shown, grid)
    if gone and not legible and not _known_under(memory.board, flat, outlines):
        cards, outlines = (), ()  # a first look at a strip whose slots are illustrated
    bare = ~scene.cells_of(_trimmed(outlines), flat, SHADOW)
    unlike_former = scene.changed(grid, memory.former, bare) | ~scene.known(memory.former)
    things = scene.things(scene.changed(grid, memory.board, bare) & unlike_former & bare, ~bare)
    if things.any():
        doubted = [quad for quad, card in zip(outlines, cards, strict=True) if not card.sure]
        hiding = (things.any(axis=0) & scene.cells_of(doubted, flat, 0).any(axis=0)).any()
        may_stay = len(cards) in (0, DAYS) and not hiding
        if not may_stay or still < PATIENCE:
            return Sighting(Sees.HAND, len(cards), PATIENCE - still if may_stay else None), memory
        memory = replace(memory, former=memory.board)
    elif gone and named <= FEW:
        memory = replace(memory, shown=None)
    # On a strip that is neither full nor empty, what looks bare may be a card that was missed.
    surely_bare = bare if len(cards) == DAYS or (gone and not cards) else bare & scene.MARGINS
    memory = replace(memory, board=scene.updated(memory.board, grid, surely_bare))
    if len(seen.outlines) >= DAYS - FEW and (named < LEAST_NAMED or not legible):
        return Sighting(Sees.ILLEGIBLE, len(seen.outlines)), memory
    if len(cards) != DAYS:
        return Sighting(Sees.CARDS, len(cards)), memory
    now = shown(flat, seen)
    places = (scene.cells_of([quad], flat, 0) for quad in seen.outlines)
    if memory.shown is None or any(_replaced(memory.shown, now, *each) for each in enumerate(places)):
        return Sighting(Sees.NEW, DAYS), replace(memory, shown=now)
    return Sighting(Sees.SHOWN, DAYS), replace(memory, shown=replace(memory.shown, grid=grid))


def shown(flat: Pixels, seen: SeenStrip) -> LastSeen:
    pictures = [straighten(flat, quad, 8 * PRINT[0], 8 * PRINT[1]) for quad in seen.outlines]
    return LastSeen(
        tuple(card.name for card in seen.hand.cards),
        tuple(card.sure for card in seen.hand.cards),
        np.stack([cv2.resize(picture, PRINT, interpolation=cv2.INTER_AREA) for picture in pictures]),
        scene.coarse(flat),
    )


def _replaced(before: LastSeen, now: LastSeen, day: int, place: scene.Cells) -> bool:
    """Whether another card lies on this day, and not the same one read better or worse."""
    likeness = scene.likeness(before.prints[day], now.prints[day])
    if now.names[day] is not None and now.names[day] == before.names[day]:
        return False
    if now.sure[day]:
        return likeness < ALIKE or before.sure[day]
    # In poor light its outline may be astray, so the place itself must have changed too.
    changed = scene.changed(now.grid, before.grid, scene.MARGINS)
    return likeness < ALIKE_UNSURE and bool(changed[place].sum() > GONE * place.sum())


def _gone(shown: LastSeen, grid: Pixels) -> bool:
    return bool(scene.changed(grid, shown.grid, scene.MARGINS)[~scene.MARGINS].mean() > GONE)


def _known_under(board: Pixels, flat: Pixels, outlines: tuple[Quad, ...]) -> bool:
    under = scene.cells_of(outlines, flat, 0)
    return bool(scene.known(board)[under].sum() > under.sum() / 2)


def _trimmed(outlines: tuple[Quad, ...]) -> list[Quad]:
    """The finder may outline a card together with the fingers on it, which would hide them."""
    spans = np.array([(quad[:2, 1].mean(), quad[2:, 1].mean()) for quad in outlines]).reshape(-1, 2)
    top, bottom = np.median(spans, axis=0) if outlines else (0, 0)
    return [
        np.clip(quad, (0, top), (np.inf, bottom)) if foot - head > OVERSIZE * (bottom - top) else quad
        for quad, (head, foot) in zip(outlines, spans, strict=True)
    ]
