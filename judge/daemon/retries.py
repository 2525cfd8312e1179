"""When to try again."""

from datetime import datetime, timedelta

from judge.mail.refusals import Blame
from judge.store import outbox
from judge.store.outbox import Queued, SendAttempt

_FEWEST_ATTEMPTS = 20  # so that an outage of our own does not use up a letter's five days
_LONGEST_LETTER_PAUSE = 900


def backoff(failures: int, first: float, longest: float) -> float:
    """Seconds to wait when this is not the first failure but follows `failures` others."""
    return min(first * 2.0 ** min(failures, 30), longest)


def deferral(row: Queued, reason: str, now: datetime, blame: Blame, seconds: float | None = None) -> SendAttempt:
    """A letter is given up only for its recipient's fault."""
    worn_out = row.attempts >= _FEWEST_ATTEMPTS and now - (row.deferred or now) > outbox.GIVE_UP_AFTER
    if worn_out and blame is Blame.RECIPIENT:
        return SendAttempt(row.id, now, f"Given up after {outbox.GIVE_UP_AFTER.days} days: {reason}")
    pause = max(seconds or 0, backoff(row.attempts, 1, _LONGEST_LETTER_PAUSE))
    return SendAttempt(row.id, now, reason, now + timedelta(seconds=pause), blame)
