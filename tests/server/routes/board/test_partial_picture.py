"""Setting up from a picture that lacks some parks, above all the two whose colour the rulebook names."""

import re

import pytest
from journeys import padded
from sample_board import SHADES
from serving import FIVE_UNKNOWN, data, jpeg

from companion.app.board import doubts, editor, hints
from companion.box.board import board_picture
from companion.errors import BadInput
from companion.readers.board.seen import OUT_OF_VIEW
from companion.ten_days import PARKS, Fact, Topic

BOARD = "/own/board"
GREEN = ("Kenai Fjords", "Great Smoky Mountains")


def set_up(phone, box):
    """Every pin is confirmed and every doubt left."""
    phone.post(f"{BOARD}/pins/confirm", data={"picture": board_picture.get(box).digest})
    page = phone.get(f"{BOARD}/doubts?done=1").text
    fingerprint = re.search(r'name="fingerprint" value="(\w+)"', page)[1]
    phone.post(f"{BOARD}/doubts/accept", data={"fingerprint": fingerprint})
    return {park: colour for park in PARKS if (colour := box.board().colour(park))}


def point_out(phone, box, park, shade):
    """Set-up asks which park has this one's colour, and the owner taps that of this shade."""
    page = phone.get(f"{BOARD}/doubts").text
    assert f"Which park has the same colour as {park}" in page and "Green" not in page
    word = next(colour.word for colour in editor.colours(box) if colour.shade == shade)
    phone.post(f"{BOARD}/doubts", data={"fact": f"colour:{park}", "answer": word})


def groups(colours):
    return {frozenset(park for park in colours if colours[park] == word) for word in colours.values()}


@pytest.mark.parametrize("misread", GREEN)
@pytest.mark.parametrize("how", ["unseen", "unclear", "on another's land"])
def test_one_of_the_rulebooks_green_parks_makes_no_other_colour_green(phone, scripted, box, misread, how):
    scripted.colours[misread] = ("blue", 0.6 if how == "unclear" else 1.0)
    scripted.unseen = {misread} if how == "unseen" else set()
    phone.upload(f"{BOARD}/photo", jpeg())
    if how == "on another's land":
        assert set_up(phone, box).keys() == set(GREEN)
        point_out(phone, box, GREEN[0], SHADES["green"])
    assert set_up(phone, box) == scripted.truth.colours


@pytest.mark.parametrize("green", [(70, 160, 80), (170, 190, 40)], ids=["plain", "lime"])
def test_no_colour_is_named_until_the_owner_points_out_green(phone, scripted, box, monkeypatch, green):
    monkeypatch.setitem(SHADES, "green", green)
    monkeypatch.setitem(SHADES, "blue", (60, 150, 120))
    scripted.unseen = set(GREEN)
    phone.upload(f"{BOARD}/photo", jpeg())
    assert set_up(phone, box).keys() == set(GREEN)
    with pytest.raises(BadInput, match=f"which colour {GREEN[0]} has"):
        editor.change(box, doubts.WHOLE, "colour:Zion", "green")
    point_out(phone, box, GREEN[0], green)
    assert groups(set_up(phone, box)) == groups(scripted.truth.colours)


@pytest.fixture
def without_green(phone, scripted):
    scripted.unseen, scripted.guessed = set(GREEN), set()
    phone.upload(f"{BOARD}/photo", jpeg())


def test_a_slip_in_pointing_out_green_is_undone_like_any_answer(phone, scripted, box, without_green):
    point_out(phone, box, GREEN[0], SHADES["blue"])
    assert groups(set_up(phone, box)) != groups(scripted.truth.colours)
    for step in box.history():
        box.undo(step.id)
    point_out(phone, box, GREEN[0], SHADES["green"])
    assert groups(set_up(phone, box)) == groups(scripted.truth.colours)


def test_pointing_out_green_keeps_the_owners_words_and_outlasts_a_moved_pin(phone, box, without_green):
    words = [colour.word for colour in editor.colours(box)]
    typed = ["coral" if word == "red" else word for word in words]
    phone.post(f"{BOARD}/colours", data={"was": words, "word": typed})
    point_out(phone, box, GREEN[0], SHADES["blue"])
    moved = {"picture": board_picture.get(box).digest, "park": "Zion", "x": 0.25, "y": 0.5}
    assert phone.post(f"{BOARD}/pins", data=moved).json["Zion"]["placed"] == "owner"
    sure = {colour.word: colour.shade for colour in editor.colours(box) if colour.sure}
    assert (sure["green"], sure["coral"], len(sure)) == (SHADES["blue"], SHADES["red"], 5)


