"""What became of each mail taken, and how far each mailbox has been read. No mail's text is kept."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlite_utils import Database

from judge.store.times import time_at, time_or_none


class Fate(StrEnum):
    ANSWERED = "answered"
    REFUSED = "refused"  # past a limit on size or shape
    IGNORED = "ignored"  # a robot's
    BOUNCE = "bounce"
    WARNED = "warned"  # the first mail over the sender's hourly limit
    DROPPED = "dropped"  # a later one
    SET_ASIDE = "set aside"  # it made the code fail, or could not be fetched


class Entry(NamedTuple):
    fingerprint: str
    sender: str
    arrived: datetime
    fate: Fate
    detail: str = ""  # its first line says where the mail was found
    allowance: str = ""  # which of the sender's hourly allowances it has used


class Bookmark(NamedTuple):
    mailbox: str
    uidvalidity: int
    uid: int  # of the last mail taken
    since: datetime  # what arrived before this is not the judge's business

    @property
    def source(self) -> str:
        return f"{self.mailbox}, UIDVALIDITY {self.uidvalidity}"


def record(db: Database, entry: Entry) -> None:
    db.execute(
        "INSERT INTO inbox (fingerprint, sender, arrived, fate, detail, allowance) VALUES (?, ?, ?, ?, ?, ?)",
        [entry.fingerprint, entry.sender, entry.arrived.timestamp(), entry.fate.value, entry.detail, entry.allowance],
    )


def _entries(db: Database, where: str, *values: object) -> list[Entry]:
    rows = db.execute(f"SELECT fingerprint, sender, arrived, fate, detail, allowance FROM inbox WHERE {where}", values)
    return [Entry(row[0], row[1], time_at(row[2]), Fate(row[3]), *row[4:]) for row in rows]


def with_fingerprint(db: Database, fingerprint: str) -> list[Entry]:
    return _entries(db, "fingerprint = ? ORDER BY id", fingerprint)


def latest_from(db: Database, sender: str) -> Entry | None:
    return next(iter(_entries(db, "sender = ? ORDER BY arrived DESC, id DESC LIMIT 1", sender)), None)


def set_aside(db: Database) -> list[Entry]:
    return _entries(db, "fate = ? ORDER BY id", Fate.SET_ASIDE.value)


def forget_set_aside(db: Database, fingerprint: str) -> None:
    db.execute("DELETE FROM inbox WHERE fingerprint = ? AND fate = ?", [fingerprint, Fate.SET_ASIDE.value])


def allowances_used(db: Database, sender: str, start: datetime, end: datetime) -> dict[str, dict[Fate, int]]:
    """For each of a sender's allowances, how many mails met each fate."""
    rows = db.execute(
        "SELECT allowance, fate, count(*) FROM inbox WHERE sender = ? AND arrived > ? AND arrived <= ? GROUP BY 1, 2",
        [sender, start.timestamp(), end.timestamp()],
    )
    used: dict[str, dict[Fate, int]] = {}
    for allowance, fate, number in rows:
        used.setdefault(allowance, {})[Fate(fate)] = number
    return used


def count_from(db: Database, sender: str) -> int:
    return int(db.execute("SELECT count(*) FROM inbox WHERE sender = ?", [sender]).fetchone()[0])


def last_read(db: Database) -> datetime | None:
    """When the newest mail arrived, if any mailbox has been read before."""
    query = """SELECT max(arrived) FROM inbox
        WHERE EXISTS (SELECT 1 FROM mailboxes) AND sender NOT IN (SELECT address FROM accounts)"""
    (latest,) = db.execute(query).fetchone()
    return time_or_none(latest)


def bookmark(db: Database, mailbox: str) -> Bookmark | None:
    row = db.execute("SELECT uidvalidity, uid, since FROM mailboxes WHERE name = ?", [mailbox]).fetchone()
    return Bookmark(mailbox, row[0], row[1], time_at(row[2])) if row else None


def set_bookmark(db: Database, bookmark: Bookmark) -> None:
    db.execute(
        "INSERT OR REPLACE INTO mailboxes (name, uidvalidity, uid, since) VALUES (?, ?, ?, ?)",
        [bookmark.mailbox, bookmark.uidvalidity, bookmark.uid, bookmark.since.timestamp()],
    )
