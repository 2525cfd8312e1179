"""When to try again, and how to stop without doing anything twice."""

import asyncio
import signal
from collections.abc import Coroutine
from datetime import datetime, timedelta
from typing import Any, TypeVar

from judge.mail.refusals import Blame
from judge.store import outbox
from judge.store.outbox import Queued, SendAttempt

T = TypeVar("T")

_FEWEST_ATTEMPTS = 20  # so that an outage of our own does not use up a letter's five days
_LONGEST_LETTER_PAUSE = 900
GRACE_SECONDS = 5


def backoff(failures: int, first: float, longest: float) -> float:
    """Seconds to wait when this is not the first failure but follows `failures` others."""
    return min(first * 2.0 ** min(failures, 30), longest)


def deferral(row: Queued, reason: str, now: datetime, blame: Blame, seconds: float | None = None) -> SendAttempt:
    """A letter is given up only for its recipient's fault."""
    worn_out = row.attempts >= _FEWEST_ATTEMPTS and now - (row.deferred or now) > outbox.GIVE_UP_AFTER
    if worn_out and blame is Blame.RECIPIENT:
        return SendAttempt(
            row.id, row.letter.message_id, now, f"Given up after {outbox.GIVE_UP_AFTER.days} days: {reason}"
        )
    pause = max(seconds or 0, backoff(row.attempts, 1, _LONGEST_LETTER_PAUSE))
    return SendAttempt(row.id, row.letter.message_id, now, reason, now + timedelta(seconds=pause), blame)


async def seen_through(work: Coroutine[Any, Any, T]) -> T:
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
