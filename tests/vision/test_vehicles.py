from dataclasses import replace

import numpy as np
import pytest
from companion.dataset.cards import face, transport_end
from companion.dataset.design import SAMPLE

from companion.vision.vehicles import CLASSES, VehicleGuesser

WORDLESS = replace(SAMPLE, words="none")


@pytest.fixture(scope="module")
def guesser():
    return VehicleGuesser()


def likeliest(guesser, *pictures):
    return [CLASSES[index] for index in guesser.guess(pictures).argmax(axis=1)]


@pytest.mark.parametrize("style", ["scene", "silhouette", "badge"])
@pytest.mark.parametrize(("card", "vehicle"), [("motorhome", "motorhome"), ("atlantic", "boat")])
def test_a_drawing_never_trained_on_is_known_either_way_up(guesser, card, vehicle, style):
    half = np.asarray(transport_end(card, (200, 154), replace(WORDLESS, transport=style)))
    assert likeliest(guesser, half, half[::-1, ::-1]) == [vehicle, f"{vehicle} upside down"]


@pytest.mark.parametrize("style", ["scene", "silhouette", "badge"])
def test_an_airplane_is_known_though_its_way_up_may_not_be(guesser, style):
    half = np.asarray(transport_end("airplane", (200, 154), replace(WORDLESS, transport=style)))
    assert set(likeliest(guesser, half, half[::-1, ::-1])) <= {"airplane", "airplane upside down"}


def test_scenery_and_blank_card_show_no_vehicle(guesser):
    blank = np.full((40, 50, 3), 200, np.uint8)
    assert likeliest(guesser, *np.split(np.asarray(face("Denali", 200)), 2), blank) == ["none"] * 3


@pytest.mark.parametrize("sizes", [[], [(1, 1)], [(900, 30), (48, 64), (7, 300)]])
def test_any_number_of_pictures_of_any_size_get_probabilities(guesser, sizes):
    random = np.random.default_rng(0)
    guesses = guesser.guess([random.integers(0, 256, (*size, 3), np.uint8) for size in sizes])
    assert guesses.shape == (len(sizes), 7)
    assert np.allclose(guesses.sum(axis=1), 1, atol=1e-4)
