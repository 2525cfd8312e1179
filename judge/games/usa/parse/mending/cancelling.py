"""Taking orders back: by DROP, by a word such as "cancel", or by saying that units stay."""

import re
from collections import Counter
from dataclasses import replace
from typing import TypeAlias

from judge.core.names import fold
from judge.core.words import join
from judge.games.usa.parse.blocks import Entry, names_in
from judge.games.usa.parse.clauses import whole
from judge.games.usa.parse.mending.order_parts import (
    NOT_PLACES,
    covers,
    phrases_in,
    without_kinds,
    without_targets,
    without_units_of,
)
from judge.games.usa.parse.mending.revision import Revision
from judge.games.usa.parse.slips import parts_named
from judge.games.usa.parse.splitting import BUT_KEEP
from judge.games.usa.parse.statements import EVERYTHING, LASER, TOWER, Instruction, Journey, Placing, Stay
from judge.games.usa.rules.orders import Move, Movement, Order, Place, Regroup, Strike, Tower
from judge.games.usa.rules.units import KINDS, Units, without

_Sort: TypeAlias = type | tuple[type, ...]
# The orders that a DROP is about, by the first of these words that it has
_SORTS: tuple[tuple[set[str], _Sort], ...] = (
    ({"LAND", "RETURN", "REGROUP"}, Regroup),
    ({"PLACE", "BUY"}, (Place, Tower)),
    ({"ATTACK", "MOVE"}, Movement),
    ({"STRIKE"}, Strike),
)
_THAT_LINE = re.compile(r"\b(?:that|this|those|these|refused|faulty|bad) (?:line|order|one)s?\b", re.IGNORECASE)
_NOTHING_TAKEN = "None of your orders does that, so nothing was taken back."


def take_back(revision: Revision, entry: Entry) -> bool:
    """Do what a DROP says, to the line that it quotes or else to those that have its names. False: none has."""
    text, *kept = BUT_KEEP.split(entry.parsed.text, 1)
    names, spared = names_in(revision.vocabulary, text), names_in(revision.vocabulary, "".join(kept))
    regions = {code for line in revision.lines for code in revision.names(line)} & parts_named(
        revision.vocabulary, text
    )
    names |= regions if len(regions) == 1 else set()
    sort = (None if names & {LASER, TOWER} else _sort_in(revision, text)) or object
    if not names and not spared and "ALL" in entry.parsed.cues:
        return _take_back_all(
            revision,
            entry,
            Move if sort is Movement and "ATTACK" in entry.parsed.cues else sort,
            _sort_in(revision, "".join(kept)) or (),
        )
    lines = [line for line in revision.lines if not line.orders or any(isinstance(each, sort) for each in line.orders)]
    quoted = [line for line in revision.lines if fold(text).endswith(fold(line.parsed.text))][-1:]
    if not quoted and _THAT_LINE.search(text):  # "Drop that line, they can stay in Dallas" answers the refusal
        quoted = [line for line in revision.refused if revision.names(line) & names - NOT_PLACES]
    typed = [line for line in lines if covers(names_in(revision.vocabulary, line.parsed.text), names)]
    exact = [line for line in typed if names_in(revision.vocabulary, line.parsed.text) == names]
    fitting = quoted or exact or typed or [line for line in lines if covers(revision.names(line), names)]
    groups = whole(phrases_in(revision.vocabulary.words(text))).groups
    counted = tuple(
        each.kinds[0] for each in groups if "NUMBER" in each.words and each.kinds for _ in range(each.number)
    )
    rests = {
        line: [
            part
            for order in line.orders
            if not quoted
            for part in (_less(revision, order, names, spared, counted) if isinstance(order, sort) else [order])
        ]
        for line in fitting
    }
    fitting = [line for line in fitting if not (spared and line.orders and rests[line] == line.orders)]
    rests = {line: rests[line] for line in fitting}
    entry.replaces = [each for line in fitting for each in line.instructions if _is_named(each, names)]
    for line, rest in rests.items():
        revision.put_in_place(line, rest)
    partly = any(rests.values())
    taken = join(f"'{line.parsed.text.rstrip('.')}'" for line in fitting)
    entry.remark = f"This takes back {'part of ' * partly}{taken}." if fitting else _NOTHING_TAKEN
    if fitting:
        revision.unsure |= not quoted and bool(
            partly or fitting[1:] or entry.parsed.doubtful or "NUMBER" in entry.parsed.cues
        )
    else:
        may_be_an_order = bool(names & NOT_PLACES and names - NOT_PLACES)  # "Drop the tank in Dallas"
        revision.unsure |= may_be_an_order or any(names & revision.names(line) or not names for line in revision.lines)
    return bool(fitting)


