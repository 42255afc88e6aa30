"""A class on one process, through the socket: python -m benchmarks.load [MINUTES]

With MINUTES, it also watches the server's memory over that long a drag.
"""

import asyncio
import json
import math
import random
import sys
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from typing import Any

import numpy as np
import psutil
from websockets.asyncio.client import ClientConnection, connect

from harness.server import HOST, Server

SCREEN = {"parts": ["board", "model"], "sizes": {"board": [724, 536], "surfaces": [512, 190]}}
CONNECTED, DRAGGING, SECONDS = 200, 30, 10
REFIT = [{"type": "SetMode", "mode": "fit"}]
HEAVY = [
    {"type": "LoadExample", "name": "blobs"},
    {"type": "Redraw", "size": 100_000},
    {"type": "UsePolynomial", "degree": 5},
]


def dial(server: Server) -> connect:
    return connect(
        f"ws://{HOST}:{server.port}/lab/socket", proxy=None, max_size=None, compression=None
    )


async def ask(socket: ClientConnection, **request: Any) -> int:
    """Send a request, and return the bytes of its answer."""
    await socket.send(json.dumps(request))
    reply, pictures = await socket.recv(decode=False), await socket.recv(decode=False)
    if b'"refusal"' in reply:
        raise RuntimeError(json.loads(reply)["refusal"])
    return len(reply) + len(pictures)


async def drag(socket: ClientConnection, seconds: float) -> list[tuple[float, int]]:
    """Move a point as a browser does: after each answer, but at most once a screen refresh."""
    await asyncio.sleep(random.random())  # People do not begin in step.
    frames, end, angle = [], time.monotonic() + seconds, random.uniform(0, 7)
    while (began := time.monotonic()) < end:
        angle += 0.1
        at = 0.5 + 0.3 * math.cos(angle), 0.5 + 0.3 * math.sin(angle)
        size = await ask(socket, edits=[{"type": "MovePoint", "index": 0, "at": at}])
        frames.append((time.monotonic() - began, size))
        await asyncio.sleep(began + 1 / 60 - time.monotonic())
    return frames


async def crowd(
    server: Server, name: str, dragging: int, seconds: float, heavy: bool = False
) -> None:
    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(dial(server)) for _ in range(CONNECTED)]
        for socket in sockets:
            await ask(socket, screen=SCREEN, edits=REFIT, done=True)
        if heavy:
            await ask(sockets[-1], edits=HEAVY, done=True)
        drags = [drag(socket, seconds) for socket in sockets[:dragging] + sockets[-1:] * heavy]
        report(name, (await asyncio.gather(*drags))[:dragging], seconds)


def report(name: str, drags: Sequence[list[tuple[float, int]]], seconds: float) -> None:
    delays, sizes = np.concatenate(drags).T
    median, most, worst = 1000 * np.percentile(delays, [50, 95, 100])
    rate = len(delays) / len(drags) / seconds
    times = f"{median:.0f} | {most:.0f} | {worst:.0f}"
    print(f"| {name} | {times} | {rate:.0f} | {sizes.mean() / 1000:.1f} |")


async def come_and_go(server: Server, visitors: int) -> None:
    for _ in range(visitors):
        async with dial(server) as socket:
            scene = [{"type": "LoadExample", "name": "blobs"}, {"type": "Redraw", "size": 1000}]
            await ask(socket, screen=SCREEN, edits=scene, done=True)


async def main(minutes: str = "0") -> None:
    with Server() as server:

        def memory() -> str:
            return f"{psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB"

        await come_and_go(server, 50)
        print(f"Memory at rest: {memory()}")
        await come_and_go(server, 1000)
        print(f"After 1,000 visitors have come and gone: {memory()}")
        async with dial(server) as socket:
            await ask(socket, screen=SCREEN, edits=REFIT, done=True)
            for minute in range(1, int(minutes) + 1):
                await drag(socket, 60)
                print(f"After minute {minute} of dragging: {memory()}", flush=True)
        print(
            f"\n| {CONNECTED} connected | Median, ms | 95%, ms | Worst, ms | Frames/s each | kB |"
        )
        print("|---|---|---|---|---|---|")
        await crowd(server, "1 drags with refit", 1, 3)
        await crowd(server, f"{DRAGGING} drag with refit", DRAGGING, SECONDS)
        name = f"{DRAGGING}, and one refits 100,000 points at degree 5"
        await crowd(server, name, DRAGGING, SECONDS, heavy=True)
        if "Traceback" in server.log():
            sys.exit(server.log())


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
