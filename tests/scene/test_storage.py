import json

import pytest

from mlr_core.scene import storage
from mlr_core.scene.edits import apply
from mlr_core.scene.edits.points import MovePoint
from mlr_core.scene.edits.setup import HoldOut, LoadExample, Redraw, Rename, UseBumps
from mlr_core.scene.edits.weights import SetScale
from mlr_core.scene.examples import NAMES
from mlr_core.scene.limits import RefusalError


def pieces_of(scene):
    return [storage.head_of(scene), *storage.blocks_of(scene.points)]


@pytest.mark.parametrize("name", NAMES)
def test_a_scene_comes_back_exactly(lecture, name):
    scene = apply(lecture, [LoadExample(name), HoldOut(20), UseBumps((3, 3)), Rename(1, 'ü"')])
    scene = apply(scene, [SetScale(position=7)])
    assert storage.restore(pieces_of(scene)) == scene


def test_moving_one_point_changes_one_block(lecture):
    scene = apply(lecture, [LoadExample("blobs"), Redraw(size=10_000)])
    moved = apply(scene, [MovePoint(5000, (0.1, 0.1))])
    pairs = zip(storage.blocks_of(scene.points), storage.blocks_of(moved.points), strict=True)
    assert [a != b for a, b in pairs] == [False, False, True, False, False]


@pytest.mark.parametrize(
    "damage",
    [
        {"rows": [[1, 2], [3, 4], [5, 6]]},
        {"classes": ["a", "b"], "rows": [[0, 0, 0], [0, 0, 0]]},
        {"points": 20},
        {"probe": [1e300, 0]},
        {"display": {"window": {"x1": [1, 1]}}},
        {"display": {"selected": 21}},
        {"phi": {"degree": 9}},
    ],
)
def test_damage_is_noticed(lecture, damage):
    head, *blocks = pieces_of(lecture)
    stored = json.loads(head)
    stored["scene"] |= damage
    with pytest.raises(RefusalError, match="damaged_scene"):
        storage.restore([json.dumps(stored), *blocks])


@pytest.mark.parametrize("pieces", [[], ["{"], ["[]"], ['{"version":1,"scene":{}}', "?"]])
def test_rubbish_is_noticed(pieces):
    with pytest.raises(RefusalError, match="damaged_scene"):
        storage.restore(pieces)


def test_a_later_format_is_not_guessed_at():
    with pytest.raises(RefusalError, match="newer_scene"):
        storage.restore(['{"version":2,"scene":null}'])
