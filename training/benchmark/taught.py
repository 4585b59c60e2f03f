"""Measuring what teaching gains: `python -m companion.training.benchmark.taught`.

It uses the box in COMPANION_HOME, and its newest model. Times are processor seconds.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from time import process_time

import click
import cv2
import numpy as np
from companion.dataset.design import SAMPLE
from companion.dataset.sample import OTHER_END
from companion.dataset.staging import Shot, photograph
from companion.training.benchmark.baseline import Baseline
from companion.training.benchmark.labels import Label, Marks, load_labels, mark
from companion.training.options import FOLDER
from companion.training.scenes.compose import paste

from companion.app.teaching import decks
from companion.app.teaching.any_deck import load_deck
from companion.app.teaching.knowledge import Knowledge, with_model
from companion.box import open_box
from companion.box.teaching import namers
from companion.readers.hand.holder import HolderReader
from companion.ten_days import CARDS, DAYS
from companion.vision.geometry import rectangle, sides, straighten, turned, within
from companion.vision.photos.decoding import decode, open_photo, to_jpeg
from companion.vision.pictures.namer import ModelAlone
from companion.vision.pipeline import Reader

Rows = list[list[tuple[str | None, bool]]]
OUT = click.Path(file_okay=False, path_type=Path)
READERS = ("before", "after", "alone")
TITLE_BLUR = 0.035  # of a card's height, as a Gaussian's sigma: about half the height of a letter


@click.group()
def main() -> None:
    cv2.setNumThreads(1)


@main.command()
@click.argument("folder", type=FOLDER)
@click.argument("deck")
@click.argument("files", nargs=-1)
@click.option("--reader", "readers", type=click.Choice(READERS), multiple=True, help="All by default.")
@click.option("--baseline", default=0, help="Time the baseline on so many of the photos.")
@click.option("--sample", is_flag=True)
def read(
    folder: Path, deck: str, files: Sequence[str], readers: Sequence[str], baseline: int, sample: bool
) -> None:
    """Read FOLDER's labelled photos of DECK: before teaching, after it, and by the model alone."""
    box = open_box(sample)
    chosen = decks.called(box, deck)
    labels = [
        each for each in load_labels(folder) if each.deck == deck and each.file in (files or [each.file])
    ]
    after, references = with_model(box, chosen, namers.every(box, deck)[0]), folder / "references" / deck
    lexicon, given = load_deck(chosen.names, references if references.is_dir() else None)

    def reading(reader: Reader, known: Knowledge | None) -> Callable[[Path], Rows]:
        holders, taught = HolderReader(reader), known or (given, None)
        if chosen.is_ten_days:
            return lambda path: [[(c.name, c.sure) for c in holders.read([open_photo(path)], *taught).cards]]
        return lambda path: [
            [(card.name, card.sure) for card in row]
            for row in reader.read(open_photo(path), lexicon, *taught).rows
        ]

    base = 0.0
    if baseline:
        engine = Baseline(threads=1)
        for label in labels[:1] + labels[:baseline]:  # the first run pays for set-up
            began = process_time()
            engine.read(folder / label.file, chosen.names)
            base = base + process_time() - began if base else 1e-9
    for name in readers or READERS:
        run = reading(ModelAlone() if name == "alone" else Reader(), None if name == "before" else after)
        marks, seconds = Marks(), []
        run(folder / labels[0].file)
        for label in labels:
            began = process_time()
            own = mark(label, run(folder / label.file))
            seconds.append(process_time() - began)
            marks += own
            if not own.photos_right or own.sure_wrong:
                click.echo(
                    f"{name}, {label.file}: {own.cards_right} of {own.cards}, {own.sure_wrong} sure wrong"
                )
        ratio = f", speed ratio {sum(seconds[:baseline]) / base:.3f}" if baseline else ""
        click.echo(f"{name}: {marks}, {np.mean(seconds):.3f} s a photo{ratio}")


