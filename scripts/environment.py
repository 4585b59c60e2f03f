"""Make the project's virtual environment, if it is missing or out of date, and print its Python.

Usage: python scripts/environment.py [EXTRA...]. The environment is .venv, or the folder in COMPANION_VENV.
Once it is made, this needs no network. It must run on an old Python, to say that it is too old.
"""

from __future__ import annotations

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST, NEWEST = (3, 11), (3, 14)  # onnxruntime has no wheels for a later one
NEWEST_ON_AN_OLD_MAC = (3, 13)  # nor for 3.14 on an Intel Mac, or before macOS 14
CPU_TORCH = "https://download.pytorch.org/whl/cpu"
PROGRESS = re.compile(r"\s*(Downloading|Using cached) .*MB\)|Installing collected")
CAUSES = {
    "No space left": "The disk is full. Make room, and run this again.",
    "NewConnectionError|ConnectTimeout|ReadTimeout|ProxyError|SSLError|Temporary failure in name": (
        "The package index could not be reached. Installing needs the internet, once."
    ),
    "No matching distribution found for (\\S+)": "There is no ready-made build of {0} for {system}.",
    "ResolutionImpossible": "The libraries have no ready-made builds that fit together on {system}.",
    "Permission denied|Access is denied": "The folder cannot be written to. Move the project.",
}


def main(extras: list[str]) -> None:
    if why := unfit(sys.version_info[:2], platform.mac_ver()[0], platform.machine()):
        sys.exit(why)
    folder = ROOT / os.environ.get("COMPANION_VENV", ".venv")
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest().encode()
    stamps = [folder / f"installed-{extra}" for extra in ("base", *extras)]
    if not made_by_this_python(folder, python):
        if any(folder.glob("*")) and not (folder / "pyvenv.cfg").exists():
            sys.exit(f"{folder} is not a virtual environment. Move it away, or set COMPANION_VENV.")
        try:
            venv.create(folder, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, SystemExit):
            shutil.rmtree(folder, ignore_errors=True)
            sys.exit("This Python lacks its venv module. On Debian or Ubuntu, install python3-venv.")
        except OSError as error:
            sys.exit(f"Cannot make {folder}: {error.strerror}.")
    if any(not stamp.exists() or stamp.read_bytes() != wanted for stamp in stamps):
        print(f"Installing into {folder}, once. The companion takes about 600 MB.", file=sys.stderr)
        if "train" in extras:
            install_torch(python)
        failure = pip(python, "--editable", f".[{','.join(extras)}]" if extras else ".")
        if failure:
            sys.exit(f"The installation failed. {cause_of(failure)}")
        for stamp in stamps:
            stamp.write_bytes(wanted)
    print(python)


def unfit(version: tuple[int, int], macos: str, machine: str) -> str:
    """Why this Python will not do, if it will not."""
    old_mac = macos and (machine != "arm64" or int(macos.partition(".")[0]) < 14)
    newest = NEWEST_ON_AN_OLD_MAC if old_mac else NEWEST
    if OLDEST <= version <= newest:
        return ""
    this, first, last = (".".join(map(str, each)) for each in (version, OLDEST, newest))
    return f"This is Python {this}. Here the companion needs {first} to {last}: get {last} from python.org."


def made_by_this_python(folder: Path, python: Path) -> bool:
    """Libraries that were built for one version of Python do not load in another."""
    if not (python.exists() and (folder / "pyvenv.cfg").exists()):
        return False
    made = re.search(
        r"^version(?:_info)? = (\d+\.\d+)", (folder / "pyvenv.cfg").read_text(encoding="utf-8"), re.M
    )
    return bool(made) and made[1] == "{}.{}".format(*sys.version_info)


def install_torch(python: Path) -> None:
    """The usual build for Linux brings NVIDIA's libraries, which are of no use without its GPU."""
    if sys.platform == "darwin" and platform.machine() != "arm64":
        sys.exit(
            "Training needs PyTorch, which has no current build for Intel Macs. Playing works without it."
        )
    if sys.platform == "linux" and not shutil.which("nvidia-smi"):
        print("Training takes about 1.5 GB more, with PyTorch's build for processors.", file=sys.stderr)
        quick = ("--retries", "0", "--timeout", "10")
        if not pip(python, *quick, "--no-deps", "--index-url", CPU_TORCH, "torch", "torchvision"):
            return
        print("That build could not be had, so the usual one is taken.", file=sys.stderr)
    size = "about 6 GB" if sys.platform == "linux" else "about 1.5 GB"
    print(f"Training takes {size} more. That can be many minutes.", file=sys.stderr)


def pip(python: Path, *arguments: str) -> str:
    """Install wheels only, since a laptop has no compiler. Gives pip's last words if it fails."""
    command = [python, "-m", "pip", "install", "--only-binary", ":all:", *arguments]
    said = []
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as running:
        for line in running.stdout or ():
            said.append(line.decode(errors="replace"))
            if PROGRESS.match(said[-1]):
                print(said[-1].strip()[:100], file=sys.stderr)
    return ("".join(said[-25:]) or "nothing") if running.returncode else ""


def cause_of(complaints: str) -> str:
    system = f"Python {platform.python_version()} on {platform.platform(terse=True)} ({platform.machine()})"
    for pattern, cause in CAUSES.items():
        if found := re.search(pattern, complaints):
            return cause.format(*found.groups(), system=system)
    return "pip said:\n" + complaints


if __name__ == "__main__":
    if sys.argv[1:] == ["--fit"]:
        sys.exit(unfit(sys.version_info[:2], platform.mac_ver()[0], platform.machine()) or None)
    main(sys.argv[1:])
