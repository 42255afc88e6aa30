"""Surfaces: the board and W, beside the model in three dimensions."""

from mlr_ui import setup

setup.two_parts("board_and_weights", "space", layout="halves")
