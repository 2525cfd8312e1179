"""Changing a draft, or a refused block, with the lines of a later mail (12.4).

The new lines always stand. Each takes the place of an earlier line that it mends or repeats, or else is added. An
earlier line that is then at fault is left out, and never refuses the mail. Whatever is left out without the player's
saying so is named in the reply, and GO waits until that has been seen.

Lines are compared by the territories and types of unit that they name, which works also for one that was not read.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeAlias

from judge.core.names import fold, similar
from judge.core.words import join
from judge.games.usa.parse import answers
from judge.games.usa.parse.blocks import MOST_QUESTIONS, Entry, TypedBlock, names_in, reread
from judge.games.usa.parse.lexer import Vocabulary
from judge.games.usa.parse.reading import BUT_KEEP
from judge.games.usa.parse.statements import EVERYTHING, LASER, TOWER, Control, Stay
from judge.games.usa.rules.orders import Move, Movement, Order, Place, Regroup, StandingOrder, Strike, Tower
from judge.games.usa.rules.units import KINDS, without
from judge.games.usa.state import KeptLine

_ALIKE = 0.75  # of two lines' texts
_THINGS = frozenset({*KINDS, TOWER, LASER})
_CHANGES = frozenset({"INSTEAD", "INSTEAD_OF"})
_MOST_TRIES = 6  # at fitting an answer into one line
_Sort: TypeAlias = type | tuple[type, ...]
# The orders that a DROP is about, by the first of these words that it has
_SORTS: tuple[tuple[set[str], _Sort], ...] = (
    ({"LAND", "RETURN", "REGROUP"}, Regroup),
    ({"PLACE", "BUY"}, (Place, Tower)),
    ({"ATTACK", "MOVE"}, Movement),
    ({"STRIKE"}, Strike),
)
_NOTHING_TAKEN = "None of your orders does that, so nothing was taken back."
_TAKEN_BACK = "Taken back, by another line."


def keep(block: TypedBlock) -> tuple[KeptLine, ...]:
    return tuple(
        KeptLine(entry.label, entry.reading.text, bool(entry.fault), entry.reading.guess, entry.spelled)
        for entry in block.order_lines()
        if not entry.is_failed_answer
    )


class Revision:
    """Puts the earlier lines that still stand into `block`. `check` gives lines their orders or their faults."""

    def __init__(self, vocabulary: Vocabulary, block: TypedBlock, check: Callable[[Sequence[Entry]], None]) -> None:
        self.vocabulary, self.block, self.check = vocabulary, block, check
        self.new = block.order_lines()
        self.lines: list[Entry] = []
        self.refused: list[Entry] = []  # the earlier lines that were, and are not yet mended
        self.mends: list[Entry] = []
        self.left_out: dict[Entry, str] = {}  # with the reason
        self.superseded: list[Entry] = []  # the lines of a draft that a whole new block does not have
        self.changes: dict[Entry, tuple[Entry, list[Entry]]] = {}  # a new line: the sound one replaced, and its rest
        self.merged = self.unsure = False

    def revise(self, earlier: Sequence[KeptLine], is_draft: bool) -> None:
        old = [reread(self.vocabulary, line) for line in earlier]
        self.check(self.new)
        self.check(old)
        self.refused = [entry for entry, line in zip(old, earlier, strict=True) if line.refused]
        answered = [entry for entry in self.new if not self.block.heading and self.answer(entry, old)]
        if any(line.refused for line in earlier):
            self.check([entry for entry in self.new if entry not in answered])
        self.merged = bool(old) and (bool(answered) or not self.is_whole(old, is_draft))
        if is_draft and not self.merged:
            self.superseded = [
                line
                for line in old
                if line not in self.left_out and not any(_repeats(entry, line) for entry in self.new)
            ]
        alone = {entry: entry.orders for entry in self.new}
        self.lines, self.refused = (old, self.refused) if self.merged else ([], [])
        cancels = [entry for entry in self.block.cancels() if not self.take_back(entry)]  # of earlier lines, if any fit
        self.refused = [line for line in self.refused if line in self.lines]
        for entry in self.new:
            if entry not in answered:
                self.take(entry, is_draft)
        if self.block.saying(Control.DROP):
            self.lines = [line for line in self.lines if line not in self.refused or _buys(line)]
        if self.merged or self.block.cancels() or len(self.lines) != len(self.new):
            self.check(self.lines)
            self.undo_failed_changes()
            self.skip_repeats(alone)
            for entry in cancels:
                self.take_back(entry)
            self.keep_home()
            self.give_way()
        others = [entry for entry in self.block.entries if entry not in self.new]
        self.block.entries = self.lines + others

    @property
    def notes(self) -> list[str]:
        """What was left out, with each reason given once."""
        texts: dict[str, list[str]] = {}
        for line, why in self.left_out.items():
            texts.setdefault(why, []).append(f"'{line.reading.text.rstrip('.')}'")
        notes = [f"Left out: {join(dict.fromkeys(quoted))}. {why}".strip() for why, quoted in texts.items()]
        if self.superseded:
            notes.append(
                f"This replaces your draft, which had {'; '.join(line.reading.text for line in self.superseded)}."
            )
        unseen = [line for line in self.lines if line.aside and not line.line and line.spelled != line.shown]
        return notes + [f"'{line.reading.text.rstrip('.')}': {line.remark}" for line in unseen]

    def answer(self, entry: Entry, old: list[Entry]) -> bool:
        """Take a line that is no whole order as what one of the `old` lacked, and put the two together in its place."""
        if self.reroute(entry, old):
            return True
        if not self.refused or max(len(self.refused), len(self.new)) > MOST_QUESTIONS:
            return False
        self.check([entry])  # so that it takes nothing over from the line above it
        is_whole_order = entry.instructions and not entry.reading.cues & {"FROM", "INSTEAD"}
        if not entry.fault or is_whole_order:
            return False
        sound: dict[tuple[Entry, str], Entry] = {}
        for line in self.refused:
            for text in islice(
                answers.completions(self.vocabulary, line.reading.text, entry.reading.text), _MOST_TRIES
            ):
                tried = reread(self.vocabulary, KeptLine(line.label, text, False))
                self.check(
                    [tried if each is line else each for each in old if each is line or each not in self.refused]
                )
                if tried.orders and not tried.fault:
                    sound.setdefault((line, tried.spelled), tried)
        self.check(old)
        if len(sound) != 1:
            return False
        [((line, _), tried)] = sound.items()
        entry.reading, entry.label, entry.unreadable = tried.reading, tried.label, ""
        old[old.index(line)] = entry
        self.refused.remove(line)
        self.mends.append(entry)
        self.check(old)
        return True

    def reroute(self, entry: Entry, old: list[Entry]) -> bool:
        """ "Via San Diego" changes the way of the one move that could go so, and no more."""
        names = names_in(self.vocabulary, entry.reading.text)
        if (
            entry.unreadable
            or not entry.fault
            or entry.instructions[1:]
            or entry.reading.cues & {"ALSO", "PLACE", "STRIKE"}
        ):
            return False
        found = [
            (line, order, new)
            for line in old
            for order in line.orders
            if line not in self.new
            and line not in self.refused
            and (new := answers.rerouted(self.vocabulary.board, order, names))
        ]
        if len(found) != 1 or (
            "VIA" not in entry.reading.cues
            and (self.refused or entry.instructions or entry.reading.cues & {"ATTACK", "TO", "FROM"})
        ):
            return False
        [(line, order, new)] = found
        entry.reading, entry.label = reread(self.vocabulary, KeptLine.of(new)).reading, ""
        at = old.index(line)
        old[at : at + 1] = [
            entry if each is order else reread(self.vocabulary, KeptLine.of(each)) for each in line.orders
        ]
        self.check(old)
        return True

    def undo_failed_changes(self) -> None:
        """A line that is itself refused takes no sound one away."""
        idle = [
            entry
            for entry in self.changes
            if not (entry.orders or any(isinstance(each, Stay) for each in entry.instructions))
        ]
        failed = [entry for entry in self.changes if (entry.fault or entry in idle) and entry in self.lines]
        for entry in failed:
            line, rest = self.changes[entry]
            self.lines = [each for each in self.lines if each not in rest]
            self.lines.insert(self.lines.index(entry), line)
            self.left_out.pop(line, None)
            entry.unreadable = entry.fault or "Say which units, and where they go (rule 13.2)."
        if failed:
            self.check(self.lines)

    def skip_repeats(self, alone: Mapping[Entry, Sequence[Order]]) -> None:
        """ "The bomber attacks too" is no fault where the draft already has that. `alone`: each new line's orders."""
        earlier = _deeds([order for line in self.lines if not (line.line or line.fault) for order in line.orders])
        for entry in [each for each in self.lines if each.fault and alone.get(each) and _deeds(alone[each]) <= earlier]:
            self.lines.remove(entry)
            self.check(self.lines)
            entry.fault, entry.remark = "", "Your orders have that already."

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
        coded = is_draft and bool(self.new) and all(entry.is_in_codes for entry in self.new) and not block.cancels()
        most = 2 * len(repeated) > len(sound) and not (
            is_draft and (block.cancels() or (amending and not repeated[1:]))
        )
        whole = most or (coded and bool(repeated or not block.saying(Control.GO)))
        for line in sound if whole and not (coded and most) else ():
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
            if (
                entry.fault
                and not entry.instructions
                and self.names(mended) - names - _THINGS
                and not _is_alike(entry, mended)
            ):
                entry.is_failed_answer = True
                self.lines.append(entry)
                return
            replaced = mended
            self.refused.remove(replaced)
            self.mends.append(entry)
            if replaced.label and not entry.label and not entry.fault:
                entry.read_again(self.vocabulary, replaced.label)
            rest = self.rest_of(replaced, entry, replaced.illegal)
        elif not replaced and (replaced := changed):
            likest = max(replaced.orders, key=lambda order: len(names & names_in(self.vocabulary, str(order))))
            rest = self.rest_of(replaced, entry, [likest])
            if _deeds(replaced.orders) != _deeds([*entry.orders, *(order for line in rest for order in line.orders)]):
                self.note(replaced, _what_remains([line.reading.text for line in rest]))
            self.changes[entry] = replaced, rest
            entry.replaces = replaced.instructions if entry.reading.cues & {"ONLY", "REDIRECT", *_CHANGES} else []
            replaced.fault, replaced.remark = "", _TAKEN_BACK
        elif not replaced and "INSTEAD_OF" in entry.reading.cues:
            entry.unreadable = entry.fault = "None of your orders is like one that this could replace (rule 12.4)."
        elif not replaced and self.merged and not adds and not _is_standing_wish(entry):
            # Or was it meant as the whole turn?
            if is_draft and "INTENT" in entry.reading.cues and len(self.block.entries) == 1:
                entry.unreadable = entry.fault = "If this is an order to add to your draft, begin it with 'Also'."
            part_of_a_mend = any(names & self.names(each) - _THINGS for each in self.mends)
            self.unsure |= is_draft or "INSTEAD" in entry.reading.cues or (bool(self.mends) and not part_of_a_mend)
        self.lines = [line for line in self.lines if line is replaced or not (line in sound and _repeats(entry, line))]
        at = self.lines.index(replaced) if replaced else len(self.lines)
        self.lines[at : at + 1] = [*rest, entry]

    def rest_of(self, line: Entry, entry: Entry, in_question: Sequence[Order]) -> list[Entry]:
        """The orders of a line that `entry` leaves alone. If the line was not read, they can only be noted."""
        if line.reading.guess:
            self.check([guessed := reread(self.vocabulary, KeptLine(line.label, line.reading.guess, True))])
            misspelt = self.names(guessed) - names_in(self.vocabulary, line.reading.text)
            orders = guessed.orders
            in_question = [order for order in orders if misspelt & names_in(self.vocabulary, str(order))]
        else:
            orders = line.orders
        said, names = frozenset().union(*map(self.names, self.new)), self.names(entry)
        courses = {_course(order) for each in self.new for order in each.orders}
        kinds, only = names & set(KINDS), "ONLY" in entry.reading.cues
        rest: list[Order] = []
        for order in orders:
            of_order = names_in(self.vocabulary, str(order))
            ends = {order.path[0], order.path[-1]} if isinstance(order, Movement) else of_order - _THINGS
            if isinstance(order, Strike):
                targets = tuple(code for code in order.targets if code not in said)
                rest += [Strike(targets)] * bool(targets and order.targets[1:] and not only)
            elif _course(order) in courses or (not entry.orders and ends <= names):
                recounts = "INSTEAD" in entry.reading.cues and kinds and kinds <= of_order and not only
                rest += _without_kinds(order, said) if recounts else []
            elif order in in_question:
                rest += (
                    _without_kinds(order, said)
                    if kinds and not only and (orders[1:] or _covers(of_order, kinds | ends))
                    else []
                )
            else:
                rest.append(order)
        before = self.names(line) - {TOWER, LASER, "split"}
        missing = before.difference(said, *(names_in(self.vocabulary, str(order)) for order in rest))
        if orders and len(missing - _THINGS) <= len(names - before - _THINGS):  # one place was put for another
            missing &= _THINGS
        if missing and not (self.block.saying(Control.DROP) or (only and orders)):
            self.note(line, f"Your new line takes its place, and says nothing of {join(sorted(missing), 'or')}.")
        self.unsure |= bool(rest)
        lines = [reread(self.vocabulary, KeptLine.of(order)) for order in rest]
        for each, order in zip(lines, rest, strict=True):
            each.orders = [order]
        return lines

    def mended_by(self, entry: Entry) -> Entry | None:
        """The likest refused line that has a territory in common with it, or failing that a type of unit."""

        def likeness(line: Entry, new: Entry = entry) -> tuple[int, int]:
            if _buys(line) != _buys(new):
                return 0, 0
            shared = self.names(new) & self.names(line)
            akin = new.reading.verb == line.reading.verb or "INSTEAD" in new.reading.cues
            return _is_alike(new, line) + bool(shared - _THINGS or (shared and akin)), len(shared)

        line = max(self.refused, key=likeness, default=None)
        later = self.new[self.new.index(entry) + 1 :]
        return (
            line if line and (1, 0) <= likeness(line) >= max(likeness(line, new) for new in [entry, *later]) else None
        )

    def changed_by(self, entry: Entry, sound: Sequence[Entry]) -> Entry | None:
        """The line that sends these units the same way; or with "instead", the likest of its sort."""
        names, sorts = self.names(entry), {*map(type, entry.orders)}
        if entry.reading.cues & {"ONLY", "REDIRECT"} and not entry.reading.cues & _CHANGES:
            # "Send just one bomber to Portland", or "switch the bombers to Seattle"
            wanted = names if "ONLY" in entry.reading.cues else names & _THINGS
            moves = [line for line in sound if any(isinstance(order, Move) for order in line.orders)]
            fits = [line for line in moves if names & _THINGS and wanted <= self.names(line)]
            if len(fits) == 1 and Place not in sorts:
                return fits[0]
        if not entry.reading.cues & _CHANGES:
            new = {*map(_course, entry.orders)}
            alike = ((line, order) for line in sound for order in line.orders if _course(order) in new)
            return next(
                (line for line, order in alike if names_in(self.vocabulary, str(order)) & _THINGS <= names), None
            )
        fitting = [line for line in self.lines if line not in self.refused and line.orders]
        fitting = [line for line in fitting if entry.fault or not sorts or sorts & {*map(type, line.orders)}]
        line = max(reversed(fitting), key=lambda line: len(names & self.names(line)), default=None)
        return line if line and len(names & self.names(line)) >= max(1, min(2, len(names) - 1)) else None

    def take_back(self, entry: Entry) -> bool:
        """Do what a DROP says, to the line that it quotes or else to those that have its names. False: none has."""
        text, *kept = BUT_KEEP.split(entry.reading.text, 1)
        names, spared = names_in(self.vocabulary, text), names_in(self.vocabulary, "".join(kept))
        sort = (None if names & {LASER, TOWER} else self.sort_in(text)) or object
        if not names and not spared and "ALL" in entry.reading.cues:
            return self.take_back_all(
                entry,
                Move if sort is Movement and "ATTACK" in entry.reading.cues else sort,
                self.sort_in("".join(kept)) or (),
            )
        lines = [line for line in self.lines if not line.orders or any(isinstance(each, sort) for each in line.orders)]
        quoted = [line for line in self.lines if fold(text).endswith(fold(line.reading.text))][-1:]
        typed = [line for line in lines if _covers(names_in(self.vocabulary, line.reading.text), names)]
        exact = [line for line in typed if names_in(self.vocabulary, line.reading.text) == names]
        fitting = quoted or exact or typed or [line for line in lines if _covers(self.names(line), names)]
        rests = {
            line: [
                part
                for order in line.orders
                if not quoted
                for part in (self.less(order, names, spared) if isinstance(order, sort) else [order])
            ]
            for line in fitting
        }
        fitting = [line for line in fitting if not (spared and line.orders and rests[line] == line.orders)]
        rests = {line: rests[line] for line in fitting}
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

    def sort_in(self, text: str) -> _Sort | None:
        cues = {
            terminal for word in self.vocabulary.words(text) if not word.is_a("CANCEL") for terminal in word.terminals
        }
        return next((sort for words, sort in _SORTS if words & cues), None)

    def take_back_all(self, entry: Entry, sort: _Sort, spared: _Sort) -> bool:
        """As in "cancel all my attacks", or "scrap everything but keep the placements"."""
        for line in list(self.lines):
            rest = [order for order in line.orders if isinstance(order, spared) or not isinstance(order, sort)]
            if rest != line.orders or (sort is object and not line.orders):
                self.leave_out(line, rest=rest)
        entry.remark = ""
        return True

    def keep_home(self) -> None:
        """To say that units stay takes back their earlier moves."""
        for entry in self.new:  # "Keep the bombers at home", where one order moves any
            kinds = (
                self.names(entry) if "STAY" in entry.reading.cues and not (entry.instructions or entry.fault) else ()
            )
            moving = [
                (line, order)
                for line in self.lines
                for order in line.orders
                if not line.line and isinstance(order, Move) and kinds and {*kinds} <= {*order.units, *order.every}
            ]
            for line, move in moving if len(moving) == 1 else ():
                left = _without_kinds(move, frozenset(kinds))
                self.leave_out(
                    line, rest=[part for order in line.orders for part in (left if order is move else [order])]
                )
        said = [(entry, each) for entry in self.new for each in entry.instructions if isinstance(each, Stay)]
        for stay in (stay for entry, stay in said if entry.fault or stay.party == EVERYTHING):
            units = tuple(kind for kind, number in stay.party for _ in range(number))
            staying = Move(units, (stay.at,), every=tuple(kind for kind, number in stay.party if number < 1))
            for line in [line for line in self.lines if line.line is None and not line.fault]:
                if (rest := _without_units_of(line.orders, [staying])) != line.orders:
                    self.leave_out(line, rest=rest)

    def less(self, order: Order, names: frozenset[str], spared: frozenset[str]) -> list[Order]:
        """What is left of an order without the part that has these names, unless it has those that are `spared`."""
        of_order = names_in(self.vocabulary, str(order))
        if not _covers(of_order, names):
            return [order]
        if spared and _covers(of_order, spared | (names - _THINGS)):
            return _without_kinds(order, frozenset(KINDS) - spared) if spared & set(KINDS) else [order]
        if isinstance(order, Strike) and names - _THINGS:
            targets = tuple(code for code in order.targets if code not in names)
            return [Strike(targets)] * bool(targets)
        return _without_kinds(order, names) if names & _THINGS else []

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
        self.left_out[line] = why

    def leave_out(self, line: Entry, why: str = "", rest: Sequence[Order] = ()) -> None:
        self.note(line, _what_remains(rest) or why)
        self.put_in_place(line, rest)

    def put_in_place(self, line: Entry, orders: Sequence[Order]) -> None:
        at = self.lines.index(line)
        self.lines[at : at + 1] = [reread(self.vocabulary, KeptLine.of(order)) for order in orders]
        line.fault, line.remark = "", _TAKEN_BACK


