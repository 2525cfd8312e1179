"""Private press, as each of its correspondents was shown it, and whom a reply to it answers."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

from judge.store.database import from_json, to_json


class Entry(NamedTuple):
    seat: int  # the member who sent or got it; a successor has another number
    label: str  # the phase
    heading: str
    text: str


def add(db: Database, game: str, entry: Entry) -> None:
    db.execute("INSERT INTO press (game, seat, label, heading, text) VALUES (?, ?, ?, ?, ?)", [game, *entry])


def latest(db: Database, seat: int, most: int) -> list[Entry]:
    """Newest first."""
    query = "SELECT seat, label, heading, text FROM press WHERE seat = ? ORDER BY id DESC LIMIT ?"
    return [Entry(*row) for row in db.execute(query, [seat, most])]


def of_game(db: Database, game: str) -> list[Entry]:
    query = "SELECT seat, label, heading, text FROM press WHERE game = ? ORDER BY id"
    return [Entry(*row) for row in db.execute(query, [game])]


class Conversation(NamedTuple):
    roles: Sequence[str] | None  # of those who are known to share it; None for a broadcast
    unnamed: Sequence[int]  # the member who began it with grey press
    grey: bool


def add_conversation(db: Database, game: str, conversation: Conversation) -> str:
    """Its key is random, and new for each press, so that it tells a reader nothing of who else writes."""
    key = secrets.token_hex(8)
    roles, unnamed, grey = conversation
    db.execute("INSERT INTO conversations VALUES (?, ?, ?, ?, ?)", [key, game, to_json(roles), to_json(unnamed), grey])
    return key


def conversation(db: Database, game: str, key: str) -> Conversation | None:
    row = db.execute(
        "SELECT roles, unnamed, grey FROM conversations WHERE key = ? AND game = ?", [key, game]
    ).fetchone()
    return Conversation(from_json(row[0]), from_json(row[1]), bool(row[2])) if row else None
