"""What the odds and the border model are taught."""

from random import Random

import numpy as np
import pytest
from click.testing import CliRunner
from companion.training.boards import __main__ as reading
from companion.training.boards import odds
from companion.training.boards.examples import load
from companion.training.boards.land import SEA
from companion.training.scenes.material import OWN_FONTS
from PIL import Image

from companion.readers.board.borders import PLAIN

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def boards(tmp_path_factory):
    """A tuned one that is held out, and a wild one."""
    scenery, out = map(tmp_path_factory.mktemp, ("scenery", "boards"))
    Image.new("RGB", (64, 64), "teal").save(scenery / "plain.jpg")
    result = CliRunner().invoke(reading.main, [*map(str, (out, OWN_FONTS, scenery)), "--count", "2"])
    assert result.exit_code == 0, result.output
    return out


@pytest.mark.parametrize("held_out", [False, True])
def test_the_truth_lies_in_register_with_what_was_read(boards, held_out):
    ((board, file),) = load(boards, held_out=held_out)
    planes = np.load(file)
    assert np.mean((planes[PLAIN].clip(max=SEA + 1) == planes[-1])[planes[PLAIN] > 0]) > 0.9
    assert np.mean([true == (look.gap < 2) for look, true in board.border]) > 0.95
    assert sum(right for _, right in board.pin) >= 58


def test_a_folder_with_no_boards_says_how_to_make_them(tmp_path):
    result = CliRunner().invoke(odds.main, [str(tmp_path), str(tmp_path / "odds.json")])
    assert result.exit_code == 2
    assert "python -m companion.training.boards" in result.output


@pytest.mark.training
def test_the_true_territories_turn_with_the_look(boards):
    pytest.importorskip("torch", reason="needs the [train] extra")
    from companion.training.boards.borders import Bordering

    windows, (owners, true) = Bordering(boards).batch(Random(0), held_out=True)
    read = windows[:, ::2, ::2, PLAIN + 2 : PLAIN + 4] > 0.5
    assert owners[read].mean() > 0.85
    assert 0 < true.mean() < 1
