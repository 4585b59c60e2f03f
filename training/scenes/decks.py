"""Invented decks. A deck fixes a layout; its cards differ in colours, art and words."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import cv2
import numpy as np
from companion.training.scenes import paint
from companion.training.scenes.material import Material
from companion.training.scenes.paint import Box, Colour, colour, part

from companion.vision.arrays import Pixels


@dataclass(frozen=True)
class Brush:
    """`deck` is seeded alike for every card of a deck, so it decides layout; `card` decides the rest."""

    deck: Random
    card: Random
    material: Material
    suit: Colour

    def art(self, area: Pixels) -> None:
        own = paint.picture(self.card, self.material, area.shape[1], area.shape[0])
        # In some decks all pictures are much alike, so that little shows where one card ends.
        likeness = self.deck.choice([0, 0, 0, 0.5, 0.8])
        common = paint.picture(self.deck, self.material, area.shape[1], area.shape[0]) if likeness else own
        area[:] = cv2.addWeighted(own, 1 - likeness, common, likeness, 0)

    def panel(self, face: Pixels, box: Box, fill: Colour) -> Pixels:
        area = part(face, box)
        opacity, outlined = self.deck.choice([1, 1, 1, 0.7]), self.deck.random() < 0.35
        solid = paint.flat(area.shape[1], area.shape[0], fill)
        area[:] = cv2.addWeighted(solid, opacity, area, 1 - opacity, 0)
        if outlined:
            area[[0, -1]] //= 3
            area[:, [0, -1]] //= 3
        return area

    def title(self, area: Pixels) -> None:
        margin, at = self.deck.uniform(0.1, 0.28), self.deck.choice([0, 0.5, 0.5])
        box = (
            (margin, 0.06, 1 - margin, 0.94)
            if len(area) > area.shape[1]
            else (0.06, margin, 0.94, 1 - margin)
        )
        paint.write(self.card, part(area, box), self.material.titles, at=at)

    def paper(self) -> Colour:
        return self.deck.choice(
            [self.suit, colour(self.deck, "pale"), colour(self.deck, "white"), colour(self.deck)]
        )


def _trading(brush: Brush, face: Pixels) -> None:
    deck = brush.deck
    face[:] = paint.mottled(brush.card, face.shape[1], len(face), brush.suit, 70)
    side, top, foot = deck.uniform(0.0, 0.09), deck.uniform(0.07, 0.16), deck.uniform(0.5, 0.66)
    pale = paint.near(brush.card, deck.choice([colour(deck, "pale"), brush.suit, (200, 195, 185)]), 40)
    brush.art(part(face, (side, top, 1 - side, foot)))
    head = (side / 2, 0.01, 1 - side / 2, top)
    brush.title(brush.panel(face, head, pale) if deck.random() < 0.6 else part(face, head))
    gap = deck.choice([0, 0.07, 0.07])
    if gap:
        brush.title(part(face, (side, foot, 0.7, foot + gap)))
    rules = brush.panel(face, (side, foot + gap, 1 - side, deck.uniform(0.9, 1)), pale)
    paint.paragraph(brush.card, rules, brush.material, deck.randint(4, 7))
    if deck.random() < 0.3:
        brush.panel(face, (0, 0, deck.uniform(0.06, 0.16), 1), brush.suit)


def _poster(brush: Brush, face: Pixels) -> None:
    """A picture, often off centre, with the title's band on any side of it."""
    deck = brush.deck
    face[:] = brush.paper()
    band, inset = deck.uniform(0.13, 0.42), deck.choice([0, 0, deck.uniform(0.02, 0.12)])
    view = np.rot90(face, deck.choice([0, 0, 0, 2, 2, 1, 3]))
    over_art, framed = deck.random() < 0.45, deck.random() < 0.15
    ground = view.copy()
    brush.art(part(view, (inset, inset, 1 - inset, 1 - (inset if over_art else band))))
    if framed:  # the picture shows through an oval
        rows, columns = np.indices(view.shape[:2]) / np.array(view.shape[:2])[:, None, None]
        tall = 0.5 if over_art else (1 - band) / 2
        outside = np.hypot(rows / tall - 1, columns * 2 - 1) > deck.uniform(0.75, 0.95)
        view[outside] = ground[outside]
    lift = (
        deck.choice([0, deck.uniform(0, 0.25), deck.uniform(0.2, 0.45), deck.uniform(0.3, 0.42)])
        if over_art
        else 0
    )
    box = (0, 1 - band * (0.7 if over_art else 1) - lift, 1, 1 - lift)
    strip = brush.panel(view, box, brush.paper()) if deck.random() < 0.65 else part(view, box)
    if deck.random() < 0.5:
        brush.title(part(strip, (0, 0, 1, 0.6)))
        paint.paragraph(brush.card, part(strip, (0.1, 0.58, 0.9, 0.95)), brush.material, 2)
    else:
        brush.title(strip)
    if deck.random() < 0.3:
        brush.panel(view, (0, 0, 1, deck.uniform(0.05, 0.2)), brush.paper())


