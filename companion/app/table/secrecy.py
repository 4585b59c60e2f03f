"""What a hidden hand leaves in the box, its answers and its pictures, and when others get to see that.

A phone that is alone has its answers stored at once. If another device comes in the same sitting, or to the
same game after a pause, they are taken back before it sees a page. Then only their owner makes them public.
"""

from dataclasses import dataclass
from datetime import timedelta

from companion.app.table import board_answers, judges
from companion.box import Box, Step, claims, clock
from companion.box.claims import Claim
from companion.box.table import devices, games, held
from companion.box.table.held import Held
from companion.box.teaching import examples
from companion.box.ten_days.hands import Hand
from companion.files import digest_of

# How long a paused game's secrets wait for their phone. Not for ever: a phone that has lost its cookie comes
# back as another device, and nobody could then share what it had answered.
OVERNIGHT = timedelta(days=1)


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
        if not (first_company or _exposed(box, phone) or _exposed_pictures(box, phone)):
            return
    with box.transaction():
        if claims.others_hold_hands(box, game.id, phone):
            games.note_company(box, game.id)
        examples.keep_secret(box, _exposed_pictures(box, phone))
        for answer in reversed(_exposed(box, phone)):
            stands = _stands(box, step := box.step(answer.step or 0))
            if box.erase(step.id) and stands:
                held.renew(box, answer)
            else:
                held.drop(box, answer)


def publish(box: Box, claim: Claim[Hand]) -> None:
    """The hand has been shown, or has won: what it taught is no secret now."""
    with box.reading():
        answers = board_answers.stored_for(box, claim)
        secret = examples.secrets_of(box, claim.owner)
        slots = [slot for slot in claim.state.slots if secret and slot.picture]
        seen = {(digest_of(claims.picture(box, claim, str(each.picture))), each.day.card) for each in slots}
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
    return Unshared(board_answers.saying_something(box, answers), len(_old_pictures(box, phone)))


def share(box: Box, phone: str) -> None:
    """Show the table all that is `unshared`. With nobody to judge the answers, they are stored."""
    with box.transaction():
        examples.publish(box, _old_pictures(box, phone))
        answers = unshared(box, phone).answers
        for answer in answers:
            held.share(box, answer)
        board_answers.accept_unopposed(
            box, [each for each in answers if not judges.has_rival(box, phone, each.given)]
        )


def _stands(box: Box, step: Step) -> bool:
    """Whether it has been neither undone nor changed since."""
    now = {key: fact.value for key, fact in box.board().answers.items()}
    return not step.undone and all(now.get(fact.id) == fact.value for fact in step.facts)


def _exposed(box: Box, phone: str) -> list[Held]:
    others = (each for each in held.stored_alone(box) if each.phone != phone)
    return [each for each in others if each.given > clock.lately() or _still_playing(box, each.phone)]


def _exposed_pictures(box: Box, phone: str) -> list[examples.Example]:
    others = (each for each in examples.taught_alone(box) if each.owner != phone)
    return [each for each in others if each.secret or _still_playing(box, each.owner)]


def _still_playing(box: Box, phone: str | None) -> bool:
    """Whether a phone may still hold the cards that it had before this game's pause."""
    seen = device.seen if (device := devices.get(box, phone)) else ""
    return seen > clock.now(-OVERNIGHT)


def _old_pictures(box: Box, phone: str) -> list[examples.Example]:
    game = games.current(box).id
    return [each for each in examples.secrets_of(box, phone) if each.game != game]
