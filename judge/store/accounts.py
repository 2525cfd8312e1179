"""The forum accounts that have written to the judge, the games that they are in, and how far each forum is read.

An account's address is its forum's name and the name that it first wrote under, as in club:ann. It belongs to the
forum's own number for the account, so whoever takes over a name later does not take over its seats.
"""

import re
from collections.abc import Collection, Mapping
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import NamedTuple

from sqlite_utils import Database

from judge.core.addresses import forum_of
from judge.store.database import to_json

# For a query on games: true unless a forum that a seat or a master is on has yet to be read up to `due`.
FORUMS_ARE_READ = """NOT EXISTS (
    SELECT 1 FROM account_games JOIN forum_reading USING (forum)
    WHERE account_games.game = games.name AND acts AND read_until < games.due
)"""
_RECENT = timedelta(days=14)


class Account(NamedTuple):
    address: str
    user: str  # the forum's number for it
    name: str  # as it last wrote
    conversation: str  # the private topic or channel that the judge writes to it in


class ForumHealth(NamedTuple):
    forum: str
    read_until: datetime
    failing_since: datetime | None
    cause: str


def register(db: Database, forum: str, user: str, name: str, conversation: str, now: datetime) -> str:
    """Note who has written, and return their address."""
    values = {"forum": forum, "user": user, "name": name, "conversation": conversation, "now": now.timestamp()}
    query = """UPDATE accounts SET name = :name, conversation = :conversation, wrote = :now
        WHERE forum = :forum AND user = :user RETURNING address"""
    if rows := db.execute(query, values).fetchall():
        return str(rows[0][0])
    wanted = forum + ":" + re.sub(r"[^\w.-]|\.$", "_", name.lower())[:60]
    address = next(each for n in count(1) if not find(db, each := wanted if n == 1 else f"{wanted}+{n}"))
    query = "INSERT INTO accounts VALUES (:address, :forum, :user, :name, :conversation, :now)"
    db.execute(query, values | {"address": address})
    return address


def find(db: Database, address: str) -> Account | None:
    row = db.execute("SELECT address, user, name, conversation FROM accounts WHERE address = ?", [address]).fetchone()
    return Account(*row) if row else None


def conversations(db: Database, forum: str, now: datetime) -> list[str]:
    """Of the accounts that are in a game, or have written lately."""
    query = """SELECT conversation FROM accounts
        WHERE forum = ? AND (wrote > ? OR address IN (SELECT address FROM account_games)) ORDER BY address"""
    return [each for (each,) in db.execute(query, [forum, (now - _RECENT).timestamp()])]


def set_conversation(db: Database, address: str, conversation: str) -> None:
    db.execute("UPDATE accounts SET conversation = ? WHERE address = ?", [conversation, address])


def set_members(db: Database, game: str, acting: Mapping[str, bool]) -> None:
    """A game's accounts, each with whether it does more than watch."""
    db.execute("DELETE FROM account_games WHERE game = ?", [game])
    rows = [(game, address, forum_of(address), acts) for address, acts in acting.items()]
    db.conn.executemany("INSERT INTO account_games VALUES (?, ?, ?, ?)", rows)


def games_of(db: Database, address: str) -> list[str]:
    """Those that it plays or masters, or failing any, those that it watches."""
    query = """SELECT game FROM account_games WHERE address = ?1
        AND acts = (SELECT max(acts) FROM account_games WHERE address = ?1) ORDER BY game"""
    return [game for (game,) in db.execute(query, [address])]


def note_sent(db: Database, forum: str, post: str, message_id: str) -> None:
    db.execute("INSERT OR REPLACE INTO private_posts VALUES (?, ?, ?)", [forum, post, message_id])


def letter_of(db: Database, forum: str, post: str) -> str | None:
    """The Message-ID of the letter that a post of the judge's carried."""
    row = db.execute("SELECT message_id FROM private_posts WHERE forum = ? AND post = ?", [forum, post]).fetchone()
    return row[0] if row else None


def set_forums(db: Database, forums: Collection[str], now: datetime) -> None:
    """Which forums are read. A new one is read from now, and one that is no longer set holds up no game."""
    db.execute("DELETE FROM forum_reading WHERE forum NOT IN (SELECT value FROM json_each(?))", [to_json(list(forums))])
    rows = [(forum, now.timestamp()) for forum in forums]
    db.conn.executemany("INSERT OR IGNORE INTO forum_reading (forum, read_until) VALUES (?, ?)", rows)


def readings(db: Database) -> dict[str, ForumHealth]:
    rows = db.execute("SELECT forum, read_until, failing_since, cause FROM forum_reading ORDER BY forum")
    return {row[0]: ForumHealth(row[0], _moment(row[1]), row[2] and _moment(row[2]), row[3]) for row in rows}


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
    return mail_read_until if earliest is None else min(_moment(earliest), mail_read_until)


def next_awaited(db: Database, forum: str) -> datetime | None:
    """The first moment past which some game needs this forum read."""
    query = """SELECT min(due) FROM games JOIN account_games ON game = name JOIN forum_reading USING (forum)
        WHERE forum = ? AND acts AND read_until < due"""
    (due,) = db.execute(query, [forum]).fetchone()
    return None if due is None else _moment(due)


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
