import json
from random import Random

import numpy as np
import pytest
from companion.dataset.cards import face
from companion.training.holders import generate
from companion.training.holders.designs import DESIGNS
from companion.training.holders.journeys import SLIPS, near_miss, win
from companion.training.holders.shoot import LAYOUTS, Setup, shoot
from PIL import Image

from companion.box.home import open_box
from companion.errors import BadInput
from companion.ten_days.journey import check
from companion.ten_days.verdict import Day
from companion.vision.geometry import straighten


@pytest.fixture
def outcome(tmp_path):
    board = open_box(sample=True, folder=tmp_path).board()
    return lambda cards: check([Day(card) for card in cards], board).outcome


@pytest.mark.parametrize("slip", SLIPS)
def test_the_checker_agrees_that_a_near_miss_is_broken_and_one_slip_from_a_win(outcome, slip):
    for seed in range(10):
        cards, almost = near_miss(Random(seed), slip)
        assert (outcome(cards), outcome(almost)) == ("broken", "complete")
        changed = sum(one != other for one, other in zip(cards, almost, strict=True))
        assert changed == 1 or sorted(cards) == sorted(almost)


@pytest.mark.parametrize(("layout", "design"), list(zip([*LAYOUTS, *LAYOUTS], DESIGNS, strict=False)))
def test_corners_outline_the_true_cards_in_day_order_even_in_a_turned_photo(layout, design):
    random = Random(design.name)
    cards = win(random)
    setup = Setup(design, layout, frozenset({"turned", "board", "discards", "rival", "steep"}))
    shots = shoot(cards, setup, [], random)
    faces = {card: np.asarray(face(card, 300, design).resize((24, 32)))[:25].ravel() for card in cards}
    seen = [straighten(shot.pixels, quad, 24, 32)[:25].ravel() for shot in shots for quad in shot.corners]
    assert [max(faces, key=lambda card: np.corrcoef(faces[card], one)[0, 1]) for one in seen] == list(cards)
    for shot in shots:
        assert np.min(shot.corners) > 0
        assert (np.array(shot.corners) < shot.pixels.shape[1::-1]).all()


def test_a_seed_gives_the_same_cases_however_many_are_asked_for(tmp_path, outcome):
    one, two = generate(tmp_path / "one", 1, seed=3), generate(tmp_path / "two", 2, seed=3)
    assert one == two[:1]
    name = one[0]["photos"][0]
    assert (tmp_path / "one" / name).read_bytes() == (tmp_path / "two" / name).read_bytes()
    with Image.open(tmp_path / "one" / name) as photo:
        assert max(photo.size) >= 2000
    assert json.loads((tmp_path / "two" / "labels.json").read_text(encoding="utf-8"))["cases"] == two
    assert [case["verdict"] for case in two] == [outcome(case["cards"]) for case in two]
    assert [case["verdict"] for case in two] == ["complete", "broken"]


@pytest.mark.parametrize(("option", "cause"), [("fonts", "no typeface"), ("material", "no .jpg")])
def test_an_empty_folder_of_supplies_is_refused_before_anything_is_written(tmp_path, option, cause):
    with pytest.raises(BadInput, match=cause):
        generate(tmp_path / "out", 1, seed=0, **{option: tmp_path})
    assert not (tmp_path / "out").exists()
