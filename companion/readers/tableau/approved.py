"""Knowing a face by the picture that its owner approved."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache

import numpy as np
from rapidfuzz import fuzz

from companion.death_valley import name_key
from companion.readers.tableau.face.network import FaceNetwork
from companion.readers.tableau.face.top_row import TopRowNetwork
from companion.readers.tableau.seen import SeenFace
from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import rectangle
from companion.vision.photos.decoding import decode
from companion.vision.pictures.examples import Examples
from companion.vision.pictures.namer import CardNamer
from companion.vision.reading import FoundCard

_MISREAD = 80  # of 100: a title as like a name as this may be that name, with a letter or two misread


class ApprovedCards:
    def __init__(
        self, pictures: Sequence[tuple[str, bytes]], network: FaceNetwork, top_row: TopRowNetwork
    ) -> None:
        self._network, self._top_row = network, top_row
        self._faces = {name: decode(jpeg).pixels for name, jpeg in pictures}
        self._examples = Examples(self._faces.items())
        self.namer: CardNamer | None = None

    def recognise(self, pixels: Pixels, quad: Quad, face: SeenFace, known: Sequence[str]) -> SeenFace:
        """The `face` that was read at `quad`, under its picture's name if it is surely that card."""
        found = self.namer.named(pixels, FoundCard(quad, 1)) if self.namer else None
        found = found if found and found.sure else self._examples.identify(pixels, FoundCard(quad, 1))
        if not (found.sure and found.name and np.array_equal(found.corners, quad)):
            return face
        # A picture bears whatever name it was given. So against a clear title it raises a doubt, and no more.
        if face.name_sure and face.name != found.name:
            title = name_key(face.name or "")
            if face.name in known or fuzz.ratio(title, name_key(found.name)) < _MISREAD:
                return replace(face, name_sure=False)
        news = face.stars_sure and (face.stars, face.skulls) != self._marks(found.name)
        return replace(face, name=found.name, name_sure=True, stars_sure=news, pictured=True)

    def with_model(self, namer: CardNamer | None) -> "ApprovedCards":
        """A trained model is sure only where the pictures that are approved now bear it out."""
        twin = copy(self)
        twin.namer = namer and namer.borne_out_by(self._examples)
        return twin

    def _marks(self, name: str) -> tuple[int, int]:
        """Stars and skulls as they read in the picture. The owner has checked, or corrected, that reading."""
        face = self._faces[name]
        outline = rectangle(0, 0, *face.shape[1::-1])
        row = self._top_row.read(face, replace(self._network.look(face, [outline]), corners=outline))
        return row.stars, row.skulls


approved_cards = lru_cache(maxsize=2)(ApprovedCards)
"""Kept from one photo to the next, for the owner's box and the sample's."""
