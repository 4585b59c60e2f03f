import json
from types import SimpleNamespace

import pytest

from companion.cli import main


@pytest.fixture(scope="session")
def real_reader():
    from companion.readers.holder import HolderReader

    return HolderReader()


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*args):
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        out, err = capsys.readouterr()
        objects = [json.loads(line) for line in out.splitlines()] if "--json" in args else None
        return SimpleNamespace(status=stop.value.code, out=out, err=err, objects=objects)

    return run
