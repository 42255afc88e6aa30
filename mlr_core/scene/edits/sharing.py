"""Edits that bring something in from outside: a link's scene, or weights from the clipboard."""

from mlr_core.scene import links
from mlr_core.scene.edits.base import Edit, existing
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.matrices import read_matrix
from mlr_core.scene.state import Scene


class OpenLink(Edit, frozen=True):
    """Go on from the scene that a link carries. Undo brings this one back."""

    reframes = True
    packed: str = ""

    def apply(self, scene: Scene) -> Scene:  # noqa: ARG002
        return links.unpack(self.packed)


class PasteWeights(Edit, frozen=True):
    """Take all of W from text. Pasted into a cell, a smaller block begins there."""

    text: str = ""
    cell: tuple[int, int] | None = None

    def apply(self, scene: Scene) -> Scene:
        block, W = read_matrix(self.text), scene.W.copy()
        (rows, columns), (k, m) = block.shape, W.shape
        if block.shape == W.shape:
            return scene.by_hand(block)
        if self.cell:
            i, j = existing(self.cell[0], k), existing(self.cell[1], m)
            if i + rows <= k and j + columns <= m:
                W[i : i + rows, j : j + columns] = block
                return scene.by_hand(W)
        key = "refusal.overhang" if self.cell else "refusal.matrix_shape"
        raise RefusalError(key, rows=rows, columns=columns, k=k, m=m)
