"""The errors that are shown to a player as they stand. A message is one line: the cause, and what to do."""


class BadInput(Exception):
    """Something a player gave us cannot be used."""


class NotFound(BadInput):
    """There is no such thing, or none that this device may see."""


class Stale(BadInput):
    """The page that sent a change showed something that has changed since."""


class NotYours(BadInput):
    """This device may see it, but it takes another to do it."""


class Busy(Exception):
    """Too many photos are waiting."""


class NoReader(Exception):
    """The models could not be loaded."""
