"""Changing a draft, or a refused block, with the lines of a later mail (12.4).

The new lines always stand. Each takes the place of an earlier line that it mends or repeats, or else is added. An
earlier line that is then at fault is left out, and never refuses the mail. Whatever is left out without the player's
saying so is named in the reply, and GO waits until that has been seen.

Lines are compared by the territories and types of unit that they name, which works also for one that was not read.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from judge.core.names import fold, similar
from judge.core.words import join
from judge.games.usa.parse.blocks import Entry, TypedBlock, names_in, reread
from judge.games.usa.parse.lexer import Vocabulary
from judge.games.usa.parse.statements import EVERYTHING, LASER, TOWER, Control, Stay
from judge.games.usa.rules.orders import Move, Movement, Order, Place, Strike
from judge.games.usa.rules.units import KINDS, without
from judge.games.usa.state import KeptLine

_ALIKE = 0.75  # of two lines' texts
_THINGS = frozenset({*KINDS, TOWER, LASER})
_CHANGES = frozenset({"INSTEAD", "INSTEAD_OF"})
_NOTHING_TAKEN = "None of your orders does that, so nothing was taken back."
_TAKEN_BACK = "Taken back, by another line."


def keep(block: TypedBlock) -> tuple[KeptLine, ...]:
    return tuple(
        KeptLine(entry.label, entry.reading.text, bool(entry.fault), entry.reading.guess, entry.spelled)
        for entry in block.order_lines()
    )


class Revision:
    """Puts the earlier lines that still stand into `block`. `check` gives lines their orders or their faults."""

    def __init__(self, vocabulary: Vocabulary, block: TypedBlock, check: Callable[[Sequence[Entry]], None]) -> None:
        self.vocabulary, self.block, self.check = vocabulary, block, check
        self.new = block.order_lines()
        self.lines: list[Entry] = []
        self.refused: list[Entry] = []  # the earlier lines that were, and are not yet mended
        self.mends: list[Entry] = []
        self.notes: list[str] = []  # of what was left out
        self.merged = self.unsure = False

    def revise(self, earlier: Sequence[KeptLine], is_draft: bool) -> None:
        old = [reread(self.vocabulary, line) for line in earlier]
        self.check(self.new)
        self.check(old)
        self.refused = [entry for entry, line in zip(old, earlier, strict=True) if line.refused]
        self.merged = bool(old) and not self.is_whole(old, is_draft)
        self.lines, self.refused = (old, self.refused) if self.merged else ([], [])
        cancels = [entry for entry in self.block.cancels() if not self.take_back(entry)]  # of earlier lines, if any fit
        self.refused = [line for line in self.refused if line in self.lines]
        for entry in self.new:
            self.take(entry, is_draft)
        if self.block.saying(Control.DROP):
            self.lines = [line for line in self.lines if line not in self.refused or _buys(line)]
        if self.merged or self.block.cancels() or len(self.lines) != len(self.new):
            self.check(self.lines)
            for entry in cancels:
                self.take_back(entry)
            self.keep_home()
            self.give_way()
        others = [entry for entry in self.block.entries if entry not in self.new]
        self.block.entries = self.lines + others

    def is_whole(self, old: Sequence[Entry], is_draft: bool) -> bool:
        """Whether the mail's lines are a whole block, to stand in place of the earlier ones."""
        block, sound = self.block, [entry for entry in old if entry not in self.refused]
        amending = [entry for entry in self.new if entry.reading.cues & {"ALSO", *_CHANGES}]
        repeated = [line for line in sound if any(_repeats(entry, line) for entry in self.new if entry not in amending)]
        if block.saying(Control.PASS):
            return True
        if block.heading:
            only_mends = (
                sound and not repeated and all(self.mended_by(entry) or entry in amending for entry in self.new)
            )
            self.unsure = bool(only_mends and self.new)
            return not (only_mends and self.new) and bool(self.new or not block.cancels())
        if block.saying(Control.DROP):
            return False
        if is_draft:
            coded = all(entry.is_in_codes for entry in self.new)
            replaces = self.new and coded and not (block.saying(Control.GO) or block.cancels())
            return bool(replaces or (repeated and not block.cancels() and (repeated[1:] or not amending)))
        if whole := 2 * len(repeated) > len(sound):
            for line in sound:
                if line not in repeated and not any(self.names(line) <= self.names(entry) for entry in self.new):
                    self.note(line)
        return whole

    def names(self, entry: Entry) -> frozenset[str]:
        return names_in(self.vocabulary, f"{entry.reading.guess or entry.reading.text}, {entry.spelled}")

    def take(self, entry: Entry, is_draft: bool) -> None:
        """Put a new line in the place of the one that it repeats, mends or changes, or else at the end."""
        rest: list[Entry] = []
        adds, names = "ALSO" in entry.reading.cues, self.names(entry)
        sound = [line for line in self.lines if line.line is None and line not in self.refused and not adds]
        replaced = next((line for line in sound if _repeats(entry, line)), None)
        changed, mended = self.changed_by(entry, sound), self.mended_by(entry)
        if (
            not replaced
            and mended
            and not (changed and len(self.names(changed) & names) > len(self.names(mended) & names))
        ):
            replaced = mended
            self.refused.remove(replaced)
            self.mends.append(entry)
            if replaced.label and not entry.label and not entry.fault:
                entry.read_again(self.vocabulary, replaced.label)
            rest = self.rest_of(replaced)
        elif not replaced and (replaced := changed):
            self.note(replaced)
            entry.replaces = replaced.instructions if entry.reading.cues & _CHANGES else []
            replaced.fault, replaced.remark = "", _TAKEN_BACK
        elif not replaced and "INSTEAD_OF" in entry.reading.cues:
            entry.unreadable = entry.fault = "None of your orders is like one that this could replace (rule 12.4)."
        elif not replaced and self.merged and not adds:  # or was it meant as the whole turn?
            if is_draft and "INTENT" in entry.reading.cues and len(self.block.entries) == 1:
                entry.unreadable = entry.fault = "If this is an order to add to your draft, begin it with 'Also'."
            part_of_a_mend = any(names & self.names(each) - _THINGS for each in self.mends)
            self.unsure |= is_draft or "INSTEAD" in entry.reading.cues or (bool(self.mends) and not part_of_a_mend)
        at = self.lines.index(replaced) if replaced else len(self.lines)
        self.lines[at : at + 1] = [*rest, entry]

    def rest_of(self, line: Entry) -> list[Entry]:
        """The orders in a refused line that no new line speaks of. If it was not read, they can only be noted."""
        said = frozenset().union(*map(self.names, self.new))
        if self.block.saying(Control.DROP) or self.names(line) <= said:
            return []
        if line.reading.guess:
            self.check([line := reread(self.vocabulary, KeptLine(line.label, line.reading.guess, True))])
        rest: list[Order] = []
        for order in line.orders:
            if isinstance(order, Strike):
                targets = tuple(code for code in order.targets if code not in said)
                rest += [Strike(targets)] * bool(targets and order.targets[1:])
            elif (
                line.orders[1:]
                and (order.path[0] if isinstance(order, Movement) else getattr(order, "at", "")) not in said
            ):
                rest.append(order)
        kept = said.union(*(names_in(self.vocabulary, str(order)) for order in rest))
        if (self.names(line) - kept) & (_THINGS if line.orders else self.names(line)):
            self.note(line, "Your new line names less, and stands for all of it.")
        self.unsure |= bool(rest)
        return [reread(self.vocabulary, KeptLine.of(order)) for order in rest]

    def mended_by(self, entry: Entry) -> Entry | None:
        """The likest refused line that has a territory in common with it, or failing that a type of unit."""

        def likeness(line: Entry, new: Entry = entry) -> tuple[int, int]:
            if _buys(line) != _buys(new):
                return 0, 0
            shared = self.names(new) & self.names(line)
            alike = bool(similar(new.reading.text.upper(), [line.reading.text.upper()], _ALIKE))
            same_verb = new.reading.verb == line.reading.verb
            return alike + bool(shared - _THINGS or (shared and same_verb)), len(shared)

        line = max(self.refused, key=likeness, default=None)
        later = self.new[self.new.index(entry) + 1 :]
        return (
            line if line and (1, 0) <= likeness(line) >= max(likeness(line, new) for new in [entry, *later]) else None
        )

    def changed_by(self, entry: Entry, sound: Sequence[Entry]) -> Entry | None:
        """The line that sends these units the same way; or with "instead", the likest of its sort."""
        names, sorts = self.names(entry), {*map(type, entry.orders)}
        if not entry.reading.cues & _CHANGES:
            new = {*map(_course, entry.orders)}
            alike = [line for line in sound if line.orders and {*map(_course, line.orders)} <= new]
            return next((line for line in alike if self.names(line) & _THINGS <= names), None)
        fitting = [line for line in self.lines if line not in self.refused and line.orders]
        fitting = [line for line in fitting if entry.fault or sorts & {*map(type, line.orders)}]
        line = max(reversed(fitting), key=lambda line: len(names & self.names(line)), default=None)
        return line if line and len(names & self.names(line)) >= max(1, min(2, len(names) - 1)) else None

    def take_back(self, entry: Entry) -> bool:
        """Do what a DROP says, to the line that it quotes or else to those that have its names. False: none has."""
        names = names_in(self.vocabulary, entry.reading.text)
        quoted = [line for line in self.lines if fold(entry.reading.text).endswith(fold(line.reading.text))][-1:]
        typed = [line for line in self.lines if _covers(names_in(self.vocabulary, line.reading.text), names)]
        exact = [line for line in typed if names_in(self.vocabulary, line.reading.text) == names]
        fitting = quoted or exact or typed or [line for line in self.lines if _covers(self.names(line), names)]
        rests = {
            line: [part for order in line.orders if not quoted for part in self.less(order, names)] for line in fitting
        }
        for line, rest in rests.items():
            self.put_in_place(line, rest)
        partly = any(rests.values())
        taken = join(f"'{line.reading.text.rstrip('.')}'" for line in fitting)
        entry.remark = f"This takes back {'part of ' * partly}{taken}." if fitting else _NOTHING_TAKEN
        if fitting:
            self.unsure |= not quoted and bool(
                partly or fitting[1:] or entry.reading.doubtful or "NUMBER" in entry.reading.cues
            )
        else:
            self.unsure |= any(names & self.names(line) or not names for line in self.lines)
        return bool(fitting)

    def keep_home(self) -> None:
        """To say that units stay takes back their earlier moves."""
        said = [(entry, each) for entry in self.new for each in entry.instructions if isinstance(each, Stay)]
        for stay in (stay for entry, stay in said if entry.fault or stay.party == EVERYTHING):
            units = tuple(kind for kind, number in stay.party for _ in range(number))
            staying = Move(units, (stay.at,), every=tuple(kind for kind, number in stay.party if number < 1))
            for line in [line for line in self.lines if line.line is None and not line.fault]:
                if (rest := _without_units_of(line.orders, [staying])) != line.orders:
                    self.leave_out(line, rest=rest)

    def less(self, order: Order, names: frozenset[str]) -> list[Order]:
        """What is left of an order without the part that has these names."""
        if not _covers(names_in(self.vocabulary, str(order)), names):
            return [order]
        if isinstance(order, Strike) and names - _THINGS:
            targets = tuple(code for code in order.targets if code not in names)
            return [Strike(targets)] * bool(targets)
        if not (isinstance(order, Movement | Place) and names & _THINGS):
            return []
        left = replace(order, units=tuple(kind for kind in order.units if kind not in names))
        if isinstance(left, Movement):
            left = replace(left, every=tuple(kind for kind in left.every if kind not in names))
        return [left] * bool(left.units or getattr(left, "every", ()))

    def give_way(self) -> None:
        """Leave out the earlier lines that are at fault, or that have the units which a new line needs."""
        self.check(self.lines)
        blocked = [line for line in self.lines if line.line and line.fault and not line.unreadable]
        blocked = [line for line in blocked if line not in self.mends and "ALSO" not in line.reading.cues]
        was = {line: line.orders for line in self.lines}
        if blocked and self.merged:
            self.check(first := blocked + [line for line in self.lines if line not in blocked])
            if all(line.fault for line in blocked):
                self.check(self.lines)
            else:
                self.lines, self.unsure = first, True
        for line in [line for line in self.lines if line.fault and not line.line and line not in self.refused]:
            rest = _without_units_of(was[line], [each for new in blocked if not new.fault for each in new.orders])
            if rest != was[line]:
                self.leave_out(line, rest=rest)
        self.check(self.lines)
        if any(line.fault for line in self.lines if line.line):
            return
        while failed := [line for line in self.lines if line.fault and not line.line]:
            if any(_buys(line) for line in failed) and not self.block.saying(Control.DROP):
                return  # what was bought is still to be placed
            for line in failed:
                self.leave_out(line, "" if line in self.refused else line.fault)
            self.check(self.lines)
        self.unsure |= any(line in self.lines and not _buys(line) for line in self.refused)

    def note(self, line: Entry, why: str = "") -> None:
        self.notes.append(f"Left out: '{line.reading.text.rstrip('.')}'. {why}".strip())

    def leave_out(self, line: Entry, why: str = "", rest: Sequence[Order] = ()) -> None:
        self.note(line, f"What remains of it is {'; '.join(map(str, rest))}." if rest else why)
        self.put_in_place(line, rest)

    def put_in_place(self, line: Entry, orders: Sequence[Order]) -> None:
        at = self.lines.index(line)
        self.lines[at : at + 1] = [reread(self.vocabulary, KeptLine.of(order)) for order in orders]
        line.fault, line.remark = "", _TAKEN_BACK


