"""What a hidden hand leaves in the box, its answers and its pictures, and when others get to see that.

A phone that is alone has its answers stored at once. If another device comes in the same sitting, they are
taken back before it sees a page. From then on only their owner makes them public.
"""

from dataclasses import dataclass

from companion.app import answering, judges
from companion.box import Box, claims, examples, games, held
from companion.box.claims import Claim
from companion.box.hands import Hand
from companion.box.held import Held


@dataclass(frozen=True)
class Unshared:
    """What a phone's hands of earlier games have left."""

    answers: list[Held]
    pictures: int


def hide_from(box: Box, phone: str) -> None:
    """Call it before this device is shown anything."""
    with box.reading():
        game = games.current(box)
        first_company = not game.company and claims.others_hold_hands(box, game.id, phone)
        if not (first_company or _exposed(box, phone) or examples.would_show(box, phone)):
            return
    with box.transaction():
        if claims.others_hold_hands(box, game.id, phone):
            games.note_company(box, game.id)
        examples.keep_secret_from(box, phone)
        for answer in reversed(_exposed(box, phone)):
            undone = box.step(answer.step or 0).undone
            if box.erase(answer.step or 0) and not undone:
                held.renew(box, answer)
            else:
                held.drop(box, answer)


def publish(box: Box, claim: Claim[Hand]) -> None:
    """The hand has been shown, or has won: what it taught is no secret now."""
    with box.reading():
        answers = answering.stored_for(box, claim)
        secret = examples.secrets_of(box, claim.owner)
        slots = [slot for slot in claim.state.slots if secret and slot.picture]
        seen = {
            (examples.digest(claims.picture(box, claim, str(each.picture))), each.day.card) for each in slots
        }
    if (pictures := [each for each in secret if (each.digest, each.name) in seen]) or answers:
        with box.transaction():
            examples.publish(box, pictures)
            for answer in answers:
                held.drop(box, answer)


def unshared(box: Box, phone: str) -> Unshared:
    game = games.current(box).id
    answers = [
        each for each in held.every(box) if each.phone == phone and each.game != game and not each.shared
    ]
    return Unshared(answering.saying_something(box, answers), len(_old_pictures(box, phone)))


def share(box: Box, phone: str) -> None:
    """Show the table all that is `unshared`. With nobody to judge the answers, they are stored."""
    with box.transaction():
        examples.publish(box, _old_pictures(box, phone))
        answers = unshared(box, phone).answers
        for answer in answers:
            held.share(box, answer)
        answering.accept_unopposed(
            box, [each for each in answers if not judges.has_rival(box, phone, each.given)]
        )


def _exposed(box: Box, phone: str) -> list[Held]:
    return [each for each in held.stored_alone(box) if each.phone != phone]


def _old_pictures(box: Box, phone: str) -> list[examples.Example]:
    game = games.current(box).id
    return [each for each in examples.secrets_of(box, phone) if each.game != game]
