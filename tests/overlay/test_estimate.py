import json
from importlib import resources

import pytest
from companion.training.atlas import Albers, read_topojson
from shapely import Point, Polygon, union_all

from companion.overlay.chart import drawn_chart
from companion.ten_days import PARKS, Topic
from companion.ten_days.rulebook import STATED

ESTIMATE = json.loads((resources.files("companion.ten_days") / "data/estimate.json").read_bytes())["parks"]


def area(outline):
    rings = [[float(value) for value in ring[1:].split()] for ring in outline.split("Z") if ring]
    return union_all([Polygon(zip(ring[::2], ring[1::2], strict=True)).buffer(0) for ring in rings])


def test_the_estimate_and_the_drawing_have_every_park():
    assert set(ESTIMATE) == set(drawn_chart().data["parks"]) == set(PARKS)


def test_estimated_borders_are_mutual_and_stay_on_one_land_mass():
    for name, park in ESTIMATE.items():
        for other in park["neighbours"]:
            assert name in ESTIMATE[other]["neighbours"]
            assert ESTIMATE[other]["land"] == park["land"]


def test_the_estimate_has_the_rulebooks_borders_and_coasts():
    stated = [fact for fact in STATED.values() if fact.topic in (Topic.BORDER, Topic.COAST) and fact.value]
    assert len(stated) >= 16
    for fact in stated:
        a, b = fact.subject
        assert b in ESTIMATE[a]["neighbours" if fact.topic is Topic.BORDER else "oceans"]


@pytest.mark.parametrize("park", ["Isle Royale", "Indiana Dunes", "Cuyahoga Valley", "Glacier", "Saguaro"])
def test_a_lake_or_a_frontier_is_no_ocean(park):
    assert ESTIMATE[park]["oceans"] == []


def test_the_gulf_is_atlantic():
    assert ESTIMATE["Hot Springs"]["oceans"] == ["atlantic"]


def test_every_pin_stands_on_its_own_territory():
    for name, park in drawn_chart().data["parks"].items():
        # A park on a shore may lie just off the smoothed outline.
        assert area(park["territory"]).distance(Point(park["pin"])) < 2.5, name


def test_the_projection_keeps_distances_across_the_country():
    albers = Albers(-96, (29.5, 45.5))
    los_angeles, new_york = Point(albers.point(-118.24, 34.05)), Point(albers.point(-74.01, 40.71))
    assert los_angeles.distance(new_york) == pytest.approx(3936, rel=0.015)


def test_topojson_arcs_are_summed_scaled_and_reversed(tmp_path):
    topology = {
        "transform": {"scale": [2, 1], "translate": [10, 20]},
        "arcs": [[[0, 0], [1, 0], [0, 3]], [[0, 0], [0, 3], [1, 0]]],
        "objects": {"states": {"geometries": [{"id": "49", "type": "Polygon", "arcs": [[0, -2]]}]}},
    }
    (tmp_path / "t.json").write_text(json.dumps(topology))
    [(key, shape)] = read_topojson(tmp_path / "t.json", "states")
    assert (key, shape.bounds, shape.area) == ("49", (10, 20, 12, 23), 6)
