import sys
import time
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from companion.dataset.spreads import spread
from companion.dataset.staging import photograph
from companion.training.namer.dataset import read_split
from PIL import Image
from taught import SOME, add_model, keep, picture, teach

from companion.app.teaching import comparisons, lessons, libraries
from companion.app.teaching.decks import TEN_DAYS
from companion.app.teaching.runs import Phase, Progress, Run
from companion.box.teaching import examples, namers
from companion.box.teaching.namers import Comparison, Grades
from companion.errors import BadInput
from companion.readers.hand.seen import SeenCard, SeenHand
from companion.vision.geometry import straighten
from companion.vision.photos.decoding import decode

DECK = TEN_DAYS.key
LAID = ["Zion", "Arches", "airplane", "Denali", "Acadia", "atlantic", "Saguaro", "Redwood"]
HELD = ["Zion", "Arches", "motorhome", "Olympic", "Denali"]


@pytest.fixture(scope="module")
def laid():
    return spread(LAID)


@pytest.fixture(scope="module")
def held():
    return photograph(HELD)


def likeness(pixels, name):
    small = [np.asarray(Image.fromarray(each).resize((16, 24))).ravel() for each in (pixels, picture(name))]
    return np.corrcoef(small)[0, 1]


def test_a_photo_teaches_its_cards_upright_and_only_once_confirmed(box, real_reader, laid):
    upside_down = replace(laid, pixels=np.ascontiguousarray(laid.pixels[::-1, ::-1])).jpeg()
    lesson = lessons.begin(box, TEN_DAYS, real_reader, upside_down, "It", test=False)
    assert [card.name for card in lesson.cards] == LAID
    assert all(likeness(decode(examples.picture(box, card)).pixels, card.name) > 0.7 for card in lesson.cards)
    assert not examples.taught(box, DECK)
    assert lessons.begin(box, TEN_DAYS, real_reader, upside_down, "It", test=False) == lesson
    with pytest.raises(BadInput, match="already used to teach"):
        lessons.begin(box, TEN_DAYS, real_reader, upside_down, "It", test=True)
    lessons.confirm(box, TEN_DAYS, lesson.id)
    missing = lessons.checklist(box, TEN_DAYS).missing
    assert set(TEN_DAYS.names) - set(missing) == set(LAID)


def test_turning_a_card_turns_its_corners_with_its_picture(box, laid):
    card = keep(box, laid, LAID, test=False).cards[0]
    lessons.turn(box, TEN_DAYS, card.id, 1)
    card = examples.get(box, DECK, card.id)
    for pixels in (
        decode(examples.picture(box, card)).pixels,
        straighten(laid.pixels, lessons.corners_in(laid.pixels, card), 90, 60),
    ):
        assert likeness(np.rot90(pixels), "Zion") > 0.9


def test_the_dataset_has_a_class_a_face_and_keeps_test_photos_out_of_training(box, run, laid, held, tmp_path):
    lessons.forget(box, TEN_DAYS, keep(box, laid, LAID, test=False).cards[0].id)
    keep(box, held, HELD, test=True)
    assert run("dataset", "export", "out", "--scenes", 2).status == 0
    text = (tmp_path / "out" / "data.yaml").read_text()
    names = [line.split('"')[1] for line in text.splitlines() if '"' in line]
    assert set(names) == set(LAID[1:]) | {"motorhome", "pacific"}
    train = list(read_split(tmp_path / "out", "train"))
    assert [real for real, _, _ in train] == [True, False, False]
    fits = [
        likeness(straighten(pixels, quad, 60, 90), names[n])
        for _, pixels, cards in train
        for n, quad in cards
    ]
    assert min(fits[:7]) > 0.9 and np.median(fits[7:]) > 0.5
    values = [
        float(v)
        for path in (tmp_path / "out").rglob("*.txt")
        for line in path.read_text().splitlines()
        for v in line.split()[1:]
        if v != "2"
    ]
    assert [len(cards) for _, _, cards in read_split(tmp_path / "out" / "finder", "val")] == [len(HELD)]
    assert 0 <= min(values) <= max(values) <= 1
    again = run("dataset", "export", "out")
    assert (again.status, "not an empty folder" in again.err) == (2, True)


def test_only_a_model_that_is_better_is_adopted_and_it_can_be_rolled_back(box, real_reader, held, run):
    teach(box)
    keep(box, held, HELD, test=True)
    good = add_model(box, adopt=False)
    comparison = comparisons.judge(box, TEN_DAYS, real_reader, good)
    assert (comparison.before.right, comparison.after.right, comparison.untaught) == (5, 5, 1)
    assert (comparison.alone.right, comparison.alone.sure_wrong) == (4, 0)
    assert namers.in_use(box, DECK).id == good.id
    again = comparisons.judge(box, TEN_DAYS, real_reader, add_model(box, adopt=False, sharpness=41.0))
    assert again.no_worse and namers.in_use(box, DECK).id == good.id
    add_model(box, SOME[:3])
    assert run("model", "rollback", "--json").objects[0]["in_use"] == good.id
    assert run("model", "rollback", "--json").objects[0]["in_use"] is None
    assert run("model", "rollback").status == run("model", "use", 9).status == 2
    assert run("model", "use", good.id, "--json").objects[0]["in_use"]


