"""Stopping without doing anything twice."""

import asyncio
import signal
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

GRACE_SECONDS = 5


async def with_grace(work: Coroutine[Any, Any, T]) -> T:
    """If the judge is told to stop, give a hand-over that has begun a few seconds to end and be noted."""
    task = asyncio.create_task(work)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        await asyncio.wait([task], timeout=GRACE_SECONDS)
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        raise


async def until_signalled(work: Coroutine[Any, Any, T]) -> T | None:
    """SIGTERM or SIGINT cancels the work, once: a second signal must not cut its tidying short."""
    task = asyncio.create_task(work)
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
    await asyncio.wait([task])
    return None if task.cancelled() else task.result()
