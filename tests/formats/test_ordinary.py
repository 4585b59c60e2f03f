"""Files as they come from real phones and laptops, and files that would take far too long."""

import io
import json
import sys
import zipfile
from unittest.mock import Mock

import numpy as np
import pytest
from companion.dataset.sample import PHOTOS
from journeys import colour
from PIL import Image, ImageCms, ImageFilter, ImageOps
from taught import SOME, network, teach

from companion.app.board.map_files import import_map
from companion.app.sharing import shared_box
from companion.app.ten_days.checking import check_file
from companion.box import open_box
from companion.cli import main
from companion.errors import BadInput
from companion.formats.text_files import read_names
from companion.readers.hand.holder import HolderReader
from companion.ten_days import Board
from companion.vision import runtime
from companion.vision.photos.decoding import Photo, decode
from companion.vision.pictures import trial
from companion.vision.pictures.namer import load_model


def saved(image, kind="JPEG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_jpeg_needs_its_pixels_but_not_its_end_marker(options):
    whole = saved(Image.open(PHOTOS["win"]).resize((400, 300)), **options)
    assert (decode(whole[:-2]).pixels == decode(whole).pixels).all()
    at_a_marker = (
        [whole.rindex(b"\xff\xd3"), whole.rindex(b"\xff\xd3") + 2] if "restart_marker_rows" in options else []
    )
    for end in (-12, -200, len(whole) // 2, *at_a_marker):
        with pytest.raises(BadInput, match="cut off"):
            decode(whole[:end])


def display_p3():
    """LittleCMS's sRGB with P3's primaries, adapted to D50. The two share their white and their curve."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.292, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        at = int.from_bytes(profile[profile.index(tag) + 4 :][:4]) + 8
        profile[at : at + 12] = (np.array(xyz) * 65536).astype(">i4").tobytes()
    return bytes(profile).replace("sRGB".encode("utf-16-be"), "P3  ".encode("utf-16-be"))


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "PNG"])
def test_display_p3_colours_are_converted(kind):
    red_in_p3 = Image.new("RGB", (64, 64), (234, 51, 35))
    assert decode(saved(red_in_p3, kind, icc_profile=display_p3())).pixels[9, 9] == pytest.approx(
        (255, 0, 0), abs=14
    )
    assert decode(saved(red_in_p3, kind, icc_profile=b"damaged")).pixels[9, 9] == pytest.approx(
        (234, 51, 35), abs=4
    )


@pytest.fixture(scope="module")
def reader():
    return HolderReader()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(ImageOps.mirror, "mirrored"), (lambda photo: photo.filter(ImageFilter.GaussianBlur(7)), "blurred")],
)
def test_an_unreadable_photo_says_why_after_no_more_than_twice_a_hands_search(
    reader, monkeypatch, spoil, cause
):
    searched, run, photo = [], runtime.Model.__call__, Image.open(PHOTOS["win"])
    monkeypatch.setattr(
        runtime.Model, "__call__", lambda model, batch: searched.append(batch.size) or run(model, batch)
    )
    reader.read([Photo(np.asarray(photo))])
    usual = sum(searched)
    (advice,) = reader.read([Photo(np.asarray(spoil(photo)))]).advice
    assert cause in advice and sum(searched) - usual < 2 * usual


def run(capsys, *words):
    with pytest.raises(SystemExit) as ended:
        main(list(map(str, words)))
    return ended.value.code, "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["check"], "no 10 Days card"), (["score"], "No Death Valley cards"), (["map", "photo"], "No board")],
)
def test_another_game_is_called_so(capsys, material, words, cause):
    assert cause in run(capsys, *words, material / "ordinary-files" / "other-game.jpg")[1]


@pytest.fixture
def parts(tmp_path):
    teach(theirs := open_box(folder=tmp_path / "theirs"), SOME[:2])
    theirs.record([colour("Acadia", "yellow")])
    with zipfile.ZipFile(io.BytesIO(shared_box.export(theirs)[0])) as file:
        return {name: file.read(name) for name in file.namelist()}


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as out:
        for name, content in parts.items():
            out.writestr(name, content)
    return file


@pytest.mark.parametrize("inside", ["", "my-box"])
def test_an_unpacked_shared_box_is_imported(parts, tmp_path, capsys, box, inside):
    zipfile.ZipFile(zipped(parts | {".DS_Store": b"x"})).extractall(tmp_path / "unpacked" / inside)
    assert run(capsys, "box", "import", tmp_path / "unpacked", "--yes")[0] == 0
    assert colour("Acadia", "yellow") in box.board().answers.values()


@pytest.mark.parametrize(
    ("key", "times", "cause"), [("pictures", 20_000, "40,000 pictures"), ("decks", 60, "60 decks")]
)
def test_a_shared_box_that_lists_too_much_is_refused_unread(parts, monkeypatch, key, times, cause):
    index = json.loads(parts["box.json"])
    (index if key == "decks" else index["decks"][0])[key] *= times
    monkeypatch.delattr(shared_box, "_jpeg")
    with pytest.raises(BadInput, match=f"lists {cause}, and the limit"):
        shared_box.read(zipped(parts | {"box.json": json.dumps(index)}))


def wasteful(side, rounds):
    """A model of two cards that first multiplies large matrices."""
    nodes = [("ReduceMax", ["images"], "one"), ("Expand", ["one", "size"], "m0")]
    nodes += [("MatMul", [f"m{step}", "m0"], f"m{step + 1}") for step in range(rounds)]
    nodes += [
        ("ReduceMax", [f"m{rounds}"], "top"),
        ("Squeeze", ["top"], "z"),
        ("Add", ["z", "out"], "chances"),
    ]
    return network(nodes, size=np.array([side, side]), out=np.zeros((4, 3)))


def test_an_imported_model_has_a_limit_on_its_memory_and_its_time(monkeypatch):
    trial.require_usable(wasteful(10, 1), 2)
    with pytest.raises(BadInput, match="time or memory"):
        trial.require_usable(wasteful(10_000, 0), 2)
    load_model(wasteful(500, 3), 2)
    monkeypatch.setattr(runtime, "GUARDED_SECONDS", 0.01)
    with pytest.raises(BadInput):
        load_model(wasteful(1000, 2000), 2)


def test_a_shared_box_with_endless_map_rows_is_refused(parts):
    with pytest.raises(BadInput, match="limit is 5,000 rows"):
        shared_box.read(zipped(parts | {"map.csv": "park,colour\n" + "Zion,red\n" * 990_000}))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("park,colour" + "," * 9_000_000, "line of over 100 kB"),
        ('park,colour,notes\nZion,red,"' + ("x" * 999 + "\n") * 200 + '"', "cell of over 131,072 characters"),
        ("\n" * 2_000_000, "over 1,100,000 lines"),
    ],
    ids=["header", "notes", "lines"],
)
def test_a_map_past_a_limit_names_that_limit(tmp_path, box, text, cause):
    (path := tmp_path / "map.csv").write_text(text)
    with pytest.raises(BadInput, match=cause):
        import_map(path, box)


def test_a_sheet_saved_with_all_its_empty_rows_is_read(tmp_path, box):
    (path := tmp_path / "map.csv").write_text("park,colour\nAcadia,yellow\n" + ",\n" * 1_048_574)
    assert import_map(path, box).parks == 1


def test_an_endless_word_is_no_journey_and_no_name(tmp_path):
    (path := tmp_path / "words.txt").write_text("x" * 50_000)
    ((_, refusal),) = check_file(path, Board())
    assert "limit for a journey" in str(refusal)
    with pytest.raises(BadInput, match="5,000 characters"):
        read_names(path)
    path.write_text("x" * 9_000_000)
    with pytest.raises(BadInput, match="line of over"):
        list(check_file(path, Board()))


def test_a_library_that_cannot_be_loaded_gets_the_remedy(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "wakepy", None)
    status, said = run(capsys, "serve", "--port", "0")
    assert (status, "pip install" in said, "Traceback" in said) == (2, True, False)


def test_a_read_only_folder_stops_the_server_with_its_cause(capsys, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)
    status, said = run(capsys, "serve", "--host", "127.0.0.1", "--port", "0")
    assert (status, "cannot be written to" in said) == (2, True)


def test_trying_a_model_runs_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "numpy.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    trial.require_usable(wasteful(11, 1), 2)


def test_the_processors_buffers_do_not_count_as_a_models_memory(monkeypatch):
    """Each thread of OpenBLAS reserves some 180 MB, so nine of them would pass the limit."""
    run = Mock(return_value=Mock(returncode=0))
    monkeypatch.setattr(trial.subprocess, "run", run)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "16")
    trial.require_usable.__wrapped__(b"", 2)
    assert run.call_args.kwargs["env"]["OPENBLAS_NUM_THREADS"] == "1"
