"""Opening the database, bringing it up to date, and transactions."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from sqlite_utils import Database

from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.store import last_run, schema

FILE_NAME = "judge.db"
_BUSY_SECONDS = 30


def open_database(folder: Path) -> Database:
    """Open or create the database in `folder`. Use it from one thread at a time."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / FILE_NAME
    refuse_if_emptied(folder)
    if not path.exists():
        path.touch(mode=0o600)  # it holds every player's orders
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, check_same_thread=False)
    try:
        db = Database(connection)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA temp_store = MEMORY")  # for what a savepoint would undo
        if _version(db) != schema.VERSION:
            _migrate(db, path)
    except sqlite3.DatabaseError as error:
        connection.close()
        raise JudgeError(f"The database {path} cannot be opened: {error}.") from error
    if not (folder / last_run.FILE_NAME).exists():
        last_run.create(folder)
    return db


def refuse_if_emptied(folder: Path) -> None:
    """Call this before SQLite sees the file: it takes an empty one for a new database, and deletes its log."""
    path, marker = folder / FILE_NAME, folder / last_run.FILE_NAME
    if marker.exists() and not (path.exists() and path.stat().st_size):
        raise JudgeError(
            f"The database {path} is {'empty' if path.exists() else 'gone'}, though a judge has run there. Put a "
            f"backup in its place with `judge restore FILE`. To start afresh with no games instead, delete {marker}."
        )


def _version(db: Database) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _migrate(db: Database, path: Path) -> None:
    with transaction(db):
        version = _version(db)  # another process may have got here first
        if version > schema.VERSION:
            raise JudgeError(
                f"The database {path} is from a newer judge (format {version}; this one reads up to "
                f"{schema.VERSION}). Upgrade the judge."
            )
        for migration in schema.MIGRATIONS[version:]:
            for statement in migration:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {schema.VERSION}")


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """All or nothing. Inside it, `savepoint` undoes a part.

    The write lock is taken at once: in WAL mode a transaction that reads first can fail when it comes to write.
    """
    db.conn.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.conn.commit()
    except BaseException:
        db.conn.rollback()
        raise


@contextmanager
def savepoint(db: Database, name: str = "part") -> Iterator[None]:
    """As `db.atomic()`, whose ever new names SQLite must compile each time. Savepoints of one name nest.

    `core.cpu` can stop work halfway into or out of one, and so leave it open. Whatever encloses such work therefore
    needs a `name` of its own.
    """
    db.conn.execute(f"SAVEPOINT {name}")
    try:
        yield
    except GeneratorExit:  # one that was left open is being collected, and its name is another's by now
        raise
    except BaseException:
        if db.conn.in_transaction:  # a full disk ends the whole transaction
            db.conn.execute(f"ROLLBACK TO {name}")
            db.conn.execute(f"RELEASE {name}")
        raise
    db.conn.execute(f"RELEASE {name}")


def to_json(value: Json) -> str:
    """By msgspec, as every mail loads and stores its game. The hook is for subclasses of `str`."""
    try:
        return msgspec.json.encode(value, enc_hook=str.__str__).decode()
    except UnicodeEncodeError:  # a lone surrogate, which only an escape can hold
        return json.dumps(value, separators=(",", ":"))


def from_json(text: str) -> Json:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:  # release 1.0.0 stored whatever `json` writes, NaN and lone surrogates included
        return json.loads(text)
