"""The Death Valley pages."""

from flask import Blueprint

from companion.app.death_valley.views import ON_EVERY_PAGE
from companion.server.http.context import IN_A_BOX
from companion.server.routes.death_valley import cards, edits, games, photos, play

routes = Blueprint("death_valley", __name__, url_prefix=f"{IN_A_BOX}/valley")
for _module in (cards, edits, games, photos, play):
    routes.register_blueprint(_module.routes)
routes.record_once(lambda state: state.app.jinja_env.globals.update(death_valley=ON_EVERY_PAGE))
