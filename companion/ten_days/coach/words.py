"""The coach's sentences, in words that a child can follow."""

from collections.abc import Sequence

from companion.ten_days.cards import OCEANS, STOCK, TRANSPORTS, title
from companion.ten_days.coach.results import Advice, Change, HandReview, Replacements

A_GUESS = "This is a guess: the coach does not know all of your board, and estimates the rest."


def printed(card: str) -> str:
    """A card that is not placed yet, and so has no end up."""
    if card not in TRANSPORTS:
        return card
    return "Boat" if card in OCEANS else " / ".join(map(title, STOCK[card].faces))


def cards(count: int) -> str:
    return f"{count} card{'' if count == 1 else 's'}"


def headline(count: Replacements) -> str:
    if count.replacements == 0:
        return "Every day may connect" if count.estimated else "Every day connects!"
    return f"{'About ' if count.estimated else ''}{cards(count.replacements)} to go"


def meaning(count: Replacements) -> str:
    if count.at_most == 0:
        return "You win if your cards are like this at the end of your turn."
    if count.replacements == 0:
        return "That is a guess. Check each leg with a question mark: if they all connect, you win."
    if count.at_least == 0:
        return "But you may have won already! Check each leg with a question mark."
    if count.estimated:
        return f"It could be from {count.at_least} to {count.at_most}: part of your board is not known."
    return f"You can win by changing {cards(count.replacements)}, and no fewer."


def step(change: Change) -> str:
    """One line of a plan. It names a new card, so that it cannot be read as moving or flipping one."""
    new = change.card
    if new in TRANSPORTS:
        new = f"a new {printed(new)} card, {end_up(new)}"
    words = f"Day {change.day}: {new}" + (
        f", in place of {title(change.replaces)}." if change.replaces else "."
    )
    if change.comes_back:
        words += f" You cannot move your {change.card}: replace it first, then take it again from a pile."
    return words


def end_up(face: str) -> str:
    return f"{face.title()} end up"


def what_to_do(advice: Advice) -> tuple[str, Sequence[str]]:
    """The move in a few words, and the sentences that go with it."""
    change, before, after = advice.change, advice.before.replacements, advice.after.replacements
    if change is None:
        if advice.before.replacements == 0:
            why = "Your journey needs nothing more." if not advice.estimated else "Your journey may be whole."
            return ("Discard it" if advice.drawn else "Draw a card, and discard it"), [why]
        if advice.drawn:
            return "Discard it", [f"{printed(advice.drawn)} does not bring you closer to winning."]
        return "Take from the draw pile", ["A new card is a better chance than the face-up ones."]
    end = f", {end_up(change.card)}" if change.card in TRANSPORTS else ""
    lines = [f"Put it in day {change.day}{end}."] if advice.pile else []
    if change.replaces:
        pile = " onto the pile that you took from" if advice.pile else ""
        lines.append(f"Discard {title(change.replaces)} from day {change.day}{pile}.")
    about = "about " if advice.after.estimated else ""
    if after == 0:
        lines.append("Then every day may connect." if about else "Then every day connects, and you win!")
    elif after < before:
        lines.append(f"Then you have {about}{cards(after)} to go.")
    elif change.replaces:
        lines.append(
            f"You still have {about}{cards(after)} to go, but the right cards should be easier to find."
        )
    else:
        lines.append("It fits nowhere yet, and is least in the way there.")
    return (f"Take {printed(change.card)}" if advice.pile else f"Put it in day {change.day}{end}"), lines


def check_first(advice: Advice) -> str:
    if advice.before.at_least == 0:
        return "Check first: you may have won already."
    return f"Check first: day {advice.change and advice.change.day} may connect already."


def wanted_by_day(review: HandReview) -> dict[int, tuple[list[str], list[str]]]:
    """For each day, the cards that are known to help there, and those that are only estimated to."""
    days: dict[int, tuple[list[str], list[str]]] = {}
    for change in sorted(review.wanted, key=lambda change: (change.day, change.card not in TRANSPORTS)):
        other_end = change.replaces in STOCK[change.card].faces
        name = title(change.card) + (" (a new card: yours cannot be flipped)" if other_end else "")
        days.setdefault(change.day, ([], []))[change.estimated].append(name)
    return days
