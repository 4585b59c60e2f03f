"""Running ONNX models. Ours are small, so several runs of one thread each beat one run on several."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import resources
from pathlib import Path
from time import perf_counter
from typing import Any, TypeVar

import cv2
import onnxruntime

from companion.vision.arrays import Floats

Item = TypeVar("Item")
Result = TypeVar("Result")

MODELS = Path(str(resources.files("companion.models")))
GUARDED_SECONDS, GUARDED_BYTES = 3, 256 * 10**6  # many times what a fine-tuned model needs
_EXTERNAL_DATA = b"\n\x08location"  # how an ONNX file says that a tensor is in some other file

# Each running model holds its own working memory, so more workers cost more than they save.
WORKERS = min(4, os.cpu_count() or 1)
_workers = ThreadPoolExecutor(WORKERS, thread_name_prefix="vision")
cv2.setNumThreads(1)  # its pool would only contend with ours
stage_seconds: ContextVar[dict[str, float]] = ContextVar("stage_seconds")
"""Set this to a dictionary to have the time of each stage added to it."""


class Model:
    """An ONNX model with one input and one output. Safe to call from several threads."""

    def __init__(self, path: Path | bytes, *, large: bool = False, seldom: bool = False) -> None:
        """One that is run on a `large` picture, once, shares that run among the processors.

        One that is run `seldom` gives its working memory back after each run.
        """
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = WORKERS if large else 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Input sizes never repeat, so a plan for each size would only pile up.
        options.enable_mem_pattern, options.enable_cpu_mem_arena = False, not seldom
        self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        self._input = self._session.get_inputs()[0].name
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, batch: Floats) -> Floats:
        output: Floats = self._session.run(None, {self._input: batch})[0]
        return output


class GuardedModel:
    """A model that came from elsewhere. A run fails if it takes too long or too much memory."""

    def __init__(self, onnx: bytes) -> None:
        if _EXTERNAL_DATA in onnx:
            raise ValueError("The model is not self-contained.")
        _limit_memory()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        options.add_session_config_entry("session.use_env_allocators", "1")
        # Folding would run parts of the model while it loads, outside both limits.
        self._session = onnxruntime.InferenceSession(
            onnx, options, providers=["CPUExecutionProvider"], disabled_optimizers=["ConstantFolding"]
        )
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, batch: Floats) -> Floats:
        run = onnxruntime.RunOptions()
        (timer := threading.Timer(GUARDED_SECONDS, setattr, (run, "terminate", True))).start()
        try:
            output: Floats = self._session.run(None, {self._session.get_inputs()[0].name: batch}, run)[0]
        finally:
            timer.cancel()
        return output


@cache
def _limit_memory() -> None:
    place = onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    )
    onnxruntime.create_and_register_allocator(place, onnxruntime.OrtArenaCfg({"max_mem": GUARDED_BYTES}))


_loaded: dict[object, Any] = {}


def shared(load: Callable[[], Result]) -> Result:
    """One for the whole process, since each copy of a model keeps working memory of its own."""
    model: Result = _loaded.get(load) or _loaded.setdefault(load, load())
    return model


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`work` done on each item, in order. `work` must not call this again."""
    return list(_workers.map(work, items))


@contextmanager
def stage(name: str) -> Iterator[None]:
    began = perf_counter()
    yield
    seconds = stage_seconds.get({})
    seconds[name] = seconds.get(name, 0.0) + perf_counter() - began
