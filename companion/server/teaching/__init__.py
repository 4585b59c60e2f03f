"""The pages for teaching the deck, training on it and sharing the box."""

from flask import Blueprint

from companion.server.table import IN_A_BOX
from companion.server.teaching import cards, sharing, training

routes = Blueprint("teaching", __name__, url_prefix=f"{IN_A_BOX}/teach")
for _module in (cards, sharing, training):
    routes.register_blueprint(_module.routes)
