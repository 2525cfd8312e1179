"""When each of a seat's mails came, and what became of its orders. Nothing here is ever pruned."""

from datetime import datetime
from typing import NamedTuple

from sqlite_utils import Database

from judge.core.play import Json
from judge.store.database import from_json, to_json
from judge.store.times import time_at


class Receipt(NamedTuple):
    phase: str
    arrived: datetime
    roles: list[str]
    note: str = ""
    filed: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()  # each with the reason


def add(db: Database, game: str, receipt: Receipt) -> None:
    detail = {"roles": receipt.roles, "note": receipt.note, "filed": receipt.filed, "refused": receipt.refused}
    row = [game, receipt.phase, receipt.arrived.timestamp(), to_json(detail)]
    db.execute("INSERT INTO receipts (game, phase, arrived, detail) VALUES (?, ?, ?, ?)", row)


def of_phase(db: Database, game: str, phase: str) -> list[Receipt]:
    query = "SELECT arrived, detail FROM receipts WHERE game = ? AND phase = ? ORDER BY arrived, id"
    return [_load(phase, arrived, from_json(detail)) for arrived, detail in db.execute(query, [game, phase])]


def export(db: Database, game: str) -> Json:
    rows = db.execute("SELECT phase, arrived, detail FROM receipts WHERE game = ? ORDER BY id", [game])
    return [{"phase": phase, "arrived": arrived, **from_json(detail)} for phase, arrived, detail in rows]


def restore(db: Database, game: str, exported: Json) -> None:
    for each in exported:
        add(db, game, _load(each["phase"], each["arrived"], each))


def _load(phase: str, arrived: float, detail: Json) -> Receipt:
    orders = tuple(detail["filed"]), tuple(detail["refused"])
    return Receipt(phase, time_at(arrived), detail["roles"], detail["note"], *orders)
