"""The live socket: one request in, two messages out, and the limits on what it takes."""

import asyncio
from contextlib import suppress
from functools import partial

import msgspec
from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from mlr_ui.connection import Connection
from mlr_ui.lessons import offered
from mlr_ui.turns import Turns

LONGEST_REQUEST = 4_000_000  # Characters. A scene of 100,000 points takes 2.4 million.
MOST_UNANSWERED = 4  # The app's own script waits for each answer.
MOST_VISITORS = 1000


class Hall:
    """All the sockets of one server. They share nothing but the processor."""

    def __init__(self) -> None:
        self._turns = Turns()
        self._visitors = 0

    async def converse(self, socket: WebSocket) -> None:
        """Serve one browser until it leaves or breaks a limit."""
        await socket.accept()
        self._visitors += 1
        try:
            full = self._visitors > MOST_VISITORS
            code = status.WS_1013_TRY_AGAIN_LATER if full else await self._serve(socket)
            if code:
                await socket.close(code)
        except (WebSocketDisconnect, RuntimeError):  # Starlette's two ways to say that it is gone.
            pass
        finally:
            self._visitors -= 1

    async def _serve(self, socket: WebSocket) -> int | None:
        """Return the code to close with, unless the browser has left."""
        requests = asyncio.Queue[str](MOST_UNANSWERED)
        tasks = [
            asyncio.create_task(_listen(socket, requests)),
            asyncio.create_task(self._answer(socket, requests)),
        ]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            codes = [task.result() for task in done]
            return codes[0]
        finally:
            for task in tasks:
                task.cancel()

    async def _answer(self, socket: WebSocket, requests: asyncio.Queue[str]) -> int | None:
        connection, turns, slow = Connection(offered()), self._turns, False
        with suppress(msgspec.MsgspecError):
            while True:
                answer = partial(connection.answer, await requests.get(), turns.crowded)
                if turns.idle:  # The browser lays the reply out while the pictures are drawn.
                    reply, slow_reply = await turns.take(answer, slow)
                    await socket.send_text(reply)
                    pictures, slow = await turns.take(connection.draw, slow)
                    slow |= slow_reply
                else:
                    (reply, pictures), slow = await turns.take(
                        partial(_both, answer, connection), slow
                    )
                    await socket.send_text(reply)
                await socket.send_text(pictures)
        return status.WS_1008_POLICY_VIOLATION


def _both(answer: partial[str], connection: Connection) -> tuple[str, str]:
    return answer(), connection.draw()


async def _listen(socket: WebSocket, requests: asyncio.Queue[str]) -> int | None:
    while (event := await socket.receive())["type"] == "websocket.receive":
        message = event.get("text") or ""
        if len(message) > LONGEST_REQUEST:
            return status.WS_1009_MESSAGE_TOO_BIG
        if requests.full():
            return status.WS_1008_POLICY_VIOLATION
        requests.put_nowait(message)
    return None
