"""What a propped tablet sees of the board's reveal strip, for testing and measuring watch mode."""

from collections.abc import Sequence
from random import Random

import numpy as np
from companion.dataset.camera import Sheet, View, aim, project, render
from companion.dataset.design import Design
from companion.dataset.exposure import Exposure, expose
from companion.dataset.furniture import Place, card_sheet
from companion.training.holders import props
from PIL import Image, ImageDraw

from companion.ten_days.cards import CARDS
from companion.vision.arrays import Pixels

SKINS = ("#f1c9a5", "#d9a074", "#a86b45", "#6b432b")
_ARM = (110, 420)  # millimetres, with the hand
_WEBCAM = Exposure(blur=0.7, noise=3)


class StripScene:
    """One table and one fixed camera. Discards lie just beyond the strip, and more cards before it."""

    def __init__(self, design: Design, view: View, seed: int) -> None:
        self._random, self._noise = Random(seed), np.random.default_rng(seed)
        random, (width, height) = self._random, design.size
        self._design, self._view, self._seed = design, view, seed
        board, self._slots = props.board(Place(), design, True, random)
        others = [
            card_sheet(card, Place(random.uniform(-250, 250), -height - 22).flat(width, height), design)
            for card in random.sample(CARDS, 2)
        ]
        self._sheets = [board, *props.discards(height + 32, design, random, self._noise), *others]
        self._table, self._skin = props.table([], random, self._noise), random.choice(SKINS)
        strip = Place().flat(self._slots[-1].x - self._slots[0].x + width + 12, height + 26)
        self._camera = aim(view, strip)
        self.corners = (project(self._camera, strip) / view.size).astype(float)
        """The strip's, in fractions of the picture, clockwise from the top left of day 1."""

    def frame(
        self,
        cards: Sequence[str | None] = (),
        hand_at: float | None = None,
        reach: float = 0.8,
        exposure: Exposure = _WEBCAM,
    ) -> Pixels:
        """The cards from day 1 on, with None for an empty day. A hand covers `reach` of day `hand_at`."""
        laid = props.lay(tuple(card or CARDS[0] for card in cards), self._slots[: len(cards)], self._design,
                         Random(self._seed))[0]  # fmt: skip
        sheets = self._sheets + [sheet for sheet, card in zip(laid, cards, strict=True) if card]
        if hand_at is not None:
            x = self._slots[0].x + (hand_at - 1) * (self._slots[1].x - self._slots[0].x)
            tip = self._slots[0].y + (reach - 0.5) * self._design.size[1]
            sheets.append(Sheet(Place(x, tip - _ARM[1] / 2).flat(*_ARM, 12), lambda _: _arm(self._skin)))
        pixels = render(self._camera, self._view.size, self._table, sheets)
        # The lamp stays where it is, and the sensor's noise does not.
        lit = expose(pixels, exposure, np.random.default_rng(self._seed))
        grain = self._noise.integers(-2, 3, lit.shape[:2], np.int16)[..., None]
        return np.asarray(np.clip(lit + grain, 0, 255), np.uint8)


def _arm(skin: str) -> Image.Image:
    image = Image.new("RGBA", (2 * _ARM[0], 2 * _ARM[1]))
    draw = ImageDraw.Draw(image)
    for left, top in ((44, 34), (82, 0), (120, 12), (158, 50), (4, 150)):
        draw.rounded_rectangle((left, top, left + 36, 290), 18, skin, "#5a3a28")
    draw.rounded_rectangle((34, 160, 196, 350), 50, skin)
    draw.rectangle((58, 300, 172, 520), skin)
    draw.rectangle((46, 500, 184, 2 * _ARM[1]), "#39547a")
    return image
