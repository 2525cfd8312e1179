"""What each sender's mails have cost in the last day, and whom the judge has mailed on a sender's word."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlite_utils import Database

from judge.store.inbox import Fate

_DAY = timedelta(days=1)


class Cost(NamedTuple):
    seconds: float = 0
    mails: int = 0
    size: int = 0  # bytes


def add(db: Database, sender: str, seat: int, cost: Cost, moment: datetime) -> None:
    """`seat` is the member that the mail proved, or 0."""
    db.execute("DELETE FROM spending WHERE hour < ?", [_hour(moment - _DAY)])
    db.execute(
        "INSERT INTO spending VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
        " SET seconds = seconds + excluded.seconds, mails = mails + excluded.mails, size = size + excluded.size",
        [sender, seat, _hour(moment), *cost],
    )


def of_day(db: Database, sender: str, moment: datetime) -> dict[int, Cost]:
    """By seat."""
    rows = db.execute(
        "SELECT seat, sum(seconds), sum(mails), sum(size) FROM spending"
        " WHERE sender = ? AND hour > ? AND hour <= ? GROUP BY seat",
        [sender, _hour(moment - _DAY), _hour(moment)],
    )
    return {seat: Cost(*cost) for seat, *cost in rows}


def _hour(moment: datetime) -> int:
    return int(moment.timestamp() // 3600)


def last_letter(db: Database) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM outbox").fetchone()[0])


def letters_after(db: Database, row: int) -> tuple[int, int]:
    """How many have been queued since, and their size."""
    query = "SELECT count(*), total(length(CAST(letter AS BLOB))) FROM outbox WHERE id > ?"
    number, size = db.execute(query, [row]).fetchone()
    return number, int(size)


def recipients_after(db: Database, row: int) -> set[str]:
    rows = db.execute("SELECT recipient FROM outbox WHERE id > ? AND recipient LIKE '%@%'", [row])
    return {recipient for (recipient,) in rows}


def has_written(db: Database, address: str) -> bool:
    """A robot's answer does not count, nor a mail that the operator's server took for a forgery."""
    query = "SELECT 1 FROM inbox WHERE sender = ? AND fate = ? AND allowance != 'forged'"
    return db.execute(query, [address, Fate.ANSWERED.value]).fetchone() is not None


def introduce(db: Database, sender: str, addresses: Collection[str], moment: datetime) -> int:
    """Returns how many addresses the sender has introduced in the last day, these included."""
    rows = [(sender, address, moment.timestamp()) for address in addresses]
    db.conn.executemany("INSERT OR REPLACE INTO introductions VALUES (?, ?, ?)", rows)
    query = "SELECT count(*) FROM introductions WHERE sender = ? AND time > ? AND time <= ?"
    return int(db.execute(query, [sender, (moment - _DAY).timestamp(), moment.timestamp()]).fetchone()[0])


def is_stranger_of(db: Database, sender: str, address: str) -> bool:
    """Whether the sender introduced this address, and it has still not written."""
    introduced = db.execute("SELECT 1 FROM introductions WHERE sender = ? AND address = ?", [sender, address])
    return introduced.fetchone() is not None and not has_written(db, address)
