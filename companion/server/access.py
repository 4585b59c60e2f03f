"""Joining: the certificate's walk-through, and renewing the join link."""

from flask import Blueprint

routes = Blueprint("access", __name__)
