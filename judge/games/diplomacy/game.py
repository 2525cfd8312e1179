"""The host's view of a Diplomacy board."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from judge.core.board_view import BoardView, OrderForm
from judge.core.dice import Dice
from judge.core.document import Briefing, Document
from judge.core.plain_text import as_text
from judge.core.play import (
    MASTER,
    Docket,
    Json,
    Level,
    Line,
    Notice,
    Outcome,
    Pace,
    Role,
    Roles,
    Status,
    Step,
    Table,
    Traits,
    Verdict,
)
from judge.core.rules import Correspondent, Rules
from judge.core.words import paragraphs
from judge.games.diplomacy import filing, master, seating
from judge.games.diplomacy import storage as stored
from judge.games.diplomacy.boards.builtin import advice
from judge.games.diplomacy.bot import simple, strong
from judge.games.diplomacy.bot.mail_reading import read_position
from judge.games.diplomacy.loose_orders import could_be_orders
from judge.games.diplomacy.map import colours, draw
from judge.games.diplomacy.map.scenes import position_scene, turn_scene
from judge.games.diplomacy.opening import open_phase
from judge.games.diplomacy.parse.reading import Source, is_in_block
from judge.games.diplomacy.rules import turn
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT, RETREATS, SPRING
from judge.games.diplomacy.rules.position import Position, public
from judge.games.diplomacy.rules.results import Turn
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.storage import State
from judge.games.diplomacy.text import briefing, moves, position_text, receipts, report, report_data, trial
from judge.games.diplomacy.text.gazetteer import gazetteer
from judge.games.diplomacy.text.glossary import glossary
from judge.games.diplomacy.text.hints import hints
from judge.games.diplomacy.text.layout import prose
from judge.games.diplomacy.text.lead import lead
from judge.games.diplomacy.text.phases import label, season
from judge.games.diplomacy.text.primer import primer, welcome
from judge.games.diplomacy.text.prompts import ask
from judge.games.diplomacy.text.report_data import Report
from judge.games.diplomacy.text.usage import usage_of
from judge.games.diplomacy.text.wording import Wording

_PACES = {MOVEMENT: "move", RETREATS: "retreat", ADJUSTMENTS: "adjust"}
_SHORT_PHASE = Pace(next=23, delay=0.5, days="-mTWTF-", usual_grace=71, counts_misses=False)


class DiplomacyRules(Rules[State]):
    def __init__(self, variant: Variant) -> None:
        self.variant = variant.name
        self.title = variant.title
        self.definition = variant.definition
        self.powers = tuple(nation.power for nation in variant.nations.values())
        self.paces = {"move": Pace(clock=1410, min=12, delay=0.5), "retreat": _SHORT_PHASE, "adjust": _SHORT_PHASE}
        self.traits = Traits(votes=True, tapped_orders=True, strong_player=True)
        self.usage = usage_of(variant)
        self._variant = variant

    def _words(self, state: State) -> Wording:
        """The variant as this game plays it, and its words."""
        variant = self._variant
        return Wording(variant if state.victory == variant.victory else replace(variant, victory=state.victory))

    def _own(self, roles: Roles) -> Roles:
        return frozenset(roles & self._variant.nations.keys())

    # Forming

    def new(self) -> State:
        return stored.blank(self._variant, self._variant.start())

    def seats(self, state: State) -> Sequence[Roles]:
        return seating.seats(self._variant, state.players)

    def reseat(self, state: State, taken: Sequence[Roles]) -> State:
        """What was sent ahead for powers that are now rivals would show one the other's plans."""
        return state._replace(kept=tuple(each for each in state.kept if any(each.roles <= roles for roles in taken)))

    def begin(self, state: State, dice: Dice, docket: Docket) -> Step[State]:
        opening = Report(docket, state.victory, state.position, None)
        return self._open(state, opening, "Game Starting", position_scene(self._words(state), state))

    def _open(self, state: State, told: Report, subject: str, scene: Json) -> Step[State]:
        """Open the reported position's phase. What became of orders sent ahead goes into that same mail."""
        words = self._words(state)
        step = open_phase(words.variant, state, told.position)
        news = Notice(subject, as_text(report.lay_out(words, told)), scene=scene, report=report_data.dump(told))
        return replace(step, notices=(news, *(notice._replace(postscript=True) for notice in step.notices)))

    # Playing

    def status(self, state: State) -> Status:
        position, phase = state.position, state.position.phase
        year = phase.year + self._variant.calendar.season_years * (phase.season == SPRING)  # that of its winter
        winners = frozenset({position.winner}) if position.winner else None
        alive = position.alive()
        return Status(
            str(phase), label(phase), str(year), _PACES[phase.kind], state.acting, state.waiting, alive, winners
        )

    def submit(self, state: State, roles: Roles, lines: Sequence[Line], *, stale: bool = False) -> Step[State]:
        if not self._own(roles):
            return Step(state, verdicts=tuple(Verdict(line, Outcome.PROSE) for line in lines))
        return filing.submit(self._variant, state, self._own(roles), lines, Source.STALE if stale else Source.MAIL)

    def could_be_orders(self, state: State, roles: Roles, line: str) -> bool:
        return could_be_orders(self._variant, state.position, roles & state.acting, line)

    def in_block(self, lines: Sequence[Line]) -> bool:
        return is_in_block(self._variant, lines)

    def years_left(self, state: State) -> range:
        step = 2 * self._variant.calendar.season_years or 1
        is_winter = state.position.phase.kind == ADJUSTMENTS
        return range(int(self.status(state).period) + step * is_winter, 10_000, step)

    def sent_ahead(self, state: State) -> object:
        return state.kept

    def govern(self, state: State, lines: Sequence[Line]) -> Step[State]:
        return master.govern(self._words(state), state, lines)

    def advance(self, state: State, dice: Dice, docket: Docket) -> Step[State]:
        words = self._words(state)
        played = turn.advance(words.variant, state.position, state.orders)
        subject = f"{label(state.position.phase)} Results"
        return self._open(
            state, Report(docket, state.victory, played.after, played), subject, turn_scene(words, played)
        )

    def preview(self, state: State, roles: Roles, lines: Sequence[Line]) -> Step[State]:
        text, scene, verdicts = trial.try_orders(self._words(state), state.position, lines)
        return Step(state, (Notice("What If", text, min(roles, default=MASTER), scene),), verdicts)

    # Telling

    def report(self, data: Json) -> Document:
        return report.lay_out(Wording(self._variant), report_data.load(self._variant.board, data))

    def _turns(self, reports: Sequence[Json]) -> list[Turn]:
        return [played for data in reports if (played := report_data.load(self._variant.board, data).turn)]

    def headlines(self, data: Json) -> Sequence[str]:
        return report.headlines(Wording(self._variant), report_data.load(self._variant.board, data))

    def brief(self, state: State, roles: Roles, reports: Sequence[Json]) -> Briefing:
        if not self._own(roles):
            return Briefing()
        return briefing.brief(self._words(state), state, self._own(roles), self._turns(reports))

    def moves(self, state: State, roles: Roles, place: str) -> Document:
        if place.strip():
            return moves.of_province(self._words(state), state.position, place)
        return moves.of_seat(self._words(state), state.position, self._own(roles))

    def advice(self) -> Mapping[str, str]:
        return advice(self._variant.definition)

    def primer(self) -> Document:
        return primer(Wording(self._variant))

    def glossary(self) -> Mapping[str, str]:
        return glossary(self._variant)

    def hints(self, state: State, roles: Roles, reports: Sequence[Json]) -> Mapping[str, str]:
        return hints(self._words(state), state.position, self._own(roles), self._turns(reports))

    def welcome(self, state: State, roles: Roles) -> str:
        return welcome(self._words(state))

    def prompt(self, state: State, roles: Roles) -> str:
        if not self._own(roles):
            return ""
        asked = ask(self._words(state), state.position, self._own(roles), state.orders)
        # It stands beside the orders on file, which name every unit that can move.
        return as_text(asked.todo if state.position.phase.kind == MOVEMENT else asked.document)

    def on_file(self, state: State, roles: Roles) -> str:
        return receipts.on_file(self._variant, state, roles)

    def receipt(self, state: State, roles: Roles) -> Document:
        return receipts.receipt(self._variant, state, roles)

    def describe(self, state: State) -> str:
        words = self._words(state)
        seats = master.shared_seats(words, state.players)
        options = f"A power wins with {state.victory} centres. The game is for {state.players} players{seats}."
        return paragraphs(prose(options), position_text.describe_position(words, state.position))

    def holdings(self, state: State) -> Mapping[Role, Sequence[str]]:
        names = self._words(state).names
        return {power: names(state.position.centers_of(power)) for power in self._variant.nations}

    def tables(self, state: State) -> Sequence[Table]:
        return self._variant.winter.text.tables(self._words(state), state.position)

    def gazetteer(self) -> Sequence[Table]:
        return gazetteer(Wording(self._variant))

    def scene(self, state: State, roles: Roles) -> Json:
        return position_scene(self._words(state), state, roles)

    def draw(self, scene: Json) -> str:
        return draw(self._variant, scene)

    def board_view(self, scene: Json) -> BoardView:
        from judge.games.diplomacy.map.browsing import board_view

        return board_view(self._variant, scene)

    def order_form(self, state: State) -> OrderForm:
        from judge.games.diplomacy.map.order_form import order_form

        return order_form(self._words(state), state.position)

    def colours(self) -> Mapping[Role, str]:
        return colours(self._variant)

    def phase_name(self, state: State) -> str:
        return season(state.position.phase)

    def lead(self, state: State) -> str:
        return lead(self._words(state), state.position)

    def show(self, state: State) -> dict[str, Json]:
        filed = {power: orders for power in state.orders if (orders := self.filed_orders(state, power))}
        return {"orders": filed, **public(state.position)}

    def filed_orders(self, state: State, role: Role) -> Sequence[str]:
        if state.position.phase.kind != ADJUSTMENTS:
            return list(state.orders.spelled.get(role, ()))
        return list(map(str, filing.counting(self._variant, state).get(role, ())))

    # Computer players

    def play(self, state: State, roles: Roles, random: Random, level: Level = Level.SIMPLE) -> Sequence[str]:
        return _computer_orders(self._words(state), state.position, self._own(roles) & state.acting, random, level)

    def correspondent(self, roles: Roles, random: Random) -> Correspondent:
        words = Wording(self._variant)

        def answer(subject: str, text: str) -> Sequence[str]:
            position = read_position(words.variant, text)
            if position is None or subject.startswith("Re:"):
                return []
            return _computer_orders(words, position, roles & turn.acting(words.variant, position), random)

        return answer

    def outcomes(self, state: State) -> Sequence[str]:
        position, words = state.position, self._words(state)
        alive = position.alive()
        fates = [f"Won by {words.people(position.winner)}"] if position.winner else []
        for power in self._variant.nations:
            if power not in alive:
                fates.append(f"{words.power(power)} out")
            elif title := words.winter.title(position, power):
                fates.append(f"{words.power(power)} {title}")
        return fates

    # Storing

    def dump(self, state: State) -> Json:
        return stored.dump(state)

    def load(self, data: Json) -> State:
        return stored.load(self._variant.board, data)


def _computer_orders(
    words: Wording, position: Position, powers: Roles, random: Random, level: Level = Level.SIMPLE
) -> list[str]:
    play_seat = strong.play_seat if level is Level.STRONG else simple.play_seat
    lines = []
    for power, orders in play_seat(words.variant, position, powers, random).items() if powers else ():
        lines += "\n".join(words.lines(position, power, orders)).splitlines()
        if position.phase.kind == ADJUSTMENTS:
            lines += [f"{words.power(power)}: {line}." for line in words.variant.winter.planner.closing_lines]
    return lines
