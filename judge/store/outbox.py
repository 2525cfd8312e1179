"""Letters waiting to leave, and those of the last week that have left or been given up."""

from collections.abc import Collection
from datetime import datetime, timedelta
from enum import IntEnum
from typing import Any, NamedTuple

from sqlite_utils import Database

from judge.core.addresses import forum_of, is_account
from judge.core.play import Json
from judge.mail.model import Letter
from judge.mail.refusals import Blame
from judge.store.database import from_json, to_json
from judge.store.letters import dump_letter, load_letter
from judge.store.times import time_at, time_or_none

MAIL = "mail"
FORUM = "forum:"
PRIVATE = "private:"
GIVE_UP_AFTER = timedelta(days=5)  # of a recipient's deferring
KEPT = timedelta(days=7)  # mail servers try for five days before they bounce

# How long a deferred mail holds back later ones to the same address. After that, order matters less than arrival.
_PRECEDENCE = timedelta(hours=1)


class Priority(IntEnum):
    """Press leaves last. As `sends_per_day` runs out, the higher numbers stop first."""

    RESULTS = 0  # and all else that asks for orders or moves a deadline
    ORDINARY = 1
    NO_GAME = 2  # replies that anyone can ask for
    PRESS = 3


class Queued(NamedTuple):
    id: int
    letter: Letter
    queued: datetime
    attempts: int
    next_try: datetime
    progress: Json
    game: str | None
    batch: int | None
    sent: datetime | None  # if it has left before
    deferred: datetime | None


class Record(NamedTuple):
    """A row without its letter. The schema explains the fields."""

    id: int
    channel: str
    game: str | None
    recipient: str
    batch: int | None
    attempts: int
    blame: str | None
    error: str | None
    queued: datetime
    sent: datetime | None
    deferred: datetime | None
    next_try: datetime | None


class SendAttempt(NamedTuple):
    """Of one attempt to send a row."""

    row: int
    time: datetime
    error: str | None = None  # None: it has left
    next_try: datetime | None = None  # None, with an error: given up
    blame: Blame | None = None
    refusal: str | None = None  # `SmtpRefusal.kind`, or `GivenUp.gone`
    for_master: bool = False  # to be reported though it is not given up


def queue(
    db: Database,
    letter: Letter,
    now: datetime,
    *,
    channel: str = MAIL,
    game: str | None = None,
    batch: int | None = None,
    priority: Priority = Priority.ORDINARY,
) -> None:
    if channel == MAIL and is_account(letter.to):
        channel = PRIVATE + forum_of(letter.to)
    if batch is not None:
        priority = Priority.RESULTS
    elif letter.answers and game is None:
        priority = Priority.NO_GAME
    db.execute(
        "INSERT INTO outbox (channel, game, recipient, message_id, batch, priority, queued, next_try, letter)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?)",
        [channel, game, letter.to, letter.message_id, batch, int(priority), now.timestamp(), dump_letter(letter)],
    )


# What to send


def ready_mail(
    db: Database,
    now: datetime,
    limit: int,
    *,
    down_to: Priority = Priority.PRESS,
    after_game: str | None = None,
    but: Collection[str] = (),
) -> list[Queued]:
    """The mails that may be tried now, but for some recipients'.

    Press comes last. Games take turns, one letter each, in the order of their names from `after_game` on.
    """
    ready = """
        SELECT id, priority = :press AS press, coalesce(game, '') AS name FROM outbox INDEXED BY outbox_ready
        WHERE channel = :mail AND next_try <= :now AND priority <= :down_to AND recipient NOT IN (
            SELECT recipient FROM outbox WHERE channel = :mail AND next_try > :now AND queued > :recent
            UNION ALL SELECT value FROM json_each(:but)
        )"""
    order = "press, row_number() OVER (PARTITION BY press, name ORDER BY id), name <= :after, name"
    values = {
        "press": int(Priority.PRESS),
        "mail": MAIL,
        "now": now.timestamp(),
        "down_to": int(down_to),
        "recent": (now - _PRECEDENCE).timestamp(),
        "but": to_json(list(but)),
        "after": after_game or "",
        "limit": limit,
    }
    ids = [row for (row,) in db.execute(f"SELECT id FROM ({ready}) ORDER BY {order} LIMIT :limit", values)]
    rows = {row.id: row for row in _queued(db, "id IN (SELECT value FROM json_each(?))", to_json(ids))} if ids else {}
    return [rows[row] for row in ids if row in rows]


def first_post(db: Database, channel: str) -> Queued | None:
    """Each game's posts go in order, as do each account's messages. Those that must wait hold up no others."""
    queue = "recipient" if channel.startswith(PRIVATE) else "game"
    firsts = f"SELECT min(id) FROM outbox WHERE channel = ? AND next_try IS NOT NULL GROUP BY {queue}"
    return next(iter(_queued(db, f"id IN ({firsts}) ORDER BY next_try, id LIMIT 1", channel)), None)


