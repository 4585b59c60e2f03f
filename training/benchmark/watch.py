"""Watch mode on synthetic views of the reveal strip, from across the table."""

import io
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

import click
from companion.dataset.camera import View
from companion.dataset.design import SAMPLE
from companion.dataset.exposure import Exposure
from companion.dataset.lettering import FONTS
from companion.training.holders.designs import DESIGNS, vary
from companion.training.holders.journeys import SLIPS, near_miss, win
from companion.training.holders.strip import StripScene

from companion.app.reader_queue import ReaderQueue
from companion.app.table.watch import frames, watch_state
from companion.app.table.watch.sighting import Sees
from companion.app.ten_days import corrections
from companion.box import claims, open_box
from companion.box.ten_days.hands import Hand
from companion.readers.hand.holder import HolderReader
from companion.readers.hand.strip_marks import Marks
from companion.vision.photos.decoding import to_jpeg

SIZES = {"720p": (1280, 720), "1080p": (1920, 1080), "2160p": (3840, 2160)}
LAMP = Exposure(brightness=0.6, warmth=0.16, falloff=0.4, blur=0.7, noise=5)
FINGER = 0.003  # how far off a mark is, as a share of the picture
COLUMNS = ("ten seen", "all right", "settled", "wrong", "early", "again")


@dataclass(frozen=True)
class Film:
    """One hand played onto the strip."""

    frames: Mapping[str, bytes]
    """JPEGs of the strip: `empty`, with `nine` cards, ten `covered` by a hand, `ten`, and those `relit`."""
    marks: Marks
    cards: Sequence[str]
    verdict: str


@click.command()
@click.option("--count", default=11, show_default=True, help="Hands for each view; designs take turns.")
@click.option("--size", "sizes", type=click.Choice(list(SIZES)), multiple=True, default=("720p", "1080p"))
@click.option("--elevation", "elevations", type=float, multiple=True, default=(25, 40), help="In degrees.")
@click.option("--seed", default=1, show_default=True)
@click.option("--marked/--unmarked", default=False, help="Mark the strip by hand, or leave it to be found.")
@click.option("--quick", is_flag=True, help="Show only the ten cards, and no frames before or after.")
def watch(
    count: int, sizes: tuple[str, ...], elevations: tuple[float, ...], seed: int, marked: bool, quick: bool
) -> None:
    """Play hands onto a watched strip, and count the verdicts."""
    queue = ReaderQueue(HolderReader)
    queue.open()
    click.echo(f"| View | Hands | {' | '.join(COLUMNS)} | CPU s, ten cards | CPU s, empty |")
    for size in sizes:
        for elevation in elevations:
            plays = [
                play(queue, film(SIZES[size], elevation, seed, number, quick), marked)
                for number in range(count)
            ]
            totals = " | ".join(str(sum(each[column] for each in plays)) for column in COLUMNS)
            full, empty = (median(each[key] for each in plays) / 1000 for key in ("ten ms", "empty ms"))
            click.echo(f"| {size}, {elevation:.0f}° | {count} | {totals} | {full:.1f} | {empty:.1f} |")


def film(size: tuple[int, int], elevation: float, seed: int, number: int, quick: bool = False) -> Film:
    random = Random(f"{seed}/{number}")
    design = (SAMPLE, *DESIGNS)[number % (len(DESIGNS) + 1)]
    design = vary(design, random, sorted(FONTS.glob("*.ttf")), None, wordless=False)
    cards = near_miss(random, random.choice(list(SLIPS)))[0] if number % 2 else win(random)
    view = View(elevation, 180 + random.uniform(-20, 20), random.gauss(0, 2), 0.9, 0.85, size)
    scene = StripScene(design, view, random.getrandbits(32))
    corners = tuple((x + random.gauss(0, FINGER), y + random.gauss(0, FINGER)) for x, y in scene.corners)
    views = (
        {"ten": scene.frame(cards)}
        if quick
        else {
            "empty": scene.frame(),
            "nine": scene.frame(cards[:9]),
            "covered": scene.frame(cards, random.uniform(1, 10), random.uniform(0.3, 1)),
            "ten": scene.frame(cards),
            "relit": scene.frame(cards, exposure=LAMP),
        }
    )
    jpegs = {name: to_jpeg(pixels, 92) for name, pixels in views.items()}
    return Film(jpegs, Marks(corners, size), cards, "broken" if number % 2 else "complete")


def play(queue: ReaderQueue, film: Film, marked: bool = True) -> Counter[str]:
    tally = Counter[str]()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        box = open_box(sample=True, folder=Path(home))
        marks = film.marks if marked else Marks((), film.marks.size)
        watch_state.mark(box, watch_state.Camera("tablet", "user", 0, marks, follows=not marked))

        def shows(name: str) -> bool:
            if name not in film.frames:
                return False
            began, look = process_time(), partial(frames.look, box, "tablet", queue)
            sees = look(io.BytesIO(film.frames[name]), still=1).sees
            if sees is Sees.FOUND:  # as the tablet does
                sees = look(io.BytesIO(film.frames[name]), still=1).sees
            if sees is Sees.HAND and name == "ten" and not marked:
                sees = look(io.BytesIO(film.frames[name]), still=frames.SETTLED).sees
            tally[f"{name} ms"] = round(1000 * (process_time() - began))
            return sees is Sees.NEW

        tally["early"] = shows("empty") + shows("nine") + shows("covered")
        if shows("ten"):
            hand = claims.latest(box, Hand, "tablet", 1)[0].state
            verdict = corrections.judge(hand, box.board())
            days = [(slot.day, card) for slot, card in zip(hand.slots, film.cards, strict=True)]
            tally["ten seen"] = 1
            tally["all right"] = all(day.card == card for day, card in days)
            tally["settled"] = verdict.outcome.value == film.verdict and not verdict.questions
            tally["wrong"] = any(day.sure and day.card != card for day, card in days) or (
                verdict.outcome.value not in (film.verdict, "unconfirmed")
            )
            tally["again"] = shows("relit")
    return tally
