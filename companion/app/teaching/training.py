"""Training from a phone: what its page shows, starting a run, and choosing among the models."""

import threading
from typing import Any

from companion.app.reader_queue import ReaderQueue
from companion.app.teaching import comparison_table, comparisons, libraries, runs
from companion.app.teaching.decks import TEN_DAYS
from companion.box import Box
from companion.box.teaching import examples, namers
from companion.errors import BadInput


def view(box: Box) -> dict[str, Any]:
    in_use, lacking = namers.in_use(box, TEN_DAYS.key), None
    taught = examples.taught(box, TEN_DAYS.key)
    try:
        runs.require_lessons(box, TEN_DAYS)
    except BadInput as error:
        lacking = str(error)
    return {
        "progress": runs.Run(box, TEN_DAYS).progress(),
        "install": None if libraries.present() else libraries.size(),
        "lacking": lacking,
        "minutes": runs.DEFAULT_MINUTES,
        "in_use": in_use,
        "models": [
            (model, namers.is_stale(model, taught))
            for model in sorted(namers.every(box, TEN_DAYS.key), key=lambda each: each != in_use)
        ],
        "table": comparison_table,
    }


def start(box: Box, minutes: int | None, *, install: bool = False) -> None:
    """With no `minutes`, a paused run goes on."""
    if minutes is not None and not 1 <= minutes <= runs.MOST_MINUTES:
        raise BadInput(f"Train for 1 to {runs.MOST_MINUTES} minutes.")
    process = runs.Run(box, TEN_DAYS).start(
        *([f"--minutes={minutes}", "--restart"] if minutes else []), install=install
    )
    threading.Thread(target=process.wait, daemon=True).start()


def compare(box: Box, queue: ReaderQueue, model: int) -> None:
    with queue.turn() as reader:
        comparisons.judge(box, TEN_DAYS, reader, namers.get(box, TEN_DAYS.key, model))


def use(box: Box, model: int) -> None:
    namers.use(box, TEN_DAYS.key, model)


def roll_back(box: Box, model: int) -> None:
    with box.transaction():
        current = namers.in_use(box, TEN_DAYS.key)
        if current and current.id == model:  # a second tap must not take back another
            namers.roll_back(box, TEN_DAYS.key)
