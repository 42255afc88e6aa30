"""What the property tests share: random edits, and the check that a frame is finite."""

import re
from typing import get_args

import msgspec

from mlr_core.scene import links, storage
from mlr_core.scene.display import Overlay, Panel, Relief, Topic
from mlr_core.scene.edits import KINDS
from mlr_core.scene.edits.bench import Preset
from mlr_core.scene.edits.training import Origin
from mlr_core.scene.examples import NAMES, example
from mlr_core.scene.state import Recipe

PIECES = storage.pieces_of(example(Recipe("iris")))
PACKED = links.pack(example(Recipe("xor")))


def random_edit(random, kind=None):
    """Any kind of edit, with every field that some kind has."""
    kind = kind or random.choice(KINDS)
    numbers = ["0", "1", "-3,5", "0.05", "1e-9", "1e17", "-1e100", "1e-300"]
    fields = {
        "at": random.uniform(-0.1, 1.1, 2).tolist(),
        "origin": random.uniform(0, 1, 2).tolist(),
        "by": [10, -1] if kind.__name__ == "Nudge" else random.choice([-1, 1]),
        "panel": random.choice(get_args(Panel)),
        "overlay": random.choice(get_args(Overlay)),
        "relief": random.choice(get_args(Relief)),
        "preset": random.choice(get_args(Preset)),
        "topic": random.choice(get_args(Topic)),
        "start": random.choice(get_args(Origin)),
        "classes": [0, 1, 2],
        "pair": random.permutation(3)[:2].tolist(),
        "pivot": random.uniform(0, 1, 2).tolist(),
        "pose": {"anchor": [0.4, 0.5], "unit": 0.01},
        "limits": [-5, 5],
        "zoom": random.choice([0.01, 0.5, 3, 100]),
        "name": random.choice(NAMES),
        "mode": random.choice(["hand", "fit"]),
        "grid": [3, 2],
        "pieces": PIECES,
        "packed": PACKED,
        "cell": [1, 1],
        "radius": 0.1,
        "size": random.choice([10, 150, 400]),
        "noise": random.choice([0, 1, 3]),
        "on": random.uniform() < 0.5,
        "count": random.integers(2, 9),
        "degree": random.choice([1, 1, 2, 5]),
        "percent": random.integers(51),
        "axis": random.integers(2),
        "end": random.integers(2),
        **{name: random.integers(3) for name in ("label", "row", "column", "index", "seed")},
    }
    # A number is typed, stepped, scrubbed or slid.
    ways = {
        "text": random.choice(numbers),
        "steps": random.choice([-10, -0.1, 1]),
        "pixels": random.choice([-1e5, -40, 3, 1e5]),
        "position": random.choice([0, 1, 50, 100]),
    }
    way = random.choice(list(ways), p=[0.55, 0.15, 0.15, 0.15])
    fields[way] = ways[way]
    plain = msgspec.to_builtins(fields, enc_hook=lambda scalar: scalar.item())
    return msgspec.convert(plain, kind)


def finite_words(sent):
    """The words in a frame's JSON, which must hold no NaN or infinity."""
    assert not re.search(r'"(x|y|size|share|width)":null', sent)
    # The Softmax page shows the plain formula's overflow on purpose, in cells of this style.
    sent = re.sub(r'"text":"(NaN|inf)","style":"overflowed"', "", sent)
    words = "".join(re.findall(r'"text":"(.*?)"', sent))
    assert not re.search(r"nan|inf\b", words, re.IGNORECASE)
    return words
