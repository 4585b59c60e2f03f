"""`scripts/benchmark load`: a real server under open event streams and phones that never stop uploading."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import click
from companion.dataset.sample import PHOTOS
from companion.training.benchmark.costs import new_home
from companion.training.benchmark.crowd import Crowd, Device

SAMPLE_SECONDS = 1
MEMORY_SPANS = 5
# The first span is the warm-up. The allocator's own noise is a few percent.
MOST_GROWTH = 1.1
MOST_SHARE = 0.1
LOADING_SECONDS = 300


@click.command()
@click.option("--minutes", type=click.FloatRange(0.25), default=10.0, show_default=True)
@click.option("--streams", type=click.IntRange(1), default=20, show_default=True)
@click.option("--phones", type=click.IntRange(1), default=4, show_default=True)
def load(minutes: float, streams: int, phones: int) -> None:
    """Event streams and uploads at once, on loopback. Fails on an error, growing memory or slow pages."""
    with new_home(), _server() as (pid, link):
        crowd, memory = Crowd(link, [path.read_bytes() for path in PHOTOS.values()]), []
        with crowd.playing(streams, phones):
            end = time.monotonic() + minutes * 60
            while time.monotonic() < end:
                time.sleep(SAMPLE_SECONDS)
                memory.append(_megabytes(pid))
    delays = crowd.delays()
    click.echo(f"{minutes:g} minutes, {streams} event streams, {phones} phones uploading SYNTHETIC photos.\n")
    click.echo("| Milliseconds | Count | Median | 95th percentile | Slowest |\n|---|---|---|---|---|")
    for name, seconds in (
        ("a photo, with its wait for the reader", crowd.photos),
        ("a plain request: the first page", crowd.plain),
        ("from a reveal to its event, on each stream", delays),
        ("from a reveal to the tablet having its page", crowd.tablet_delays()),
    ):
        click.echo(f"| {name} | {len(seconds)} | {' | '.join(_spread(seconds))} |")
    misses = [f"{len(crowd.errors)} errors, the first being: {error}" for error in crowd.errors[:1]]
    click.echo(f"\nErrors: {len(crowd.errors)}")
    if not (crowd.photos and crowd.plain and delays):
        raise click.ClickException("; ".join([*misses, "too little was measured"]))
    share = median(crowd.plain) / median(crowd.photos)
    click.echo(f"A plain request's median is {share:.1%} of a photo's.")
    if share >= MOST_SHARE:
        misses.append("a plain request takes a tenth of a photo's time or more")
    if spans := _spans([each for each in memory if each]):
        click.echo(
            f"The server's median MB in each fifth of the run: {', '.join(f'{mb:.0f}' for mb in spans)}"
        )
        if spans[-1] > spans[1] * MOST_GROWTH:
            misses.append("memory grew")
    else:
        click.echo("The server's memory is not known on this system.")
    if misses:
        raise click.ClickException("; ".join(misses))


@contextmanager
def _server() -> Iterator[tuple[int, str]]:
    """Its process id and its join link, once it can read photos."""
    options = ["--sample", "--json", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(
        [sys.executable, "-m", "companion", "serve", *options], stdout=subprocess.PIPE
    ) as server:
        try:
            line = server.stdout.readline() if server.stdout else b""
            if not line:
                raise click.ClickException("The server did not start.")
            link, deadline = json.loads(line)["url"], time.monotonic() + LOADING_SECONDS
            while not Device(link).is_ready():
                if time.monotonic() > deadline:
                    raise click.ClickException("The server did not load its models.")
                time.sleep(SAMPLE_SECONDS)
            yield server.pid, link
        finally:
            server.terminate()


def _megabytes(pid: int) -> float | None:
    status = Path(f"/proc/{pid}/status")
    if status.exists():
        found = re.search(r"VmRSS:\s*(\d+)", status.read_text(encoding="utf-8"))
    elif sys.platform == "darwin":
        found = re.search(r"(\d+)", subprocess.getoutput(f"ps -o rss= -p {pid}"))
    else:
        found = None
    return int(found[1]) * 1024 / 1e6 if found else None


def _spans(samples: Sequence[float]) -> list[float]:
    size = len(samples) // MEMORY_SPANS
    return [median(samples[size * span : size * (span + 1)]) for span in range(MEMORY_SPANS if size else 0)]


def _spread(seconds: Sequence[float]) -> list[str]:
    ordered = sorted(seconds)
    if not ordered:
        return ["-"] * 3
    return [
        f"{each * 1000:.0f}" for each in (median(ordered), ordered[int(len(ordered) * 0.95)], ordered[-1])
    ]
