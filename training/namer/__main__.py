"""The training process that `companion train` and the page start: dataset, fine-tuning, comparison."""

import json
import os
import shutil
import signal
import sys
import threading
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from time import monotonic

import click
from companion.training.namer.plateau import Plateau

from companion.app.teaching import decks, libraries
from companion.app.teaching.runs import DEFAULT_MINUTES, Phase, Progress, Run
from companion.box import Box
from companion.box.teaching import examples, namers
from companion.errors import BadInput

FORMAT = 1
REPORT_SECONDS, SAVE_SECONDS = 1, 20
POLITENESS = 5  # added to the process's niceness, so that checking a journey meanwhile stays quick
SEED = 0


@dataclass(frozen=True)
class Plan:
    """What a run set out to do. It resumes with the same dataset, even if more has been taught since."""

    names: list[str]
    learned: list[tuple[str, str]]
    minutes: float
    steps: int | None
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
    from companion.training.namer.dataset import write_dataset

    plan = None if restart else _unfinished(run)
    if plan is None:
        run.report(Progress(Phase.PREPARING))
        _clear(run)
        written = write_dataset(run.box, run.deck, run.folder / "dataset", seed=SEED)
        plan = Plan(written.names, written.learned, DEFAULT_MINUTES, None)
    if minutes or steps:
        plan = replace(plan, minutes=minutes or plan.minutes, steps=steps)
    (run.folder / "plan.json").write_text(json.dumps(asdict(plan)), encoding="utf-8")
    return plan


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
    from companion.training.namer.crops import Crops
    from companion.training.namer.fit import Fitting

    from companion.app.teaching.comparisons import judge
    from companion.readers.hand.holder import HolderReader

    number = {name: index for index, name in enumerate(plan.names)}
    ends = {number[one]: number[other] for one, other in run.deck.other_end.items() if one in number}
    fitting = Fitting(len(number), Crops(run.folder / "dataset", len(number), ends, SEED), SEED, threads)
    checkpoint = run.folder / "checkpoint.pt"
    fitting.resume(checkpoint)
    reported, saved, plateau = 0.0, monotonic(), Plateau()

    def done() -> float:
        return (
            fitting.steps / plan.steps
            if plan.steps
            else plateau.hastened(fitting.seconds / (60 * plan.minutes))
        )

    while (share := done()) < 1:
        began = monotonic()
        left = fitting.seconds * (1 - share) / share if share else 0
        if interrupted.is_set() or run.asked_to_stop:
            fitting.save(checkpoint)
            return run.report(Progress(Phase.PAUSED, share, left))
        if share and began - reported > REPORT_SECONDS:
            run.report(Progress(Phase.TRAINING, share, left, fitting.device))
            reported = began
        if began - saved > SAVE_SECONDS:
            fitting.save(checkpoint)
            saved = began
        plateau.note(fitting.step(share))
        # A laptop that slept in the middle of a step has not spent its budget.
        fitting.seconds += min(monotonic() - began, SAVE_SECONDS)
    fitting.save(checkpoint)
    run.report(Progress(Phase.COMPARING, 1))
    namer = namers.add(run.box, run.deck.key, fitting.exported(), plan.names, plan.learned)
    run.report(Progress(Phase.COMPARING, 1, namer=namer.id))
    _clear(run)
    judge(run.box, run.deck, HolderReader(), namer)
    return run.report(Progress(Phase.DONE, 1, namer=namer.id))


def _clear(run: Run) -> None:
    for name in ("plan.json", "checkpoint.pt"):
        (run.folder / name).unlink(missing_ok=True)
    shutil.rmtree(run.folder / "dataset", ignore_errors=True)


if __name__ == "__main__":
    main()
