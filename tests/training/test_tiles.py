"""The made-up maps that the board's models learn from."""

import shutil
from random import Random

import pytest
from companion.training.scenes.material import OWN_FONTS
from companion.training.segmenter.sheet import Supplies
from companion.training.segmenter.tiles import tile
from PIL import Image

from companion.readers.board.segmenter import Layer


@pytest.fixture
def material(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.training.segmenter.sheet.TYPEFACES", 3)
    shutil.copytree(OWN_FONTS, tmp_path / "fonts", ignore=shutil.ignore_patterns("*.txt", "*.md"))
    for name in ("icons", "scenery"):
        (tmp_path / name).mkdir()
        Image.new("RGB", (64, 64), "teal").save(tmp_path / name / "plain.png")
    return tmp_path


def test_a_names_seat_lies_in_its_territory_and_a_leader_ends_on_it(material):
    supplies = Supplies([material], Random(0))
    named = [
        (each, label) for seed in range(4) for each in [tile(Random(seed), supplies)] for label in each.labels
    ]
    assert sum(label.called_out for _, label in named) > 10
    for each, label in named:
        x, y = label.seat.astype(int)
        assert each.regions[y, x] == label.region
        assert not label.called_out or each.layers[y, x, Layer.PLACE] > 200


@pytest.mark.training
def test_the_pointer_is_taught_one_place_for_each_name(material):
    pytest.importorskip("torch", reason="needs the [train] extra")
    from companion.training.pointer.__main__ import Pointing

    windows, wanted = Pointing((material,)).batch(Random(0), held_out=True)
    territory, place = wanted.transpose(1, 0, 2)
    assert territory.shape == (len(windows), windows.shape[1] ** 2 // 4 + 1)
    assert (place.max(axis=1) >= 0.3).all()
    assert (place <= territory).all()
