"""The pages of 10 Days."""

from flask import Blueprint

from companion.server.http.context import IN_A_BOX
from companion.server.routes.ten_days import claims, coach, lookup

routes = Blueprint("ten_days", __name__, url_prefix=IN_A_BOX)
for _module in (claims, coach, lookup):
    routes.register_blueprint(_module.routes)
