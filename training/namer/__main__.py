"""The training process that `companion train` and the page start: dataset, fine-tuning, comparison."""

import json
import math
import os
import pickle
import shutil
import signal
import sys
import threading
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

import click
from companion.training.namer.dataset import cut_out_faces, outlined, write_dataset
from companion.training.namer.finding import FinderLessons
from companion.training.namer.plateau import Plateau

from companion.app.teaching import decks, libraries
from companion.app.teaching.comparisons import judge
from companion.app.teaching.runs import DEFAULT_MINUTES, Phase, Progress, Run
from companion.box import Box
from companion.box.teaching import examples, namers
from companion.errors import BadInput
from companion.files import replacing
from companion.readers.hand.holder import HolderReader
from companion.vision.runtime import MODELS

if TYPE_CHECKING:
    from companion.training.learning.run import Run as Learning
    from companion.training.learning.run import Subject

FORMAT = 2
REPORT_SECONDS, SAVE_SECONDS = 1, 20
POLITENESS = 5  # added to the process's niceness, so that checking a journey meanwhile stays quick
SEED = 0
RATES = {"namer": 0.004, "finder": 0.0025}
# Where both are trained: the namer's share of the time, and the finder's batches for each of the namer's.
NAMING, FINDER_STEPS = 1 / 3, 0.5
# The finder's scenes are drawn beforehand, in about a tenth of its time, and each is then seen some 20 times.
SCENES_A_MINUTE, SCENES_A_STEP, SCENES = 100, 0.6, (50, 3000)


@dataclass(frozen=True)
class Plan:
    """What a run set out to do. It resumes with the same dataset, even if more has been taught since."""

    names: list[str]
    learned: list[tuple[str, str]]
    minutes: float
    steps: int | None
    finder: bool = False
    """Whether the finder is trained too, after the namer."""
    spent: dict[str, float] = field(default_factory=dict)
    """Seconds of training so far, for each model."""
    finished: list[str] = field(default_factory=list)
    """The models that have used their time, or stopped gaining."""
    format: int = FORMAT


@click.command()
@click.argument("box_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("deck")
@click.option("--minutes", type=float)
@click.option("--steps", type=int)
@click.option("--threads", type=int)
@click.option("--restart", is_flag=True)
@click.option("--install", is_flag=True)
def main(
    box_file: Path,
    deck: str,
    minutes: float | None,
    steps: int | None,
    threads: int | None,
    restart: bool,
    install: bool,
) -> None:
    interrupted = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: interrupted.set())
    if sys.platform != "win32":
        os.nice(POLITENESS)
    box = Box(box_file)
    run = Run(box, decks.called(box, deck))
    with run.held():
        try:
            if install and not libraries.present():
                run.report(Progress(Phase.INSTALLING))
                libraries.install(lambda share: run.report(Progress(Phase.INSTALLING, share)))
            _train(run, _plan(run, minutes, steps, restart), threads, interrupted)
        except Exception as error:
            cause = error.strerror if isinstance(error, OSError) else str(error).partition("\n")[0]
            more = "" if isinstance(error, BadInput) else f" There is more in {run.log}."
            run.report(Progress(Phase.FAILED, error=f"{(cause or type(error).__name__).rstrip('.')}.{more}"))
            raise


def _plan(run: Run, minutes: float | None, steps: int | None, restart: bool) -> Plan:
    plan = None if restart else _unfinished(run)
    if plan is None:
        run.report(Progress(Phase.PREPARING))
        _clear(run)
        written = write_dataset(run.box, run.deck, run.folder / "dataset", seed=SEED)
        lessons = _finder_lessons(run)
        plan = Plan(written.names, written.learned, DEFAULT_MINUTES, None, finder=bool(lessons.missed))
        if plan.finder:
            wanted = SCENES_A_STEP * steps if steps else SCENES_A_MINUTE * (minutes or plan.minutes)
            faces = [face for _, face in cut_out_faces(run.box, run.deck)]
            lessons.write_scenes(
                run.folder / "scenes", faces, int(min(max(wanted, SCENES[0]), SCENES[1])), SEED
            )
    if minutes or steps:
        plan = replace(plan, minutes=minutes or plan.minutes, steps=steps)
    _save(run, plan)
    return plan


def _finder_lessons(run: Run) -> FinderLessons:
    return FinderLessons(*(outlined(run.box, run.deck, test=test) for test in (False, True)))


def _save(run: Run, plan: Plan) -> None:
    with replacing(run.folder / "plan.json") as draft:
        draft.write_text(json.dumps(asdict(plan)), encoding="utf-8")


