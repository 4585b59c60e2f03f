"""Measuring the present code on each folder of the yardstick's inputs."""

import json
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from companion.dataset.valley import ValleyCard
from companion.training.benchmark import boards as board_figures
from companion.training.benchmark import evidence
from companion.training.benchmark.hands import check_all, load_cases
from companion.training.benchmark.labels import Marks as Tally
from companion.training.benchmark.labels import load_labels, mark
from companion.training.benchmark.outlines import measure_outlines
from companion.training.benchmark.watch import Film, play
from companion.training.benchmark.yardstick.figures import Better, Figure
from companion.training.boards import Case, Truth
from companion.training.tableaux.deal import Labelled
from companion.training.tableaux.measure import PARTS as CARD_PARTS
from companion.training.tableaux.measure import tally
from PIL import Image

from companion.app.death_valley import readings
from companion.app.reader_queue import ReaderQueue
from companion.app.teaching import colours
from companion.app.ten_days.checking import read_hand
from companion.box import open_box
from companion.death_valley import shipped_cards
from companion.errors import BadInput
from companion.readers.hand.holder import HolderReader
from companion.readers.hand.strip_marks import Marks
from companion.readers.tableau import TableauReader
from companion.ten_days.evidence import Evidence
from companion.vision.photos.decoding import decode, open_photo
from companion.vision.pipeline import Reader
from companion.vision.text.ocr import Ocr

MORE, FEWER, NONE = Better.MORE, Better.FEWER, Better.NONE


def hands(folder: Path) -> list[Figure]:
    outcomes = list(check_all(HolderReader(), folder, load_cases(folder)))
    new_box = Counter(evidence.accepting_the_ticks(each.hand, each.case["verdict"]) for each in outcomes)
    sure_and_wrong = sum(
        seen.sure and seen.name not in each.case["cards"] for each in outcomes for seen in each.hand.cards
    )
    proposals = evidence.Proposals()
    for each in outcomes:
        proposals.add_hand(each.hand, each.case["cards"], each.board)
    return [
        Figure("hands", len(outcomes)),
        Figure("all ten right", sum(each.all_right for each in outcomes), MORE),
        Figure("sure of a card that is not in the hand", sure_and_wrong, FEWER),
        Figure("map known: right verdict, no question", sum(each.settled for each in outcomes), MORE),
        Figure("map known: no question but on wordless transports", sum(e.only_wordless for e in outcomes)),
        Figure("map known: wrong verdict", sum(each.wrong for each in outcomes), FEWER),
        Figure("new box, ticks accepted: right verdict", new_box["right"]),
        Figure("new box, ticks accepted: wrong verdict", new_box["wrong"], NONE),
        *_proposals(proposals),
    ]


def strips(folder: Path) -> list[Figure]:
    queue, total = ReaderQueue(HolderReader), Counter[str]()
    queue.open()
    for label in (labels := _labels(folder)):
        frames = {name: (folder / file).read_bytes() for name, file in label["frames"].items()}
        marks = Marks(tuple(map(tuple, label["corners"])), tuple(label["size"]))
        total += play(queue, Film(frames, marks, label["cards"], label["verdict"]))
    return [
        Figure("hands", len(labels)),
        *_counts(total, ("ten seen", "all right", "settled"), ("wrong", "early", "again")),
    ]


def tableaux(folder: Path) -> list[Figure]:
    reader, names, total = TableauReader(), readings.names(shipped_cards()), Counter[str]()
    proposals = evidence.Proposals()
    for label in _labels(folder):
        players = tuple((_row(journey), _row(scrapbook)) for journey, scrapbook in label["players"])
        truth = Labelled((folder / label["photo"]).read_bytes(), players, tuple(label["totals"]))
        seen = reader.read(decode(truth.jpeg), names)
        total += tally(truth, seen)
        proposals.add_tableau(truth, seen)
    total["wrong but sure"] = sum(total[f"{part} wrong but sure"] for part in ("rows", *CARD_PARTS))
    right = ("every name, hazard and star count right", "total right")
    return [
        Figure("tableaux", total["tableaux"]),
        *_counts(total, right, ("wrong total called final", "wrong but sure")),
        *_proposals(proposals),
    ]