def test_a_parks_own_word_gives_way_to_that_of_a_colour_that_is_known(phone, scripted, box):
    slip, *blue = (park for park, word in scripted.truth.colours.items() if word == "blue")
    scripted.unseen, scripted.guessed = {slip}, set()
    box.record([Fact(Topic.COLOUR, (blue[0],), "blue"), Fact(Topic.COLOUR, (slip,), "red")])
    phone.upload(f"{BOARD}/photo", jpeg())
    point_out(phone, box, slip, SHADES["blue"])
    assert {box.board().colour(park) for park in (slip, blue[0])} == {"blue"}
    assert groups(set_up(phone, box)) == groups(scripted.truth.colours)


def test_a_confirmed_guess_is_not_offered_as_an_example_of_its_colour(phone, scripted, box):
    guess = next(park for park in PARKS if scripted.truth.colours[park] == "blue")
    scripted.unseen, scripted.guessed = set(GREEN), {guess}
    phone.upload(f"{BOARD}/photo", jpeg())
    phone.post(f"{BOARD}/pins/confirm", data={"picture": board_picture.get(box).digest})
    page = phone.get(f"{BOARD}/doubts").text
    assert "Which park has the same colour" in page and guess not in page


def test_green_alone_cannot_be_renamed(phone, without_green):
    fields = re.findall(r'<input name="word" value="(\w+)"[^>]*?( readonly)?>', phone.get(BOARD).text)
    assert (len(fields), [word for word, locked in fields if locked]) == (5, ["green"])


def test_an_unclear_colour_is_asked_once(phone, scripted, box):
    park = next(park for park, word in scripted.truth.colours.items() if word == "blue")
    scripted.unseen, scripted.guessed = {park}, set()
    phone.upload(f"{BOARD}/photo", jpeg())
    assert "Blue, like " in phone.get(f"{BOARD}/doubts").text
    phone.post(f"{BOARD}/doubts", data={"fact": f"colour:{park}", "answer": "blue"})
    assert 'value="colour:' not in phone.get(f"{BOARD}/doubts").text
    assert set_up(phone, box) == scripted.truth.colours


def test_a_park_whose_pin_lies_where_the_photo_ended_is_left_for_play(phone, scripted, box):
    scripted.ground, scripted.unseen, scripted.guessed = OUT_OF_VIEW, {"Denali"}, {"Denali"}
    phone.upload(f"{BOARD}/photo", jpeg())
    assert "Denali is not in this picture" in phone.get(BOARD).text
    assert "Denali" not in phone.get(f"{BOARD}/doubts").text
    assert "Photograph the board" not in phone.photograph(FIVE_UNKNOWN)
    assert "Photograph the board" in phone.photograph(
        padded("Denali, airplane, Mount Rainier, airplane, Pinnacles")
    )


def test_a_flight_is_ticked_though_its_colours_word_is_in_doubt(phone, scripted, box, without_green):
    set_up(phone, box)
    one, other, *_ = (park for park, word in scripted.truth.colours.items() if word == "red")
    hint = hints.of(box, {}, ()).about(Topic.ALIKE, one, other)
    assert hint.fact.value and hint.evidence.ticked


def test_the_rulebooks_two_parks_outweigh_any_number_that_were_stored_as_green(phone, scripted, box):
    blue = [park for park, word in scripted.truth.colours.items() if word == "blue"]
    box.record([Fact(Topic.COLOUR, (park,), "green") for park in blue])
    scripted.guessed = set()
    phone.upload(f"{BOARD}/photo", jpeg())
    assert all(hints.of(box, {}, ()).against(box.board().fact(Topic.COLOUR, park)) for park in blue)


def test_a_pin_that_a_cut_leaves_outside_is_neither_asked_about_nor_confirmed(phone, scripted, box):
    phone.upload(f"{BOARD}/photo", jpeg("blue", (1000, 700)))
    phone.post(
        f"{BOARD}/corners", data={"picture": board_picture.get(box).digest, "corners": "0,0,0.5,0,0.5,1,0,1"}
    )
    page = phone.get(f"{BOARD}/pins")
    pins = data(page, "pins")
    assert pins["Acadia"]["placed"] == "beyond" and "parks are not in this picture" in page.text
    stored = set_up(phone, box)
    assert "Zion" in stored and "Acadia" not in stored
    assert "Check the pins" not in phone.get(BOARD).text
    assert "Acadia" not in phone.get(f"{BOARD}/doubts").text
