"""A frame from the tablet: read it if the reader is free, and put new cards on the table."""

from dataclasses import replace
from functools import lru_cache
from typing import IO

from companion.app.reader_queue import ReaderQueue
from companion.app.table.watch import watch_state
from companion.app.table.watch.sighting import Sees, Sighting, shown, sight
from companion.app.teaching.trust import Trial
from companion.app.ten_days.photos import hand_of
from companion.box import Box, claims
from companion.box.table import on_table
from companion.errors import Stale
from companion.readers.hand.strip import StripReader
from companion.ten_days import DAYS
from companion.vision.photos.decoding import decode
from companion.vision.photos.limits import read_upload
from companion.vision.photos.quality import is_dark
from companion.vision.pipeline import Reader

FRAME_SIDE = 4096  # a frame is decoded whole, since a slanting view has no detail to spare
RETRY_SECONDS = 1.0


class Unmarked(Stale):
    """The marks are another camera's, or were made on another view."""

    def __init__(self) -> None:
        super().__init__("The strip is not marked for this view. Mark it again.")


def look(
    box: Box, device: str, queue: ReaderQueue, file: IO[bytes], still: float, insist: bool = False
) -> Sighting:
    """`still` is how many seconds the scene has held still. `insist` shows whatever cards are there.

    Of the frame, only the pictures of a verdict's cards are stored.
    """
    camera = watch_state.camera(box, device)
    if camera is None or not camera.on:
        raise Unmarked
    if not queue.idle:
        return Sighting(Sees.BUSY, again=RETRY_SECONDS)
    with queue.turn() as reader:
        pixels = decode(read_upload(file, "The frame"), "The frame", FRAME_SIDE).pixels
        if not camera.marks.fits((pixels.shape[1], pixels.shape[0])):
            raise Unmarked
        flat = camera.marks.flatten(pixels)
        if is_dark(flat):
            return Sighting(Sees.DARK)
        trial = Trial(box, device)
        seen = _strip_reader(reader.cards).read_strip(
            flat, camera.marks.inside, watch_state.memory(box).board, *trial.known
        )
        seen = replace(seen, hand=trial.weighed(seen.hand))
    with box.transaction():
        if watch_state.camera(box, device) != camera:  # marked again or stopped while this was read
            return Sighting(Sees.BUSY, again=RETRY_SECONDS)
        sighting, memory = sight(watch_state.memory(box), flat, seen, still)
        if insist and seen.hand.cards and sighting.sees is not Sees.NEW:
            sighting = Sighting(Sees.NEW, len(seen.hand.cards))
            memory = replace(memory, shown=shown(flat, seen)) if sighting.cards == DAYS else memory
        watch_state.remember(box, memory)
        if sighting.sees is Sees.NEW:
            claim = claims.add(box, device, *hand_of(seen.hand, ()), by_table=True)
            on_table.show(box, claim.id, device, by_table=True)
    return sighting


@lru_cache(maxsize=1)
def _strip_reader(reader: Reader) -> StripReader:
    return StripReader(reader)