def _what_remains(orders: Sequence[object]) -> str:
    return f"What remains of it is {'; '.join(map(str, orders))}." if orders else ""


def _deeds(orders: Sequence[Order]) -> Counter[object]:
    """What some orders do, by whatever way and however it is divided among them."""
    deeds = Counter[object](order for order in orders if not isinstance(order, Movement))
    for move in (order for order in orders if isinstance(order, Movement)):
        deeds.update(
            (type(move), _course(move), kind) for kind in (*move.units, *move.carry, *map(str.upper, move.every))
        )
    return deeds


def _is_standing_wish(entry: Entry) -> bool:
    return isinstance(entry.said, StandingOrder) and not entry.is_in_codes


def _is_alike(entry: Entry, line: Entry) -> bool:
    return bool(similar(entry.reading.text.upper(), [line.reading.text.upper()], _ALIKE))


def _without_kinds(order: Order, kinds: frozenset[str]) -> list[Order]:
    if not isinstance(order, Movement | Place):
        return []
    left = replace(order, units=tuple(kind for kind in order.units if kind not in kinds))
    if isinstance(left, Movement):
        left = replace(left, every=tuple(kind for kind in left.every if kind not in kinds))
    return [left] * bool(left.units or getattr(left, "every", ()))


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
    kinds = names & set(KINDS)
    return bool(names) and names - kinds <= of_order and (of_all or not kinds or bool(kinds & of_order))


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
        elif isinstance(order, Strike):
            struck = {code for each in others if isinstance(each, Strike) for code in each.targets}
            targets = tuple(code for code in order.targets if code not in struck)
            rest += [Strike(targets)] * bool(targets)
        else:
            rest.append(order)
    return rest
