"""Knowing a card by a reference picture.

Thumbnails give a shortlist. Each candidate is then compared patch by patch, which forgives a slightly
wrong outline, uneven light and a die on the card. Patches count by how much they differ across the
deck, since every card shares its frame.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import cv2
import numpy as np

from companion.vision import thresholds
from companion.vision.arrays import Floats, Pixels
from companion.vision.geometry import straighten, turned
from companion.vision.reading import Doubt, FoundCard

SIDE = 128  # every picture is stretched to this square, whatever the card's shape
THUMBNAIL = 24
PATCH, SLACK = 16, 8
SHORTLIST = 8
_ORIGINS = [(x, y) for y in range(SLACK, SIDE - PATCH, PATCH) for x in range(SLACK, SIDE - PATCH, PATCH)]


class Reference:
    """An upright card, as it is compared."""

    def __init__(self, pixels: Pixels, whole: "Reference | None" = None, share: float = 1) -> None:
        """It may be the upper `share` of a `whole` one."""
        self._whole, self.share = whole, share
        self.square = cv2.resize(pixels, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        self._heads: dict[float, Reference] = {}

    @property
    def whole(self) -> "Reference":
        return self._whole or self

    def head(self, share: float) -> "Reference":
        """Its upper part, as when a holder's lip hides the rest."""
        if share < 1 and share not in self._heads:
            self._heads[share] = Reference(self.square[: round(share * SIDE)], self.whole, self.share * share)
        return self._heads.get(share, self)

    @cached_property
    def thumbnail(self) -> Floats:
        return _thumbnail(self.square)

    @cached_property
    def upturned(self) -> "Reference":
        return Reference(self.square[::-1, ::-1])

    @cached_property
    def detail(self) -> Floats:
        return _detail(self.square)

    @cached_property
    def look(self) -> Floats:
        """Coarse, so that outlines need not agree exactly, and with uneven light taken out."""
        small = cv2.resize(self.square, (28, 28), interpolation=cv2.INTER_AREA)[2:-2, 2:-2]
        light = np.log(small.astype(np.float32) + 20)
        return unit((cv2.GaussianBlur(light, (0, 0), 0.8) - cv2.GaussianBlur(light, (0, 0), 5)).ravel())


@dataclass(frozen=True, eq=False)
class Fit:
    """A card laid over a known picture."""

    likeness: float
    """From about 0.2 for another card to about 0.9 for a sharp photo of this one."""
    picture: Reference
    matrix: Floats
    """From the card's square to the picture's."""


