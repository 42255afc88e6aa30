"""Scene files, links and browser storage: old ones open whole, and bad ones say what is wrong."""

import json
import time
import tracemalloc
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from mlr_core.scene import document, links, storage
from mlr_core.scene.edits import apply
from mlr_core.scene.edits.setup import LoadExample
from mlr_core.scene.edits.training import Step
from mlr_core.scene.examples import NAMES
from mlr_core.scene.limits import MAX_POINTS, RefusalError
from mlr_core.scene.points import Points
from mlr_core.views import frame
from mlr_core.views.look import Look, Screen
from mlr_core.views.reading import Reading
from mlr_ui.words import catalogue, translator

# These are never written anew: they stand for what people have kept.
SAMPLES = Path(__file__).parent.parent / "samples"
FILE = (SAMPLES / "scene-1.json").read_bytes()
PACKED = (SAMPLES / "link-1.txt").read_text("utf-8").strip().partition("scene=")[2]
RECORD = json.loads((SAMPLES / "storage-1.json").read_bytes())
ODD = [None, True, -1, 0, 7, 99_999, 2**70, 1e-320, 1e17, -1e100, 1e308, "", "{x}", [], {}, [[]]]


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {at: leaf for key, part in parts for at, leaf in leaves(part, (*path, key)).items()}


def packed(data):
    return urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=") + ".1"


def edited(**changes):
    whole = json.loads(FILE)
    return json.dumps(whole | {"scene": whole["scene"] | changes}).encode()


def test_the_samples_of_version_1_open_whole():
    pieces = [piece["text"] for piece in RECORD["steps"][RECORD["at"]]["pieces"]]
    for scene in document.read_file(FILE), links.unpack(PACKED), storage.restore(pieces):
        kept = leaves(json.loads(document.encode(scene))["scene"])
        assert leaves(json.loads(FILE)["scene"]).items() <= kept.items()
        assert scene.run.steps.tolist() == [0, 40]
        assert np.array_equal(scene.run.now.W, scene.W)


@pytest.mark.parametrize("name", NAMES)
def test_files_and_links_restore_a_scene_exactly(lecture, name):
    loaded = apply(lecture, [LoadExample(name)])
    for scene in [loaded, apply(loaded, [Step(1)])] if len(loaded.points) else [loaded]:
        assert document.read_file(document.write_file(scene)) == scene
        assert links.unpack(links.pack(scene) + ").") == scene


def test_the_most_points_fit_in_a_file_but_not_in_a_link(lecture):
    X = np.random.default_rng(0).normal(size=(MAX_POINTS, 2))
    scene = replace(lecture, points=Points.of(X, 1, True))
    assert document.read_file(document.encode(scene)) == scene
    with pytest.raises(RefusalError, match="no_link"):
        links.pack(scene)


def test_a_file_written_by_hand_needs_little_and_is_not_believed_blindly():
    least = {"points": {"x1": [1], "x2": [2], "class": [0]}}
    text = json.dumps({"format": document.FORMAT, "version": 1, "scene": least})
    assert document.read_file(text.encode("utf-8-sig")).points.X.tolist() == [[1, 2]]
    scene = document.read_file(edited(scale=3))
    assert (scene.scale, scene.verdict, scene.run) == (3, None, None)


@pytest.mark.parametrize(
    ("read", "make", "words"),
    [
        (links.unpack, lambda: PACKED[:400], "link is damaged"),
        (links.unpack, lambda: PACKED[:-6] + ".1", "link is damaged"),
        (links.unpack, lambda: PACKED[:-1] + "2", "newer"),
        (links.unpack, lambda: packed(FILE.replace(b'"version": 1', b'"version": 2')), "newer"),
        (links.unpack, lambda: "A" * 500_001, "500,000 characters"),
        (links.unpack, lambda: packed(bytes(50_000_000)), "limit of 2 MB"),
        (links.unpack, lambda: packed(b'{"scene":' + b"[" * 1_000_000), "link is damaged"),
        (document.read_file, lambda: b"x1,x2\n1,2", "not a Softmax Lab scene file"),
        (document.read_file, lambda: FILE.replace(b'"version": 1', b'"version": 2'), "newer"),
        (document.read_file, lambda: FILE.replace(b'"version": 1,', b'"version": 1'), "line 4"),
        (document.read_file, lambda: edited(l2=-1), "“l2”"),
        (document.read_file, lambda: edited(points={"x1": ["a"]}), "“points.x1[0]”"),
        (document.read_file, lambda: edited(classes=["a", "b"]), "a row for each class"),
        (document.read_file, lambda: FILE.replace(b'"AAAAAAAAAAA', b'"AAAAAAAA8L8'), "go together"),
        (document.read_file, lambda: bytes(20_000_001), "limit of 20 MB"),
        (document.read_file, lambda: FILE.replace(b"[", b"[" + b"0," * 10**6, 1), "100,000"),
    ],
)
def test_a_refusal_names_its_cause_and_costs_little(read, make, words):
    assert words in capped(read, make())


def capped(read, given):
    """A scene, or the words of a refusal. The caps catch runaways; they are no timings."""
    began = time.process_time()
    tracemalloc.start()
    try:
        return read(given)
    except RefusalError as refusal:
        return catalogue("en")[refusal.key].format(**refusal.arguments)
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 30e6
        assert time.process_time() - began < 10


def garbled(data, random):
    start = random.integers(len(data))
    stop = start + random.choice([0, 1, 20, len(data)])
    return (
        data[:start] + bytes(random.choice(list(data), random.integers(3)).tolist()) + data[stop:]
    )


def with_odd_field(random):
    holder = whole = json.loads(FILE)
    while True:
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        key = "scene" if holder is whole else keys[random.integers(len(keys))]
        if not isinstance(holder[key], dict | list) or random.uniform() < 0.1:
            break
        holder = holder[key]
        # The view has as many fields as all the rest.
        holder = holder["display"] if key == "scene" and random.uniform() < 0.4 else holder
    if random.uniform() < 0.15:
        del holder[key]
    else:
        holder[key] = ODD[random.integers(len(ODD))]
    return json.dumps(whole).encode()


@pytest.mark.parametrize("seed", range(4))
def test_mutated_links_and_files_give_a_scene_that_can_be_shown_or_a_message(seed):
    random, scenes, messages = np.random.default_rng(seed), set(), set()
    for _ in range(30):
        for outcome in (
            capped(links.unpack, garbled(PACKED.encode(), random).decode()),
            capped(links.unpack, packed(with_odd_field(random))),
            capped(document.read_file, garbled(FILE, random)),
            capped(document.read_file, with_odd_field(random)),
        ):
            (messages if isinstance(outcome, str) else scenes).add(outcome)
    assert len(scenes) > 3 < len(messages)
    assert all("unchanged" in message for message in messages)
    sizes = dict.fromkeys(frame.PICTURES, (260, 200))
    look = Look(Screen(tuple(frame.PARTS), sizes), translator())
    for reading in map(Reading.of, scenes):
        assert frame.parts(reading, look).keys() == frame.PARTS.keys()
        assert frame.drawings(reading, look).keys() == sizes.keys()
