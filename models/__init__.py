"""The shipped models. Their model card is README.md, beside this file."""
