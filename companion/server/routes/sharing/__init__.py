"""Sharing a box, and the backup."""

from flask import Blueprint

from companion.server.routes.sharing import backup, shared_box

routes = Blueprint("sharing", __name__)
for _module in (backup, shared_box):
    routes.register_blueprint(_module.routes)
