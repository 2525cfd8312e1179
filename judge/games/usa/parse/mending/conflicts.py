"""Making earlier lines yield to the new ones."""

from judge.games.usa.parse.mending.order_parts import without_units_of
from judge.games.usa.parse.mending.replacing import is_purchase
from judge.games.usa.parse.mending.revision import Revision
from judge.games.usa.parse.statements import Control
from judge.games.usa.rules.orders import Move

_MOST_PUT_OFF = 3  # lines of one block


def give_way(revision: Revision) -> None:
    """Leave out the earlier lines that are at fault, or that have the units which a new line needs."""
    revision.check(revision.lines)
    blocked = [line for line in revision.lines if line.line and line.fault and not line.unreadable]
    blocked = [line for line in blocked if line not in revision.mends and "ALSO" not in line.parsed.cues]
    was = {line: line.orders for line in revision.lines}
    if blocked and revision.merged:
        revision.check(first := blocked + [line for line in revision.lines if line not in blocked])
        if all(line.fault for line in blocked):
            revision.check(revision.lines)
        else:
            revision.lines, revision.unsure = first, True
    for line in [line for line in revision.lines if line.fault and not line.line and line not in revision.refused]:
        rest = without_units_of(was[line], [each for new in blocked if not new.fault for each in new.orders])
        if rest != was[line]:
            revision.leave_out(line, rest=rest)
    revision.check(revision.lines)
    if any(line.fault for line in revision.lines if line.line):
        return
    while failed := [line for line in revision.lines if line.fault and not line.line]:
        if any(is_purchase(line) for line in failed) and not revision.block.saying(Control.DROP):
            return  # what was bought is still to be placed
        for line in failed:
            revision.leave_out(line, "" if line in revision.refused else line.fault)
        revision.check(revision.lines)
    revision.unsure |= any(line in revision.lines and not is_purchase(line) for line in revision.refused)


def wait_for_room(revision: Revision) -> None:
    """A move in plain words that is legal only after the others, which clear its way, is put after them (5.1)."""
    faulty = [line for line in revision.lines if line.fault]
    for line in [line for line in faulty if any(isinstance(order, Move) for order in line.illegal)][:_MOST_PUT_OFF]:
        later = [*(each for each in revision.lines if each is not line), line]
        revision.check(later)
        if not (line.fault or line.is_in_codes) and all(each in faulty for each in later if each.fault):
            revision.lines, revision.unsure = later, True
            line.remark = f"{line.remark} It comes after your other moves, which make room for it.".strip()
        else:
            revision.check(revision.lines)
