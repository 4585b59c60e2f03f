"""The look-up of parks and the ways between them."""

from flask import Blueprint

routes = Blueprint("lookup", __name__)
