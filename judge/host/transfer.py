"""Whole games as JSON, for the operator: to look at, or to move to another judge. All of it is private."""

import sqlite3
from datetime import datetime

from sqlite_utils import Database

from judge.core.dice import Throw
from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.host import scores
from judge.host.game import GAME_NAME, Game, Member, Stage, Standby, new_secret
from judge.host.public import deadline_of
from judge.host.storage import game_from_row, load_game, save_game
from judge.store import accounts, games, history, press, receipts
from judge.store.editions import Editions
from judge.store.history import Event, Kind, Turn

FORMAT = 2


def show(game: Game) -> dict[str, Json]:
    deadline = game.times.deadline if game.stage is Stage.PAUSED else deadline_of(game)
    return {
        **game.rules.show(game.state),
        "name": game.name,
        "variant": game.rules.variant,
        "stage": game.stage.value,
        "phase": game.status.phase if game.clock else "forming",
        "deadline": deadline and deadline.astimezone(game.zone).isoformat(),
        "ending": game.ending or None,
        **({"scores": points} if game.stage is Stage.OVER and (points := scores.by_power(game)) else {}),
    }


def export_game(db: Database, editions: Editions, name: str) -> Json:
    game = load_game(db, editions, name)
    row = games.read(db, game.name)
    assert row
    family, definition = editions.stored(row.edition)
    return {
        "format": FORMAT,
        "name": row.name,
        "family": family,
        "definition": definition,
        "stage": row.stage,
        "record": row.record,
        "receipts": receipts.export(db, game.name),
        "state": row.state,
        "turns": [_dump_turn(turn) for turn in history.turns(db, row.name, discarded=True)],
        "events": [_dump_event(event) for event in history.events(db, row.name)],
        "press": [entry._asdict() for entry in press.of_game(db, row.name)],
        "accounts": [account._asdict() for each in _addresses(game) if (account := accounts.find(db, each))],
    }


def _everyone(game: Game) -> list[Member]:
    return [*game.members, *(left.member for left in game.departures), *(each.member for each in game.standbys)]


def _addresses(game: Game) -> list[str]:
    return sorted({address for member in _everyone(game) for address in (*member.addresses, *member.former_addresses)})


def import_game(db: Database, editions: Editions, data: Json) -> Game:
    try:
        return _import(db, editions, data)
    except (LookupError, TypeError, ValueError, AttributeError, ImportError, sqlite3.IntegrityError) as error:
        raise JudgeError(
            f"This file is not as `judge export` wrote it ({type(error).__name__}: {error}). Export the game again."
        ) from error


def _import(db: Database, editions: Editions, data: Json) -> Game:
    name = data["name"]
    if data["format"] > FORMAT:
        raise JudgeError("This game was exported by a newer judge. Upgrade the judge.")
    if not GAME_NAME.fullmatch(name):
        raise ValueError(f"{name!r} is no name for a game")
    if games.exists(db, name):
        raise JudgeError(f"This judge already has a game called '{name}', and import never replaces one.")
    for account in data.get("accounts", ()):
        accounts.take_over(db, accounts.Account(**account))
    edition = editions.keep(data["family"], data["definition"])
    game = game_from_row(games.GameRow(name, edition, data["stage"], data["record"], data["state"]), editions)
    save_game(db, game)
    # Members' numbers belong to the old judge, so its reply tokens cannot come along.
    members = {member.id: member for member in [*game.members, *(left.member for left in game.departures)]}
    new_ids = {}
    for member in _everyone(game):
        new_ids[member.id] = games.new_seat(db, name)
        member.id, member.secret = new_ids[member.id], new_secret()
        games.note_addresses(db, name, member.addresses)
    game.invited = []
    game.standbys = [Standby(each.member, passed=each.passed) for each in game.standbys]
    game.statements = [each._replace(author=new_ids.get(each.author, 0)) for each in game.statements]
    receipts.restore(db, name, data.get("receipts", []))
    for entry in (press.Entry(**each) for each in data.get("press", ())):
        if entry.seat in members:
            press.add(db, name, entry._replace(seat=members[entry.seat].id))
    turn_ids = {turn["id"]: history.add_turn(db, name, _load_turn(turn)) for turn in data["turns"]}
    for event in data["events"]:
        history.add_event(db, name, _load_event(event, turn_ids))
    game.last_results = None
    save_game(db, game)
    return game


def _dump_turn(turn: Turn) -> Json:
    return {
        "id": turn.id,
        "number": turn.number,
        "phase": turn.phase,
        "label": turn.label,
        "played": turn.played.isoformat(),
        "discarded": turn.discarded,
        "throws": [list(throw) for throw in turn.throws],
        "before": turn.before,
        "after": turn.after,
    }


def _load_turn(data: Json) -> Turn:
    played, throws = datetime.fromisoformat(data["played"]), tuple(Throw(*throw) for throw in data["throws"])
    named = data["number"], data["phase"], data["label"]
    return Turn(*named, played, throws, data["before"], data["after"], data["discarded"])


def _dump_event(event: Event) -> Json:
    return {
        "time": event.time.isoformat(),
        "kind": event.kind.value,
        "subject": event.subject,
        "text": event.text,
        "scene": event.scene,
        "turn": event.turn,
        "report": event.report,
    }


def _load_event(data: Json, turn_ids: dict[int, int]) -> Event:
    time, turn = datetime.fromisoformat(data["time"]), data["turn"] and turn_ids[data["turn"]]
    return Event(
        time, Kind(data["kind"]), data["subject"], data["text"], data["scene"], turn, report=data.get("report")
    )
