"""The answers that other programs get. Nothing is stored."""

from typing import Any

from companion.app.death_valley.photos import Files, TableauCamera
from companion.app.death_valley.report import result_json
from companion.app.death_valley.scoring import judge
from companion.app.reader_queue import ReaderQueue
from companion.app.ten_days import photos
from companion.app.ten_days.checking import verdict_json
from companion.box import Box, StoreError
from companion.box.death_valley import valley_cards


def health(box: Box, queue: ReaderQueue) -> str:
    try:
        box.setting("game")
    except StoreError:  # the cause names a path, and anybody may ask
        return "failed"
    return "ready" if queue.ready else "failed" if queue.failed else "loading"


def check(box: Box, queue: ReaderQueue, files: Files) -> dict[str, Any]:
    checked = photos.check(box, queue, files)
    return verdict_json(checked.verdict, checked.advice, box.sample, checked.behind)


def score(box: Box, camera: TableauCamera, files: Files) -> dict[str, Any]:
    sheet, _ = camera.table(box, files)
    return result_json(judge(sheet, valley_cards.deck(box)), sheet.advice, box.sample)
