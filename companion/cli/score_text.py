"""A Death Valley result as people read it in a terminal."""

from companion.app.death_valley.readings import found_nothing
from companion.box.death_valley.sheets import Sheet
from companion.death_valley import Placed, Result, Row, Score, Winner
from companion.death_valley.questions import face

SAMPLE_LABEL = "Sample edition: these cards are our own, not the real game's."


def describe(result: Result, sheet: Sheet, sample: bool) -> str:
    players = ("You", "The explorer" if sheet.solo else "The opponent")
    parts = [SAMPLE_LABEL] if sample else []
    if found_nothing(sheet):
        return "\n\n".join([*parts, " ".join(sheet.advice)])
    parts += [_score(score, player) for score, player in zip(result.scores, players, strict=False)]
    if result.winner:
        winner = {Winner.YOU: "You win.", Winner.SHARED: "You share the win."}
        parts.append(f"{winner.get(result.winner, f'{players[1]} wins.')} {result.reason}")
    whose = ("", f"({players[1]}) ")
    questions = [whose[question.side] + question.text for question in result.questions]
    for heading, items in (("Questions", questions), ("About the photo", sheet.advice)):
        if items:
            parts.append("\n".join([f"{heading}:", *(f"  - {item}" for item in items)]))
    if questions:
        parts.append("Answer these on the page ('companion serve'), where cards are remembered.")
    return "\n\n".join(parts)


def _score(score: Score, player: str) -> str:
    tableau, unit = score.tableau, "point" if abs(score.total) == 1 else "points"
    lines = [f"{player}: {score.total} {unit}{'' if score.final else ' so far, not final'}."]
    lines += [f"  {row.label}: {'; '.join(map(_card, tableau.row(row))) or 'empty'}" for row in Row]
    if bust := score.bust:
        cards = f"{len(bust.cards)} {bust.hazard.label} cards"
        discard = f" Discard {tableau[bust.discard].card.title}." if bust.discard else ""
        lines.append(f"  Bust: {cards}.{discard}" if bust.sure else f"  Perhaps a bust: {cards}.")
    for line in score.lines:
        card = f"{tableau[line.spot].card.title}: " if line.spot else ""
        points = "?" if line.open and not line.points else line.points
        lines.append(f"  {points:>4}  {card}{line.reason}")
    return "\n".join(lines)


def _card(placed: Placed) -> str:
    notes = [
        face(placed.card),
        *[f"{placed.hidden} hidden"] * bool(placed.hidden),
        *["unsure"] * (not placed.sure),
    ]
    return f"{placed.card.title} ({', '.join(notes)})"
