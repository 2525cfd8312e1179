"""Keeping within `sends_per_day`, with room left for results."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlite_utils import Database

from judge.store import outbox
from judge.store.outbox import Priority

_DAY = timedelta(days=1)
_PHASES_A_DAY = 2  # a movement, and its retreats or builds


class Room(NamedTuple):
    mails: int
    down_to: Priority  # the least urgent that may still leave


def room(db: Database, sends_per_day: int, now: datetime) -> Room:
    """What may leave before this must be asked again. Providers count the last 24 hours, not the calendar day."""
    left = sends_per_day - outbox.count_sent(db, now - _DAY, now)
    most_for_results, for_replies = sends_per_day // 2, sends_per_day // 10
    if left > most_for_results + for_replies:
        return Room(left - most_for_results - for_replies, Priority.PRESS)
    for_results = min(_PHASES_A_DAY * outbox.count_readers(db), most_for_results)
    for priority, kept in (Priority.PRESS, for_results + for_replies), (Priority.ORDINARY, for_results):
        if left > kept:
            return Room(left - kept, priority)
    return Room(max(left, 0), Priority.RESULTS)
