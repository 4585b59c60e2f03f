"""`companion doctor`."""

from collections.abc import Callable
from dataclasses import asdict
from importlib import import_module

import click

from companion.app.laptop.checkup import REINSTALL, Diagnosis, Health, check_models, check_store
from companion.box.home import store_path
from companion.cli.options import emit, one_line, wants_sample

FAULTY = 1


@click.command()
@click.option("--host", default="0.0.0.0", help="As for `companion serve`.")
@click.option("--port", type=click.IntRange(0, 65535), help="As for `companion serve`.")
@click.pass_context
def doctor(context: click.Context, host: str, port: int | None) -> None:
    """Check the models, the store, the port and the LAN address. It changes nothing.

    The exit status is 1 if there is a fault.
    """
    sample, network = wants_sample(), "companion.server.http.checkup"
    found = {
        "models": _tried(check_models),
        "store": _tried(lambda: check_store(store_path(sample))),
        "port": _tried(lambda: import_module(network).check_port(host, port)),
        "address": _tried(lambda: import_module(network).check_address(host)),
    }
    ok = all(each.status is not Health.FAULT for each in found.values())
    lines = []
    for subject, each in found.items():
        lines.append(f"{subject.capitalize():8} {each.status:8} {one_line(each.text)}")
        lines += [f"{'':17} {one_line(each.advice)}"] * bool(each.advice)
    checks = {subject: asdict(each) for subject, each in found.items()}
    emit({"ok": ok, **checks, "sample": sample}, "\n".join(lines))
    context.exit(0 if ok else FAULTY)


def _tried(check: Callable[[], Diagnosis]) -> Diagnosis:
    """A library that does not load is a finding too, and the other checks go on."""
    try:
        return check()
    except (ImportError, OSError) as error:
        windows = " On Windows, install Microsoft's Visual C++ Redistributable." * ("DLL" in str(error))
        return Diagnosis(Health.FAULT, f"The check could not run: {error}", REINSTALL + windows)
