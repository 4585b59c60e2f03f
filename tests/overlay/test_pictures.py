import io
import re
from importlib import resources
from xml.etree.ElementTree import fromstring

import pytest
from journeys import BROKEN, OPEN, WIN, alike, border, colour, days, judge, padded
from PIL import Image, ImageColor

from companion.overlay.inks import INKS, tints
from companion.overlay.markup import serialised
from companion.overlay.png import WIDTH_PX, reveal_png
from companion.overlay.poster import poster
from companion.overlay.svg import reveal_svg
from companion.ten_days import PARKS, Board, Day, check


def drawn(typed, *facts, **options):
    return fromstring(reveal_svg(judge(typed, *facts), Board(facts), **options))


def having(root, name):
    return [element for element in root.iter() if name in element.get("class", "").split()]


def words(element):
    return " ".join(element.itertext())


def states(root):
    return [hop.get("data-state") for hop in having(root, "rv-hop")]


def faults(root):
    return having(having(root, "rv-route")[0], "rv-fault")


def look(hop):
    return frozenset((path.get("stroke"), path.get("stroke-width")) for path in hop.iter() if path.get("d"))


def test_each_park_is_a_stop_with_its_day():
    stops = having(drawn(WIN), "rv-stop")
    assert [words(stop) for stop in stops] == ["1", "2", "4", "5", "7", "8", "10"]


def test_each_way_to_travel_has_its_own_look_and_is_in_the_key():
    root = drawn(WIN)
    looks = {hop.get("data-by"): look(hop) for hop in having(root, "rv-hop")}
    assert len(set(looks.values())) == 4
    assert all(by.title() in words(having(root, "rv-legend")[0]) for by in looks)


def test_only_an_open_trail_is_dashed():
    root = drawn(OPEN.replace("Yellowstone", "Arches"))
    trails = [hop for hop in having(root, "rv-hop") if hop.get("data-by") == "foot"]
    assert [any(p.get("stroke-dasharray") for p in hop.iter()) for hop in trails] == [True, False, False]
    assert "Not confirmed" in words(root)
    assert not faults(root)


def test_a_broken_leg_is_marked_and_no_other():
    root = drawn(BROKEN)
    assert states(root) == ["broken"] + ["connected"] * 5
    assert len(faults(root)) == 1


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        (WIN, 0),
        (padded("airplane"), 1),
        (WIN.replace("airplane, Congaree", "Channel Islands, airplane"), 3),  # and twice one card
        (WIN.replace("Yosemite", "airplane"), 1),
        (WIN.replace("Wind Cave", "Grand Teton"), 1),
        (WIN.replace("Wind Cave", "Acadia?"), 0),
        (WIN.replace("Wind Cave", "airplane?"), 0),
        (WIN.replace("Yosemite", "?"), 0),
    ],
)
def test_every_sure_fault_is_marked_and_no_doubtful_one(typed, count):
    assert len(faults(drawn(typed))) == count


@pytest.mark.parametrize(
    "cards",
    [
        [],
        ["Zion"],
        [None] * 10,
        ["pacific"] * 10,
        ["Zion"] * 10,
        ["Acadia", "pacific"] * 5 + ["Virgin Islands"],
        ["Denali", "atlantic", "Denali", "pacific", "Denali", "airplane", "Denali", "motorhome", "Denali"],
        list(PARKS)[:25],
    ],
    ids=lambda cards: f"{len(cards)} from {cards[:1]}",
)
def test_any_hand_is_drawn_with_all_its_days(cards):
    verdict = check([Day(card) for card in cards], Board())
    root = fromstring(reveal_svg(verdict, Board()))
    assert len(having(root, "rv-stop")) + sum(leg.end - leg.start - 1 for leg in verdict.legs) == len(cards)
    assert not re.search(r"\b(nan|inf)\b", serialised(root))
    assert len(re.findall(r"DAY \d+", words(poster(verdict, Board(), sample=False)))) == len(cards)


def test_the_picture_needs_nothing_that_a_strict_policy_forbids():
    for element in drawn(BROKEN, sample=True).iter():
        assert not element.tag.endswith(("style", "script", "image"))
        assert not any(name == "style" or name.startswith("on") for name in element.attrib)


def test_a_colour_word_stays_text():
    root = drawn(WIN, colour("Zion", '<b>"&'))
    assert '<b>"&' in words(having(root, "rv-legend")[0])


def test_only_known_colours_are_painted_and_each_has_a_texture():
    root = drawn(WIN, colour("Zion", "red"), alike("Zion", "Arches"))
    fills = {part.get("data-park"): part.get("fill") for part in root.iter() if part.get("data-park")}
    assert set(fills) == {"Zion", "Arches", "Kenai Fjords", "Great Smoky Mountains"}
    assert fills["Zion"] == fills["Arches"] != fills["Kenai Fjords"]


def test_any_five_words_get_five_tints_and_textures():
    found = tints(["green", "dusty green", "rot", "#1", "sky blue"])
    assert len({tint.colour for tint in found.values()}) == 5
    assert len({tint.texture for tint in found.values()}) == 5
    red, green, blue = ImageColor.getrgb(found["sky blue"].colour)
    assert blue > green > red


def test_the_plain_colour_word_keeps_its_colour():
    assert tints(["dusty green", "green"])["green"].colour == tints(["green"])["green"].colour


def test_a_border_is_dotted_until_it_is_known():
    before, after = drawn(WIN), drawn(WIN, border("Zion", "Bryce Canyon"))
    assert having(before, "rv-guess")[0].get("stroke-dasharray")
    assert len(having(after, "rv-known")[0].get("d")) > len(having(before, "rv-known")[0].get("d"))
    assert "Estimated" in words(before)


def test_a_sample_says_so():
    assert "SAMPLE" in words(drawn(WIN, sample=True))
    assert "SAMPLE" not in words(drawn(WIN))


def test_the_poster_has_the_verdict_the_days_and_the_reason():
    verdict = judge(BROKEN)
    printed = words(poster(verdict, Board(), sample=False))
    assert "JOURNEY BROKEN" in printed
    assert verdict.problems[0].reason in printed
    assert re.search("DAY 1 Acadia.*DAY 3 Motorhome.*DAY 10 Congaree", printed)


def test_the_png_shows_the_route_and_its_lettering():
    picture = Image.open(io.BytesIO(reveal_png(check(days(WIN), Board()), Board()))).convert("RGB")
    assert picture.width == WIDTH_PX
    counts = {rgb: count for count, rgb in picture.getcolors(1 << 24)}
    # Only lettering is in `ink`, so without the fonts there would be none.
    for ink in ("foot", "motorhome", "airplane", "boat", "ink"):
        assert counts.get(ImageColor.getrgb(INKS[ink]), 0) > 200, ink


def test_every_ink_but_gold_has_a_colour_for_the_night():
    css = (resources.files("companion.web") / "static/reveal.css").read_text(encoding="utf-8")
    assert set(re.findall(r"\.rv-fill-([\w-]+)", css)) == set(INKS) - {"gold", "on-gold"}
