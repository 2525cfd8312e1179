"""Changing a draft, or a refused block, with the lines of a later mail (12.4).

The new lines always stand. Each takes the place of an earlier line that it mends or repeats, or else is added. An
earlier line that is then at fault is left out, and never refuses the mail. Whatever is left out without the player's
saying so is named in the reply, and GO waits until that has been seen.

Lines are compared by the territories and types of unit that they name, which works also for one that was not read.
"""

from collections.abc import Sequence
from itertools import pairwise

from judge.games.usa.parse.blocks import Entry, TypedBlock, reread
from judge.games.usa.parse.mending.answers import take_as_answer
from judge.games.usa.parse.mending.cancelling import keep_home, take_back
from judge.games.usa.parse.mending.conflicts import give_way, wait_for_room
from judge.games.usa.parse.mending.exchanging import exchange
from judge.games.usa.parse.mending.redirecting import redirect
from judge.games.usa.parse.mending.replacing import (
    CHANGES,
    is_purchase,
    mended_by,
    refers_back,
    repeats,
    skip_remarks,
    skip_repeats,
    take,
    undo_failed_changes,
)
from judge.games.usa.parse.mending.revision import Revision
from judge.games.usa.parse.statements import Cancel, Control
from judge.games.usa.state import KeptLine


def keep(block: TypedBlock) -> tuple[KeptLine, ...]:
    return tuple(
        KeptLine(entry.label, entry.parsed.text, bool(entry.fault), entry.parsed.guess, entry.spelled)
        for entry in block.order_lines()
        if not entry.is_failed_answer
    )


def revise(revision: Revision, earlier: Sequence[KeptLine], is_draft: bool) -> None:
    """Put the earlier lines that still stand into the revision's block."""
    old = [reread(revision.vocabulary, line) for line in earlier]
    revision.check(revision.new)
    revision.check(old)
    revision.refused = [entry for entry, line in zip(old, earlier, strict=True) if line.refused]
    answers = [
        each for each in revision.new if not revision.block.heading or (each.fault and "VIA" in each.parsed.cues)
    ]
    answered = [entry for entry in answers if take_as_answer(revision, entry, old)]
    if any(line.refused for line in earlier):
        revision.check([entry for entry in revision.new if entry not in answered])
    revision.merged = bool(old) and (bool(answered) or not _is_whole(revision, old, is_draft))
    if is_draft and not revision.merged:
        revision.superseded = [
            line
            for line in old
            if line not in revision.left_out and not any(repeats(entry, line) for entry in revision.new)
        ]
    alone = {entry: entry.orders for entry in revision.new}
    revision.lines, revision.refused = (old, revision.refused) if revision.merged else ([], [])
    cancels = [
        entry for entry in revision.block.cancels() if not take_back(revision, entry)
    ]  # of earlier lines, if any fit
    revision.refused = [line for line in revision.refused if line in revision.lines]
    for above, entry in pairwise(revision.block.entries):
        if isinstance(above.said, Cancel) and len(above.replaces) == 1 and refers_back(entry):
            entry.replaces = above.replaces  # "Call off Dallas, and send that bomber to Houston"
    for entry in revision.new:
        if entry not in answered and not (exchange(revision, entry) or redirect(revision, entry)):
            take(revision, entry, is_draft)
    if revision.block.saying(Control.DROP):
        revision.lines = [line for line in revision.lines if line not in revision.refused or is_purchase(line)]
    for entry in revision.new if revision.merged else ():
        entry.retried = False  # what "the Idaho bombers" are may show only beside the earlier lines
    if revision.merged or revision.block.cancels() or len(revision.lines) != len(revision.new):
        revision.check(revision.lines)
        undo_failed_changes(revision)
        skip_repeats(revision, alone)
        skip_remarks(revision)
        for entry in cancels:
            take_back(revision, entry)
        keep_home(revision)
        give_way(revision)
    wait_for_room(revision)
    others = [entry for entry in revision.block.entries if entry not in revision.new]
    revision.block.entries = revision.lines + others


def _is_whole(revision: Revision, old: Sequence[Entry], is_draft: bool) -> bool:
    """Whether the mail's lines are a whole block, to stand in place of the earlier ones."""
    block, sound = revision.block, [entry for entry in old if entry not in revision.refused]
    amending = [entry for entry in revision.new if entry.parsed.cues & {"ALSO", *CHANGES}]
    repeated = [line for line in sound if any(repeats(entry, line) for entry in revision.new if entry not in amending)]
    if block.saying(Control.PASS):
        return True
    if block.heading:
        only_mends = (
            sound and not repeated and all(mended_by(revision, entry) or entry in amending for entry in revision.new)
        )
        revision.unsure = bool(only_mends and revision.new)
        return not (only_mends and revision.new) and bool(revision.new or not block.cancels())
    if block.saying(Control.DROP):
        return False
    coded = is_draft and bool(revision.new) and all(entry.is_in_codes for entry in revision.new) and not block.cancels()
    most = 2 * len(repeated) > len(sound) and not (is_draft and (block.cancels() or (amending and not repeated[1:])))
    whole = most or (
        coded and not any(entry.fault for entry in revision.new) and bool(repeated or not block.saying(Control.GO))
    )
    for line in sound if whole and not (coded and most) else ():
        if line not in repeated and not any(revision.names(line) <= revision.names(entry) for entry in revision.new):
            revision.note(line)
    return whole
