"""`scripts/benchmark called`: from one photo of a hand on the board to a verdict, on a new box."""

import io
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import process_time
from typing import TypeVar

import click
from companion.training.benchmark.baseline import Baseline
from companion.training.benchmark.owner import TrueMap
from companion.training.benchmark.photos import peak_megabytes
from companion.training.benchmark.report import aligned
from companion.training.boards.called import Called, Evening
from companion.training.options import FOLDER

from companion.app.board import hints
from companion.app.reader_queue import ReaderQueue
from companion.app.ten_days import corrections, photos
from companion.box import Box, open_box
from companion.box.ten_days.hands import Hand, Slot
from companion.readers.hand.holder import HolderReader
from companion.ten_days import PARKS, Day, Verdict

GATE = 0.995  # of the answers that start ticked
Result = TypeVar("Result")


@click.command()
@click.option(
    "--count", type=click.IntRange(1), default=100, show_default=True, help="One photo of each board."
)
@click.option("--first", default=2000, show_default=True, help="The first board's seed.")
@click.option("--held-out/--tuned", default=True, help="Styles that the reader was not tuned on, or was.")
@click.option("--fonts", type=FOLDER, help="Set the names in the typefaces under this folder.")
@click.option("--typed", default=10, show_default=True, help="More hands, judged by each photo.")
@click.option("--later", default=10, show_default=True, help="How many of the boards get a second photo.")
@click.option("--baseline", default=5, show_default=True, help="On how many photos to time the baseline.")
def called(
    count: int, first: int, held_out: bool, fonts: Path | None, typed: int, later: int, baseline: int
) -> None:
    """Hands on SYNTHETIC boards, half of them near misses.

    Exit status 1 if under 99.5% of what starts ticked is right, or `likely` is ever the wrong verdict.
    """
    queue = ReaderQueue(HolderReader)
    queue.open()
    tallies = {"photographed": Counter[str](), "typed": Counter[str]()}
    firsts, seconds, timed, others = [], [], [], Counter[str]()
    for number, seed in enumerate(range(first, first + count)):
        evening = Evening(seed, held_out, fonts)
        truth, shot = (
            TrueMap(evening.truth.colours, evening.truth.borders, evening.truth.coasts),
            evening.called(seed),
        )
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            box = open_box(folder=Path(home))
            hand, took = _timed(_read, box, queue, shot)
            firsts.append(took)
            verdict = corrections.judge(hand, box.board(), hints.for_hand(box, hand))
            note = _tally(tallies["photographed"], verdict, truth, shot.verdict)
            others["board read"] += hand.backdrop is not None
            others["all ten cards sure"] += [day.card for day in verdict.days if day.sure] == list(shot.cards)
            proposed = hints.for_hand(box, Hand(backdrop=hand.backdrop))
            for cards, true in map(evening.hand, range(10**6, 10**6 + typed)):
                entered = Hand(tuple(Slot(Day(card), by_player=True) for card in cards))
                judged = corrections.judge(entered, box.board(), proposed)
                if "WRONG" in (went := _tally(tallies["typed"], judged, truth, true)):
                    note += f"; typed: {went}"
            if number < later:
                again, took = _timed(_read, box, queue, evening.called(seed + 1))
                seconds.append(took)
                others["later photos matched"] += bool(again.backdrop and not again.backdrop.seen)
        timed += [shot.case.jpeg] * (number < baseline)
        click.echo(f"{seed} {firsts[-1]:.1f} s, {shot.verdict}: {note}; {evening.style}", err=True)
    names = ("hands", "likely: true", "likely: open", "likely: opposite", "ticked", "ticked and right")
    click.echo(f"{count} SYNTHETIC photos, in {'held-out' if held_out else 'tuned'} styles")
    click.echo(
        aligned([["", *tallies], *([name, *(str(t[name]) for t in tallies.values())] for name in names)])
    )
    click.echo("; ".join(f"{name}: {value}" for name, value in others.items()))
    click.echo(f"Peak memory, with the photos' making: {peak_megabytes():.0f} MB")
    for name, times in (("first photo", firsts), ("later photo", seconds), ("baseline", _baseline(timed))):
        if times:
            click.echo(
                f"CPU seconds, {name}: median {median(times):.1f}, most {max(times):.1f}, of {len(times)}"
            )
    total = sum(tallies.values(), Counter[str]())
    if total["likely: opposite"] or total["ticked and right"] < GATE * total["ticked"]:
        raise click.exceptions.Exit(1)


def _read(box: Box, queue: ReaderQueue, shot: Called) -> Hand:
    return photos.first_photos(box, "phone", queue, [io.BytesIO(shot.case.jpeg)])[0]


def _timed(work: Callable[..., Result], *given: object) -> tuple[Result, float]:
    began = process_time()
    return work(*given), process_time() - began


def _tally(tally: Counter[str], verdict: Verdict, truth: TrueMap, true: str) -> str:
    """Gives how it went, in words."""
    ticked = {
        each.id: all(map(truth.holds, each.facts(each.ticked))) for each in verdict.questions if each.ticked
    }
    likely = "open" if verdict.likely is None else "true" if verdict.likely == true else "opposite"
    tally.update(
        {"hands": 1, f"likely: {likely}": 1, "ticked": len(ticked), "ticked and right": sum(ticked.values())}
    )
    unticked = [each.id for each in verdict.questions if not each.ticked] if likely == "open" else []
    return ", ".join([likely, *unticked, *(f"WRONG {key}" for key, right in ticked.items() if not right)])


def _baseline(jpegs: list[bytes]) -> list[float]:
    reader, times = Baseline(threads=1), []
    for jpeg in jpegs:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "photo.jpg").write_bytes(jpeg)
            times.append(_timed(reader.read, path, list(PARKS))[1])
    return times
