"""Finding the earlier line that a new one repeats, mends or changes, and what is left of it."""

import re
from collections.abc import Mapping, Sequence

from judge.core.names import fold, similar
from judge.core.words import join
from judge.games.usa.parse.blocks import Entry, names_in, reread
from judge.games.usa.parse.mending.order_parts import (
    NOT_PLACES,
    course,
    covers,
    effects,
    without_kinds,
    without_targets,
    without_units_of,
)
from judge.games.usa.parse.mending.revision import TAKEN_BACK, Revision, what_remains
from judge.games.usa.parse.statements import LASER, TOWER, VERBS, Control, Journey, Placing, Sentence, Stay
from judge.games.usa.rules.orders import Move, Movement, Order, Place, Regroup, StandingOrder, Strike
from judge.games.usa.rules.units import AIRCRAFT, KINDS, without
from judge.games.usa.state import KeptLine

_ALIKE = 0.75  # of two lines' texts
_BACK = re.compile(r"\b(?:that|those|it|them|they)\b", re.IGNORECASE)
_AFTER_COMBAT = frozenset({"LAND", "RETURN", "REGROUP"})
CHANGES = frozenset({"INSTEAD", "INSTEAD_OF"})


def take(revision: Revision, entry: Entry, is_draft: bool) -> None:
    """Put a new line in the place of the one that it repeats, mends or changes, or else at the end."""
    rest: list[Entry] = []
    adds, names = "ALSO" in entry.parsed.cues and "instead" not in entry.parsed.text.lower(), revision.names(entry)
    sound = [line for line in revision.lines if line.line is None and line not in revision.refused and not adds]
    replaced = next((line for line in sound if repeats(entry, line)), None)
    changed, mended = None if entry.replaces else _changed_by(revision, entry, sound), mended_by(revision, entry)
    if changed and mended and mended.parsed.cues & CHANGES and entry.parsed.cues & CHANGES:  # a second try at a change
        revision.refused.remove(mended)
        revision.lines.remove(mended)
        mended = None
    if (
        mended
        and entry.parsed.cues & CHANGES
        and refers_back(entry)
        and not names & revision.names(mended) - NOT_PLACES
    ):
        changed, entry.replaces = None, mended.instructions  # "Send that helicopter to Dallas instead"
    if (
        not replaced
        and mended
        and not (changed and len(revision.names(changed) & names) > len(revision.names(mended) & names))
    ):
        if (
            entry.fault
            and not entry.instructions
            and revision.names(mended) - names - NOT_PLACES
            and not _is_alike(entry, mended)
        ):
            entry.is_failed_answer = True
            revision.lines.append(entry)
            return
        replaced = mended
        revision.refused.remove(replaced)
        revision.mends.append(entry)
        if replaced.label and not entry.label and not entry.fault:
            entry.read_again(revision.vocabulary, replaced.label)
        rest = _rest_of(revision, replaced, entry, replaced.illegal)
    elif not replaced and (replaced := changed):
        likest = max(replaced.orders, key=lambda order: len(names & names_in(revision.vocabulary, str(order))))
        rest = _rest_of(revision, replaced, entry, [likest])
        after = effects([*entry.orders, *(order for line in rest for order in line.orders)])
        if effects(replaced.orders) != after and (rest or not _is_plain_change(entry, replaced)):
            revision.note(replaced, what_remains([line.parsed.text for line in rest]))
        revision.changes[entry] = replaced, rest
        entry.replaces = replaced.instructions if entry.parsed.cues & {"ONLY", "REDIRECT", *CHANGES} else []
        replaced.fault, replaced.remark = "", TAKEN_BACK
    elif not replaced and "INSTEAD_OF" in entry.parsed.cues:
        entry.unreadable = entry.fault = "None of your orders is like one that this could replace (rule 12.4)."
    elif not replaced and revision.merged and not adds and not _is_standing_wish(entry):
        # Or was it meant as the whole turn?
        if is_draft and "INTENT" in entry.parsed.cues and len(revision.block.entries) == 1:
            entry.unreadable = entry.fault = "If this is an order to add to your draft, begin it with 'Also'."
        part_of_a_mend = any(names & revision.names(each) - NOT_PLACES for each in revision.mends)
        revision.unsure |= (
            (is_draft and not _adds_regroups(revision, entry))
            or "INSTEAD" in entry.parsed.cues
            or (bool(revision.mends) and not part_of_a_mend)
        )
    revision.lines = [
        line for line in revision.lines if line is replaced or not (line in sound and repeats(entry, line))
    ]
    at = revision.lines.index(replaced) if replaced else len(revision.lines)
    revision.lines[at : at + 1] = [*rest, entry]


