"""Training: the board, beside gradient descent step by step."""

from mlr_ui import setup

setup.two_parts("board_and_gradient", "training", layout="halves")
