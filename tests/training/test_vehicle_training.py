import json

import numpy as np
import pytest
from companion.training.vehicles import icons
from companion.training.vehicles.synthesis import Synthesiser, turn

from companion.errors import BadInput
from companion.vision.vehicles import CLASSES, VehicleGuesser

SHAPES = {
    "van": '<rect x="1" y="4" width="14" height="8"/>',
    "plane": '<path d="M1 4h14v3H1zM1 14h14v1H1z"/>',  # over its runway
    "ship": '<path d="M8 1l7 14H1z"/>',
    "tree": '<circle cx="8" cy="8" r="6" fill="green"/>',
}


@pytest.fixture
def toy_icons(tmp_path):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy" / "icons.json").write_text(
        json.dumps({"icons": {name: {"body": body} for name, body in SHAPES.items()}})
    )
    return icons.load(tmp_path, {"toy": ("van", "plane", "ship")})


def test_no_held_out_set_is_trained_on():
    assert not icons.TRAINING.keys() & icons.HELD_OUT.keys()


def test_a_missing_icon_set_says_how_to_install_it(tmp_path):
    with pytest.raises(BadInput, match="npm install @iconify-json/openmoji"):
        icons.load(tmp_path, icons.HELD_OUT)


def test_an_airplane_loses_its_runway(toy_icons):
    assert {icon.picture.size for icon in toy_icons if icon.vehicle == 1} == {(98, 21)}


def test_turning_an_example_turns_its_vehicle_but_not_its_emptiness():
    labels = np.array([CLASSES.index("boat"), CLASSES.index("none")])
    assert [CLASSES[index] for index in turn(np.zeros((2, 4, 4, 3)), labels)[1]] == [
        "boat upside down",
        "none",
    ]


@pytest.mark.training
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_training_ends_in_a_model_that_the_guesser_loads(toy_icons, tmp_path):
    pytest.importorskip("torch", reason="needs the [train] extra")
    from companion.training.vehicles.train import train

    pictures, labels = Synthesiser(toy_icons, None, seed=0).examples(128)
    assert {CLASSES[index] for index in labels} == {"motorhome", "airplane", "boat", "none"}
    train(pictures, labels, epochs=1, seed=0, out=tmp_path / "toy.onnx")
    assert np.allclose(VehicleGuesser(tmp_path / "toy.onnx").guess(list(pictures[:3])).sum(axis=1), [1, 1, 1])
