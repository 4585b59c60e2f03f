"""Training from a phone: what its page shows, starting a run, and choosing among the models."""

import threading
from typing import Any

from companion.app.reader_queue import ReaderQueue
from companion.app.teaching import comparison_table, comparisons, runs
from companion.app.teaching.decks import TEN_DAYS
from companion.box import Box
from companion.box.teaching import examples, namers
from companion.errors import BadInput


def view(box: Box) -> dict[str, Any]:
    in_use, lacking = namers.in_use(box, TEN_DAYS.key), None
    unused = next((model for model in namers.every(box, TEN_DAYS.key) if not model.adopted), None)
    try:
        runs.require_lessons(box, TEN_DAYS)
    except BadInput as error:
        lacking = str(error)
    return {
        "progress": runs.Run(box, TEN_DAYS).progress(),
        "install": None if runs.can_train() else runs.INSTALL,
        "lacking": lacking,
        "minutes": runs.DEFAULT_MINUTES,
        "in_use": in_use,
        "stale": in_use and namers.is_stale(in_use, examples.taught(box, TEN_DAYS.key)),
        "unused": unused if unused and (not in_use or unused.id > in_use.id) else None,
        "table": comparison_table,
    }


def start(box: Box, minutes: int | None) -> None:
    """With no `minutes`, a paused run goes on."""
    if minutes is not None and not 1 <= minutes <= runs.MOST_MINUTES:
        raise BadInput(f"Train for 1 to {runs.MOST_MINUTES} minutes.")
    process = runs.Run(box, TEN_DAYS).start(*([f"--minutes={minutes}", "--restart"] if minutes else []))
    threading.Thread(target=process.wait, daemon=True).start()


def compare(box: Box, queue: ReaderQueue) -> None:
    with queue.turn() as reader:
        comparisons.judge(box, TEN_DAYS, reader, comparisons.newest_unused(box, TEN_DAYS))


def roll_back(box: Box, model: int) -> None:
    with box.transaction():
        current = namers.in_use(box, TEN_DAYS.key)
        if current and current.id == model:  # a second tap must not take back another
            namers.roll_back(box, TEN_DAYS.key)
