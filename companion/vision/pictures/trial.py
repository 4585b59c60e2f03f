"""Trying somebody else's model in a process of its own, which can be stopped whatever the model does."""

import os
import subprocess
import sys
from contextlib import suppress
from functools import lru_cache

from companion.errors import BadInput
from companion.vision.pictures.namer import load_model
from companion.vision.pictures.own_finder import OwnFinder

SECONDS = 20  # with the start of Python on a busy laptop; a model of ours needs a hundredth of one
MEGABYTES = 1500


@lru_cache(maxsize=2)  # the page shows a file before it imports it
def require_usable(onnx: bytes, classes: int = 0) -> None:
    """A model that names no `classes` is a finder."""
    command = [sys.executable, "-P", "-m", __name__, str(classes)]  # -P: run nothing from the current folder
    alone = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each processor's buffers would count as the model's
    with suppress(subprocess.TimeoutExpired):
        if not subprocess.run(
            command, input=onnx, capture_output=True, timeout=SECONDS, env=alone
        ).returncode:
            return
    raise BadInput("Its fine-tuned model is damaged, or needs far more time or memory than one of ours.")


if __name__ == "__main__":
    if sys.platform == "linux":  # elsewhere only the model's own working memory is limited
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * 10**6,) * 2)
    if named := int(sys.argv[1]):
        load_model(sys.stdin.buffer.read(), named)
    else:
        OwnFinder(sys.stdin.buffer.read())