def _buys(entry: Entry) -> bool:
    """Whether it is a purchase that names no place."""
    return "BUY" in entry.reading.cues and not entry.reading.cues & {"TERRITORY", "_ZONE"}


def _repeats(entry: Entry, line: Entry) -> bool:
    return fold(entry.reading.text) == fold(line.reading.text) or bool(
        line.orders and {*line.orders} <= {*entry.orders}
    )


def _course(order: Order) -> object:
    if isinstance(order, Movement):
        return order.path[0], order.path[-1]
    return order.at if isinstance(order, Place) else order


def _covers(of_order: frozenset[str], names: frozenset[str]) -> bool:
    """An order for ALL names no type, and has them all."""
    of_all = not (of_order & _THINGS or names <= _THINGS)
    return bool(names) and (names - set(KINDS) if of_all else names) <= of_order


def _without_units_of(orders: Sequence[Order], others: Sequence[Order]) -> list[Order]:
    """What is left of some orders, once other moves have had their pick of the units."""
    rest: list[Order] = []
    for order in orders:
        if isinstance(order, Movement):
            rivals = [each for each in others if isinstance(each, Movement) and each.path[0] == order.path[0]]
            gone = {kind for each in rivals for kind in each.every}
            units = without(order.units, (kind for each in rivals for kind in each.units))
            units, every = (tuple(kind for kind in kinds if kind not in gone) for kinds in (units, order.every))
            rest += [replace(order, units=units, every=every)] * bool(units or every)
        else:
            rest.append(order)
    return rest
