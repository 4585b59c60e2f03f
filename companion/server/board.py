"""The owner's board: its photo, its pins and the map editor."""

from flask import Blueprint

routes = Blueprint("board", __name__)
