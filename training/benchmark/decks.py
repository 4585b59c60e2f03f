"""`scripts/benchmark decks`: three hard decks, each taught from twelve corrected photos, and then trained."""

import json
import math
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from time import process_time

import click
import numpy as np
from companion.dataset.design import Design
from companion.dataset.lettering import FONTS
from companion.dataset.spreads import DOZEN, spread
from companion.dataset.staging import Shot
from companion.training.benchmark.baseline import Baseline
from companion.training.holders.shoot import Setup, shoot

from companion.app.teaching import labelled
from companion.app.teaching.decks import TEN_DAYS
from companion.app.ten_days.checking import board_behind, read_hand
from companion.box import Box, open_box
from companion.box.teaching import namers
from companion.readers.hand.holder import HolderReader
from companion.ten_days import CARDS, DAYS, PARKS, TRANSPORTS
from companion.vision.photos.decoding import open_photo

SEED = 18
PHOTOS, TESTS = 12, 3
FINGER = 0.012  # of a card's size: the spread of a corner that was dragged into place
TIMED = 5  # photos that the baseline reads

_HALF_A_BOLT = ((0.45, 0.0), (1.0, 0.0), (0.72, 0.3), (1.0, 0.42), (0.78, 0.7))
_PLAIN = Design(notes=(), keyline=None, window="square", words="none", ocean="")
# These and their photos were fixed before anything was tuned on them. Never change them.
DECKS = {
    "pale": replace(
        _PLAIN, art=(0.06, 0.15, 0.94, 0.96), title=(0.07, 0.03, 0.93, 0.13), tallest=0.34, ink="pale",
        font=FONTS / "Jost-SemiBold.ttf", capitals=False, wrap=False, transport="silhouette",
    ),
    "wordless": replace(_PLAIN, size=(63, 88), art=(0.05, 0.04, 0.95, 0.96), tallest=0, drawing=1),
    "odd": replace(
        _PLAIN, size=(66, 84), art=(0, 0, 1, 1), title=(0.3, 0.4, 0.7, 0.52), ink="white", halo="deep",
        cut=(*_HALF_A_BOLT, *((1 - x, 1 - y) for x, y in _HALF_A_BOLT)), words="below", ocean="{}",
    ),
}  # fmt: skip


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(DECKS)))
@click.option(
    "--hands", default=100, show_default=True, type=click.IntRange(1), help="Held-out hands a deck."
)
@click.option("--seed", default=0, show_default=True, help="Of those hands.")
@click.option("--steps", type=click.IntRange(0), help="As `companion train` has it; 0 for no training.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Keep photos and boxes here.")
def decks(names: tuple[str, ...], hands: int, seed: int, steps: int | None, keep: Path | None) -> None:
    """SYNTHETIC hands read untaught, taught and trained on one thread, which needs the [train] extra."""
    scratch = Path(
        click.get_current_context().with_resource(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
    )
    reader, kept = HolderReader(), (keep or scratch).resolve()
    for name in names or DECKS:
        design, folder = DECKS[name], kept / name
        cases = held_out(design, folder / f"hands-{seed}", hands, seed)
        baseline = _baseline([photos[0] for photos, _ in cases if len(photos) == 1][:TIMED])
        box = open_box(folder=scratch / name / "taught")
        click.echo(f"{name}, untaught: {measured(reader, box, cases, baseline)}")
        teach(design, folder / "lessons", box)
        click.echo(f"{name}, taught: {measured(reader, box, cases, baseline)}")
        if steps != 0:
            click.echo(
                f"{name}, trained: {measured(reader, trained(design, folder, steps), cases, baseline)}"
            )


def trained(design: Design, folder: Path, steps: int | None) -> Box:
    """A kept box that has a model is not trained again."""
    if not namers.every(box := open_box(folder=folder / "box"), TEN_DAYS.key):
        teach(design, folder / "lessons", box)
        train = [
            sys.executable,
            "-m",
            "companion",
            "train",
            "--threads=1",
            *[f"--steps={steps}"] * bool(steps),
        ]
        if subprocess.run(train, env=os.environ | {"COMPANION_HOME": str(folder / "box")}).returncode:
            raise click.ClickException("Training failed. Its message is above.")
    return box


def teach(design: Design, folder: Path, box: Box) -> None:
    """Through a labelled folder, which `companion teach --labels` takes too."""
    rng = Random(f"{SEED} lessons")
    faces = rng.sample(CARDS, len(CARDS))
    dozens = [faces[start : start + DOZEN] for start in range(0, len(faces), DOZEN)]
    for number in range(PHOTOS):
        rng = Random(f"{SEED} lesson {number}")
        path = Path("val" if number >= PHOTOS - TESTS else "train", f"{number:02}.jpg")
        if (folder / "images" / path).exists():
            continue
        if number < len(dozens):
            cards, shot = dozens[number], spread(dozens[number], number, design)
        else:
            cards = _hand(rng, [TRANSPORTS[(2 * number + each) % 4] for each in (0, 1)])
            shot = next(shots[0] for shots in _shots(cards, design, rng) if len(shots) == 1)
        lines = []
        for card, quad in zip(cards, shot.corners, strict=True):
            slips = np.array([[rng.gauss(0, FINGER) for _ in "xy"] for _ in quad]) * math.dist(*quad[:2])
            corners = (quad + slips) / shot.pixels.shape[1::-1]
            lines.append(f"{CARDS.index(card)} {' '.join(f'{each:.5f}' for each in corners.ravel())}\n")
        for part in ("labels", "images"):
            (folder / part / path.parent).mkdir(parents=True, exist_ok=True)
        (folder / "labels" / path.with_suffix(".txt")).write_text("".join(lines), encoding="utf-8")
        (folder / "images" / path).write_bytes(shot.jpeg())
    list(labelled.teach(box, TEN_DAYS, labelled.read(folder, CARDS, test=False)))


def held_out(design: Design, folder: Path, count: int, seed: int) -> list[tuple[list[Path], list[str]]]:
    """Each hand's photos and cards. Layouts, tables and light vary as in `scripts/benchmark hands`."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        if not (label := folder / f"{number:03}.json").exists():
            rng = Random(f"{SEED} hand {seed} {number}")
            cards = _hand(rng, rng.sample(TRANSPORTS, rng.randint(1, 3)))
            for letter, shot in zip("ab", next(_shots(cards, design, rng)), strict=False):
                (folder / f"{number:03}{letter}.jpg").write_bytes(shot.jpeg(rng.randint(72, 90)))
            label.write_text(json.dumps(cards), encoding="utf-8")
    labels = (folder / f"{number:03}.json" for number in range(count))
    return [(sorted(folder.glob(f"{each.stem}*.jpg")), json.loads(each.read_bytes())) for each in labels]


def measured(
    reader: HolderReader, box: Box, cases: Sequence[tuple[list[Path], list[str]]], baseline: float
) -> str:
    """As `companion check` reads them. The time is that of holder photos, from the file to the names."""
    read_hand([open_photo(cases[0][0][0])], reader, box)  # the first reading pays for set-up
    counts, seconds = Counter[str](), []
    for paths, cards in cases:
        began = process_time()
        hand = read_hand(photos := list(map(open_photo, paths)), reader, box)
        seconds.append((process_time() - began) / len(paths))
        if not hand.order_sure and (behind := board_behind(photos[0], hand, reader, box)):
            hand = behind.cards
        if len(hand.cards) != DAYS:  # it gets no verdict
            continue
        right, sure = [card.name for card in hand.cards] == cards, [card.sure for card in hand.cards]
        counts.update(found=1, right=right, unasked=right and hand.order_sure and all(sure))
        counts["wrong"] += any(
            seen.sure and seen.name not in ([card] if hand.order_sure else cards)
            for seen, card in zip(hand.cards, cards, strict=True)
        )
    return (
        f"of {len(cases)} hands, {counts['found']} with ten cards found, {counts['right']} wholly right, "
        f"{counts['unasked']} with no question, {counts['wrong']} with a card sure and wrong; "
        f"{np.mean(seconds):.2f} s a photo, speed ratio {np.mean(seconds) / baseline:.3f}"
    )


def _hand(rng: Random, transports: Sequence[str]) -> list[str]:
    cards = rng.sample(list(PARKS), DAYS)
    for day, transport in zip(rng.sample(range(1, DAYS - 1), len(transports)), transports, strict=True):
        cards[day] = transport
    return cards


def _shots(cards: Sequence[str], design: Design, rng: Random) -> Iterator[list[Shot]]:
    while True:
        yield shoot(tuple(cards), Setup.draw(design, rng), [], rng)


def _baseline(photos: list[Path]) -> float:
    """Processor seconds a photo."""
    engine, seconds = Baseline(threads=1), []
    for path in photos[:1] + photos:
        began = process_time()
        engine.read(path, CARDS)
        seconds.append(process_time() - began)
    return float(np.mean(seconds[1:] or [math.nan]))
