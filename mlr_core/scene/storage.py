"""A scene as the pieces of text that a browser keeps; see docs/formats.md.

The first piece is JSON with all but the points. The others hold a block of points each, so an
edit changes few pieces, and undo steps share the rest.
"""

from base64 import b64decode, b64encode
from collections.abc import Sequence

import msgspec
import numpy as np

from mlr_core.scene import limits
from mlr_core.scene.display import Rows
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.phi import Phi
from mlr_core.scene.points import Points
from mlr_core.scene.run import Run
from mlr_core.scene.state import Scene

VERSION = 1
BLOCK = 2048
_RECORD = np.dtype([("x", "<f8", 2), ("y", "u1"), ("held", "u1")])


class ContradictionError(ValueError):
    """Fields that are each in order do not go together."""


class _Head(msgspec.Struct):
    version: int
    scene: msgspec.Raw


def head_of(scene: Scene) -> str:
    """The first piece. The points appear in it as their number."""
    return msgspec.json.encode({"version": VERSION, "scene": scene}, enc_hook=len).decode()


def blocks_of(points: Points) -> list[str]:
    """The other pieces."""
    records = np.empty(len(points), _RECORD)
    records["x"], records["y"], records["held"] = points.X, points.y, points.held
    return [
        b64encode(records[at : at + BLOCK].tobytes()).decode()
        for at in range(0, len(records), BLOCK)
    ]


def pieces_of(scene: Scene) -> list[str]:
    """All the pieces."""
    return [head_of(scene), *blocks_of(scene.points)]


def restore(pieces: Sequence[str]) -> Scene:
    """The scene that the pieces hold, or a refusal if they are damaged or from a later release."""
    try:
        head = msgspec.json.decode(pieces[0], type=_Head)
        if head.version > VERSION:
            raise RefusalError("refusal.newer_scene")
        points = _read_blocks(pieces[1:])

        def insert_points(_: type, count: object) -> Points:
            if count != len(points):
                raise ValueError("points are missing")
            return points

        scene = msgspec.json.decode(head.scene, type=Scene, dec_hook=insert_points)
        if not _hangs_together(scene):
            raise ContradictionError
    except RefusalError:
        raise
    except (IndexError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise RefusalError("refusal.damaged_scene") from error
    return scene


def _read_blocks(blocks: Sequence[str]) -> Points:
    records = np.frombuffer(b"".join(b64decode(block, validate=True) for block in blocks), _RECORD)
    return Points.of(records["x"], records["y"], records["held"])


def _hangs_together(scene: Scene) -> bool:
    """What the types of single fields cannot say."""
    points, selected = scene.points, scene.display.selected
    ghost, run = scene.display.ghost, scene.run
    return bool(
        scene.window.usable
        and scene.phi.box.usable
        and _fits(scene.rows, scene.phi)
        and len(scene.rows) == scene.k
        and np.all(np.abs(points.X) <= limits.MAX_COORDINATE)
        and np.all(points.y < scene.k)
        and (selected is None or selected < len(points))
        and (not ghost or (ghost.phi.box.usable and _fits(ghost.rows, ghost.phi)))
        and (not run or (run.shape == scene.W.shape and _could_have_happened(run)))
    )


def _could_have_happened(run: Run) -> bool:
    return bool(
        0 <= run.at < len(run.table)
        and np.all(np.abs(run.table) <= 1e290)
        and np.all((run.steps >= 0) & (run.steps <= 2**53))
        and np.all(np.abs(run.weights) <= limits.MAX_WEIGHT * limits.MAX_SCALE)
    )


def _fits(rows: Rows, phi: Phi) -> bool:
    sizes = {len(row) for row in rows}
    return limits.MIN_CLASSES <= len(rows) <= limits.MAX_CLASSES and sizes == {phi.size}
