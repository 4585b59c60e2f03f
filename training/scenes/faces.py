"""The layouts of invented cards. Each draws one upright face."""

from functools import partial
from itertools import pairwise
from random import Random

import cv2
import numpy as np
from companion.training.scenes import paint
from companion.training.scenes.brush import Brush
from companion.training.scenes.canvas import Canvas
from companion.training.scenes.material import Material
from companion.training.scenes.paint import Box, Colour, colour

from companion.vision.arrays import Pixels

WHOLE = (0, 0, 1, 1)


def trading(brush: Brush, face: Canvas) -> None:
    deck = brush.deck
    face.cover(brush.texture(face.size, brush.suit))
    side, top, foot = deck.uniform(0.0, 0.09), deck.uniform(0.07, 0.16), deck.uniform(0.5, 0.66)
    pale = paint.near(brush.card, deck.choice([colour(deck, "pale"), brush.suit, (200, 195, 185)]), 40)
    brush.art(face.part((side, top, 1 - side, foot)))
    head = (side / 2, 0.01, 1 - side / 2, top)
    plate = brush.panel(face, head, pale) if deck.random() < 0.6 else face.part(head)
    brush.title(plate.part((0, 0, deck.choice([1, 0.8]), 1)))
    if gap := deck.choice([0, 0.07, 0.07]):
        brush.note(brush.panel(face, (side / 2, foot, 1 - side / 2, foot + gap), pale))
    brush.paragraph(brush.panel(face, (side, foot + gap, 1 - side, deck.uniform(0.9, 1)), pale))
    if deck.random() < 0.3:
        brush.ornament(face.part((0, 0.95, 1, 1)))
    if deck.random() < 0.4:
        brush.token(face, 0.88, top / 2, brush.side * 0.04, deck)


def illustrated(brush: Brush, face: Canvas) -> None:
    """Art above or beside a box of rules, with the title's plate anywhere and tokens around it."""
    deck, wide = brush.deck, face.size[0] > face.size[1]
    face.cover(brush.texture(face.size, brush.paper()))
    inset, split = deck.choice([0, 0, deck.uniform(0.02, 0.09)]), deck.uniform(0.5, 0.82)
    beside = wide and deck.random() < 0.6
    rules = (split - 0.2, 0.25, 1 - inset, 1 - inset) if beside else (inset, split, 1 - inset, 1 - inset)
    window = (inset, inset, split - 0.2, 1 - inset) if beside else (inset, inset, 1 - inset, split)
    brush.art(face.part(deck.choice([window, window, WHOLE])))
    box = brush.panel(face, rules, brush.paper()) if deck.random() < 0.65 else face.part(rules)
    tall, left = deck.uniform(0.08, 0.17), deck.choice([0, 0.05, 0.18, 0.25])
    top = (
        0.04 if beside else deck.choice([0, inset, 0.04, split - tall, split - tall / 2, split, 0.97 - tall])
    )
    plate: Box = (rules[0] if beside else left, top, 1 - deck.choice([0, left]), top + tall)
    if not beside and deck.random() < 0.08:
        plate = (0, 0.1, tall * 1.3, split)
    lower, upper = 0.1 + (top + tall - rules[1]) / (1 - rules[1]), (top - rules[1]) / (1 - rules[1])
    free = (0, 0, 1, upper) if upper > 0.3 else (0, max(0, lower), 1, 1)
    content = deck.random()
    if content < 0.45:
        brush.paragraph(box.part(free))
    elif content < 0.8:
        deck.choice([brush.label, brush.label, brush.ornament])(box.part(free).part((0.1, 0.03, 0.9, 0.35)))
        brush.paragraph(box.part(free).part((0, 0.35, 1, 1)))
    else:
        for x in (0.3, 0.5, 0.7):
            brush.token(box.part(free), x, 0.5, brush.side * 0.06, brush.card)
    for _ in range(deck.choice([0, 1, 1, 2])):
        x, radius = deck.choice([0.11, 0.89]), brush.side * deck.uniform(0.05, 0.1)
        for step in range(deck.choice([1, 1, 3, 4])):
            y = (top + tall if top < 0.2 and left < 0.18 else 0) + (step + 0.6) * 2.2 * radius / face.size[1]
            if y < split - tall and plate[2] > 0.3:
                brush.token(face, x, y, radius, Random(deck.random()))
    brush.title(brush.panel(face, plate, brush.paper()) if deck.random() < 0.65 else face.part(plate))
    if top < 0.2 and plate[2] > 0.3 and deck.random() < 0.3:
        brush.note(face.part((0.2, top + tall, 0.8, top + tall + 0.07)))


