"""The phone page and the HTTP API. A route parses, calls one use case, and renders."""

from companion.server.factory import create_app
from companion.server.http.context import Services
from companion.server.http.invitation import Invitation

__all__ = ["Invitation", "Services", "create_app"]
