"""Death Valley's approved cards as a deck to train on. Its scores' photos are the tests."""

from contextlib import suppress

from companion.app.teaching import decks
from companion.app.teaching.decks import DEATH_VALLEY, Deck
from companion.box import Box, claims
from companion.box.claims import Claim, NoSuchClaim
from companion.box.death_valley import valley_cards
from companion.box.death_valley.sheets import Sheet
from companion.box.teaching import examples
from companion.box.teaching.examples import Example
from companion.files import digest_of

MOST_TESTS = 6


def called(box: Box, key: str | None) -> Deck:
    """As `decks.called`, with Death Valley's deck brought up to date."""
    if key == DEATH_VALLEY and (pictures := valley_cards.pictures(box)):
        with box.transaction():
            titles = [card.title for card in valley_cards.deck(box).values()]
            decks.store(box, decks.extended(box, key, titles))
            _follow_approvals(box, pictures)
            for claim in claims.since(box, Sheet, ""):
                for photo in claim.state.photos:
                    with suppress(NoSuchClaim):  # its pictures have made room for later ones
                        _keep_as_test(box, claim, photo, pictures)
    return decks.called(box, key)


def _follow_approvals(box: Box, pictures: dict[str, bytes]) -> None:
    """Pictures that were taught in some other way stay."""
    approved = {(name, digest_of(jpeg)): jpeg for name, jpeg in pictures.items()}
    once = set(map(digest_of, valley_cards.past_pictures(box)))
    had = {(str(each.name), each.digest): each for each in examples.taught(box, DEATH_VALLEY)}
    withdrawn = [each for key, each in had.items() if each.digest in once and key not in approved]
    examples.delete(box, *withdrawn)
    gone = {each.name for each in withdrawn} - pictures.keys()
    for lesson in examples.lessons(box, DEATH_VALLEY):
        for card in lesson.cards:
            if lesson.test and card.name in gone:
                examples.rename(box, card, None)
    for (name, digest), jpeg in approved.items():
        if (name, digest) not in had:
            examples.add(box, DEATH_VALLEY, Example(name), jpeg)


def _keep_as_test(box: Box, claim: Claim[Sheet], photo: str, pictures: dict[str, bytes]) -> None:
    """If each of its cards is surely an approved one, and none was approved from this photo."""
    cards = [each for each in claim.state.entries() if each.photo == photo]
    settled = all(
        each.name in pictures and (each.confirmed or "name" in each.sure) and each.corners and each.picture
        for each in cards
    )
    tests = sum(lesson.test for lesson in examples.lessons(box, DEATH_VALLEY))
    if not (cards and settled) or tests >= MOST_TESTS or examples.lesson_from(box, DEATH_VALLEY, photo):
        return
    jpeg, *own = (claims.picture(box, claim, str(key)) for key in (photo, *(each.picture for each in cards)))
    if not set(own) & set(pictures.values()):
        key = examples.add_lesson(box, DEATH_VALLEY, photo, jpeg, (), test=True)
        for card, picture in zip(cards, own, strict=True):
            examples.add(box, DEATH_VALLEY, Example(card.name, corners=card.corners, lesson=key), picture)
        examples.confirm(box, examples.lesson(box, DEATH_VALLEY, key))
