"""Whether "Glacier" may be the start of "Glacier Bay", by what stands around it."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from companion.vision.geometry import rectangle
from companion.vision.text.lexicon import Lexicon
from companion.vision.text.lines import TextLine
from companion.vision.text.title_place import TitlePlace
from companion.vision.text.title_rest import may_go_on
from companion.vision.text.title_search import Search, SeenTitle

TOP, FOOT = 100, 140


def line(top, height):
    return TextLine(rectangle(50, top, 250, top + height))


def goes_on(*, fillers=(), unread=(), covered_below=False, others=()):
    pixels = np.full((420, 300, 3), 60, np.uint8)
    pixels[FOOT:] = 250 if covered_below else 60
    own, lexicon = line(TOP, FOOT - TOP), Lexicon(["Glacier", "Glacier Bay"])
    search = Search(None, lexicon, pixels, rectangle(0, 0, 300, 420), [own, *fillers, *unread], 1.0)
    search.fillers += fillers
    title = SeenTitle(SimpleNamespace(name="Glacier", spelling="glacier"), (own,))
    usual = [replace(TitlePlace.of(title, search.card), name=name) for name in others]
    return may_go_on(search, title, unread, usual)


@pytest.mark.parametrize(("top", "room"), [(FOOT + 12, False), (FOOT + 28, True), (TOP - 20, True)])
def test_national_park_close_below_leaves_no_room_for_a_hidden_line(top, room):
    assert goes_on(fillers=[line(top, 16)], covered_below=True) is room


@pytest.mark.parametrize(("top", "may"), [(FOOT, True), (TOP - 40, False)])
def test_an_unread_line_counts_only_on_the_side_where_the_name_could_go_on(top, may):
    assert goes_on(unread=[line(top, 40)]) is may


@pytest.mark.parametrize(
    ("other", "may"), [("Canyonlands", True), ("Big Bend", True), ("Grand Teton", False)]
)
def test_titles_on_one_line_rule_out_a_second_only_if_one_is_as_long_and_could_wrap(other, may):
    assert goes_on(covered_below=True, others=["Zion", "Arches", other]) is may
