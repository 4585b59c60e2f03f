"""What the release's manual offers to programs is still there. CHANGELOG.md names any exception."""

import inspect
import pkgutil
import re
import subprocess
import sys

import pytest
from serving import HOST, ScriptedReader, new_app, open_queue

from companion.cli import companion

COMMANDS = {
    "box export": "",
    "box import": "--yes",
    "check": "--days --file --overlay",
    "coach": "--days --drawn --discards",
    "dataset export": "--deck --scenes --seed",
    "demo": "--overlay",
    "doctor": "--host --port",
    "invite": "--renew",
    "map export": "",
    "map history": "",
    "map import": "",
    "map photo": "--remove",
    "map undo": "",
    "model compare": "--deck",
    "model list": "--deck",
    "model rollback": "--deck",
    "printout": "",
    "read": "--names --references",
    "score": "--journey --scrapbook --opponent-journey --opponent-scrapbook --busts --opponent-busts --solo "
    "--discards-score --must-outlast",
    "serve": "--host --port --https --name",
    "teach": "--names --references --deck --test --yes",
    "train": "--deck --minutes --steps --threads --restart --demo",
}
EXPORTED = {
    "ten_days": "CARDS DAYS OCEANS PARKS STOCK TRANSPORTS Asks Board Contradiction Day Fact Finding Leg "
    "Option Outcome Park Problem Question Rule Source Status Topic Travel Verdict challenge check find_card "
    "find_park parse_journey title",
    "death_valley": "DECK_SIZE Ability Asks Bust Card Deck Hazard Line Odds Placed Question Result Row Score "
    "Solo Source Spot Tableau Winner bust_odds describe find_bust name_key parse_ability score shipped_cards",
}
PARAMETERS = {
    "ten_days.lookup:ways": "a b board",
    "ten_days.shortest:shortest": "a b board",
    "box:open_box": "sample folder",
    "box:Box.board": "self",
    "box:Box.record": "self facts label yielding",
    "app.reveals:svg": "box verdict",
    "app.reveals:png": "box verdict",
    "app.reveals:board": "box marks link label",
    "readers.board:read_board": "photo ocr",
    "readers.board:survey": "picture pins",
    "readers.tableau:TableauReader": "reader",
    "readers.tableau:TableauReader.read": "self photo known_names",
    "readers.tableau:TableauReader.read_card": "self photo known_names",
    "dataset.cards:face": "card width design",
    "dataset.staging:photograph": "cards rows first_day seed",
    "dataset.valley.table:photograph": "players face_up deck discards setting seed",
    "training.holders:generate": "out count seed fonts material",
}
PROGRAMS = (
    "dataset",
    "dataset.valley",
    "training.holders",
    "training.tableaux",
    "training.estimate_map",
    "training.benchmark.taught",
)
IN_A_BOX = ("teach", "lookup?from=Zion&to=Arches", "rules/ten-days", "rules/death-valley")
PAGES = (
    *("/healthz", "/https", "/table", "/events", "/static/reveal.css", "/static/fonts.css"),
    *(f"/{box}/{page}" for box in ("own", "sample") for page in IN_A_BOX),
)


def named(name):
    return pkgutil.resolve_name(f"companion.{name}")


@pytest.mark.parametrize(("words", "flags"), COMMANDS.items())
def test_a_command_keeps_its_flags(words, flags):
    command = companion
    for word in words.split():
        command = command.get_command(None, word)
    assert {flag for each in command.params for flag in each.opts} >= {"--json", "--sample", *flags.split()}


def test_the_package_runs_as_the_command():
    done = subprocess.run([sys.executable, "-m", "companion", "--version"], capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.startswith("companion, version")


@pytest.mark.parametrize(("package", "names"), EXPORTED.items(), ids=list(EXPORTED))
def test_the_rules_export_their_names(package, names):
    module = named(package)
    assert set(names.split()) <= set(module.__all__) <= set(dir(module))


@pytest.mark.parametrize(("name", "parameters"), PARAMETERS.items())
def test_a_function_keeps_its_parameters_and_needs_no_more(name, parameters):
    now, then = inspect.signature(named(name)), parameters.split()
    assert list(now.parameters)[: len(then)] == then
    now.bind(*(None for each in then if now.parameters[each].default is inspect.Parameter.empty))


def test_the_error_and_the_sample_editions_files():
    sample = named("dataset.sample")
    assert issubclass(named("errors:BadInput"), Exception)
    assert sample.JOURNEYS.keys() == sample.PHOTOS.keys() >= {"win", "near-miss"}
    assert all(path.is_file() for path in (sample.MAP, *sample.PHOTOS.values()))


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_module_can_be_run(program):
    module = named(program)
    if hasattr(module, "__path__"):
        assert "__main__" in [each.name for each in pkgutil.iter_modules(module.__path__)]
    else:
        assert 'if __name__ == "__main__":' in inspect.getsource(module)


def test_the_routes_answer_a_client_that_opened_the_join_link():
    app, link = new_app(open_queue(ScriptedReader()))
    app.config["SERVER_NAME"] = f"{HOST}:8063"
    client = app.test_client()
    client.environ_base["REMOTE_ADDR"] = "192.168.1.77"
    assert "/?token=" in link and client.get(link, follow_redirects=True).status_code == 200
    for page in PAGES:
        with client.get(page) as response:
            assert response.status_code == 200, page
    for route in ("/api/check", "/api/score"):
        refusal = client.post(route)
        assert (refusal.status_code, list(refusal.json)) == (400, ["error"])
    with client.get("/static/reveal.js") as script:
        assert re.search(r"export (async )?function playReveal\(", script.text)
