import json
import subprocess
import sys

import pytest
from journeys import BROKEN, OPEN, WIN

from companion.cli import main

NO_BOAT = WIN.replace("pacific", "Denali")


@pytest.fixture
def coach(capsys):
    def coach(days, *more):
        with pytest.raises(SystemExit) as stop:
            main(["coach", "--days", days, *more])
        out, err = capsys.readouterr()
        return stop.value.code, json.loads(out) if out and "--json" in more else out, err

    return coach


@pytest.mark.parametrize(("days", "fewest"), [(WIN, 0), (BROKEN, 1), ("Zion, " * 10, 9), ("RV, " * 10, 6)])
def test_the_fewest_replacements_come_with_status_0(coach, days, fewest):
    status, found, _ = coach(days, "--json", "--sample")
    assert (status, found["replacements"], len(found["plan"])) == (0, fewest, fewest)
    assert (found["estimated"], found["sample"], found["advice"]) == (False, True, None)


def test_a_new_box_marks_its_guess_and_stores_nothing(coach, companion_home):
    found = coach(OPEN, "--json")[1]
    assert found.items() >= {"replacements": 0, "at_most": 1, "estimated": True}.items()
    assert "That is a guess" in coach(OPEN)[1] and "That way" not in coach(OPEN)[1]
    assert not companion_home.exists()


def test_advice_names_the_open_leg_that_it_would_spoil(coach):
    args = (BROKEN.replace("Congaree", "Zion"), "--drawn", "Congaree")
    (reason,) = coach(*args, "--json")[1]["advice"]["check_first"]
    assert "Joshua Tree and Zion" in reason
    assert f"day 10 may connect already.\n  {reason}" in coach(*args)[1]


@pytest.mark.parametrize(
    ("turn", "advice", "said"),
    [
        (["--drawn", "boat"], {"do": "replace", "day": 6, "card": "pacific"}, "day 6, Pacific end up"),
        (["--drawn", "acadia"], {"do": "discard", "day": None}, "Discard it."),
        (["--discards", "Acadia, Zion, atlantic"], {"do": "take", "pile": 3, "day": 6}, "Take Boat."),
        (["--discards", "Acadia, Biscayne, Katmai"], {"do": "draw", "pile": None}, "the draw pile"),
        (["--drawn", "airplane/motorhome"], {"do": "replace", "card": "motorhome"}, "Motorhome end up"),
    ],
)
def test_a_turn_gets_advice(coach, turn, advice, said):
    assert coach(NO_BOAT, *turn, "--json", "--sample")[1]["advice"].items() >= advice.items()
    assert said in coach(NO_BOAT, *turn, "--sample")[1]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["Zion, Arches"], "ten cards"),
        ([WIN.replace("Yosemite", "Yosemitee")], "Did you mean Yosemite?"),
        ([BROKEN, "--drawn", "Zoin"], "Zion"),
        ([BROKEN, "--drawn", "Acadia"], "cannot be moved"),
        ([BROKEN, "--drawn", ""], "card"),
        ([BROKEN, "--discards", ""], "three discard piles"),
        ([BROKEN, "--discards", "Zion, Arches, Denali, Katmai"], "three discard piles"),
        ([BROKEN, "--discards", "Zion", "--drawn", "Zion"], "not both"),
    ],
)
def test_bad_input_is_one_line_and_status_2(coach, args, cause):
    status, out, err = coach(*args, "--json")
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_it_loads_no_model():
    script = (
        "import atexit, sys; from companion.cli import main\n"
        "atexit.register(lambda: print({'numpy', 'onnxruntime', 'cv2', 'flask'} & set(sys.modules))); main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "coach", "--days", BROKEN], capture_output=True, check=True
    )
    assert done.stdout.splitlines()[-1] == b"set()"
