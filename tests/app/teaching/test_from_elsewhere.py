"""Outlines and models that were made with other tools."""

import io

import numpy as np
import pytest
from PIL import Image
from taught import SOME, alone, network, picture, teach

from companion.app.sharing import shared_box
from companion.app.teaching import decks, runs
from companion.app.teaching.decks import TEN_DAYS
from companion.app.teaching.knowledge import knowledge
from companion.box.teaching import examples, namers
from companion.vision.photos.decoding import decode

LEFT, RIGHT_UPSIDE_DOWN = "0 0 0.5 0 0.5 1 0 1", "1 1 0.5 1 0.5 0 1 0"


def label(folder, name, left, right, names=SOME):
    for part in ("images", "labels"):
        (folder / part / name).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.hstack([picture(left), picture(right)[::-1, ::-1]])).save(
        folder / "images" / f"{name}.png"
    )
    text = f"{names.index(left)} {LEFT}\r\n\r\n{names.index(right)} {RIGHT_UPSIDE_DOWN}\r\n"
    (folder / "labels" / f"{name}.txt").write_text(text)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.txt").write_text("\n".join(SOME))
    for name, *cards in [("a", "Zion", "Arches"), ("b", "Zion", "Denali"), ("c", "Acadia", "Saguaro")]:
        label(tmp_path / "set", name, *cards)
    return tmp_path / "set"


def test_labelled_photos_teach_every_face_upright_and_leave_a_test(run, box, folder):
    assert "--yes" in run("teach", folder, "--labels", "--names", "mine.txt").err
    for _ in range(2):
        *photos, summary = run("teach", folder, "--labels", "--names", "mine.txt", "--yes", "--json").objects
        assert [each["test"] for each in photos] == [True, False, False]
        assert (summary["deck"], summary["taught"], summary["tests"]) == ("mine", 5, 1)
        taught = examples.taught(box, "mine")
        assert len(taught) == 6
    for each in taught:
        small = [
            np.asarray(Image.fromarray(pixels).resize((16, 24))).ravel()
            for pixels in (picture(each.name), decode(examples.picture(box, each)).pixels)
        ]
        assert np.corrcoef(small)[0, 1] > 0.95
    (test,) = runs.test_photos(box, decks.called(box, "mine"))
    assert [card.name for card in test.cards] == ["Zion", None]  # Arches is in no other photo


def test_a_name_that_is_listed_twice_shifts_no_index(run, box, tmp_path):
    (tmp_path / "mine.txt").write_text("\n".join(names := ["Zion", "Zion", "Arches", "Denali"]))
    label(tmp_path / "set", "a", "Zion", "Arches", names)
    run("teach", "set", "--labels", "--names", "mine.txt", "--yes")
    assert [each.name for each in examples.taught(box, "mine")] == ["Zion", "Arches"]


@pytest.mark.parametrize("listed", [False, True])
def test_labels_of_the_games_own_cards_teach_its_deck(run, box, tmp_path, listed):
    names = TEN_DAYS.names[:: -1 if listed else 1]
    (tmp_path / "all.txt").write_text("\n".join(names), encoding="utf-8")
    label(tmp_path / "set", "train/a", "Zion", "motorhome", names)
    label(tmp_path / "set", "val/a", "Arches", "Zion", names)
    assert run("teach", "set", "--labels", "--yes", *["--names", "all.txt"] * listed).status == 0
    assert [each.name for each in examples.taught(box, TEN_DAYS.key)] == ["Zion", "motorhome"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"9 {LEFT}", "from 0 to 8"),
        ("0 0.5 0.5 0.2 0.2", "eight numbers"),
        ("0 0 0 200 0 200 300 0 300", "outside"),
        ("0 0 0 0 1 0.5 1 0.5 0", "clockwise"),
        (None, "c.txt"),
    ],
)
def test_one_bad_label_refuses_the_folder(run, folder, companion_home, line, cause):
    file = folder / "labels" / "c.txt"
    file.write_text(line) if line else file.unlink()
    refused = run("teach", folder, "--labels", "--names", "mine.txt", "--yes")
    assert (refused.status, cause in refused.err, companion_home.exists()) == (2, True, False)


def pose_model(names, sees, *, end2end):
    """It sees that class upside down, filling a photo of one card."""
    width = 64 * picture("Zion").shape[1] / len(picture("Zion"))
    corners = [width, 64, 1, 0, 64, 1, 0, 0, 1, width, 0, 1]
    if end2end:
        output = np.array([[[0, 0, 0, 0, 0.9, sees, *corners]]])
    else:
        output = np.array([0, 0, 0, 0, *(0.9 * np.eye(len(names))[sees]), *corners])[None, :, None]
    notes = {
        "task": "pose",
        "names": str(dict(enumerate(names))),
        "imgsz": "[64, 64]",
        "end2end": str(end2end),
    }
    return network([("Identity", ["out"], "chances")], notes, out=output)


@pytest.mark.parametrize("end2end", [False, True])
def test_a_pose_model_comes_back_and_is_sure_only_where_the_pictures_agree(run, box, tmp_path, end2end):
    teach(box, SOME[:3])
    (tmp_path / "best.onnx").write_bytes(pose_model(SOME[:3], 1, end2end=end2end))
    (model,) = run("model", "import", "best.onnx", "--json").objects
    assert not model["in_use"] and "already" in run("model", "import", "best.onnx").err
    run("model", "use", model["model"])
    namer = knowledge(box, TEN_DAYS).namer
    read = [
        namer.name(*alone(np.ascontiguousarray(picture(name)[::-1, ::-1])))[0] for name in ("Arches", "Zion")
    ]
    assert [(card.name, card.sure) for card in read] == [("Arches", True), ("Arches", False)]
    assert shared_box.read(io.BytesIO(shared_box.export(box)[0])).decks[0].model.names == SOME[:3]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"PK weights", "yolo export"), (pose_model(["person"], 0, end2end=False), "person")],
    ids=["pt", "other"],
)
def test_another_kind_of_model_is_refused(run, box, tmp_path, content, cause):
    (tmp_path / "best.onnx").write_bytes(content)
    refused = run("model", "import", "best.onnx")
    assert (refused.status, cause in refused.err, namers.every(box, TEN_DAYS.key)) == (2, True, [])
