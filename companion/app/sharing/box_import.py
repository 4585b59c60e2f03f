"""Taking in a shared box. It only adds: wherever the two disagree, what this owner has said stays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import IO

from companion.app.board import photo
from companion.app.sharing import shared_box
from companion.app.sharing.shared_box import SharedBox, SharedDeck
from companion.app.teaching import colours, decks
from companion.box import Box, StoreError
from companion.box.board import board_picture
from companion.box.death_valley import valley_cards
from companion.box.sharing import imported
from companion.box.sharing.imported import Brought
from companion.box.teaching import examples, namers
from companion.death_valley import Card, describe, name_key
from companion.death_valley.questions import face
from companion.errors import BadInput
from companion.files import digest_of
from companion.formats.colour_names import doubts
from companion.names import counted
from companion.ten_days import Board, Contradiction, Fact, Topic

LABEL = "Imported a shared box"


@dataclass(frozen=True)
class Changes:
    facts: tuple[Fact, ...]
    decks: tuple[SharedDeck, ...]
    """With only the pictures and models that are new."""
    adopted: frozenset[str]
    """The decks whose new model is used at once, since there is nothing here to compare it on or with."""
    valley: tuple[tuple[Card, bytes | None], ...]
    kept: tuple[str, ...]
    """Each disagreement, in words."""
    board: bool = False
    """Whether the file's picture of the board is taken, which it is only by a box that has none."""
    notes: tuple[str, ...] = ()
    """What of its map was not read, or is in doubt."""
    step: int | None = None
    """Once it is imported, the step that undoes all of it."""

    @property
    def added(self) -> list[str]:
        """In words; empty if nothing would change."""
        lines = [f"{counted(len(self.facts), 'fact')} about the board"] if self.facts else []
        if self.board:
            lines.append("A picture of the board, with its pins")
        for each in self.decks:
            of = "10 Days" if each.deck.is_ten_days else each.deck.key
            if each.pictures:
                faces = {example.name for example, _ in each.pictures}
                lines.append(
                    f"{of}: {counted(len(each.pictures), 'picture')} of {counted(len(faces), 'card')}"
                )
            if each.model:
                use = "to be used at once" if each.deck.key in self.adopted else "kept until you compare it"
                finds = " with its own finder" * bool(each.model.finder)
                lines.append(f"{of}: a model of {len(each.model.names)} cards{finds}, {use}")
        if self.valley:
            lines.append(f"Death Valley: {', '.join(card.title for card, _ in self.valley)}")
        return lines


def opened(box: Box, file: IO[bytes], called: str) -> SharedBox:
    try:
        shared = shared_box.read(file)
        if shared.sample != box.sample:
            theirs = "the sample edition's" if shared.sample else "a real game's"
            raise BadInput(f"It is {theirs} box, and this one is not. The two are never mixed.")
    except StoreError:
        raise
    except BadInput as error:
        raise BadInput(f"Nothing was imported from {called}. {error}") from None
    return shared


def preview(box: Box, shared: SharedBox) -> Changes:
    facts, kept = _facts(box.board(), shared.facts)
    added, adopted = [], set()
    for each in shared.decks:
        key = each.deck.key
        had = {example.digest: example.name for example in examples.taught(box, key)}
        mine = [had.get(digest_of(jpeg)) for _, jpeg in each.pictures]
        pairs = list(zip(mine, each.pictures, strict=True))
        kept += [
            f"A picture of yours is {name}; the file calls it {example.name}."
            for name, (example, _) in pairs
            if name not in (None, example.name)
        ]
        model = None if each.model and namers.holds(box, key, each.model.onnx) else each.model
        tested = any(lesson.test and lesson.confirmed for lesson in examples.lessons(box, key))
        if model and not tested and not namers.in_use(box, key):
            adopted.add(key)
        added.append(SharedDeck(each.deck, tuple(picture for name, picture in pairs if name is None), model))
    taught, valley = valley_cards.taught(box), []
    for card, jpeg in shared.valley:
        own = taught.get(name_key(card.title))
        if own is None or (own == card and jpeg and not valley_cards.picture(box, name_key(card.title))):
            valley.append((card, jpeg))
        elif own != card:
            kept.append(_difference(own, card))
    ours = board_picture.get(box)
    if ours and shared.board and ours.digest != shared.board[0].digest:
        kept.append("Your picture of the board differs from the file's.")
    pictured = bool(shared.board and not ours)
    notes = (*shared.notes, *doubts(box.board().revised(facts).colours))
    return Changes(facts, tuple(added), frozenset(adopted), tuple(valley), tuple(kept), pictured, notes)


def apply(box: Box, shared: SharedBox) -> Changes:
    """All of it or nothing, as one step that can be undone."""
    with box.transaction():
        changes = preview(box, shared)
        if not changes.added:
            return changes
        recorded = box.record(changes.facts, LABEL)
        step = recorded.id if recorded else box.begin_step(LABEL)
        if changes.board and shared.board:
            photo.put(box, *shared.board)
            imported.note(box, step, Brought.BOARD, shared.board[0].digest)
        for each in changes.decks:
            _add_deck(box, step, each, adopt=each.deck.key in changes.adopted)
        valley_cards.record(box, LABEL, changes.valley, step=step)
    return replace(changes, step=step)


def _add_deck(box: Box, step: int, new: SharedDeck, *, adopt: bool) -> None:
    key, known = new.deck.key, examples.decks(box)
    decks.store(box, replace(new.deck, names=tuple(dict.fromkeys([*known.get(key, ()), *new.deck.names]))))
    if key not in known:
        imported.note(box, step, Brought.DECK, key)
    for example, jpeg in new.pictures:
        imported.note(box, step, Brought.EXAMPLE, examples.add(box, key, example, jpeg))
    if new.model:
        namer = namers.add(box, key, new.model.onnx, new.model.names, new.model.learned, new.model.finder)
        imported.note(box, step, Brought.NAMER, namer.id)
        if adopt:
            namers.adopt(box, key, namer)


def _difference(ours: Card, theirs: Card) -> str:
    def parts(card: Card) -> tuple[str, ...]:
        ability = describe(card.ability) if card.ability else "no known ability"
        return face(card), f"“{ability}”", f"the text “{card.text}”", f"the name “{card.title}”"

    unlike = [pair for pair in zip(parts(ours), parts(theirs), strict=True) if pair[0] != pair[1]]
    if not unlike:
        return f"Your {ours.title} has the file's values, from another source."
    mine, other = (" and ".join(each) for each in zip(*unlike, strict=True))
    return f"Your {ours.title} has {mine}; the file's has {other}."


def _facts(board: Board, theirs: Sequence[Fact]) -> tuple[tuple[Fact, ...], list[str]]:
    """Those of their answers that are new and fit with ours, and the others in words."""
    new, left_out = {}, []
    words = colours.in_our_words(board, theirs)
    for fact in theirs:
        if fact.topic is Topic.COLOUR:
            if str(fact.value) not in words:
                left_out.append(fact)
                continue
            fact = replace(fact, value=words[str(fact.value)])
        if fact.id not in board.answers:
            new[fact.id] = fact
        elif board.answers[fact.id] != fact:
            left_out.append(fact)
    while True:
        try:
            board.revised(new.values())
        except Contradiction as clash:
            left_out += [new.pop(fact.id) for fact in clash.facts if fact.id in new]
        else:
            return tuple(new.values()), [f"Left out: {fact.text}" for fact in left_out]
