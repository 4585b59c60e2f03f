"""Playing is the teaching: the hand that wins a game becomes examples or a test, and is counted."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from companion.app.teaching.decks import TEN_DAYS
from companion.box import Box, claims, clock
from companion.box.claims import Claim, NoSuchClaim
from companion.box.journal import results
from companion.box.teaching import examples, track_record
from companion.box.teaching.examples import Example
from companion.box.teaching.track_record import AcceptedHand
from companion.box.ten_days.hands import Hand, Slot
from companion.files import digest_of

DECK = TEN_DAYS.key
WANTED_PICTURES = (
    3  # of each face; a hand that has no other to add, and was read without help, is only a test
)
TEST_EVERY, MOST_TESTS = 3, 12  # hands; each test photo adds a few seconds to a comparison


def follow(box: Box, game: int) -> None:
    """Keep in step with an open game's winning hand, which may yet be corrected or challenged."""
    entry, had = results.of_game(box, game), track_record.accepted(box, game)
    claim = claims.find(box, Hand, entry.claim) if entry and entry.claim else None
    if box.sample or (entry and not claim):  # a claim that has made room for later ones leaves what it taught
        return
    # A lone player's win stands while they try another card in it, but the changed hand is not that win.
    if (
        entry
        and claim
        and not (claim.state.reading and claim.state.cards == list(entry.played.record["cards"]))
    ):
        claim = None
    if (had and (had.claim, had.revision)) == (claim and (claim.id, claim.revision)):
        return
    with box.transaction():
        if had:
            track_record.withdraw(box, game)
        if claim:
            _accept(box, game, claim)


def _accept(box: Box, game: int, claim: Claim[Hand]) -> None:
    hand, number = claim.state, len(track_record.accepted_hands(box)) + 1
    read = {slot.picture: slot.day for slot in hand.reading}
    days = [(slot.day, read.get(slot.picture)) for slot in hand.slots]
    asked = sum(not (seen and seen.sure) for _, seen in days)
    corrected = sum(not seen or seen.card != day.card for day, seen in days)
    counts = len(days), asked, corrected, hand.seconds
    track_record.accept(box, AcceptedHand(game, claim.id, claim.revision, *counts, clock.now()))
    # A sure card that was changed may be a "what if". If it was misread, its player has said so.
    cards = [slot for slot in hand.slots if slot.picture and not slot.overruled]
    refuted = any(track_record.is_refuted(box, slot) for slot in hand.reading)
    if not refuted and not any(slot.overruled for slot in hand.slots):  # a misread hand earns nothing back
        for slot in cards:
            track_record.note(box, slot, accepted=game)
    taught = [each for each in examples.taught(box, DECK) if not each.secret]
    pictures = Counter(each.name for each in taught)
    useful = asked or any(pictures[slot.day.card] < WANTED_PICTURES for slot in cards)
    tests = sum(lesson.test and lesson.played for lesson in examples.lessons(box, DECK))
    # In a test with a card unmarked, a reader that finds that card would be counted wrong.
    whole = len(cards) == len(hand.slots) and all(slot.corners for slot in cards)
    if whole and hand.kept and tests < MOST_TESTS and (number % TEST_EVERY == 0 or not useful):
        _keep(box, game, claim, cards, test=True)
    elif useful:
        had = {each.digest for each in taught}
        new = [slot for slot in cards if digest_of(claims.picture(box, claim, str(slot.picture))) not in had]
        _keep(box, game, claim, new, test=False)


def _keep(box: Box, game: int, claim: Claim[Hand], slots: Sequence[Slot], *, test: bool) -> None:
    """A lesson for each photo. The table's camera keeps none, so its cards are loose pictures."""
    for photo in dict.fromkeys(slot.photo for slot in slots):
        lesson = None
        with suppress(NoSuchClaim):  # the photo has made room for later ones
            jpeg = claims.picture(box, claim, photo or "")
            lesson = examples.add_lesson(box, DECK, f"{game} {photo}", jpeg, (), test=test, accepted=game)
        for slot in slots:
            if slot.photo == photo and (lesson or not test):
                example = Example(slot.day.card, corners=slot.corners if lesson else (), lesson=lesson)
                examples.add(box, DECK, example, claims.picture(box, claim, str(slot.picture)), accepted=game)