def forum_channels(db: Database) -> list[str]:
    """Those with posts or private messages waiting."""
    query = """SELECT channel FROM outbox WHERE channel < ?1 AND next_try IS NOT NULL
        UNION SELECT channel FROM outbox WHERE channel > ?1 AND next_try IS NOT NULL"""
    return [channel for (channel,) in db.execute(query, [MAIL])]


def count_waiting(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM outbox WHERE next_try IS NOT NULL").fetchone()[0])


def next_retry(db: Database, after: datetime) -> datetime | None:
    query = "SELECT min(next_try) FROM outbox WHERE channel = ? AND next_try > ?"
    return time_or_none(db.execute(query, [MAIL, after.timestamp()]).fetchone()[0])


# What has happened


def record(db: Database, row: int) -> Record | None:
    return next(iter(_records(db, "id = ?", row)), None)


def find_sent(db: Database, message_id: str) -> Record | None:
    return next(iter(_records(db, "message_id = ?", message_id)), None)


def latest_with_token(db: Database, game: str, token: str) -> Record | None:
    """The last mail to leave whose Message-ID holds this reply token, and that has not come back."""
    where = "sent IS NOT NULL AND next_try IS NULL AND game = ? AND instr(message_id, ?) ORDER BY sent DESC, id DESC"
    return next(iter(_records(db, f"{where} LIMIT 1", game, token)), None)


def has_text(db: Database, row: int) -> bool:
    """The first release erased a letter as it left."""
    return db.execute("SELECT 1 FROM outbox WHERE id = ? AND letter IS NOT NULL", [row]).fetchone() is not None


def copies(db: Database, batch: int) -> list[Record]:
    """The mails that opened a phase."""
    return _records(db, "batch = ? ORDER BY id", batch)


def results_left(db: Database, batch: int, recipient: str | None = None) -> datetime | None:
    """When the first mail that opened a phase left, or None while they all still wait.

    With a `recipient` who has a copy, only that one counts.
    """
    query = "SELECT min(sent), count(next_try), min(queued) FROM outbox WHERE batch = ? AND coalesce(recipient = ?, 1)"
    sent, waiting, queued = db.execute(query, [batch, recipient]).fetchone()
    if recipient and queued is None:
        return results_left(db, batch)
    if sent is None and waiting:
        return None
    return time_at(sent or queued or 0)


def games_told_late(db: Database, rows: Collection[int], delay: timedelta) -> list[str]:
    """Of these rows, the games of those that open a phase and have left, or been given up, after such a delay."""
    query = """SELECT DISTINCT game FROM outbox WHERE id IN (SELECT value FROM json_each(?))
        AND batch IS NOT NULL AND next_try IS NULL AND tried - queued > ? ORDER BY game"""
    return [game for (game,) in db.execute(query, [to_json(list(rows)), delay.total_seconds()])]


def last_sent(db: Database, until: datetime) -> datetime | None:
    query = "SELECT sent FROM outbox WHERE sent <= ? AND +channel = ? ORDER BY sent DESC LIMIT 1"
    row = db.execute(query, [until.timestamp(), MAIL]).fetchone()
    return time_or_none(row[0]) if row else None


def count_sent(db: Database, since: datetime, until: datetime) -> int:
    query = "SELECT count(*) FROM outbox WHERE sent > ? AND sent <= ? AND +channel = ?"
    return int(db.execute(query, [since.timestamp(), until.timestamp(), MAIL]).fetchone()[0])


def count_readers(db: Database) -> int:
    """How many mails it takes to open one phase of each game that has a clock running."""
    query = """SELECT coalesce(sum(json_array_length(member.value, '$.addresses')), 0)
        FROM games, json_each(record, '$.members') AS member WHERE due IS NOT NULL"""
    return int(db.execute(query).fetchone()[0])


def untroubled_recipients(db: Database) -> list[str]:
    """Those of the latest mails that no server has refused, newest first."""
    query = "SELECT recipient FROM outbox WHERE +channel = ? AND error IS NULL ORDER BY id DESC LIMIT 200"
    return list(dict.fromkeys(recipient for (recipient,) in db.execute(query, [MAIL])))


def refused_alike(db: Database, refusal: str, since: datetime) -> list[Record]:
    return _records(db, "refusal = ? AND tried >= ? ORDER BY id", refusal, since.timestamp())


def refusals(db: Database, channel: str) -> list[str]:
    query = "SELECT DISTINCT refusal FROM outbox WHERE refusal IS NOT NULL AND channel = ?"
    return [refusal for (refusal,) in db.execute(query, [channel])]


def account_trouble(db: Database, channel: str = MAIL) -> Record | None:
    """The mail that was last held back through the fault of the judge's account or its server."""
    where = "channel = ? AND next_try IS NOT NULL AND blame = ? ORDER BY tried DESC, id LIMIT 1"
    return next(iter(_records(db, where, channel, Blame.ACCOUNT.value)), None)


def oldest_untried(db: Database) -> Record | None:
    """Leaves out mail that waits behind a deferred one."""
    where = """channel = ?1 AND next_try IS NOT NULL AND error IS NULL AND recipient NOT IN (
        SELECT recipient FROM outbox WHERE channel = ?1 AND next_try IS NOT NULL AND error IS NOT NULL
    ) ORDER BY id LIMIT 1"""
    return next(iter(_records(db, where, MAIL)), None)


def finished_mail(db: Database, since: datetime) -> list[Record]:
    """The mails that have left or been given up since then, and whose text is still kept."""
    where = "channel = ? AND next_try IS NULL AND letter IS NOT NULL AND tried >= ? ORDER BY id"
    return _records(db, where, MAIL, since.timestamp())


# Changes


def mark_sent(db: Database, row: int, sent: datetime) -> None:
    db.execute(
        "UPDATE outbox SET sent = ?1, tried = ?1, next_try = NULL, error = NULL, blame = NULL, refusal = NULL,"
        " progress = NULL WHERE id = ?2",
        [sent.timestamp(), row],
    )


def mark_failed(db: Database, failure: SendAttempt) -> None:
    db.execute(
        """UPDATE outbox SET attempts = attempts + 1, tried = :time, error = :error, next_try = :next_try,
            blame = :blame, refusal = :refusal, deferred = coalesce(deferred, :deferred)
        WHERE id = :row""",
        {
            "row": failure.row,
            "time": failure.time.timestamp(),
            "error": failure.error,
            "next_try": failure.next_try and failure.next_try.timestamp(),
            "blame": failure.blame and failure.blame.value,
            "refusal": failure.refusal,
            "deferred": failure.time.timestamp() if failure.blame is Blame.RECIPIENT else None,
        },
    )


def note_trouble(db: Database, row: int, error: str, now: datetime) -> None:
    """The server could not be asked to take this mail."""
    query = "UPDATE outbox SET error = ?, blame = ?, tried = ? WHERE id = ?"
    db.execute(query, [error, Blame.ACCOUNT.value, now.timestamp(), row])


def retry_mail(db: Database, now: datetime) -> None:
    """Try all waiting mail now, but for what keeps bouncing: each try of that would use up more of a quota."""
    db.execute(
        "UPDATE outbox SET next_try = ?1 WHERE channel = ?2 AND next_try > ?1"
        " AND NOT (attempts > 1 AND coalesce(refusal, '') LIKE 'bounce%')",
        [now.timestamp(), MAIL],
    )


def send_again(db: Database, row: int) -> None:
    db.execute(
        "UPDATE outbox SET next_try = 0, attempts = 0, error = NULL, blame = NULL, refusal = NULL, deferred = NULL"
        " WHERE id = ?",
        [row],
    )


def save_progress(db: Database, row: int, progress: Json) -> None:
    db.execute("UPDATE outbox SET progress = ? WHERE id = ?", [to_json(progress), row])


def turn_into_mail(db: Database, row: int, letter: Letter) -> None:
    """For a forum that is reached by mail. The row keeps its place in the queue."""
    db.execute(
        "UPDATE outbox SET channel = ?, recipient = ?, message_id = ?, letter = ? WHERE id = ?",
        [MAIL, letter.to, letter.message_id, dump_letter(letter), row],
    )


def prune(db: Database, now: datetime) -> None:
    """A phase's opening mails go together, so that one that still waits is never taken for all of them."""
    db.execute(
        """DELETE FROM outbox WHERE next_try IS NULL AND tried < ? AND (batch IS NULL OR batch NOT IN (
            SELECT batch FROM outbox WHERE next_try IS NOT NULL AND batch IS NOT NULL
        ))""",
        [(now - KEPT).timestamp()],
    )


def _queued(db: Database, where: str, *values: object) -> list[Queued]:
    rows = db.execute(
        "SELECT id, recipient, message_id, letter, queued, attempts, next_try, progress, game, batch, sent, deferred"
        f" FROM outbox WHERE next_try IS NOT NULL AND {where}",
        values,
    )
    return [
        Queued(
            id=row[0],
            letter=load_letter(*row[1:4]),
            queued=time_at(row[4]),
            attempts=row[5],
            next_try=time_at(row[6]),
            progress=row[7] and from_json(row[7]),
            game=row[8],
            batch=row[9],
            sent=time_or_none(row[10]),
            deferred=time_or_none(row[11]),
        )
        for row in rows
    ]


def _records(db: Database, where: str, *values: object) -> list[Record]:
    def read(row: Any) -> Record:
        return Record._make([*row[:-4], *map(time_or_none, row[-4:])])

    return list(map(read, db.execute(f"SELECT {', '.join(Record._fields)} FROM outbox WHERE {where}", values)))
