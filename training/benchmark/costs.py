"""What a piece of work costs, each in a new process, so that the peak of memory is its own."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from unittest import mock

# Linux hands `ru_maxrss` down from the parent, but not VmHWM.
_PRELUDE = """
import atexit, json, re, sys, time
from pathlib import Path

@atexit.register
def report(path=Path(sys.argv.pop(1)), status=Path("/proc/self/status")):
    peak = None
    if status.exists():
        peak = int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text(encoding="utf-8"))[1]) * 1024 / 1e6
    elif sys.platform == "darwin":
        import resource
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    path.write_text(json.dumps([time.process_time(), peak]), encoding="utf-8")
"""
HEADINGS = ("seconds", "CPU seconds", "peak MB")


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float | None
    """None where the system does not tell."""
    status: int
    output: str
    errors: str

    @property
    def cells(self) -> list[str]:
        memory = f"{self.megabytes:.0f}" if self.megabytes else "-"
        return [f"{self.seconds:.2f}", f"{self.cpu_seconds:.2f}", memory]


def of_script(script: str, arguments: Sequence[object] = ()) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        report, began = Path(folder) / "cost.json", perf_counter()
        command = [sys.executable, "-c", _PRELUDE + script, str(report), *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
        seconds = perf_counter() - began
        cpu_seconds, megabytes = json.loads(report.read_text(encoding="utf-8"))
    return Cost(seconds, cpu_seconds, megabytes, done.returncode, done.stdout, done.stderr)


def of_command(*arguments: object) -> Cost:
    """Of `companion` with these arguments, from start to exit."""
    return of_script("from companion.cli import main; main()", arguments)


@contextmanager
def new_home() -> Iterator[Path]:
    """An empty COMPANION_HOME for this process and those that it starts."""
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, COMPANION_HOME=folder):
        yield Path(folder)
