"""The questions that settle what is not known, each with the answer that the evidence proposes."""

from dataclasses import replace

from companion.errors import BadInput
from companion.ten_days import geography, rulebook
from companion.ten_days.board import Board
from companion.ten_days.cards import DAYS, PARKS, title
from companion.ten_days.evidence import Evidence, Suggestion
from companion.ten_days.facts import Fact, Source, Topic, fact_id, parse_fact_id
from companion.ten_days.hints import Hints
from companion.ten_days.verdict import Asks, Day, Option, Question

_YES_OR_NO = {
    Topic.BORDER: "Do {} and {} share a border?",
    Topic.ALIKE: "Are {} and {} the same colour?",
    Topic.COAST: "Does {} touch the {} on the board?",
    Topic.DRIVE: "Does your table allow a motorhome between {} and {}, with no third park? "
    "The rulebook can be read either way.",
}


def yes_or_no(topic: Topic, a: str, b: str, hints: Hints | None = None) -> Question:
    key = fact_id(topic, a, b)
    guess = (hints and hints.about(topic, a, b)) or _estimate(topic, a, b)
    return Question(
        key,
        Asks(topic.value),
        _YES_OR_NO[topic].format(a, b.title() if topic is Topic.COAST else b),
        (
            Option("yes", "Yes", (Fact(topic, (a, b), True),)),
            Option("no", "No", (Fact(topic, (a, b), False),)),
        ),
        proposed=("yes" if guess.fact.value else "no") if guess else None,
        proposed_by=guess.fact.source if guess else None,
        evidence=guess.evidence if guess else None,
    )


def which_between(a: str, b: str, board: Board, parks: list[str], hints: Hints | None = None) -> Question:
    """A motorhome is one question: which of `parks` lies between, or none."""
    # The rulebook calls a drive unclear where it sees no third park, so the estimate has no say there.
    unclear = rulebook.is_unclear_drive(a, b)
    parks = sorted(parks, key=lambda park: _detour(a, park, b, board)[1 if unclear else 0 :])
    seen = hints and hints.between(a, b, parks, board)
    parks.sort(key=lambda park: not (seen and seen[0] == park))
    options = [
        Option(park, park, (Fact(Topic.BORDER, (a, park), True), Fact(Topic.BORDER, (park, b), True)))
        for park in parks
    ]
    fits = parks and not unclear and all(_likely_border(end, parks[0], board) for end in (a, b))
    likely = parks[0] if fits else None
    none, proposed = Fact(Topic.BETWEEN, (a, b), False), likely
    if unclear and not board.fact(Topic.DRIVE, a, b):
        options += [
            Option(
                "allowed", "None, but our table allows this drive", (none, Fact(Topic.DRIVE, (a, b), True))
            ),
            Option("none", "None, and our table does not allow it", (none, Fact(Topic.DRIVE, (a, b), False))),
        ]
    else:
        options.append(Option("none", "None", (none,)))
        proposed = likely or "none"
    text = f"Which park borders both {a} and {b}, if any?"
    asked = Question(none.id, Asks.BETWEEN, text, tuple(options))
    if seen and (seen[0] or not unclear):
        return replace(asked, proposed=seen[0] or "none", proposed_by=Source.PHOTO, evidence=seen[1])
    if proposed is None:
        return asked
    return replace(asked, proposed=proposed, proposed_by=Source.ESTIMATE, evidence=Evidence.ESTIMATE)


def which_card(number: int, day: Day) -> Question:
    cards = dict.fromkeys(card for card in (day.card, *day.alternatives) if card)
    article = "" if day.card in PARKS else "the "
    text = f"Is day {number} {article}{title(day.card)}?" if day.card else f"Which card is day {number}?"
    return Question(
        f"card:{number}",
        Asks.CARD,
        f"{text} {day.doubt}" if day.doubt else text,
        tuple(Option(card, title(card)) for card in cards),
        proposed=day.card,
        proposed_by=Source.PHOTO if day.card else None,
        days=(number,),
        evidence=Evidence.UNSURE_CARD if day.card else None,
    )


def which_order(days: tuple[Day, ...]) -> Question:
    first = days[0].card
    text = "Are the cards in the right order" + (f", with {title(first)} on day 1?" if first else "?")
    options = (Option("yes", "Yes"), Option("swap", "No, swap the holders"))
    return Question("order", Asks.ORDER, text, options, "yes", Source.PHOTO, evidence=Evidence.DOUBTED_ORDER)


def which_ten(count: int) -> Question:
    if count == 0:
        text = "Which ten cards are in the holders?"
    elif count < DAYS:
        text = "Which card is missing?" if count == DAYS - 1 else f"Which {DAYS - count} cards are missing?"
    else:
        text = "Which card does not belong?" if count == DAYS + 1 else "Which cards do not belong?"
    return Question("count", Asks.COUNT, text, ())


def challenge(key: str, board: Board) -> Question:
    """Ask again about the fact with this id, with every answer open. The rulebook cannot be challenged."""
    topic, subject = parse_fact_id(key)
    key = fact_id(topic, *subject)
    if stated := rulebook.STATED.get(key):
        raise BadInput(f"The rulebook settles this, so it cannot be changed: {stated.text}")
    a, b = subject[0], subject[-1]
    if topic is Topic.COLOUR:
        text = f"What colour is {a}?"
        options = tuple(Option(name, name.title(), (Fact(topic, subject, name),)) for name in board.colours)
    else:
        if topic is Topic.BETWEEN:
            asked = which_between(a, b, board, [park for park in PARKS if park not in subject])
        elif topic is Topic.DRIVE and not rulebook.is_unclear_drive(a, b):
            raise BadInput(f"A motorhome between {a} and {b} needs a third park, whatever the table says.")
        else:
            asked = yes_or_no(topic, a, b)
        text, options = asked.text, asked.options
    if key in board.answers:
        options += (Option("forget", "Forget our answer", (Fact(topic, subject, None),)),)
    return Question(key, Asks(topic.value), text, options)


def _estimate(topic: Topic, a: str, b: str) -> Suggestion | None:
    near = {Topic.BORDER: geography.neighbours, Topic.COAST: geography.oceans}.get(topic)
    return Suggestion(Fact(topic, (a, b), b in near(a), Source.ESTIMATE)) if near else None


def _likely_border(a: str, b: str, board: Board) -> bool:
    known = board.borders(a, b).holds
    return b in geography.neighbours(a) if known is None else known


def _detour(a: str, park: str, b: str, board: Board) -> tuple[int, int, float]:
    """Sorts third parks: by borders that are likely, then known, then by distance in degrees."""
    here = PARKS[park]
    return (
        -sum(_likely_border(end, park, board) for end in (a, b)),
        -sum(board.borders(end, park).holds is True for end in (a, b)),
        sum(
            abs(complex(PARKS[end].longitude - here.longitude, PARKS[end].latitude - here.latitude))
            for end in (a, b)
        ),
    )
