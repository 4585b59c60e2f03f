"""Checking synthetic holder photos with the whole map known."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Any

from companion.dataset.sample import MAP

from companion.app.board.map_files import import_map
from companion.app.ten_days.checking import check_hand
from companion.box import open_box
from companion.readers.hand.holder import HolderReader
from companion.readers.hand.seen import SeenHand
from companion.ten_days import Board
from companion.vision.photos.decoding import open_photo
from companion.vision.reading import Doubt


@dataclass(frozen=True)
class Outcome:
    case: dict[str, Any]
    hand: SeenHand
    board: Board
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
    def only_wordless(self) -> bool:
        """Whether all is right and sure but transports with no word, which are asked about once a face."""
        sure = (card.sure or card.doubt == Doubt.WORDLESS.value for card in self.hand.cards)
        return self.settled or (self.all_right and self.hand.order_sure and all(sure))

    @property
    def wrong(self) -> bool:
        return self.verdict not in (self.case["verdict"], "unconfirmed")


def load_cases(folder: Path) -> list[dict[str, Any]]:
    cases: list[dict[str, Any]] = json.loads((folder / "labels.json").read_text(encoding="utf-8"))["cases"]
    return cases


def whole_map(path: Path) -> Board:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        import_map(path, box := open_box(folder=Path(home)))
        return box.board()


def check_all(reader: HolderReader, folder: Path, cases: Sequence[dict[str, Any]]) -> Iterator[Outcome]:
    """Each case on the map file that it names, or else on the sample edition's."""
    boards = cache(whole_map)
    for case in cases:
        board, began = boards(folder / case["map"] if "map" in case else MAP), perf_counter()
        hand = reader.read([open_photo(folder / name) for name in case["photos"]])
        verdict = check_hand(hand, board).verdict
        yield Outcome(
            case, hand, board, verdict.outcome.value, len(verdict.questions), perf_counter() - began
        )
