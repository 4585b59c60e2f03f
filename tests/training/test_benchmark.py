import json

import pytest
from click.testing import CliRunner
from companion.training.benchmark.__main__ import main
from companion.training.benchmark.labels import Label, Marks, mark
from companion.training.benchmark.synthetic import write_synthetic

GRID = Label("a.jpg", "deck", [["A", "B"], ["C", "D"]])


def sure(*rows):
    return [[(name, True) for name in row] for row in rows]


def test_a_perfect_reading_gets_full_marks():
    assert mark(GRID, sure("AB", "CD")) == Marks(1, 1, 4, 4, 4, 4, 0)


def test_a_sure_card_under_its_neighbours_name_is_sure_and_wrong():
    assert mark(GRID, sure("AA", "CD")) == Marks(1, 0, 4, 3, 3, 3, 1)


@pytest.mark.parametrize("rows", [sure("ABCD"), sure("DC", "BA"), [*sure("AB", "CD"), [(None, False)]]])
def test_wrong_rows_or_an_extra_card_fail_the_photo_but_not_its_cards(rows):
    assert mark(GRID, rows) == Marks(1, 0, 4, 4, 4, 4, 0)


def test_double_ended_cards_may_be_read_from_the_other_side():
    assert mark(Label("a.jpg", "deck", GRID.rows, either_way_up=True), sure("DC", "BA")).photos_right


@pytest.mark.parametrize("extra", [[], [("X", True)], [(None, False)]])
def test_an_optional_card_is_neither_right_nor_wrong(extra):
    label = Label("a.jpg", "deck", [["A"]], optional=["X"])
    assert mark(label, [[("A", True), *extra]]) == Marks(1, 1, 1, 1, 1, 1, 0)


def test_the_benchmark_fails_on_a_fall_in_accuracy_and_draws_it(tmp_path):
    write_synthetic(tmp_path, 1)
    (floors := tmp_path / "floors.json").write_text('{"cards_right": 10}')
    command = [
        str(tmp_path),
        "--no-baseline",
        "--floors",
        str(floors),
        "--sheet",
        str(tmp_path / "sheet.png"),
    ]
    assert CliRunner().invoke(main, command).exit_code == 0

    labels = json.loads((tmp_path / "labels.json").read_text())
    labels[0]["rows"][0][0] = "Nowhere"
    (tmp_path / "labels.json").write_text(json.dumps(labels))
    result = CliRunner().invoke(main, command)
    assert result.exit_code == 1
    assert "cards_right fell to 9 from 10; 1 sure and wrong" in result.output
    assert "unsure card: 1." in result.output


def test_a_folder_without_labels_is_refused_by_name(tmp_path):
    result = CliRunner().invoke(main, [str(tmp_path)])
    assert result.exit_code == 2
    assert "labels.json" in result.output
