import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from journeys import alike, border, colour, none_between

from companion.box import Box, StoreError, database, open_box
from companion.box.sharing.swap import swap
from companion.errors import BadInput
from companion.ten_days import PARKS, Contradiction


def answers(box):
    return set(box.board().answers.values())


def sql(box, statement):
    with closing(sqlite3.connect(box.path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def test_a_missing_folder_is_a_new_box_and_looking_leaves_it_missing(box, companion_home):
    assert (answers(box), box.history()) == (set(), [])
    with pytest.raises(BadInput, match="nothing to undo"):
        box.undo()
    assert not companion_home.exists()


def test_answers_are_remembered(box):
    facts = {border("Zion", "Arches"), colour("Zion", "red'); DROP TABLE answers; --")}
    box.record(facts)
    assert answers(open_box()) == facts


def test_a_change_made_elsewhere_is_seen(box):
    box.record([border("Zion", "Arches")])
    assert box.board().borders("Zion", "Arches").holds is True
    open_box().record([border("Zion", "Arches", False)])
    assert box.board().borders("Zion", "Arches").holds is False


def test_undoing_a_step_restores_what_it_replaced(box):
    box.record([colour("Zion", "red")])
    box.record([colour("Zion", "blue"), border("Zion", "Arches")], "Evening two")
    assert box.undo().label == "Evening two"
    assert answers(box) == {colour("Zion", "red")}
    assert [(step.label, step.undone) for step in box.history()] == [
        ("Evening two", True),
        ("Zion is red.", False),
    ]


def test_an_earlier_step_can_be_undone_alone(box):
    first = box.record([colour("Zion", "red"), colour("Arches", "red")])
    box.record([colour("Zion", "red"), colour("Denali", "blue")])
    box.undo(first.id)
    assert answers(box) == {colour("Zion", "red"), colour("Denali", "blue")}
    with pytest.raises(BadInput, match=f"no step {first.id}"):
        box.undo(first.id)


def test_an_undo_that_would_revive_a_contradiction_is_refused(box):
    box.record([colour("Zion", "red")])
    blue = box.record([colour("Zion", "blue")])
    box.record([colour("Arches", "blue"), alike("Zion", "Arches")])
    with pytest.raises(Contradiction, match="later steps"):
        box.undo(blue.id)
    assert box.board().colour("Zion") == "blue"


def test_saying_nothing_new_is_no_step(box):
    assert box.record([border("Yosemite", "Pinnacles")]) is None
    box.record([border("Zion", "Arches")])
    assert box.record([border("Arches", "Zion")]) is None
    assert len(box.history()) == 1


@pytest.mark.parametrize(
    ("facts", "named"),
    [
        ([border("Yosemite", "Pinnacles", False)], "Pinnacles borders Yosemite"),
        ([border("Zion", "Arches"), border("Arches", "Zion", False)], "Arches does not border Zion"),
        ([alike("Zion", "Kenai Fjords")], "Zion is red"),
    ],
)
def test_answers_that_cannot_be_true_are_refused_whole(box, facts, named):
    box.record([colour("Zion", "red")])
    with pytest.raises(Contradiction, match=named):
        box.record([border("Denali", "Katmai"), *facts])
    assert answers(open_box()) == {colour("Zion", "red")}


def test_a_challenge_overrules_earlier_answers_and_can_be_undone(box):
    before = {none_between("Zion", "Arches"), border("Zion", "Acadia", False)}
    box.record(before)
    box.change("between:Arches|Zion", "Acadia")
    assert answers(box) == {border("Zion", "Acadia"), border("Acadia", "Arches")}
    box.undo()
    assert answers(box) == before


def test_parks_that_the_rulebook_pairs_can_still_change_colour(box):
    box.record([colour("Congaree", "red"), colour("Joshua Tree", "red"), colour("Zion", "blue")])
    box.change("colour:Congaree", "blue")
    assert box.board().colour("Joshua Tree") == "blue"


def test_an_answer_can_be_forgotten(box):
    box.record([border("Zion", "Bryce Canyon")])
    box.change("border:Bryce Canyon|Zion", "forget")
    assert box.board().borders("Zion", "Bryce Canyon").holds is None


def test_a_failed_transaction_takes_its_answers_with_it(box):
    with pytest.raises(ZeroDivisionError), box.transaction():
        box.record([colour("Zion", "red")])
        assert box.board().colour("Zion") == "red"
        raise ZeroDivisionError
    box.record([colour("Arches", "blue")])
    assert answers(box) == {colour("Arches", "blue")}


def test_threads_and_another_process_lose_no_answer(box):
    parks = list(PARKS)[1:21]
    script = (
        "import sys; from companion.box import open_box; from companion.ten_days import Fact, Topic\n"
        "for park in sys.argv[1:]: open_box().record([Fact(Topic.BORDER, ('Zion', park), True)])"
    )
    with subprocess.Popen([sys.executable, "-c", script, *parks]) as other, ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda park: box.record([border("Acadia", park)]), parks))
    assert other.returncode == 0
    assert answers(box) == {border(end, park) for end in ("Zion", "Acadia") for park in parks}


