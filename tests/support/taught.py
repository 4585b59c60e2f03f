"""Small decks, and a model that needs no training, for the tests of teaching."""

from functools import cache

import numpy as np
from companion.dataset.cards import face

from companion.app.teaching import lessons
from companion.app.teaching.decks import TEN_DAYS
from companion.box.teaching import examples, namers
from companion.box.teaching.examples import Example
from companion.vision.geometry import rectangle
from companion.vision.photos.decoding import Photo
from companion.vision.pictures.namer import INPUT_SIDE, as_input
from companion.vision.reading import FoundCard

SOME = ("Zion", "Arches", "Denali", "Acadia", "Saguaro", "Biscayne", "Redwood", "Badlands", "motorhome")


@cache
def picture(name):
    return np.asarray(face(name, 200))


def teach(box, names=SOME):
    lessons.add_references(box, TEN_DAYS, [(name, picture(name)) for name in names])
    return examples.taught(box, TEN_DAYS.key)


def keep(box, shot, names, test):
    """A confirmed lesson, by its cards' true outlines."""
    cards = [
        lessons.cut_out(Photo(shot.pixels), Example(n), c) for n, c in zip(names, shot.corners, strict=True)
    ]
    lesson = lessons.keep(box, TEN_DAYS, str(names), shot.pixels, cards, test=test)
    return lessons.confirm(box, TEN_DAYS, lesson.id)


def alone(pixels):
    """A picture of one card, and its outline, as the finder would give them."""
    return pixels, [FoundCard(rectangle(0, 0, *pixels.shape[1::-1]), 1.0)]


def matcher(pictures, sharpness=40.0):
    """ONNX that picks the picture most like its input, as confidently as a classifier. It never says none."""
    templates = as_input(pictures).reshape(len(pictures), -1) - 0.45
    templates *= sharpness / (templates**2).sum(axis=1, keepdims=True)
    weights = np.vstack([templates, np.zeros(3 * INPUT_SIDE**2)]).T
    bias = np.append(-0.45 * templates.sum(axis=1), -100)
    nodes = [
        ("Flatten", ["images"], "flat"),
        ("Gemm", ["flat", "w", "b"], "fit"),
        ("Softmax", ["fit"], "chances"),
    ]
    return network(nodes, w=weights, b=bias)


def network(nodes, metadata=(), **tensors):
    """ONNX from `images` to `chances`. A node is its operator, its inputs and its output."""
    graph = b"".join(
        _field(1, b"".join(_field(1, each) for each in inputs) + _field(2, output) + _field(4, op))
        for op, inputs, output in nodes
    )
    for name, values in tensors.items():
        kind, raw = (7, values.astype("<i8")) if values.dtype.kind == "i" else (1, values.astype("<f4"))
        shape = b"".join(_field(1, size) for size in values.shape)
        graph += _field(5, shape + _field(2, kind) + _field(8, name) + _field(9, raw.tobytes()))
    floats = _field(2, _field(1, _field(1, 1)))
    graph += (
        _field(2, "matcher")
        + _field(11, _field(1, "images") + floats)
        + _field(12, _field(1, "chances") + floats)
    )
    notes = b"".join(_field(14, _field(1, key) + _field(2, value)) for key, value in dict(metadata).items())
    return _field(1, 8) + _field(7, graph) + _field(8, _field(2, 17)) + notes


def add_model(box, names=SOME, called=None, adopt=True, finder=None, **options):
    """A model of these cards, which gives them the names `called`."""
    learned = [(each.digest, each.name) for each in examples.taught(box, TEN_DAYS.key)]
    onnx = matcher([picture(name) for name in names], **options)
    namer = namers.add(box, TEN_DAYS.key, onnx, called or names, learned, finder)
    if adopt:
        namers.adopt(box, TEN_DAYS.key, namer)
    return namer


def _field(number, value):
    """One field of a protocol buffer. The onnx package comes only with the [train] extra."""
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    value = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(value)) + value


def _varint(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)
