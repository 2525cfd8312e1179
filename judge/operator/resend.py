"""Queueing again mail that has left or been given up, as when a provider took it and lost it."""

from contextlib import closing
from datetime import datetime

from judge import locks
from judge.config import Config
from judge.core.errors import JudgeError
from judge.operator.backups import existing_database
from judge.store import games, outbox
from judge.store.database import open_database, transaction
from judge.store.outbox import Record


def resend(
    config: Config, since: datetime, game: str | None = None, to: str | None = None, *, failed: bool = False
) -> list[Record]:
    """Gives the mails that are queued again. `failed`: only those that bounced or were given up."""
    existing_database(config.data)
    with locks.in_use(config.data), closing(open_database(config.data)) as db, transaction(db):
        if game and not games.exists(db, game.lower()):
            raise JudgeError(f"There is no game called '{game}'.")
        chosen = [
            mail
            for mail in outbox.finished_mail(db, since)
            if (not game or mail.game == game.lower())
            and (not to or mail.recipient.lower() == to.lower())
            and (not failed or mail.error)
        ]
        for mail in chosen:
            outbox.send_again(db, mail.id)
    return chosen
