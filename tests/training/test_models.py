"""What the small models are taught."""

import shutil
from pathlib import Path
from random import Random

import numpy as np
import pytest
from companion.training import presence
from companion.training.confidence import Example, fit
from companion.training.recogniser.strips import draw_strip
from companion.training.scenes.compose import VIEWS, compose
from companion.training.scenes.files import Card, Scene
from companion.training.scenes.material import load_material
from companion.training.spotter.views import line_targets

from companion.vision.geometry import rectangle, sides
from companion.vision.reading import FoundCard
from companion.vision.runtime import MODELS, Model
from companion.vision.text.confidence import Legibility, Standing
from companion.vision.text.lexicon import letters_of
from companion.vision.text.recogniser import HEIGHT, Recogniser, Way, with_margins
from companion.vision.text.spotter import CHANNELS, Spotter, as_input
from companion.vision.views import view_of


def test_a_scenes_lines_lie_on_the_print_that_they_name(tmp_path):
    material, recogniser, read = load_material(), Recogniser(), []
    for seed in range(16):
        compose(Random(seed), material, VIEWS["print"]).save(tmp_path / "scene.jpg")
        scene = Scene.load(tmp_path / "scene.jpg")
        lines = [line for line in scene.lines if line.title and line.text and sides(line.quad)[1] > 9]
        prints = recogniser.read(scene.pixels, [with_margins(line.quad) for line in lines])
        read += [
            letters_of(seen.text) == letters_of(line.text)
            for line, (seen, _) in zip(lines, prints, strict=True)
        ]
    assert len(read) > 10
    assert np.mean(read) > 0.6


def test_the_recogniser_knows_which_way_most_strips_stand():
    material, rng, recogniser = load_material(), Random(0), Recogniser()
    strips = [draw_strip(rng, material, 96) for _ in range(400)]
    ways = [recogniser.read(each.pixels, [rectangle(0, 0, 96, HEIGHT)])[0][1].argmax() for each in strips]
    for way in (Way.UPRIGHT, Way.UPSIDE_DOWN):
        assert (
            np.mean([seen == way for seen, each in zip(ways, strips, strict=True) if each.way is way]) > 0.6
        )


@pytest.mark.parametrize("quarters", range(4))
def test_the_spotter_decodes_what_it_is_taught(quarters, monkeypatch):
    along = 1j**quarters * np.exp(0.2j)
    corners = 112 + 112j + along * np.array([-50 - 6j, 50 - 6j, 50 + 6j, -50 + 6j])
    quad = np.stack([corners.real, corners.imag], axis=1).astype(np.float32)
    core, _, values, _ = line_targets([(quad, True)])
    logits = (core.reshape(56, 2, 56, 2).transpose(1, 3, 0, 2).reshape(4, 56, 56) - 0.5) * 10
    spotter = Spotter()
    monkeypatch.setattr(
        spotter, "_model", lambda _: np.concatenate([logits, values.transpose(2, 0, 1)])[None]
    )
    (line,) = spotter.spot(view_of(np.zeros((224, 224, 3), np.uint8), 1))
    assert np.abs(line.quad - with_margins(quad)).max() < 3


def test_the_fit_learns_that_a_name_must_be_both_well_read_and_a_title():
    rng, rows = Random(0), []
    for _ in range(600):
        cost, title = rng.uniform(0, 2), rng.uniform(-5, 5)
        legibility = Legibility(*[0] * len(Legibility._fields))._replace(log_cost=cost)
        standing = Standing(*[0] * len(Standing._fields))._replace(title=title)
        rows.append(Example(legibility, standing, cost < 1 and title > 0))
    weights = fit(rows)
    assert -weights["Legibility"]["bias"] / weights["Legibility"]["log_cost"] == pytest.approx(1, abs=0.1)
    assert weights["Standing"]["bias"] / weights["Standing"]["title"] == pytest.approx(0, abs=0.3)


def test_a_nameless_outline_is_taught_as_a_card_only_where_it_adds_a_face_up_one():
    named, blank, back, bare = (rectangle(50 + 120 * slot, 50, 150 + 120 * slot, 190) for slot in range(4))
    scene = Scene(
        np.zeros((300, 600, 3), np.uint8), [Card(named, "Zion"), Card(blank), Card(back, back=True)], []
    )
    outlines = [FoundCard(quad, 0.9) for quad in (named + 5, blank, back, bare)]
    taught = presence.examples(scene, [FoundCard(named, 0.9, "Zion"), *outlines])
    assert [each.right for each in taught if each.weight == 1] == [False, True, False, False]


@pytest.mark.training
def test_a_run_that_is_stopped_and_resumed_ends_as_one_that_is_not(tmp_path):
    torch = pytest.importorskip("torch", reason="needs the [train] extra")
    from companion.training.learning.run import Run
    from companion.training.spotter.__main__ import Spotting

    for seed in range(3):
        compose(Random(seed), load_material(), VIEWS["print"]).save(tmp_path / f"{seed}.jpg")
    subject = Spotting(tmp_path)
    for name, stretches in (("whole", [4]), ("resumed", [2, 2])):
        (tmp_path / name).mkdir()
        for steps in stretches:
            run = Run(subject, tmp_path / name, None, seed=0)
            for _ in range(steps):
                run.advance(0.003, 4)
            run.checkpoint()
    whole, resumed = (torch.load(tmp_path / name / "state.pt")["model"] for name in ("whole", "resumed"))
    assert all(torch.allclose(whole[name], resumed[name], atol=1e-5) for name in whole)
    exported = Model(subject.export(run.best_weights))
    assert exported(np.zeros((1, 3, 64, 96), np.float32)).shape == (1, CHANNELS, 16, 24)


@pytest.mark.training
def test_a_quantised_model_is_far_smaller_and_answers_nearly_alike(tmp_path):
    pytest.importorskip("torch", reason="needs the [train] extra")
    from companion.training.learning.quantising import quantise
    from companion.training.spotter.__main__ import Spotting

    scenes = [compose(Random(seed), load_material(), VIEWS["print"]) for seed in range(5)]
    for number, scene in enumerate(scenes):
        scene.save(tmp_path / f"{number}.jpg")
    unseen, *examples = (as_input(scene.pixels[None, :256, :256]) for scene in scenes)
    path = Spotting(tmp_path).export(Path(shutil.copy(MODELS / "spotter.pt", tmp_path)))
    exact, size = Model(path)(unseen.transpose(0, 3, 1, 2)), path.stat().st_size
    quantise(path, examples)
    assert path.stat().st_size < size / 3
    assert np.abs(Model(path)(unseen.transpose(0, 3, 1, 2)) - exact).mean() < 0.05 * exact.std()
