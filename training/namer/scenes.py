"""Synthetic scenes of an owner's own cards: on tables and in holders, under a moving camera."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import cv2
import numpy as np
from companion.training.scenes import layouts, surfaces
from companion.training.scenes.compose import paste
from companion.training.scenes.decks import Picture
from companion.training.scenes.layouts import Piece
from companion.training.scenes.material import Material

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.finder import in_view
from companion.vision.geometry import homography, project, rectangle

CARD_SIDE = 170  # pixels along a card: a little more than the model is shown
MOST_CARDS = 15


def scenes(
    rng: Random, material: Material, faces: Sequence[tuple[str, Pixels]], *, holders: bool
) -> Iterator[tuple[Pixels, list[tuple[str, Quad]]]]:
    """Endless pictures, each with its cards' names and corners, down to any lip and from their top left.

    `faces` are RGBA.
    """
    pile: list[tuple[str, Pixels]] = []
    while True:
        shape = [Picture(rng.choice(faces)[1])]
        pieces = (
            layouts.holders(rng, shape, material) if holders and rng.random() < 0.6 else _grid(rng, shape)
        )
        names = []
        for index, piece in enumerate(pieces):
            if piece.label is not None:
                # Dealt from a shuffled pile, so that every picture is used equally often.
                pile = pile or rng.sample(faces, len(faces))
                name, face = pile.pop()
                pieces[index] = replace(piece, picture=Picture(face))
                names.append(name)
        labels = [piece.label for piece in pieces if piece.label is not None]
        camera, (width, height) = _camera(rng, np.concatenate(labels))
        canvas = cv2.resize(surfaces.table(rng, material, 320, 240), (width, height))
        shadow = (rng.uniform(-3, 3), rng.uniform(-3, 3), rng.choice([0.1, 0.3, 0.6]))
        for piece in pieces:
            paste(canvas, piece.picture.pixels, project(piece.quad, camera), shadow)
        cards = [(name, project(label, camera)) for name, label in zip(names, labels, strict=True)]
        yield canvas, [(name, quad) for name, quad in cards if in_view(quad, canvas) > 0.9]


def _grid(rng: Random, shape: list[Picture]) -> list[Piece]:
    while len(pieces := layouts.grid(rng, shape)) > MOST_CARDS:
        pass
    return pieces


def _camera(rng: Random, points: Floats) -> tuple[Floats, tuple[int, int]]:
    """A slightly tilted view of `points`, and the size of its picture."""
    frame = rectangle(*points.min(axis=0) - 0.35, *points.max(axis=0) + 0.35)
    size = (frame[2] - frame[0]) * CARD_SIDE * rng.uniform(0.75, 1.1)
    inwards = rectangle(1, 1, -1, -1) * [[rng.uniform(0, 0.06) for _ in "xy"] for _ in range(4)] * size
    return homography(frame, rectangle(0, 0, *size) + inwards), (int(size[0]), int(size[1]))
