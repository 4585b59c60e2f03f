import json
import subprocess
import sys

import pytest
from cardfaces import card, table
from PIL import Image


def companion(*arguments):
    command = [sys.executable, "-m", "companion", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


@pytest.fixture
def photo(tmp_path):
    Image.fromarray(table([card("Forest"), card("", art="Denali")]).pixels).save(
        path := tmp_path / "table.jpg"
    )
    return path


def test_a_bad_photo_does_not_stop_the_others(photo, tmp_path):
    (names := tmp_path / "names.txt").write_text("Forest\nDragon\n")
    done = companion("read", names, photo, "--names", names, "--json")
    bad, good = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 2
    assert "is not a picture" in bad["error"]
    assert good["photo"] == str(photo)
    assert [(each["name"], each["sure"], len(each["corners"])) for each in good["rows"][0]] == [
        ("Forest", True, 4),
        (None, False, 4),
    ]


def test_a_reference_is_named_as_the_names_file_spells_it(photo, tmp_path):
    (folder := tmp_path / "pictures").mkdir()
    Image.fromarray(card("", art="Denali")).save(folder / "whats up.png")
    (names := tmp_path / "names.txt").write_text("What's Up?\nForest\n")
    done = companion("read", photo, "--names", names, "--references", folder)
    assert (done.returncode, done.stdout.splitlines()[1]) == (0, "  Forest | What's Up?")


def test_a_folder_without_pictures_is_refused(photo, tmp_path):
    (folder := tmp_path / "empty").mkdir()
    done = companion("read", photo, "--references", folder)
    assert (done.returncode, done.stdout) == (2, "")
    assert "holds no pictures" in done.stderr
