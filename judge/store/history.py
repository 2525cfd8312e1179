"""What has happened in a game: its turns, and all that an observer saw. Both only grow."""

from collections.abc import Iterator
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlite_utils import Database

from judge.core.dice import Throw
from judge.core.play import Json
from judge.store.database import from_json, to_json
from judge.store.times import time_at


class Turn(NamedTuple):
    number: int  # 0 is the start of the game
    phase: str
    label: str
    played: datetime
    throws: tuple[Throw, ...]
    before: Json  # secret while the game runs: it may hold orders for later phases
    after: Json  # likewise
    discarded: bool = False
    id: int = 0


class Kind(StrEnum):
    RESULTS = "results"  # one for each turn, the start included
    NOTICE = "notice"
    DEADLINE = "deadline"
    BROADCAST = "broadcast"  # a player's own words


class Event(NamedTuple):
    time: datetime
    kind: Kind
    subject: str
    text: str
    scene: Json = None
    turn: int | None = None  # the id of the turn that brought it about
    id: int = 0
    report: Json = None  # for `Rules.report`


def add_turn(db: Database, game: str, turn: Turn) -> int:
    throws = [[throw.context, throw.serial, throw.sides, throw.face, throw.purpose] for throw in turn.throws]
    row = {
        "game": game,
        "number": turn.number,
        "phase": turn.phase,
        "label": turn.label,
        "played": turn.played.timestamp(),
        "discarded": turn.discarded,
        "throws": to_json(throws),
        "before": to_json(turn.before),
        "after": to_json(turn.after),
    }
    return int(db.table("turns").insert(row).last_pk)  # type: ignore[arg-type]


def turns(db: Database, game: str, *, discarded: bool = False, from_id: int = 0) -> Iterator[Turn]:
    """A game's turns in the order played, with those that were rolled back if `discarded`."""
    where = "game = ? AND discarded <= ? AND id >= ?"
    for row in db.table("turns").rows_where(where, [game, discarded, from_id], order_by="id"):
        yield Turn(
            number=row["number"],
            phase=row["phase"],
            label=row["label"],
            played=time_at(row["played"]),
            throws=tuple(Throw(*throw) for throw in from_json(row["throws"])),
            before=from_json(row["before"]),
            after=from_json(row["after"]),
            discarded=bool(row["discarded"]),
            id=row["id"],
        )


def discard_turns(db: Database, game: str, first: int) -> None:
    db.execute("UPDATE turns SET discarded = 1 WHERE game = ? AND number >= ?", [game, first])


def add_event(db: Database, game: str, event: Event) -> None:
    scene, report = (None if data is None else to_json(data) for data in (event.scene, event.report))
    db.execute(
        "INSERT INTO events (game, time, kind, turn, subject, text, scene, report) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [game, event.time.timestamp(), event.kind.value, event.turn, event.subject, event.text, scene, report],
    )


def events(db: Database, game: str, *, from_turn: int = 0) -> Iterator[Event]:
    """A game's events in order; given a turn's id, from that turn's results on."""
    first = db.execute("SELECT min(id) FROM events WHERE turn = ?", [from_turn]).fetchone()[0] or 0
    for row in db.table("events").rows_where("game = ? AND id >= ?", [game, first], order_by="id"):
        yield Event(
            time=time_at(row["time"]),
            kind=Kind(row["kind"]),
            subject=row["subject"],
            text=row["text"],
            scene=row["scene"] and from_json(row["scene"]),
            turn=row["turn"],
            id=row["id"],
            report=row["report"] and from_json(row["report"]),
        )


def last_reports(db: Database, game: str, count: int) -> list[Json]:
    """The reports of the last so many turns that stand, oldest first."""
    rows = db.execute(
        "SELECT report FROM turns JOIN events ON events.turn = turns.id AND kind = ?"
        " WHERE turns.game = ? AND NOT discarded ORDER BY number DESC LIMIT ?",
        [Kind.RESULTS.value, game, count],
    )
    return [from_json(report) for (report,) in reversed(rows.fetchall()) if report]


def last_phase(db: Database, game: str) -> str | None:
    query = "SELECT phase FROM turns WHERE game = ? AND number AND NOT discarded ORDER BY number DESC LIMIT 1"
    row = db.execute(query, [game]).fetchone()
    return row[0] if row else None


def kept_turn_ids(db: Database, game: str) -> list[int]:
    """Of the turns that no rollback has discarded."""
    return [turn for (turn,) in db.execute("SELECT id FROM turns WHERE game = ? AND NOT discarded ORDER BY id", [game])]
