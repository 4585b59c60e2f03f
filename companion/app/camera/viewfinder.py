"""A viewfinder frame: where its cards are, and whether they are sharp. Nothing is named or stored."""

from dataclasses import dataclass
from typing import IO

from companion.app.reader_queue import ReaderQueue
from companion.app.teaching.decks import TEN_DAYS
from companion.app.teaching.knowledge import knowledge
from companion.box import Box
from companion.ten_days import DAYS
from companion.vision.outlines import LIKELY
from companion.vision.photos.decoding import decode
from companion.vision.photos.limits import read_upload
from companion.vision.photos.quality import Flaw, flaw_of

# A frame is smaller than the photo will be, so it cannot tell that the cards are too far away.
ADVICE = {Flaw.CUT_OFF: "Step back a little", Flaw.DARK: "Too dark", Flaw.BLUR: "Not sharp yet"}


@dataclass(frozen=True)
class Outlined:
    corners: list[list[float]]
    """As (x, y) fractions of the frame."""
    sharp: bool


@dataclass(frozen=True)
class Look:
    cards: list[Outlined] | None
    """None while the reader is busy: a frame never queues, so photos come first."""
    wanted: int | None = None
    advice: str = ""


def look(box: Box, queue: ReaderQueue, file: IO[bytes], *, at_a_hand: bool) -> Look:
    if not queue.idle:
        return Look(None)
    with queue.turn() as reader:
        frame = decode(read_upload(file, "The frame"), "The frame")
        frame, found = reader.cards.find(frame, knowledge(box, TEN_DAYS).namer if at_a_hand else None)
    quads = [card.corners for card in found if card.score >= LIKELY]
    flaws = [flaw_of(frame.pixels, quad, []) for quad in quads]
    cards = [
        Outlined((quad / frame.pixels.shape[1::-1]).tolist(), flaw not in ADVICE)
        for quad, flaw in zip(quads, flaws, strict=True)
    ]
    advice = next((words for flaw, words in ADVICE.items() if flaw in flaws), "")
    return Look(cards, DAYS if at_a_hand else None, advice)
