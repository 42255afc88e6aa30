"""A scene as one JSON document, which is the scene file and the inside of a link.

It is the stored form with the points written out; see docs/formats.md.
"""

import json
import re
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta, Raw, Struct, field
from msgspec.structs import replace

from mlr_core import predict_proba
from mlr_core.scene import limits, storage
from mlr_core.scene.display import Index
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.points import Points
from mlr_core.scene.state import Scene, Verdict
from mlr_core.scene.window import Coordinate

FORMAT = "softmax-lab-scene"
LARGEST_FILE = 20_000_000  # Bytes.
MOST_VALUES = 5 * limits.MAX_POINTS  # A point takes four at most.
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
        x1, x2, y = self.x1, self.x2, self.y
        if not len(x1) == len(x2) == len(y) or max(self.held_out, default=-1) >= len(y):
            raise storage.ContradictionError
        return Points.of(np.transpose([x1, x2]), y, np.isin(np.arange(len(y)), self.held_out))


class _WithPoints(Struct):
    points: _Columns


def encode(scene: Scene) -> bytes:
    """The document, without spaces."""
    document = {"format": FORMAT, "version": storage.VERSION, "scene": scene}
    return msgspec.json.encode(document, enc_hook=_Columns.of)


def decode(data: bytes, source: Source) -> Scene:
    """The scene in a document, or a refusal that says what is wrong with it."""
    if data.count(b",") > MOST_VALUES:  # Parsed, they could take twenty times the file's size.
        raise RefusalError("refusal.too_many_points", limit=limits.MAX_POINTS)
    try:
        document = msgspec.json.decode(data, type=_Document)
        if document.format != FORMAT:
            raise ValueError("some other JSON")
        if document.version > storage.VERSION:
            raise RefusalError(f"refusal.newer_{source}")
        fields = msgspec.json.decode(document.scene, type=dict[str, Raw])
        points = msgspec.json.decode(document.scene, type=_WithPoints).points.points()
        head = {"version": document.version, "scene": {**fields, "points": len(points)}}
        return storage.restore([msgspec.json.encode(head).decode(), *storage.blocks_of(points)])
    except RefusalError as refusal:
        if refusal.key != "refusal.damaged_scene":
            raise
        raise _damage(refusal.__cause__, data, source) from refusal
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise _damage(error, data, source) from error


def _damage(error: BaseException | None, data: bytes, source: Source) -> RefusalError:
    """Files get edited by hand, so their refusals point at the place."""
    if source == "file":
        if place := re.search(r"at `\$\.([\w.\[\]]+)`$", str(error)):
            return RefusalError("refusal.file_field", field=place[1])
        if (place := re.search(r"\(byte (\d+)\)$", str(error))) and FORMAT.encode() in data:
            return RefusalError("refusal.file_syntax", line=data.count(b"\n", 0, int(place[1])) + 1)
        if isinstance(error, storage.ContradictionError):
            return RefusalError("refusal.file_contradiction")
    return RefusalError(f"refusal.damaged_{source}")


def write_file(scene: Scene) -> bytes:
    """The document laid out for reading: a line for each field, and for each row of W."""
    return f"{_laid_out(json.loads(encode(scene)), '')}\n".encode()


def read_file(data: bytes) -> Scene:
    """The scene in a file, which someone may have edited."""
    if len(data) > LARGEST_FILE:
        raise RefusalError("refusal.huge_file", limit=LARGEST_FILE // 10**6)
    scene = decode(data.removeprefix(b"\xef\xbb\xbf"), "file")  # Some editors put this in front.
    if scene.run and not np.array_equal(scene.run.now.W, scene.W):
        scene = replace(scene, run=None)
    return replace(scene, verdict=None) if _fit_is_outdated(scene) else scene


def _fit_is_outdated(scene: Scene) -> bool:
    """Whether W is called the best for the points, and is not."""
    if scene.verdict is None:
        return False
    best = scene.fitted()
    if scene.verdict != Verdict("converged"):  # Then there is no one W to compare with.
        return best.verdict == Verdict("converged")
    X, features = scene.training.X, scene.phi.features
    gaps = predict_proba(scene.W, X, features) - predict_proba(best.W, X, features)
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
