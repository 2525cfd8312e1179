"""Games as outsiders may see them: for the archive, and the overview for the operator. Nothing here writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from sqlite_utils import Database

from judge.core.play import Json, Power, Role, Table
from judge.core.rules import Rules
from judge.host.game import Game, Stage
from judge.host.seats.addresses import without_addresses
from judge.host.storage import find_game, load_game
from judge.store import games, history
from judge.store.editions import Editions
from judge.store.games import revisions
from judge.store.history import Event, Kind, Turn

__all__ = ["GameLine", "PublicGame", "PublicTurn", "overview", "public_game", "revisions"]


class GameLine(NamedTuple):
    name: str
    variant: str
    stage: str
    label: str
    deadline: datetime | None
    awaited: tuple[str, ...]


class PublicTurn(NamedTuple):
    id: int
    number: int  # 0 is the start
    phase: str
    label: str
    period: str
    played: datetime
    subject: str
    text: str
    scene: Json
    holdings: Mapping[Role, Sequence[str]]  # as the turn left them
    tables: Sequence[Table]


@dataclass
class PublicGame:
    name: str
    title: str
    variant: str
    stage: str
    phase: str
    deadline: datetime | None
    zone: str
    comment: str
    ending: str
    edition: str
    holding: str
    powers: Sequence[Power]
    position: str
    scene: Json
    tables: Sequence[Table]
    _db: Database
    _game: Game

    @cached_property
    def turn_ids(self) -> list[int]:
        """Of the turns that stand, in order."""
        return history.standing_turn_ids(self._db, self.name)

    def events_from(self, turn_id: int = 0) -> list[Event]:
        """All that an observer saw from that turn's results on, less what a rollback took back."""
        return [
            event._replace(subject=without_addresses(event.subject), text=without_addresses(event.text))
            for event in history.events(self._db, self.name, from_turn=turn_id)
            if event.turn is None or event.turn in self.turn_ids
        ]

    def turns_from(self, turn_id: int = 0) -> list[PublicTurn]:
        rules = self._game.rules
        results = {event.turn: event for event in self.events_from(turn_id) if event.kind is Kind.RESULTS}
        found = []
        for turn in history.turns(self._db, self.name, from_id=turn_id):
            event, after = results[turn.id], rules.load(turn.after)
            filed = turn.id, turn.number, turn.phase, turn.label, period_of(rules, turn), turn.played
            shown = event.subject, event.text, event.scene, rules.holdings(after), rules.tables(after)
            found.append(PublicTurn(*filed, *shown))
        return found


def period_of(rules: Rules[Any], turn: Turn) -> str:
    return rules.status(rules.load(turn.before)).period if turn.number else "Start"


def deadline_of(game: Game) -> datetime | None:
    return game.times.deadline if game.stage is Stage.RUNNING else None


def public_game(db: Database, editions: Editions, name: str) -> PublicGame | None:
    game = find_game(db, editions, name)
    if game is None or not game.settings.is_archived:
        return None
    rules, state = game.rules, game.state
    return PublicGame(
        name=game.name,
        title=rules.title,
        variant=rules.variant,
        stage=game.stage.value,
        phase="" if game.stage is Stage.FORMING else game.status.phase,
        deadline=deadline_of(game),
        zone=game.settings.zone,
        comment=without_addresses(game.settings.comment),
        ending=game.ending,
        edition=game.edition,
        holding=rules.traits.holding,
        powers=game.powers,
        position=rules.describe(state),
        scene=rules.scene(state, frozenset()),
        tables=rules.tables(state),
        _db=db,
        _game=game,
    )


def overview(db: Database, editions: Editions) -> list[GameLine]:
    lines = []
    for name in games.names(db):
        game = load_game(db, editions, name)
        awaited = tuple(game.names(player.roles) for player in game.awaited()) if game.stage is Stage.RUNNING else ()
        label = "" if game.stage is Stage.FORMING else game.label
        lines.append(GameLine(name, game.rules.variant, game.stage.value, label, deadline_of(game), awaited))
    return lines
