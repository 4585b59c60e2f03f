"""The journal of past wins and scores."""

from flask import Blueprint

routes = Blueprint("journal", __name__)
