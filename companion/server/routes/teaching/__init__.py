"""The pages for teaching the deck, and training on it."""

from flask import Blueprint

from companion.server.http.context import IN_A_BOX
from companion.server.routes.teaching import cards, outlines, training

routes = Blueprint("teaching", __name__, url_prefix=f"{IN_A_BOX}/teach")
for _module in (cards, outlines, training):
    routes.register_blueprint(_module.routes)
