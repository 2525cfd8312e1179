"""Private press, as each of its correspondents was shown it."""

from typing import NamedTuple

from sqlite_utils import Database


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
