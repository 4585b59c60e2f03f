"""`companion train`."""

import math
import signal
import subprocess
import sys
from contextlib import suppress

import click

from companion.app.teaching import decks, runs, valley
from companion.app.teaching.runs import DEFAULT_MINUTES, MOST_MINUTES, Phase, Progress, Run
from companion.box import Box, open_box
from companion.box.teaching import namers
from companion.cli.check import label
from companion.cli.model import deck_option, show
from companion.cli.options import emit, wants_sample
from companion.errors import BadInput

DEMO_MINUTES = 4  # rendering, loading and comparing take most of one more
BAR_STEPS = 1000


@click.command()
@deck_option
@click.option(
    "--minutes",
    type=click.FloatRange(0, MOST_MINUTES, min_open=True),
    help=f"The most time to train for; it stops when it stops gaining. {DEFAULT_MINUTES} by default.",
)
@click.option(
    "--steps", type=click.IntRange(1), help="Train for so many batches instead, for a repeatable run."
)
@click.option("--threads", type=click.IntRange(1, 1024), help="Processor threads; all by default.")
@click.option("--restart", is_flag=True, help="Start afresh instead of resuming an interrupted run.")
@click.option(
    "--demo", is_flag=True, help="Teach and train the sample box, then name the sample photos' cards."
)
def train(
    deck: str | None, minutes: float | None, steps: int | None, threads: int | None, restart: bool, demo: bool
) -> None:
    """Fine-tune YOLO to find and name the taught cards, and adopt it if it is better on the test photos.

    Ctrl+C pauses it; run it again to resume.
    """
    if (minutes and steps) or (demo and deck) or math.isnan(minutes or 0):
        raise click.UsageError(
            "Give a number of --minutes or of --steps, not both; and no --deck with --demo."
        )
    runs.require_libraries()
    box = open_box(wants_sample() or demo)
    chosen = valley.called(box, deck)
    label(box)
    if demo:
        from companion.app.teaching.sample import teach_sample

        click.echo("Teaching the sample deck from rendered photos of it.", err=True)
        teach_sample(box)
        minutes = minutes or (None if steps else DEMO_MINUTES)
    given = {"--minutes": minutes, "--steps": steps, "--threads": threads}
    options = [f"{flag}={value}" for flag, value in given.items() if value] + ["--restart"] * restart
    run = Run(box, chosen)
    progress = _watch(run, run.start(*options))
    if progress.namer is None:
        raise BadInput(
            progress.text
            if progress.error
            else f"Training ended early. See {run.log}, and run it again to resume."
        )
    show(box, chosen, progress.namer)
    if demo:
        _name_the_samples(box, progress.namer)


def _watch(run: Run, process: "subprocess.Popen[bytes]") -> Progress:
    """Show progress on standard error until the process ends, and give its last report."""
    handler, said = signal.signal(signal.SIGTERM, signal.default_int_handler), ""
    bar = click.progressbar(length=BAR_STEPS, show_eta=False, file=sys.stderr, hidden=not sys.stderr.isatty())
    try:
        with bar:
            while process.poll() is None:
                progress = run.progress()
                if progress and progress.running:
                    bar.label = progress.text
                    bar.update(round(progress.share * BAR_STEPS) - bar.pos)
                    bar.render_progress()
                    if not sys.stderr.isatty() and progress.text != said:
                        click.echo(f"{progress.share:4.0%} {(said := progress.text)}", err=True)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(1)
    except KeyboardInterrupt:
        run.stop()
        process.wait()
    finally:
        signal.signal(signal.SIGTERM, handler)
    progress = run.progress() or Progress(Phase.PAUSED)
    if progress.phase is Phase.PAUSED and process.returncode == 0:
        click.echo(f"{progress.text}. Run the same command to resume.", err=True)
        raise click.Abort
    return progress


def _name_the_samples(box: Box, key: int) -> None:
    from companion.app.teaching.knowledge import with_model
    from companion.dataset.sample import JOURNEYS, PHOTOS
    from companion.readers.hand.holder import HolderReader
    from companion.vision.photos.decoding import open_photo
    from companion.vision.pictures.namer import ModelAlone

    namer = namers.get(box, decks.TEN_DAYS.key, key)
    reader, known = HolderReader(ModelAlone()), with_model(box, decks.TEN_DAYS, namer)
    for name, path in PHOTOS.items():
        cards = [card.name for card in reader.read([open_photo(path)], *known).cards]
        right = sum(one == other for one, other in zip(cards, JOURNEYS[name], strict=False))
        listed = ", ".join(card or "(unnamed)" for card in cards)
        text = f"\nSample photo '{name}', named by the model alone, {right} of 10 right:\n  {listed}"
        emit({"photo": str(path), "cards": cards, "right": right, "sample": True}, text)
