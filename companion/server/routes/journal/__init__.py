"""The journal's pages."""

from flask import Blueprint

from companion.server.routes.journal import entries

routes = Blueprint("journal", __name__)
routes.register_blueprint(entries.routes)
