"""The server is killed while it takes answers, imports and lessons. COMPANION_KILLS says how often."""

import os
import random
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from itertools import combinations, count

import numpy as np
from apart import Client, server
from journeys import border
from serving import FIVE_UNKNOWN, jpeg

from companion.app.sharing import shared_box
from companion.app.teaching import lessons
from companion.app.teaching.decks import TEN_DAYS
from companion.box import open_box
from companion.box.teaching import examples
from companion.files import digest_of
from companion.ten_days import PARKS, Board

KILLS = int(os.environ.get("COMPANION_KILLS", 8))
DECK = TEN_DAYS.key
ANSWERS = {"border:Bryce Canyon|Zion": "yes", "between:Arches|Capitol Reef": "Canyonlands"}
ANSWERED = {
    border("Zion", "Bryce Canyon"),
    border("Arches", "Canyonlands"),
    border("Canyonlands", "Capitol Reef"),
}
UNRELATED = [
    pair
    for pair in combinations([park for park in PARKS if park not in FIVE_UNKNOWN + "Canyonlands"], 2)
    if Board().borders(*pair).holds is not True
]


class Work:
    """A sequence of changes, with what the box must show of it after each."""

    def __init__(self, client, folder):
        self.client, self.folder, self.numbers = client, folder, count()
        self.acknowledged = 0
        self.may_show = [self.shown(open_box())]

    def change(self, after, path, fields=None):
        self.may_show.append(after)
        url = self.client.post(path, fields)
        self.may_show, self.acknowledged = [after], self.acknowledged + 1
        return url

    def go_on(self, stop):
        with suppress(OSError, HTTPException):  # the server is gone; a refusal is not forgiven
            while not stop.is_set():
                self.once(self.may_show[0])

    def verify(self, box):
        shown = self.shown(box)
        assert shown in self.may_show
        self.may_show = [shown]


class Answering(Work):
    def shown(self, box):
        """The steps in the history, and the facts in force."""
        steps = [step for step in box.history() if ANSWERED.intersection(step.facts)]
        return len(steps), ANSWERED.intersection(box.board().answers.values())

    def once(self, now):
        steps, facts = now
        for step in open_box().history() if facts else ():
            if not step.undone and ANSWERED.intersection(step.facts):
                facts = facts - set(step.facts)
                self.change((steps, facts), "/own/answers/undo", {"step": step.id})
        claim = self.client.post("/own/claims").partition("/days")[0]
        self.client.post(f"{claim}/typed", {"revision": 1, "days": FIVE_UNKNOWN})
        self.change((steps + len(ANSWERS), ANSWERED), f"{claim}/checklist", {"revision": 2, **ANSWERS})


class Importing(Work):
    def shown(self, box):
        """The facts and the pictures that came in shared boxes."""
        facts = set(box.board().answers.values()) - ANSWERED
        return facts, {digest_of(examples.picture(box, each)) for each in examples.taught(box, DECK)}

    def once(self, now):
        number = next(self.numbers)
        theirs = open_box(folder=self.folder / str(number))
        with theirs.transaction():
            theirs.record([border(*UNRELATED[number % len(UNRELATED)], False)])
            noise = np.random.default_rng(number).integers(0, 256, (4, 90, 60, 3), np.uint8)
            lessons.add_references(theirs, TEN_DAYS, [("Denali", each) for each in noise])
        facts, pictures = self.shown(theirs)
        url = self.client.post("/own/teach/imports", {"file": shared_box.export(theirs)[0]})
        self.change((now[0] | facts, now[1] | pictures), url)


class Teaching(Work):
    def shown(self, box):
        """For each photo: whether it is confirmed, its cards, and its sure cards."""
        return [
            (lesson.confirmed, len(lesson.cards), sum(card.sure for card in lesson.cards))
            for lesson in examples.lessons(box, DECK)
        ]

    def once(self, now):
        photo = jpeg(comment=str(next(self.numbers)))
        url = self.change([*now, (False, 10, 9)], "/own/teach/photos?test=1", {"photo": photo})
        self.change([*now, (True, 10, 10)], url)


def test_a_killed_server_keeps_every_acknowledged_change_and_no_half_of_one(companion_home, tmp_path):
    luck, client, mid_write = random.Random(8), Client(), 0
    works = [kind(client, tmp_path / "others") for kind in (Answering, Importing, Teaching)]
    journal = companion_home / "box.sqlite-journal"
    for kill in range(KILLS + 1):
        stop = threading.Event()
        with ThreadPoolExecutor(len(works)) as pool:
            with server(companion_home, client):
                client.get("/")
                verify(works)  # the new server has been the first to open what the last one left
                if kill == KILLS:
                    break
                busy = [pool.submit(work.go_on, stop) for work in works]
                wait_for_changes(works, luck.randrange(1, 8), busy)
                time.sleep(luck.random() / 20)
                if kill % 4:  # most kills are aimed at an open transaction
                    wait_for(journal.exists, busy)
                    time.sleep(luck.random() / 500)
            stop.set()
            mid_write += journal.exists()
        for each in busy:
            each.result()
    counts = {type(work).__name__: work.acknowledged for work in works}
    print(f"{KILLS} kills, {mid_write} of them in a write; acknowledged: {counts}")
    assert mid_write and all(counts.values())


def wait_for_changes(works, more, busy):
    least = sum(work.acknowledged for work in works) + more
    wait_for(lambda: sum(work.acknowledged for work in works) >= least, busy)


def wait_for(condition, busy):
    deadline = time.monotonic() + 60
    while not condition():
        assert not [each.result() for each in busy if each.done()] and time.monotonic() < deadline
        time.sleep(0.0005)


def verify(works):
    box = open_box()
    with box.reading():
        for work in works:
            work.verify(box)
    with closing(sqlite3.connect(box.path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []


def test_the_command_line_and_the_server_write_at_once(companion_home, tmp_path):
    client, stop, parks = Client(), threading.Event(), ("Denali", "Katmai", "Olympic")
    works = [kind(client, tmp_path) for kind in (Answering, Teaching)]
    with ThreadPoolExecutor(len(works)) as pool, server(companion_home, client):
        client.get("/")
        busy = [pool.submit(work.go_on, stop) for work in works]
        for park in parks:
            (file := tmp_path / f"{park}.csv").write_text(f"park,colour\n{park},mauve\n")
            subprocess.run([sys.executable, "-m", "companion", "map", "import", file], check=True)
        wait_for(lambda: all(work.acknowledged for work in works), busy)
        stop.set()
        for each in busy:
            each.result()
        assert "mauve" in client.get("/own/challenge?fact=colour:Olympic")
    verify(works)
    assert [open_box().board().colour(park) for park in parks] == ["mauve"] * 3
