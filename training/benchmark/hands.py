"""Checking synthetic holder photos against the sample edition's whole map."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import Any

from companion.app.checking import check_hand
from companion.box import open_box
from companion.readers.hand import SeenHand
from companion.readers.holder import HolderReader
from companion.vision.photo import open_photo


@dataclass(frozen=True)
class Outcome:
    case: dict[str, Any]
    hand: SeenHand
    verdict: str
    questions: int
    seconds: float

    @property
    def all_right(self) -> bool:
        return bool([card.name for card in self.hand.cards] == self.case["cards"])

    @property
    def settled(self) -> bool:
        return bool(self.verdict == self.case["verdict"] and not self.questions)

    @property
    def wrong(self) -> bool:
        return self.verdict not in (self.case["verdict"], "unconfirmed")


def load_cases(folder: Path) -> list[dict[str, Any]]:
    cases: list[dict[str, Any]] = json.loads((folder / "labels.json").read_text(encoding="utf-8"))["cases"]
    return cases


def check_all(reader: HolderReader, folder: Path, cases: Sequence[dict[str, Any]]) -> Iterator[Outcome]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        board = open_box(sample=True, folder=Path(home)).board()
    for case in cases:
        began = perf_counter()
        hand = reader.read([open_photo(folder / name) for name in case["photos"]])
        verdict = check_hand(hand, board).verdict
        yield Outcome(case, hand, verdict.outcome.value, len(verdict.questions), perf_counter() - began)
