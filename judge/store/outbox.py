"""Letters waiting to leave, and what became of those that have."""

import json
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlite_utils import Database

from judge.core.play import Json
from judge.mail.model import Letter, Picture
from judge.store.database import to_json

MAIL = "mail"
FORUM = "forum:"

# How long a deferred mail holds back later ones to the same address. After that, order matters less than arrival.
_PRECEDENCE = timedelta(hours=1)


class Sent(NamedTuple):
    channel: str
    game: str | None
    recipient: str


class Queued(NamedTuple):
    id: int
    letter: Letter
    queued: datetime
    attempts: int
    next_try: datetime
    progress: Json


def queue(
    db: Database,
    letter: Letter,
    now: datetime,
    *,
    channel: str = MAIL,
    game: str | None = None,
    batch: int | None = None,
) -> None:
    db.execute(
        "INSERT INTO outbox (channel, game, recipient, message_id, batch, queued, next_try, letter)"
        " VALUES (?, ?, ?, ?, ?, ?, 0, ?)",
        [channel, game, letter.to, letter.message_id, batch, now.timestamp(), to_json(_dump(letter))],
    )


def results_left(db: Database, batch: int) -> datetime | None:
    """When the first mail that opened a phase left, or None while they all still wait."""
    sent, waiting, queued = db.execute(
        "SELECT min(sent), count(next_try), min(queued) FROM outbox WHERE batch = ?", [batch]
    ).fetchone()
    if sent is None and waiting:
        return None
    return datetime.fromtimestamp(sent or queued or 0, UTC)


def find_sent(db: Database, message_id: str) -> Sent | None:
    row = db.execute("SELECT channel, game, recipient FROM outbox WHERE message_id = ?", [message_id]).fetchone()
    return Sent(*row) if row else None


def _waiting(db: Database, where: str, values: dict[str, object]) -> list[Queued]:
    rows = db.execute(
        "SELECT id, recipient, message_id, letter, queued, attempts, next_try, progress FROM outbox"
        f" WHERE channel = :channel AND next_try IS NOT NULL {where} ORDER BY id LIMIT :limit",
        values,
    )
    return [
        Queued(
            id=row[0],
            letter=load_letter(*row[1:4]),
            queued=datetime.fromtimestamp(row[4], UTC),
            attempts=row[5],
            next_try=datetime.fromtimestamp(row[6], UTC),
            progress=row[7] and json.loads(row[7]),
        )
        for row in rows
    ]


def ready_mail(db: Database, now: datetime, limit: int) -> list[Queued]:
    """The oldest mails that may be tried now."""
    where = """AND next_try <= :now AND recipient NOT IN (
        SELECT recipient FROM outbox WHERE channel = :channel AND next_try > :now AND queued > :recent
    )"""
    recent = (now - _PRECEDENCE).timestamp()
    return _waiting(db, where, {"channel": MAIL, "now": now.timestamp(), "recent": recent, "limit": limit})


def count_waiting(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM outbox WHERE next_try IS NOT NULL").fetchone()[0])


def next_retry(db: Database, after: datetime) -> datetime | None:
    query = "SELECT min(next_try) FROM outbox WHERE channel = ? AND next_try > ?"
    (soonest,) = db.execute(query, [MAIL, after.timestamp()]).fetchone()
    return None if soonest is None else datetime.fromtimestamp(soonest, UTC)


def first_post(db: Database, channel: str) -> Queued | None:
    return next(iter(_waiting(db, "", {"channel": channel, "limit": 1})), None)


def forum_channels(db: Database) -> list[str]:
    """Those with posts waiting."""
    query = "SELECT DISTINCT channel FROM outbox WHERE channel >= ? AND channel < ? AND next_try IS NOT NULL"
    return [channel for (channel,) in db.execute(query, [FORUM, "forum;"])]


def retry_mail(db: Database, now: datetime) -> None:
    db.execute("UPDATE outbox SET next_try = ? WHERE channel = ? AND next_try IS NOT NULL", [now.timestamp(), MAIL])


def last_sent(db: Database) -> datetime | None:
    query = "SELECT sent FROM outbox WHERE sent IS NOT NULL AND +channel = ? ORDER BY id DESC LIMIT 1"
    row = db.execute(query, [MAIL]).fetchone()
    return datetime.fromtimestamp(row[0], UTC) if row else None


def mark_sent(db: Database, row: int, sent: datetime) -> None:
    db.execute(
        "UPDATE outbox SET sent = ?, next_try = NULL, error = NULL, progress = NULL, letter = NULL WHERE id = ?",
        [sent.timestamp(), row],
    )


def mark_failed(db: Database, row: int, error: str, next_try: datetime | None) -> None:
    """With no `next_try`, the letter is given up."""
    db.execute(
        "UPDATE outbox SET attempts = attempts + 1, error = ?, next_try = ? WHERE id = ?",
        [error, next_try and next_try.timestamp(), row],
    )


def note_trouble(db: Database, row: int, error: str) -> None:
    db.execute("UPDATE outbox SET error = ? WHERE id = ?", [error, row])


def save_progress(db: Database, row: int, progress: Json) -> None:
    db.execute("UPDATE outbox SET progress = ? WHERE id = ?", [to_json(progress), row])


def turn_into_mail(db: Database, row: int, letter: Letter) -> None:
    """For a forum that is reached by mail. The row keeps its place in the queue."""
    db.execute(
        "UPDATE outbox SET channel = ?, recipient = ?, message_id = ?, letter = ? WHERE id = ?",
        [MAIL, letter.to, letter.message_id, to_json(_dump(letter)), row],
    )


def _dump(letter: Letter) -> Json:
    picture = letter.picture
    return {
        "subject": letter.subject,
        "text": letter.text,
        "answers": letter.answers,
        "references": letter.references,
        "picture": picture and {"edition": picture.edition, "scene": picture.scene, "optional": picture.optional},
        "attachments": letter.attachments,
    }


def load_letter(recipient: str, message_id: str, stored: str) -> Letter:
    data = json.loads(stored)
    picture = data["picture"]
    return Letter(
        to=recipient,
        subject=data["subject"],
        text=data["text"],
        message_id=message_id,
        answers=data["answers"],
        references=tuple(data["references"]),
        picture=picture and Picture(picture["edition"], picture["scene"], picture["optional"]),
        attachments=tuple((name, text) for name, text in data["attachments"]),
    )