def poster(brush: Brush, face: Canvas) -> None:
    """A picture, often off centre, with the title's band on any side of it or across it."""
    deck = brush.deck
    face.cover(paint.flat(*face.size, brush.paper()))
    band, inset = deck.uniform(0.15, 0.42), deck.choice([0, 0, deck.uniform(0.02, 0.12)])
    quarters, over_art = deck.choice([0, 0, 0, 2, 2, 2, 1, 3]), deck.random() < 0.45
    window = face.part(_turned((inset, inset, 1 - inset, 1 - (inset if over_art else band)), quarters))
    ground = window.pixels.copy()
    brush.art(window)
    if deck.random() < 0.2:  # the picture shows through a rounded frame
        mask = paint.rounded(*window.size, int(min(window.size) * deck.uniform(0.15, 0.48)))
        paint.blend(window.pixels, ground, 255 - mask)
    lift = deck.choice([0, deck.uniform(0, 0.25), deck.uniform(0.2, 0.45)]) * (over_art and quarters % 2 == 0)
    box = _turned((0, 1 - band * (0.7 if over_art else 1) - lift, 1, 1 - lift), quarters)
    strip = brush.panel(face, box, brush.paper()) if deck.random() < 0.65 else face.part(box)
    if quarters % 2 == 0 and deck.random() < 0.55:
        cut = deck.uniform(0.55, 0.75)
        brush.title(strip.part((0, 0, 1, cut)))
        brush.note(strip.part((0, cut - 0.04, 1, 0.96)), deck.choice([0.04, 0.04, 0.07]))
    else:
        brush.title(strip.part((0, 0, 1, 0.85 if quarters % 2 else 1)))
    if deck.random() < 0.35:
        far = brush.panel(face, _turned((0, 0, 1, deck.uniform(0.05, 0.22)), quarters), brush.paper())
        if quarters % 2 == 0:
            deck.choice([brush.paragraph, brush.note, brush.nothing])(far)


def banner(brush: Brush, face: Canvas) -> None:
    """A solid band along an edge or across the middle, beside which the picture looks like a whole card."""
    quarters, band = brush.deck.choice([0, 0, 0, 2, 1, 3]), brush.deck.uniform(0.14, 0.32)
    top = brush.deck.choice([0, brush.deck.uniform(0.15, 0.55)]) * (quarters % 2 == 0)
    rim = brush.deck.choice([0, brush.deck.uniform(0.02, 0.07)])  # which the band cuts through
    brush.art(face.part(_turned((rim, rim if top else band, 1 - rim, 1 - rim), quarters)))
    strip = face.part(_turned((0, top, 1, top + band), quarters))
    strip.cover(
        paint.flat(*strip.size, brush.deck.choice([brush.paper() if top else brush.suit, brush.paper()]))
    )
    brush.title(strip.part((0, 0, 1, 0.85 if quarters % 2 else 1)))


def two_ended(brush: Brush, face: Canvas) -> None:
    """Two halves that look like a card each, which the finder must not split."""
    shared, own_colours, scenic = brush.paper(), brush.deck.random() < 0.6, brush.deck.random() < 0.5
    worded, below, seed = brush.deck.random() < 0.8, brush.deck.random() < 0.5, brush.deck.random()
    rim = brush.deck.choice([0, brush.deck.uniform(0.02, 0.08), brush.deck.uniform(0.02, 0.08)])
    for quarters, text in ((0, brush.name), (2, brush.card.choice(brush.others))):
        half = face.part(_turned((0, 0, 1, 0.505), quarters))
        drawn = Canvas(paint.flat(*half.size, colour(brush.card) if own_colours else shared))
        top = 0.68 if below else 0
        if scenic:
            brush.art(drawn.part((rim, rim if below else 0.32, 1 - rim, top or 1 - rim / 2)))
        ink = brush.card.choice([None, paint.ink_on(brush.card, drawn.pixels)])
        paint.figure(brush.card, brush.material, drawn.part((0, 0.3 * (not below), 1, top or 1)).pixels, ink)
        brush.deck.seed(seed)
        if worded:
            brush.title(drawn.part((0, top, 1, top + 0.32)), text)
        half.put_back(drawn, quarters)
    if brush.deck.random() < 0.6:
        face.part((0, 0.49, 1, 0.51)).pixels[:] = colour(brush.deck, brush.deck.choice(["white", "black"]))


