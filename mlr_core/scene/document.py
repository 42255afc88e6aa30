"""A scene as one JSON document, which is the scene file and the inside of a link.

It is the stored form with the points written out; see docs/formats.md.
"""

import json
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta, Raw, Struct, field
from msgspec.structs import replace

from mlr_core import predict_proba
from mlr_core.scene import limits, storage
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.points import Points
from mlr_core.scene.state import Index, Scene, Verdict
from mlr_core.scene.window import Coordinate

FORMAT = "softmax-lab-scene"
LARGEST_FILE = 20_000_000  # Bytes.
Source = Literal["file", "link"]  # Each has refusals in its own words.


class _Document(Struct):
    format: str
    version: int
    scene: Raw = Raw(b"null")


class _Columns(Struct):
    """The points. Columns compress to two thirds of what rows do."""

    x1: list[Coordinate]
    x2: list[Coordinate]
    y: list[Annotated[int, Meta(ge=0, lt=limits.MAX_CLASSES)]] = field(name="class")
    held_out: list[Index] = []

    @classmethod
    def of(cls, points: Points) -> "_Columns":
        x1, x2 = points.X.T.tolist()
        return cls(x1, x2, points.y.tolist(), np.flatnonzero(points.held).tolist())

    def points(self) -> Points:
        X, y = np.transpose([self.x1, self.x2]), self.y
        if len(y) != len(X) or max(self.held_out, default=-1) >= len(y):
            raise ValueError("the columns do not match")
        return Points.of(X, y, np.isin(np.arange(len(y)), self.held_out))


def encode(scene: Scene) -> bytes:
    """The document, without spaces."""
    document = {"format": FORMAT, "version": storage.VERSION, "scene": scene}
    return msgspec.json.encode(document, enc_hook=_Columns.of)


def decode(data: bytes, source: Source) -> Scene:
    """The scene in a document, or a refusal that says what is wrong with it."""
    damaged = RefusalError(f"refusal.damaged_{source}")
    try:
        document = msgspec.json.decode(data, type=_Document)
        if document.format != FORMAT:
            raise damaged
        if document.version > storage.VERSION:
            raise RefusalError(f"refusal.newer_{source}")
        fields = msgspec.json.decode(document.scene, type=dict[str, Raw])
        points = msgspec.json.decode(fields["points"], type=_Columns).points()
    except RefusalError:
        raise
    except (KeyError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise damaged from error
    head = {"version": document.version, "scene": {**fields, "points": len(points)}}
    try:
        return storage.restore([msgspec.json.encode(head).decode(), *storage.blocks_of(points)])
    except (ValueError, RecursionError) as error:
        raise damaged from error


def write_file(scene: Scene) -> bytes:
    """The document laid out for reading: a line for each field, and for each row of W."""
    return f"{_laid_out(json.loads(encode(scene)), '')}\n".encode()


def read_file(data: bytes) -> Scene:
    """The scene in a file, which someone may have edited."""
    if len(data) > LARGEST_FILE:
        raise RefusalError("refusal.huge_file", limit=LARGEST_FILE // 10**6)
    scene = decode(data.removeprefix(b"\xef\xbb\xbf"), "file")  # Some editors put this in front.
    return replace(scene, verdict=None) if _fit_is_outdated(scene) else scene


def _fit_is_outdated(scene: Scene) -> bool:
    """Whether W is called the best for the points, and is not."""
    if scene.verdict != Verdict("converged"):
        return False
    X, features = scene.training.X, scene.phi.features
    gaps = predict_proba(scene.W, X, features) - predict_proba(scene.fitted().W, X, features)
    return bool(np.any(np.abs(gaps) > 1e-5))


def _laid_out(value: Any, indent: str) -> str:
    inner = indent + "  "
    if isinstance(value, dict) and value:
        lines, ends = [f'"{key}": {_laid_out(part, inner)}' for key, part in value.items()], "{}"
    elif isinstance(value, list) and value and isinstance(value[0], list):
        lines, ends = [_laid_out(part, inner) for part in value], "[]"
    else:
        return json.dumps(value, ensure_ascii=False)
    body = f",\n{inner}".join(lines)
    return f"{ends[0]}\n{inner}{body}\n{indent}{ends[1]}"
