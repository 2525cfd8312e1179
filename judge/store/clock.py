"""Noticing that the clock has been set back, and mending the times that were stored while it was ahead."""

from datetime import datetime, timedelta

from sqlite_utils import Database

from judge.store.times import time_at

_PRECISION = 60  # seconds; spares most transactions a write
_TOLERANCE = 3600  # a smaller step back is soon outlived


def note_time(db: Database, now: datetime) -> datetime | None:
    """The latest time that the clock has shown, if it has been set back since."""
    (latest,) = db.execute("SELECT latest FROM clock").fetchone()
    ahead = latest - now.timestamp()
    if not -_PRECISION <= ahead <= _TOLERANCE:
        db.execute("UPDATE clock SET latest = ?", [now.timestamp()])
    return time_at(latest) if ahead > _TOLERANCE else None


def forget_the_future(db: Database, now: datetime, first_start_reach: timedelta) -> None:
    """Deadlines are left to the masters: it may be now that the clock is wrong, and they would all be brought on."""
    times = {"now": now.timestamp(), "since": (now - first_start_reach).timestamp()}
    for statement in (
        *(
            f"UPDATE outbox SET {column} = :now WHERE {column} > :now"
            for column in ("queued", "next_try", "tried", "deferred", "sent")
        ),
        "DELETE FROM guesses WHERE time > :now",
        # A first start in the future has taken all mail for old.
        """UPDATE mailboxes SET since = :since, uid = 0
           WHERE since > :now AND NOT EXISTS (SELECT 1 FROM inbox WHERE instr(detail, mailboxes.name) = 1)""",
    ):
        db.execute(statement, times)
