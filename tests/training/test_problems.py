from click.testing import CliRunner
from companion.dataset.staging import photograph
from companion.training.benchmark.problems import marked, problems

from companion.app.sharing.problems import listed_face
from companion.box.death_valley.sheets import SheetCard
from companion.death_valley import Hazard
from companion.formats.problem_file import ListedCard, Problem, pack

HELD = ["Zion", "Arches", "Saguaro", "Olympic", "Denali"]


def test_saved_problems_are_replayed_and_marked_by_their_corrections(tmp_path):
    shot = photograph(HELD)
    places = [tuple(map(tuple, (quad / shot.pixels.shape[1::-1]).tolist())) for quad in shot.corners]
    for file, names in (("right.zip", HELD), ("wrong.zip", ["Acadia", *HELD[1:]])):
        cards = tuple(ListedCard(name, True, 0, place) for name, place in zip(names, places, strict=True))
        (tmp_path / file).write_bytes(
            pack(Problem("ten-days", ("a.jpg",), cards[1:], cards, {}), [shot.jpeg()])
        )
    (tmp_path / "other.zip").write_bytes(b"no zip")
    result = CliRunner().invoke(problems, [str(tmp_path)])
    assert "1 of 2 problems solved: 9 of 10 cards right, 1 sure and wrong, 0 extra" in result.output
    assert "when saved, 4 of 5" in result.output
    assert (result.exit_code, "other.zip is not a saved problem" in result.output) == (2, True)


def test_a_death_valley_card_is_marked_by_its_values_too():
    def listed(stars, sure):
        return listed_face(SheetCard("Echo Wash", Hazard.HEAT, stars, sure=("name", *sure)), 0, {})

    truth = [listed(2, ())]
    marks = [marked([each], truth) for each in (listed(2, ["stars"]), listed(1, ["stars"]), listed(1, []))]
    assert [(each["right"], each["sure wrong"]) for each in marks] == [(1, 0), (0, 1), (0, 0)]