def _is_named(instruction: Instruction, names: frozenset[str]) -> bool:
    """Whether it is an attack or a placing that these names take back whole."""
    if isinstance(instruction, Placing):
        return instruction.at in names and {kind for kind, _ in instruction.party} <= names
    if not (isinstance(instruction, Journey) and instruction.verb == "MOVE"):
        return False
    return not names & set(KINDS) or {kind for kind, _ in instruction.party} <= names


def _take_back_all(revision: Revision, entry: Entry, sort: _Sort, spared: _Sort) -> bool:
    """As in "cancel all my attacks", or "scrap everything but keep the placements"."""
    for line in list(revision.lines):
        rest = [order for order in line.orders if isinstance(order, spared) or not isinstance(order, sort)]
        if rest != line.orders or (sort is object and not line.orders):
            revision.leave_out(line, rest=rest)
    entry.remark = ""
    return True


def keep_home(revision: Revision) -> None:
    """To say that units stay takes back their earlier moves."""
    for entry in revision.new:  # "Keep the bombers at home", where one order moves any
        kinds = revision.names(entry) if "STAY" in entry.parsed.cues and not (entry.instructions or entry.fault) else ()
        moving = [
            (line, order)
            for line in revision.lines
            for order in line.orders
            if not line.line and isinstance(order, Move) and kinds and {*kinds} <= {*order.units, *order.every}
        ]
        for line, move in moving if len(moving) == 1 else ():
            left = without_kinds(move, frozenset(kinds))
            revision.leave_out(
                line, rest=[part for order in line.orders for part in (left if order is move else [order])]
            )
    said = [(entry, each) for entry in revision.new for each in entry.instructions if isinstance(each, Stay)]
    for stay in (stay for entry, stay in said if entry.fault or stay.party == EVERYTHING):
        units = tuple(kind for kind, number in stay.party for _ in range(number))
        staying = Move(units, (stay.at,), every=tuple(kind for kind, number in stay.party if number < 1))
        for line in [line for line in revision.lines if line.line is None and not line.fault]:
            if (rest := without_units_of(line.orders, [staying])) != line.orders:
                revision.leave_out(line, rest=rest)


def _sort_in(revision: Revision, text: str) -> _Sort | None:
    cues = {
        terminal for word in revision.vocabulary.words(text) if not word.is_a("CANCEL") for terminal in word.terminals
    }
    return next((sort for words, sort in _SORTS if words & cues), None)


def _less(
    revision: Revision, order: Order, names: frozenset[str], spared: frozenset[str], counted: Units
) -> list[Order]:
    """What is left of an order without the part that has these names, unless it has those that are `spared`."""
    of_order = names_in(revision.vocabulary, str(order))
    if not covers(of_order, names):
        return [order]
    if spared and covers(of_order, spared | (names - NOT_PLACES)):
        return without_kinds(order, frozenset(KINDS) - spared) if spared & set(KINDS) else [order]
    if isinstance(order, Strike) and names - NOT_PLACES:
        return without_targets(order, names)
    if counted and isinstance(order, Movement | Place) and Counter(counted) < Counter(order.units):
        return [replace(order, units=without(order.units, counted))]  # "Keep one mech out of the attack"
    return without_kinds(order, names) if names & NOT_PLACES else []
