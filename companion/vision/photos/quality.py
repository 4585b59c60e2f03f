"""Saying what is wrong with a photo. Asked only about cards that could not be read for sure."""

from enum import Enum

import cv2
import numpy as np

from companion.vision.arrays import Pixels, Quad
from companion.vision.finder import in_view
from companion.vision.geometry import size_of, straighten

# Each is about where titles stop being sure, on the harder copies of the benchmark's photos.
DARK = 70  # the brightest parts, of 255
SMALL = 95  # pixels across a card
SOFT = 0.03  # the sharpest edges' step between pixels, as a share of the card's contrast
WASHED_OUT = 0.06  # share of a card that is burnt white, beyond what its neighbours show
MIRRORED = "The photo is mirrored. Use the back camera, or switch off mirroring in the camera's settings."


class Flaw(Enum):
    """The value is the advice, in which `{cards}` stands for the cards concerned."""

    CUT_OFF = "The photo cuts off {cards}. Step back a little."
    DARK = "The photo is too dark at {cards}. Turn on a light, or use the flash."
    FAR = "The photo is taken from too far to read {cards}. Move closer, so that the cards fill it."
    GLARE = "There is glare on {cards}. Tilt the phone a little, or move the light."
    BLUR = "The photo is blurred at {cards}. Hold the phone still, and tap the cards to focus."


def is_dark(pixels: Pixels) -> bool:
    return bool(np.percentile(pixels[::4, ::4], 98) < DARK)


def flaw_of(pixels: Pixels, card: Quad, readable: list[Quad]) -> Flaw | None:
    """What may have kept `card` from being read, judged against the `readable` ones."""
    if in_view(card, pixels) < 0.93:
        return Flaw.CUT_OFF
    picture = straighten(pixels, card, 192, 192)
    if is_dark(picture):
        return Flaw.DARK
    if size_of(card) < SMALL:
        return Flaw.FAR
    usual = np.median([burnt(straighten(pixels, other, 48, 48)).mean() for other in readable[:5]] or [0])
    if burnt(picture).mean() > usual + WASHED_OUT:
        return Flaw.GLARE
    grey = cv2.blur(cv2.cvtColor(picture[12:-12, 12:-12], cv2.COLOR_RGB2GRAY).astype(np.float32), (2, 2))
    bends = [np.percentile(np.abs(np.diff(grey, 2, axis=axis)), 99) for axis in (0, 1)]
    return Flaw.BLUR if min(bends) < SOFT * np.ptp(np.percentile(grey, (2, 98))) else None


def advise(flaws: dict[int, Flaw | None], noun: str) -> tuple[str, ...]:
    """A sentence for each kind of flaw, naming cards by `noun` and their numbers."""
    sentences = []
    for flaw in Flaw:
        numbers = [str(number) for number, found in flaws.items() if found is flaw]
        if numbers:
            several = f"{noun}s {', '.join(numbers[:-1])} and {numbers[-1]}"
            sentences.append(flaw.value.format(cards=several if numbers[1:] else f"{noun} {numbers[0]}"))
    return tuple(sentences)


def advise_on_empty(pixels: Pixels) -> tuple[str, ...]:
    return ("The photo is too dark. Turn on a light, or use the flash.",) if is_dark(pixels) else ()


def burnt(picture: Pixels) -> Pixels:
    """Where it is white, and so shows nothing."""
    return np.asarray(picture.min(axis=2) > 238)