def _banner(brush: Brush, face: Pixels) -> None:
    """A picture that reaches three edges and looks like a whole card, with a solid band along the fourth."""
    deck, turn = brush.deck, brush.deck.choice([0, 0, 0, 2, 1, 3])
    view, band = np.rot90(face, turn), deck.uniform(0.14, 0.32)
    brush.art(part(view, (0, band, 1, 1)))
    strip = part(view, (0, 0, 1, band))
    strip[:] = deck.choice([brush.suit, brush.suit, brush.paper()])
    lines = brush.card.choice([1, 1, 2]) if turn % 2 == 0 else 1
    drawn = strip.copy()
    for line in range(lines):
        box = (0.05, 0.1 + 0.82 * line / lines, 0.95, 0.06 + 0.82 * (line + 1) / lines)
        paint.write(brush.card, part(drawn, box), brush.material.titles, at=deck.choice([0, 0.5, 0.5, 1]))
    strip[:] = drawn


def _two_ended(brush: Brush, face: Pixels) -> None:
    """Two halves that look like a card each, which the finder must not split."""
    shared, own_colours, scenic = brush.paper(), brush.deck.random() < 0.7, brush.deck.random() < 0.25
    for end in (face, np.rot90(face, 2)):
        half = part(end, (0, 0, 1, 0.505))
        drawn = paint.flat(half.shape[1], len(half), colour(brush.card) if own_colours else shared)
        if scenic:
            brush.art(drawn)
        paint.figure(brush.card, drawn, brush.card.choice([None, paint.ink_on(brush.card, drawn)]))
        if brush.deck.random() < 0.7:
            brush.title(part(drawn, (0, 0, 1, 0.3)))
        half[:] = drawn
    if brush.deck.random() < 0.6:
        brush.panel(face, (0, 0.49, 1, 0.51), colour(brush.deck, brush.deck.choice(["white", "black"])))


def _word(brush: Brush, face: Pixels) -> None:
    deck = brush.deck
    base = colour(deck, deck.choice(["pale", "pale", "muted", "white"]))
    face[:] = base
    side, top = deck.uniform(0.04, 0.12), deck.uniform(0.35, 0.6)
    brush.panel(face, (side / 2, side, 1 - side / 2, 1 - side), paint.near(deck, base, 25))
    label = (side, top, 1 - side, min(0.93, top + deck.uniform(0.22, 0.4)))
    brush.title(brush.panel(face, label, colour(deck, deck.choice(["white", "white", "pale", "dark"]))))
    paint.write(
        brush.card,
        part(face, (0.15, top - 0.2, 0.7, top - 0.07)),
        brush.material.titles,
        paint.near(deck, base, 90),
    )


def _symbols(brush: Brush, face: Pixels) -> None:
    card = brush.card
    height, width = face.shape[:2]
    drawn = paint.flat(
        width, height, colour(brush.deck, brush.deck.choice(["white"] * 4 + ["pale", "vivid"]))
    )
    count, columns = card.randint(1, 3), brush.deck.choice([1, 1, 2])
    seed, fill = card.random(), colour(card, card.choice(["vivid", "vivid", "dark", "pale"]))
    radius = min(width, height) * brush.deck.uniform(0.22, 0.38) / columns
    for step in range(count):
        for column in range(columns):
            along, across = 0.5 + (step - (count - 1) / 2) * 0.28, 0.5 + (column - (columns - 1) / 2) * 0.4
            x, y = (across, along) if height > width else (along, across)
            paint.shape(Random(seed), drawn, x * width, y * height, radius, fill)
    if brush.deck.random() < 0.4:
        for x, y in ((0.1, 0.1), (0.9, 0.9)):
            paint.shape(card, drawn, x * width, y * height, radius / 3, fill)
    face[:] = drawn


def _collage(brush: Brush, face: Pixels) -> None:
    deck = brush.deck
    brush.art(face)
    for _ in range(deck.randint(0, 4)):
        left, top = (deck.choice([0, deck.uniform(0, 0.75)]) for _ in range(2))
        right, foot = (deck.choice([1, min(1, edge + deck.uniform(0.12, 0.6))]) for edge in (left, top))
        area = brush.panel(face, (left, top, right, foot), brush.paper())
        if deck.random() < 0.5:
            brush.title(area)
        else:
            paint.paragraph(brush.card, area, brush.material, 3)


def _panels(brush: Brush, face: Pixels) -> None:
    """Two to four strong panels, which look like smaller cards that touch."""
    deck = brush.deck
    face[:] = colour(deck)
    view = np.rot90(face, deck.choice([0, 0, 0, 1]))
    cuts = sorted(deck.uniform(0.2, 0.8) for _ in range(deck.choice([1, 1, 2, 3])))
    gap = deck.choice([0, 0, 0.015, 0.04])
    for top, foot in pairwise([0, *cuts, 1]):
        area = part(view, (gap, top + gap / 2, 1 - gap, foot - gap / 2))
        drawn = paint.flat(area.shape[1], len(area), brush.paper())
        content = deck.random()
        if content < 0.4:
            brush.art(drawn)
        elif content < 0.6:
            paint.paragraph(brush.card, drawn, brush.material, 4)
        elif content < 0.8:
            paint.figure(brush.card, drawn)
        else:
            brush.title(drawn)
        area[:] = drawn


