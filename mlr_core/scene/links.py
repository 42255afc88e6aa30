"""A scene as a link. It travels in the fragment, which browsers send to no server's log."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Literal
from urllib.parse import urlsplit

from mlr_core.scene import document
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.state import Scene

VERSION = 1  # Of the packing. The document inside has its own.
LONGEST = 500_000  # Characters; browsers give up at one or two million.
LARGEST_UNPACKED = 2_000_000  # Bytes.
Controls = Literal["all", "lesson", "embed"]

# The version comes last, because chat programs cut a "-" or "_" off the end of a link.
_PACKED = re.compile(r"([\w-]+)\.(\d{1,6})", re.ASCII)


def link(address: str, scene: Scene, controls: Controls = "all") -> str:
    """A link that opens the scene on the page at `address`."""
    options = "" if controls == "all" else f"controls={controls}&"
    parts = urlsplit(address)
    return parts._replace(path=parts.path or "/", fragment=f"{options}scene={pack(scene)}").geturl()


def pack(scene: Scene) -> str:
    """The scene in characters that need no escaping, or a refusal if it is too large."""
    data = document.encode(scene)
    if len(data) <= LARGEST_UNPACKED:
        packed = f"{urlsafe_b64encode(zlib.compress(data)).decode().rstrip('=')}.{VERSION}"
        if len(packed) <= LONGEST:
            return packed
    raise RefusalError("refusal.no_link")


def unpack(packed: str) -> Scene:
    """The scene that was packed. Punctuation that a sentence has left on the end is ignored."""
    if len(packed) > LONGEST:
        raise RefusalError("refusal.long_link", limit=LONGEST)
    found = _PACKED.match(packed)
    if not found:
        raise RefusalError("refusal.damaged_link")
    if int(found[2]) > VERSION:
        raise RefusalError("refusal.newer_link")
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(urlsafe_b64decode(found[1] + "=="), LARGEST_UNPACKED + 1)
    except (ValueError, zlib.error) as error:
        raise RefusalError("refusal.damaged_link") from error
    if len(data) > LARGEST_UNPACKED:
        raise RefusalError("refusal.huge_link", limit=LARGEST_UNPACKED // 10**6)
    if not stream.eof:  # Only the end holds the checksum.
        raise RefusalError("refusal.damaged_link")
    return document.decode(data, "link")
