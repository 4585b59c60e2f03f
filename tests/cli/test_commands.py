import os
import shutil
import subprocess
import sys

import click
import pytest
from companion.dataset.sample import JOURNEYS, PHOTOS
from journeys import BROKEN, OPEN, WIN
from PIL import Image

from companion.cli import companion


@pytest.mark.parametrize(
    ("days", "status", "verdict"), [(WIN, 0, "complete"), (BROKEN, 1, "broken"), (OPEN, 3, "unconfirmed")]
)
def test_the_exit_status_is_the_verdict(run, companion_home, days, status, verdict):
    for_programs, for_people = run("check", "--days", days, "--json"), run("check", "--days", days)
    assert (for_programs.status, for_people.status) == (status, status)
    assert [found["verdict"] for found in for_programs.objects] == [verdict]
    assert for_people.out.lower().startswith(verdict)
    assert not companion_home.exists()


def test_the_json_has_the_promised_fields(run):
    (found,) = run("--json", "check", "--days", OPEN.lower()).objects
    assert found["days"][0] == {"day": 1, "card": "Yellowstone", "sure": True}
    assert found["legs"][1].items() >= {"from": 2, "to": 4, "by": "motorhome", "status": "connected"}.items()
    assert "Great Basin borders both" in found["legs"][1]["reason"]
    assert found["questions"][0]["text"] == "Do Yellowstone and Grand Teton share a border?"
    (found,) = run("--json", "check", "--days", WIN.replace("Wind Cave", "RV")).objects
    assert found["problems"][0].items() >= {"days": [1], "reason": "A journey starts at a park."}.items()


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["check", "--days", WIN.replace("Yosemite", "Yosemitee")], "Did you mean Yosemite?"),
        (["check", "--days", "Zion, Arches"], "ten cards"),
        (["check", "--days", ""], "ten cards"),
        (["check"], "exactly one"),
        (["check", "a.jpg", "--days", WIN], "exactly one"),
        (["check", "a.jpg", "b.jpg", "c.jpg"], "two photos"),
        (["check", "no\nsuch.jpg"], "Cannot open"),
        (["check", "notes.txt"], "not a picture"),
        (["check", "a.png", "copy.png"], "same photo twice"),
        (["check", "a.png", "--overlay", "a.png"], "would replace"),
        (["check", "--file", "a.png"], "picture"),
        (["check", "--file", "."], "Cannot open"),
        (["check", "--days", WIN, "--overlay", "no/such/out.png"], "Cannot write"),
        (["check", "--dais", WIN], "--days"),
        (["chek"], "No such command"),
        (["map"], "Missing command"),
        (["map", "import"], "Missing argument"),
        (["map", "import", "notes.txt"], "no header"),
        (["map", "export", "no/such/map.csv"], "Cannot write"),
        (["map", "export", "home/box.sqlite"], "where a box is stored"),
        (["map", "undo"], "nothing to undo"),
        (["map", "undo", "last"], "not a valid integer"),
    ],
)
def test_bad_input_is_status_2_and_one_line(run, tmp_path, companion_home, args, cause):
    (tmp_path / "notes.txt").write_text("Bring snacks")
    Image.new("RGB", (64, 48), "grey").save(tmp_path / "a.png")
    shutil.copy(tmp_path / "a.png", tmp_path / "copy.png")
    result = run("--json", *args)
    assert (result.status, result.out, len(result.err.splitlines())) == (2, "", 1)
    assert cause in result.err
    assert not companion_home.exists()


def test_a_home_that_is_a_file_is_reported(run, companion_home):
    companion_home.write_text("mine")
    result = run("check", "--days", WIN)
    assert (result.status, "not a folder" in result.err) == (2, True)


def test_a_file_is_judged_line_by_line_past_a_bad_one(run, tmp_path):
    path = tmp_path / "journeys.txt"
    path.write_text(f"{BROKEN}\n\n{OPEN}\n", encoding="utf-16")
    assert run("check", "--file", path).status == 0
    path.write_text(f"{WIN}\n\nZion, Arches\n{BROKEN}\n")
    result = run("check", "--file", path, "--json")
    assert [found.get("verdict") for found in result.objects] == ["complete", None, "broken"]
    assert result.objects[1] == {"error": result.err.strip()}
    assert (result.status, result.err.startswith("Line 3")) == (2, True)


def test_a_title_with_no_header_is_told_how_to_become_a_note(run, tmp_path):
    (tmp_path / "journeys.txt").write_text(f"Game night,,,\n{WIN}", encoding="utf-8")
    title, journey = run("check", "--json", "--file", "journeys.txt").objects
    assert "title" in title["error"] and "#" in title["error"] and journey["verdict"] == "complete"


