"""Games as outsiders may see them: for the archive, and the overview for the operator. Nothing here writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from sqlite_utils import Database

from judge.core.board_view import OrderForm
from judge.core.play import Json, Power, Role, Table
from judge.core.rules import Rules
from judge.host import scores
from judge.host.game import UNDER_WAY, Game, Stage
from judge.host.letters.links import folder_of
from judge.host.seats import seating
from judge.host.seats.addresses import without_addresses
from judge.host.storage import find_game, load_game
from judge.store import games, history
from judge.store.editions import Editions
from judge.store.games import archived, revisions
from judge.store.history import Event, Kind, Turn

__all__ = ["GameLine", "PublicGame", "PublicTurn", "archived", "folder_of", "overview", "public_game", "revisions"]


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
    name: str = ""  # the phase in words
    report: Json = None  # None for a turn that has only its text


class Seat(NamedTuple):
    roles: tuple[Role, ...]
    name: str
    free: bool
    out: bool = False  # of the game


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

    @property
    def secret(self) -> str:
        """The unguessable part of its address, if it has one."""
        return self._game.settings.archive_secret

    @property
    def folder(self) -> str:
        return folder_of(self.name, self.secret)

    @property
    def epoch(self) -> int:
        return self._game.epoch

    @property
    def needs_key(self) -> bool:
        return bool(self._game.settings.key)

    @property
    def is_scored(self) -> bool:
        """If so, the first of its tables has the scores."""
        return bool(scores.by_power(self._game))

    @property
    def phase_name(self) -> str:
        return self.phase and self._game.rules.phase_name(self._game.state)

    @property
    def lead(self) -> str:
        return self._game.rules.lead(self._game.state)

    @cached_property
    def holdings(self) -> Mapping[Role, Sequence[str]]:
        return self._game.rules.holdings(self._game.state)

    @cached_property
    def colours(self) -> Mapping[Role, str]:
        return self._game.rules.colours()

    @property
    def places_left(self) -> int:
        """How many newcomers could take a seat."""
        game = self._game
        if game.stage is Stage.FORMING:
            return seating.places_left(game)
        return len(seating.free_seats(game)) if game.stage in UNDER_WAY else 0

    @cached_property
    def seats(self) -> list[Seat]:
        game = self._game
        free = seating.free_seats(game) if self.places_left else []
        out = [seat for seat in game.seats if game.started and not seat & game.status.alive]
        return [Seat(tuple(sorted(seat)), game.names(seat), seat in free, seat in out) for seat in game.seats]

    def order_form(self) -> OrderForm | None:
        game = self._game
        return game.rules.order_form(game.state) if game.stage in UNDER_WAY else None

    @cached_property
    def turn_ids(self) -> list[int]:
        """Of the turns that stand, in order."""
        return history.kept_turn_ids(self._db, self.name)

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
            shown = event.subject, event.text, event.scene, rules.holdings(after), _tables(rules, after)
            name = rules.phase_name(rules.load(turn.before)) if turn.number else ""
            found.append(PublicTurn(*filed, *shown, name, _public(event.report)))
        return found


def _tables(rules: Rules[Any], state: Any) -> list[Table]:
    """They can hold players' own words."""
    return [each._replace(rows=tuple(tuple(map(_public, row)) for row in each.rows)) for each in rules.tables(state)]


def _public(data: Json) -> Json:
    if isinstance(data, dict):
        return {key: _public(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_public(value) for value in data]
    return without_addresses(data) if isinstance(data, str) and "@" in data else data


def period_of(rules: Rules[Any], turn: Turn) -> str:
    return rules.status(rules.load(turn.before)).period if turn.number else "Start"


def holdings_by_period(db: Database, game: Game) -> dict[str, Mapping[Role, Sequence[str]]]:
    """As the last turn of each period left them."""
    rules = game.rules
    last_turns = {period_of(rules, turn): turn for turn in history.turns(db, game.name)}
    return {period: rules.holdings(rules.load(turn.after)) for period, turn in last_turns.items()}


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
        position=without_addresses(rules.describe(state)),
        scene=rules.scene(state, frozenset()),
        tables=[*filter(None, [scores.table(game)]), *_tables(rules, state)],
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
