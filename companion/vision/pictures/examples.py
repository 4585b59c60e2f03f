"""The owner's own pictures of their cards, and when a picture is enough to be sure of a card."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property

import numpy as np

from companion.vision import thresholds
from companion.vision.arrays import Floats, Pixels
from companion.vision.geometry import straighten, turned
from companion.vision.pictures import rivalry
from companion.vision.pictures.likeness import SIDE, Fit, Reference, References, products
from companion.vision.pictures.shape import inside, odd_shape
from companion.vision.reading import Doubt, FoundCard

# A face's likeness to the nearest other has a median of 0.27 in Magic, 0.31 in the sample deck (at most
# 0.68), and 0.71 in Codenames (at least 0.54).
LOOKALIKE = 0.5
ONLY_A_WORD = 0.83  # thumbnails: 0.85 to 0.98 in Codenames, and up to 0.79 where a wide frame holds other art
SURE_AMONG_UNTAUGHT = 0.75  # where a look-alike might not be known, so that there is nothing to compare with
LOOKALIKE_LEAD = 0.08  # by which a card must be more like its own pictures than like a look-alike's
NEAREST, NEAR = 2, 0.5  # only so many faces, whose thumbnails correlate this well, are tried as look-alikes
ROUGHLY_BEHIND = 0.25  # a picture whose thumbnail trails the best one by more than this is not compared
GUESSES = 5  # pairs of a face and a way up that a card is compared with
TRIED, COMPARED = 6, 3  # pictures of a card's own face, and of each rival's
PROBED = 7  # faces that stand for their deck
# A holder's lip hides up to a quarter of a card, and the comparison forgives only about 6%.
ABOVE_THE_LIP = (1.0, 0.9, 0.8)


class Examples(References):
    """Pictures of some or all of a `deck`'s faces. Only in `holders` may a card's foot be hidden.

    `other_end` says what a double-ended face becomes when it is turned half round. `contested` gives, for a
    title on one of the pictures, the other name that the owner called that card by.
    """

    def __init__(
        self,
        pictures: Iterable[tuple[str, Pixels | Reference]],
        *,
        deck: Collection[str] = (),
        holders: bool = False,
        other_end: Mapping[str, str] | None = None,
        contested: Mapping[str, str] | None = None,
    ) -> None:
        self._shares = ABOVE_THE_LIP if holders else ABOVE_THE_LIP[:1]
        self._other_end, self._contested = other_end or {}, contested or {}
        self._taught = [
            (name, each if isinstance(each, Reference) else Reference(each)) for name, each in pictures
        ]
        firsts: dict[str, Reference] = {}
        for name, each in self._taught:
            firsts.setdefault(name, each)
        self._shape = odd_shape([each.square for each in firsts.values()])
        if self._shape is not None:
            self._taught = [(name, self._seen(each.square)) for name, each in self._taught]
        upturned = [
            (self._other_end[name], each.upturned) for name, each in self._taught if name in self._other_end
        ]
        super().__init__(
            (name, each.head(share)) for name, each in self._taught + upturned for share in self._shares
        )
        self._by_name = np.array(self.names)
        self._looks = np.array([picture.look for picture in self._pictures])
        self._shown = {name for name, _ in self._taught}
        alike = {
            name for name, each in self._taught if name in self._other_end and rivalry.ends_are_alike(each)
        }
        self._alike_ends = alike | {self._other_end[name] for name in alike}
        self._twin_faces: dict[int, str | None] = {}
        self._whole = bool(deck) and self._faces.keys() >= set(deck)
        self.all_alike = self._are_all_alike()
        """Whether the single-ended cards differ in little more than a word, so that only titles tell."""
        self.vouched: set[str] = set()
        """The faces that it has been sure of, or would have been if it were trusted."""
        self._trusted = True

    def witness(self, *, trusted: bool) -> "Examples":
        """The same pictures for one reading, with nothing `vouched` yet."""
        fresh = copy(self)
        fresh.vouched, fresh._trusted = set(), trusted
        return fresh

    def identify(self, pixels: Pixels, card: FoundCard) -> FoundCard:
        if self.all_alike and not self._other_end:
            return card
        square = straighten(pixels, card.corners, SIDE, SIDE)
        turns = [self._seen(np.rot90(square, turn)) for turn in range(4)]
        guesses = self._guesses(turns)
        (turn, name), *_ = guesses
        if self._fits(turns[turn], name, at_a_glance=True):
            return self._as(card, turn, name, [other for _, other in guesses], fits=True)
        ranked = sorted(
            ((self._fit(*pair).likeness, *guess) for guess, pair in guesses.items()), reverse=True
        )
        likeness, turn, name = ranked[0]
        ends = self._other_end if name in self._other_end else (name,)
        lead = likeness - max((score for score, _, other in ranked if other not in ends), default=0)
        if likeness < thresholds.NAMED_LIKENESS or lead < thresholds.NAMED_LEAD:
            return card
        likely = [(turn, name)]
        if end := self._other_end.get(name):  # grey shapes may not tell which end is up
            likely += [((turn + 2) % 4, end), (turn, end), ((turn + 2) % 4, name)]
        clear = lead >= thresholds.SURE_LEAD
        best = next((each for each in likely if clear and self._fits(turns[each[0]], each[1])), None)
        return self._as(card, *(best or likely[0]), [other for _, _, other in ranked], fits=best is not None)

    def vouch(self, square: Pixels, name: str, *, among: Collection[str] = ()) -> bool:
        """Whether an upright card, SIDE pixels square, can be no other than `name`, taught or not.

        A model may have told it plainly from the faces that it is `among`. If those are the whole deck,
        what is left to show is that this is one of its cards.
        """
        chosen = self._whole and name not in self._other_end and self._faces.keys() <= set(among)
        return (
            name in self._faces and self._fits(self._seen(square), name, chosen=chosen) and self._noted(name)
        )

    @cached_property
    def confusions(self) -> dict[str, str]:
        """For each face that cannot be sure by picture, the face that it might be taken for."""
        numbers: dict[str, list[int]] = {}
        for number, (name, _) in enumerate(self._taught):
            numbers.setdefault(name, []).append(number)
        twinned = {name: own[0] for name, own in numbers.items() if all(map(self._twin_of, own))}
        return {name: str(self._twin_of(first)) for name, first in twinned.items()} | dict(self._contested)

    def _seen(self, square: Pixels) -> Reference:
        return Reference(square if self._shape is None else inside(square, self._shape))

    def _twin_of(self, number: int) -> str | None:
        """Another face that a taught picture would itself pass for. Such a picture proves nothing."""
        if number not in self._twin_faces and number < len(self._taught):
            name, picture = self._taught[number]
            self._twin_faces[number] = self._rival(picture, Fit(1.0, picture, np.eye(3)), name)
        return self._twin_faces.get(number)

    def _noted(self, name: str) -> bool:
        if name in self._contested:
            return False
        self.vouched.add(name)
        return self._trusted

    def _as(self, card: FoundCard, turn: int, name: str, others: list[str], *, fits: bool) -> FoundCard:
        doubt = None if fits and self._noted(name) else Doubt.UNLIKE
        if name in self._contested:
            doubt, others = Doubt.DISAGREE, [self._contested[name]]
        alternatives = tuple(dict.fromkeys(other for other in others if other != name))[:3]
        corners = turned(card.corners, turn)
        return replace(
            card,
            corners=corners,
            name=name,
            doubt=doubt,
            alternatives=alternatives,
            upright=True,
            pictured=True,
        )

    def _guesses(self, turns: Sequence[Reference]) -> dict[tuple[int, str], tuple[Reference, Reference]]:
        """The roughly nearest ways up and faces, each with the view and the picture that are most alike."""
        views = [(turn, each.head(share)) for turn, each in enumerate(turns) for share in self._shares]
        rough = products(self._telling(view for _, view in views), self._thumbnails)
        found: dict[tuple[int, str], tuple[Reference, Reference]] = {}
        for row, at in _descending(rough):
            turn, view = views[row]
            found.setdefault((turn, self.names[at]), (view, self._pictures[at]))
            if len(found) == GUESSES:
                break
        return found

    def _fits(self, card: Reference, name: str, *, at_a_glance: bool = False, chosen: bool = False) -> bool:
        """Any one picture of `name` may show it, so a further one takes nothing away."""
        double_ended = name in self._other_end
        if self.all_alike and not double_ended:
            return False
        own, views = np.flatnonzero(self._by_name == name), [card.head(share) for share in self._shares]
        if name in self._shown:  # upturned pictures come last, and only stand in until then
            own = own[own < len(self._taught) * len(self._shares)]
        known = self._whole or (double_ended and self._shown >= self._other_end.keys())
        bar = thresholds.SURE_LIKENESS if known and not at_a_glance else SURE_AMONG_UNTAUGHT
        bar = thresholds.NAMED_LIKENESS if chosen else bar
        nearest = list(_descending(products(self._telling(views), self._thumbnails[own])))[:TRIED]
        for attempt, (row, at) in enumerate(nearest[:1] if at_a_glance else [nearest[0], *nearest]):
            view = views[row]
            fit = self._fit(view, self._pictures[own[at]], quick=not attempt)
            like = fit.likeness >= bar and (not double_ended or rivalry.hues_agree(view, fit))
            alone = like and (chosen or not self._rival(view, fit, name))
            if alone and not self._twin_of(own[at] // len(self._shares)):
                return True
        return False

    def _rival(self, card: Reference, own: Fit, name: str) -> str | None:
        """Another face that the card might be, as when the two look alike, or one is mislabelled."""
        end = self._other_end.get(name)
        # Behind a lip, only an upright picture of the other end lines up with one of this.
        if end and name in self._alike_ends and not self._shown >= {name, end}:
            return end
        if rival := self._rival_in_view(card, own, name):
            return rival
        # A rival's picture may show less of its card than this one does.
        share, others = self._shares[-1], self._looks[self._by_name != name]
        nearest, nearest_cut = (
            products(each.look, others).max(initial=0) for each in (card, card.head(share))
        )
        if nearest_cut > max(nearest, card.look @ own.picture.look - ROUGHLY_BEHIND):
            return self._rival_in_view(
                card.head(share), self._fit(card.head(share), own.picture.head(share)), name
            )
        return None

    def _rival_in_view(self, card: Reference, own: Fit, name: str) -> str | None:
        rough = products(card.look, self._looks)
        least = max(NEAR, float(card.look @ own.picture.look) - ROUGHLY_BEHIND)
        order, end = np.argsort(-rough), self._other_end.get(name)
        near = dict.fromkeys(self.names[at] for at in order[rough[order] >= least] if self.names[at] != name)
        for other in dict.fromkeys([*([end] if end else []), *list(near)[:NEAREST]]):
            first, *more = order[self._by_name[order] == other][:COMPARED]
            rivals = (
                self._fit(card, self._pictures[at])
                for at in (first, *(at for at in more if rough[at] >= least))
            )
            if end and other in self._other_end:
                if not rivalry.beats(card, own, rivals):
                    return other
            elif any(
                own.likeness - each.likeness < LOOKALIKE_LEAD or self._twins(own, each) for each in rivals
            ):
                return other
        return None

    def _twins(self, own: Fit, rival: Fit) -> bool:
        """Whether one of the two pictures would pass for the other."""
        one, other = own.picture, rival.picture
        if one.share == other.share:  # cutting both alike only hides where they differ
            one, other = one.whole, other.whole
        return rival.likeness >= LOOKALIKE and self._fit(one, other).likeness >= SURE_AMONG_UNTAUGHT

    def _are_all_alike(self) -> bool:
        faces = [picture for name, picture in self._faces.items() if name not in self._other_end]
        probed = faces[:: max(1, len(faces) // PROBED)][:PROBED]

        def has_a_lookalike(face: Reference) -> bool:
            near = sorted(
                (each for each in faces if each is not face), key=lambda each: -face.look @ each.look
            )
            return any(
                face.look @ each.look >= ONLY_A_WORD and self._fit(face, each).likeness >= LOOKALIKE
                for each in near[:NEAREST]
            )

        return 2 * sum(map(has_a_lookalike, probed)) > len(probed)


def _descending(rough: Floats) -> Iterator[tuple[int, int]]:
    return (divmod(int(at), rough.shape[1]) for at in np.argsort(-rough, axis=None))
