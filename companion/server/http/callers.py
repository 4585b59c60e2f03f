"""What each route declares of its callers, as in `@routes.get("/table", who=JOINED)`."""

from enum import Enum, auto
from typing import Any

from flask import request
from werkzeug.routing import Rule


class Who(Enum):
    NOBODY = auto()  # a route that declares nothing
    ANYONE = auto()
    JOINED = auto()  # a device that has opened the join link, or the laptop
    IMPARTIAL = auto()  # one of those, but not the claimant being judged, who could settle their own claim
    COACHED = auto()  # one of those, at a table that allows the coach
    LAPTOP = auto()


NOBODY, ANYONE, JOINED, IMPARTIAL, COACHED, LAPTOP = Who


class Arrival(Enum):
    """Whether the caller comes to the table, which hides from it what a lone phone has answered."""

    ALWAYS = auto()
    IF_A_PHONE = auto()  # the laptop's first page only shows the QR code
    NEVER = auto()  # for a route that shows no answers, or whose caller is no player


class Route(Rule):
    """With `any_size`, a file may be as large as the disk has room for."""

    def __init__(
        self,
        path: str,
        who: Who = NOBODY,
        arrival: Arrival = Arrival.ALWAYS,
        any_size: bool = False,
        **rest: Any,
    ) -> None:
        super().__init__(path, **rest)
        self.who, self.arrival, self.any_size = who, arrival, any_size


_NO_SUCH_PAGE = Route("/nowhere", JOINED, Arrival.NEVER)


def route() -> Route:
    """That of this request."""
    return request.url_rule if isinstance(request.url_rule, Route) else _NO_SUCH_PAGE
