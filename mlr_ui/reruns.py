"""Let one of Streamlit's runs finish before the next begins."""

import asyncio
from contextlib import suppress

from google.protobuf.message import DecodeError
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

PATIENCE = 1.0  # Seconds. A run that takes longer has long since heard what was pressed.


class RerunsInTurn:
    """Hold a visitor's request for a rerun until their last run has ended.

    Streamlit stops a run as soon as the next is asked for, and with it drops the click, upload or
    changed value that the run was for. The live parts ask for reruns of their own, so on a busy
    server or a poor network that would happen to people who do just one thing at a time.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket" or not scope["path"].endswith("/_stcore/stream"):
            await self.app(scope, receive, send)
            return
        clock, idle, deadline = asyncio.get_running_loop(), asyncio.Event(), 0.0

        async def receive_in_turn() -> Message:
            nonlocal deadline
            message = await receive()
            if _kind(BackMsg, message) == "rerun_script":
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(deadline):
                        await idle.wait()
                idle.clear()
                deadline = clock.time() + PATIENCE
            return message

        async def watch(message: Message) -> None:
            if _kind(ForwardMsg, message) == "script_finished":
                idle.set()
            await send(message)

        await self.app(scope, receive_in_turn, watch)


def _kind(form: type[BackMsg | ForwardMsg], message: Message) -> str | None:
    try:
        return form.FromString(message.get("bytes") or b"").WhichOneof("type")
    except DecodeError:
        return None  # Streamlit has its own answer to that.
