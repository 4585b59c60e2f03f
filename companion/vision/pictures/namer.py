"""The second YOLO pass: a model fine-tuned on one owner's cards names each straightened card."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from threading import Event

import cv2
import numpy as np

from companion.errors import BadInput
from companion.vision.arrays import Floats, Pixels
from companion.vision.geometry import TURNS, area, facing, heading, shared_area, size_of, straighten, turned
from companion.vision.pictures.examples import Examples
from companion.vision.pictures.likeness import SIDE, References
from companion.vision.pictures.own_finder import OwnFinder
from companion.vision.pictures.pose_model import PoseModel
from companion.vision.pipeline import NamesCards, Reader
from companion.vision.reading import Doubt, FoundCard
from companion.vision.runtime import GuardedModel, in_parallel
from companion.vision.text.lexicon import Lexicon
from companion.vision.text.page import Page

INPUT_SIDE = 96
# The model's own confidence only opens the way: it is often high on a card that it was never shown.
NAMED_CHANCE, SURE_CHANCE = 0.2, 0.6
PLAIN_CHANCE = 0.8  # among the cards that it was shown; on the benchmark's decks, a wrong name had far less
STRADDLING = 0.55  # of an outline; cards in a fan overlap by up to about 0.45
SHORT = 0.92  # of a neighbour's area, below which an outline may have missed a part of its card
SAME_OUTLINE = 0.3  # of a card's size, between its corners and a pose model's; a lip alone makes 0.15


def as_input(squares: Sequence[Pixels]) -> Floats:
    """Straightened cards as (n, 3, INPUT_SIDE, INPUT_SIDE): their detail at one contrast, and their hues.

    A card is taught by a photo or two. Shown the light as it was, the model would know it by its glare.
    """
    batch = np.empty((len(squares), INPUT_SIDE, INPUT_SIDE, 3), np.float32)
    for index, square in enumerate(squares):
        rgb = cv2.resize(square, (INPUT_SIDE, INPUT_SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
        grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
        detail = grey - cv2.blur(grey, (13, 13))
        contrast = np.sqrt(np.abs(cv2.blur(detail * detail, (17, 17)))) + (0.3 * float(detail.std()) + 1)
        hue_gain = 0.6 / (float(grey.mean()) + 20)
        base = cv2.cvtColor(0.45 + 0.2 * detail / contrast - hue_gain * grey, cv2.COLOR_GRAY2RGB)
        batch[index] = cv2.scaleAdd(rgb, hue_gain, base)
    return batch.transpose(0, 3, 1, 2)


def load_model(onnx: bytes, classes: int) -> GuardedModel:
    """The model, or BadInput unless it is self-contained and names that many cards."""
    refusal = BadInput("The fine-tuned model is damaged.")
    try:
        model = GuardedModel(onnx)
        if (pose := PoseModel.of(model)) and len(pose.names) == classes:
            pose.sightings(np.zeros((*pose.size, 3), np.uint8))
            return model
        chances = np.asarray(model(np.zeros((4, 3, INPUT_SIDE, INPUT_SIDE), np.float32)), np.float32)
    except Exception:  # ONNX Runtime's errors have no common base
        raise refusal from None
    if chances.shape != (4, classes + 1) or not np.isfinite(chances).all():
        raise refusal
    return model


def pose_names(onnx: bytes) -> tuple[str, ...]:
    """The classes of an Ultralytics pose model, which is not run. Empty for anything else."""
    with suppress(Exception):
        if pose := PoseModel.of(GuardedModel(onnx)):
            return pose.names
    return ()


class CardNamer:
    """Names cards by the model, and is sure only where the owner's own pictures bear it out.

    It is never sure of a `distrusted` name: one given in a correction, or corrected since training.
    """

    def __init__(
        self,
        model: GuardedModel,
        names: Sequence[str],
        examples: Examples | None,
        distrusted: Collection[str] = (),
        finder: OwnFinder | None = None,
    ) -> None:
        self._model, self._names, self._examples, self._distrusted = model, names, examples, distrusted
        self._pose, self._finder = PoseModel.of(model), finder
        self._failed = Event()  # shared with its copies

    def borne_out_by(self, examples: Examples | None) -> "CardNamer":
        twin = copy(self)
        twin._examples = examples
        return twin

    def find(self, pixels: Pixels) -> list[FoundCard] | None:
        return self._finder.find(pixels) if self._finder else None

    def name(self, pixels: Pixels, cards: list[FoundCard]) -> list[FoundCard]:
        if self._pose:
            return self._by_pose(self._pose, pixels, cards)
        named = in_parallel(lambda card: self.named(pixels, card), cards)
        sure = [card for card in named if card.sure]
        if not sure:
            return named
        pairs = zip(cards, named, strict=True)
        return in_parallel(lambda pair: pair[1] if pair[1].sure else self._among(pixels, *pair, sure), pairs)

    def _by_pose(self, pose: PoseModel, pixels: Pixels, cards: list[FoundCard]) -> list[FoundCard]:
        """It looks at the whole photo once. Each card takes its best sighting of the same outline."""
        try:
            if self._failed.is_set():
                return cards
            classes, chances, corners = pose.sightings(pixels)
        except Exception:  # as in `_chances`
            self._failed.set()
            return cards

        def named(card: FoundCard) -> FoundCard:
            apart = np.linalg.norm(corners[:, None] - card.corners[TURNS], axis=3).mean(axis=2)
            there = chances * (apart.min(axis=1) < SAME_OUTLINE * size_of(card.corners))
            if not there[best := int(there.argmax())] >= NAMED_CHANCE:
                return card
            turn, own = int(apart[best].argmin()), np.arange(len(self._names)) == classes[best]
            square = straighten(pixels, turned(card.corners, turn), SIDE, SIDE)
            sure = bool(there[best] >= SURE_CHANCE) and self._vouch(square, own)
            return replace(self._as(card, turn, own.astype(np.float32), sure=sure), alternatives=())

        return in_parallel(named, cards)

    def _among(self, pixels: Pixels, card: FoundCard, guess: FoundCard, sure: list[FoundCard]) -> FoundCard:
        """A doubtful card, judged again by the `sure` ones around it."""
        if sum(shared_area(card.corners, other.corners) for other in sure) > STRADDLING * area(card.corners):
            return card  # a name would make a card of an outline that only lies across others
        # Where a border is the table's colour, the finder may outline only the art: borrow a shape.
        centre = card.corners.mean(axis=0)
        shape = min(
            (other.corners for other in sure), key=lambda quad: float(np.linalg.norm(quad.mean(0) - centre))
        )
        own = facing(card.corners, heading(shape))
        if area(own) < SHORT * area(shape):
            for edge in (slice(2, 4), slice(0, 2)):
                moved = shape + own[edge].mean(axis=0) - shape[edge].mean(axis=0)
                if (again := self.named(pixels, replace(card, corners=moved))).sure:
                    return again
        return guess

    def named(self, pixels: Pixels, card: FoundCard) -> FoundCard:
        """One card by itself. Unlike `name`, this may be called from `in_parallel`."""
        if self._pose:  # it needs the whole photo
            return card
        square = straighten(pixels, card.corners, SIDE, SIDE)
        turns = [np.ascontiguousarray(np.rot90(square, turn)) for turn in range(4)]
        # A card that is not upright counts as "none of these". Most photos are upright: try that first.
        chances = self._chances(turns[:1])
        if chances.max() >= SURE_CHANCE and self._vouch(square, chances[0]):
            return self._as(card, 0, chances[0], sure=True)
        chances = np.concatenate([chances, self._chances(turns[1:])])
        best = chances.max(axis=1)
        order = [int(turn) for turn in np.argsort(-best)]
        if best[order[0]] < NAMED_CHANCE:
            return card
        # A double-ended card is a known face in two of its turns.
        likely = (turn for turn in order[:2] if turn and best[turn] >= SURE_CHANCE)
        vouched = next((turn for turn in likely if self._vouch(turns[turn], chances[turn])), None)
        turn = order[0] if vouched is None else vouched
        return self._as(card, turn, chances[turn], sure=vouched is not None)

    def _chances(self, squares: Sequence[Pixels]) -> Floats:
        if not self._failed.is_set():
            try:
                return self._model(np.ascontiguousarray(as_input(squares)))[:, :-1]
            except Exception:  # it went over a limit, so from here on titles and pictures name the cards
                self._failed.set()
        return np.zeros((len(squares), len(self._names)), np.float32)

    def _as(self, card: FoundCard, turn: int, chances: Floats, *, sure: bool) -> FoundCard:
        name, *rivals = (self._names[index] for index in np.argsort(-chances)[:4])
        return replace(
            card,
            corners=turned(card.corners, turn),
            name=name,
            doubt=None if sure else Doubt.UNLIKE,
            alternatives=tuple(rivals),
            upright=True,
            pictured=True,
        )

    def _vouch(self, square: Pixels, chances: Floats) -> bool:
        name = self._names[int(chances.argmax())]
        among = self._names if chances.max() >= PLAIN_CHANCE and not self._pose else ()
        pictures = None if name in self._distrusted else self._examples
        return bool(pictures and pictures.vouch(square, name, among=among))


class ModelAlone(Reader):
    """Reads no title, and so shows what a model can do by itself."""

    def name(
        self,
        page: Page,
        cards: list[FoundCard],
        lexicon: Lexicon,
        references: References | None = None,
        namer: NamesCards | None = None,
        **_: bool,
    ) -> list[FoundCard]:
        return namer.name(page.pixels, cards) if namer else cards
