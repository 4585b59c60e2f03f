"""Train the finder: `python -m companion.training.finder SCENES OUT --steps N`."""

# This comes first, since importing it keeps Ultralytics off the network.
from companion.training.learning.command import training_command  # isort: skip

import click
from companion.training.finder.subject import Finding
from companion.training.options import FOLDER

if __name__ == "__main__":
    training_command(Finding, click.Argument(["scenes"], type=FOLDER), steps=40_000, quantised=True)()