def _unfinished(run: Run) -> Plan | None:
    """The plan of an interrupted run, unless an example in it has been taken back."""
    try:
        plan = Plan(**json.loads((run.folder / "plan.json").read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return None
    taught = {(example.digest, example.name) for example in examples.taught(run.box, run.deck.key)}
    intact = plan.format == FORMAT and (run.folder / "dataset" / "data.yaml").exists()
    return plan if intact and set(map(tuple, plan.learned)) <= taught else None


def _train(run: Run, plan: Plan, threads: int | None, interrupted: threading.Event) -> None:
    # This comes first, since importing it keeps Ultralytics off the network.
    from companion.training.learning.run import Run as Learning  # isort: skip

    import torch
    from companion.training.finder.subject import Finding
    from companion.training.namer.crops import Crops
    from companion.training.namer.subject import Naming

    torch.set_num_threads(threads or torch.get_num_threads())
    torch.set_flush_denormal(True)
    number = {name: index for index, name in enumerate(plan.names)}
    ends = {number[one]: number[other] for one, other in run.deck.other_end.items() if one in number}
    naming = Naming(len(number), Crops(run.folder / "dataset", len(number), ends, SEED))
    subjects: list[tuple[Subject, Path | None]] = [(naming, None)]
    if plan.finder:
        # An odd shape's mirror image would be a second shape to learn.
        subjects.append((Finding(run.folder / "scenes", mirrored=0), MODELS / "finder.pt"))
    models = {}
    for subject, start in subjects:
        (folder := run.folder / subject.name).mkdir(exist_ok=True)
        try:
            learning = Learning(subject, folder, start, SEED)
        except (RuntimeError, EOFError, pickle.UnpicklingError):  # a power cut has damaged its state
            shutil.rmtree(folder)
            folder.mkdir()
            learning = Learning(subject, folder, start, SEED)
        if not learning.step:
            plan.spent[subject.name] = 0
            plan.finished[:] = set(plan.finished) - {subject.name}
        if subject.name not in plan.finished and not _learn(run, plan, subject.name, learning, interrupted):
            return None
        models[subject.name] = learning.exported()
    run.report(Progress(Phase.COMPARING, 1))
    finder = models["finder"] if plan.finder and _finder_lessons(run).gains(models["finder"]) else None
    namer = namers.add(run.box, run.deck.key, models["namer"], plan.names, plan.learned, finder)
    run.report(Progress(Phase.COMPARING, 1, namer=namer.id))
    _clear(run)
    judge(run.box, run.deck, HolderReader(), namer)
    return run.report(Progress(Phase.DONE, 1, namer=namer.id))


def _learn(run: Run, plan: Plan, name: str, learning: "Learning", interrupted: threading.Event) -> bool:
    """Train one model in its share of the time that is left. False if it was paused."""
    naming, second = NAMING if plan.finder else 1, name == "finder"
    before, part = (naming, 1 - naming) if second else (0, naming)
    left = 60 * plan.minutes - second * plan.spent["namer"]
    allowed, plateau = max(1, left * part / (1 - before)), Plateau()
    steps = plan.steps and plan.steps * (FINDER_STEPS if second else 1)
    reported, saved = 0.0, monotonic()

    def done() -> float:
        return learning.step / steps if steps else plateau.hastened(plan.spent[name] / allowed)

    def save() -> None:
        learning.save()
        _save(run, plan)

    while (share := done()) < 1:
        began, whole = monotonic(), before + share * part
        seconds = plan.spent[name] / (share * part) * (1 - whole) if share else 0
        if interrupted.is_set() or run.asked_to_stop:
            save()
            run.report(Progress(Phase.PAUSED, whole, seconds))
            return False
        if share and began - reported > REPORT_SECONDS:
            run.report(Progress(Phase.TRAINING, whole, seconds, learning.device))
            reported = began
        if began - saved > SAVE_SECONDS:
            save()
            saved = began
        plateau.note(learning.advance(RATES[name], learning.step / share if share else math.inf))
        # A laptop that slept in the middle of a step has not spent its budget.
        plan.spent[name] += min(monotonic() - began, SAVE_SECONDS)
    if not plan.steps:  # which may be raised when it is resumed
        plan.finished.append(name)
    save()
    print(f"The {name} took {learning.step} steps in {plan.spent[name]:.0f} seconds.", flush=True)
    return True


def _clear(run: Run) -> None:
    for name in ("plan.json", "checkpoint.pt"):  # the second is from a run of format 1
        (run.folder / name).unlink(missing_ok=True)
    for name in ("dataset", "scenes", *RATES):
        shutil.rmtree(run.folder / name, ignore_errors=True)


if __name__ == "__main__":
    main()
