"""Who computes next, when many visitors share one process.

Python runs one thread at a time, so frames that ran together would all finish late. They take
turns instead. One that outlasts its turn goes on beside the next, and its visitor then queues with
the other slow ones, so that a large fit holds up no one else.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
CROWD = 10
QUICK_SECONDS = 0.03
SLOW_SECONDS = 2.0  # A turn in the slow queue.


class Turns:
    """The two queues."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(32, "frames")
        self._queues = {False: asyncio.Lock(), True: asyncio.Lock()}
        self._working = 0

    @property
    def idle(self) -> bool:
        """Whether nobody is computing or waiting."""
        return not self._working

    @property
    def crowded(self) -> bool:
        """Whether so many are waiting that a frame will be late."""
        return self._working >= CROWD

    async def take(self, work: Callable[[], T], slow: bool) -> tuple[T, bool]:
        """The result, and whether it was slow. Only its own processor time counts for that."""

        def timed() -> tuple[T, bool]:
            began = time.thread_time()
            return work(), time.thread_time() - began > QUICK_SECONDS

        self._working += 1
        try:
            async with self._queues[slow]:
                result = asyncio.get_running_loop().run_in_executor(self._threads, timed)
                await asyncio.wait([result], timeout=SLOW_SECONDS if slow else QUICK_SECONDS)
            return await result
        finally:
            self._working -= 1
