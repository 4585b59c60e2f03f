"""What this owner has taught the companion, in SQLite."""

from companion.box.database import StoreError
from companion.box.home import home, open_box
from companion.box.store import Box, Step

__all__ = ["Box", "Step", "StoreError", "home", "open_box"]
