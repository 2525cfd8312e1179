"""Copying the database out and back. Neither upgrades it, so a backup suits the release that wrote the data."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.words import count
from judge.locks import alone
from judge.store import last_run, schema
from judge.store.database import FILE_NAME, refuse_if_emptied

_SQLITE_HEADER = b"SQLite format 3\0"
_STAMP = "%Y%m%d-%H%M%S"


class Restored(NamedTuple):
    games: int
    kept: Path | None  # the database that was replaced


def has_database(data: Path) -> bool:
    refuse_if_emptied(data)
    return (path := data / FILE_NAME).is_file() and path.stat().st_size > 0


def existing_database(data: Path) -> Path:
    if not has_database(data):
        raise JudgeError(f"There is no database in {data}. The judge makes one when it first runs.")
    return data / FILE_NAME


def check_database(path: Path, name: Path | None = None) -> int:
    """How many games a sound database holds. `name` is what to call it in errors."""
    try:
        with closing(_connect(path)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            tables = {table for (table,) in connection.execute("SELECT name FROM sqlite_master")}
            if not version or not {"games", "inbox", "outbox"} <= tables:
                raise JudgeError(f"{name or path} is not a judge's database.")
            if version > schema.VERSION:
                raise JudgeError(f"{name or path} is from a newer judge (format {version}). Upgrade the judge.")
            if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
            return int(connection.execute("SELECT count(*) FROM games").fetchone()[0])
    except sqlite3.DatabaseError as error:
        raise JudgeError(f"{name or path} is damaged or cannot be read: {error}.") from error


def back_up(data: Path, target: Path, now: datetime) -> tuple[Path, int]:
    """One consistent moment of the database, while the judge goes on. Gives the file and its number of games."""
    database = existing_database(data)
    if target.is_dir():
        target /= f"judge-{now:{_STAMP}}.db"
    if not target.parent.is_dir():
        raise JudgeError(f"There is no folder {target.parent}.")
    if target.resolve().parent == data.resolve() and target.resolve().name.startswith(FILE_NAME):
        raise JudgeError(f"{target} is one of the database's own files. Choose another name.")
    if target.exists() and not (target.is_file() and (_is_sqlite(target) or not target.stat().st_size)):
        raise JudgeError(f"{target} is not an earlier backup, so it was left as it is. Choose another name.")
    with _copy(database, target.parent) as (draft, games):
        if games < (earlier := _games_in(target)):  # no command deletes a game
            raise JudgeError(
                f"{target} holds {count(earlier, 'game')} and the database only {games}, so it was left as it is. If "
                "games have been lost, restore it. If not, move it away or choose another name."
            )
        _put_in_place(draft, target)
    return target, games


def restore(data: Path, backup: Path, now: datetime) -> Restored:
    database = data / FILE_NAME
    if not backup.is_file():
        raise JudgeError(f"There is no file {backup}.")
    if not _is_sqlite(backup):
        raise JudgeError(f"{backup} is not a judge's database. If it is compressed, unpack it first.")
    if database.exists() and backup.samefile(database):
        raise JudgeError(f"{backup} is the database itself. Name a file that `judge backup` wrote.")
    with alone(data), _copy(backup, data) as (draft, games):
        kept = _keep(database, now) if database.exists() else None
        if os.geteuid() == 0:  # or the judge's own user could not open what root restored
            owner = (database if kept else data).stat()
            os.chown(draft, owner.st_uid, owner.st_gid)
        for leftover in ("-wal", "-shm"):  # SQLite would apply the old database's log to the new one
            Path(f"{database}{leftover}").unlink(missing_ok=True)
        if not last_run.read(data):
            last_run.write(data, last_run.UNKNOWN)
        _put_in_place(draft, database)
    return Restored(games, kept)


def _games_in(backup: Path) -> int:
    with suppress(sqlite3.DatabaseError), closing(_connect(backup)) as connection:
        return int(connection.execute("SELECT count(*) FROM games").fetchone()[0])
    return 0


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=30)


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


@contextmanager
def _copy(source: Path, folder: Path) -> Iterator[tuple[Path, int]]:
    """A checked copy in one file, which only its owner can read. It is removed unless it has been moved."""
    descriptor, name = tempfile.mkstemp(prefix=".judge-", suffix=".part", dir=folder)
    os.close(descriptor)
    draft = Path(name)
    try:
        try:
            with closing(_connect(source)) as original, closing(_connect(draft)) as copy:
                original.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.DatabaseError as error:
            raise JudgeError(f"{source} could not be copied to {folder}: {error}.") from error
        yield draft, check_database(draft, source)
    finally:
        draft.unlink(missing_ok=True)


def _keep(database: Path, now: datetime) -> Path:
    """Copy the old database byte for byte, since it may be too damaged to open."""
    with suppress(sqlite3.DatabaseError), closing(_connect(database)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    kept, number = database.with_name(f"replaced-{now:{_STAMP}}.db"), 1
    while kept.exists():
        number += 1
        kept = database.with_name(f"replaced-{now:{_STAMP}}-{number}.db")
    for suffix in ("", "-wal"):
        if Path(f"{database}{suffix}").exists():
            _sync(Path(shutil.copy2(f"{database}{suffix}", f"{kept}{suffix}")))
    return kept


def _put_in_place(draft: Path, target: Path) -> None:
    _sync(draft)
    draft.replace(target)
    _sync(target.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
