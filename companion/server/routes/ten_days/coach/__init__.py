"""The private coach."""

from flask import Blueprint, abort

from companion.box.table.on_table import coach_allowed
from companion.server.http.context import IN_A_BOX, table
from companion.server.routes.ten_days.coach import changes, pages

routes = Blueprint("coach", __name__, url_prefix=f"{IN_A_BOX}/coach")
routes.register_blueprint(pages.routes)
routes.register_blueprint(changes.routes)


@routes.before_request
def require_permission() -> None:
    if not coach_allowed(table().box):
        abort(403, "This table plays without the coach. It can be switched on at the table screen.")
