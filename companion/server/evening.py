"""The table screen, the players and their events."""

from flask import Blueprint

routes = Blueprint("evening", __name__)
