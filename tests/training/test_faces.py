"""What the models are taught of Death Valley's faces."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from companion.training.faces.rows import draw_top_row
from companion.training.faces.strips import draw_line
from companion.training.faces.views import Views
from companion.training.scenes.material import load_material

from companion.readers.tableau.face.lines import CHARACTERS, read_line
from companion.readers.tableau.face.network import HAZARDS, HEIGHT, WIDTH, WINDOW, FaceNetwork, Look
from companion.readers.tableau.face.top_row import TOP_ROW, TopRowNetwork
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


def test_a_top_row_shows_the_icons_of_its_label():
    material, rng, network, right = load_material(), Random(0), TopRowNetwork(), []
    for pixels, icons in (draw_top_row(rng, material) for _ in range(60)):
        card = project(UNIT, homography(TOP_ROW, rectangle(0, 0, *pixels.shape[1::-1])))
        row = network.read(pixels, Look(1, card, dict.fromkeys(HAZARDS, 0.25), 0, UNIT[0], UNIT))
        marks = icons.count("[star]"), icons.count("[skull]")
        right.append(f"[{row.hazard}]" in icons and (row.stars, row.skulls) == marks)
    assert np.mean(right) > 0.85


@pytest.mark.training
def test_the_models_take_a_step_and_are_exported_as_the_reader_runs_them(tmp_path):
    pytest.importorskip("torch", reason="needs the [train] extra")
    from companion.training.faces.__main__ import Facing
    from companion.training.faces.top_rows import Counting
    from companion.training.learning.run import Run
    from companion.training.recogniser.__main__ import Reading

    exported = []
    for subject in (Facing([]), Reading([]), Counting([])):
        run, weights = Run(subject, tmp_path, None, seed=0), tmp_path / f"{subject.name}.pt"
        run.advance(0.003, 2)
        subject.save(subject.new_model(None), weights)
        exported.append(subject.export(weights))
    pixels, outline = np.zeros((99, 99, 3), np.uint8), rectangle(5, 5, 95, 65)
    look = FaceNetwork(exported[0]).look(pixels, [outline, outline])
    assert sum(look.hazards.values()) == pytest.approx(1)
    assert not TopRowNetwork(exported[2]).read(pixels, replace(look, corners=outline)).marks_sure
    assert read_line(Recogniser(exported[1]), pixels, outline, 1).probabilities.shape[1] == len(CHARACTERS)
