"""Make the project's virtual environment, if it is missing or out of date, and print its Python.

Usage: python scripts/environment.py [EXTRA...]. The environment is .venv, or the folder in COMPANION_VENV.
Once it is made, this needs no network.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main(extras: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (on Windows this is the first thing that is run)
        sys.exit("This needs Python 3.11 or later. Install it from python.org.")
    folder = ROOT / os.environ.get("COMPANION_VENV", ".venv")
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest().encode()
    stamps = [folder / f"installed-{extra}" for extra in ("base", *extras)]
    if not python.exists() or any(not stamp.exists() or stamp.read_bytes() != wanted for stamp in stamps):
        print(f"Installing into {folder}. This takes a minute or two, once.", file=sys.stderr)
        project = f".[{','.join(extras)}]" if extras else "."
        try:
            venv.create(folder, with_pip=True, symlinks=os.name != "nt")
            install = [python, "-m", "pip", "install", "--quiet", "--editable", project]
            subprocess.run(install, cwd=ROOT, stdout=sys.stderr, check=True)
        except subprocess.CalledProcessError:
            sys.exit(
                "The installation failed, as shown above. It needs the internet and Python's venv module."
            )
        for stamp in stamps:
            stamp.write_bytes(wanted)
    print(python)


if __name__ == "__main__":
    main(sys.argv[1:])
