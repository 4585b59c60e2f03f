"""Sharing a box, and the backup."""

from flask import Blueprint

from companion.server.routes.sharing import backup, problems, shared_box

routes = Blueprint("sharing", __name__)
for _module in (backup, problems, shared_box):
    routes.register_blueprint(_module.routes)
