"""Following a call-out's leader: a thin line from beside a name, straight or in a few legs, to a dead end."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.readers.board.ground import OFF, Ground
from companion.readers.board.segmenter import STRIDE
from companion.vision.arrays import Floats, Pixels

LONGEST, SHORTEST = 330, 5  # pixels in a leg
LEGS = 4
STARTS = 6
BESIDE = 3  # a line is thin if the ground is bare this far to either side
GAP, HIDDEN = -1.3, -0.12  # what a pixel adds to a leg where the line is missing, or cannot be seen; else 1
ANGLES = np.radians(np.arange(0, 360, 1.5))
WAYS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Leader:
    end: Floats
    doubt: float
    """0 for a plain line to a dead end, and 1 or more for what may well be a border."""


class Tracer:
    """It works on the ground's `detail`, but is asked and answers in the ground's own pixels."""

    def __init__(self, ground: Ground, lettered: Pixels) -> None:
        self._ground, self._lettered = ground, ground.in_detail(lettered)
        self._least = max(2.2 * ground.grain, 0.03)
        marked = (ground.in_detail(ground.leaders) > 0.3) * np.float32(2 * self._least)
        self._strength = np.maximum(ground.strength, marked, out=marked)
        self._border = ground.in_detail(ground.walls) > 0.3
        self._hidden = (self._lettered | self._border).view(np.uint8)

    def leaders(self, box: Floats) -> list[Leader]:
        """What may be the leaders of a name with this outline. Each bend is given too, as a doubtful end."""
        found: list[Leader] = []
        box = STRIDE * box
        middle, size = box.mean(axis=0), np.ptp(box, axis=0)
        for start in self._starts(box):
            # Carried backwards, a leader meets its name.
            behind = start - WAYS[:, None] * np.array([8, 14, 22])[:, None]
            ways = WAYS[(np.abs(behind - middle) < size / 2 + 2).all(axis=2).any(axis=1)]
            ways = ways[ways @ ((start - middle) / size**2) > 0]
            total = 0.0
            for _ in range(LEGS):
                leg = self._leg(start, ways)
                if leg is None:
                    break
                end, way, score = leg
                total += score
                found.append(Leader(end / STRIDE, 0.6 * self._onwards(end, way) + 2 / total))
                start, ways = end, WAYS[WAYS @ way > -0.1]
        return found

    def joins(self, starts: Floats, ends: Floats) -> Floats:
        """Which of these pairs of points have a straight line drawn between them, of its own."""
        points = STRIDE * np.linspace(starts, ends, 24, axis=1)
        way = ends - starts
        aside = (way[:, ::-1] * (1, -1) / np.linalg.norm(way, axis=1, keepdims=True).clip(1))[:, None]
        on = np.max([_sample(self._strength, points + shift * aside) for shift in (-1.2, 0, 1.2)], axis=0)
        inked, shown = on > self._least, _sample(self._hidden, points) == 0
        return np.asarray((inked.mean(axis=1) > 0.85) & ((inked & shown).mean(axis=1) > 0.45))

    def _starts(self, box: Floats) -> list[Floats]:
        """Where print crosses a ring round the name, close to it or a little way off."""
        starts: list[Floats] = []
        for margin in (2, 9):
            outwards = box + margin * np.sign(box - box.mean(axis=0))
            sides = zip(outwards, np.roll(outwards, -1, axis=0), strict=True)
            ring = np.concatenate([np.linspace(a, b, int(np.linalg.norm(b - a)) + 1) for a, b in sides])
            ink = _sample(self._strength, ring[None])[0]
            ink *= _sample(self._hidden, ring[None])[0] == 0
            peaks = np.flatnonzero((ink > self._least) & (ink >= np.roll(ink, 1)) & (ink > np.roll(ink, -1)))
            starts += list(ring[peaks[np.argsort(-ink[peaks])[:STARTS]]])
        return starts

    def _leg(self, start: Floats, ways: Floats) -> tuple[Floats, Floats, float] | None:
        """The end, the direction and the score of the best straight line from `start`."""
        if not len(ways):
            return None
        first = self._scores(start, ways[::3], 16)[:, -1]
        if first.max() < -3:
            return None
        ways = ways[np.argsort(-first.repeat(3)[: len(ways)], kind="stable")[:36]]
        totals = self._scores(start, ways, 60)
        if totals[:, 45:].max() > 12:
            totals = self._scores(start, ways, LONGEST)
        # A line that has long been lost is not taken up again.
        totals[np.maximum.accumulate(np.maximum.accumulate(totals, axis=1) - totals > 14, axis=1)] = -1
        way, steps = np.unravel_index(totals.argmax(), totals.shape)
        score = float(totals[way, steps])
        return (start + ways[way] * (steps + 1), ways[way], score) if score >= SHORTEST else None

    def _scores(self, start: Floats, ways: Floats, length: int) -> Floats:
        points = start + ways[:, None] * np.arange(1, length + 1, dtype=np.float32)[:, None]
        aside = BESIDE * (ways[:, None, ::-1] * (1, -1))
        on, left, right = (_sample(self._strength, points + shift) for shift in (0, aside, -aside))
        inked, thin = on > self._least, np.maximum(left, right) < 0.6 * on
        hidden = _sample(self._hidden, points) > 0
        gain = np.where(inked & thin & ~hidden, 1, np.where(hidden, HIDDEN, np.where(inked, 0.05, GAP)))
        return np.cumsum(gain, axis=1)

    def _onwards(self, end: Floats, way: Floats) -> float:
        """From 0 at a dead end, to 1 where other print goes on from it."""
        ahead = WAYS[WAYS @ way > -0.6]
        rings = end + ahead * np.array([6, 9, 12])[:, None, None]
        crossed = ((_sample(self._strength, rings) > self._least) & (_sample(self._hidden, rings) == 0)).any(
            axis=1
        )
        y, x = self._ground.index(end / STRIDE)
        return float(crossed.mean() * (0.6 + 0.4 * crossed.all()) + 2 * (self._ground.inks[y, x] == OFF))


def _sample(image: Pixels, points: Floats) -> Floats:
    """At points (rows, columns, 2)."""
    return cv2.remap(
        image, points[..., 0].astype(np.float32), points[..., 1].astype(np.float32), cv2.INTER_LINEAR
    )
