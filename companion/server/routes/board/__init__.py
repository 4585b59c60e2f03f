"""The map editor, and the remembered answers."""
