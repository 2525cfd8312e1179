"""Whether mail is flowing in and out, by what the database records."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlite_utils import Database

from judge.config import Config
from judge.store import daily_limit, forum_reading, games, mail_reading, outbox
from judge.store.outbox import Priority

_STANDSTILL = timedelta(minutes=30)  # longer than any retry's pause, or than cron should leave between ticks
_ADVICE = "Start `judge serve`, or run `judge tick` more often."


def stoppages(db: Database, config: Config, now: datetime) -> Iterator[str]:
    """Each cause for which mail is not flowing. One recipient's trouble is none."""
    if config.imap and (cause := _reading(db, now)):
        yield f"Mail is not being read. {cause}"
    elif (due := games.next_due(db)) and now - due > _STANDSTILL:
        yield f"Deadlines are not being run: one has been due since {_when(due)}. {_ADVICE}"
    if cause := _sending(db, config, now):
        yield f"Mail is not leaving. {cause}"
    for name, forum in forum_reading.health(db).items():
        if name in config.message_forums and (cause := _forum(db, forum, now)):
            yield f"Messages are not flowing on the forum {name}, and its games wait. {cause}"


def printable(text: str | None) -> str:
    """A server's or a sender's words, safe for a terminal."""
    return "".join(filter(str.isprintable, " ".join((text or "").split())))


def _reading(db: Database, now: datetime) -> str:
    health = mail_reading.health(db)
    if health.failing_since:
        return f"It has failed since {_when(health.failing_since)}. {printable(health.cause)}"
    if health.worked and now - health.worked > _STANDSTILL:
        return f"The mailbox was last read at {_when(health.worked)}. {_ADVICE}"
    return ""


def _forum(db: Database, forum: forum_reading.Health, now: datetime) -> str:
    if forum.failing_since:
        return f"Reading has failed since {_when(forum.failing_since)}. {printable(forum.cause)}"
    if now - forum.read_until > _STANDSTILL:
        return f"It was last read at {_when(forum.read_until)}. {_ADVICE}"
    if (held := outbox.account_trouble(db, outbox.PRIVATE + forum.forum)) and now - held.queued > _STANDSTILL:
        return f"One has waited since {_when(held.queued)}. Its last try: {printable(held.error)}"
    return ""


def _sending(db: Database, config: Config, now: datetime) -> str:
    if held := outbox.account_trouble(db):
        return f"One has waited since {_when(held.queued)}. Its last try: {printable(held.error)}"
    if not (oldest := outbox.oldest_untried(db)):
        return ""
    room = daily_limit.room(db, config.sends_per_day, now) if config.sends_per_day else None
    if room and (not room.mails or room.down_to is not Priority.PRESS):
        kept = "what is left is kept for more urgent mail" if room.mails else "all of it is used"
        return f"sends_per_day is {config.sends_per_day}, and {kept}."
    if now - max(oldest.queued, outbox.last_sent(db, now) or oldest.queued) > _STANDSTILL:
        return f"A mail has waited since {_when(oldest.queued)}, and nothing has tried to send it. {_ADVICE}"
    return ""


def _when(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"
