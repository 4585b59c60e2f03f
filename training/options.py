"""What the training and benchmark commands take alike. It needs no torch."""

from pathlib import Path

import click

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
