"""Letters waiting to leave, and what became of those that have."""

import json
from datetime import UTC, datetime

from sqlite_utils import Database

from judge.core.play import Json
from judge.mail.model import Letter, Picture
from judge.store.database import to_json

MAIL = "mail"
FORUM = "forum:"


def queue(
    db: Database,
    letter: Letter,
    now: datetime,
    *,
    channel: str = MAIL,
    game: str | None = None,
    turn: int | None = None,
) -> None:
    db.execute(
        "INSERT INTO outbox (channel, game, recipient, message_id, turn, queued, next_try, letter)"
        " VALUES (?, ?, ?, ?, ?, ?, 0, ?)",
        [channel, game, letter.to, letter.message_id, turn, now.timestamp(), to_json(_dump(letter))],
    )


def results_left(db: Database, turn: int) -> datetime | None:
    """When the first mail with this turn's results left, or None while they all still wait."""
    sent, waiting, queued = db.execute(
        "SELECT min(sent), count(next_try), min(queued) FROM outbox WHERE turn = ?", [turn]
    ).fetchone()
    if sent is None and waiting:
        return None
    return datetime.fromtimestamp(sent or queued or 0, UTC)


def find_sent(db: Database, message_id: str) -> tuple[str | None, str] | None:
    """The game and the recipient of a mail that the judge wrote."""
    row = db.execute("SELECT game, recipient FROM outbox WHERE message_id = ?", [message_id]).fetchone()
    return (row[0], row[1]) if row else None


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
