import re

import pytest
from journeys import WIN, alike, colour, judge, padded

from companion.server.routes.rules import NAMES, broken_rule
from companion.ten_days import Rule


@pytest.mark.parametrize("game", ["ten-days", "death-valley"])
def test_each_game_has_its_five_parts_on_one_short_page(phone, game):
    page = phone.get(f"/own/rules/{game}").text
    assert re.findall("<h2>(.*)</h2>", page) == ["Set-up", "A turn", "Winning", "Special cases", "Variants"]
    assert len(re.sub("<[^>]*>", " ", page).split()) < 650


def test_every_rule_that_a_fault_can_name_is_on_the_page(phone):
    assert set(NAMES) <= set(re.findall(r'class="rule" id="([a-z]+)"', phone.get("/own/rules/ten-days").text))


@pytest.mark.parametrize(
    ("start", "anchor"),
    [
        ("Acadia, Zion", "foot"),
        ("Acadia, motorhome, Zion", "motorhome"),
        ("Haleakalā, motorhome, Hawai'i Volcanoes", "motorhome"),
        ("Zion, airplane, Kenai Fjords", "airplane"),
        ("Arches, airplane, Acadia", "airplane"),
        ("Isle Royale, atlantic, Everglades", "boat"),
        ("Badlands, Badlands", "twins"),
        ("Badlands, airplane, Badlands", "twins"),
    ],
)
def test_a_broken_leg_and_its_problem_name_the_same_rule(start, anchor):
    verdict = judge(padded(start), colour("Zion", "red"), alike("Arches", "Acadia", False))
    assert broken_rule(verdict.legs[0])[0] == broken_rule(verdict.problems[0])[0] == anchor


def test_every_other_fault_names_a_rule():
    clash = padded("Kenai Fjords, airplane, Arches, airplane, Zion")
    typed = [
        "pacific, airplane, Zion, Acadia, Zion, Arches, Denali, Olympic, Redwood, airplane",
        "Zion",
        clash,
    ]
    problems = [p for each in typed for p in judge(each, colour("Zion", "red")).problems]
    named = {problem.rule: broken_rule(problem)[0] for problem in problems if problem.rule is not Rule.LEG}
    assert named == {rule: {"start": "ends", "end": "ends"}.get(rule, rule) for rule in Rule if rule != "leg"}


def test_the_verdict_links_its_broken_leg_and_no_other(phone):
    assert "rules/ten-days#" not in phone.photograph(WIN)
    page = phone.photograph(WIN.replace("Wind Cave", "Acadia"))
    assert set(re.findall(r'href="/own/rules/ten-days#(\w+)"', page)) == {"foot"}


def test_back_leads_only_to_a_page_of_ours(phone):
    def back(referrer):
        page = phone.get("/own/rules/ten-days", headers={"Referer": referrer}).text
        return re.search(r'<nav class="bar">\s*<a href="([^"]*)"', page)[1]

    assert back("http://table.test:8063/own/lookup") == "http://table.test:8063/own/lookup"
    assert back("http://elsewhere.test/") == back("http://[") == "/"