def boards(folder: Path) -> list[Figure]:
    ocr, total, proposals = Ocr(), Counter[str](), evidence.Proposals()
    for label in (labels := _labels(folder)):
        try:
            row = board_figures.measure(_board(folder, label), ocr, proposals)
        except BadInput:
            continue
        total.update({"boards found": 1} | {name: round(row[key]) for key, name in _BOARD_COLUMNS.items()})
    names = list(_BOARD_COLUMNS.values())
    return [
        Figure("boards", len(labels)),
        *_counts(total, ("boards found", *names[:2]), names[2:]),
        *_proposals(proposals),
    ]


def scenes(folder: Path) -> list[Figure]:
    result = measure_outlines(
        Reader(),
        (
            (_pixels(folder / label["photo"]), [np.array(card, np.float32) for card in label["cards"]])
            for label in _labels(folder)
        ),
    )
    return [
        Figure("cards", result.cards),
        Figure("found", len(result.errors), MORE),
        Figure("extra outlines", result.extra, FEWER),
        Figure("median corner error, in thousandths", round(1000 * median(result.errors or [1])), FEWER),
    ]


def taught(folder: Path) -> list[Figure]:
    reader, figures = HolderReader(), []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        # A copy, since opening a box upgrades it.
        box = open_box(sample=True, folder=shutil.copytree(folder / "box", Path(home) / "box"))
        for kind in _labels(folder):
            total = Tally()
            for label in load_labels(folder / kind):
                hand = read_hand([open_photo(folder / kind / label.file)], reader, box)
                total += mark(label, [[(card.name, card.sure) for card in hand.cards]])
            figures += [
                Figure(f"{kind}: cards", total.cards),
                Figure(f"{kind}: right", total.cards_right, MORE),
                Figure(f"{kind}: right and sure", total.sure_right, MORE),
                Figure(f"{kind}: sure and wrong", total.sure_wrong, FEWER),
            ]
        groups = enumerate(colours.propose(box))
        grouped = {str(card.name): (n, Evidence.CARD_COLOUR) for n, group in groups for card in group.cards}
        board, proposals = box.board(), evidence.Proposals()
        inks = {park: board.colours.index(str(board.colour(park))) for park in grouped}
        proposals.add_colours(grouped, inks)
    return figures + _proposals(proposals)


PARTS: dict[str, Callable[[Path], list[Figure]]] = {
    part.__name__: part for part in (hands, strips, tableaux, boards, scenes, taught)
}
_BOARD_COLUMNS = {
    key: board_figures.COLUMNS[key] for key in ("names", "pins", "colours", "borders", "coasts")
}


def _proposals(proposals: evidence.Proposals) -> list[Figure]:
    return [
        *(
            Figure(f"{kind}: {word}", count[kind])
            for kind in sorted(proposals.made)
            for word, count in (("proposed", proposals.made), ("right", proposals.right))
        ),
        Figure("kinds that start ticked, though not right 99 times in 100", len(proposals.unearned()), NONE),
    ]


def _counts(total: Mapping[str, int], more: Iterable[str], fewer: Iterable[str]) -> list[Figure]:
    return [Figure(name, total[name], way) for names, way in ((more, MORE), (fewer, FEWER)) for name in names]


def _labels(folder: Path) -> list[Any]:
    labels: list[Any] = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
    return labels


def _row(cards: list[dict[str, Any]]) -> tuple[ValleyCard, ...]:
    return tuple(ValleyCard(**card) for card in cards)


def _board(folder: Path, label: dict[str, Any]) -> Case:
    seats, frames = ({name: np.array(at) for name, at in label[key].items()} for key in ("seats", "frames"))
    borders, coasts = (frozenset((a, b) for a, b in label[key]) for key in ("borders", "coasts"))
    truth = Truth(_pixels(folder / label["regions"]), seats, label["colours"], borders, coasts, frames)
    return Case((folder / label["photo"]).read_bytes(), truth, label["style"], np.array(label["to_photo"]))


def _pixels(path: Path) -> Any:
    with Image.open(path) as image:
        return np.asarray(image)
