"""Whether the models and the store are fit to play with. Looking changes neither."""

import os
import shutil
import tempfile
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from companion.app.laptop.installation import pip_command
from companion.box import Box
from companion.box.database import MIGRATIONS
from companion.errors import BadInput

REINSTALL = f"Get a fresh copy of the companion, and in its folder run: {pip_command('--force-reinstall')}"
ROOM_BYTES = 300_000_000  # the largest upload, which is held on disk, and what is kept of it
_FORMAT_AT = slice(60, 64)  # where SQLite's header holds `user_version`


class Health(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "fault"


@dataclass(frozen=True)
class Diagnosis:
    status: Health
    text: str
    advice: str = ""


def check_models() -> Diagnosis:
    """Load each model, then read the sample photo with them."""
    from companion.dataset.sample import JOURNEYS, PHOTOS
    from companion.readers.hand.holder import HolderReader
    from companion.vision import runtime
    from companion.vision.photos.decoding import open_photo
    from companion.vision.text.ocr import rapidocr_model

    ours = (
        runtime.MODELS / f"{name}.onnx"
        for name in (
            "finder",
            "inspector",
            "spotter",
            "recogniser",
            "vehicles",
            "segmenter",
            "pointer",
            "borders",
            "face",
            "top-row",
        )
    )
    for path in (*ours, rapidocr_model()):
        try:
            runtime.Model(path)
        except Exception:  # ONNX Runtime's errors have no common base
            return Diagnosis(
                Health.FAULT, f"{path} is {'damaged' if path.exists() else 'missing'}.", REINSTALL
            )
    cards = HolderReader().read([open_photo(PHOTOS["win"])]).cards
    if tuple(card.name for card in cards) != JOURNEYS["win"]:
        return Diagnosis(Health.FAULT, "The models load, but misread the sample photo.", REINSTALL)
    return Diagnosis(Health.OK, "The models load, and read the sample photo's ten cards right.")


def check_store(path: Path) -> Diagnosis:
    try:
        text = _opened(path)
        require_writable(path.parent)
        place = next(each for each in (path, *path.absolute().parents) if each.exists())
        folder = place.parent if place == path else place
        free = shutil.disk_usage(folder).free
    except BadInput as error:
        cause, stop, advice = str(error).partition(". ")
        return Diagnosis(Health.FAULT, cause + stop.strip(), advice)
    except OSError as error:
        return Diagnosis(Health.FAULT, f"Cannot read {path}: {error.strerror}.", "Check its permissions.")
    if free < ROOM_BYTES:
        return Diagnosis(
            Health.WARNING, f"{text} The disk has only {free / 1e6:.0f} MB free.", "Make room on it."
        )
    return Diagnosis(Health.OK, text)


def require_writable(folder: Path) -> None:
    """BadInput unless the data folder, or the nearest that exists, and the boxes in it can be written to."""
    place = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    for each in (place, *folder.glob("*.sqlite")):
        if not os.access(each, os.W_OK):
            raise BadInput(
                f"{each} cannot be written to. "
                "Change its permissions, or set COMPANION_HOME to another folder."
            )


def _opened(path: Path) -> str:
    if not path.is_file():
        Box(path)  # it refuses a home that is no folder, and makes no file until it is used
        return f"There is no box at {path} yet. It is made when first needed."
    with path.open("rb") as file:
        version = int.from_bytes(file.read(_FORMAT_AT.stop)[_FORMAT_AT])
    if version >= len(MIGRATIONS):
        return f"The box at {path} is sound, {_contents(Box(path))}."
    # Opening an older box brings it up to date, so that is tried on a copy.
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(path, Path(folder) / path.name))
        try:
            return (
                f"The box at {path} is sound, {_contents(Box(copy))}. Its format is updated when next used."
            )
        except BadInput as error:
            raise BadInput(str(error).replace(str(copy), str(path))) from None


def _contents(box: Box) -> str:
    from companion.app.teaching.decks import TEN_DAYS
    from companion.box.teaching import namers

    box.verify()
    text = f"with {len(box.board().answers)} of the board's facts"
    if namer := namers.in_use(box, TEN_DAYS.key):
        from companion.vision.pictures.namer import load_model

        try:
            load_model(namers.onnx(box, namer), len(namer.names))
        except BadInput as error:
            raise BadInput(f"{error} Set it aside with `companion model rollback`.") from None
        text += " and a fine-tuned model that loads"
    return text