class References:
    """Upright pictures of single cards, each with its card's name. A name may have several."""

    def __init__(self, pictures: Iterable[tuple[str, Pixels | Reference]]) -> None:
        listed = [(name, each if isinstance(each, Reference) else Reference(each)) for name, each in pictures]
        self.names = [name for name, _ in listed]
        self._pictures = [picture for _, picture in listed]
        # The first picture of each face says what the deck has in common, so further ones change no likeness.
        self._faces = dict(listed[::-1])
        self._shared = min(1.0, (len(self._faces) - 1) / 8)  # a few faces say nothing of that
        self._mean = np.mean([each.thumbnail for each in self._faces.values()], axis=0) * self._shared * 0.7
        self._thumbnails = self._telling(self._pictures)
        frame = reduce(np.add, (picture.detail for picture in self._faces.values())) / len(self._faces)
        self._frame = unit(_tiles(frame))

    def without(self, names: Container[str]) -> "References | None":
        left = [pair for pair in zip(self.names, self._pictures, strict=True) if pair[0] not in names]
        return References(left) if left else None

    def identify(self, pixels: Pixels, card: FoundCard) -> FoundCard:
        square = straighten(pixels, card.corners, SIDE, SIDE)
        turns = [Reference(np.rot90(square, turn)) for turn in range(4)]
        rough = products(self._telling(turns), self._thumbnails)
        shortlist = [divmod(int(at), len(self.names)) for at in np.argsort(-rough, axis=None)[:SHORTLIST]]
        ranked = sorted(
            (
                (self._fit(turns[turn], self._pictures[at]).likeness, turn, self.names[at])
                for turn, at in shortlist
            ),
            reverse=True,
        )
        likeness, turn, name = ranked[0]
        rivals = [(score, other) for score, _, other in ranked if other != name]
        lead = likeness - (rivals[0][0] if rivals else 0)
        if likeness < thresholds.NAMED_LIKENESS or lead < thresholds.NAMED_LEAD:
            return card
        sure = likeness >= thresholds.SURE_LIKENESS and lead >= thresholds.SURE_LEAD
        return replace(
            card,
            corners=turned(card.corners, turn),
            name=name,
            doubt=None if sure else Doubt.UNLIKE,
            alternatives=tuple(dict.fromkeys(other for _, other in rivals))[:3],
            upright=True,
            pictured=True,
        )

    def _telling(self, pictures: Iterable[Reference]) -> Floats:
        """Their thumbnails, less what the deck has in common."""
        return unit(np.array([picture.thumbnail for picture in pictures]) - self._mean)

    def _fit(self, card: Reference, picture: Reference, *, quick: bool = False) -> Fit:
        """A `quick` one aligns the two by a third of the patches, and so may come out too low."""
        detail, reference, origins = card.detail, picture.detail, _ORIGINS[:: 3 if quick else 1]
        found = []
        for x, y in origins:
            patch = reference[y : y + PATCH, x : x + PATCH]
            around = detail[y - SLACK : y + PATCH + SLACK, x - SLACK : x + PATCH + SLACK]
            found.append(cv2.minMaxLoc(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED))[3])
        tiles = _tiles(reference)
        common = np.maximum(0, (unit(tiles) * self._frame).sum(axis=1))
        weights = np.minimum(tiles.std(axis=1), 0.6) * (1 - self._shared * common) ** 2 + 1e-6
        # Patches agree on one alignment only if they are really the same picture.
        centres = np.array(origins, np.float32) + PATCH / 2
        matrix = cv2.findHomography(
            centres + np.array(found, np.float32) - SLACK, centres, cv2.USAC_FAST, 1.5, maxIters=300
        )[0]
        if matrix is None:
            return Fit(0.0, picture, np.eye(3))
        aligned = cv2.warpPerspective(detail, matrix, (SIDE, SIDE))
        fits = (unit(patches(aligned)) * unit(patches(reference))).sum(axis=1)
        return Fit(float(np.average(np.maximum(fits, 0), weights=weights)), picture, matrix)


def products(vectors: Floats, rows: Floats) -> Floats:
    """`vectors @ rows.T`, which at this size would start BLAS's threads, to spin against ours."""
    return np.asarray(np.einsum("...i,ri->...r", vectors, rows))


def _tiles(detail: Floats) -> Floats:
    """The patch at each of _ORIGINS, as a row."""
    count = (SIDE - 2 * SLACK) // PATCH
    grid = detail[SLACK:-SLACK, SLACK:-SLACK].reshape(count, PATCH, count, PATCH)
    return grid.swapaxes(1, 2).reshape(count * count, -1)


def patches(detail: Floats) -> Floats:
    """As `_tiles`, each less its mean."""
    tiles = _tiles(detail)
    return np.asarray(tiles - tiles.mean(axis=1, keepdims=True))


def _thumbnail(square: Pixels) -> Floats:
    small = cv2.resize(square[8:-8, 8:-8], (THUMBNAIL, THUMBNAIL), interpolation=cv2.INTER_AREA)
    light = np.log(small.astype(np.float32) + 20)
    light = cv2.GaussianBlur(light, (0, 0), 0.7) - 0.8 * cv2.GaussianBlur(light, (0, 0), 4)
    light -= light.mean(axis=(0, 1))
    return unit(np.clip(light / (light.std() + 1e-6), -1.5, 1.5).ravel())


def _detail(square: Pixels) -> Floats:
    """Grey, with light and contrast evened out."""
    grey = cv2.cvtColor(square, cv2.COLOR_RGB2GRAY).astype(np.float32)
    band = cv2.GaussianBlur(grey, (0, 0), 1.0) - cv2.GaussianBlur(grey, (0, 0), 4)
    return np.asarray(band / (np.sqrt(cv2.GaussianBlur(band * band, (0, 0), 6)) + 0.5 * band.std() + 1e-3))


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6))
