"""Which cards of a score wait for a yes, and which of them may share one."""

from companion.app.death_valley import corrections
from companion.app.death_valley.corrections import At
from companion.app.death_valley.scoring import repeated
from companion.box.death_valley.sheets import Sheet
from companion.death_valley import Asks, Placed, Question, Result, Source, name_key


def approvable(sheet: Sheet, result: Result) -> dict[At, Question]:
    """The cards that a tap approves. Of two with one name, the player must open each."""
    asked = {
        At(each.side, *each.spot): each
        for each in result.questions
        if each.kind is Asks.APPROVE and each.spot
    }
    twice = repeated(sheet)
    return {
        at: each
        for at, each in asked.items()
        if name_key(corrections.entry(sheet, at).name or "") not in twice
    }


def together(sheet: Sheet, result: Result) -> dict[At, Question]:
    """Those that one tap approves at once: wholly sure readings, which are right 99 times in 100."""
    waiting = approvable(sheet, result).items()
    return {at: asked for at, asked in waiting if _surely_read(result.scores[at.side].tableau[at.spot])}


def _surely_read(placed: Placed) -> bool:
    card = placed.card
    sources = (card.hazard_source, card.stars_source, card.ability_source)
    return placed.sure and placed.ability_sure and not placed.doubt and Source.REVIEW not in sources
