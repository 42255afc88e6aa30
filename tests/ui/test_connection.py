import json
import socket
import threading
import time
import tomllib

import pytest
import uvicorn
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from harness.server import ROOT
from mlr_core.scene import storage
from mlr_core.scene.edits.points import Clear
from mlr_core.scene.edits.training import Begin
from mlr_core.views import frame
from mlr_core.views.palette import DARK, LIGHT
from mlr_ui.connection import Connection
from mlr_ui.nodelay import NoDelay

SCREEN = {"parts": ["board", "model"], "sizes": {"board": [700, 540], "surfaces": [520, 200]}}


@pytest.fixture
def ask():
    connection = Connection()

    def ask(*edits, **request):
        reply = connection.answer(json.dumps({"edits": edits, "done": True, **request}))
        return json.loads(reply) | json.loads(connection.draw())

    ask(screen=SCREEN)
    return ask


def test_unchanged_points_are_neither_drawn_nor_stored_again(ask):
    reply = ask({"type": "SetWeight", "row": 0, "column": 1, "text": "1.1"})
    field, points, _ = reply["drawings"]["board"]["layers"]
    assert (bool(field), points, reply["saved"]["pieces"][1:]) == (True, None, [None])
    assert reply["parts"]["board"]["children"][:-1] == [None] * 4  # The last is the spoken result.
    assert reply["saved"]["step"]


@pytest.mark.parametrize("edit", [{"type": "Pan", "zoom": 2}, {"type": "MovePoint", "index": 1}])
def test_looking_is_no_undo_step(ask, edit):
    assert not ask(edit)["saved"]["step"]


def test_a_refused_edit_changes_nothing_and_spares_the_others(ask):
    refused = {"type": "SetScale", "text": "big"}
    assert ask(refused)["saved"]["pieces"] == [None, None]
    reply = ask({"type": "Clear"}, refused, {"type": "AddPoint", "label": 0})
    assert "“big” is not a number" in reply["refusal"]
    assert json.loads(reply["saved"]["pieces"][0])["scene"]["points"] == 1


def test_carrying_a_refused_point_moves_no_other(ask):
    ask({"type": "MovePoint", "index": 20})
    placing = [{"type": "MoveProbe"}, {"type": "AddPoint", "label": 7, "at": [0.5, 0.5]}]
    reply = ask(*placing, {"type": "MovePoint", "at": [0.1, 0.1]})
    assert (bool(reply["refusal"]), reply["saved"]["step"]) == (True, False)


def test_opening_another_run_on_the_same_points_is_an_undo_step(ask, lecture):
    ask({"type": "Begin", "start": "present"})
    pieces = storage.pieces_of(Begin("zero").apply(lecture))
    assert ask({"type": "Open", "pieces": pieces})["saved"]["step"]


def test_only_damage_makes_a_stored_scene_unreadable(ask, lecture, monkeypatch):
    for damaged in ("{torn", '{"version":1,"scene":' + "[" * 100_000):
        assert ask(restore={"pieces": [damaged]})["unreadable"]
    pieces = storage.pieces_of(Clear().apply(lecture))
    monkeypatch.setitem(frame.PARTS, "model", (lambda *_: 1 / 0,))
    reply = ask(restore={"pieces": pieces})
    assert "your scene is unchanged" in reply["refusal"]
    assert (reply.get("unreadable"), reply["saved"]["pieces"]) == (None, pieces)


def test_a_fault_changes_nothing_and_says_so(ask, monkeypatch):
    monkeypatch.setattr(Clear, "apply", lambda *_: 1 / 0)
    reply = ask({"type": "Clear"})
    assert "your scene is unchanged" in reply["refusal"]
    assert not reply["saved"]["step"]


@pytest.mark.parametrize(
    ("message", "code"),
    [("{", 1008), (b"\x00", 1008), ('{"edits":[{"type":"Nope"}]}', 1008), (" " * 4_000_001, 1009)],
    ids=["broken", "binary", "unknown", "long"],
)
def test_the_socket_turns_away_what_is_not_a_request(server, message, code):
    with connect(f"ws://127.0.0.1:{server.port}/lab/socket", proxy=None) as client:
        client.send(message)
        with pytest.raises(ConnectionClosed) as closed:
            client.recv(timeout=10)
    assert closed.value.rcvd.code == code


def test_sockets_do_not_wait_for_acknowledgements():
    async def report(_, receive, send):
        await send({"type": "websocket.accept"})
        raw = receive.__self__.transport.get_extra_info("socket")
        await send({"type": "websocket.send", "text": str(raw.getsockopt(6, socket.TCP_NODELAY))})

    web = uvicorn.Server(uvicorn.Config(NoDelay(report), lifespan="off", log_level="error"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        thread = threading.Thread(target=web.run, args=([listener],), daemon=True)
        thread.start()
        while thread.is_alive() and not web.started:
            time.sleep(0.01)
        with connect(f"ws://127.0.0.1:{port}", proxy=None) as client:
            answer = client.recv(timeout=10)
        web.should_exit = True
        thread.join()
    assert answer != "0"


def test_pictures_and_page_share_their_colours():
    theme = tomllib.loads((ROOT / ".streamlit/config.toml").read_text("utf-8"))["theme"]
    for name, palette in (("light", LIGHT), ("dark", DARK)):
        assert (palette.paper, palette.ink) == (
            theme[name]["backgroundColor"],
            theme[name]["textColor"],
        )


@pytest.mark.parametrize(("parts", "told"), [(["softmax"], True), (["board", "model"], False)])
def test_an_undo_that_the_page_cannot_show_is_named(ask, parts, told):
    before = ask(restore={"pieces": []})["saved"]["pieces"]
    ask({"type": "AddPoint", "label": 0}, screen={"parts": parts})
    reply = ask(restore={"pieces": before, "undoing": True})
    assert ("changed the points" in reply.get("refusal", "")) == told