def word(brush: Brush, face: Canvas) -> None:
    deck = brush.deck
    base = colour(deck, deck.choice(["pale", "pale", "muted", "white"]))
    face.cover(paint.flat(*face.size, base))
    side, top = deck.uniform(0.04, 0.12), deck.uniform(0.35, 0.6)
    brush.panel(face, (side / 2, side, 1 - side / 2, 1 - side), paint.near(deck, base, 25))
    label = (side, top, 1 - side, min(0.93, top + deck.uniform(0.22, 0.4)))
    brush.title(brush.panel(face, label, colour(deck, deck.choice(["white", "white", "pale", "dark"]))))
    echo, quarters = face.part((0.15, top - 0.2, 0.7, top - 0.07)), deck.choice([0, 2])
    drawn = echo.lifted(quarters)
    drawn.write(
        brush.card, [brush.name], brush.heading, paint.near(deck, base, 90), tallest=brush.side * 0.05
    )
    echo.put_back(drawn, quarters)


def symbols(brush: Brush, face: Canvas) -> None:
    card, (width, height) = brush.card, face.size
    face.pixels[:] = colour(brush.deck, brush.deck.choice(["white"] * 4 + ["pale", "vivid"]))
    count, columns = card.randint(1, 3), brush.deck.choice([1, 1, 2])
    seed, fill = card.random(), colour(card, card.choice(["vivid", "vivid", "dark", "pale"]))
    radius = min(width, height) * brush.deck.uniform(0.22, 0.38) / columns
    for step, column in np.ndindex(count, columns):
        along, across = 0.5 + (step - (count - 1) / 2) * 0.28, 0.5 + (column - (columns - 1) / 2) * 0.4
        x, y = (across, along) if height > width else (along, across)
        paint.shape(Random(seed), face.pixels, x * width, y * height, radius, fill)
    if brush.deck.random() < 0.4:
        for x, y in ((0.1, 0.1), (0.9, 0.9)):
            paint.shape(card, face.pixels, x * width, y * height, radius / 3, fill)


def collage(brush: Brush, face: Canvas) -> None:
    deck = brush.deck
    brush.art(face)
    for _ in range(deck.randint(0, 5)):
        left, top = (deck.choice([0, deck.uniform(0, 0.75)]) for _ in range(2))
        right, foot = (deck.choice([1, min(1, edge + deck.uniform(0.12, 0.6))]) for edge in (left, top))
        area = brush.panel(face, (left, top, right, foot), brush.paper())
        if deck.random() < 0.5:
            brush.token(area, 0.5, 0.5, min(*area.size, brush.side * 0.3) * 0.4, Random(deck.random()))
        else:
            deck.choice([brush.paragraph, brush.label])(area)
    left, top = deck.choice([0, deck.uniform(0, 0.35)]), deck.uniform(0, 0.85)
    brush.title(brush.panel(face, (left, top, 1, top + deck.uniform(0.08, 0.15)), brush.paper()))


def panels(brush: Brush, face: Canvas) -> None:
    """Two to four strong panels, which look like smaller cards that touch."""
    deck = brush.deck
    face.pixels[:] = colour(deck)
    quarters, gap = (
        int(deck.random() < (0.7 if face.size[0] > face.size[1] else 0.15)),
        deck.choice([0, 0, 0.015, 0.04]),
    )
    cuts = [0, *sorted(deck.sample([0.2, 0.35, 0.5, 0.65, 0.8], deck.choice([1, 1, 2, 3]))), 1]
    titled = deck.randrange(len(cuts) - 1)
    for number, (top, foot) in enumerate(pairwise(cuts)):
        area = face.part(_turned((gap, top + gap / 2, 1 - gap, foot - gap / 2), quarters))
        area.pixels[:] = brush.paper()
        content = deck.random()
        if number == titled:
            brush.title(area)
        elif content < 0.55:
            brush.art(area)
        elif content < 0.8:
            brush.paragraph(area)
        else:
            paint.figure(brush.card, brush.material, area.pixels)


