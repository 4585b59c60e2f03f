from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from journeys import WIN, judge, padded
from shapely import LineString, Polygon, union_all

from companion.overlay.chart import drawn_chart
from companion.overlay.itinerary import itinerary
from companion.overlay.plane import Polyline, Rect
from companion.overlay.poster import MARKS
from companion.overlay.route import lay_out
from companion.ten_days import CARDS, OCEANS, PARKS, TRANSPORTS, Board, Day, check

UTAH = [name for name, park in PARKS.items() if park.state == "Utah"]
ALASKA = [name for name, park in PARKS.items() if park.state == "Alaska"]
CHART = drawn_chart()


def laid_out(verdict, scale=1, chart=CHART):
    return lay_out(*itinerary(verdict, Board()), chart, scale)


def hands(crowd):
    rest = st.sampled_from(CARDS) | st.sampled_from([*TRANSPORTS, *crowd, None])
    others = st.lists(rest, min_size=10 - len(crowd), max_size=10 - len(crowd))
    return others.flatmap(lambda cards: st.permutations([*crowd, *cards]))


@settings(max_examples=80)
@given(hands(UTAH) | hands(ALASKA) | hands(WIN.split(", ")[:1]), st.sampled_from([1, MARKS]))
def test_names_touch_no_name_pin_or_edge(cards, scale):
    route = laid_out(check([Day(card) for card in cards], Board()), scale)
    assert {day for day, card in enumerate(cards, 1) if card in PARKS} <= set(route.labels)
    boxes = [label.box for label in route.labels.values()]
    stops = [pin.disc for pin in route.pins]
    marks = [disc for way in route.ways for disc in (way.badge, way.via) if disc and disc not in stops]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert not any(disc.touches(box) for disc in stops + marks for box in boxes)
    assert all(CHART.sheet.encloses(box) for box in boxes)
    assert all(a.gap(b) > 0 for a, b in combinations(stops, 2))
    assert all(abs(mark.centre - stop.centre) > 1.5 * stop.radius for mark in marks for stop in stops)
    assert all(CHART.sheet.grown(-disc.radius).has(disc.centre) for disc in stops)


def test_a_name_that_stands_away_from_its_stop_says_its_day():
    route = laid_out(judge(", ".join([*UTAH, "Mesa Verde, Grand Canyon, Great Basin, airplane, Acadia"])))
    led = {day: label for day, label in route.labels.items() if label.leader}
    assert led
    assert all(label.lines[0].startswith(f"{day}.") for day, label in led.items())


def test_a_motorhome_drives_through_its_third_park():
    route = laid_out(judge(WIN))
    drive = route.ways[1]
    assert drive.via.centre in drive.line.points
    assert abs(drive.via.centre - route.view(CHART.pin("Great Basin"))) < 40
    assert " ".join(route.labels[3].lines) == "via Great Basin"


def test_a_motorhome_drives_through_the_stop_that_is_its_third_park():
    route = laid_out(judge(padded("Glacier, motorhome, Theodore Roosevelt, Yellowstone")))
    assert route.pins[2].disc.centre in route.ways[0].line.points
    assert 2 not in route.labels


def test_a_long_walk_out_of_a_crowd_stays_in_the_country():
    crowd = "pacific, Zion, Zion, motorhome, airplane, Kings Canyon, pacific, Sequoia, Acadia, atlantic"
    for scale in (1, MARKS):
        route = laid_out(judge(crowd), scale)
        walk = next(way for way in route.ways if way.hop.end.park == "Acadia")
        assert max(point.imag for point in walk.line.points) < route.view(CHART.pin("Big Bend")).imag


def test_a_guessed_third_park_is_not_drawn():
    verdict = judge(padded("Zion, motorhome, Capitol Reef"))
    assert verdict.legs[0].likely_via
    assert laid_out(verdict).ways[0].via is None


@pytest.mark.parametrize("ocean", OCEANS)
def test_boats_stay_on_the_water_between_any_two_landings(ocean):
    rings = (CHART.data["home"] + CHART.data["abroad"]).split("Z")[:-1]
    values = [[float(value) for value in ring[1:].split()] for ring in rings]
    # Landings are rounded to whole units, and corners are cut a little.
    land = union_all([Polygon(zip(v[::2], v[1::2], strict=True)).buffer(0) for v in values]).buffer(-2)
    ports = {str(landing): park for park, landing in CHART.data["seas"][ocean]["landings"].items()}
    assert len(ports) > 10
    for a, b in combinations(ports.values(), 2):
        voyage = CHART.voyage(a, b, ocean)
        assert not land.intersects(LineString([(p.real, p.imag) for p in voyage.points])), (a, b)


def test_a_voyage_breaks_at_the_landing_of_the_inland_park():
    out = laid_out(judge(padded("Everglades, atlantic, Arches"))).ways[0]
    back = laid_out(judge(padded("Arches, atlantic, Everglades"))).ways[0]
    assert out.badge_at == pytest.approx(out.afloat[1])
    assert back.badge_at == pytest.approx(back.afloat[0])


def test_a_short_route_is_seen_from_closer():
    near = judge(", ".join([*UTAH, "Mesa Verde, Petrified Forest, Grand Canyon, Saguaro, Joshua Tree"]))
    assert laid_out(near).view.zoom > 2
    assert laid_out(judge(WIN)).view.zoom == 1


def test_a_route_follows_the_pins_of_any_chart():
    class Mirrored:
        sheet = Rect(0, 0, 1000, 860)

        def pin(self, park):
            return 1000 - CHART.pin(park).conjugate()

        def voyage(self, start, end, ocean):
            return None

    route = laid_out(judge(WIN), chart=Mirrored())
    assert route.pins[-1].home == route.view(Mirrored().pin("Congaree"))
    assert route.pins[-1].disc.centre.real < route.pins[0].disc.centre.real


def test_part_of_a_line_keeps_the_corners_within_it():
    assert Polyline((0, 10, 10 + 10j)).between(0.25, 0.75).points == (5, 10, 10 + 5j)
