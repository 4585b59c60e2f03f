import cv2
import numpy as np
import pytest
from companion.dataset.design import SAMPLE
from PIL import Image, ImageDraw, ImageFont
from taught import SOME, add_model, alone, matcher, picture, teach

from companion.app.teaching import colours, lessons
from companion.app.teaching.decks import TEN_DAYS
from companion.app.teaching.knowledge import knowledge
from companion.box import open_box
from companion.box.teaching import examples, namers
from companion.box.teaching.examples import Example
from companion.errors import BadInput
from companion.ten_days import PARKS
from companion.vision.geometry import rectangle, turned
from companion.vision.photos.decoding import to_jpeg
from companion.vision.pictures.examples import Examples
from companion.vision.pictures.namer import CardNamer, load_model
from companion.vision.pipeline import _combined
from companion.vision.reading import Doubt, FoundCard
from companion.vision.text.lexicon import Lexicon


def named(box, pixels):
    return knowledge(box, TEN_DAYS).namer.name(*alone(np.ascontiguousarray(pixels)))[0]


def word_card(word):
    card = Image.new("RGB", (300, 200), "#d8c3a0")
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((12, 12, 288, 188), 10, outline="#8a7350", width=3)
    pen.ellipse((140, 25, 160, 45), "white")
    pen.rectangle((30, 110, 270, 170), "white")
    pen.text((150, 140), word, "black", ImageFont.truetype(SAMPLE.small_font, 30), anchor="mm")
    return np.asarray(card)


@pytest.mark.parametrize("turn", range(4))
def test_a_taught_card_is_named_and_stood_upright_however_it_lies(box, turn):
    teach(box)
    add_model(box)
    pixels = np.rot90(picture("Denali"), -turn)
    card = named(box, pixels)
    assert (card.name, card.sure) == ("Denali", True)
    assert np.allclose(card.corners, turned(alone(pixels)[1][0].corners, turn))


def test_sure_neighbours_complete_a_short_outline_and_rule_out_one_that_straddles_them(box):
    teach(box)
    add_model(box)
    pixels = np.hstack([picture(name) for name in ("Zion", "Denali", "Arches")])
    foot = len(pixels)
    outlines = [(0, 0, 200, foot), (200, 0, 400, foot), (400, 0.28 * foot, 600, foot), (90, 0, 290, foot)]
    cards = knowledge(box, TEN_DAYS).namer.name(
        pixels, [FoundCard(rectangle(*each), 0.9) for each in outlines]
    )
    assert [(card.name, card.sure) for card in cards[2:]] == [("Arches", True), (None, False)]


def test_an_untaught_card_is_never_sure_however_confident_the_model(box):
    teach(box, (*SOME, "Sequoia", "Wind Cave"))
    add_model(box, (*SOME, "Sequoia", "Wind Cave"), sharpness=400.0)
    cards = [named(box, picture(name)) for name in ("Congaree", "Carlsbad Caverns", "Olympic", "pacific")]
    assert all(card.name and not card.sure for card in cards)


def test_cards_that_differ_only_in_a_word_are_never_sure_by_picture():
    words = ["BILL", "TRAIN", "APPLE", "HEAD", "COURT", "ROBOT"]
    pictures = Examples(((word, word_card(word)) for word in words), deck=words)
    namer = CardNamer(load_model(matcher(list(map(word_card, words)), 4000.0), len(words)), words, pictures)
    for word in ("BELL", "LEAD", "BILL"):
        pixels, cards = alone(word_card(word))
        assert namer.name(pixels, cards)[0].doubt is Doubt.UNLIKE
        assert not pictures.identify(pixels, cards[0]).sure


def test_a_model_is_not_sure_of_a_name_that_a_player_has_since_corrected(box):
    teach(box)
    add_model(box)
    assert named(box, picture("Zion")).sure
    examples.add(box, TEN_DAYS.key, Example("Olympic", misread="Zion"), to_jpeg(picture("Olympic")))
    assert not named(box, picture("Zion")).sure
    assert named(box, picture("Arches")).sure


def test_deleting_an_example_makes_its_model_stale_and_unsure_of_that_card(box):
    zion, *_ = teach(box)
    model = add_model(box)
    assert not namers.is_stale(model, teach(box, ["Olympic"]))
    examples.delete(box, zion)
    assert namers.is_stale(model, examples.taught(box, TEN_DAYS.key))
    assert not named(box, picture("Zion")).sure


def test_one_end_of_a_transport_teaches_the_other(box):
    teach(box)
    pixels, (card,) = alone(picture("airplane")[:260])  # down to a holder's lip
    found = knowledge(box, TEN_DAYS).examples.identify(pixels, card)
    assert (found.name, found.sure) == ("airplane", True)


