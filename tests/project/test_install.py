"""scripts/environment.py, with pip and the environment's making stood in for."""

import importlib.util
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

spec = importlib.util.spec_from_file_location(
    "environment", Path(__file__).parents[2] / "scripts/environment.py"
)
environment = importlib.util.module_from_spec(spec)
spec.loader.exec_module(environment)


@pytest.mark.parametrize(
    ("version", "macos", "machine", "advice"),
    [
        ((3, 10), "", "x86_64", "get 3.14"),
        ((3, 15), "", "AMD64", "get 3.14"),
        ((3, 14), "13.6", "arm64", "get 3.13"),
        ((3, 14), "15.1", "x86_64", "get 3.13"),
        ((3, 14), "14.0", "arm64", None),
        ((3, 11), "", "aarch64", None),
    ],
)
def test_a_python_that_will_not_do_is_told_which_will(version, macos, machine, advice):
    why = environment.unfit(version, macos, machine)
    assert advice in why if advice else not why


@pytest.mark.parametrize(
    ("complaint", "cause"),
    [
        ("ERROR: No matching distribution found for onnxruntime>=1.20", "no ready-made build of onnxruntime"),
        ("NewConnectionError(...)\nERROR: No matching distribution found for flask", "needs the internet"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: something new", "something new"),
    ],
)
def test_a_failure_names_its_own_cause(complaint, cause):
    said = environment.cause_of(complaint)
    assert cause in said and ("internet" in said) == ("internet" in cause)


@pytest.fixture
def installs(tmp_path, monkeypatch):
    def create(folder, **_):
        for file in folder.glob("installed-*"):
            file.unlink()
        for python in ("bin/python", "Scripts/python.exe"):
            (folder / python).parent.mkdir(parents=True, exist_ok=True)
            (folder / python).touch()
        (folder / "pyvenv.cfg").write_text("version = {}.{}.{}\n".format(*sys.version_info))

    commands = []
    monkeypatch.setenv("COMPANION_VENV", str(tmp_path / "venv"))
    monkeypatch.setattr(environment.venv, "create", create)
    done = nullcontext(SimpleNamespace(stdout=[b"Downloading torch.whl (184.3 MB)\n"], returncode=0))
    monkeypatch.setattr(
        environment.subprocess, "Popen", lambda command, **_: commands.append(command) or done
    )
    monkeypatch.setattr(environment.platform, "machine", lambda: "arm64")
    return commands


def test_an_environment_takes_wheels_only_and_is_made_anew_for_another_python(installs, tmp_path):
    for _ in range(2):
        environment.main([])
    assert len(installs) == 1 and "--only-binary" in installs[0]
    (tmp_path / "venv" / "pyvenv.cfg").write_text("version = 3.9.1\n")
    environment.main([])
    assert len(installs) == 2


def test_a_folder_of_other_things_is_not_emptied(installs, tmp_path):
    (tmp_path / "venv").mkdir()
    (tmp_path / "venv" / "thesis.txt").touch()
    with pytest.raises(SystemExit, match="not a virtual environment"):
        environment.main([])


@pytest.mark.parametrize("gpu", [None, "/usr/bin/nvidia-smi"])
def test_training_says_its_size_and_takes_the_small_build_without_a_gpu(installs, monkeypatch, capsys, gpu):
    monkeypatch.setattr(environment.sys, "platform", "linux")
    monkeypatch.setattr(environment.shutil, "which", lambda _: gpu)
    environment.main(["train"])
    said = capsys.readouterr().err
    assert (environment.CPU_TORCH in installs[0], said.index(" GB") < said.index("Downloading")) == (
        not gpu,
        True,
    )


def test_an_intel_mac_is_told_that_it_cannot_train(installs, monkeypatch):
    monkeypatch.setattr(environment.sys, "platform", "darwin")
    monkeypatch.setattr(environment.platform, "machine", lambda: "x86_64")
    with pytest.raises(SystemExit, match="Intel Macs"):
        environment.main(["train"])


def test_a_python_that_is_no_virtual_environment_is_left_alone(tmp_path, monkeypatch):
    for python in (tmp_path / "bin/python", tmp_path / "Scripts/python.exe"):
        python.parent.mkdir()
        python.touch()
    monkeypatch.setenv("COMPANION_VENV", str(tmp_path))
    with pytest.raises(SystemExit, match="not a virtual environment"):
        environment.main([])


def test_no_annotation_is_evaluated_since_an_old_python_could_not():
    assert environment.main.__annotations__["extras"] == "list[str]"
