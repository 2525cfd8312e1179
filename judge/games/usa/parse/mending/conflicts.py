"""Making earlier lines yield to the new ones."""

from judge.games.usa.parse.mending.order_parts import without_units_of
from judge.games.usa.parse.mending.replacing import is_purchase
from judge.games.usa.parse.mending.revision import Revision
from judge.games.usa.parse.statements import Control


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
