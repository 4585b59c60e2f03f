"""The rules of both games, and the rule that a fault breaks."""

from urllib.parse import urlsplit

from flask import Blueprint, render_template, request

from companion.server.http.callers import JOINED
from companion.server.http.context import IN_A_BOX
from companion.ten_days import PARKS, Leg, Problem, Rule, Status, Topic

# By anchor on the page: the name that a link gives the rule.
NAMES = {
    "count": "ten cards",
    "ends": "first and last day",
    "foot": "on foot",
    "motorhome": "by motorhome",
    "airplane": "by airplane",
    "boat": "by boat",
    "transports": "two transports",
    "twins": "the same park twice",
    "copies": "cards in the box",
    "together": "legs that clash",
}
_TRAVEL = {Topic.ALIKE: "airplane", Topic.COLOUR: "airplane", Topic.COAST: "boat"}

routes = Blueprint("rules", __name__, url_prefix=f"{IN_A_BOX}/rules")


@routes.get("/ten-days", who=JOINED)
def ten_days() -> str:
    twins = [name for name, park in PARKS.items() if park.cards > 1]
    return render_template("rules/ten_days.html", twins=twins, back=_came_from())


@routes.get("/death-valley", who=JOINED)
def death_valley() -> str:
    return render_template("rules/death_valley.html", back=_came_from())


@routes.app_template_filter()
def broken_rule(found: Leg | Problem) -> tuple[str, str] | None:
    """The rule's anchor and name; None for a leg that is not broken."""
    anchor = _anchor(found)
    return (anchor, NAMES[anchor]) if anchor else None


def _anchor(found: Leg | Problem) -> str | None:
    # Only a park beside its twin is broken whatever the board says.
    if isinstance(found, Leg):
        return None if found.status is not Status.BROKEN else found.by.value if found.facts else "twins"
    if found.rule is not Rule.LEG:
        return "ends" if found.rule in (Rule.START, Rule.END) else found.rule.value
    if not found.facts:
        return "twins"
    return "foot" if len(found.days) == 2 else _TRAVEL.get(found.facts[0].topic, "motorhome")


def _came_from() -> str | None:
    """The page of ours that linked here."""
    page, ours = request.referrer or "", request.host_url
    return page if page.startswith(ours) and "/rules/" not in urlsplit(page).path else None
