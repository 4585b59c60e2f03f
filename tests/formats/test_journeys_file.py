import pytest
from journeys import BROKEN, WIN

from companion.app.ten_days.checking import check_file
from companion.errors import BadInput
from companion.ten_days import Board

HEADER = ", ".join(f"Day {day}" for day in range(1, 11))


def backwards(line):
    return ";".join(reversed(line.split(", ")))


def first_cards(tmp_path, text):
    (tmp_path / "journeys.csv").write_text(text, encoding="utf-8")
    results = [result for _, result in check_file(tmp_path / "journeys.csv", Board())]
    return ["error" if isinstance(result, BadInput) else result.days[0].card for result in results]


@pytest.mark.parametrize(
    "text",
    [
        f"{WIN}\n,,,,\n{BROKEN},,\n",
        f'"{WIN}"\n"{BROKEN}"\n',
        f"# Friday\n{WIN}\n{BROKEN}",
        f"sep=;\n{WIN}\n{BROKEN}".replace(",", ";"),
        f"Our journeys\n\n{HEADER}\n{WIN}\n{BROKEN}",
        f"{WIN}\n{HEADER}\n{BROKEN}",
        f"Journeys\n{backwards(HEADER)}\n{backwards(WIN)}\n{backwards(BROKEN)}",
        f"Journey, {HEADER}\n1, {WIN}\n2, {BROKEN}",
        f'Friday\njourney\n"{WIN}"\n{BROKEN}',
        f'Player,Journey,Note\nAnn,"{WIN}",close\nBo,"{BROKEN}",',
        f"Player;Days\nAnn;{WIN}\nBo;{BROKEN}",
        f"Journeys:\n1. {WIN}\n2. {BROKEN}",
        "\n".join(map(backwards, (HEADER, WIN, BROKEN))),
        f"Player, {HEADER}\nNorth, {WIN}\n, {BROKEN}".replace(", ", "\t"),
    ],
)
def test_journeys_are_the_same_however_they_were_saved(tmp_path, text):
    assert first_cards(tmp_path, text) == ["Wind Cave", "Acadia"]


def test_a_line_that_might_be_a_journey_is_never_skipped(tmp_path):
    assert first_cards(tmp_path, f"Our journeys\n{WIN}") == ["error", "Wind Cave"]
    assert first_cards(tmp_path, f"{HEADER}\n{WIN}, Zion\nZion") == ["error", "error"]


def test_a_short_row_under_reordered_days_is_not_judged_in_the_wrong_order(tmp_path):
    assert first_cards(tmp_path, f"Player;{backwards(HEADER)}\n{backwards(WIN)}") == ["error"]


def test_a_file_with_no_journeys_is_bad_input(tmp_path):
    with pytest.raises(BadInput, match="no journeys"):
        first_cards(tmp_path, f"\n{HEADER}\n")