@main.command()
@click.argument("out", type=OUT)
@click.option("--count", default=100, show_default=True)
@click.option("--seed", default=1000, show_default=True)
@click.option("--blur", is_flag=True, help="Blur every title beyond reading.")
def holders(out: Path, count: int, seed: int, blur: bool) -> None:
    """Write labelled photos of shuffled sample cards in holders, in one row or two."""

    def photos() -> Iterator[tuple[bytes, list[list[str]]]]:
        for number in range(seed, seed + count):
            rng = Random(number)
            hand = rng.sample(CARDS[:-4], DAYS)
            for day in rng.sample(range(1, DAYS - 1), rng.randint(1, 3)):
                hand[day] = rng.choice(CARDS[-4:])
            shot = photograph(hand, rows=1 + number % 2, seed=number)
            yield _without_titles(shot, hand).jpeg() if blur else shot.jpeg(), [hand]

    _write(out, decks.TEN_DAYS.key, photos())


@main.command()
@click.argument("folder", type=FOLDER)
@click.argument("out", type=OUT)
@click.argument("files", nargs=-1, required=True)
def rearrange(folder: Path, out: Path, files: Sequence[str]) -> None:
    """Cut the cards out of labelled photos, and lay them out again, shuffled and some turned half round."""
    labels = [label for label in load_labels(folder) if label.file in files]
    _write(out, labels[0].deck, (_rearranged(Reader(), folder, label) for label in labels))


def _rearranged(reader: Reader, folder: Path, label: Label) -> tuple[bytes, list[list[str]]]:
    rng, names = Random(label.file), [str(name) for row in label.rows for name in row]
    photo = decode((folder / label.file).read_bytes())
    cards = [card for row in reader.read(photo, load_deck(names, None)[0]).rows for card in row if card.sure]
    rng.shuffle(cards)
    width, height = (round(side / photo.scale) for side in sides(cards[0].corners))
    rows = [cards[start : start + 4] for start in range(0, len(cards), 4)]
    pitch = np.array([width, height]) * 1.15
    canvas = np.full((int(pitch[1] * (len(rows) + 1)), int(pitch[0] * 5), 3), (52, 84, 70), np.uint8)
    for down, row in enumerate(rows):
        for across, card in enumerate(row):
            face = straighten(
                photo.pixels, turned(card.corners, rng.choice([0, 2])) / photo.scale, width, height
            )
            place = rectangle(0, 0, width, height) + pitch * (across + 0.55, down + 0.55)
            paste(canvas, face, place + [[rng.gauss(0, 3) for _ in "xy"] for _ in range(4)], (2, 2, 0.3))
    return to_jpeg(canvas, 90), [[str(card.name) for card in row] for row in rows]


def _without_titles(shot: Shot, hand: Sequence[str]) -> Shot:
    pixels, mask = shot.pixels.copy(), np.zeros(shot.pixels.shape[:2], np.uint8)
    for card, corners in zip(hand, shot.corners, strict=True):
        bands = [(0.01, 0.16), (0.84, 0.99)] if card in OTHER_END else [(0.02, SAMPLE.art[1] - 0.015)]
        for top, foot in bands:
            cv2.fillConvexPoly(mask, within(corners, rectangle(0.03, top, 0.97, foot)).astype(np.int32), 1)
    small = cv2.resize(pixels, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    sigma = TITLE_BLUR * sides(shot.corners[0])[1] / 4
    blurred = cv2.resize(cv2.GaussianBlur(small, (0, 0), sigma), pixels.shape[1::-1])
    return Shot(cv2.copyTo(blurred, mask, pixels), shot.corners)


def _write(out: Path, deck: str, photos: Iterator[tuple[bytes, list[list[str]]]]) -> None:
    out.mkdir(parents=True, exist_ok=True)
    labels = []
    for number, (jpeg, rows) in enumerate(photos):
        (out / f"{number:03}.jpg").write_bytes(jpeg)
        labels.append(
            {"file": f"{number:03}.jpg", "deck": deck, "rows": rows, "either_way_up": len(rows) > 1}
        )
    (out / "labels.json").write_text(json.dumps(labels), encoding="utf-8")


if __name__ == "__main__":
    main()