@pytest.mark.parametrize(
    ("name", "turn", "sure", "expected"),
    [
        ("atlantic", 2, True, ("atlantic", 2, True)),
        ("pacific", 2, False, ("pacific", 0, True)),
        ("pacific", 2, True, ("pacific", 2, False)),
        ("atlantic", 0, True, ("atlantic", 0, False)),
    ],
)
def test_a_title_and_a_picture_agree_on_a_transport_by_name_and_direction_together(
    name, turn, sure, expected
):
    corners, ends = alone(picture("pacific"))[1][0].corners, ("pacific", "atlantic")
    pictured = FoundCard(turned(corners, turn), 1, name, None if sure else Doubt.UNLIKE, pictured=True)
    card = _combined(FoundCard(corners, 1, "pacific", None), pictured, Lexicon(ends, double_ended=ends))
    assert (card.name, 0 if (card.corners == corners).all() else 2, card.sure) == expected


def test_a_model_must_load_and_name_as_many_cards_as_it_claims():
    for onnx in (b"", b"\x80\x04not onnx", matcher([picture("Zion")] * 3)):
        with pytest.raises(BadInput, match="damaged"):
            load_model(onnx, 2)


def test_colour_groups_are_only_proposed_until_confirmed(box):
    with pytest.raises(BadInput, match="at least 20"):
        colours.propose(box)
    teach(box, list(PARKS)[:28])
    groups, truth = colours.propose(box), open_box(sample=True).board()
    placed = {card.name: number for number, group in enumerate(groups) for card in group.cards}
    assert {park: groups[number].name for park, number in placed.items()} == {
        p: truth.colour(p) for p in placed
    }
    assert not box.board().answers
    with pytest.raises(BadInput, match="five different"):
        colours.confirm(box, ["red", "Red", "green", "blue", "pink"], placed)
    colours.confirm(box, [group.name for group in groups], placed | {"Acadia": None})
    assert (box.board().colour("Arches"), box.board().colour("Acadia")) == (truth.colour("Arches"), None)
    box.undo()
    assert not box.board().answers


def test_a_name_that_overruled_a_sure_reading_is_checked_by_title_even_after_training(box):
    zion, *_ = teach(box)
    examples.correct(box, zion, "Olympic")
    add_model(box, called=("Olympic", *SOME[1:]))
    card = named(box, picture("Zion"))
    assert (card.name, card.sure) == ("Olympic", False)
    examples.correct(box, examples.get(box, TEN_DAYS.key, zion.id), "Zion")
    add_model(box)
    assert named(box, picture("Zion")).sure


@pytest.mark.parametrize(("card", "slip"), [("Zion", "Olympic"), ("motorhome", "airplane")])
def test_one_card_taught_under_two_names_is_sure_by_picture_as_neither(box, card, slip):
    teach(box, (*SOME, slip))
    other_photo = cv2.GaussianBlur(picture(card)[3:, 2:], (0, 0), 1.5)
    lessons.add_references(box, TEN_DAYS, [(slip, other_photo)])
    add_model(box, called=[slip if name == card else name for name in SOME])
    assert not named(box, other_photo).sure
    assert named(box, picture("Arches")).sure


def test_a_turned_transport_teaches_nothing_until_its_end_is_confirmed(box):
    (motorhome,) = teach(box, ["motorhome"])
    lessons.turn(box, TEN_DAYS, motorhome.id, 2)
    assert not examples.taught(box, TEN_DAYS.key)


def test_imported_pictures_push_out_none_from_the_owners_games(box):
    examples.add(box, TEN_DAYS.key, Example("Zion", owner="me"), to_jpeg(picture("Zion")))
    lessons.add_references(box, TEN_DAYS, [("Zion", picture(name)) for name in SOME[1:4]])
    pixels, (card,) = alone(picture("Zion"))
    assert knowledge(box, TEN_DAYS).examples.identify(pixels, card).name == "Zion"


def test_only_a_model_of_the_whole_deck_may_stand_in_for_a_close_match():
    names = SOME[:8]
    square = cv2.resize(picture("Denali"), (128, 128), interpolation=cv2.INTER_AREA)
    square[:, :44] = 250  # glare
    whole, part = (Examples(((n, picture(n)) for n in names), deck=deck) for deck in (names, SOME))
    assert whole.vouch(square, "Denali", among=names)
    assert not whole.vouch(square, "Denali", among=names[1:])
    assert not part.vouch(square, "Denali", among=names)
    assert not whole.vouch(square, "Zion", among=names)


def test_two_cards_that_differ_at_the_foot_are_no_twins_though_a_lip_would_hide_that():
    one, other = np.asarray(picture("Zion")), np.array(picture("Zion"))
    foot = len(one) * 35 // 100
    other[-foot:] = np.asarray(picture("Arches"))[foot : 2 * foot]
    assert not Examples([("Zion", one), ("Arches", other)], holders=True).confusions
    assert Examples([("Zion", one), ("Arches", one)], holders=True).confusions