def test_an_import_decides_a_verdict_until_it_is_undone(run, tmp_path):
    (tmp_path / "map.csv").write_text("park,borders\nYellowstone,Glacier; Theodore Roosevelt; Grand Teton\n")
    assert run("map", "import", "map.csv").status == 0
    assert run("check", "--days", OPEN).status == 0
    assert run("map", "export", "out.csv").status == 0
    assert run("map", "undo").status == 0
    assert run("check", "--days", OPEN).status == 3
    assert [(s["label"], s["undone"]) for s in run("map", "history", "--json").objects] == [
        ("Imported map.csv", True)
    ]
    assert run("map", "import", "out.csv").status == 0
    assert run("check", "--days", OPEN).status == 0


@pytest.mark.parametrize("place", [0, 1, 3])
def test_the_sample_flag_counts_anywhere(run, place):
    args = ["map", "export", "out.csv"]
    args.insert(place, "--sample")
    assert run(*args).out.startswith("Sample edition")
    assert run(*args, "--json", "--force").objects[0]["facts"] > 1900
    assert run("map", "export", "own.csv", "--json").objects[0]["facts"] == 0


def test_help_describes_each_command_in_a_whole_sentence(run):
    listed = run("--help").out.partition("Commands:")[2]
    assert "doctor" in listed and "..." not in listed


def test_every_command_takes_the_shared_flags():
    context, commands = click.Context(companion), [companion]
    for command in commands:
        assert {"--json", "--sample"} <= {flag for option in command.params for flag in option.opts}
        if isinstance(command, click.Group):
            commands += [command.get_command(context, name) for name in command.list_commands(context)]
    assert len(commands) > 5


def test_the_overlay_is_a_png_for_each_journey(run, tmp_path):
    assert run("check", "--days", BROKEN, "--overlay", "out.png").status == 1
    (tmp_path / "journeys.txt").write_text(f"{WIN}\n\n{OPEN}\n")
    assert run("check", "--file", "journeys.txt", "--overlay", "out.png").status == 0
    drawn = {path.name: path.read_bytes() for path in tmp_path.glob("out*")}
    assert sorted(drawn) == ["out-1.png", "out-3.png", "out.png"]
    assert len(set(drawn.values())) == 3 and all(png.startswith(b"\x89PNG") for png in drawn.values())


@pytest.mark.parametrize("command", [["check", PHOTOS["near-miss"]], ["demo"]])
def test_an_overlay_whose_name_was_left_out_does_not_replace_a_photo(run, tmp_path, command):
    shutil.copy(PHOTOS["win"], tmp_path / "days.jpg")
    result = run(*command, "--overlay", "days.jpg")
    assert result.status == 2 and "is a PNG" in result.err
    assert (tmp_path / "days.jpg").read_bytes() == PHOTOS["win"].read_bytes()


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
def test_a_closed_pipe_is_not_a_broken_journey():
    closed, pipe = os.pipe()
    os.close(closed)
    command = [sys.executable, "-m", "companion", "check", "--days", WIN]
    result = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    os.close(pipe)
    assert (result.returncode, result.stderr) == (141, b"")


def test_a_typed_check_loads_no_model_and_survives_a_windows_console():
    days = WIN.replace("Wind Cave", "Haleakalā")
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "companion", "check", "--days", days],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        encoding="cp1252",
    )
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert (result.returncode, "Haleakala does not border" in result.stdout) == (1, True)
    assert "click" in imported and not imported & {"numpy", "cv2", "onnxruntime", "PIL", "flask"}


def test_the_demo_reads_the_sample_photos(run, companion_home):
    result = run("demo", "--json")
    assert (result.status, [found["verdict"] for found in result.objects]) == (0, ["complete", "broken"])
    for found in result.objects:
        assert tuple(day["card"] for day in found["days"]) == JOURNEYS[found["name"]]
        assert found["sample"]
    assert not (companion_home / "box.sqlite").exists()


def test_a_photo_is_checked(run):
    assert run("check", PHOTOS["near-miss"], "--sample").status == 1


def test_a_photo_with_no_cards_is_unconfirmed_and_says_what_to_do(run, tmp_path):
    Image.new("RGB", (800, 600), "tan").save(tmp_path / "table.jpg")
    result = run("check", "table.jpg")
    assert result.status == 3
    assert "No cards could be read. Take the photo again" in result.out


def test_a_typed_journey_loads_nothing_for_photos_or_claims():
    heavy = "{'numpy', 'flask', 'msgspec', 'companion.box.claims', 'companion.box.teaching'}"
    script = (
        "import atexit, sys; from companion.cli import main\n"
        f"atexit.register(lambda: print({heavy} & set(sys.modules))); main()"
    )
    command = [sys.executable, "-c", script, "check", "--days", "Zion, Acadia"]
    assert subprocess.run(command, capture_output=True).stdout.splitlines()[-1] == b"set()"
