"""The table screen, the players and their events."""

from companion.server.evening import events, revealing, seats
from companion.server.evening.screen import routes

for _module in (events, revealing, seats):
    routes.register_blueprint(_module.routes)

__all__ = ["routes"]
