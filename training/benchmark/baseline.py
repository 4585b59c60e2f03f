"""The yardstick: RapidOCR with its defaults on the whole photo, and each line fuzzy-matched to the names."""

from collections.abc import Sequence
from pathlib import Path

from rapidfuzz import fuzz, process, utils
from rapidocr import RapidOCR

LEAST_RATIO = 80


class Baseline:
    def __init__(self, threads: int = -1) -> None:
        """Give one thread to count processor time, which waiting threads would inflate. By default, all."""
        threading = {"EngineConfig.onnxruntime.intra_op_num_threads": threads}
        self._engine = RapidOCR(params={"Global.log_level": "error", **threading})

    def read(self, path: Path, names: Sequence[str]) -> list[str]:
        """Every line that is like a name. It knows no cards, so it has no rows and is never sure."""
        matches = (
            process.extractOne(
                line, names, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=LEAST_RATIO
            )
            for line in self._engine(path).txts or ()
        )
        return [match[0] for match in matches if match]
