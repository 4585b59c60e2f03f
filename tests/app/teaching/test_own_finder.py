"""A model's own finder. The shipped weights stand in for fine-tuned ones."""

import io

import cv2
import numpy as np
import pytest
from companion.dataset.spreads import spread
from companion.dataset.staging import photograph
from companion.training.benchmark.decks import DECKS
from companion.training.namer import finding
from companion.training.namer.finding import FinderLessons
from companion.training.namer.silhouette import SIDE, silhouette
from taught import SOME, add_model, matcher, picture, teach

from companion.app.sharing import box_import, shared_box
from companion.app.teaching import lessons
from companion.app.teaching.decks import TEN_DAYS
from companion.app.teaching.knowledge import knowledge
from companion.app.ten_days.checking import read_hand
from companion.box import open_box
from companion.box.teaching import namers
from companion.errors import BadInput
from companion.readers.hand.strip import read_strip
from companion.readers.hand.strip_scene import UNSEEN
from companion.vision import runtime
from companion.vision.geometry import rectangle
from companion.vision.photos.decoding import Photo
from companion.vision.pipeline import Reader

FINDER = (runtime.MODELS / "finder.onnx").read_bytes()
HELD, ODD = list(SOME[:5]), DECKS["odd"]


@pytest.fixture(scope="module")
def held():
    return photograph(HELD)


def test_a_models_finder_serves_hands_the_strip_and_teaching_until_it_is_rolled_back(
    box, real_reader, held, monkeypatch
):
    teach(box)
    add_model(box, finder=FINDER)
    monkeypatch.setattr(real_reader.cards.finder, "find", lambda _: [])
    photo, known = Photo(held.pixels), knowledge(box, TEN_DAYS)
    assert [card.name for card in read_hand([photo], real_reader, box).cards] == HELD
    assert [card.name for card in lessons.read_spread(real_reader, TEN_DAYS, photo, known).rows[0]] == HELD
    flat = cv2.copyMakeBorder(np.hstack([picture(name) for name in HELD]), *[40] * 4, cv2.BORDER_CONSTANT)
    strip = read_strip(real_reader, flat, rectangle(30, 30, 1050, 360), UNSEEN, *known)
    assert [card.name for card in strip.hand.cards] == HELD
    namers.roll_back(box, TEN_DAYS.key)
    assert not read_hand([photo], real_reader, box).cards


def test_the_shipped_finder_takes_over_from_one_that_goes_over_its_limits(
    box, real_reader, held, monkeypatch
):
    teach(box)
    add_model(box, finder=FINDER)
    namer = knowledge(box, TEN_DAYS).namer
    assert namer.find(held.pixels)
    monkeypatch.setattr(runtime.GuardedModel, "__call__", lambda *_: np.full((1, 13, 9), np.nan))
    assert namer.find(held.pixels) is None
    assert len(real_reader.cards.find(Photo(held.pixels), namer)[1]) == len(HELD)


def test_a_finder_travels_in_a_shared_box_and_a_damaged_one_refuses_it(box, tmp_path):
    teach(friend := open_box(folder=tmp_path / "friend"), SOME[:2])
    add_model(friend, SOME[:2], finder=FINDER)
    shared = shared_box.read(io.BytesIO(file := shared_box.export(friend)[0]))
    assert "with its own finder" in box_import.apply(box, shared).added[-1]
    assert namers.finder(box, namers.in_use(box, TEN_DAYS.key)) == FINDER
    assert shared_box.export(box)[0] == file
    add_model(friend, SOME[:2], finder=matcher([picture("Zion")]))
    with pytest.raises(BadInput, match="damaged"):
        shared_box.read(io.BytesIO(shared_box.export(friend)[0]))


def test_a_decks_shape_is_cut_out_of_its_photos():
    shot, truth = spread(SOME, design=ODD), np.zeros((SIDE, SIDE), np.uint8)
    cv2.fillPoly(truth, [np.int32(np.array(ODD.cut) * SIDE)], 255)
    shape = silhouette((shot.pixels, quad) for quad in shot.corners)
    assert ((shape > 128) == (truth > 128)).mean() > 0.93
    assert silhouette([]).min() == 255


def test_a_finder_is_trained_only_where_cards_are_missed_and_kept_only_if_it_misses_fewer(held):
    easy, hard = ((shot.pixels, list(shot.corners)) for shot in (held, spread(SOME, design=ODD)))
    assert not FinderLessons([easy], [easy]).missed
    # A photo with missed cards is held out, where the tests have none.
    assert FinderLessons([easy, hard], [easy]).missed
    assert not FinderLessons([], [(easy[0], [*easy[1], rectangle(0, 0, 150, 200)])]).gains(FINDER)


def test_a_finder_that_misses_fewer_is_kept(held, monkeypatch):
    find = Reader.find

    def missing_one(reader, photo):
        photo, cards = find(reader, photo)
        return photo, cards[1:] if len(cards) == len(HELD) else cards

    monkeypatch.setattr(Reader, "find", missing_one)
    monkeypatch.setattr(finding, "BARE", 0)
    assert FinderLessons([], [(held.pixels, list(held.corners))]).gains(FINDER)
