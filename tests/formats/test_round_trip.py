"""Whatever a form accepts comes back from an export, as a map and as a shared box."""

import io
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, reject, settings
from hypothesis import strategies as st
from journeys import colour
from valley import wordings

from companion.app.board import palette
from companion.app.board.map_files import export_map, import_map
from companion.app.death_valley import card_form, teaching
from companion.app.sharing import box_import, shared_box
from companion.app.teaching import colours
from companion.box import open_box
from companion.box.death_valley import valley_cards
from companion.death_valley import Card, Hazard, Source, parse_ability
from companion.death_valley.abilities import Place
from companion.death_valley.cards import known_card
from companion.errors import BadInput
from companion.formats.colour_names import colour_name
from companion.formats.map_file import read_map, write_map
from companion.formats.text_files import decode_text
from companion.ten_days import Board

PARKS = ("Acadia", "Arches", "Denali", "Zion")
AWKWARD = [
    *("unknown", "n/a", "NaN", "null", "tbd", "none", "red", "or", "park", "colour", "a", "1"),
    *"'’\"=+-@#?.|/\\ \t\xa0\u200b\u200d\u0301\ufeff\uffff，；İẞℌ㎒😀",
]
WORDS = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=4).map("".join) | st.text(max_size=8)
SENTENCE = "2 points for every heat card in your Journey."
CARDS = st.fixed_dictionaries(
    {
        "name": WORDS.map("Mesa{}".format),
        "hazard": st.sampled_from(Hazard),
        "stars": st.integers(0, 9).map(str),
        "skulls": st.integers(0, 9).map(str),
        "how": st.sampled_from(card_form.How),
        "sentence": st.tuples(
            st.sampled_from([sentence for batch in wordings().values() for sentence, _ in batch]),
            st.sampled_from(["", "’" * 300, "." * 3000, "()" * 3000]),
        ).map("".join),
        "rule": st.sampled_from(list(card_form.RULES)),
        "thing": st.sampled_from(list(card_form.THINGS)),
        "place": st.sampled_from(Place),
        "amount": st.integers(-99, 99).map(str),
        "points": st.just("3"),
    },
    optional={"only_heat": st.just("on"), "others": st.just("on"), "position": st.just("rightmost")},
)


def shared_with_a_new_box(box):
    other = open_box(folder=box.path.parent / "other")
    box_import.apply(other, box_import.opened(other, io.BytesIO(shared_box.export(box)[0]), "box.zip"))
    return other


@settings(max_examples=200)
@given(WORDS)
@example("A¿")
@example("unknown|")
def test_any_colours_name_is_read_back_as_it_was(typed):
    try:
        board = Board([colour("Zion", colour_name("Zion", typed))])
    except BadInput:
        reject()
    assert Board(read_map(decode_text(write_map(board).encode())).facts).answers == board.answers


@settings(max_examples=25, suppress_health_check=[HealthCheck.filter_too_much])
@given(
    st.tuples(WORDS, WORDS.map("{} red".format), WORDS.map("sky {}".format), st.just("n/a")), st.booleans()
)
@example(["unknown", "n/a", "tbd", "red?"], True)
@example(["'unknown", "null", "=na?", "sea green"], False)
def test_five_colours_come_back(words, renamed):
    with tempfile.TemporaryDirectory() as folder:
        box = open_box(folder=Path(folder))
        try:
            first = ["red", "blue", "pink", "teal"] if renamed else words
            colours.confirm(box, [*first, "green"], {park: group for group, park in enumerate(PARKS)})
            if renamed:
                typed = dict(zip(first, words, strict=True)) | {"green": "green"}
                palette.rename(box, palette.palette(box, None), typed)
        except BadInput:
            reject()
        export_map(Path(folder, "map.csv"), box)
        import_map(Path(folder, "map.csv"), other := open_box(folder=Path(folder, "by map")))
        assert len(box.board().colours) == 5
        assert other.board().answers == shared_with_a_new_box(box).board().answers == box.board().answers


@settings(max_examples=40)
@given(CARDS)
def test_a_death_valley_card_comes_back(fields):
    with tempfile.TemporaryDirectory() as folder:
        box = open_box(folder=Path(folder))
        try:
            teaching.edit_card(box, "a phone", None, fields | {"shown": teaching.fingerprint(Card())})
        except BadInput:
            reject()
        assert valley_cards.taught(shared_with_a_new_box(box)) == valley_cards.taught(box) != {}


def test_a_very_long_ability_that_is_stored_already_comes_back(box):
    text = SENTENCE + "." * 50_000
    card = known_card("Mesa", Hazard.HEAT, 1, 0, parse_ability(text), text, Source.OWNER)
    valley_cards.record(box, "Learned Mesa", [(card, None)])
    assert valley_cards.taught(shared_with_a_new_box(box)) == {"mesa": card}


@pytest.mark.parametrize("twins", [("grey", "gray"), ("yellow", "yelow")])
def test_a_form_takes_no_two_names_that_may_be_one_colour(box, twins):
    with pytest.raises(BadInput, match="could be taken for one colour"):
        colours.confirm(box, [*twins, "red", "blue", "green"], {"Zion": 0})
