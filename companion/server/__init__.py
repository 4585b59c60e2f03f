"""The phone page and the HTTP API. A route parses, calls one use case, and renders."""

from companion.server.factory import create_app
from companion.server.invitation import Invitation
from companion.server.table import Table

__all__ = ["Invitation", "Table", "create_app"]
