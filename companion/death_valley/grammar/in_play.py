"""Abilities that are used during play. We need not know what they do, only that they cannot score."""

from companion.death_valley.abilities import InPlay
from companion.death_valley.grammar.matching import pattern

_ACTION = "(rest|travel|bust|add|tak|hid|mov|draw|shuffl|plac|reveal)"
_TRIGGER = pattern(
    f"(after|before|when|whenever|while|(each|every|any) time|instead of|if)( you| your opponent| a player)?"
    f"( would)? {_ACTION}|(after|before|instead of) (a|each|your) (rest|travel|bust|turn)|"
    "once per (turn|game)|"
    "(on|during|at the (start|beginning|end) of) (your|each) turn|as (an|your) action|on a bust|"
    "when(ever)? this( card)? (is (added|moved|hidden|placed)|enters)"
)
_AT_A_BUST = pattern(
    "(.*(when(ever)?|if|after|before|time)( you| your opponent)?( would)?|on a|after a) bust"
)
# No word here speaks of points, of the game's end, or of a card counting as something else.
_WORDS = """
    a an the this that these those it its them their they you your yours opponent opponents player players
    own one two three four 1 2 3 4 any all each every other another both either same different no not only
    more fewer less up down of to from in into on onto at with without under underneath beneath above below
    beside by for and or then if than instead may must can cannot cant do does dont is are be has have would
    was as also after before when whenever while time again immediately first next extra additional second
    back there directly adjacent left right leftmost rightmost top bottom new just still once twice order
    position positions card cards journey scrapbook desert deck discard pile row rows faceup facedown face
    hidden visible hazard hazards type types heat terrain flood animal star stars skull skulls turn action
    place places anywhere rest rests resting rested travel travels traveling travelling traveled bust busts
    busting busted swap swaps swapping switch exchange move moves moved moving add adds added adding take
    takes taken taking hide hides hiding draw draws drawn drawing look peek reveal revealed shuffle shuffles
    shuffled shuffling keep keeps kept return returned put placed flip replace replaced choose chosen give
    pass skip rearrange reorder discarded discarding remove stay stays remain remains enters reshuffle save
    use
"""
_PHRASES = (
    "once per turn",
    "once per game",
    "start of",
    "beginning of",
    "end of your turn",
    "end of each turn",
)
_VOCABULARY = [pattern(word) for word in (*_WORDS.split(), *_PHRASES, "[.]")]
_BUST = pattern("bust")
# Squeezed text could spell these out of harmless words.
_SCORING = pattern(
    "scor|point|worth|count|end of (the )?game|ignor|treat|as (an?|any|every) (hazard|heat|terr|flood|anim)"
)
_PERMISSION = pattern("(you|your opponent|this( card)?) (may|can|must)")


def in_play(text: str, marked: bool) -> InPlay | None:
    """The effect of a whole squeezed text, if it is such an ability. `marked`: the card has the triangle."""
    trigger = _TRIGGER.match(text) or (_PERMISSION.match(text) if marked else None)
    if trigger is None or _SCORING.search(text) or not _all_known(text):
        return None
    # A trigger with next to nothing after it has lost its second line.
    if len(text) - trigger.end() < len("you may rest"):
        return None
    on_bust = bool(_BUST.search(text))
    return InPlay(on_bust) if not on_bust or _AT_A_BUST.match(text) else None


def _all_known(text: str) -> bool:
    reached = {0}
    for start in range(len(text)):
        if start in reached:
            reached.update(found.end() for word in _VOCABULARY if (found := word.match(text, start)))
    return len(text) in reached
