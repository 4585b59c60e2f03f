import pytest

from companion.box import open_box
from companion.ten_days.coach.coach import Coach


@pytest.fixture(scope="package")
def sample(tmp_path_factory):
    """The coach of the sample board, which is wholly known."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COMPANION_HOME", str(tmp_path_factory.mktemp("home")))
        return Coach(open_box(sample=True).board())
