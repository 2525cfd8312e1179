"""How far each forum's private messages have been read, and which games wait for that."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlite_utils import Database

from judge.store.database import to_json
from judge.store.times import time_at, time_or_none

# For a query on games: true unless a forum that a seat or a master is on has yet to be read up to `due`.
FORUMS_ARE_READ = """NOT EXISTS (
    SELECT 1 FROM account_games JOIN forum_reading USING (forum)
    WHERE account_games.game = games.name AND acts AND read_until < games.due
)"""


class Health(NamedTuple):
    forum: str
    read_until: datetime
    failing_since: datetime | None
    cause: str


def set_forums(db: Database, forums: Collection[str], now: datetime) -> None:
    """Which forums are read. A new one is read from now, and one that is no longer set holds up no game."""
    db.execute("DELETE FROM forum_reading WHERE forum NOT IN (SELECT value FROM json_each(?))", [to_json(list(forums))])
    rows = [(forum, now.timestamp()) for forum in forums]
    db.conn.executemany("INSERT OR IGNORE INTO forum_reading (forum, read_until) VALUES (?, ?)", rows)


def health(db: Database) -> dict[str, Health]:
    rows = db.execute("SELECT forum, read_until, failing_since, cause FROM forum_reading ORDER BY forum")
    return {row[0]: Health(row[0], time_at(row[1]), time_or_none(row[2]), row[3]) for row in rows}


def note_read(db: Database, forum: str, until: datetime) -> None:
    query = "UPDATE forum_reading SET read_until = ?, failing_since = NULL, cause = '' WHERE forum = ?"
    db.execute(query, [until.timestamp(), forum])


def note_failure(db: Database, forum: str, cause: str, now: datetime) -> None:
    query = "UPDATE forum_reading SET failing_since = coalesce(failing_since, ?), cause = ? WHERE forum = ?"
    db.execute(query, [now.timestamp(), cause, forum])


def read_until(db: Database, game: str, mail_read_until: datetime) -> datetime:
    """The moment up to which all of a game's channels have been read."""
    query = "SELECT min(read_until) FROM account_games JOIN forum_reading USING (forum) WHERE game = ? AND acts"
    (earliest,) = db.execute(query, [game]).fetchone()
    return mail_read_until if earliest is None else min(time_at(earliest), mail_read_until)


def next_awaited(db: Database, forum: str) -> datetime | None:
    """The first moment past which some game needs this forum read."""
    query = """SELECT min(due) FROM games JOIN account_games ON game = name JOIN forum_reading USING (forum)
        WHERE forum = ? AND acts AND read_until < due"""
    (due,) = db.execute(query, [forum]).fetchone()
    return time_or_none(due)
