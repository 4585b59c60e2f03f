import json
import subprocess
import sys

import pytest
from companion.dataset.sample import PHOTOS as HANDS
from companion.dataset.valley import PHOTOS, TABLEAUX

from companion.box.death_valley import valley_cards
from companion.cli import main
from companion.death_valley import Ability, Hazard, Source
from companion.death_valley.cards import known_card
from companion.death_valley.questions import NO_CARDS


@pytest.fixture
def run(capsys):
    def run(*args):
        with pytest.raises(SystemExit) as exit:
            main(["score", *map(str, args)])
        return exit.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def score(run):
    def score(*args):
        status, out, _ = run("--json", *args)
        return status, json.loads(out)

    return score


def test_typed_rows_give_every_point_with_its_reason(score, companion_home):
    status, found = score("--journey", "devils golf course", "--scrapbook", "Devil’s Hole + 4")
    assert (status, found["total"], found["final"], found["bust"]) == (3, 13, False, None)
    assert [(line["card"], line["points"]) for line in found["lines"]] == [
        ("Devil's Golf Course", 5),
        ("Devil's Hole", 8),
    ]
    hole = {"name": "Devil's Hole", "hazard": "terrain", "stars": 0, "skulls": 0, "hidden": 4, "sure": True}
    assert found["scrapbook"][0].items() >= hole.items()
    assert "review" in found["questions"][0]["text"]
    assert not companion_home.exists()


def test_a_final_total_exits_with_0(score):
    status, found = score("--journey", "Devil's Cornfield")
    assert (status, found["total"], found["final"], found["questions"]) == (0, 2, True, [])


def test_a_bust_names_its_discard(score):
    _, found = score(
        "--journey", "Badwater Basin, Devil's Cornfield, Eureka Dunes", "--scrapbook", "Snakes, Super Bloom"
    )
    assert (found["bust"], found["total"]) == ({"hazard": "heat", "discard": "Eureka Dunes"}, 6)


def test_an_unknown_name_is_a_question_and_never_a_guess(score):
    status, found = score("--journey", "Devil's Cornfeild")
    assert (status, found["total"], found["journey"][0]["sure"]) == (3, 0, False)
    assert "Or is it Devil's Cornfield?" in found["questions"][0]["text"]


def test_the_busts_settle_a_tie(score):
    rows = ("--sample", "--journey", "Amber Flats", "--opponent-journey", "Kit Foxes")
    status, tied = score(*rows)
    assert (status, tied["opponent"]["total"], tied["winner"], len(tied["questions"])) == (0, 2, None, 2)
    assert score(*rows, "--busts", 2, "--opponent-busts", 1)[1]["winner"] == "opponent"


def test_solo_with_both_harder_options(run):
    rows = ("--sample", "--journey", "Crooked Gulch", "--opponent-journey", "Roadrunners", "--busts", 1)
    assert "You win. 5 points to 2." in run(*rows, "--solo")[1]
    assert "The explorer: 4 points." in run(*rows, "--discards-score", "--opponent-busts", 1)[1]
    assert "The explorer wins." in run(*rows, "--must-outlast", "--opponent-busts", 1)[1]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "Give a photo"),
        (["a.jpg", "--journey", "Snakes"], "not both"),
        (["missing.jpg"], "Cannot open"),
        (["--scrapbook", "Snakes+many"], "number of hidden cards"),
        (["--scrapbook", "Snakes+-1"], "number of hidden cards"),
        (["--scrapbook", "Snakes+40"], "deck has 18"),
        (["--scrapbook", "+4"], "not a card’s name"),
        (["--journey", "Snakes+1"], "only under Scrapbook"),
        (["--journey", "Snakes", "--busts", "-1"], "--busts"),
        (["--solo", "--opponent-scrapbook", "Snakes"], "no Scrapbook"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(run, args, cause):
    status, out, err = run("--json", *args)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_typed_rows_load_no_model():
    program = (
        "import atexit, sys; from companion.cli import main;"
        "atexit.register(lambda: print({'cv2', 'numpy', 'onnxruntime'} & set(sys.modules)));"
        "main(['score', '--journey', 'Snakes'])"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).stdout.split()[-1] == b"set()"


def test_the_sample_photo_is_scored_from_its_faces_by_a_box_that_has_never_seen_them(score):
    status, found = score(PHOTOS["two-players"])
    for player, rows in zip((found, found["opponent"]), TABLEAUX["two-players"], strict=True):
        assert tuple(tuple(card["name"] for card in player[row]) for row in ("journey", "scrapbook")) == rows
    # Stars 6, abilities 1 + 2 + 1 + 1 + 2; and stars 6, abilities 1 + 1 + 3 + 3.
    assert (status, found["total"], found["opponent"]["total"], found["winner"]) == (3, 13, 14, None)
    assert found["scrapbook"][0]["hidden"] is None


def test_taught_names_with_commas_and_pluses_are_typed(score, box):
    cards = [
        known_card(name, Hazard.HEAT, 2, 0, Ability(), "", Source.OWNER) for name in ("Salt, Pan", "A+B pan")
    ]
    valley_cards.record(box, "Learned", [(card, None) for card in cards])
    status, found = score("--journey", "Salt, Pan", "--scrapbook", "A+B pan+2")
    assert (status, found["total"], found["scrapbook"][0]["hidden"]) == (0, 2, 2)


def test_a_photo_with_no_death_valley_card_says_so_and_has_no_score(run, score):
    status, out, _ = run(HANDS["win"])
    assert (status, out.strip()) == (3, NO_CARDS)
    status, found = score(HANDS["win"], "--must-outlast", "--busts", 1, "--opponent-busts", 0)
    empty = {"journey": [], "scrapbook": [], "lines": [], "total": 0, "final": False, "advice": [NO_CARDS]}
    assert (status, "winner" in found) == (3, False) and found.items() >= empty.items()
    assert [question["text"] for question in found["questions"]] == [NO_CARDS]
