"""The judge at a glance: its games, its queue and the mails that it set aside."""

from contextlib import closing
from datetime import UTC, datetime, timedelta

from sqlite_utils import Database

from judge.config import Config
from judge.core.errors import JudgeError
from judge.core.play import Table
from judge.core.words import count, paragraphs, tabulate, wrap
from judge.games import catalogue
from judge.host.public import GameLine, overview
from judge.locks import Busy, serving
from judge.operator.backups import has_database
from judge.operator.flow import printable, stoppages
from judge.store import inbox
from judge.store.database import open_database
from judge.store.editions import Editions

_RECENT = timedelta(days=7)
_MOST_SHOWN = 20


def report(config: Config, now: datetime) -> str:
    if not has_database(config.data):
        return _not_run_yet(config)
    with closing(open_database(config.data)) as db:
        games = overview(db, Editions(db, catalogue(config.boards)))
        daemon = f"The daemon for {config.address} is {'' if _is_serving(config) else 'not '}running. Times are UTC."
        mail = _taken(db, now), _queue(db), _given_up(db, now), _set_aside(db)
        return paragraphs(daemon, *map(wrap, stoppages(db, config, now)), _games(games, now), *mail)


def check(config: Config, now: datetime) -> str:
    """For a monitor. Raises, with the causes, unless mail flows both ways."""
    if not has_database(config.data):
        raise JudgeError(_not_run_yet(config))
    with closing(open_database(config.data)) as db:
        if causes := list(stoppages(db, config, now)):
            raise JudgeError("\n".join(causes))
    return "Mail is flowing."


def _not_run_yet(config: Config) -> str:
    return f"The judge at {config.address} has not run yet: there is no database in {config.data}."


def _is_serving(config: Config) -> bool:
    try:
        with serving(config.data):
            return False
    except Busy:
        return True


def _time(moment: datetime | float) -> str:
    moment = moment if isinstance(moment, datetime) else datetime.fromtimestamp(moment, UTC)
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M}"


def _games(games: list[GameLine], now: datetime) -> str:
    def deadline(game: GameLine) -> str:
        return _time(game.deadline) + (" (past)" if game.deadline < now else "") if game.deadline else ""

    rows = tuple(
        (game.name, game.variant, game.stage, game.label, deadline(game), ", ".join(game.awaited))
        for game in sorted(games, key=lambda game: (game.deadline is None, game.deadline or now, game.name))
    )
    head = ("Game", "Variant", "Stage", "Phase", "Deadline", "Awaited")
    return tabulate(Table(f"{count(len(rows), 'game')}:", head, rows)) if rows else "No games."


def _taken(db: Database, now: datetime) -> str:
    query = "SELECT fate, count(*) FROM inbox WHERE arrived > ? GROUP BY fate ORDER BY 2 DESC, 1"
    fates = ", ".join(f"{number} {fate}" for fate, number in db.execute(query, [(now - timedelta(days=1)).timestamp()]))
    return f"Mail taken in the last 24 hours: {fates or 'none'}."


def _queue(db: Database) -> str:
    channels = db.execute(
        """SELECT channel, count(*), min(queued), (
            SELECT error FROM outbox WHERE channel = waiting.channel AND next_try IS NOT NULL AND error IS NOT NULL
            ORDER BY id LIMIT 1
        ) FROM outbox AS waiting WHERE next_try IS NOT NULL GROUP BY channel ORDER BY channel DESC"""
    )
    rows = tuple((channel, str(number), _time(oldest), printable(error)) for channel, number, oldest, error in channels)
    head = ("Channel", "Waiting", "Since", "Trouble")
    return tabulate(Table("Waiting to leave:", head, rows)) if rows else "Nothing is waiting to leave."


def _given_up(db: Database, now: datetime) -> str:
    found = db.execute(
        "SELECT queued, channel, recipient, game, error FROM outbox"
        " WHERE next_try IS NULL AND error IS NOT NULL AND tried > ? ORDER BY id DESC",
        [(now - _RECENT).timestamp()],
    ).fetchall()
    rows = tuple(
        (_time(queued), channel, recipient, game or "", printable(error))
        for queued, channel, recipient, game, error in found[:_MOST_SHOWN]
    )
    title = f"{count(len(found), 'letter')} of the last week could not be delivered. The latest:"
    return tabulate(Table(title, ("Queued", "Channel", "To", "Game", "Reason"), rows)) if rows else ""


def _set_aside(db: Database) -> str:
    if not (entries := inbox.set_aside(db)):
        return "No mail has been set aside."
    rows = tuple(
        (_time(entry.arrived), entry.sender, printable(lines[0]), printable(lines[-1])[:100])
        for entry in entries[-_MOST_SHOWN:]
        for lines in [entry.detail.strip().split("\n")]
    )
    title = f"{count(len(entries), 'mail')} set aside. `judge deliver FILE` tries a saved copy again. The latest:"
    return tabulate(Table(title, ("Arrived", "From", "Where", "Fault"), rows))