@pytest.mark.parametrize(
    "change", [{"right": 9}, {"strays": 1}, {"sure_wrong": 1}, {"sure_right": 7}, {"photos_right": 0}]
)
def test_a_model_that_is_worse_in_any_count_is_not_adopted(box, held, monkeypatch, change):
    before = Grades(1, 1, 10, 10, 8, 0, 1.0)
    assert Comparison(before, replace(before, seconds=9), before, 0).no_worse
    teach(box, SOME[:2])
    keep(box, held, HELD, test=True)
    marks = iter([before, replace(before, **change), before])
    monkeypatch.setattr(comparisons, "_mark", lambda *_: next(marks))
    monkeypatch.setattr(comparisons, "ModelAlone", object)
    comparisons.judge(box, TEN_DAYS, None, add_model(box, SOME[:2], adopt=False))
    assert namers.in_use(box, DECK) is None
    assert not namers.every(box, DECK)[0].comparison.no_worse


def test_a_sure_name_where_there_is_no_card_counts_against_a_reader(box, held):
    lesson = keep(box, held, HELD, test=True)
    cards = [SeenCard(card.name, True, b"", corners=card.corners) for card in lesson.cards]
    stray = SeenCard("Acadia", True, b"", corners=((0, 0), (0.05, 0), (0.05, 0.05), (0, 0.05)))
    reader = SimpleNamespace(read=lambda *_: SeenHand((stray, *cards)))
    marks = comparisons._mark(TEN_DAYS, lesson, examples.photo(box, lesson), reader, ())
    assert (marks.sure_right, marks.sure_wrong, marks.strays) == (5, 1, 1)


def test_another_deck_is_taught_by_its_names_and_read_with_what_it_was_taught(
    run, laid, tmp_path, companion_home
):
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos" / "a.jpg").write_bytes(laid.jpeg())
    (tmp_path / "photos" / "b.jpg").write_bytes(b"")
    (tmp_path / "faces").mkdir()
    Image.fromarray(picture("Denali")).save(tmp_path / "faces" / "Big Hill.png")
    (tmp_path / "mine.txt").write_text("Zion\nArches\nAcadia\nBig Hill\nOlympic\n")
    assert "--yes" in run("teach", "photos", "--names", "mine.txt").err
    assert not companion_home.exists()
    done = run("teach", "photos", "--names", "mine.txt", "--references", "faces", "--yes", "--json")
    _, first, second, summary = done.objects
    assert (done.status, first["cards"], "empty" in second["error"]) == (
        2,
        ["Zion", "Arches", "Big Hill", "Acadia"],
        True,
    )
    assert (summary["deck"], summary["missing"]) == ("mine", ["Olympic"])
    (read,) = run("read", "photos/a.jpg", "--names", "mine.txt", "--json").objects
    assert [card["name"] for card in read["rows"][0] if card["sure"]] == ["Zion", "Arches", "Big Hill"]


def test_at_a_terminal_the_owner_corrects_a_photo_before_it_teaches(box, run, laid, monkeypatch, tmp_path):
    (tmp_path / "a.jpg").write_bytes(laid.jpeg())
    answers = iter(["1 nowhere", "99 Zion", "1 bryce canyon", "2 -", ""])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("click.prompt", lambda *_, **__: next(answers))
    assert run("teach", "a.jpg").status == 0
    assert [example.name for example in examples.taught(box, DECK)] == ["Bryce Canyon", *LAID[2:]]


def test_training_says_what_it_lacks_before_it_starts(box, run, monkeypatch):
    monkeypatch.setattr(libraries, "present", lambda: False)
    refused = run("train")
    assert (refused.status, '".[train]"' in refused.err) == (2, True)
    assert sys.executable in refused.err
    monkeypatch.setattr(libraries, "present", lambda: True)
    assert "at least two" in run("train").err
    teach(box, SOME[:2])
    assert "no test photo" in run("train").err
    assert run("train").err.endswith("companion teach FOLDER --test\n")
    assert run("train", "--sample").err.endswith("companion teach FOLDER --sample\n")
    assert "No deck called" in run("train", "--deck", "other").err
    assert Run(box, TEN_DAYS).progress() is None


def test_a_run_whose_process_has_died_shows_as_paused(box):
    run = Run(box, TEN_DAYS)
    with run.held():
        run.report(Progress(Phase.TRAINING, 0.4, 600, "cpu"))
        assert run.progress().text == "Training: 10 minutes left at most"
    assert run.progress().text == "Paused at 40%"


@pytest.mark.training
@pytest.mark.skipif(not libraries.present(), reason="needs the [train] extra")
def test_training_resumes_where_it_was_and_ends_with_a_compared_model(box, held, run):
    teach(box, ["Zion", "Denali"])
    keep(box, held, HELD, test=True)
    job = Run(box, TEN_DAYS)

    def reports(process):
        while process.poll() is None:
            if (now := job.progress()).phase is Phase.TRAINING:
                yield now.share
            time.sleep(0.01)

    process = job.start("--steps=1000", "--threads=1")
    try:
        next(share for share in reports(process) if share > 0.002)
        with pytest.raises(BadInput, match="already"):
            job.start()
    finally:
        job.stop()
    assert (process.wait(), job.progress().phase) == (0, Phase.PAUSED)
    done = round(job.progress().share * 1000)
    teach(box, ["Arches"])
    assert min(reports(job.start(f"--steps={done + 5}", "--threads=1"))) == done / (done + 5)
    (model,) = run("model", "list", "--json").objects
    assert (job.progress().namer, model["faces"], model["comparison"]["untaught"]) == (model["model"], 2, 3)
    assert not (job.folder / "dataset").exists()
