"""Whole photos of synthetic boards, through the real text models."""

import io
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from companion.training.benchmark.boards import wrong_colours
from companion.training.boards import board_photo
from companion.training.boards.case import photograph
from companion.training.scenes.material import OWN_FONTS
from PIL import Image, ImageDraw, ImageFont

from companion.errors import BadInput
from companion.overlay.chart import drawn_chart
from companion.readers.board import SURE, SURELY, read_board, survey
from companion.readers.board.clues import Clues
from companion.readers.board.ground import OFF, Ground
from companion.readers.board.pins import chance_of
from companion.readers.board.reader import flat_board, pinned, seen_board
from companion.readers.board.seen import LIKELY_PIN, OUT_OF_VIEW, SURE_PIN
from companion.readers.board.segmenter import Segmented
from companion.readers.board.shores import oceans
from companion.readers.board.surveying import survey_of
from companion.ten_days import PARKS, geography
from companion.ten_days.regions import REGIONS
from companion.vision.geometry import project, rectangle
from companion.vision.photos.decoding import Photo, decode, to_jpeg
from companion.vision.text.ocr import Ocr


@pytest.fixture(scope="module")
def ocr():
    return Ocr()


@pytest.fixture(scope="module")
def case():
    """A crowded one, whose names' plates hide many borders. It is photographed on its side."""
    return board_photo(3)


@pytest.fixture(scope="module")
def seen(case, ocr):
    return read_board(decode(case.jpeg), ocr)


def true_ground(case, seen):
    spots = {park: np.array(case.spot_of(seen, park)) for park in PARKS}
    return Ground(Segmented(seen.picture, spots), spots)


def test_the_board_comes_out_upright_and_whole(case, seen):
    corners = project(rectangle(0, 0, *case.truth.regions.shape[::-1]), seen.from_photo @ case.to_photo)
    assert np.abs(corners - rectangle(0, 0, *seen.picture.shape[1::-1])).max() < 30


def test_pins_land_in_their_territories(case, seen):
    assert list(seen.pins) == list(PARKS)
    assert sum(case.park_at(seen, pin.at) == park for park, pin in seen.pins.items()) >= 61
    assert sum(pin.found for pin in seen.pins.values()) >= 57


def test_the_stored_picture_beats_the_estimate(case, seen):
    stored = np.asarray(Image.open(io.BytesIO(to_jpeg(seen.picture))))
    found = survey(stored, {park: case.spot_of(seen, park) for park in PARKS})
    estimate = {(a, b) for a in PARKS for b in geography.neighbours(a) if a < b}
    proposed = {pair for pair, chance in found.borders.items() if chance > 0.5}
    assert len(proposed ^ case.truth.borders) < len(estimate ^ case.truth.borders) * 2 / 3
    assert wrong_colours({park: e.colour for park, e in found.territories.items()}, case.truth.colours) <= 1
    assert found.coasts["Acadia", "atlantic"] > SURELY
    assert ("Arches", "pacific") not in found.coasts
    assert sum(bool(each.outlines) for each in found.territories.values()) >= 55


@pytest.mark.parametrize("scattered", [False, True])
def test_a_blank_picture_with_pins_anywhere_is_sure_of_no_colour(scattered):
    spots = np.random.default_rng(0).uniform(0, 300, (len(PARKS), 2)) * scattered
    found = survey(np.full((300, 400, 3), 200, np.uint8), dict(zip(PARKS, map(tuple, spots), strict=True)))
    assert all(territory.confidence < SURE for territory in found.territories.values())
    assert 0.5 < found.borders["Acadia", "Shenandoah"] < 0.9
    assert found.borders["Pinnacles", "Yosemite"] == 1


def test_a_territory_too_small_to_trace_has_its_own_pixels_colour_not_a_neighbours(case, seen):
    clues = Clues(true_ground(case, seen))
    ink = clues.shares.inks["Badlands"]
    del clues.shown["Badlands"]
    clues.shares.inks["Badlands"] = (ink + 1) % 5
    assert survey_of(clues).territories["Badlands"].colour == ink


def test_broad_glare_neither_splits_an_ink_nor_merges_two(ocr):
    glared = board_photo(1002, held_out=True)
    found = read_board(decode(glared.jpeg), ocr).survey.territories
    clear = {park: each.colour for park, each in found.items() if each.confidence >= SURE}
    assert len(clear) >= 54
    assert len({(ink, glared.truth.colours[park]) for park, ink in clear.items()}) == 5


def test_a_pin_in_an_insets_sea_does_not_make_that_a_territory(case, seen):
    spots = {park: np.array(case.spot_of(seen, park)) for park in PARKS}
    corner = case.truth.frames["Alaska"][2:] - (200, 40)
    spots["Katmai"] = project(corner, seen.from_photo @ case.to_photo)
    assert case.park_at(seen, spots["Katmai"]) is None
    assert not survey(seen.picture, spots).territories["Katmai"].outlines


def test_inks_that_are_in_doubt_rule_out_no_border(case, seen):
    clues = Clues(true_ground(case, seen))
    clues.inked = False
    assert len(case.truth.borders - survey_of(clues).borders.keys()) <= 2


@pytest.mark.parametrize("seed", [1112, 1116])
def test_glare_on_an_inset_turns_no_ink_into_the_next(ocr, seed):
    glared = board_photo(seed, held_out=True)
    found = survey_of(Clues(true_ground(glared, read_board(decode(glared.jpeg), ocr)))).territories
    clear = {park: each.colour for park, each in found.items() if each.confidence >= SURE}
    assert len({(ink, glared.truth.colours[park]) for park, ink in clear.items()}) == 5
    assert len(clear.keys() & set(REGIONS["alaska"].parks)) >= 4


