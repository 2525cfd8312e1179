"""A mail's lines as orders for this phase, blocks for later ones, and a verdict on each line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import accumulate, takewhile
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.play import Line, Outcome, Role, Roles, Verdict
from judge.games.diplomacy.parse.blocks import Branches, Marked, Steer, mark, read_when, sections
from judge.games.diplomacy.parse.drafts import Crowd, Draft, Flaw, Verb
from judge.games.diplomacy.parse.hearing import Heard, Listener
from judge.games.diplomacy.parse.lexicon import lexicon_of
from judge.games.diplomacy.parse.meaning import Interpreter, Meant, require_known
from judge.games.diplomacy.parse.ranked import Entry, entry_of, is_early
from judge.games.diplomacy.parse.sentences import Said, Talk
from judge.games.diplomacy.parse.tidy import LONGEST_LINE, tidy
from judge.games.diplomacy.parse.wrapping import rejoin
from judge.games.diplomacy.rules.builds import allowance
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, RETREATS, Phase
from judge.games.diplomacy.rules.legality import check
from judge.games.diplomacy.rules.orders import Build, Disband, Hold, Order, Waive
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import IllegalOrder
from judge.games.diplomacy.rules.variant import Variant

# In one mail
MOST_ORDERS = 1000
MOST_CHARACTERS = 60_000

_NOT_OBEYED = "This reads as a sentence, so it was not taken as an order. An order needs a line of its own."
_STALE = "Not taken: you were answering a mail from an earlier phase. If it is meant for {}, send it again."
_ONLY_NOW = "TRY takes only orders for this phase."
_TALK = Talk()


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
    ranked: list[tuple[Line, Entry]] = field(default_factory=list)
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
    readable = within_limit(lines)
    reading = _Reader(variant, position, roles, source).read(readable)
    reason = f"A mail may hold {MOST_CHARACTERS} characters of orders. This line and those after it were not read."
    reading.verdicts += [Verdict(line, Outcome.REFUSED, reason) for line in lines[len(readable) :][:1]]
    return reading


def within_limit(lines: Sequence[Line]) -> Sequence[Line]:
    totals = accumulate(min(len(line.text), LONGEST_LINE) + 1 for line in lines)
    return lines[: sum(1 for _ in takewhile(lambda total: total <= MOST_CHARACTERS, totals))]


def _is_only_for_winter(draft: Draft) -> bool:
    """At other times PASS is talk, and W or a lone name a signature."""
    lone_name = draft.verb is Verb.NONE and draft.unit is not None and not draft.unit.kind
    return draft.verb is Verb.PASS or (draft.doubtful and (draft.verb is Verb.WAIVE or lone_name))


class _Reader:
    def __init__(self, variant: Variant, position: Position, roles: Roles, source: Source) -> None:
        self.variant = variant
        self.position = position
        self.powers = sorted(roles)
        self.source = source
        self.lexicon = lexicon_of(variant)
        self.interpreter = Interpreter(variant, position)
        self.reading = Reading()
        self.ordered: set[str] = set()  # provinces whose units have had an order in this mail
        self.budget = MOST_ORDERS

    def read(self, lines: Sequence[Line]) -> Reading:
        now = self.position.phase
        for head, body in sections(mark(self.lexicon, rejoin(self.lexicon, lines))):
            if head is None:
                self._section(body, now, _STALE.format(now) if self.source is Source.STALE else "")
                continue
            try:
                phase = read_when(self.variant.calendar, now, head.rest)
                if phase != now and self.source is Source.TRIAL:
                    raise JudgeError(_ONLY_NOW)
            except JudgeError as error:
                self._refuse(head.line, str(error))
                self._section(body, now, "Not taken, because of the PHASE line above it.")
                continue
            self._accept(head.line, "" if phase == now else f"What follows is kept for {phase}.")
            if phase != now:
                self.reading.blocks.append(Block(head.line, phase, []))
            self._section(body, phase, "")
        return self.reading

    def _accept(self, line: Line, remark: str = "") -> None:
        self.reading.verdicts.append(Verdict(line, Outcome.ACCEPTED, remark))

    def _refuse(self, line: Line, reason: str) -> None:
        self.reading.verdicts.append(Verdict(line, Outcome.REFUSED, reason))

    def _pass_over(self, line: Line, remark: str = "") -> None:
        self.reading.verdicts.append(Verdict(line, Outcome.PROSE, remark))

    def _section(self, body: list[Marked], phase: Phase, objection: str) -> None:
        """The lines for one phase. `objection` is why none of their orders can be taken, if so."""
        is_now = phase == self.position.phase
        branches = Branches(self.lexicon, self.position if is_now else None)
        listener = Listener(self.lexicon, phase)
        for marked in body:
            line, start = marked.line, len(self.reading.verdicts)
            reason = objection or ("Not taken, because of the faulty IF or ELSE above it." if branches.broken else "")
            if marked.steer is Steer.CLEAR:
                self._clear(line, phase, reason, branches)
                continue
            if marked.steer:
                self._steer(marked, branches, is_now, reason)
                keep = not reason or marked.steer not in (Steer.WAIT, Steer.NOWAIT)  # even a faulty IF guards its lines
            else:
                heard = listener.hear(line)
                self._line(heard, is_now, reason, branches.taken)
                outcomes = {verdict.outcome for verdict in self.reading.verdicts[start:]}
                keep = Outcome.ACCEPTED in outcomes or not heard.said
            if keep and not is_now and (text := tidy(line.text)):
                self.reading.blocks[-1].lines.append(Line(line.number, text))

    def _clear(self, line: Line, phase: Phase, objection: str, branches: Branches) -> None:
        if objection or self.source is Source.TRIAL:
            self._refuse(line, objection or _ONLY_NOW)
        elif not branches.taken:
            self._pass_over(line)
        else:
            self.reading.clear = True
            self.reading.ranked.clear()
            self.reading.blocks = [] if phase == self.position.phase else [Block(line, phase, [])]
            self._accept(line, "Your orders for later phases are dropped. Those for this phase stand.")

    def _steer(self, marked: Marked, branches: Branches, is_now: bool, objection: str) -> None:
        if marked.steer not in (Steer.WAIT, Steer.NOWAIT):
            try:
                self._accept(marked.line, branches.follow(marked))
            except JudgeError as error:
                self._refuse(marked.line, str(error))
        elif objection:
            self._refuse(marked.line, objection)
        else:
            self._accept(marked.line)
            if is_now and branches.taken:
                self.reading.wait = marked.steer is Steer.WAIT

    def _line(self, heard: Heard, is_now: bool, objection: str, taken: bool) -> None:
        line, start = heard.line, len(self.reading.verdicts)
        notes: list[str] = []
        for each in (self._weigh(said, heard, is_now) for said in heard.said):
            if isinstance(each, Talk):
                if each.holds_order:
                    self._pass_over(line, _NOT_OBEYED)
            elif objection:
                self._refuse(line, objection)
                return
            elif isinstance(each, Flaw):
                self._refuse(line, each.reason)
            elif not taken:
                self._accept(line, "Not used: this branch of the IF does not apply.")
                return
            elif self.budget <= 0:
                self._refuse(line, f"A mail may hold {MOST_ORDERS} orders.")
                return
            else:
                self.budget -= 1
                try:
                    notes.append(self._take(each, heard) if is_now else self._check(each))
                except IllegalOrder as error:
                    if not each.doubtful or self._is_about_own_unit(each):
                        self._refuse(line, str(error))
        if notes:
            remark = " ".join(dict.fromkeys(filter(None, notes)))
            self.reading.verdicts.insert(start, Verdict(line, Outcome.ACCEPTED, remark))
        elif len(self.reading.verdicts) == start:
            self._pass_over(line)

    def _weigh(self, said: Said, heard: Heard, is_now: bool) -> Said:
        """What is in doubt is talk, unless it concerns the sender's own units."""
        if isinstance(said, Flaw):
            about_others = heard.prefix is not None and heard.prefix not in self.powers
            no_unit = said.unit and is_now and not self.interpreter.has_unit(self.powers, said.unit.match.codes)
            return _TALK if about_others or no_unit else said
        if isinstance(said, Draft):
            winter = self.position.phase.kind == ADJUSTMENTS
            lone_verb = said.verb in (Verb.DISBAND, Verb.REMOVE) and not (said.unit or said.kind or said.crowd)
            if lone_verb and (said.doubtful or self.position.phase.kind != RETREATS):  # a heading: "Removals"
                return _TALK
            if is_now and not winter and _is_only_for_winter(said):
                return _TALK
        return said

    def _is_about_own_unit(self, draft: Draft) -> bool:
        if draft.unit is None:
            return False
        codes = draft.unit.name.match.codes
        owned = self.position.phase.kind == ADJUSTMENTS and any(
            self.position.owners.get(c) in self.powers for c in codes
        )
        return owned or self.interpreter.has_unit(self.powers, codes)

    def _check(self, draft: Draft) -> str:
        """Of an order for a later phase, only the names can be checked."""
        for site in draft.sites:
            require_known(site)
        return ""

    def _take(self, draft: Draft, heard: Heard) -> str:
        """Record what a draft orders, and say how it was read."""
        powers = self._powers(draft, heard)
        if draft.verb is Verb.PASS:
            self.reading.passes.update(powers)
            return "The judge will choose whatever you have not ordered."
        if is_early(draft, self.position.phase) and self.source in (Source.MAIL, Source.STALE):
            heading = [heard.heading] if heard.heading in powers and heard.heading else []
            entry = entry_of(self.interpreter, draft, powers if draft.verb is Verb.RETREAT else heading or powers)
            self.reading.ranked.append((heard.line, entry))
            return entry.note
        if draft.crowd and draft.verb is not Verb.WAIVE:
            return self._crowd(draft, heard.line, powers)
        meant = self._interpret(draft, powers)
        times = self._waives(draft, meant.power) if draft.verb is Verb.WAIVE else 1
        self.reading.orders += [Given(heard.line, meant.power, meant.order)] * times
        return self._note(meant)

    def _powers(self, draft: Draft, heard: Heard) -> Sequence[Role]:
        """A heading settles only what the position cannot, so a forgotten second heading costs nothing."""
        if named := draft.power or heard.prefix:
            if named not in self.powers:
                raise IllegalOrder(f"This line is marked as an order of {self._name(named)}, which you do not play.")
            return [named]
        if heard.heading in self.powers and heard.heading and (draft.unit is None or draft.topic == "IMPERIAL ORDER"):
            return [heard.heading]
        return self.powers

    def _name(self, power: Role) -> str:
        return self.variant.nations[power].name

    def _interpret(self, draft: Draft, powers: Sequence[Role]) -> Meant:
        if draft.unit is None and draft.kind:
            return self.interpreter.only_of_kind(draft, powers)
        if draft.unit is None and draft.verb in (Verb.RETREAT, Verb.DISBAND, Verb.REMOVE):
            draft = self.interpreter.with_dislodged_unit(draft, powers)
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

    def _waives(self, draft: Draft, power: Role) -> int:
        builds = allowance(self.variant, self.position, power).builds
        if draft.crowd is None:
            return min(draft.number, builds)
        so_far = sum(each.power == power and isinstance(each.order, Build | Waive) for each in self.reading.orders)
        return max(builds - so_far, 0)

    def _note(self, meant: Meant) -> str:
        unit = getattr(meant.order, "unit", None)
        if unit is None or self.position.phase.kind == ADJUSTMENTS:
            return meant.note
        again = unit.province in self.ordered
        self.ordered.add(unit.province)
        return f"{meant.note} This replaces the unit's order further up.".strip() if again else meant.note

    def _crowd(self, draft: Draft, line: Line, powers: Sequence[Role]) -> str:
        """An order for all units at once leaves alone those that this mail has ordered by name."""
        orders = list(self._crowd_orders(draft, powers))
        if not orders:
            raise IllegalOrder(f"None of your units can {'hold' if draft.verb is Verb.HOLD else 'disband'} now.")
        fresh = [(power, order) for power, province, order in orders if province not in self.ordered]
        self.reading.orders += [Given(line, power, order, draft.crowd is Crowd.OTHERS) for power, order in fresh]
        self.budget -= len(fresh)
        spared = draft.crowd is Crowd.ALL and len(fresh) < len(orders)
        return "The units that this mail orders by name keep those orders." if spared else ""

    def _crowd_orders(self, draft: Draft, powers: Sequence[Role]) -> Iterator[tuple[Role, str, Order]]:
        for power in powers:
            for unit in self.interpreter.units_to_order(power):
                loose = Hold(unit.piece) if draft.verb is Verb.HOLD else Disband(unit.piece)
                if draft.kind in ("", unit.kind):
                    try:
                        yield power, unit.province, check(self.variant, self.position, power, loose)
                    except IllegalOrder:
                        continue
