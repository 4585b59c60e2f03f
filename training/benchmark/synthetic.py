"""A labelled folder of synthetic photos, for those who have no real ones to measure on."""

import json
from dataclasses import asdict
from pathlib import Path
from random import Random

from companion.dataset.staging import photograph
from companion.training.benchmark.labels import Label

from companion.ten_days.cards import PARKS

DECK = "sample"


def write_synthetic(out: Path, count: int) -> None:
    """`count` photos of ten of the sample edition's parks, in one row and in two by turns."""
    (out / "names").mkdir(parents=True, exist_ok=True)
    (out / "names" / f"{DECK}.txt").write_text("\n".join(PARKS), encoding="utf-8")
    labels = []
    for number in range(count):
        cards, rows = Random(number).sample(list(PARKS), 10), 1 + number % 2
        (out / f"{number}.jpg").write_bytes(photograph(cards, rows=rows, seed=number).jpeg())
        labels.append(asdict(Label(f"{number}.jpg", DECK, [cards] if rows == 1 else [cards[:5], cards[5:]])))
    (out / "labels.json").write_text(json.dumps(labels), encoding="utf-8")