def _is_plain_change(entry: Entry, line: Entry) -> bool:
    """Whether "instead" changes only the number in an earlier mail's order, or only its goal. Then nothing is lost."""
    if line.line or not entry.parsed.cues & CHANGES or not len(entry.orders) == len(line.orders) == 1:
        return False
    [new], [old] = entry.orders, line.orders
    if not (isinstance(new, Movement) and isinstance(old, Movement) and type(new) is type(old)):
        return False
    same_kinds = {*new.units, *new.every} == {*old.units, *old.every}
    same_units = (new.units, new.every) == (old.units, old.every) and "THE" in entry.parsed.cues
    return new.path[0] == old.path[0] and (same_units or (same_kinds and new.path[-1] == old.path[-1]))


def mended_by(revision: Revision, entry: Entry) -> Entry | None:
    """The likest refused line that has a territory in common with it, or failing that a type of unit."""

    def likeness(line: Entry, new: Entry = entry) -> tuple[int, int]:
        if is_purchase(line) != is_purchase(new):
            return 0, 0
        shared = revision.names(new) & revision.names(line)
        akin = new.parsed.verb == line.parsed.verb or "INSTEAD" in new.parsed.cues
        return _is_alike(new, line) + bool(shared - NOT_PLACES or (shared and akin)), len(shared)

    line = max(revision.refused, key=likeness, default=None)
    later = revision.new[revision.new.index(entry) + 1 :]
    return line if line and (1, 0) <= likeness(line) >= max(likeness(line, new) for new in [entry, *later]) else None


def _changed_by(revision: Revision, entry: Entry, sound: Sequence[Entry]) -> Entry | None:
    """The line that sends these units the same way; or with "instead", the likest of its sort."""
    names, sorts = revision.names(entry), {*map(type, entry.orders)}
    if entry.instructions and all(isinstance(each, Stay) for each in entry.instructions):
        return None  # `keep_home` takes out just those units
    if entry.parsed.cues & {"ONLY", "REDIRECT"} and not entry.parsed.cues & CHANGES:
        # "Send just one bomber to Portland", or "switch the bombers to Seattle"
        wanted = names if "ONLY" in entry.parsed.cues else names & NOT_PLACES
        moves = [line for line in sound if any(isinstance(order, Move) for order in line.orders)]
        fits = [line for line in moves if names & NOT_PLACES and wanted <= revision.names(line)]
        if len(fits) == 1 and Place not in sorts:
            return fits[0]
    if not entry.parsed.cues & CHANGES or ("ALSO" in entry.parsed.cues and not sound):
        new = {*map(course, entry.orders)}
        alike = (
            (line, order)
            for line in sound
            for order in line.orders
            if course(order) in new or _lands_elsewhere(entry, names, order)
        )
        return next(
            (line for line, order in alike if names_in(revision.vocabulary, str(order)) & NOT_PLACES <= names), None
        )
    fitting = [line for line in revision.lines if line not in revision.refused and line.orders]
    sorts = _sorts_meant(entry) if entry.fault else sorts
    sorts |= {Regroup} if Move in sorts and "INSTEAD_OF" in entry.parsed.cues else set()  # "... instead of regrouping"
    fitting = [line for line in fitting if not sorts or sorts & {*map(type, line.orders)}]
    fitting = [line for line in fitting if _may_have_its_units(revision, entry, line)]
    sites = {each.at for each in entry.instructions if isinstance(each, Placing) and "THE" not in entry.parsed.cues}
    there = [line for line in fitting if line is not entry and sites & {*map(course, line.orders)}]
    if there and "INSTEAD_OF" not in entry.parsed.cues and not revision.slot.round:  # "2 tanks in Dallas instead"
        return there[-1]
    line = max(reversed(fitting), key=lambda line: len(names & revision.names(line)), default=None)
    return line if line and len(names & revision.names(line)) >= max(1, min(2, len(names) - 1)) else None


