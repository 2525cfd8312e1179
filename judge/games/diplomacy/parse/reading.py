"""A mail's lines as orders for this phase, blocks for later ones, and a verdict on each line."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.play import Doubt, Line, Outcome, Role, Roles, Verdict
from judge.games.diplomacy.parse.blocks import Branches, is_open, phase_of, sections
from judge.games.diplomacy.parse.context import LONGEST_LINE, Context, read_lines
from judge.games.diplomacy.parse.early_orders import EarlyOrder, early_order, is_early
from judge.games.diplomacy.parse.lexer import lexicon_of
from judge.games.diplomacy.parse.line import mentioned_places
from judge.games.diplomacy.parse.meaning import Interpretation, Interpreter, require_known
from judge.games.diplomacy.parse.retractions import retractions
from judge.games.diplomacy.parse.statements import (
    MOVEMENT_VERBS,
    Control,
    Draft,
    Every,
    Heading,
    Mistake,
    ParsedLine,
    Talk,
    Utterance,
    Verb,
    WrittenPlace,
)
from judge.games.diplomacy.rules.builds import allowance
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, RETREATS, Phase
from judge.games.diplomacy.rules.legality import check
from judge.games.diplomacy.rules.orders import Build, Disband, Hold, Order, Topic, Waive
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import IllegalOrder
from judge.games.diplomacy.rules.variant import Variant

# In one mail
MOST_ORDERS = 1000
MOST_CHARACTERS = 60_000

_STALE = "Not taken: you were answering a mail from an earlier phase. If it is meant for {}, send it again."
_ONLY_NOW = "TRY takes only orders for this phase."
_WINTER_WORDS = frozenset({Verb.NONE, Verb.PASS, Verb.WAIVE})
_IN_BROKEN_IF = "Not taken, because of the faulty IF or ELSE above it."


class Given(NamedTuple):
    line: Line
    power: Role
    order: Order
    weak: bool = False  # from "the others hold": it replaces no order on file


class Block(NamedTuple):
    head: Line
    phase: Phase
    lines: list[Line]  # those that passed the check, without their comments


@dataclass
class Reading:
    verdicts: list[Verdict] = field(default_factory=list)
    orders: list[Given] = field(default_factory=list)  # legal, in the order written
    blocks: list[Block] = field(default_factory=list)
    early: list[tuple[Line, EarlyOrder]] = field(default_factory=list)
    passes: set[Role] = field(default_factory=set)
    clear: bool = False
    wait: bool | None = None


class Source(Enum):
    MAIL = auto()
    STALE = auto()  # written in an earlier phase, so only orders under PHASE count
    KEPT = auto()  # stored for this phase, so it may rank retreats
    TRIAL = auto()  # of TRY, so nothing in it can be kept


def read(
    variant: Variant, position: Position, roles: Roles, lines: Sequence[Line], source: Source = Source.MAIL
) -> Reading:
    readable = _within_limit(lines)
    said = read_lines(lexicon_of(variant), readable, stored=source is Source.KEPT)
    reading = _Reader(variant, position, roles, source, said).read()
    if len(readable) < len(lines):
        reason = f"A mail may hold {MOST_CHARACTERS} characters of orders. This line and those after it were not read."
        reading.verdicts.append(Verdict(lines[len(readable)], Outcome.REFUSED, reason))
    return reading


def is_in_block(variant: Variant, lines: Sequence[Line]) -> bool:
    """Whether these lines end inside a PHASE or an IF."""
    return is_open(read_lines(lexicon_of(variant), _within_limit(lines)))


def _within_limit(lines: Sequence[Line]) -> Sequence[Line]:
    total = 0
    for at, (_, text) in enumerate(lines):
        total += len(text[:LONGEST_LINE]) + 1
        if total > MOST_CHARACTERS:
            return lines[:at]
    return lines


def _is_only_for_winter(draft: Draft) -> bool:
    """At other times PASS is talk, and W or a lone name a signature."""
    if draft.verb is Verb.NONE:
        return draft.unit is not None and not draft.unit.kind
    return draft.verb is Verb.PASS or (draft.doubtful and draft.verb is Verb.WAIVE and draft.power is None)


def _goes_nowhere(start: WrittenPlace | None, end: WrittenPlace | None) -> bool:
    """As in "Pic - Pic", but not "Pannonia - Pannonia", nor "Bul/ec - Bul", which may mean a change of coast."""
    if start is None or end is None or start.coast != end.coast:
        return False
    if start.name.match.ranks[:1] != end.name.match.ranks[:1]:
        return False
    return [len(rank) for rank in start.name.match.ranks[:1]] == [1]


class _Reader:
    def __init__(
        self, variant: Variant, position: Position, roles: Roles, source: Source, lines: list[tuple[Line, ParsedLine]]
    ) -> None:
        self.variant = variant
        self.position = position
        self.powers = sorted(roles)
        self.source = source
        self.lines = lines
        self.interpreter = Interpreter(variant, position)
        self.reading = Reading()
        self.is_winter = position.phase.kind == ADJUSTMENTS
        self.ordered: set[str] = set()  # provinces whose units have had an order in this mail
        self.budget = MOST_ORDERS
        self.named: Role | None = None  # on the line being read
        self.heading: Role | None = None  # above it

    def read(self) -> Reading:
        now = self.position.phase
        for head, when, body in sections(self.lines):
            if head is None:
                self._section(body, now, _STALE.format(now) if self.source is Source.STALE else "")
                continue
            try:
                phase = phase_of(self.variant.calendar, now, when)
                if phase != now and self.source is Source.TRIAL:
                    raise JudgeError(_ONLY_NOW)
            except JudgeError as error:
                self._refuse(head, str(error))
                self._section(body, now, "Not taken, because of the PHASE line above it.")
                continue
            self._accept(head, "" if phase == now else f"What follows is kept for {phase}.")
            if phase != now:
                self.reading.blocks.append(Block(head, phase, []))
            self._section(body, phase, "")
        outcomes = {each.outcome for each in self.reading.verdicts}
        if outcomes >= {Outcome.ACCEPTED, Outcome.PROSE} and self.source is Source.MAIL:
            self._refuse_retractions()
        return self.reading

    def _refuse_retractions(self) -> None:
        reading, position = self.reading, self.position
        ordered = {each.line: unit.province for each in reading.orders if (unit := getattr(each.order, "unit", None))}
        own = {unit.province for power in self.powers for unit in position.units_to_order(power)}
        own.update(
            ordered.values(), (to.province for each in reading.orders if (to := getattr(each.order, "to", None)))
        )
        found = retractions(lexicon_of(self.variant), self.lines, reading.verdicts, ordered, own)
        refused = {each.line: each for each in found}
        reading.verdicts[:] = [refused.get(each.line, each) for each in reading.verdicts]

    def _accept(self, line: Line, remark: str = "") -> None:
        self.reading.verdicts.append(Verdict(line, Outcome.ACCEPTED, remark))

    def _refuse(self, line: Line, reason: str) -> None:
        self.reading.verdicts.append(Verdict(line, Outcome.REFUSED, reason))

    def _pass_over(self, line: Line, remark: str = "") -> None:
        self.reading.verdicts.append(Verdict(line, Outcome.PROSE, remark and Doubt(remark)))

    def _section(self, body: list[tuple[Line, ParsedLine]], phase: Phase, objection: str) -> None:
        """The lines for one phase. `objection` is why none of their orders can be taken, if so."""
        is_now = phase == self.position.phase
        branches, context = Branches(self.variant.board, self.position, is_now), Context(phase)
        for line, said in body:
            reason = objection or (_IN_BROKEN_IF if branches.broken else "")
            if said.control and said.control.word == "CLEAR":
                self._clear(line, phase, reason, branches)
                continue
            if said.control:
                keep = self._control(line, said.control, branches, is_now, reason)
            elif statements := context.statements(line, said):
                self.named, self.heading = said.heading.power if said.heading else None, context.heading.power
                keep = self._line(line, statements, is_now, reason, branches.taken)
            else:
                self._pass_over(line)
                keep = bool(said.statements) or said.heading not in (None, Heading(is_loose=True))
            if keep and not is_now:
                self.reading.blocks[-1].lines.append(Line(line.number, said.text))

    def _clear(self, line: Line, phase: Phase, objection: str, branches: Branches) -> None:
        if objection or self.source is Source.TRIAL:
            self._refuse(line, objection or _ONLY_NOW)
        elif not branches.taken:
            self._pass_over(line)
        else:
            self.reading.clear = True
            self.reading.early.clear()
            self.reading.blocks = [] if phase == self.position.phase else [Block(line, phase, [])]
            self._accept(line, "Your orders for later phases are dropped. Those for this phase stand.")

    def _control(self, line: Line, control: Control, branches: Branches, is_now: bool, objection: str) -> bool:
        """Says whether a block should keep the line. Even a faulty IF guards the lines below it."""
        if not control.word.startswith("SET"):
            try:
                self._accept(line, branches.follow(control))
            except JudgeError as error:
                self._refuse(line, str(error))
        elif objection:
            self._refuse(line, objection)
            return False
        else:
            self._accept(line)
            if is_now and branches.taken:
                self.reading.wait = control.word == "SET_WAIT"
        return True

    def _is_talk(self, statement: Utterance, is_now: bool) -> bool:
        """What is in doubt is talk, unless it concerns the sender's own units."""
        if isinstance(statement, Draft):
            return statement.verb in _WINTER_WORDS and is_now and not self.is_winter and _is_only_for_winter(statement)
        if isinstance(statement, Talk):
            return not statement.remark
        if self.named and self.named not in self.powers:
            return True
        return bool(
            statement.unit and is_now and not self.interpreter.has_unit(self.powers, statement.unit.match.codes)
        )

    def _line(
        self,
        line: Line,
        statements: Sequence[Utterance],
        is_now: bool,
        objection: str,
        taken: bool,
    ) -> bool:
        """Give a line its verdicts, and say whether any of it was accepted."""
        notes, refusals, remark = [], [], ""
        for each in statements:
            if self._is_talk(each, is_now):
                continue
            if isinstance(each, Talk):
                remark = each.remark * self._is_own(mentioned_places(lexicon_of(self.variant), line.text))
            elif objection or isinstance(each, Mistake):
                refusals.append(objection or getattr(each, "reason", ""))
            elif not taken:
                notes.append("Not used: this branch of the IF does not apply.")
            elif self.budget <= 0:
                refusals.append(f"A mail may hold {MOST_ORDERS} orders.")
            else:
                self.budget -= 1
                try:
                    notes.append(self._take(each, line) if is_now else self._check(each))
                except IllegalOrder as error:
                    if not each.doubtful or each.power in self.powers or self._is_about_own_unit(each):
                        refusals.append(str(error))
        if notes:
            self._accept(line, " ".join(dict.fromkeys(filter(None, notes))) if any(notes) else "")
        for reason in dict.fromkeys(refusals) if refusals else ():
            self._refuse(line, reason)
        if remark or not (notes or refusals):
            self._pass_over(line, remark)
        return bool(notes)

    def _is_about_own_unit(self, draft: Draft) -> bool:
        return draft.unit is not None and self._is_own(draft.unit.name.match.codes)

    def _is_own(self, codes: Collection[str]) -> bool:
        owned = self.is_winter and any(self.position.owners.get(c) in self.powers for c in codes)
        return owned or self.interpreter.has_unit(self.powers, codes)

    def _check(self, draft: Draft) -> str:
        """Of an order for a later phase, only the names can be checked."""
        for written in draft.places:
            require_known(written)
        return ""

    def _take(self, draft: Draft, line: Line) -> str:
        """Record what a draft orders, and say how it was read."""
        powers = self._powers(draft)
        if draft.unit and draft.verb in MOVEMENT_VERBS:
            return self._record(self._interpret(draft, powers), line)
        if draft.verb is Verb.PASS:
            self.reading.passes.update(powers)
            return "The judge will choose whatever you have not ordered."
        if is_early(draft, self.position.phase) and self.source in (Source.MAIL, Source.STALE):
            headed = [power for power in powers if power == self.heading and draft.verb is not Verb.RETREAT]
            early = early_order(self.interpreter, draft, headed or powers)
            self.reading.early.append((line, early))
            return early.note
        if draft.every and draft.verb is not Verb.WAIVE:
            return self._every_unit(draft, line, powers)
        meant = self._interpret(draft, powers)
        if draft.verb is not Verb.WAIVE:
            return self._record(meant, line)
        self.reading.orders += [Given(line, meant.power, meant.order)] * self._waives(draft, meant.power)
        return meant.note

    def _powers(self, draft: Draft) -> Sequence[Role]:
        """A heading settles only what the position cannot, so a forgotten second heading costs nothing."""
        if named := draft.power or self.named:
            if named not in self.powers:
                name = self.variant.nations[named].name
                raise IllegalOrder(f"This line is marked as an order of {name}, which you do not play.")
            return [named]
        if self.heading in self.powers and self.heading and (draft.unit is None or draft.topic is Topic.TARGET):
            return [self.heading]
        return self.powers

    def _interpret(self, draft: Draft, powers: Sequence[Role]) -> Interpretation:
        if draft.unit is None and draft.verb is Verb.HOLD:
            draft = self.interpreter.with_only_unit(draft, powers)
        if draft.unit is None and draft.kind:
            return self.interpreter.only_of_kind(draft, powers)
        if draft.unit is None and draft.verb in (Verb.RETREAT, Verb.DISBAND, Verb.REMOVE):
            draft = self.interpreter.with_dislodged_unit(draft, powers)
        if (
            draft.helped
            and _goes_nowhere(draft.helped, draft.to)
            and draft.verb is Verb.SUPPORT
            and not self._is_sent_nowhere(draft)
        ):
            meant = self.interpreter.interpret(replace(draft, to=None), powers)
            return meant._replace(note=f"{meant.note} This was read as support to hold.".strip())
        if not draft.fallbacks:
            return self.interpreter.interpret(draft, powers)
        if not (self.source is Source.KEPT and self.position.phase.kind == RETREATS):
            raise IllegalOrder("This gives the unit more than one place to go. Please say which.")
        for choice in (draft.to, *draft.fallbacks):
            single = replace(draft, verb=Verb.RETREAT if choice else Verb.DISBAND, to=choice, fallbacks=())
            try:
                return self.interpreter.interpret(single, powers)
            except IllegalOrder as error:
                last = error
        raise IllegalOrder(f"None of these retreats is open. {last}")

    def _is_sent_nowhere(self, support: Draft) -> bool:
        """Whether the mail orders the very move that is supported, which is illegal, and no hold (DATC 6.A.5)."""
        drafts = (each for _, said in self.lines for each in said.statements if isinstance(each, Draft))
        moves = (each for each in drafts if each.verb is Verb.MOVE and _goes_nowhere(each.unit, each.to))
        return any(_goes_nowhere(move.unit, support.to) for move in moves)

    def _waives(self, draft: Draft, power: Role) -> int:
        builds = allowance(self.variant, self.position, power).builds
        if draft.every is None:
            return min(draft.number, builds)
        so_far = sum(each.power == power and isinstance(each.order, Build | Waive) for each in self.reading.orders)
        return max(builds - so_far, 0)

    def _record(self, meant: Interpretation, line: Line) -> str:
        power, order, note = meant
        self.reading.orders.append(Given(line, power, order))
        unit = getattr(order, "unit", None)
        if unit is None or self.is_winter:
            return note
        if (province := unit.province) in self.ordered:
            return f"{note} This replaces the unit's order further up.".strip()
        self.ordered.add(province)
        return note

    def _every_unit(self, draft: Draft, line: Line, powers: Sequence[Role]) -> str:
        """An order for all units at once leaves alone those that this mail has ordered by name."""
        orders = list(self._orders_for_all(draft, powers))
        if not orders:
            raise IllegalOrder(f"None of your units can {'hold' if draft.verb is Verb.HOLD else 'disband'} now.")
        fresh = [(power, order) for power, province, order in orders if province not in self.ordered]
        self.reading.orders += [Given(line, power, order, draft.every is Every.OTHERS) for power, order in fresh]
        self.budget -= len(fresh)
        spared = draft.every is Every.ALL and len(fresh) < len(orders)
        return "The units that this mail orders by name keep those orders." if spared else ""

    def _orders_for_all(self, draft: Draft, powers: Sequence[Role]) -> Iterator[tuple[Role, str, Order]]:
        for power in powers:
            for unit in self.position.units_to_order(power):
                loose = Hold(unit.piece) if draft.verb is Verb.HOLD else Disband(unit.piece)
                if draft.kind in ("", unit.kind):
                    try:
                        yield power, unit.province, check(self.variant, self.position, power, loose)
                    except IllegalOrder:
                        continue