def _framed(brush: Brush, face: Pixels) -> None:
    """A picture in a frame of its own, shaped like a card."""
    deck = brush.deck
    face[:] = paint.mottled(brush.card, face.shape[1], len(face), brush.paper(), 30)
    side, top, foot = deck.uniform(0.06, 0.2), deck.uniform(0.05, 0.22), deck.uniform(0.65, 0.92)
    frame = brush.panel(
        face, (side, top, 1 - side, foot), colour(deck, deck.choice(["white", "black", None]))
    )
    brush.art(part(frame, (0.05, 0.04, 0.95, 0.96)))
    brush.title(part(face, (0, 0, 1, top) if top > 1 - foot else (0, foot, 1, 1)))


def _real(brush: Brush, face: Pixels) -> None:
    if not brush.material.faces:
        return _trading(brush, face)
    real = np.rot90(brush.card.choice(brush.material.faces), int(face.shape[1] > len(face)))
    real = cv2.resize(real, face.shape[1::-1], interpolation=cv2.INTER_AREA)
    face[:] = paint.recolour(brush.deck, real) if brush.deck.random() < 0.5 else real
    return None


def _icons(brush: Brush, face: Pixels) -> None:
    """Costs and scores, in the corners and down the edges."""
    height, width = face.shape[:2]
    for _ in range(brush.deck.choice([0, 0, 1, 2, 3])):
        x, y = brush.deck.choice([0.12, 0.12, 0.5, 0.88]), brush.deck.choice([0.1, 0.1, 0.5, 0.9])
        radius = min(width, height) * brush.deck.uniform(0.05, 0.13)
        for step in range(brush.card.randint(1, 3)):
            down = step * 2.2 * radius * (1 if y < 0.6 else -1)
            paint.shape(brush.card, face, x * width, y * height + down, radius, colour(brush.card))


def _back(brush: Brush, face: Pixels) -> None:
    drawn = paint.pattern(brush.deck, face.shape[1], len(face), brush.deck.randint(4, 14))
    paint.figure(brush.deck, drawn)
    face[:] = drawn


Layout = Callable[[Brush, Pixels], None]
ANY: dict[Layout, float] = {
    _trading: 20,
    _poster: 16,
    _real: 12,
    _word: 11,
    _symbols: 9,
    _collage: 12,
    _panels: 12,
    _framed: 6,
    _banner: 4,
    _two_ended: 4,
    _back: 2,
}
LANDSCAPE: dict[Layout, float] = {_word: 0.85, _collage: 0.5, _trading: 0.05}
SCENIC: dict[Layout, float] = {_poster: 46, _banner: 28, _collage: 9, _trading: 5, _panels: 6, _framed: 6}


def deck(
    rng: Random, material: Material, count: int, *, journey: bool, side: int, table: Colour
) -> list[Pixels]:
    """`count` RGBA faces, `side` pixels long. A journey's deck mixes scenic and double-ended cards."""
    weights = SCENIC if journey else ANY
    layout = rng.choices(list(weights), list(weights.values()))[0]
    short = int(side * rng.choice([rng.uniform(0.6, 0.75)] * 9 + [rng.uniform(0.5, 1)]))
    landscape = rng.random() < LANDSCAPE.get(layout, 0.12) / (1 + 0.5 * journey)
    width, height = (side, short) if landscape else (short, side)
    mask = paint.rounded(width, height, int(short * rng.uniform(0, 0.09)))
    border = (
        int(short * rng.uniform(0.02, 0.1)) if rng.random() < (0.8 if layout is _trading else 0.45) else 0
    )
    rims = [colour(rng, "black")] * (5 if layout is _trading else 1) + [colour(rng, "white")] * 2
    rim = rng.choice([*rims, colour(rng), paint.near(rng, table, 35), None, None])
    if layout in (_word, _symbols, _banner, _real) and rng.random() < 0.85:
        border = 0
    seed, faces, suits = rng.random(), [], rng.choice([None, None, "muted", "dark"])
    for _ in range(count):
        suit = colour(rng, suits)
        face = paint.flat(width, height, rim or suit)
        drawn = _two_ended if journey and rng.random() < 0.3 else layout
        drawn(
            Brush(Random(seed), rng, material, suit), face[border : height - border, border : width - border]
        )
        if drawn not in (_word, _symbols, _real, _two_ended):
            _icons(Brush(Random(seed + 1), rng, material, suit), face)
        faces.append(np.dstack([face, mask]))
    return faces
