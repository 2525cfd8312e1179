"""The forum accounts that have written to the judge, and the games that they are in.

An account's address is its forum's name and the name that it first wrote under, as in club:ann. It belongs to the
forum's own number for the account, so whoever takes over a name later does not take over its seats.
"""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from itertools import count
from typing import NamedTuple

from sqlite_utils import Database

from judge.core.addresses import forum_of
from judge.core.errors import JudgeError

_RECENT = timedelta(days=14)


class Account(NamedTuple):
    address: str
    user: str  # the forum's number for it
    name: str  # as it last wrote
    conversation: str  # the private topic or channel that the judge writes to it in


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


def take_over(db: Database, account: Account) -> None:
    """Keep an account that another judge knew, under the same address."""
    values = {**account._asdict(), "forum": forum_of(account.address)}
    db.execute("INSERT OR IGNORE INTO accounts VALUES (:address, :forum, :user, :name, :conversation, 0)", values)
    known = find(db, account.address)
    if not known or known.user != account.user:
        raise JudgeError(
            f"On this judge, {account.address} is not the address of the account that has it in this game. Have that "
            "player move to mail with SET ADDRESS, and export the game again."
        )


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
