"""A box with many pictures does no more work than each job needs."""

import re

from serving import ScriptedReader, new_app, open_queue
from taught import SOME, alone, picture, teach

from companion.app.teaching import knowledge, lessons
from companion.app.teaching.decks import TEN_DAYS
from companion.box.teaching import examples


def test_a_new_picture_is_the_only_one_that_is_prepared(box, monkeypatch):
    teach(box, SOME[1:])
    knowledge.knowledge(box, TEN_DAYS)
    decoded, decode = [], knowledge.decode
    monkeypatch.setattr(
        knowledge, "decode", lambda jpeg, side: decoded.append(jpeg) or decode(jpeg, side=side)
    )
    lessons.add_references(box, TEN_DAYS, [("Zion", picture("Zion") ^ 1)])  # in no other test's cache
    known = knowledge.knowledge(box, TEN_DAYS).examples
    assert decoded == [examples.picture(box, examples.taught(box, TEN_DAYS.key)[-1])]
    for name in ("Zion", "Arches"):
        pixels, (card,) = alone(picture(name))
        assert known.identify(pixels, card).name == name


def test_a_renamed_picture_that_was_prepared_before_goes_by_its_new_name(box):
    first, *_ = teach(box)
    knowledge.knowledge(box, TEN_DAYS)
    examples.rename(box, first, "Olympic")
    pixels, (card,) = alone(picture(first.name))
    assert knowledge.knowledge(box, TEN_DAYS).examples.identify(pixels, card).name == "Olympic"


def test_the_gallery_comes_in_pages_and_a_deletion_returns_to_its_own(box, monkeypatch):
    monkeypatch.setattr("companion.app.teaching.gallery.PAGE", 4)
    taught, client = teach(box), new_app(open_queue(ScriptedReader()))[0].test_client()
    pages = [client.get(f"/own/teach/cards?page={page}").text for page in (1, 2, 3)]
    shown = [list(map(int, re.findall(r'href="/own/teach/cards/(\d+)"', page))) for page in pages]
    assert sorted(key for keys in shown for key in keys) == [each.id for each in taught]
    assert [("Previous page" in page, "Next page" in page) for page in pages] == [
        (False, True),
        (True, True),
        (True, False),
    ]
    assert (
        client.post(f"/own/teach/cards/{shown[2][0]}/delete").json["url"]
        == "/own/teach/cards?page=3&deleted=1"
    )
    assert "Page 2 of 2" in client.get("/own/teach/cards?page=3").text
