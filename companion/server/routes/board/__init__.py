"""The map editor, and the remembered answers."""

from flask import Blueprint

from companion.server.routes.board import answers, editor

routes = Blueprint("board", __name__)
for _module in (answers, editor):
    routes.register_blueprint(_module.routes)
