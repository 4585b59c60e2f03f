"""What the models are taught of Death Valley's faces."""

from random import Random

import numpy as np
import pytest
from companion.training.faces.strips import draw_line
from companion.training.faces.views import Views
from companion.training.scenes.material import load_material

from companion.readers.tableau.face.lines import CHARACTERS, read_line
from companion.readers.tableau.face.network import HAZARDS, HEIGHT, WIDTH, WINDOW, FaceNetwork
from companion.vision.geometry import UNIT, homography, project, rectangle
from companion.vision.text.recogniser import Recogniser


def test_a_view_shows_what_its_labels_say():
    views, rng, network = Views(load_material()), Random(0), FaceNetwork()
    outline = project(UNIT, homography(WINDOW, rectangle(0, 0, WIDTH, HEIGHT)))
    right = []
    for example in (each for _ in range(40) if (each := views.draw(rng, held_out=True)).whole):
        look = network.look(example.picture, [outline])
        placed = np.abs(look.corners / (WIDTH, HEIGHT) - example.points[:4]).max() < 0.08
        marked = round(look.ongoing) == round(example.ongoing.sum())
        right.append(
            placed and marked and max(look.hazards, key=look.hazards.get) is HAZARDS[example.hazard.argmax()]
        )
    assert len(right) > 15
    assert np.mean(right) > 0.6


def test_a_strip_shows_the_characters_of_its_label():
    material, rng, reader = load_material(), Random(0), Recogniser()
    strips = [draw_line(rng, material, 144) for _ in range(60)]
    texts = [strip.text for strip in strips]
    read = [
        read_line(reader, strip.pixels, rectangle(0, 0, 144, len(strip.pixels)), 1).text for strip in strips
    ]
    assert np.mean([seen == text for seen, text in zip(read, texts, strict=True) if "[" in text]) > 0.5


@pytest.mark.training
def test_both_models_take_a_step_and_are_exported_as_the_reader_runs_them(tmp_path):
    pytest.importorskip("torch", reason="needs the [train] extra")
    from companion.training.faces.__main__ import Facing
    from companion.training.learning.run import Run
    from companion.training.recogniser.__main__ import Reading

    exported = []
    for subject in (Facing([]), Reading([])):
        run, weights = Run(subject, tmp_path, None, seed=0), tmp_path / f"{subject.name}.pt"
        run.advance(0.003, 2)
        subject.save(subject.new_model(None), weights)
        exported.append(subject.export(weights))
    pixels, outline = np.zeros((99, 99, 3), np.uint8), rectangle(5, 5, 95, 65)
    assert sum(FaceNetwork(exported[0]).look(pixels, [outline, outline]).hazards.values()) == pytest.approx(1)
    assert read_line(Recogniser(exported[1]), pixels, outline, 1).probabilities.shape[1] == len(CHARACTERS)
