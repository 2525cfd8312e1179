"""Invasion USA as the host sees it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

from judge.core.board_view import BoardView
from judge.core.dice import Dice
from judge.core.document import Briefing, Document
from judge.core.names import fold
from judge.core.plain_text import as_text
from judge.core.play import Docket, Json, Level, Line, Pace, Role, Roles, Status, Step, Table, Traits
from judge.core.rules import Correspondent, Rules
from judge.games.usa import VARIANT, filing, master, progress, storage
from judge.games.usa.audit import UsaAuditor
from judge.games.usa.bot import simple, strong
from judge.games.usa.bot.correspondent import MailPlayer
from judge.games.usa.colours import COLOURS
from judge.games.usa.map import draw, scene
from judge.games.usa.map.browsing import board_view
from judge.games.usa.parse.blocks import could_be_an_order
from judge.games.usa.parse.lexer import Vocabulary
from judge.games.usa.rules.board import POWERS, TURN_ORDER, USA, Board
from judge.games.usa.rules.options import Options
from judge.games.usa.rules.orders import Block
from judge.games.usa.rules.position import Position, Side, Stage
from judge.games.usa.rules.units import to_counts
from judge.games.usa.state import State
from judge.games.usa.text import briefing, learning, position_text, prompts, reach, receipt, report, rulebook
from judge.games.usa.text.usage import USAGE

PACE = "move"


class InvasionUsa(Rules[State]):
    variant = VARIANT
    title = "Invasion USA"
    powers = POWERS
    traits = Traits(throws_dice=True, holding="cities", strong_player=True)
    usage = USAGE

    def __init__(self, definition: Json) -> None:
        self.definition = definition
        self.board = Board(definition)
        self.paces = {PACE: Pace(min=0, delay=0)}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.board)

    def new(self) -> State:
        return State(Options(), Position.empty(self.board))

    def seats(self, state: State) -> Sequence[Roles]:
        return state.options.seats

    def seat_computers(self, state: State, roles: Roles) -> State:
        return replace(state, options=replace(state.options, computers=roles))

    def side(self, name: str) -> Roles:
        return frozenset(TURN_ORDER[:-1] if fold(name) in ("invader", "invaders") else ())

    def begin(self, state: State, dice: Dice, docket: Docket) -> Step[State]:
        return progress.begin(self.board, state, docket)

    def status(self, state: State) -> Status:
        position, acting = state.position, state.awaited(self.board)
        conceded = state.victor_by_concession()
        winners = frozenset([USA] if position.victor is Side.USA else state.options.invaders)
        return Status(
            phase=position_text.phase(state),
            label=position_text.phase(state),
            period=f"Round {position.round}" if position.round else "Setup",
            pace=PACE,
            acting=frozenset(slot.power for slot in acting),
            waiting=frozenset(slot.power for slot in acting if not (state.is_ready(slot) or conceded)),
            alive=frozenset(state.options.powers),
            winners=winners if position.stage is Stage.OVER else None,
        )

    def submit(self, state: State, roles: Roles, lines: Sequence[Line], *, stale: bool = False) -> Step[State]:
        return filing.submit(self.vocabulary, state, roles, lines, stale)

    def may_be_for_later(self, state: State, lines: Sequence[Line]) -> bool:
        """Below any mention of a turn that does not plainly name an open one."""
        words = (set(re.findall(r"\w+", line.text.upper())) for line in reversed(lines))
        heading = next((each for each in words if each & {"TURN", "ROUND"}), None)
        return heading is not None and not any({slot.power, str(slot.round)} <= heading for slot in state.open_slots())

    def sent_ahead(self, state: State) -> object:
        return {slot: block for slot, block in state.blocks.items() if slot not in state.open_slots()}

    def could_be_orders(self, state: State, roles: Roles, line: str) -> bool:
        return could_be_an_order(self.vocabulary, line)

    def preview(self, state: State, roles: Roles, lines: Sequence[Line]) -> Step[State]:
        return filing.preview(self.vocabulary, state, roles, lines)

    def govern(self, state: State, lines: Sequence[Line]) -> Step[State]:
        return master.govern(self.vocabulary, state, lines)

    def advance(self, state: State, dice: Dice, docket: Docket) -> Step[State]:
        return progress.advance(self.board, state, dice, docket)

    def reopen(self, state: State) -> State:
        return progress.reopen(state)

    def report(self, data: Json) -> Document:
        return report.whole(self.board, data)

    def recap(self, data: Json) -> Document:
        return report.recap(self.board, data)

    def headlines(self, data: Json) -> Sequence[str]:
        return report.headlines(self.board, data)

    def brief(self, state: State, roles: Roles, reports: Sequence[Json]) -> Briefing | None:
        return briefing.brief(self.board, state, roles, reports)

    def moves(self, state: State, roles: Roles, place: str) -> Document:
        return reach.answer(self.vocabulary, state, roles, place)

    def primer(self) -> Document:
        return learning.primer(self.board)

    def numbered_rules(self) -> Mapping[str, str]:
        return rulebook.numbered_rules()

    def glossary(self) -> Mapping[str, str]:
        return learning.glossary(self.board)

    def hints(self, state: State, roles: Roles, reports: Sequence[Json]) -> Mapping[str, str]:
        return learning.hints(self.board, state, roles, reports)

    def welcome(self, state: State, roles: Roles) -> str:
        return prompts.welcome(state, roles)

    def prompt(self, state: State, roles: Roles) -> str:
        return prompts.as_call(self.board, state, roles)

    def on_file(self, state: State, roles: Roles) -> str:
        return as_text(self.receipt(state, roles))

    def receipt(self, state: State, roles: Roles) -> Document:
        return receipt.on_file(self.board, state, roles)

    def describe(self, state: State) -> str:
        return as_text((*position_text.headline(self.board, state), *position_text.position(self.board, state)))

    def lead(self, state: State) -> str:
        return position_text.lead(self.board, state)

    def colours(self) -> Mapping[Role, str]:
        return {power: colours.dark for power, colours in COLOURS.items()}

    def holdings(self, state: State) -> Mapping[Role, Sequence[str]]:
        return {power: state.position.cities(self.board, power) for power in state.options.powers}

    def tables(self, state: State) -> Sequence[Table]:
        return position_text.tables(self.board, state)

    def gazetteer(self) -> Sequence[Table]:
        return position_text.gazetteer(self.board)

    def scene(self, state: State, roles: Roles) -> Json:
        return scene.for_roles(self.board, state, roles)

    def draw(self, scene: Json) -> str:
        return draw(self.board, scene)

    def board_view(self, scene: Json) -> BoardView:
        return board_view(self.board, scene)

    def show(self, state: State) -> dict[str, Json]:
        position = state.position
        filed = {slot.power: state.blocks[slot] for slot in state.open_slots() if slot in state.blocks}
        return {
            "orders": {power: list(map(str, block.orders)) for power, block in filed.items()},
            "options": state.options.spelled(),
            "round": position.round,
            "cities": self.holdings(state),
            **scene.public_position(self.board, state),
            "pools": {power: to_counts(pool) for power, pool in position.pools.items()},
            "banks": dict(position.banks),
            "tokens": position.tokens,
            "winner": position.victor.value if position.victor else None,
        }

    def play(self, state: State, roles: Roles, random: Random, level: Level = Level.SIMPLE) -> Sequence[str]:
        choose_orders = strong.choose_orders if level is Level.STRONG else simple.choose_orders
        lines = []
        for slot in (slot for slot in state.open_slots() if slot.power in roles):
            orders = choose_orders(state.turn(self.board, slot.power), slot, random)
            lines += Block(tuple(orders), go=True).lines(slot)
        return lines

    def share(self, state: State, roles: Roles) -> float:
        return float(bool(roles & (self.status(state).winners or frozenset())))

    def correspondent(self, roles: Roles, random: Random) -> Correspondent:
        return MailPlayer(self.vocabulary, roles, random)

    def outcomes(self, state: State) -> Sequence[str]:
        position = state.position
        if position.victor is None:
            return []
        won = "USA wins" if position.victor is Side.USA else "Invaders win"
        return [won, *([f"{position.champion.title()} is champion"] if position.champion else [])]

    def auditor(self) -> UsaAuditor:
        return UsaAuditor(self.board)

    def dump(self, state: State) -> Json:
        return storage.dump(self.board, state)

    def load(self, data: Json) -> State:
        return storage.load(self.board, data)
