"""The things that are printed on an invented card: art, plates, its title, small print and icons."""

from dataclasses import dataclass
from random import Random

import cv2
from companion.training.scenes import paint
from companion.training.scenes.canvas import Canvas, wrapped
from companion.training.scenes.lettering import Style
from companion.training.scenes.material import Material
from companion.training.scenes.paint import Box, Colour, colour

from companion.vision.arrays import Pixels


@dataclass(frozen=True)
class Brush:
    """`deck` is seeded alike for every card of a deck, so it decides layout; `card` decides the rest.

    So what is drawn from `deck` must not depend on `card`.
    """

    deck: Random
    card: Random
    material: Material
    suit: Colour
    name: str
    others: list[str]
    """The deck's other names, which small print may mention."""
    heading: Style
    body: Style
    side: float
    """The card's size in pixels: the root of its area."""
    scenic: bool

    def art(self, area: Canvas) -> None:
        own = paint.picture(self.card, self.material, *area.size, scenic=self.scenic)
        # In some decks all pictures are much alike, so that little shows where one card ends.
        if likeness := self.deck.choice([0, 0, 0, 0, 0.5, 0.8]):
            common = paint.picture(self.deck, self.material, *area.size, scenic=self.scenic)
            own = cv2.addWeighted(own, 1 - likeness, common, likeness, 0)
        area.cover(own)

    def texture(self, size: tuple[int, int], base: Colour) -> Pixels:
        """Wood, stone or parchment in about that colour, or the colour alone."""
        if not self.material.tables or self.deck.random() < 0.5:
            return paint.mottled(self.deck, *size, base, self.deck.choice([0, 25, 70]))
        grain = paint.crop(self.deck, self.deck.choice(self.material.tables), *size, 0.15)
        strength = self.deck.uniform(0.3, 1)
        return cv2.addWeighted(paint.flat(*size, base), 1, grain, strength, -strength * cv2.mean(grain)[1])

    def panel(self, face: Canvas, box: Box, fill: Colour) -> Canvas:
        area, deck = face.part(box), self.deck
        width, height = area.size
        mask = paint.rounded(width, height, int(min(width, height) * deck.choice([0, 0, 0.1, 0.3, 0.45])))
        solid = self.texture(area.size, fill) if deck.random() < 0.25 else paint.flat(width, height, fill)
        if deck.random() < 0.4:
            edge = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
            rim = colour(deck, deck.choice(["black", "black", "white", None]))
            cv2.polylines(solid, edge, True, rim, 1 + int(self.side * deck.uniform(0, 0.025)))
        area.cover(solid, cv2.convertScaleAbs(mask, alpha=deck.choice([1, 1, 1, 0.7])))
        return area

    def title(self, area: Canvas, text: str | None = None) -> None:
        """In a tall area it runs up or down."""
        deck, (width, height) = self.deck, area.size
        quarters, inset = deck.choice([1, 1, 3]) if height > 1.5 * width else 0, deck.uniform(0.03, 0.14)
        tallest = (
            self.side * deck.uniform(0.065, 0.15) * (1 if self.scenic else deck.choice([1, 0.6, 0.45, 0.35]))
        )
        at, most, leading = deck.choice([0, 0.5, 0.5, 0.5]), deck.choice([1, 2, 3]), deck.uniform(1.2, 1.7)
        halo, arch = deck.random(), deck.choice([0] * 14 + [deck.uniform(-0.5, 0.5)])
        drawn = area.lifted(quarters) if quarters else area
        spot = drawn.part((inset, 0.04, 1 - inset, 0.96))
        busy = cv2.meanStdDev(spot.pixels)[1].max() > 25
        spot.write(
            self.card,
            wrapped(text or self.name, spot.size, tallest, most),
            self.heading,
            paint.ink_on(Random(halo), spot.pixels, 80 if busy else 50),
            at=at,
            tallest=max(tallest, 3),
            leading=leading,
            title=True,
            halo=halo < (0.75 if busy else 0.1),
            arch=arch,
        )
        if quarters:
            area.put_back(drawn, quarters)

    def note(self, area: Canvas, largest: float = 0.04) -> None:
        """One short line: the card's kind, the same on many cards, or another card's name."""
        deck, words = self.deck, self.material.words
        common, own, other = words.title(deck), words.title(self.card), self.card.choice(self.others)
        text = deck.choice([common, common, own, other, f"{common.split()[0]} {other}"])
        style, at = deck.choice([self.body, self.body, self.heading]), deck.choice([0, 0.5, 0.5])
        ink, tallest = paint.ink_on(self.card, area.pixels), self.side * largest * deck.uniform(0.6, 1)
        area.part((0.08, 0, 0.92, 1)).write(self.card, [text], style, ink, at=at, tallest=tallest)

    def paragraph(self, area: Canvas) -> None:
        deck, card, spot = self.deck, self.card, area.part((0.05, 0.04, 0.95, 0.96))
        cap, leading, at = self.side * deck.uniform(0.024, 0.046), deck.uniform(1.5, 2), deck.choice([0, 0.5])
        rows, length = int(spot.size[1] / cap / leading), int(spot.size[0] / cap / 0.72)
        mentions = deck.random() < 0.4
        if rows < 1 or length < 4:
            return
        texts = [self.material.words.sentence(card, length) for _ in range(card.randint(0, min(rows, 6) - 1))]
        last = self.material.words.sentence(card, card.randint(3, length))
        texts.append(card.choice(self.others) if mentions and card.random() < 0.5 else last)
        spot.write(
            card, texts, self.body, paint.ink_on(card, spot.pixels), at=at, tallest=cap, leading=leading
        )

    def label(self, area: Canvas) -> None:
        """A keyword or a heading, as large as a title may be, with an icon."""
        deck, words = self.deck, self.material.words
        common, own = words.title(deck, deck.randint(3, 12)), words.title(self.card, self.card.randint(3, 12))
        text, style = deck.choice([common, own]), deck.choice([self.heading, self.body])
        spot, tallest = area.part((0.22, 0, 0.97, 1)), self.side * deck.uniform(0.03, 0.07)
        spot.write(self.card, [text], style, paint.ink_on(self.card, spot.pixels), at=0, tallest=tallest)
        self.token(area, 0.11, 0.5, min(area.size[0] / 10, area.size[1] / 2), Random(deck.random()))

    def ornament(self, area: Canvas) -> None:
        """A row of one small shape, which looks like print from afar."""
        (width, height), seed = area.size, self.deck.random()
        for x in range(height // 2, width, int(height * self.deck.uniform(0.8, 1.6)) + 2):
            paint.icon(Random(seed), self.material, area.pixels, x, height / 2, height * 0.45)

    def token(self, face: Canvas, x: float, y: float, radius: float, rng: Random) -> None:
        """A cost or a score: an icon, or a number on a disc. `x` and `y` are fractions."""
        (width, height), disc = face.size, rng.random() < 0.6
        if disc:
            middle, fill = (int(x * width), int(y * height)), colour(rng)
            cv2.circle(face.pixels, middle, int(radius), fill, -1, cv2.LINE_AA)
            rim = colour(rng, rng.choice(["black", "white", None]))
            cv2.circle(face.pixels, middle, int(radius), rim, 1 + int(radius / 9), cv2.LINE_AA)
        if rng.random() < 0.5:
            paint.icon(
                self.card, self.material, face.pixels, x * width, y * height, radius * (1 - 0.25 * disc)
            )
            return
        across, down = 0.8 * radius / width, 0.8 * radius / height
        spot = face.part((x - across, y - down, x + across, y + down))
        spot.write(self.card, [str(self.card.randint(0, 11))], self.heading, paint.ink_on(rng, spot.pixels))

    def nothing(self, area: Canvas) -> None:
        """Leaves the area bare."""

    def paper(self) -> Colour:
        return self.deck.choice(
            [self.suit, colour(self.deck, "pale"), colour(self.deck, "white"), colour(self.deck)]
        )
