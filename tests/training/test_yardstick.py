import json
from importlib import import_module

import pytest
from click.testing import CliRunner
from companion.training.benchmark.__main__ import main
from companion.training.benchmark.evidence import Proposals
from companion.training.benchmark.yardstick import RECORD
from companion.training.benchmark.yardstick.figures import Better, Figure
from companion.training.benchmark.yardstick.inputs import digest
from companion.training.benchmark.yardstick.parts import PARTS
from PIL import Image


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Measures one empty scene, labelled with a card, against these figures."""
    (scenes := tmp_path / "scenes").mkdir()
    Image.new("RGB", (320, 320), "grey").save(scenes / "0.png")
    card = [[50, 50], [150, 50], [150, 200], [50, 200]]
    (scenes / "labels.json").write_text(json.dumps([{"photo": "0.png", "cards": [card]}]))
    frozen, record = digest(scenes), tmp_path / "record.json"
    monkeypatch.setattr(import_module("companion.training.benchmark.yardstick"), "RECORD", record)

    def run(figures):
        record.write_text(json.dumps({"scenes": {"inputs": frozen, "figures": figures}}))
        return CliRunner().invoke(main, ["yardstick", "scenes", "--cache", str(tmp_path)])

    return run


def test_the_yardstick_fails_only_on_a_figure_that_is_worse(run):
    assert run({"found": 0, "extra outlines": 3}).exit_code == 0
    result = run({"found": 1, "extra outlines": 3})
    assert (result.exit_code, "worse in “found”." in result.output) == (1, True)


def test_a_wrong_verdict_from_ticks_fails_though_the_release_had_more():
    assert [Figure("wrong", count, Better.NONE).worse_than(40) for count in (0, 1)] == [False, True]


def test_inputs_that_have_drifted_are_reported(run, tmp_path):
    Image.new("RGB", (320, 320), "white").save(tmp_path / "scenes" / "0.png")
    result = run({"found": 0})
    assert (result.exit_code, "differs from the inputs" in result.output) == (1, True)


def test_inputs_are_not_made_without_their_material(tmp_path):
    result = CliRunner().invoke(main, ["yardstick", "--cache", str(tmp_path)])
    assert (result.exit_code, "--material and --fonts" in result.output) == (2, True)


def test_the_release_is_recorded_on_every_part():
    assert list(json.loads(RECORD.read_text(encoding="utf-8"))) == list(PARTS)


@pytest.mark.parametrize(("right", "made", "earned"), [(99, 100, True), (197, 200, False), (50, 50, False)])
def test_a_tick_is_earned_by_99_in_100_and_by_no_smaller_sample(right, made, earned):
    proposals = Proposals()
    for number in range(made):
        proposals.add("ticked", number < right, ticked=True)
        proposals.add("offered", False, ticked=False)
    assert proposals.unearned() == ([] if earned else ["ticked"])
