"""The journal: revealed 10 Days wins and final Death Valley scores, and the facts that each rested on."""

from companion.app.journal.keeping import note_game, note_journey, rename

__all__ = ["note_game", "note_journey", "rename"]
