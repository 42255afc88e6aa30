"""Edits are small typed values; `apply` turns a scene and some edits into the next scene."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pkgutil import iter_modules

from msgspec.structs import replace

from mlr_core.scene.edits.base import Edit
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.state import Scene


def _kinds() -> Iterator[type[Edit]]:
    for module in iter_modules(__path__, f"{__name__}."):
        for kind in vars(import_module(module.name)).values():
            own = isinstance(kind, type) and kind.__module__ == module.name
            if own and issubclass(kind, Edit) and kind.apply is not Edit.apply:
                yield kind


# Every edit in this package, which are those that a browser may ask for.
KINDS = tuple(_kinds())


def apply(
    scene: Scene,
    edits: Iterable[Edit],
    start: Scene | None = None,
    refused: Callable[[RefusalError], None] | None = None,
) -> Scene:
    """Apply the edits of a gesture that began at `start`, and refit once if the mode asks for it.

    An edit that cannot be made raises a RefusalError, or is left out if `refused` takes the error.
    """
    start = start or scene
    for edit in edits:
        before = start if edit.from_start else scene
        try:
            scene = edit.apply(before)
        except RefusalError as error:
            if refused is None:
                raise
            refused(error)
            continue
        unchanged = scene.verdict is not None and scene.verdict is before.verdict
        if unchanged and not scene.poses_same_problem(before):
            scene = replace(scene, verdict=None)
    return scene.fitted() if scene.mode == "fit" and scene.verdict is None else scene
