import pytest
from hypothesis import settings

from companion.box import open_box

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def companion_home(tmp_path, monkeypatch):
    """No test touches the real box."""
    home = tmp_path / "home"
    monkeypatch.setenv("COMPANION_HOME", str(home))
    return home


@pytest.fixture
def box(companion_home):
    return open_box()
