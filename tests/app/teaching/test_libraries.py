import sys

import pytest

from companion.app.teaching import libraries
from companion.errors import BadInput

PIP = """
import sys
print(sys.argv[1:])
if "{fails}" in " ".join(sys.argv[1:]):
    sys.exit("ERROR: No space left on device")
print("  Downloading torch.whl.metadata (30 kB)")
print("Downloading torch.whl (120.5 MB)\\nUsing cached onnx.whl (18 MB)")
print("Installing collected packages: torch")
"""


def install(monkeypatch, fails):
    monkeypatch.setattr(libraries, "PIP", (sys.executable, "-c", PIP.format(fails=fails)))
    shares = []
    libraries.install(shares.append)
    return shares


@pytest.mark.parametrize("fails", ["nothing", "--index-url"])
def test_the_extra_is_installed_with_progress_even_without_the_small_build(monkeypatch, capsys, fails):
    shares = install(monkeypatch, fails)
    assert shares == sorted(shares) and 0 < shares[-1] < 1
    asked = [line for line in capsys.readouterr().out.splitlines() if line.startswith("[")][-1]
    assert "ultralytics" in asked and "onnxslim" in asked and "pytest" not in asked


def test_a_failure_gives_its_cause_and_the_command(monkeypatch):
    with pytest.raises(BadInput, match=r"No space left.*run: .*train"):
        install(monkeypatch, "ultralytics")
