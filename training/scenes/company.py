"""What else a game puts on the table: piles, and the cards of its other decks, which are of other sizes."""

from dataclasses import replace
from random import Random

import numpy as np
from companion.training.scenes.decks import Picture
from companion.training.scenes.layouts import Piece, card_size, placed


def pile(rng: Random, top: Picture, under: Picture) -> list[Piece]:
    """Only the edges of the lower cards show, so only the top one has a label."""
    size, mess = card_size([top]), rng.choice([0.003, 0.01, 0.03])
    x, y = rng.gauss(0, 0.006), -rng.uniform(0.003, 0.016)
    quads = [
        placed(rng.gauss(depth * x, mess), rng.gauss(depth * y, mess), *size, rng.gauss(0, 1.5 * mess))
        for depth in range(rng.randint(1, 10))
    ]
    return [*(Piece(under, quad) for quad in quads[:-1]), Piece(top, quads[-1], quads[-1])]


def few(rng: Random, faces: list[Picture]) -> list[Piece]:
    """A short row or column."""
    size, gap = card_size(faces), rng.choice([rng.uniform(0, 0.04), rng.uniform(0.03, 0.3)])
    x, y = np.diag(np.add(size, gap))[rng.randrange(2)]
    quads = [placed(n * x, n * y, *size, rng.gauss(0, 0.03)) for n in range(rng.randint(1, 3))]
    return [Piece(rng.choice(faces), quad, quad) for quad in quads]


def beside(rng: Random, laid: list[Piece], others: list[Piece], scale: float) -> list[Piece]:
    """`others`, enlarged and moved up to one side of the cards that are `laid`."""
    cards = np.concatenate([piece.quad for piece in laid if piece.label is not None])
    own = np.concatenate([piece.quad for piece in others]) * scale
    axis, gap = rng.choice([0, 0, 1]), rng.choice([rng.uniform(0, 0.08), rng.uniform(0.05, 0.6)])
    first, last = cards.min(0) - own.min(0), cards.max(0) - own.max(0)
    shift = first + (last - first) * rng.choice([0, 1, rng.random()])
    shift[axis] = rng.choice([cards.min(0) - own.max(0) - gap, cards.max(0) - own.min(0) + gap])[axis]
    return [
        replace(each, quad=(quad := each.quad * scale + shift), label=None if each.label is None else quad)
        for each in others
    ]
