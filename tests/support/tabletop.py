"""What devices do at a table, for the tests of the server."""

import html
import re
from datetime import timedelta

from companion.box import clock
from companion.box.journal import results
from companion.box.table import games, held

YELLOWSTONE = "border:Grand Teton|Yellowstone"


def screen(device):
    response = device.get("/table")
    assert response.status_code == 200
    return html.unescape(response.text)


def headline(device):
    return re.search("<h1>(.*?)</h1>", screen(device))[1]


def reveal(phone, typed):
    phone.photograph(typed)
    assert phone.send("reveal").status_code == 200


def decide(device, box, how="accept"):
    return device.post(f"/table/{how}", data={"answer": [each.id for each in held.every(box)]})


def answer_as(device, owner, answers):
    return device.post(f"{owner.url}/checklist", data={"revision": owner.revision, **answers})


def challenge_as(device, owner, fact, answer):
    claim = owner.url.rsplit("/", 1)[1]
    return device.post(f"/own/challenge?claim={claim}", data={"fact": fact, "answer": answer})


def new_game(device, box):
    assert device.post("/table/new-game", data={"game": games.current(box).id}).status_code == 200


def journal(box):
    """Each result, oldest first, as its players' names with a star for a win."""
    entries = reversed(results.latest(box, 99))
    return [" ".join(seat.name + "*" * seat.won for seat in entry.played.seats) for entry in entries]


def pause(monkeypatch, length=clock.IDLE):
    """Let more than a sitting pass."""
    now = clock.now
    monkeypatch.setattr(clock, "now", lambda ahead=timedelta(): now(ahead + length + timedelta(minutes=2)))
