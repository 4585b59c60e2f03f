"""The private coach."""

from flask import Blueprint, abort

from companion.box.table import coach_allowed
from companion.server.coach import changes, pages
from companion.server.table import IN_A_BOX, table

routes = Blueprint("coach", __name__, url_prefix=f"{IN_A_BOX}/coach")
routes.register_blueprint(pages.routes)
routes.register_blueprint(changes.routes)


@routes.before_request
def require_permission() -> None:
    if not coach_allowed(table().box):
        abort(403, "This table plays without the coach. It can be switched on at the table screen.")