def test_a_names_halo_is_no_sea(case, seen):
    ground = true_ground(case, seen)
    x, y = ground.spots["Great Smoky Mountains"].astype(int)
    ground.inks[y - 6 : y + 6, x - 14 : x + 14] = OFF
    water = oceans(ground)["atlantic"]
    assert water.any() and not water[y - 6 : y + 6, x - 14 : x + 14].any()


def test_no_border_is_ruled_out_across_a_strait_or_beyond_the_photo(case, seen):
    cut = seen.picture.copy()
    cut[: int(case.spot_of(seen, "Crater Lake")[1])] = OUT_OF_VIEW
    found = survey(cut, {park: case.spot_of(seen, park) for park in PARKS})
    assert not found.territories["Olympic"].outlines
    assert {("Crater Lake", "Olympic"), ("Biscayne", "Dry Tortugas")} <= found.borders.keys()


def test_a_territory_that_runs_out_of_the_photo_may_reach_the_sea_there(case, seen):
    cut = seen.picture.copy()
    cut[int(case.spot_of(seen, "Hot Springs")[1]) + 15 :] = OUT_OF_VIEW
    found = survey(cut, {park: case.spot_of(seen, park) for park in PARKS})
    assert found.territories["Hot Springs"].outlines
    assert found.coasts["Hot Springs", "atlantic"] > 0.01 < found.borders["Big Bend", "Hot Springs"]


def test_a_pin_that_would_fit_as_well_elsewhere_is_not_sure(case, ocr):
    clue = pinned(flat_board(decode(case.jpeg), ocr, (), tuple))[1]["Big Bend"]
    assert chance_of(clue) > SURE_PIN > chance_of({**clue, "margin": 0, "pointed": 0})
    assert (
        chance_of({**clue, "margin": 1.4, "cost": 7.2, "pointed": -5.9, "area": 5.1, "inset": 1}) < LIKELY_PIN
    )


def test_a_park_whose_name_is_unread_gets_the_one_territory_that_is_left(case, seen, ocr):
    flat = flat_board(decode(case.jpeg), ocr, (), tuple)
    del flat.names["Badlands"]
    pin = seen_board(flat).pins["Badlands"]
    assert case.park_at(seen, pin.at) == "Badlands"
    assert pin.chance > 0.9
    assert not pin.found


@pytest.mark.parametrize("edge", [1000, 1150])
def test_an_unread_park_at_the_photos_edge_is_not_pinned_in_a_neighbour(case, ocr, edge):
    flat = flat_board(decode(case.jpeg), ocr, (), tuple)
    names = {park: name for park, name in flat.names.items() if name.corners[:, 1].max() < edge}
    cut = seen_board(replace(flat, picture=flat.picture[:edge], names=names))
    unread = {park: pin.at for park, pin in cut.pins.items() if not pin.found}
    assert unread and all(at[1] == edge - 1 or case.park_at(cut, at) == park for park, at in unread.items())


@pytest.mark.parametrize("stray", ["Badlands", "Theodore Roosevelt"])
def test_of_two_pins_in_one_territory_the_stranger_is_doubted(case, ocr, stray):
    flat = flat_board(decode(case.jpeg), ocr, (), tuple)
    (host,) = {"Badlands", "Theodore Roosevelt"} - {stray}
    flat.names[stray] = replace(flat.names[host], park=stray)
    clues, pins = pinned(flat)
    assert clues.ground.ink_at(clues.ground.spots[stray]) == clues.ground.ink_at(clues.ground.spots[host])
    assert pins[stray]["sharing"] and not pins[host]["sharing"]


def test_a_board_of_one_ink_has_no_territories():
    pins = {park: (spot.real, spot.imag) for park in PARKS if (spot := drawn_chart().middle(park))}
    found = survey(np.full((860, 1000, 3), 120, np.uint8), pins)
    assert not any(territory.outlines for territory in found.territories.values())


def test_a_list_of_names_is_no_board(ocr, monkeypatch):
    monkeypatch.setattr("companion.readers.board.lettering.GLANCES", (800,))
    page = Image.new("RGB", (1200, 900), "white")
    font = ImageFont.truetype(OWN_FONTS / "Jost-SemiBold.ttf", 34)
    for at, park in enumerate(list(PARKS)[:15]):
        ImageDraw.Draw(page).text((60 + 390 * (at % 3), 90 + 160 * (at // 3)), park, "black", font)
    with pytest.raises(BadInput, match="too few that lie as they do on the board's map"):
        read_board(Photo(photograph(page, Random(1), [])[0]), ocr)


@pytest.mark.parametrize(("level", "message"), [(10, "too dark"), (180, "No board was found")])
def test_an_empty_photo_is_refused_with_its_cause(ocr, monkeypatch, level, message):
    monkeypatch.setattr("companion.readers.board.lettering.GLANCES", (320,))
    with pytest.raises(BadInput, match=message):
        read_board(Photo(np.full((48, 64, 3), level, np.uint8)), ocr)


def test_cards_that_lie_along_the_strip_are_cut_off_and_a_pile_is_not(case, seen, ocr):
    def height(cards):
        size = np.array(seen.picture.shape[1::-1])
        laid = (rectangle(0.05 + 0.09 * day, 0.9, 0.13 + 0.09 * day, 1.15) * size for day in range(cards))
        strays = [project(card, np.linalg.inv(seen.from_photo)).astype(np.float32) for card in laid]
        return len(flat_board(decode(case.jpeg), ocr, (), lambda: strays).picture) / size[1]

    assert 0.85 < height(10) < 0.9 and height(3) == 1
