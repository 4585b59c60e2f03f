import pytest
from hypothesis import given
from hypothesis import strategies as st
from journeys import WIN

from companion.errors import BadInput
from companion.ten_days import CARDS, PARKS, find_card, find_park, parse_journey


def test_every_name_forgives_case_spacing_and_national_park():
    for card in CARDS:
        assert find_card(card) == find_card(card.upper()) == find_card(card.replace(" ", "")) == card
    for park in PARKS:
        assert find_card(f"  {park}\xa0 National  Park ") == park


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("Glacier", "Glacier"),
        ("glacier bay national park & preserve", "Glacier Bay"),
        ("haleakala", "Haleakalā"),
        ("Haleakal?", "Haleakalā"),
        ("Haleakala\u0304", "Haleakalā"),
        ("Hawaiʻi Volcanoes", "Hawai'i Volcanoes"),
        ("Hawai’i Volcanoes NP", "Hawai'i Volcanoes"),
        ("Wrangell–Saint Elias", "Wrangell-St. Elias"),
        ("National Park of American Samoa", "American Samoa"),
        ("Mt. Rainier", "Mount Rainier"),
        ("Black Canyon", "Black Canyon of the Gunnison"),
        ("the Smokies", "Great Smoky Mountains"),
        ("Bryce", "Bryce Canyon"),
        ("RV", "motorhome"),
        ("plane", "airplane"),
        ("Pacific boat", "pacific"),
        ("boat (Atlantic)", "atlantic"),
    ],
)
def test_names_are_found_as_people_type_them(typed, card):
    assert find_card(typed) == card


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("Grand", "Grand Canyon or Grand Teton"),
        ("Arch", "Arches or Gateway Arch"),
        ("boat", "pacific or atlantic"),
        ("Yosemitee", "Yosemite"),
        ("Yelowstone", "Yellowstone"),
        ("Glacier Bey", "Glacier Bay"),
        ("motorhom", "motorhome"),
    ],
)
def test_a_misspelt_or_ambiguous_name_is_never_guessed(typed, suggested):
    with pytest.raises(BadInput, match=f"Did you mean .*{suggested}"):
        find_card(typed)


def test_a_transport_is_not_a_park():
    with pytest.raises(BadInput, match="No park"):
        find_park("motorhome")


@pytest.mark.parametrize(
    "between",
    [",", " ; ", "\t", " -> ", "→", " => ", " > ", " - ", ", \n", " ➡️ ", " ⇨ ", " –> ", " » ", " \uf0e0 "],
)
def test_days_may_be_parted_in_many_ways(between):
    assert parse_journey(WIN.replace(", ", between) + between) == tuple(WIN.split(", "))


def test_days_may_be_numbered():
    cards = tuple(WIN.split(", "))
    assert parse_journey(", ".join(f"Day {n}: {card}" for n, card in enumerate(cards, 1))) == cards


def test_numbers_that_are_out_of_order_are_refused():
    numbered = [f"{n}. {card}" for n, card in enumerate(WIN.split(", "), 1)]
    with pytest.raises(BadInput, match="in order"):
        parse_journey(", ".join(reversed(numbered)))


@pytest.mark.parametrize(("typed", "count"), [("", 0), (WIN + ", Zion", 11), (WIN.rpartition(",")[0], 9)])
def test_a_journey_is_ten_cards(typed, count):
    with pytest.raises(BadInput, match=f"has {count}"):
        parse_journey(typed)


def test_a_gap_among_ten_cards_is_not_closed_silently():
    with pytest.raises(BadInput, match="Day 2 is empty"):
        parse_journey(WIN.replace(", ", ", , ", 1))


@given(st.text())
def test_any_text_is_a_card_or_one_line_of_bad_input(typed):
    try:
        assert find_card(typed) in CARDS
    except BadInput as error:
        assert str(error).isprintable()
