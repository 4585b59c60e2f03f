"""A verdict as people read it in a terminal."""

from companion.names import counted
from companion.ten_days import DAYS, Asks, Leg, Outcome, Question, Rule, Status, Verdict, title
from companion.ten_days.wording import numbered

SAMPLE_LABEL = "Sample edition: this map is our own, not the real board."
_MARKS = {Status.CONNECTED: "ok", Status.BROKEN: "BROKEN", Status.UNCONFIRMED: "?"}


def describe(verdict: Verdict, advice: tuple[str, ...] = ()) -> str:
    lines = [_headline(verdict)]
    if verdict.days:
        lines.append("")
    legs = {leg.end: leg for leg in verdict.legs if len(verdict.days) == DAYS}
    for number, day in enumerate(verdict.days, 1):
        name = title(day.card) + ("" if day.sure else " (unsure)") if day.card else "(not read)"
        leg = legs.get(number)
        lines.append(f"  Day {number:>2}  {name:<30} {_leg(leg) if leg else ''}".rstrip())
    sections = {
        "Problems": [
            f"{numbered('Day', problem.days)}: {problem.reason}"
            for problem in verdict.problems
            if problem.rule is not Rule.COUNT
        ],
        "If the cards are as they were read": [
            f"{numbered('Day', doubt.days)}: {doubt.reason}" for doubt in verdict.doubts
        ],
        "Questions": [_question(each) for each in verdict.questions if each.kind is not Asks.COUNT],
        "About the photo": list(advice),
    }
    for heading, items in sections.items():
        if items:
            lines += ["", f"{heading}:", *(f"  - {item}" for item in items)]
    if sections["Questions"]:
        lines += ["", "Answer these on the page ('companion serve'), where answers are remembered."]
    return "\n".join(lines)


def _headline(verdict: Verdict) -> str:
    if verdict.outcome is Outcome.COMPLETE:
        return "Complete: every day connects to the next. That is a win!"
    if verdict.outcome is Outcome.BROKEN:
        return f"Broken: this journey has {counted(len(verdict.problems), 'problem')}."
    if verdict.problems:
        return f"Unconfirmed: {verdict.problems[0].reason}"
    likely = (
        f" With the answers that the photo shows, it is likely {verdict.likely}." if verdict.likely else ""
    )
    return f"Unconfirmed: {counted(len(verdict.questions), 'question')} to answer first.{likely}"


def _question(question: Question) -> str:
    shown = [option.label for option in question.options if option.value == question.ticked]
    return f"{question.text} The photo says: {shown[0]}." if shown else question.text


def _leg(leg: Leg) -> str:
    sources = ", ".join(dict.fromkeys(fact.source for fact in leg.facts))
    return f"{_MARKS[leg.status]:<6} {leg.reason}" + (f" [{sources}]" if sources else "")
