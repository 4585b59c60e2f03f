import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from taught import add_model, teach

from companion.app.laptop import checkup
from companion.app.laptop.checkup import Diagnosis, Health, check_models, check_store
from companion.box import database
from companion.cli import companion
from companion.server.http import address, listen
from companion.server.http.checkup import check_address, check_port
from companion.vision import runtime


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*")}


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr("companion.cli.doctor.check_models", lambda: Diagnosis(Health.OK, "Not loaded."))
    return lambda *options: CliRunner().invoke(companion, ["doctor", "--port", "0", *options])


@pytest.fixture
def used_box(box):
    box.change("border:Arches|Zion", "no")
    return box


def test_a_new_install_is_well_and_stays_new(companion_home):
    result = CliRunner().invoke(companion, ["doctor", "--json", "--sample", "--port", "0"])
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"], report["sample"]) == (0, True, True)
    assert [report[each]["status"] for each in ("models", "store", "port")] == ["ok"] * 3
    assert not companion_home.exists()


@pytest.mark.parametrize("name", sorted(path.name for path in runtime.MODELS.glob("*.onnx")))
@pytest.mark.parametrize("fault", ["missing", "damaged"])
def test_a_faulty_model_is_named(tmp_path, monkeypatch, fault, name):
    for path in runtime.MODELS.glob("*.onnx"):
        if path.name != name:
            shutil.copy(path, tmp_path)
        elif fault == "damaged":
            (tmp_path / name).write_bytes(path.read_bytes()[:9999])
    monkeypatch.setattr(runtime, "MODELS", tmp_path)
    assert check_models() == Diagnosis(Health.FAULT, f"{tmp_path / name} is {fault}.", checkup.REINSTALL)


def test_a_library_that_does_not_load_is_one_finding_among_the_others(run, monkeypatch):
    def fail():
        raise ImportError("DLL load failed")

    monkeypatch.setattr("companion.cli.doctor.check_models", fail)
    result = run()
    assert result.exit_code == 1
    assert "Visual C++" in result.stdout and "is free" in result.stdout


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda path: path.write_bytes(b"Dear diary" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer version"),
    ],
    ids=["text", "cut off", "one byte", "newer"],
)
def test_a_faulty_box_is_named_and_left_alone(run, used_box, companion_home, harm, words):
    harm(used_box.path)
    before, result = files(companion_home), run("--json")
    store = json.loads(result.stdout)["store"]
    assert (result.exit_code, store["status"]) == (1, "fault")
    assert words in store["text"] and str(used_box.path) in store["text"] and store["advice"]
    assert files(companion_home) == before
    assert run("--sample").exit_code == 0


def test_an_older_box_is_not_migrated(used_box, companion_home, monkeypatch):
    later = [*database.MIGRATIONS, ["CREATE TABLE later(x)"]]
    for module in (database, checkup):
        monkeypatch.setattr(module, "MIGRATIONS", later)
    before = files(companion_home)
    assert "updated when next used" in check_store(used_box.path).text
    assert files(companion_home) == before


def test_the_boxs_own_model_is_loaded(box):
    teach(box)
    add_model(box)
    assert "model that loads" in check_store(box.path).text
    sql(box.path, "UPDATE namers SET onnx = x'00'")
    assert "rollback" in check_store(box.path).advice


def test_a_home_that_is_a_file_a_locked_folder_and_a_full_disk_are_named(used_box, monkeypatch):
    assert "not a folder" in check_store(used_box.path / "box.sqlite").text
    monkeypatch.setattr(checkup, "ROOM_BYTES", 10**18)
    assert check_store(used_box.path).status is Health.WARNING
    monkeypatch.setattr("os.access", lambda *_: False)
    assert "cannot be written to" in check_store(used_box.path).text


def test_a_busy_port_is_a_fault_only_if_it_was_asked_for(monkeypatch):
    other = listen.Listener("127.0.0.1", 0)
    monkeypatch.setattr(listen, "DEFAULT_PORT", other.port)
    asked, default = check_port("127.0.0.1", other.port), check_port("127.0.0.1", None)
    other.stop()
    assert (asked.status, default.status) == (Health.FAULT, Health.WARNING)
    assert check_port("127.0.0.1", None).status is Health.OK


@pytest.mark.parametrize(
    ("host", "interfaces", "status", "words"),
    [
        (
            "0.0.0.0",
            [("tun0", "10.8.0.2"), ("en0", "192.168.1.5")],
            "ok",
            "name 192.168.1.5. The laptop also",
        ),
        ("0.0.0.0", [("lo", "127.0.0.1")], "warning", "no network"),
        ("0.0.0.0", [("docker0", "172.17.0.1")], "warning", "VPN"),
        ("0.0.0.0", [("en0", "169.254.3.4")], "warning", "No router"),
        ("127.0.0.1", [("en0", "192.168.1.5")], "warning", "cannot reach"),
        ("192.168.1.6", [("en0", "192.168.1.5")], "fault", "not an address of this laptop"),
    ],
)
def test_the_address_that_phones_would_get_is_judged(monkeypatch, host, interfaces, status, words):
    monkeypatch.setattr(address, "_interfaces", lambda: interfaces)
    found = check_address(host)
    assert (found.status, words in found.text, bool(found.advice)) == (status, True, True)
