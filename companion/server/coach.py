"""The private coach."""

from flask import Blueprint

routes = Blueprint("coach", __name__)
