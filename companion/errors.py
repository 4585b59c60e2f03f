"""The one error that is shown to a player as it stands."""


class BadInput(Exception):
    """Something a player gave us cannot be used. The message is one line: the cause, and what to do."""
