"""The rules of both games."""

from flask import Blueprint

routes = Blueprint("rules", __name__)
