"""Death Valley's approved cards as a deck to train on."""

import pytest
from companion.dataset.valley import PHOTOS, TABLEAUX
from outlining import place
from serving import jpeg
from taught import matcher

from companion.app.death_valley import readings
from companion.app.teaching import libraries, runs, valley
from companion.app.teaching.decks import DEATH_VALLEY
from companion.box import claims
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Sheet, SheetCard, Side
from companion.box.teaching import examples, namers
from companion.death_valley import Hazard, Source, name_key
from companion.death_valley.cards import known_card
from companion.errors import BadInput
from companion.readers.tableau import TableauReader
from companion.vision.photos.decoding import decode, open_photo
from companion.vision.pipeline import Reader
from companion.vision.runtime import MODELS

APPROVED = {"Salt Road": jpeg("white"), "Mule Gap": jpeg("brown")}


def approve(box, pictures):
    cards = [
        (known_card(name, Hazard.HEAT, 1, 0, None, "", Source.OWNER), each) for name, each in pictures.items()
    ]
    return valley_cards.record(box, "Learned", cards)


def score(box, photo, pictures, sure=("name",)):
    keys = {name: f"{photo} {name}" for name in pictures}
    row = tuple(
        SheetCard(name, sure=sure, picture=key, photo=photo, corners=place(at))
        for at, (name, key) in enumerate(keys.items())
    )
    claims.add(
        box, "me", Sheet((Side(row),)), {photo: jpeg(), **{keys[n]: each for n, each in pictures.items()}}
    )


def test_approved_pictures_teach_and_only_other_settled_scores_test(box):
    approve(box, APPROVED)
    score(box, "approved from", APPROVED)
    score(box, "unsure", {"Salt Road": jpeg("red")}, sure=())
    score(box, "stranger", {"Salt Road": jpeg("pink"), "Echo Wash": jpeg("blue")})
    with pytest.raises(BadInput, match="score another tableau"):
        runs.require_lessons(box, valley.called(box, DEATH_VALLEY))
    score(box, "later", {"Mule Gap": jpeg("tan"), "Salt Road": jpeg("grey")})
    for _ in range(2):
        (test,) = runs.test_photos(box, deck := valley.called(box, DEATH_VALLEY))
        assert [(card.name, card.corners) for card in test.cards] == [
            ("Mule Gap", place(0)),
            ("Salt Road", place(1)),
        ]
        assert runs.faces_to_learn(box, deck) == set(APPROVED)
        assert len(examples.taught(box, DEATH_VALLEY)) == 2


def test_a_card_that_is_forgotten_neither_teaches_nor_tests(box):
    approve(box, APPROVED)
    score(box, "later", {"Mule Gap": jpeg("tan"), "Salt Road": jpeg("grey")})
    valley.called(box, DEATH_VALLEY)
    valley_cards.record(box, "Forgot", [], [name_key("Mule Gap")])
    (test,) = runs.test_photos(box, valley.called(box, DEATH_VALLEY))
    assert [card.name for card in test.cards] == [None, "Salt Road"]
    assert [each.name for each in examples.taught(box, DEATH_VALLEY)] == ["Salt Road"]


def test_training_with_no_approved_card_says_so_and_stores_nothing(run, companion_home, monkeypatch):
    monkeypatch.setattr(libraries, "present", lambda: True)
    refused = run("train", "--deck", DEATH_VALLEY)
    assert (refused.status, "has been approved" in refused.err, companion_home.exists()) == (2, True, False)


def scored(box, reader, name):
    sheet, pictures = readings.sheet_of(readings.read_with(box, reader, open_photo(PHOTOS[name])))
    claims.add(box, "me", sheet, pictures)
    return {each.name: pictures[each.picture] for each in sheet.entries()}


def test_a_score_is_found_and_named_by_the_model_in_use(box, monkeypatch):
    reader = TableauReader(cards := Reader())
    approve(box, pictures := scored(box, reader, "one-player"))
    valley.called(box, DEATH_VALLEY)
    onnx, finder = matcher([decode(each).pixels for each in pictures.values()]), MODELS / "finder.onnx"
    namers.use(
        box, DEATH_VALLEY, namers.add(box, DEATH_VALLEY, onnx, list(pictures), [], finder.read_bytes()).id
    )
    monkeypatch.setattr(cards.finder, "find", lambda _: [])
    monkeypatch.setattr("companion.vision.pictures.examples.Examples.identify", lambda _, __, card: card)
    (rows,) = readings.read_with(box, reader, open_photo(PHOTOS["one-player"])).players
    assert [face.name for face in rows.journey if face.pictured] == list(TABLEAUX["one-player"][0][0])


@pytest.mark.training
@pytest.mark.skipif(not libraries.present(), reason="needs the [train] extra")
def test_training_learns_the_approved_cards_and_is_tested_on_a_later_score(box, run):
    reader = TableauReader()
    approve(box, pictures := scored(box, reader, "two-players"))
    scored(box, reader, "one-player")
    (model,) = run("train", "--deck", DEATH_VALLEY, "--steps=200", "--threads=1", "--json").objects
    assert (model["faces"], model["in_use"], model["comparison"]["alone"]["right"]) == (
        len(pictures),
        True,
        5,
    )