def test_a_newer_store_is_reported_and_left_alone(box):
    box.record([colour("Zion", "red")])
    sql(box, "PRAGMA user_version = 99")
    before = box.path.read_bytes()
    for use in (open_box, lambda: box.record([colour("Zion", "blue")])):
        with pytest.raises(StoreError, match="newer version"):
            use()
    assert box.path.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"x",
        lambda data: b"not a database, " * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data[:60] + bytes(12) + data[72:],  # another program's database
        lambda data: data.replace(b"CREATE TABLE steps", b"CREATE T\xc1BLE steps"),
        lambda data: data.replace(b"colour:Zion", b"colour:Zinn", 1),  # the row, and not its index
    ],
)
@pytest.mark.parametrize("verified_on_opening", [0, database.VERIFIED_ON_OPENING])
def test_a_damaged_store_is_reported_and_left_alone(box, damage, monkeypatch, verified_on_opening):
    monkeypatch.setattr(database, "VERIFIED_ON_OPENING", verified_on_opening)
    box.record([colour("Zion", "red")])
    damaged = damage(box.path.read_bytes())
    box.path.write_bytes(damaged)
    with pytest.raises(StoreError, match="damaged"):
        open_box().record([colour("Zion", "blue")])
    assert box.path.read_bytes() == damaged


@pytest.mark.parametrize("statement", ["UPDATE steps SET created = 'x'", "UPDATE answers SET value = '{'"])
def test_a_row_that_cannot_be_read_is_damage(box, statement):
    box.record([colour("Zion", "red")])
    sql(box, statement)
    with pytest.raises(StoreError, match="damaged"):
        open_box().history()


def test_a_large_store_with_a_damaged_picture_can_be_read_but_is_never_written(box, monkeypatch):
    box.record([colour("Zion", "red")])
    sql(box, "INSERT INTO valley_cards VALUES ('card', 1, NULL, zeroblob(100000))")
    box.path.write_bytes(damaged := box.path.read_bytes()[:-50_000] + b"\xff" * 50_000)
    with pytest.raises(StoreError, match="damaged"):
        open_box()
    monkeypatch.setattr(database, "VERIFIED_ON_OPENING", 0)
    assert answers(open_box()) == {colour("Zion", "red")}
    for use in (open_box().verify, lambda: open_box().record([colour("Zion", "blue")])):
        with pytest.raises(StoreError, match="damaged"):
            use()
    assert box.path.read_bytes() == damaged


def test_an_older_store_is_backed_up_and_migrated(box, monkeypatch):
    box.record([colour("Zion", "red")])
    old = len(database.MIGRATIONS)
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, ["CREATE TABLE later(x)"]])
    assert answers(open_box()) == {colour("Zion", "red")}
    assert (sql(box, "PRAGMA user_version"), sql(box, "SELECT * FROM later")) == ([(old + 1,)], [])
    with closing(sqlite3.connect(box.path.with_suffix(f".v{old}.backup"))) as backup:
        assert backup.execute("SELECT fact FROM answers").fetchall() == [("colour:Zion",)]


def test_a_failed_migration_changes_nothing(box, monkeypatch):
    box.record([colour("Zion", "red")])
    before = box.path.read_bytes()
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, ["DELETE FROM answers", "nonsense"]])
    with pytest.raises(StoreError, match="could not be brought up"):
        open_box()
    assert box.path.read_bytes() == before


def test_nothing_is_migrated_without_a_backup(box, monkeypatch):
    box.record([colour("Zion", "red")])
    before = box.path.read_bytes()
    box.path.with_suffix(f".v{len(database.MIGRATIONS)}.backup").mkdir()
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, ["DELETE FROM answers"]])
    with pytest.raises(StoreError, match="Nothing was changed"):
        open_box()
    assert box.path.read_bytes() == before
    assert len(list(box.path.parent.iterdir())) == 2


def test_a_store_that_skipped_a_version_takes_each_step_once_whoever_opens_it(box, monkeypatch):
    box.record([colour("Zion", "red")])
    later = [["CREATE TABLE later(x)"], ["INSERT INTO later SELECT fact FROM answers"]]
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, *later])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: open_box(), range(4)))
    assert sql(box, "SELECT * FROM later") == [("colour:Zion",)]


def test_a_backup_is_a_box_that_the_older_version_can_use(box, monkeypatch):
    box.record([colour("Zion", "red")])
    with monkeypatch.context() as newer:
        newer.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, ["DELETE FROM answers"]])
        assert answers(open_box()) == set()
    (backup,) = box.path.parent.glob("*.backup")
    backup.replace(box.path)
    assert answers(open_box()) == {colour("Zion", "red")}


def test_the_sample_box_is_whole_and_apart_from_the_owners(box):
    sample = open_box(sample=True)
    assert all(sample.board().borders("Zion", park).holds is not None for park in PARKS if park != "Zion")
    assert all(sample.board().colour(park) for park in PARKS)
    with pytest.raises(BadInput, match="nothing to undo"):
        sample.undo()
    sample.record([border("Zion", "Acadia")])
    assert open_box(sample=True).board().borders("Zion", "Acadia").holds is True
    assert answers(open_box()) == set()


def test_a_box_that_was_moved_away_does_not_pass_for_an_empty_one(tmp_path):
    (moved := Box(tmp_path / "moved.sqlite")).set_setting("key", "value")
    moved.path.rename(tmp_path / "elsewhere")
    for read in (moved.board, moved.history, moved.latest_steps, moved.undo):
        with pytest.raises(StoreError, match="moved or deleted"):
            read()


def test_a_restore_is_synced_as_fully_as_any_other_write(tmp_path, monkeypatch):
    live, saved = Box(tmp_path / "live.sqlite"), Box(tmp_path / "saved.sqlite")
    live.set_setting("key", "value")
    connect, said = sqlite3.connect, []

    def traced(path, **options):
        db = connect(path, **options)
        db.set_trace_callback(said.append if path == live.path else None)
        return db

    monkeypatch.setattr(sqlite3, "connect", traced)
    swap(live.path, saved, tmp_path / "kept")
    assert "PRAGMA fullfsync = ON" in said
