"""The libraries that only training needs: whether they are here, how large they are, and installing them."""

import importlib
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from importlib.metadata import requires
from importlib.util import find_spec

from companion.app.laptop.installation import pip_command
from companion.errors import BadInput

BY_HAND = f"On the laptop, in the companion's folder, run: {pip_command(extra='train')}"
PIP = (sys.executable, "-u", "-m", "pip", "install", "--only-binary", ":all:", "--no-input")
# Linux's usual PyTorch brings NVIDIA's libraries, which are of no use without its GPU.
SMALL_TORCH = (
    "--retries=0",
    "--no-deps",
    "--index-url=https://download.pytorch.org/whl/cpu",
    "torch",
    "torchvision",
)
SMALL_DOWNLOAD, LARGE_DOWNLOAD = 350, 3000  # megabytes, roughly; they only scale the bar
_FETCHED = re.compile(r"(?:Downloading|Using cached) .*\(([\d.]+) ([MG])B\)")


def present() -> bool:
    return all(find_spec(name) for name in ("torch", "ultralytics", "onnx"))


def size() -> str:
    """On the disk."""
    if sys.platform != "linux":
        return "about 1.5 GB"
    return "about 6 GB" if _has_nvidia() else "about 1.5 GB, or 6 GB if PyTorch’s small build cannot be had"


def install(report: Callable[[float], None]) -> None:
    """Into the running environment. `report` is given the share that has been fetched."""
    large, fetched = sys.platform == "linux", 0.0

    def follow(lines: Iterator[str]) -> None:
        nonlocal fetched
        for line in lines:
            if found := _FETCHED.search(line):  # pip says so as it begins
                report(min(0.9, fetched / (LARGE_DOWNLOAD if large else SMALL_DOWNLOAD)))
                fetched += float(found[1]) * (1000 if found[2] == "G" else 1)
            elif line.startswith("Installing collected"):
                report(min(0.9, fetched / (LARGE_DOWNLOAD if large else SMALL_DOWNLOAD)))

    if large and not _has_nvidia():
        try:
            large = False
            follow(_pip(*SMALL_TORCH))
        except BadInput:
            large = True
    wanted = [each.partition(";")[0] for each in requires("parks-companion") or () if '"train"' in each]
    follow(_pip(*wanted))
    importlib.invalidate_caches()


def _has_nvidia() -> bool:
    return shutil.which("nvidia-smi") is not None


def _pip(*arguments: str) -> Iterator[str]:
    """What it says, which also goes to the run's log."""
    last = ""
    with subprocess.Popen(
        [*PIP, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as pip:
        for line in pip.stdout or ():
            print(ascii(line.rstrip())[1:-1], flush=True)
            last = line.strip() if line.startswith("ERROR") or not last.startswith("ERROR") else last
            yield line
    if pip.returncode:
        raise BadInput(f"Installing takes the internet and room, and pip said “{last[:200]}”. {BY_HAND}")
