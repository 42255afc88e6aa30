"""The Playground: the board, and beside it W, the probe's calculation and the surfaces."""

from mlr_ui import setup

setup.two_parts("board", "model", layout="workbench")
