"""The rows of games, the numbers of their members, and wrong passwords."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from sqlite_utils import Database

from judge.core.play import Json
from judge.store.database import from_json, to_json
from judge.store.forum_reading import FORUMS_ARE_READ
from judge.store.times import time_at, time_or_none


class GameRow(NamedTuple):
    name: str
    edition: str
    stage: str
    record: Json
    state: Json
    revision: int = 0


class Archived(NamedTuple):
    name: str
    revision: int
    secret: str  # the unguessable part of its pages' address, if any


def read(db: Database, name: str) -> GameRow | None:
    row = unparsed(db, name)
    return GameRow(name, row[0], row[1], from_json(row[2]), from_json(row[3]), row[4]) if row else None


def unparsed(db: Database, name: str) -> tuple[str, str, str, str, int] | None:
    query = "SELECT edition, stage, record, state, revision FROM games WHERE name = ?"
    row: tuple[str, str, str, str, int] | None = db.execute(query, [name]).fetchone()
    return row


def write(
    db: Database,
    game: GameRow,
    *,
    listed: bool,
    archived: bool,
    due: datetime | None,
    archive_secret: str = "",
    thinking: bool = False,
) -> None:
    """The keyword arguments follow from the record, and have columns so that games can be found by them."""
    row = {
        "name": game.name,
        "edition": game.edition,
        "stage": game.stage,
        "listed": listed,
        "archived": archived,
        "archive_secret": archive_secret,
        "due": due and due.timestamp(),
        "thinking": thinking,
        "revision": game.revision,
        "record": to_json(game.record),
        "state": to_json(game.state),
    }
    # By hand, because this runs for every mail and `upsert` looks the table up each time.
    changes = ", ".join(f"{column} = :{column}" for column in row if column != "name")
    if not db.execute(f"UPDATE games SET {changes} WHERE name = :name", row).rowcount:
        db.table("games").insert(row)


def exists(db: Database, name: str) -> bool:
    return db.execute("SELECT 1 FROM games WHERE name = ?", [name]).fetchone() is not None


def names(db: Database) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM games ORDER BY name")]


def listed(db: Database, most: int) -> tuple[list[str], int]:
    """The first listed games that are not over, forming ones ahead, and how many there are in all."""
    which = "FROM games WHERE listed AND stage != 'over'"
    first = [name for (name,) in db.execute(f"SELECT name {which} ORDER BY stage, name LIMIT ?", [most])]
    return first, db.execute(f"SELECT count(*) {which}").fetchone()[0]


def note_addresses(db: Database, game: str, addresses: Iterable[str]) -> None:
    db.conn.executemany("INSERT OR IGNORE INTO addresses VALUES (?, ?)", [(address, game) for address in addresses])


def of_address(db: Database, address: str) -> list[str]:
    """The games that have ever had this address, those that are over last."""
    query = """SELECT name FROM addresses JOIN games ON name = game WHERE address = ?
        ORDER BY stage = 'over', due IS NULL, due, name"""
    return [name for (name,) in db.execute(query, [address])]


def revisions(db: Database) -> dict[str, int]:
    """Of the games that may be archived."""
    return dict(db.execute("SELECT name, revision FROM games WHERE archived").fetchall())


def archived(db: Database) -> list[Archived]:
    return [Archived(*row) for row in db.execute("SELECT name, revision, archive_secret FROM games WHERE archived")]


def busiest_editions(db: Database, most: int) -> list[str]:
    query = "SELECT edition FROM games WHERE due IS NOT NULL GROUP BY edition ORDER BY count(*) DESC LIMIT ?"
    return [edition for (edition,) in db.execute(query, [most])]


def due(db: Database, until: datetime) -> list[str]:
    return [name for name, _ in due_times(db, until)]


def due_times(db: Database, until: datetime) -> list[tuple[str, datetime]]:
    """Here and in `next_due`, a game is left out while it waits for a forum to be read."""
    rows = db.execute(
        f"SELECT name, due FROM games WHERE due <= ? AND {FORUMS_ARE_READ} ORDER BY due", [until.timestamp()]
    )
    return [(name, time_at(due)) for name, due in rows]


def next_due(db: Database) -> datetime | None:
    row = db.execute(
        f"SELECT due FROM games WHERE due IS NOT NULL AND {FORUMS_ARE_READ} ORDER BY due LIMIT 1"
    ).fetchone()
    return time_or_none(row[0]) if row else None


def thinking(db: Database) -> list[str]:
    """The games that wait for a strong player."""
    return [name for (name,) in db.execute("SELECT name FROM games WHERE thinking ORDER BY name")]


def stop_clock(db: Database, name: str, stage: str) -> None:
    """Needs nothing of the game's JSON, which may be what is wrong with it."""
    query = "UPDATE games SET due = NULL, thinking = 0, stage = ?, revision = revision + 1 WHERE name = ?"
    db.execute(query, [stage, name])


def note_practice(db: Database, name: str, address: str) -> None:
    db.execute("UPDATE games SET practice_of = ? WHERE name = ?", [address, name])


def count_practice(db: Database, address: str) -> int:
    query = "SELECT count(*) FROM games WHERE practice_of = ? AND stage != 'over'"
    return int(db.execute(query, [address]).fetchone()[0])


def delete(db: Database, name: str) -> None:
    """A game with every row that belongs to it, but for letters, which may still have to leave."""
    db.execute("PRAGMA defer_foreign_keys = ON")
    for table in db.tables:
        if "game" in table.columns_dict and table.name != "outbox":
            db.execute(f"DELETE FROM {table.name} WHERE game = ?", [name])
    db.execute("DELETE FROM games WHERE name = ?", [name])


def new_seat(db: Database, game: str) -> int:
    return db.execute("INSERT INTO seats (game) VALUES (?)", [game]).lastrowid or 0


def last_seat(db: Database) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM seats").fetchone()[0])


def game_of_seat(db: Database, seat: int) -> str | None:
    row = db.execute("SELECT game FROM seats WHERE id = ?", [seat]).fetchone()
    return row[0] if row else None


def add_guess(db: Database, game: str, sender: str, time: datetime, forget_before: datetime) -> None:
    db.execute("DELETE FROM guesses WHERE game = ? AND time < ?", [game, forget_before.timestamp()])
    db.execute("INSERT INTO guesses VALUES (?, ?, ?)", [game, sender, time.timestamp()])


def guessers(db: Database, game: str, since: datetime) -> list[str]:
    """The sender of each wrong password."""
    rows = db.execute("SELECT sender FROM guesses WHERE game = ? AND time >= ?", [game, since.timestamp()])
    return [sender for (sender,) in rows]
