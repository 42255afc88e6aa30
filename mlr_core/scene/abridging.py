"""Shorten names so that what tells them apart stays."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from operator import eq

_REMARK = re.compile(r"(?<=\S) \([^()]*\)$")
_WORD_START = re.compile(r"(?<=[ _/…-])[^ _/…-]")
_HEAD = 4  # Characters that stay of a name's beginning.


def abridged_classes(names: Sequence[str], length: int) -> list[str]:
    """As `abridged`, but remarks in brackets go first, if the names differ without them."""
    bare = [_REMARK.sub("", name) for name in names]
    spare = any(len(name) > length for name in names) and len(set(bare)) == len(set(names))
    return abridged(bare if spare else names, length)


def abridged(names: Sequence[str], length: int) -> list[str]:
    """Names of at most so many characters, with "…" for what is left out."""
    if all(len(name) <= length for name in names):
        return list(names)
    short = _around_differences(names, length)
    if len(set(short)) == len(set(names)):
        return short
    # They differ in several places, so there is no room for the words that all of them have.
    shared = set.intersection(*(set(name.split()) for name in names))
    own = [" ".join(word for word in name.split() if word not in shared) for name in names]
    return _around_differences([a or b for a, b in zip(own, names, strict=True)], length)


def cut(name: str, length: int) -> str:
    """A name without its end, if it is too long."""
    return name if len(name) <= length else name[: length - 1].rstrip(" …") + "…"


def _around_differences(names: Sequence[str], length: int) -> list[str]:
    alike = dict.fromkeys(names, 0)  # How far each reads like another.
    for pair in pairwise(sorted(alike)):
        same = sum(1 for _ in takewhile(bool, map(eq, *pair)))
        for name in pair:
            alike[name] = max(alike[name], same)
    return [_keeping(name, alike[name], length) for name in names]


def _keeping(name: str, at: int, length: int) -> str:
    """Shorten a name, but keep the character at a place, with its word if there is room."""
    if len(name) <= length or at < length - 3:
        return cut(name, length)
    room = length - _HEAD - 1
    starts = [word.start() for word in _WORD_START.finditer(name, 0, at + 1)]
    ending = [start for start in starts if len(name) - start <= length // 2]
    near = [start for start in starts[-1:] if at - start < room - 1]
    rest = cut(name[(ending or near or [at - 2])[0] :], room)
    return f"{name[: length - len(rest) - 1].rstrip(' …')}…{rest}"