def _may_have_its_units(revision: Revision, entry: Entry, line: Entry) -> bool:
    """False if a new move is for other units than an earlier one, and does not say that they take their place."""
    journeys = [each for each in entry.instructions if isinstance(each, Journey)]
    moves = [order for order in line.orders if isinstance(order, Movement)]
    kinds, origins = {kind for each in journeys for kind, _ in each.party}, {each.origin for each in journeys} - {""}
    if not (journeys and moves) or (revision.names(entry) & set(KINDS)) - kinds:
        return True
    places = {code for move in moves for code in (move.path[0], move.path[-1])}
    others_are_named = "INSTEAD_OF" in entry.parsed.cues and len(revision.names(entry) - NOT_PLACES) > 2
    same_kind = any(kinds & {*move.units, *move.every} for move in moves)
    return same_kind and (not origins or others_are_named or bool(origins & places))


def _sorts_meant(entry: Entry) -> set[type]:
    """Those of a line that is at fault without the rest of its block, as far as its verb tells."""
    if not any(isinstance(each, Journey) for each in entry.instructions):
        return set()
    cues = entry.parsed.cues
    return {Move} if "ATTACK" in cues else {Regroup} if cues & _AFTER_COMBAT else set()


def _rest_of(revision: Revision, line: Entry, entry: Entry, in_question: Sequence[Order]) -> list[Entry]:
    """The orders of a line that `entry` leaves alone. If the line was not read, they can only be noted."""
    if line.parsed.guess:
        revision.check([guessed := reread(revision.vocabulary, KeptLine(line.label, line.parsed.guess, True))])
        misspelt = revision.names(guessed) - names_in(revision.vocabulary, line.parsed.text)
        orders = guessed.orders
        in_question = [order for order in orders if misspelt & names_in(revision.vocabulary, str(order))]
    else:
        orders = line.orders
    said, names = frozenset().union(*map(revision.names, revision.new)), revision.names(entry)
    courses = {course(order) for each in revision.new for order in each.orders}
    kinds, only = names & set(KINDS), "ONLY" in entry.parsed.cues
    about_it = [each for each in revision.new if each is entry or _may_be_about(revision, each, line, entry)]
    replaced = frozenset().union(*map(revision.names, about_it))
    rest: list[Order] = []
    for order in orders:
        of_order = names_in(revision.vocabulary, str(order))
        ends = {order.path[0], order.path[-1]} if isinstance(order, Movement) else of_order - NOT_PLACES
        if isinstance(order, Strike):
            rest += without_targets(order, said) if order.targets[1:] and not only else []
        elif course(order) in courses or (not entry.orders and ends <= names):
            recounts = entry.parsed.cues & CHANGES and kinds and kinds <= of_order and not only
            rest += without_kinds(order, replaced) if recounts else []
        elif order in in_question and entry.parsed.cues >= {"NUMBER", "OF", "INSTEAD"}:
            rest += _without_some(order, entry)  # "Send one of the tanks to Dallas instead"
        elif order in in_question:
            rest += (
                without_kinds(order, replaced)
                if kinds and not only and (orders[1:] or covers(of_order, kinds | ends))
                else []
            )
        else:
            rest.append(order)
    before = revision.names(line) - {TOWER, LASER, "split"}
    missing = before.difference(said, *(names_in(revision.vocabulary, str(order)) for order in rest))
    if orders and len(missing - NOT_PLACES) <= len(names - before - NOT_PLACES):  # one place was put for another
        missing &= NOT_PLACES
    if entry.orders and all(isinstance(order, Strike) for order in entry.orders):  # any units named were targets
        missing -= NOT_PLACES
    if missing and not (revision.block.saying(Control.DROP) or (only and orders)):
        revision.note(line, f"Your new line takes its place, and says nothing of {join(sorted(missing), 'or')}.")
    revision.unsure |= bool(rest)
    lines = [revision.entry_of(order) for order in rest]
    for each, order in zip(lines, rest, strict=True):
        each.orders = [order]
    return lines


def _may_be_about(revision: Revision, entry: Entry, line: Entry, change: Entry) -> bool:
    """False if a new line names only other places than the earlier one, or is a landing beside a `change` of a move."""
    places = revision.names(entry) - NOT_PLACES
    only_lands = entry.parsed.cues & _AFTER_COMBAT and not change.parsed.cues & _AFTER_COMBAT
    return not only_lands and (not places or bool(places & revision.names(line)))


