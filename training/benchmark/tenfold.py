"""`scripts/benchmark tenfold`: what the same work costs in a box that holds ten times as much."""

import json
from pathlib import Path

import click
from companion.dataset.sample import JOURNEYS, PHOTOS
from companion.training.benchmark import costs, seasoned
from companion.training.benchmark.report import aligned

from companion.box import open_box

GAMES, PICTURES, TYPED = 1000, 100, 1000  # the usual load
VISIT = "from companion.training.benchmark.visit import visit; visit()"

Figures = dict[str, tuple[float, float | None]]
"""CPU seconds and peak megabytes, by task."""


@click.command()
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True, help="The least counts.")
def tenfold(repeats: int) -> None:
    """CPU time and peak memory with 10,000 games, 1,000 pictures and 10,000 journeys, and with a tenth."""
    usual, large = _measure(1, repeats), _measure(10, repeats)
    rows = [["", "CPU ms: usual", "tenfold", "peak MB: usual", "tenfold"]]
    for task in usual:
        both = usual[task], large[task]
        times = [f"{1000 * seconds:.0f}" for seconds, _ in both]
        rows.append([task, *times, *(f"{megabytes:.0f}" if megabytes else "" for _, megabytes in both)])
    click.echo(aligned(rows))


def _measure(times: int, repeats: int) -> Figures:
    with costs.new_home() as home:
        seasoned.fill(box := open_box(), times * GAMES, times * PICTURES)
        seasoned.write_journeys(home / "journeys.txt", times * TYPED)
        click.echo(
            f"{times * GAMES:,} games and {times * PICTURES:,} SYNTHETIC pictures make a box of "
            f"{box.path.stat().st_size / 1e6:.0f} MB; {times * TYPED:,} journeys are typed."
        )
        runs = [_run(home) for _ in range(repeats)]
    return {task: min((run[task] for run in runs), key=lambda figure: figure[0]) for task in runs[0]}


def _run(home: Path) -> Figures:
    found = {
        "check --days": costs.of_command("check", "--days", ", ".join(JOURNEYS["win"])),
        "check --file": costs.of_command("check", "--json", "--file", home / "journeys.txt"),
        "check PHOTO": costs.of_command("check", PHOTOS["win"]),
        "box export": costs.of_command("box", "export", home / "box.zip", "--force"),
        "backup save": costs.of_command("backup", "save", home / "all.zip", "--force"),
    }
    with costs.new_home():
        found["box import"] = costs.of_command("box", "import", "--yes", home / "box.zip")
        found["backup restore"] = costs.of_command("backup", "restore", "--yes", home / "all.zip")
    found["server: all that follows"] = visit = costs.of_script(VISIT)
    for task, cost in found.items():
        if cost.status:
            raise click.ClickException(f"{task} ended with status {cost.status}: {cost.errors}")
    figures: Figures = {task: (cost.cpu_seconds, cost.megabytes) for task, cost in found.items()}
    return figures | {task: (seconds, None) for task, seconds in json.loads(visit.output).items()}
