import asyncio

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from mlr_ui import reruns

RERUN = {"bytes": BackMsg(rerun_script={}).SerializeToString()}
FINISHED = {"bytes": ForwardMsg(script_finished="FINISHED_SUCCESSFULLY").SerializeToString()}
DRAWN = {"bytes": ForwardMsg(delta={}).SerializeToString()}


def follows_a_rerun(message, answer, path="/base/_stcore/stream"):
    """Say whether a message gets through, once a rerun before it has had this answer."""
    waiting, passed = [message, RERUN], []

    async def receive():
        return waiting.pop()

    async def app(_, receive, send):
        await receive()
        second = asyncio.ensure_future(receive())
        await send(answer)
        await asyncio.wait([second], timeout=0.1)
        passed.append(second.done() and second.result() is message)

    scope = {"type": "websocket", "path": path}
    asyncio.run(reruns.RerunsInTurn(app)(scope, receive, asyncio.Queue().put))
    return passed[0]


def test_a_rerun_waits_for_the_end_of_the_last_but_not_for_ever(monkeypatch):
    monkeypatch.setattr(reruns, "PATIENCE", 60)
    assert follows_a_rerun(RERUN, FINISHED)
    assert not follows_a_rerun(RERUN, DRAWN)
    assert follows_a_rerun(RERUN, DRAWN, "/lab/socket")
    monkeypatch.setattr(reruns, "PATIENCE", 0.001)
    assert follows_a_rerun(RERUN, DRAWN)


@pytest.mark.parametrize(
    "message",
    [
        {"bytes": BackMsg(stop_script=True).SerializeToString()},
        {"bytes": b"\xff"},
        {"text": "hello"},
        {"type": "websocket.disconnect"},
    ],
)
def test_nothing_else_waits(message):
    assert follows_a_rerun(message, DRAWN)
