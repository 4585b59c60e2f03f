"""What an export of the box holds while a game is being played."""

import io
import sqlite3
from contextlib import closing, suppress

import pytest
from serving import jpeg
from taught import SOME, add_model, teach

from companion.app.sharing import shared_box
from companion.app.teaching import decks
from companion.box.teaching import examples
from companion.files import digest_of

DECK = decks.TEN_DAYS.key


def exported(box):
    content, withheld = shared_box.export(box)
    return shared_box.read(io.BytesIO(content)).decks[0], withheld


def in_a_hand(box, name):
    examples.add(box, DECK, examples.Example(name, owner="a phone"), picture := jpeg("red"))
    return digest_of(picture), name


def test_a_model_lists_no_picture_of_a_hidden_hand(box):
    public = {(each.digest, each.name) for each in teach(box, SOME[:3])}
    hidden = in_a_hand(box, SOME[0])
    add_model(box, SOME[:3])
    deck, withheld = exported(box)
    assert (set(deck.model.learned), len(deck.pictures), withheld) == (public, 3, 1)
    examples.publish(box, examples.secrets_of(box, "a phone"))
    assert set(exported(box)[0].model.learned) == {*public, hidden}


def test_a_model_that_knows_a_card_only_from_a_hidden_hand_waits_until_that_is_shown(box):
    teach(box, SOME[:2])
    in_a_hand(box, SOME[2])
    add_model(box, SOME[:3])
    assert exported(box)[0].model is None
    examples.publish(box, examples.secrets_of(box, "a phone"))
    assert exported(box)[0].model.names == SOME[:3]


@pytest.mark.parametrize("write", ["DELETE FROM examples", "DELETE FROM namers"])
def test_an_export_is_of_one_moment(box, monkeypatch, write):
    teach(box, SOME[:3])
    add_model(box, SOME[:3])
    before, picture, tried = shared_box.export(box), examples.picture, []

    def with_a_write_meanwhile(*args):
        tried.append(write)
        other = sqlite3.connect(box.path, timeout=0, isolation_level=None)
        with closing(other), suppress(sqlite3.OperationalError):  # it may have to wait its turn
            other.execute(write)
        return picture(*args)

    monkeypatch.setattr(examples, "picture", with_a_write_meanwhile)
    assert shared_box.export(box) == before and tried
