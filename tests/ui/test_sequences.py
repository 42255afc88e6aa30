"""Random gestures through a connection: undo and redo are exact, and all that is sent is finite."""

import json
from base64 import b64decode

import numpy as np
import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from mlr_core.scene import storage
from mlr_core.scene.edits import KINDS
from mlr_core.views import frame
from mlr_ui.connection import Connection
from mlr_ui.figures import FIGURES
from tests.chance import finite_words, random_edit


class Tab:
    """Keeps a history as static/history.js does, and looks at something else in every request."""

    def __init__(self, random):
        self.random, self.steps, self.at = random, [[]], 0
        self.connect()

    def connect(self):
        self.connection = Connection()
        self.ask(restore={"pieces": self.steps[self.at]})

    def ask(self, edits=(), done=True, restore=None):
        choose = self.random.choice
        screen = {
            "parts": [choose(list(frame.PARTS))],
            "sizes": {choose(list(frame.PICTURES)): [320, 240]},
            "language": choose(["en", "de"]),
        }
        charts = {choose(list(FIGURES)): self.random.uniform() < 0.2} if done else {}
        request = {"edits": edits, "done": done, "restore": restore}
        sent = self.connection.answer(json.dumps(request | {"screen": screen, "charts": charts}))
        drawn = self.connection.draw()
        finite_words(sent + drawn)
        json.loads(drawn, object_hook=check_arrays)
        if done:
            self.keep(json.loads(sent)["saved"])

    def keep(self, saved):
        present = self.steps[self.at]
        pieces = [piece or present[at] for at, piece in enumerate(saved["pieces"])]
        if saved["step"]:
            self.at += 1
            self.steps[self.at :] = [pieces]
        elif present:  # Undo cannot take this back, so it may only be looking, or a run going on.
            scene, before = storage.restore(pieces), storage.restore(present)
            if scene.run and before.run:
                assert np.array_equal(scene.run.weights[0], before.run.weights[0])
                scene = replace(scene, run=before.run, rows=before.rows)
            assert replace(scene, display=before.display) == before
        self.steps[self.at] = pieces

    def travel(self, by):
        """Undo or redo, which must bring back all but the way of looking."""
        known, wanted = dict(enumerate(self.steps[self.at])), self.steps[self.at + by]
        at = self.at = self.at + by
        pieces = [None if piece == known.get(i) else piece for i, piece in enumerate(wanted)]
        self.ask(restore={"pieces": pieces, "undoing": True})
        scene, before = storage.restore(self.steps[at]), storage.restore(wanted)
        assert (self.at, replace(scene, display=before.display)) == (at, before)


def check_arrays(holder):
    """Plotly's arrays are finite, but for the NaN that lifts the pen between two lines."""
    for value in holder.values():
        if isinstance(value, dict) and "bdata" in value:
            array = np.frombuffer(b64decode(value["bdata"]), value["dtype"])
            assert np.all(np.isfinite(array) | (np.isnan(array) & (holder.get("mode") == "lines")))
    return holder


@pytest.mark.parametrize("seed", range(3))
def test_undo_and_redo_are_exact_after_edits_of_every_kind(seed, caplog):
    random = np.random.default_rng(seed)
    tab = Tab(random)
    for kind in random.permutation(KINDS):
        edits = [to_builtins(random_edit(random, chosen)) for chosen in (None, kind)]
        tab.ask(edits[: random.integers(2)], done=False)
        tab.ask(edits[1:])
        by = int(random.choice([-1, 0, 0, 0, 0, 1]))
        if by and 0 <= tab.at + by < len(tab.steps):
            tab.travel(by)
        if random.uniform() < 0.1:
            kept = list(tab.steps)
            tab.connect()
            assert tab.steps == kept
    while tab.at:
        tab.travel(-1)
    while tab.at + 1 < len(tab.steps):
        tab.travel(1)
    assert not caplog.text
