"""The real models, on drawn cards."""

import cv2
import numpy as np
import pytest
from cardfaces import GAP, HEIGHT, WIDTH, card, names, sure_names, table
from companion.dataset.cards import face

from companion.vision.photos.decoding import Photo, open_photo
from companion.vision.pictures.likeness import References
from companion.vision.pipeline import Reader
from companion.vision.reading import Doubt
from companion.vision.text.lexicon import Lexicon

DECK = Lexicon(["Forest", "Dragon", "Castle", "Candle", "Horse", "Horseshoe", "Queen", "Dark Queen", "Bear"])
ROWS = [["Forest", "Dragon", "Castle"], ["Candle", "Dragon", "Bear"]]


@pytest.fixture(scope="module")
def reader():
    return Reader()


def laid_out(rows):
    return table(*([card(name) for name in row] for row in rows))


def poster(park):
    return np.asarray(face(park, width=WIDTH).convert("RGB"))


@pytest.mark.parametrize("quarters", range(4))
def test_rows_follow_the_print_however_the_photo_is_turned(reader, quarters):
    reading = reader.read(Photo(np.ascontiguousarray(np.rot90(laid_out(ROWS).pixels, quarters))), DECK)
    assert names(reading) == ROWS
    assert len(sure_names(reading)) == 6


def test_one_card_upside_down_keeps_its_place(reader):
    photo = table([card("Forest"), np.rot90(card("Dragon"), 2), card("Castle"), card("Bear")])
    assert names(reader.read(photo, DECK)) == [["Forest", "Dragon", "Castle", "Bear"]]


def test_corners_are_in_the_displayed_photos_pixels_from_the_cards_top_left(reader):
    photo = Photo(table([card("Forest")]).pixels, scale=2.0)
    expected = 2 * (2 * GAP + np.array([[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]]))
    assert np.abs(reader.read(photo, DECK).rows[0][0].corners - expected).max() < 0.08 * 2 * WIDTH


def test_without_names_cards_are_found_but_neither_named_nor_sure(reader):
    reading = reader.read(laid_out(ROWS), Lexicon([]))
    assert names(reading) == [[None] * 3] * 2
    assert sure_names(reading) == []


def test_a_bare_table_has_no_cards(reader):
    assert reader.read(Photo(np.full((600, 800, 3), 140, np.uint8)), DECK).rows == []


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 3000, 3), (3000, 5, 3)])
def test_a_sliver_of_a_photo_has_no_cards(reader, shape):
    assert reader.read(Photo(np.full(shape, 140, np.uint8)), DECK).rows == []


@pytest.mark.parametrize("stranger", ["Beat", "Cattle", "Dragons", "Black\nForest", "Wizard"])
def test_a_card_that_is_not_among_the_names_is_never_sure(reader, stranger):
    reading = reader.read(laid_out([["Candle", stranger, "Dragon"]]), DECK)
    assert sure_names(reading) == ["Candle", "Dragon"]
    assert len(reading.rows[0]) == 3


def test_small_print_does_not_outvote_the_title(reader):
    assert sure_names(reader.read(table([card("Forest", "Dragon"), card("Bear", "Castle")]), DECK)) == [
        "Forest",
        "Bear",
    ]


@pytest.mark.parametrize(
    ("title", "small_print"), [("Wizard", "Forest"), ("Wizard", "Dragon"), ("Raven", "Dark Queen")]
)
def test_small_print_is_not_sure_on_an_unknown_card(reader, title, small_print):
    assert sure_names(reader.read(table([card(title, small_print)]), DECK)) == []


def test_small_print_is_not_trusted_where_the_title_is_hidden(reader):
    reading = reader.read(table([card("Forest"), card("", "Dragon"), card("Bear")]), DECK)
    assert sure_names(reading) == ["Forest", "Bear"]


def test_a_title_on_two_lines_beats_its_own_last_word(reader):
    rows = [["Forest", "Dragon", "Dark\nQueen", "Queen"]]
    assert sure_names(reader.read(laid_out(rows), DECK)) == ["Forest", "Dragon", "Dark Queen", "Queen"]


def test_a_half_covered_title_is_not_sure_of_the_half_that_shows(reader):
    covered = cv2.circle(card("Horseshoe").copy(), (172, 55), 36, (205, 140, 115), -1)
    assert "Horse" not in sure_names(reader.read(table([card("Forest"), covered, card("Bear")]), DECK))


