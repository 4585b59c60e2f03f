"""The owner's own pictures of their cards, and when a picture is enough to be sure of a card."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np

from companion.vision import thresholds
from companion.vision.arrays import Pixels
from companion.vision.geometry import straighten
from companion.vision.pictures.likeness import SIDE, Reference, References, products
from companion.vision.reading import Doubt, FoundCard

# A face's likeness to the nearest other has a median of 0.27 in Magic, 0.31 in the sample deck (at most
# 0.68), and 0.71 in Codenames (at least 0.54).
LOOKALIKE = 0.5
SURE_AMONG_UNTAUGHT = 0.75  # where a look-alike might not be known, so that there is nothing to compare with
LOOKALIKE_LEAD = 0.08  # by which a card must be more like its own pictures than like a look-alike's
NEAREST, NEAR = 2, 0.5  # only so many faces, whose thumbnails correlate this well, are tried as look-alikes
COMPARED = 3  # pictures of one face
TWIN_LOOK = 0.8  # thumbnails that correlate this well are compared, in case they are one card under two names
PROBED = 7  # faces that stand for their deck


class Examples(References):
    """Reference pictures of the `whole_deck`, or of a part of it.

    `contested` gives, for a title on one of them, the other name that the owner called that card by.
    """

    def __init__(
        self,
        pictures: Iterable[tuple[str, Pixels | Reference]],
        *,
        whole_deck: bool = False,
        contested: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(pictures)
        self._contested = contested or {}
        self._faces = dict(zip(self.names[::-1], self._pictures[::-1], strict=True))
        self._looks = np.array([picture.look for picture in self._faces.values()])
        self._every_look = np.array([picture.look for picture in self._pictures])
        self._lookalikes: dict[str, list[str]] = {}
        self._twinned: dict[str, bool] = {}
        self._bar = thresholds.SURE_LIKENESS if whole_deck else SURE_AMONG_UNTAUGHT

    def identify(self, pixels: Pixels, card: FoundCard) -> FoundCard:
        if self.all_alike:
            return card
        found = super().identify(pixels, card)
        if found.name and found.name in self._contested:
            return replace(found, doubt=Doubt.DISAGREE, alternatives=(self._contested[found.name],))
        if (
            found.sure
            and found.name
            and not self.vouch(straighten(pixels, found.corners, SIDE, SIDE), found.name)
        ):
            return replace(found, doubt=Doubt.UNLIKE)
        return found

    def vouch(self, square: Pixels, name: str) -> bool:
        """Whether an upright card, SIDE pixels square, can be no other than `name`, taught or not."""
        if name not in self._faces or name in self._contested or self.all_alike or self.twinned(name):
            return False
        rivals = (max(islice(self.likenesses(square, other), COMPARED)) for other in self.lookalikes(name))
        bar = max([self._bar, *(rival + LOOKALIKE_LEAD for rival in rivals)])
        return next(self.likenesses(square, name, quick=True)) >= bar or any(
            likeness >= bar for likeness in islice(self.likenesses(square, name), COMPARED)
        )

    @cached_property
    def all_alike(self) -> bool:
        """Whether the cards differ in little more than a word, so that only titles can tell them apart."""
        probed = list(self._faces)[:: max(1, len(self._faces) // PROBED)][:PROBED]
        return 2 * sum(bool(self.lookalikes(name)) for name in probed) > len(probed)

    def twinned(self, name: str) -> bool:
        """Whether a picture of `name` would pass for another face, as when one of the two is mislabelled."""
        if name not in self._twinned:
            own = np.array(self.names) == name
            rough = products(self._every_look[own], self._every_look) * ~own
            mine, other = np.unravel_index(rough.argmax(), rough.shape)
            likenesses = self.likenesses(self._pictures[np.flatnonzero(own)[mine]].square, self.names[other])
            self._twinned[name] = bool(rough.max() >= TWIN_LOOK and next(likenesses) >= SURE_AMONG_UNTAUGHT)
        return self._twinned[name]

    def lookalikes(self, name: str) -> list[str]:
        if name not in self._lookalikes:
            square, names = self._faces[name].square, list(self._faces)
            rough = products(self._faces[name].look, self._looks)
            near = [names[at] for at in np.argsort(-rough) if names[at] != name and rough[at] >= NEAR]
            alike = (other for other in near[:NEAREST] if next(self.likenesses(square, other)) >= LOOKALIKE)
            self._lookalikes[name] = list(alike)
        return self._lookalikes[name]
