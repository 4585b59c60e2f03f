"""A scripted reader whose cards have places in the photo, and which names an outline as it is told to."""

from dataclasses import replace

from serving import ScriptedReader, jpeg

from companion.vision.reading import Doubt

PHOTO = jpeg("tan", (1100, 400))


def place(number, row=0):
    """Of a card in a row of ten, counted from 0."""
    left, top = 0.03 + 0.095 * number, 0.1 + 0.42 * row
    return ((left, top), (left + 0.085, top), (left + 0.085, top + 0.36), (left, top + 0.36))


def typed(corners):
    return " ".join(f"{x},{y}" for x, y in corners)


class PlacingReader(ScriptedReader):
    finds = None, False
    """The name that it gives an outline, and whether it is sure."""

    def __init__(self):
        super().__init__()
        self.cards, self.misses = self, ()

    def sees(self, typed, alternatives=(), **options):
        super().sees(typed, alternatives, **options)
        cards = [replace(card, corners=place(at)) for at, card in enumerate(self.hand.cards)]
        self.hand = replace(
            self.hand, cards=tuple(card for at, card in enumerate(cards) if at not in self.misses)
        )

    def identify(self, photo, cards, lexicon, references=None, namer=None):
        name, sure = self.finds
        return [replace(card, name=name, doubt=None if sure else Doubt.FAINT) for card in cards]
