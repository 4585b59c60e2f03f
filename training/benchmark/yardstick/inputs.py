"""The yardstick's inputs: made once by the release's own generators, and kept in a folder outside git."""

import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from companion.errors import BadInput

RELEASE = "6741b6e"
_HERE = Path(__file__).parent


def part_folder(cache: Path, part: str, material: Path | None, fonts: Path | None) -> Path:
    """The folder of one part's inputs, which are made now unless the cache holds them whole."""
    folder = (cache / part).resolve()
    if (folder / "labels.json").exists():
        return folder
    if material is None or fonts is None:
        raise BadInput(f"{cache} has no {part} yet. Give --material and --fonts to make them.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as release:
        _unpack_release(Path(release))
        folder.mkdir(parents=True, exist_ok=True)
        script = [
            sys.executable,
            _HERE / "make_inputs.py.txt",
            part,
            folder,
            material.resolve(),
            fonts.resolve(),
        ]
        settings = os.environ | {"PYTHONPATH": release, "PYTHONHASHSEED": "0"}
        if subprocess.run(list(map(str, script)), cwd=release, env=settings, check=False).returncode:
            raise BadInput(f"The release's generator could not make the {part}. Its message is above.")
    return folder


def digest(folder: Path) -> str:
    """Of the pictures and labels. A taught box holds the time of day, so it is left out."""
    whole = hashlib.sha256()
    for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()):
        if not name.startswith("box/"):
            whole.update(name.encode() + hashlib.sha256((folder / name).read_bytes()).digest())
    return whole.hexdigest()[:16]


def _unpack_release(out: Path) -> None:
    """As it is installed, with everything inside the one package."""
    top = subprocess.run(["git", "rev-parse", "--show-toplevel"], cwd=_HERE, capture_output=True, check=False)
    command = ["git", "-C", os.fsdecode(top.stdout.strip()), "archive", RELEASE]
    archive = subprocess.run(command, capture_output=True, check=False)
    if archive.returncode:
        raise BadInput(f"The inputs are made by commit {RELEASE}. Run this in a git clone that has it.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(out, filter="data")
    for name in ("dataset", "models", "training", "web"):
        shutil.move(out / name, out / "companion")
