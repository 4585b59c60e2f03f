"""A frame from the tablet: read it if the reader is free, and put new cards on the table."""

from dataclasses import replace
from typing import IO

import numpy as np

from companion.app.board import behind
from companion.app.reader_queue import ReaderQueue
from companion.app.table.watch import watch_state
from companion.app.table.watch.sighting import Sees, Sighting, shown, sight
from companion.app.table.watch.watch_state import Camera
from companion.app.teaching.knowledge import Knowledge
from companion.app.teaching.trust import Trial
from companion.app.ten_days.checking import ReadsHands
from companion.app.ten_days.photos import hand_of, with_the_board
from companion.box import Box, claims
from companion.box.table import on_table
from companion.errors import Stale
from companion.readers.hand import strip_search
from companion.readers.hand.strip import read_strip
from companion.readers.hand.strip_scene import known
from companion.ten_days import DAYS
from companion.vision.arrays import Pixels
from companion.vision.photos.decoding import Photo, decode
from companion.vision.photos.limits import read_upload
from companion.vision.photos.quality import is_dark

FRAME_SIDE = 4096  # a frame is decoded whole, since a slanting view has no detail to spare
RETRY_SECONDS = 1.0
SETTLED = 4.0  # seconds, for which a hand that has just laid a card does not keep still
SAME_PLACE = 0.01  # of the picture


class Unmarked(Stale):
    """The marks are another camera's, or were made on another view."""

    def __init__(self) -> None:
        super().__init__("The strip is not marked for this view. Mark it again.")


def look(
    box: Box, device: str, queue: ReaderQueue, file: IO[bytes], still: float, insist: bool = False
) -> Sighting:
    """`still` is how many seconds the scene has held still. `insist` shows whatever cards are there.

    Of the frame, only the pictures of a verdict's cards are stored, and the board if that is in view.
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
        trial = Trial(box, device)
        if camera.follows and (moved := _follow(box, camera, reader, pixels, trial.known)):
            return moved
        flat = camera.marks.flatten(pixels)
        if is_dark(flat):
            return Sighting(Sees.DARK)
        before = watch_state.memory(box)
        seen = read_strip(
            strip_search.hand_reader(reader.cards), flat, camera.marks.inside, before.board, *trial.known
        )
        seen = replace(seen, hand=trial.weighed(seen.hand))
        # A strip that has never been seen bare gives no sign of a hand across it, but for a card in doubt.
        unseen = camera.follows and not known(before.board).any() and not insist
        if unseen and still < SETTLED and not all(card.sure for card in seen.hand.cards):
            return Sighting(Sees.HAND, len(seen.hand.cards), SETTLED - still)
        sighting, memory = sight(before, flat, seen, still)
        if insist and seen.hand.cards and sighting.sees is not Sees.NEW:
            sighting = Sighting(Sees.NEW, len(seen.hand.cards))
            memory = replace(memory, shown=shown(flat, seen)) if sighting.cards == DAYS else memory
        hand, pictures = None, dict[str, bytes]()
        if sighting.sees is Sees.NEW:
            placed = strip_search.in_the_picture(seen, flat, camera.marks)
            found = (
                behind.look(box, reader, Photo(pixels), placed)
                if camera.follows and placed.order_sure
                else None
            )
            hand, pictures = (
                with_the_board(box, device, reader, found, (), live=True) if found else hand_of(placed, ())
            )
        with box.transaction():
            if watch_state.camera(box, device) != camera:  # marked again or stopped while this was read
                return Sighting(Sees.BUSY, again=RETRY_SECONDS)
            watch_state.remember(box, memory)
            if hand:
                claim = claims.add(box, device, hand, pictures, by_table=True)
                on_table.show(box, claim.id, device, by_table=True)
    return sighting


def _follow(
    box: Box, camera: Camera, reader: ReadsHands, pixels: Pixels, taught: Knowledge
) -> Sighting | None:
    """Moves the marks to the cards. None if they stay, and the strip can be read."""
    found_in, cards = reader.cards.find(Photo(pixels), taught.namer)
    row = strip_search.row_in([card.corners * found_in.scale for card in cards])
    marked = bool(camera.marks.corners)
    if row and not (marked and strip_search.holds(replace(camera.marks, size=pixels.shape[1::-1]), row)):
        marks = strip_search.marks_round(pixels, row, lambda photo: reader.read([photo], *taught))
        # Cards that were laid unevenly give the same marks again.
        if marks and not (
            marked and np.abs(np.subtract(marks.corners, camera.marks.corners)).max() < SAME_PLACE
        ):
            with box.transaction():
                if watch_state.camera(box, camera.device) == camera:
                    watch_state.mark(box, replace(camera, marks=marks))
            return Sighting(Sees.FOUND, DAYS, RETRY_SECONDS)
    return None if marked else Sighting(Sees.DARK if is_dark(pixels) else Sees.SEARCHING)
