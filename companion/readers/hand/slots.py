"""A row of cards as evenly spaced slots. The fit shows which slots hold no outline, and where they are."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from companion.vision.arrays import Floats, Quad
from companion.vision.geometry import area, facing, shared_area, sides, within
from companion.vision.reading import FoundCard

SLOTS = 5  # in a holder
PITCHES, USUAL_PITCH = (0.8, 1.5), 1.05  # card widths from one slot to the next
EMPTY_SLOT = 1.95  # a step that has room for a card, in card widths
MISFIT = 1.25  # an outline this much wider, narrower, taller or shorter than those around it is not a slot's


@dataclass(frozen=True)
class Row:
    """Cards in their order along `direction`."""

    cards: list[FoundCard]
    direction: Floats

    def turned(self) -> "Row":
        return Row(self.cards[::-1], -self.direction)

    def holders(self) -> "list[Row]":
        """A row of ten is two holders."""
        halves = [self.cards[:SLOTS], self.cards[SLOTS:]] if len(self.cards) == 2 * SLOTS else [self.cards]
        return [Row(half, self.direction) for half in halves]

    def span(self) -> tuple[float, float]:
        """Where it starts and ends along its direction."""
        along = np.concatenate([card.corners for card in self.cards]) @ self.direction
        return float(along.min()), float(along.max())

    def steps(self) -> list[float]:
        return [step(left, right, self.direction) for left, right in pairwise(self.cards)]

    def gaps(self) -> list[int]:
        """For each empty slot, how many cards come before it. The space between two full holders is none."""
        between = SLOTS * (len(self.cards) >= 2 * SLOTS)
        inside = {before: each for before, each in enumerate(self.steps(), 1) if before != between}
        usual = float(np.median(list(inside.values()) or [0]))
        return [before for before, each in inside.items() if each > max(EMPTY_SLOT, 1.6 * usual)]

    def misfits(self) -> list[FoundCard]:
        """Outlines of half a card, of two, or of one without its title's band."""
        sizes = np.log([sides(facing(card.corners, self.direction)) for card in self.cards])
        # Perspective changes sizes along a row, so each card is compared with the five around it.
        starts = np.clip(np.arange(len(sizes)) - SLOTS // 2, 0, max(0, len(sizes) - SLOTS))
        usual = np.array([np.median(sizes[start : start + SLOTS], axis=0) for start in starts])
        odd = np.abs(sizes - usual).max(axis=1) > np.log(MISFIT)
        return [card for card, is_odd in zip(self.cards, odd, strict=True) if is_odd]

    def free_slots(self, *, beyond: bool) -> list[Quad]:
        """The slots next to a well-fitting card that hold none; past the row's ends only if `beyond`."""
        misfits = self.misfits()
        fitting = replace(self, cards=[card for card in self.cards if card not in misfits])
        pitch = np.median(
            [each for each in fitting.steps() if PITCHES[0] < each < PITCHES[1]] or [USUAL_PITCH]
        )
        taken, slots = [facing(card.corners, self.direction) for card in fitting.cards], list[Quad]()
        first, last = (card.corners.mean(0) @ self.direction for card in (self.cards[0], self.cards[-1]))
        for quad in taken:
            # Moving the outline whole is steadier than following its perspective, which corners give poorly.
            left, right = within(quad, np.array([[0, 0.5], [1, 0.5]]))
            slack = 0.6 * float(np.linalg.norm(right - left))
            for slot in (quad - pitch * (right - left), quad + pitch * (right - left)):
                inside = first - slack < slot.mean(0) @ self.direction < last + slack
                if (inside or beyond) and sum(shared_area(slot, o) for o in taken + slots) < 0.35 * area(
                    slot
                ):
                    slots.append(slot.astype(np.float32))
        return slots


def step(left: FoundCard, right: FoundCard, direction: Floats) -> float:
    """From one card's middle to the other's, in their widths."""
    widths = [sides(facing(card.corners, direction))[0] for card in (left, right)]
    return 2 * abs(right.centre - left.centre) / sum(widths)
