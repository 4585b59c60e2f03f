import numpy as np
import pytest

from companion.readers.board.fit import MAINLAND, MASS, PLANE, Fit
from companion.readers.board.names import chosen, names_in
from companion.readers.board.palette import distances, find_palette, tones
from companion.readers.board.regions import contacts, filled
from companion.vision.geometry import rectangle
from companion.vision.text.lines import TextLine
from companion.vision.text.prints import Print

SPOTS = {
    park: spot * 1500 + (1000, 500) if MASS[park] == MAINLAND else spot * 900 + (250, 1300)
    for park, spot in PLANE.items()
    if MASS[park] in (MAINLAND, "Alaska")
}


def line(text, at, row=0):
    """Crisp print, centred on `at` or some rows below it."""
    characters = ["", *dict.fromkeys(text)]
    steps = np.eye(len(characters))[[step for each in text for step in (characters.index(each), 0)]]
    x, y = at[0], at[1] + 20 * row
    return TextLine(
        rectangle(x - 5 * len(text), y - 10, x + 5 * len(text), y + 10), 1, Print(text, 1, characters, steps)
    )


def read(*lines):
    return chosen(names_in(lines), Fit(SPOTS))


@pytest.mark.parametrize(
    ("rows", "park"),
    [
        (["GREAT SMOKY", "MTNS."], "Great Smoky Mountains"),
        (["Black Canyon", "of the", "Gunnison"], "Black Canyon of the Gunnison"),
        (["T. Roosevelt"], "Theodore Roosevelt"),
        (["Yellowstone x2"], "Yellowstone"),
        (["Glacier"], "Glacier"),
        (["Glacier", "Bay"], "Glacier Bay"),
        (["Glacier"], "Glacier Bay"),
    ],
)
def test_a_name_is_known_however_it_is_set(rows, park):
    assert list(read(*(line(text, SPOTS[park], row) for row, text in enumerate(rows)))) == [park]


def test_two_names_on_one_line_are_parted():
    names = read(line("Zion Bryce Canyon", SPOTS["Zion"]))
    assert names["Zion"].centre[0] < names["Bryce Canyon"].centre[0] - 60


@pytest.mark.parametrize(
    "text", ["DAY 10", "DISCARD", "10 DAYS IN THE NATIONAL PARKS", "PACIFIC OCEAN", "HAWAI'I"]
)
def test_other_print_names_no_park(text):
    assert read(line(text, SPOTS["Great Basin"])) == {}


def test_a_card_on_a_pile_loses_to_the_name_on_the_map():
    names = read(line("Yosemite", (1600, 1400)), line("Yosemite", SPOTS["Yosemite"]))
    assert np.allclose(names["Yosemite"].centre, SPOTS["Yosemite"], atol=1)


@pytest.mark.parametrize("park", ["Arches", "Acadia", "Denali"])
def test_a_missing_park_is_proposed_from_the_rest_despite_a_stray(park):
    spots = {other: spot for other, spot in SPOTS.items() if other != park} | {"Zion": np.array([2000, 1800])}
    assert np.linalg.norm(Fit(spots).expected(park)[0] - SPOTS[park]) < 25


def test_regions_that_meet_at_a_corner_do_not_touch():
    labels = np.array([[1, 0, 0, 2], [3, 0, 0, 4]])
    assert contacts(filled(labels, labels > 0)) == {(1, 2): 1, (1, 3): 2, (2, 4): 2, (3, 4): 1}


def test_a_small_ink_is_not_lost_to_a_second_shade_of_a_large_one():
    colours = [
        (70, 170, 110),
        (92, 180, 126),
        (240, 105, 160),
        (75, 190, 210),
        (245, 210, 70),
        (230, 115, 15),
    ]
    stripes = np.array(colours, np.uint8)[np.resize([0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 5, 2, 3], 52).repeat(24)]
    flat, everywhere = tones(np.tile(stripes, (50, 1, 1))), np.ones((50, len(stripes)), bool)
    pins = np.column_stack([np.arange(12, len(stripes), 24), np.full(52, 25)])
    palette = find_palette(flat, everywhere, pins, flat[25, pins[:, 0]], np.zeros((0, 2)), 400)
    assert distances(tones(np.array([colours[2:]], np.uint8)), palette.inks).min(axis=2).max() < 0.05


def test_a_scrap_of_an_insets_name_far_from_the_rest_of_it_is_not_that_park():
    fit = Fit({park: spot for park, spot in SPOTS.items() if MASS[park] == MAINLAND})
    far = SPOTS["Acadia"] + (0.2 * fit.width, 0)
    lines = [line("KENAI FJORDS", SPOTS["Saguaro"] + (0, 0.3 * fit.width)), line("GATES", far)]
    assert list(chosen(names_in(lines[1:]), fit)) == ["Gates of the Arctic"]
    assert list(chosen(names_in(lines), fit)) == ["Kenai Fjords"]
