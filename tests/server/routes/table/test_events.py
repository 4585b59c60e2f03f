"""The event streams: what wakes them, and what frees their threads."""

import pytest
from journeys import WIN, border

from companion.app.table import join_link
from companion.box import open_box
from companion.server.routes.table import revision_feed
from companion.server.routes.table.revision_feed import RevisionFeed


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(revision_feed, "POLL_SECONDS", 0.01)


def revision(events):
    return next(events).split(b"data: ")[1]


def opened(feed, device):
    events = feed.stream(device, lambda: True)
    next(events)
    return events


def test_a_reveal_and_a_change_from_the_command_line_each_bring_a_new_revision(phone):
    with phone.get("/events") as response:
        seen = [revision(response.response)]
        phone.photograph(WIN)
        phone.send("reveal")
        seen.append(revision(response.response))
        open_box().record([border("Zion", "Arches")])
        seen.append(revision(response.response))
    assert len(set(seen)) == 3
    assert f'data-revision="{seen[-1].decode().strip()}"' in phone.get("/table").text


def test_a_stream_ends_when_the_join_link_is_renewed(phone, box):
    with phone.get("/events") as response:
        next(response.response)
        join_link.renew(box)
        assert list(response.response) == []
    assert phone.get("/events").status_code == 403


def test_a_quiet_stream_repeats_itself_and_ends_in_time(monkeypatch):
    monkeypatch.setattr(revision_feed, "HEARTBEAT_SECONDS", 0)
    feed = RevisionFeed(lambda: "same")
    events = opened(feed, "ann")
    assert next(events) == "data: same\n\n"
    monkeypatch.setattr(revision_feed, "LIFE_SECONDS", 0)
    assert (list(events), feed.streams) == ([], 0)


def test_past_the_cap_a_browser_is_told_the_revision_and_polls():
    feed = RevisionFeed(lambda: "now")
    streams = [opened(feed, str(device)) for device in range(revision_feed.MOST_STREAMS)]
    assert list(feed.stream("late", lambda: True)) == ["retry: 2000\ndata: now\n\n"]
    streams.pop().close()
    streams.append(opened(feed, "late"))
    assert feed.streams == revision_feed.MOST_STREAMS


def test_a_device_that_keeps_reconnecting_loses_its_oldest_stream():
    feed = RevisionFeed(lambda: "now")
    oldest, *rest = [opened(feed, "ann") for _ in range(revision_feed.STREAMS_PER_DEVICE + 1)]
    assert (list(oldest), feed.streams) == ([], len(rest))
