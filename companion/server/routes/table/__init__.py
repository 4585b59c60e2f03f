"""The table screen, its camera, the players and their events."""

from flask import Blueprint

from companion.server.routes.table import events, screen, seats, watch

routes = Blueprint("table", __name__)
for _module in (events, screen, seats, watch):
    routes.register_blueprint(_module.routes)