def test_accents_tell_names_apart(reader):
    deck = Lexicon(["Bar", "Bär", "Haleakalā", "Éclair"])
    assert names(reader.read(laid_out([["BÄR", "BAR", "HALEAKALA", "ÉCLAIR"]]), deck)) == [
        ["Bär", "Bar", "Haleakalā", "Éclair"]
    ]


def test_a_card_is_known_by_its_picture_and_a_stranger_is_not(reader):
    known = References(
        (f"card {park}", poster(park)) for park in ("Zion", "Denali", "Acadia", "Redwood", "Saguaro")
    )
    reading = reader.read(table([poster("Denali"), poster("Everglades"), poster("Zion")]), Lexicon([]), known)
    assert sure_names(reading) == ["card Denali", "card Zion"]


def test_a_picture_that_contradicts_the_title_is_not_sure(reader):
    mislabelled = References([("Dragon", card("Forest"))])
    ((seen,),) = reader.read(table([card("Forest")]), DECK, mislabelled).rows
    assert seen.doubt is Doubt.DISAGREE


def test_a_dark_photo_is_said_to_be_dark(reader):
    reading = reader.read(Photo(np.full((600, 800, 3), 12, np.uint8)), DECK)
    assert "too dark" in reading.advice[0]


def test_glare_is_blamed_on_the_card_that_has_it(reader):
    glared = cv2.ellipse(card("Castle").copy(), (125, 60), (110, 50), 0, 0, 360, (255, 255, 255), -1)
    assert "glare on card 2" in reader.read(table([card("Forest"), glared, card("Bear")]), DECK).advice[0]


def test_short_names_that_differ_by_a_confusable_letter_are_each_sure(reader):
    deck = Lexicon(["Bear", "Beat", "Cat", "Car"])
    assert sure_names(reader.read(laid_out([["BEAR", "CAT", "BEAT", "CAR"]]), deck)) == [
        "Bear",
        "Cat",
        "Beat",
        "Car",
    ]


def test_a_card_that_fills_the_photo_is_read(reader):
    close = cv2.resize(table([card("Forest")]).pixels[70:440, 70:340], None, fx=4, fy=4)
    assert names(reader.read(Photo(close), DECK)) == [["Forest"]]


def test_cards_far_away_are_read(reader):
    far = cv2.copyMakeBorder(laid_out(ROWS).pixels, 900, 1200, 2000, 1000, cv2.BORDER_REPLICATE)
    assert names(reader.read(Photo(far), DECK)) == ROWS


def test_a_shaken_photo_is_read(reader):
    shaken = cv2.blur(laid_out(ROWS[:1]).pixels, (17, 1))
    assert names(reader.read(Photo(shaken), DECK)) == ROWS[:1]


def test_a_mirrored_photo_is_called_so_and_nothing_on_it_is_sure(reader):
    reading = reader.read(Photo(laid_out(ROWS).pixels[:, ::-1].copy()), DECK)
    assert sure_names(reading) == []
    assert "mirrored" in reading.advice[0]


@pytest.mark.parametrize("photo", ["canvas/scoring-mat", "canvas/frames", "ninja-camp/display"])
def test_print_that_is_hardly_legible_is_called_mirrored_only_if_it_is(reader, material, photo):
    names = material / f"more-photos/names/{photo.split('/')[0]}.txt"
    deck = Lexicon(names.read_text(encoding="utf-8").splitlines())
    pixels = open_photo(material / f"more-photos/{photo}.jpg").pixels
    for way in (1, -1):
        advice = reader.read(Photo(pixels[:, ::way].copy()), deck).advice
        assert any("mirrored" in sentence for sentence in advice) == (way < 0)


def test_a_title_with_a_tiny_word_beats_small_print_that_names_another_card(reader, material):
    deck = Lexicon((material / "photos/names/fantasy-realms.txt").read_text(encoding="utf-8").splitlines())
    first = reader.read(open_photo(material / "photos/fantasy-realms/cardsExample3.jpg"), deck).rows[0]
    assert [each.name for each in first] == ["Shield of Keth", "Sword of Keth", "Empress"]
