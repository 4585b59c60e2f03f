"""Which of two nearly alike faces a card is, such as a transport's two ends: by where the two differ.

The thresholds were fitted on synthetic holder photos of twelve decks with wordless transports.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

import cv2
import numpy as np

from companion.vision.arrays import Floats, Pixels
from companion.vision.pictures.likeness import SIDE, SLACK, Fit, Reference, patches, unit

PLAIN_LEAD = 0.2  # of likeness: different vehicles lead by 0.4 or more, and glare alone by up to 0.08
# Of the correlation of hues. The right end has 0.82 or more; an end of another colour has 0.3 less than that.
OWN_HUES, HUE_LEAD = 0.78, 0.2
GREY = 0.03  # spread of hues, below which they are mostly the lamp's
DETAIL_LEAD = 0.03  # of likeness: a word or an emblem gives 0.04 or more
PATCH_LEAD = 0.25  # by which a patch must fit one face better than the other, to count for it
WON, LOST = 0.8, 0.25  # patches' worth: a word or an emblem wins 0.5 to 3, and loses up to 0.07
UNLIKE_PATCH, BUSY_PATCH = 0.4, 0.5  # a correlation; a spread of detail
ALIKE_SHAPES, ALIKE_HUES = 0.3, 0.7  # correlations of a card with itself upside down
_CELLS = 14


def hues_agree(card: Reference, own: Fit) -> bool:
    """Whether the card's colours lie as the picture's do, if that has any."""
    theirs = _hues(_over(own, own.picture.square))
    return bool(theirs.std() < 2 * GREY or unit(_hues(card.square)) @ unit(theirs) >= OWN_HUES)


@lru_cache(maxsize=64)
def ends_are_alike(picture: Reference) -> bool:
    """Whether a card looks much the same upside down, wherever a lip has put its middle."""
    side = 2 * _CELLS
    hues = _hues(picture.square, side).reshape(side, side, 3)
    shapes = cv2.resize(
        picture.detail[SLACK:-SLACK, SLACK:-SLACK], (side, side), interpolation=cv2.INTER_AREA
    )

    def symmetry(part: Floats) -> float:
        part = part - part.mean(axis=(0, 1))
        return float(unit(part.ravel()) @ unit(part[::-1, ::-1].ravel()))

    rows = [slice(max(0, cut), side + min(0, cut)) for cut in range(-side // 2, side // 2)]
    return any(
        symmetry(shapes[part]) >= ALIKE_SHAPES
        and (hues[part].std() < GREY or symmetry(hues[part]) >= ALIKE_HUES)
        for part in product(rows, (slice(None), slice(1, None), slice(-1)))
    )


def beats(card: Reference, own: Fit, rivals: Iterable[Fit]) -> bool:
    """Whether the card is plainly `own` and none of one other face's pictures: by shape, hue or a detail."""
    near = [
        (rival, _hue_lead(card, own, rival)) for rival in rivals if own.likeness - rival.likeness < PLAIN_LEAD
    ]
    if any(lead <= -HUE_LEAD or rival.likeness - own.likeness >= PLAIN_LEAD for rival, lead in near):
        return False
    best = max((rival for rival, lead in near if lead < HUE_LEAD), key=lambda fit: fit.likeness, default=None)
    return best is None or (own.likeness - best.likeness >= DETAIL_LEAD and _wins_a_detail(card, own, best))


def _hue_lead(card: Reference, own: Fit, rival: Fit) -> float:
    seen, mine, theirs = _hues(card.square), *(_hues(_over(fit, fit.picture.square)) for fit in (own, rival))
    coloured = min(seen.std(), mine.std(), theirs.std()) >= GREY
    return float(unit(seen) @ (unit(mine) - unit(theirs))) if coloured else 0.0


def _wins_a_detail(card: Reference, own: Fit, rival: Fit) -> bool:
    seen, mine, theirs = (
        patches(card.detail),
        *(patches(_over(fit, fit.picture.detail)) for fit in (own, rival)),
    )
    as_mine, as_theirs, shared = (
        (unit(one) * unit(other)).sum(axis=1) for one, other in ((seen, mine), (seen, theirs), (mine, theirs))
    )
    weights = np.minimum(seen.std(axis=1) / BUSY_PATCH, 1)
    won, lost = (weights @ np.maximum(way * (as_mine - as_theirs) - PATCH_LEAD, 0) for way in (1, -1))
    # Glare on the rival's picture wins patches too. So every place that tells the two apart must be seen.
    hidden = (mine.std(axis=1) > BUSY_PATCH) & (np.maximum(shared, as_mine) < UNLIKE_PATCH)
    return bool(won >= WON and lost <= LOST and not hidden.any())


def _over(fit: Fit, layer: Floats) -> Floats:
    """A layer of the known picture, laid over the card."""
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    return cv2.warpPerspective(layer, fit.matrix, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _hues(square: Pixels, side: int = _CELLS) -> Floats:
    """Each cell's colour against the whole card's, which takes out the lamp's colour and strength."""
    inner = square[SLACK:-SLACK, SLACK:-SLACK]
    cells = cv2.resize(inner, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32)
    light = np.log(cells + 0.1 * cells.mean() + 1)
    hues = light - light.mean(axis=2, keepdims=True)
    return np.asarray(hues - hues.mean(axis=(0, 1))).ravel()
