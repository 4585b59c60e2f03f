"""The table screen, the players and their events."""

from companion.server.routes.table import events, reveal, seats
from companion.server.routes.table.screen import routes

for _module in (events, reveal, seats):
    routes.register_blueprint(_module.routes)

__all__ = ["routes"]
