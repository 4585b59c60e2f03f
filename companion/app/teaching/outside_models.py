"""Bringing back a model that was trained elsewhere on the exported dataset."""

from pathlib import Path

from companion.app.teaching.decks import Deck
from companion.box import Box
from companion.box.teaching import examples, namers
from companion.box.teaching.namers import Namer
from companion.errors import BadInput
from companion.vision.pictures.namer import pose_names
from companion.vision.pictures.trial import require_usable

LARGEST = 50 * 10**6  # bytes: Ultralytics' two smallest sizes, which also fit in a shared box


def add(box: Box, deck: Deck, file: Path) -> Namer:
    """It is kept, and not used yet."""
    try:
        with file.open("rb") as source:
            onnx = source.read(LARGEST + 1)
    except OSError as error:
        raise BadInput(f"Cannot open {file}: {error.strerror}. Check the file's name.") from None
    if len(onnx) > LARGEST:
        raise BadInput(f"{file} has more than {LARGEST // 10**6} MB. Train a smaller model.")
    if not (names := pose_names(onnx)):
        raise BadInput(
            f"{file} is not a pose model in ONNX. Make one with: yolo export model=best.pt format=onnx"
        )
    if stranger := next((name for name in names if name not in deck.names), None):
        raise BadInput(
            f"{file} knows “{stranger[:40]}”, which is no card of {deck.key}. Train on its exported dataset."
        )
    if namers.holds(box, deck.key, onnx):
        raise BadInput(f"{file} is in this box already. `companion model list` shows its number.")
    require_usable(onnx, len(names))
    learned = [(each.digest, str(each.name)) for each in examples.taught(box, deck.key) if not each.secret]
    return namers.add(box, deck.key, onnx, names, learned)
