"""Running the reader and the baseline over a folder of labelled photos."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from time import perf_counter

from companion.training.benchmark.labels import Label, Marks, mark

from companion.app.teaching.any_deck import load_deck
from companion.formats.text_files import read_names
from companion.vision.photos.decoding import open_photo
from companion.vision.pictures.likeness import References
from companion.vision.pipeline import Reader
from companion.vision.reading import Reading
from companion.vision.runtime import stage, stage_seconds
from companion.vision.text.lexicon import Lexicon


@dataclass
class Result:
    label: Label
    reading: Reading
    marks: Marks
    stages: dict[str, float]
    seconds: float
    by_title: bool
    baseline: Marks = field(default_factory=Marks)
    baseline_seconds: float = 0.0


@cache
def deck_of(folder: Path, deck: str) -> tuple[Lexicon, References | None]:
    names, references = folder / "names" / f"{deck}.txt", folder / "references" / deck
    return load_deck(read_names(names) if names.exists() else [], references if references.is_dir() else None)


def read_all(reader: Reader, folder: Path, labels: list[Label]) -> Iterator[Result]:
    for label in labels:
        lexicon, references = deck_of(folder, label.deck)
        stage_seconds.set(stages := dict[str, float]())
        began = perf_counter()
        with stage("decode"):
            photo = open_photo(folder / label.file)
        reading = reader.read(photo, lexicon, references)
        seconds = perf_counter() - began
        marks = mark(label, [[(card.name, card.sure) for card in row] for row in reading.rows])
        yield Result(label, reading, marks, stages, seconds, bool(lexicon.names) and references is None)


def add_baseline(folder: Path, results: list[Result]) -> None:
    from companion.training.benchmark.baseline import Baseline  # loaded late, to keep it out of our memory

    baseline = Baseline()
    baseline.read(folder / results[0].label.file, [])  # the first run pays for set-up
    for result in results:
        names = deck_of(folder, result.label.deck)[0].names
        if names:
            began = perf_counter()
            found = baseline.read(folder / result.label.file, names)
            result.baseline_seconds = perf_counter() - began
            unordered = Label(
                result.label.file, result.label.deck, result.label.rows, False, result.label.optional
            )
            result.baseline = mark(unordered, [[(name, False) for name in found]])


def peak_megabytes() -> float | None:
    """This process's peak memory so far, where the system tells."""
    if sys.platform == "win32":
        return None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e6 / 1024
    )
