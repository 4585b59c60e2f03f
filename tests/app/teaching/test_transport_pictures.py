"""Transports without words, known by the owner's pictures alone."""

from functools import cache
from random import Random

import cv2
import numpy as np
import pytest
from companion.dataset.cards import face
from companion.dataset.design import SAMPLE, Design
from companion.training.holders.designs import DESIGNS
from PIL import Image, ImageDraw, ImageFont
from taught import SOME, alone

from companion.app.teaching import lessons
from companion.app.teaching.decks import TEN_DAYS
from companion.app.teaching.knowledge import knowledge
from companion.ten_days import TRANSPORTS
from companion.vision.geometry import heading, rectangle, straighten, within

FRAMED = next(each for each in DESIGNS if each.name == "field guide")


@cache
def card(name, boats):
    """Both boats are one drawing, and differ only in `colour` or in a `word`."""
    if name not in ("pacific", "atlantic"):
        return np.asarray(face(name, 200, Design(words="none") if name in TRANSPORTS else FRAMED))
    ends = []
    for ocean in (name, TEN_DAYS.other_end[name]):
        end = Image.new(
            "RGB", (200, 150), "#233a70" if (ocean, boats) == ("atlantic", "colour") else "#14636b"
        )
        pen = ImageDraw.Draw(end)
        pen.polygon([(45, 110), (160, 110), (140, 132), (65, 132)], "ivory")
        pen.polygon([(100, 45), (100, 104), (52, 104)], "ivory")
        pen.polygon([(106, 58), (146, 104), (106, 104)], "ivory")
        if boats == "word":
            pen.text(
                (100, 30), ocean.upper(), "ivory", ImageFont.truetype(SAMPLE.small_font, 26), anchor="mm"
            )
        ends.append(np.asarray(end))
    return np.vstack([ends[0], ends[1][::-1, ::-1]])


def photographed(name, rng, boats="colour"):
    """Behind a lip, in another light, and outlined a little off."""
    pixels = card(name, boats)
    slips = np.array([[rng.gauss(0, 0.01) for _ in "xy"] for _ in range(4)], np.float32)
    outline = within(rectangle(0, 0, *pixels.shape[1::-1]), rectangle(0, 0, 1, rng.uniform(0.82, 1)) + slips)
    lamp = np.array([rng.uniform(0.8, 1) for _ in "rgb"]) * rng.uniform(0.5, 1)
    lit = (straighten(pixels, outline, 200, 280) * lamp).astype(np.uint8)
    return cv2.GaussianBlur(lit, (0, 0), rng.uniform(0.5, 1.6))


def show(box, names, rng, boats="colour"):
    lessons.add_references(box, TEN_DAYS, [(name, photographed(name, rng, boats)) for name in names])


def sure_of(box, pixels):
    """The face on top, or None if it would be asked about."""
    pixels, (outline,) = alone(pixels)
    found = knowledge(box, TEN_DAYS).examples.identify(pixels, outline)
    if not found.sure:
        return None
    return found.name if heading(found.corners)[0] > 0 else TEN_DAYS.other_end[found.name]


def test_each_face_is_asked_about_once_though_the_boats_differ_only_in_colour(box):
    show(box, TRANSPORTS, rng := Random(1))
    later = TRANSPORTS * 3
    assert tuple(sure_of(box, photographed(name, rng)) for name in later) == later
    assert not knowledge(box, TEN_DAYS).examples.confusions


@pytest.mark.parametrize("seed", range(2))
def test_more_right_examples_add_no_question(box, seed):
    rng, faces = Random(seed), (*TRANSPORTS, *SOME[:8])
    held_out = [(name, photographed(name, rng)) for name in faces[:8]]
    settled = set()
    for names in (faces[:2], faces[:8], faces, faces + TRANSPORTS * 3):
        show(box, names, rng)
        read = {name: sure_of(box, pixels) for name, pixels in held_out}
        assert all(found in (name, None) for name, found in read.items())
        assert settled <= (settled := {name for name, found in read.items() if found})
    assert len(settled) == len(held_out)


def test_one_end_is_no_proof_while_the_other_may_differ_only_in_a_word(box):
    show(box, ["pacific"], rng := Random(2), "word")
    assert {sure_of(box, photographed("atlantic", rng, "word")) for _ in range(4)} == {None}
    assert knowledge(box, TEN_DAYS).examples.confusions == {"pacific": "atlantic"}


def test_a_boat_taught_as_the_other_ocean_is_never_taken_for_it(box):
    show(box, TRANSPORTS, rng := Random(3))
    lessons.add_references(box, TEN_DAYS, [("atlantic", photographed("pacific", rng))])
    assert "atlantic" not in {sure_of(box, photographed("pacific", rng)) for _ in range(3)}
