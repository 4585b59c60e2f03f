"""The command that installs into the very environment that is running."""

import sys
from pathlib import Path

_CLONE = Path(__file__).resolve().parents[2]


def pip_command(*options: str, extra: str = "") -> str:
    """To be run in the project's folder. A bare `pip` would miss the .venv that `scripts/run` makes."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if extra and Path(sys.prefix).resolve() == _CLONE / ".venv":  # the script takes the smallest build
        return f"{python} {Path('scripts', 'environment.py')} {extra}"
    editable = ["-e"] * (_CLONE / "pyproject.toml").is_file()
    return " ".join(
        [python, "-m pip install --prefer-binary", *options, *editable, f'".[{extra}]"' if extra else "."]
    )