def _without_some(order: Order, entry: Entry) -> list[Order]:
    if not isinstance(order, Place):
        return without_units_of([order], entry.orders)
    placed = (troop for each in entry.instructions if isinstance(each, Placing) for troop in each.party)
    left = without(order.units, (kind for kind, number in placed for _ in range(number)))
    return [Place(left, order.at)] * bool(left)


def undo_failed_changes(revision: Revision) -> None:
    """A line that is itself refused takes no sound one away."""
    idle = [
        entry
        for entry in revision.changes
        if not (entry.orders or any(isinstance(each, Stay) for each in entry.instructions))
    ]
    failed = [entry for entry in revision.changes if (entry.fault or entry in idle) and entry in revision.lines]
    for entry in failed:
        line, rest = revision.changes[entry]
        revision.lines = [each for each in revision.lines if each not in rest]
        revision.lines.insert(revision.lines.index(entry), line)
        revision.left_out.pop(line, None)
        entry.unreadable = entry.fault or "Say which units, and where they go (rule 13.2)."
    if failed:
        revision.check(revision.lines)


def skip_repeats(revision: Revision, alone: Mapping[Entry, Sequence[Order]]) -> None:
    """ "The bomber attacks too" is no fault where the draft already has that. `alone`: each new line's orders."""
    earlier = effects([order for line in revision.lines if not (line.line or line.fault) for order in line.orders])
    ways = {order.path for line in revision.lines if not line.line for order in line.orders if type(order) is Move}
    for entry in [each for each in revision.lines if each.fault and alone.get(each)]:
        other_way = any(type(order) is Move and order.path[2:] and order.path not in ways for order in alone[entry])
        if other_way or not effects(alone[entry]) <= earlier:
            continue
        revision.lines.remove(entry)
        revision.check(revision.lines)
        entry.fault, entry.remark = "", "Your orders have that already."


def skip_remarks(revision: Revision) -> None:
    """ "No, I meant the one in Dallas" is no fault beside the order that it explains."""
    sound = [revision.names(line) for line in revision.lines if line.line and line.orders and not line.fault]
    for entry in [each for each in revision.lines if each.line and each.fault]:
        names = revision.names(entry)
        if len(names) == 1 and not entry.parsed.cues & {*VERBS, "TO", "VIA"} and any(names < each for each in sound):
            revision.lines.remove(entry)
            revision.check(revision.lines)
            entry.fault, entry.remark, revision.unsure = "", "Read as a remark.", True


def refers_back(entry: Entry) -> bool:
    return isinstance(entry.said, Sentence) and bool(_BACK.search(entry.parsed.text))


def repeats(entry: Entry, line: Entry) -> bool:
    return fold(entry.parsed.text) == fold(line.parsed.text) or bool(line.orders and {*line.orders} <= {*entry.orders})


def is_purchase(entry: Entry) -> bool:
    """Whether it is a purchase that names no place."""
    return "BUY" in entry.parsed.cues and not entry.parsed.cues & {"TERRITORY", "_ZONE"}


def _lands_elsewhere(entry: Entry, names: frozenset[str], order: Order) -> bool:
    """ "Land the Dallas helicopter in Denver" is no fallback for the landing that the draft has."""
    return (
        isinstance(order, Regroup)
        and entry.parsed.cues >= {"LAND", "THE"}
        and {*order.units, *order.every} <= set(AIRCRAFT)
        and order.path[0] in names
    )


def _adds_regroups(revision: Revision, entry: Entry) -> bool:
    """Whether it only regroups, from where no earlier line does. Nobody means that as a whole new turn."""
    earlier = [order for line in revision.lines if not line.line for order in line.orders]
    origins = {order.path[0] for order in earlier if isinstance(order, Regroup)}
    return bool(entry.orders) and all(
        isinstance(each, Regroup) and each.path[0] not in origins for each in entry.orders
    )


def _is_standing_wish(entry: Entry) -> bool:
    return isinstance(entry.said, StandingOrder) and not entry.is_in_codes


def _is_alike(entry: Entry, line: Entry) -> bool:
    return bool(similar(entry.parsed.text.upper(), [line.parsed.text.upper()], _ALIKE))
