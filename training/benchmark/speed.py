"""`scripts/benchmark speed`: the reader beside the baseline, and what the worst photos cost beside a hand."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean
from time import perf_counter, process_time
from typing import Any

import click
import cv2
import numpy as np
from companion.training import holders
from companion.training.benchmark import harder
from companion.training.benchmark.baseline import Baseline
from companion.training.benchmark.labels import Label, load_labels
from companion.training.benchmark.photos import deck_of, read_all
from companion.training.benchmark.report import aligned
from companion.training.options import FOLDER

from companion.readers.hand.holder import HolderReader
from companion.vision.arrays import Pixels
from companion.vision.photos.decoding import open_photo, to_jpeg
from companion.vision.text.lexicon import Lexicon

COPIES = {"dim": harder.dim, "tilted": harder.steep, "shaken": harder.motion}
SPOILT: dict[str, Callable[[Pixels], Pixels]] = {
    "mirrored": lambda pixels: pixels[:, ::-1],
    "blurred": lambda pixels: cv2.GaussianBlur(pixels, (0, 0), max(pixels.shape) / 300),
}
Read = Callable[[Path], object]
Subject = tuple[Path, harder.Original, Read]


@click.command()
@click.argument("folder", type=FOLDER)
@click.option("--count", type=click.IntRange(1), default=15, show_default=True, help="Photos of each kind.")
@click.option("--seed", default=0, show_default=True)
@click.option("--fonts", type=FOLDER, help="Typefaces for the holder photos.")
@click.option("--material", type=FOLDER, help="A folder with scenery/ and tables/.")
@click.option("--baseline/--no-baseline", default=True, help="Also run whole-photo OCR.")
def speed(
    folder: Path, count: int, seed: int, fonts: Path | None, material: Path | None, baseline: bool
) -> None:
    """Times on a FOLDER's titled photos, on SYNTHETIC holder photos, and on harder copies of both."""
    reader, engine = HolderReader(), Baseline() if baseline else None

    def read_hand(path: Path) -> object:
        return reader.read([open_photo(path)])

    def row(name: str, jobs: list[tuple[Path, Read]]) -> list[str]:
        walls, spent = zip(*(_timed(partial(read, path)) for path, read in jobs), strict=True)
        cells = [
            name,
            str(len(jobs)),
            *(f"{1000 * each:.0f}" for each in (mean(walls), mean(spent), max(spent))),
        ]
        if engine is None or name.startswith("as a hand"):
            return [*cells, "-", "-"]
        theirs = mean(_timed(partial(engine.read, path, []))[0] for path, _ in jobs)
        return [*cells, f"{1000 * theirs:.0f}", f"{mean(walls) / theirs:.3f}"]

    rows = [["", "photos", "ms", "processor ms", "the most", "baseline: ms", "speed ratio"]]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        titled = list(_titled(reader, folder))
        titled = Random(seed).sample(titled, min(count, len(titled)))
        hands = list(_hands(scratch, holders.generate(scratch, count, seed, fonts, material), read_hand))
        row("the first run pays for set-up", [(path, read) for path, _, read in titled[:1] + hands[:1]])
        for group, subjects in (("titled", titled), ("holders", hands)):
            rows.append(row(group, [(path, read) for path, _, read in subjects]))
            for kind, copy in COPIES.items():
                jobs = [(_saved(scratch, copy(Random(seed), photo)[0]), read) for _, photo, read in subjects]
                rows.append(row(f"{group}, {kind}", jobs))
        rows.append(row("as a hand: another game", [(path, read_hand) for path, _, _ in titled]))
        for kind, spoil in SPOILT.items():
            jobs = [(_saved(scratch, spoil(photo.pixels)), read) for _, photo, read in hands]
            rows.append(row(f"as a hand: {kind}", jobs))
    click.echo(aligned(rows))


def _titled(reader: HolderReader, folder: Path) -> Iterator[Subject]:
    for result in read_all(reader.cards, folder, load_labels(folder)):
        if result.by_title and result.reading.rows:
            photo, names = (
                open_photo(path := folder / result.label.file),
                deck_of(folder, result.label.deck)[0],
            )
            cards = [(card.name, card.corners / photo.scale) for row in result.reading.rows for card in row]

            def read(path: Path, names: Lexicon = names) -> object:
                return reader.cards.read(open_photo(path), names)

            yield path, harder.Original(photo.pixels, result.label, cards), read


def _hands(folder: Path, cases: list[dict[str, Any]], read: Read) -> Iterator[Subject]:
    for case in cases:
        if len(case["photos"]) == 1:
            photo = open_photo(path := folder / case["photos"][0])
            cards = list(zip(case["cards"], np.array(case["corners"], np.float32) / photo.scale, strict=True))
            yield path, harder.Original(photo.pixels, Label(path.name, "", []), cards), read


def _saved(folder: Path, pixels: Pixels) -> Path:
    with tempfile.NamedTemporaryFile(suffix=".jpg", dir=folder, delete=False) as file:
        file.write(to_jpeg(np.ascontiguousarray(pixels), 88))
    return Path(file.name)


def _timed(work: Callable[[], object]) -> tuple[float, float]:
    began, spent = perf_counter(), process_time()
    work()
    return perf_counter() - began, process_time() - spent
