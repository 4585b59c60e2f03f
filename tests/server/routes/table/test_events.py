"""The event streams: what wakes them, and what frees their threads."""

import pytest
from journeys import WIN, border

from companion.box import open_box
from companion.server.http import invitation
from companion.server.routes.table import pulse
from companion.server.routes.table.pulse import Pulse


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(pulse, "POLL_SECONDS", 0.01)


def revision(events):
    return next(events).split(b"data: ")[1]


def opened(beating, device):
    events = beating.stream(device, lambda: True)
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
        invitation.renew(box)
        assert list(response.response) == []
    assert phone.get("/events").status_code == 403


def test_a_quiet_stream_repeats_itself_and_ends_in_time(monkeypatch):
    monkeypatch.setattr(pulse, "HEARTBEAT_SECONDS", 0)
    beating = Pulse(lambda: "same")
    events = opened(beating, "ann")
    assert next(events) == "data: same\n\n"
    monkeypatch.setattr(pulse, "LIFE_SECONDS", 0)
    assert (list(events), beating.streams) == ([], 0)


def test_past_the_cap_a_browser_is_told_the_revision_and_polls():
    beating = Pulse(lambda: "now")
    streams = [opened(beating, str(device)) for device in range(pulse.MOST_STREAMS)]
    assert list(beating.stream("late", lambda: True)) == ["retry: 2000\ndata: now\n\n"]
    streams.pop().close()
    streams.append(opened(beating, "late"))
    assert beating.streams == pulse.MOST_STREAMS


def test_a_device_that_keeps_reconnecting_loses_its_oldest_stream():
    beating = Pulse(lambda: "now")
    oldest, *rest = [opened(beating, "ann") for _ in range(pulse.STREAMS_PER_DEVICE + 1)]
    assert (list(oldest), beating.streams) == ([], len(rest))
