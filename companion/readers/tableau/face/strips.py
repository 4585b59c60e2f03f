"""Where a face's lines are. The spotter marks print, and the face's band tells the name from the ability."""

from dataclasses import dataclass

import numpy as np

from companion.readers.tableau.face.network import Look
from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import rectangle, straighten, within
from companion.vision.text.lines import TextLine
from companion.vision.text.recogniser import with_margins
from companion.vision.text.spotter import Spotter
from companion.vision.text.title_rest import covered_beside
from companion.vision.views import view_of

CARD = np.array([484, 344])  # pixels of a card as the spotter is shown it, for capitals of about 11
_FOOT = rectangle(-14, 200, 498, 360)  # the part that it is shown
# In strips' heights, between middles. Lines of type are 0.75 or more apart; what lies between is a mark.
_SAME_LINE, _NEXT_LINE = 0.3, 0.6
# A line's framings: their heights, and how many of those they reach beyond what was spotted. The last runs
# the band's whole length, so that a piece that the spotter missed is at least a doubt.
_FRAMINGS = ((1, 0.8), (1.08, 0.5), (0.94, np.inf))
_INSIDE = rectangle(0.03, 0, 0.97, 1)  # the band's strip, without its margins at the ends
_SLACK = 4  # pixels by which the band's ends may be misjudged
_MARK = 0.036  # of a card's width, from the ongoing mark's middle to clear of it


@dataclass(frozen=True)
class Strips:
    """In the photo's pixels. Each line has several framings."""

    name: list[Quad]
    ability: list[list[Quad]]
    band: Quad
    """The name by the face model alone, for print that is too blurred to spot."""
    name_covered: bool = False
    """Whether something lies on the band beside the name, where it may hide letters."""


def strips_of(spotter: Spotter, pixels: Pixels, look: Look) -> Strips:
    foot = straighten(pixels, within(look.corners, _FOOT / CARD), *(_FOOT[2] - _FOOT[0]).astype(int).tolist())
    band = TextLine(with_margins(look.band * CARD))
    across = (look.band[[0, 1], 0] + look.band[[3, 2], 0]) / 2 * CARD[0] + (-_SLACK, _SLACK)
    panel = across.copy()
    if look.ongoing > 0.5:  # the triangle would pass for a mountain, so it is painted out
        panel[0] = (look.mark[0] + _MARK) * CARD[0]
        top, right = max(0, round(band.quad[3, 1] - _FOOT[0, 1])), max(1, round(panel[0] - _FOOT[0, 0]))
        if (corner := foot[top:, :right]).size:
            corner[:] = np.median(corner[:, -8:], axis=1, keepdims=True)
    spotted = [TextLine(line.quad + _FOOT[0]) for line in spotter.spot(view_of(foot, 1))]
    rows = _rows(
        [
            line
            for line in spotted
            if abs(line.direction[0]) > 0.98
            and across[0] < line.centre[0] < across[1]
            and line.centre[1] < CARD[1]
        ]
    )
    name = next((row for row in rows if row[0].lies_on(band)), [band])
    below = [row for row in rows if _drop(name[0], row[0]) > _NEXT_LINE * row[0].height]
    below.sort(key=lambda row: _drop(name[0], row[0]))
    title, *ability = (
        [within(look.corners, quad / CARD) for quad in _framings(row, across if row is name else panel)]
        for row in (name, *below)
    )
    inside = within(band.quad, _INSIDE)
    ends = {side: max(name, key=lambda line: side * line.centre[0]) for side in (-1, 1)}
    covered = any(
        covered_beside(foot, inside - _FOOT[0], TextLine(line.quad - _FOOT[0]), side)
        for side, line in ends.items()
    )
    return Strips(title, ability, within(look.corners, inside / CARD), covered)


def _rows(lines: list[TextLine]) -> list[list[TextLine]]:
    """The spotter may break a line at an icon. Each row's longest piece comes first."""
    rows: list[list[TextLine]] = []
    for line in sorted(lines, key=lambda line: -line.length):
        apart = [abs(_drop(row[0], line)) / row[0].height for row in rows]
        if min(apart, default=1) < _SAME_LINE:
            rows[int(np.argmin(apart))].append(line)
        elif min(apart, default=1) > _NEXT_LINE:
            rows.append([line])
    return rows


def _drop(line: TextLine, other: TextLine) -> float:
    """How far the middle of `other` lies below `line`."""
    right, down = other.centre - line.centre
    return float(down - right * line.direction[1] / line.direction[0])


def _framings(row: list[TextLine], across: Floats) -> list[Quad]:
    ends = np.concatenate([(line.quad[:2] + line.quad[:1:-1]) / 2 for line in row])
    lengths = np.array([line.length for line in row])
    height = np.average([line.height for line in row], weights=lengths)
    middle = np.average(ends, axis=0, weights=np.repeat(lengths, 2))
    # A short line's slant says little about the far ends of the band.
    slant = np.polyfit(ends[:, 0], ends[:, 1], 1, w=np.repeat(lengths, 2) ** 0.5)[0] * min(
        1, 2 * lengths.sum() / np.ptp(across)
    )
    quads = []
    for share, beyond in _FRAMINGS:
        reach = np.array([ends[:, 0].min() - beyond * height, ends[:, 0].max() + beyond * height])
        left, right = ((x, middle[1] + slant * (x - middle[0])) for x in reach.clip(*across))
        quads.append(np.array([left, right, right, left]) + np.outer([-1, -1, 1, 1], [0, share * height / 2]))
    return quads