def framed(brush: Brush, face: Canvas) -> None:
    """A picture in a frame of its own, shaped like a card."""
    deck = brush.deck
    face.cover(brush.texture(face.size, brush.paper()))
    side, top, foot = deck.uniform(0.06, 0.2), deck.uniform(0.05, 0.28), deck.uniform(0.6, 0.9)
    frame = brush.panel(
        face, (side, top, 1 - side, foot), colour(deck, deck.choice(["white", "black", None]))
    )
    brush.art(frame.part((0.05, 0.04, 0.95, 0.96)))
    larger, smaller = sorted(
        [face.part((0, 0, 1, top)), face.part((0, foot, 1, 1))], key=lambda a: -a.size[1]
    )
    brush.title(larger)
    deck.choice([brush.paragraph, brush.note, brush.nothing])(smaller)


def real(brush: Brush, face: Canvas) -> None:
    photo = np.rot90(brush.card.choice(brush.material.faces), int(face.size[0] > face.size[1]))
    photo = cv2.resize(photo, face.size, interpolation=cv2.INTER_AREA)
    face.cover(paint.recolour(brush.deck, photo) if brush.deck.random() < 0.5 else photo)


def back(brush: Brush, face: Canvas) -> None:
    """The same on every card, and mirrored about its middle but for an emblem or the game's name."""
    deck, (width, height) = brush.deck, face.size
    ground = paint.pattern(deck, width, height, int(brush.side * deck.uniform(0.04, 0.14)) + 2)
    if deck.random() < 0.6:
        ground = brush.texture(face.size, colour(deck, deck.choice(["dark", "dark", "muted", "vivid"])))
    tone, draw = colour(deck), partial(_motif, brush.material) if deck.random() < 0.5 else paint.shape
    for _ in range(deck.choice([0, 3, 8, 20])):
        x, y = width * deck.uniform(0, 0.5), height * deck.uniform(0, 0.5)
        draw(deck, ground, x, y, brush.side * deck.uniform(0.03, 0.2), paint.near(deck, tone, 60))
    if deck.random() < 0.3:  # any picture is an ornament, once it is mirrored
        art = paint.recolour(deck, paint.picture(deck, brush.material, width, height))
        share = deck.uniform(0.3, 0.9)
        ground = cv2.addWeighted(ground, 1 - share, art, share, 0)
    ground[:, -(width // 2) :] = ground[:, : width // 2][:, ::-1]
    ground[-(height // 2) :] = ground[: height // 2][::-1]
    face.cover(ground)
    for _ in range(deck.choice([0, 1, 1, 2, 3])):
        inset, rim = int(brush.side * deck.uniform(0.02, 0.15)), paint.near(deck, tone, 90)
        cv2.rectangle(face.pixels, (inset, inset), (width - inset, height - inset), rim, deck.randint(1, 3))
    for ring in sorted((deck.uniform(0.15, 0.47) for _ in range(deck.choice([0, 0, 2, 4]))), reverse=True):
        radius, fill = int(ring * min(width, height)), paint.near(deck, tone, 110)
        cv2.circle(face.pixels, (width // 2, height // 2), radius, fill, deck.choice([-1, 2]), cv2.LINE_AA)
    margin = deck.uniform(0.06, 0.18)
    middle = face.part((margin, 1.8 * margin, 1 - margin, 1 - 1.8 * margin))
    if deck.random() < 0.5:
        paint.icon(
            deck, brush.material, face.pixels, width / 2, height / 2, brush.side * deck.uniform(0.15, 0.48)
        )
    if deck.random() < 0.6:
        quarters = deck.choice([0, 0, 0, 1])
        logo, lifted = brush.material.words.title(deck, deck.randint(4, 16)).split(), middle.lifted(quarters)
        lifted.write(deck, logo, brush.heading, paint.ink_on(deck, middle.pixels), halo=True)
        middle.put_back(lifted, quarters)


def _motif(
    material: Material, rng: Random, image: Pixels, x: float, y: float, radius: float, fill: Colour
) -> None:
    if material.icons:
        paint.sprite(image, rng.choice(material.icons), x, y, 2 * radius, fill)


def _turned(box: Box, quarters: int) -> Box:
    for _ in range(quarters):
        box = (1 - box[3], box[0], 1 - box[1], box[2])
    return box
