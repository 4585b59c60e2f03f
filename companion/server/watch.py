"""Watch mode: the tablet's camera on the reveal strip."""

from flask import Blueprint

routes = Blueprint("watch", __name__)
