"""How the reading of the mailbox is going."""

from datetime import datetime
from typing import NamedTuple

from sqlite_utils import Database

from judge.store.times import time_or_none


class Health(NamedTuple):
    worked: datetime | None  # when the mailbox was last read to its end, to within a minute
    failing_since: datetime | None
    cause: str


def health(db: Database) -> Health:
    worked, failing_since, cause = db.execute("SELECT worked, failing_since, cause FROM reading").fetchone()
    return Health(time_or_none(worked), time_or_none(failing_since), cause)


def note_success(db: Database, moment: datetime) -> None:
    db.execute(
        "UPDATE reading SET worked = ?, failing_since = NULL, cause = '', replay_until = NULL", [moment.timestamp()]
    )


def note_failure(db: Database, cause: str, now: datetime) -> None:
    db.execute("UPDATE reading SET failing_since = coalesce(failing_since, ?), cause = ?", [now.timestamp(), cause])


def replay_until(db: Database) -> datetime | None:
    """After a restore, and until the mailbox has been read: how far the judge had got before."""
    return time_or_none(db.execute("SELECT replay_until FROM reading").fetchone()[0])


def start_replay(db: Database, until: datetime) -> None:
    db.execute("UPDATE reading SET replay_until = ?", [until.timestamp()])
