"""Giving each line of a block its orders, or its fault."""

from collections.abc import Sequence

from judge.core.words import join
from judge.games.usa.parse import sentences
from judge.games.usa.parse.blocks import Entry, names_in
from judge.games.usa.parse.completion import complete, phase
from judge.games.usa.parse.context import Context
from judge.games.usa.parse.lexer import Vocabulary
from judge.games.usa.parse.reading import read_line
from judge.games.usa.parse.retries import other_readings
from judge.games.usa.parse.statements import EVERYTHING, Instruction, Journey, Placing, Sentence, Stay, Unreadable
from judge.games.usa.rules import ahead
from judge.games.usa.rules.orders import Regroup, Slot, Split
from judge.games.usa.rules.sequence import WHOLE_BLOCK
from judge.games.usa.rules.units import AIRCRAFT
from judge.games.usa.state import State

_MOST_TRIED = 600  # lines, in choosing among the parts of states
_MOST_RETRIED = 400  # lines, in trying other readings


def check(vocabulary: Vocabulary, state: State, slot: Slot, lines: Sequence[Entry]) -> None:
    vague = [entry for entry in lines if entry.line and entry.parsed.choices]
    if sum(len(entry.parsed.choices) for entry in vague) * len(lines) <= _MOST_TRIED:
        for entry in vague:
            _choose(vocabulary, state, slot, entry, lines)
    _check(vocabulary, state, slot, lines)
    tries = 0
    for entry in lines:
        if entry.fault and not entry.retried and tries * len(lines) < _MOST_RETRIED:
            tries += _retry(vocabulary, state, slot, entry, lines)


def _retry(vocabulary: Vocabulary, state: State, slot: Slot, entry: Entry, lines: Sequence[Entry]) -> int:
    """Take the first other reading that is legal, if there is one. Returns how many were tried."""
    entry.retried, tries, was = True, 0, (entry.parsed, entry.unreadable)
    for parsed in other_readings(vocabulary, entry.parsed, entry.label):
        entry.parsed, entry.unreadable, tries = parsed, parsed.fault, tries + 1
        _check(vocabulary, state, slot, lines)
        if entry.orders and not entry.fault:
            return tries
    if tries:
        entry.parsed, entry.unreadable = was
        _check(vocabulary, state, slot, lines)
    return tries


def _choose(vocabulary: Vocabulary, state: State, slot: Slot, entry: Entry, lines: Sequence[Entry]) -> None:
    """Read "the Idaho tank" as the one part of Idaho that makes the line legal, if there is just one."""
    sound = []
    for text in entry.parsed.choices:
        tried = Entry(None, read_line(vocabulary, text, entry.label), entry.label)
        _check(vocabulary, state, slot, [tried if each is entry else each for each in lines])
        sound += [tried.parsed] * bool(tried.orders and not tried.fault)
    if len(sound) == 1:
        entry.parsed, entry.unreadable = sound[0]._replace(doubtful=True), ""
    else:
        entry.parsed = entry.parsed._replace(choices=())


def _check(vocabulary: Vocabulary, state: State, slot: Slot, lines: Sequence[Entry]) -> None:
    board = vocabulary.board
    if not lines:
        return
    context = Context(ahead.as_if_open(board, state, slot, ()).turn(board, slot.power), slot.continued)
    for above, entry in zip([None, *lines], lines, strict=False):
        if entry.follows and entry.follows is not above and entry.follows in lines and entry.follows.instructions:
            context.latest = entry.follows.instructions  # what "the other" speaks of, wherever mending has put it
        _interpret(context, entry)
    entries = [entry for entry in lines if not entry.fault]
    placed = (each for entry in entries for each in entry.instructions if isinstance(each, Placing))
    expected = [kind for each in placed for kind, number in each.party for _ in range(max(number, 1))]
    turn = ahead.as_if_open(board, state, slot, expected).turn(board, slot.power)
    for entry, completed in zip(entries, complete(turn, [entry.instructions for entry in entries]), strict=True):
        entry.orders, entry.fault, entry.sure = completed.orders, completed.fault, entry.sure and completed.sure
        entry.aside = "".join(
            f" The other way is {'-'.join(way)}: for that, reply 'via {way[1]}'." for way in completed.other_ways[:3]
        )
    if any(Split() in entry.orders for entry in entries):
        _put_off_regroups(entries)
    owners = [(entry, order) for entry in entries if not entry.fault for order in entry.orders]
    found = ahead.certain_faults(board, state, slot, tuple(order for _, order in owners))
    for index, fault in sorted(found.items(), reverse=True):
        if index != WHOLE_BLOCK:
            entry, order = owners[index]
            entry.fault = str(fault)
            entry.illegal.append(order)
    for entry in lines:
        remark(entry)


def _put_off_regroups(entries: Sequence[Entry]) -> None:
    """A turn in plain words is not refused for saying too early what is to follow its SPLIT (13.4)."""
    for entry in entries:
        later = [order for order in entry.orders if isinstance(order, Regroup)]
        if later and not entry.is_in_codes:
            entry.orders, entry.sure = [order for order in entry.orders if order not in later], False
            entry.aside += f" Left out, to be sent once you have seen the battles: {'; '.join(map(str, later))}."


def _interpret(context: Context, entry: Entry) -> None:
    entry.instructions = [each for each in entry.parsed.statements if isinstance(each, Instruction)]
    entry.orders, entry.fault, entry.sure = [], entry.unreadable, not entry.parsed.doubtful
    entry.illegal, entry.aside = [], ""
    if isinstance(entry.said, Sentence) and not entry.fault:
        try:
            entry.instructions = sentences.read(context, entry.said, entry.replaces)
        except Unreadable as fault:
            entry.fault = str(fault)
        entry.sure &= context.sure


def remark(entry: Entry) -> None:
    unknown = join(f"'{word[:30]}'" for word in entry.parsed.unknown[:4])
    stays = any(isinstance(each, Stay) for each in entry.instructions)
    meaning = entry.spelled or ("an order to stay" if stays else "no move")
    reading = f"Read as {meaning}{f', passing over {unknown}' * bool(unknown)}."
    plain = entry.is_in_codes or not (entry.orders or unknown or stays)
    entry.remark = (("" if plain else reading) + entry.aside).strip()


def excuse_dependents(vocabulary: Vocabulary, lines: Sequence[Entry]) -> None:
    """A line is not blamed for the want of what another faulty line would have placed, or flown there."""
    faulty = [entry for entry in lines if entry.fault]
    for entry in faulty:
        if any(other.fault and _depends(vocabulary, entry, other) for other in faulty if other is not entry):
            entry.fault, entry.orders = "", []
            entry.remark = "This is kept, and will be checked once the other lines are mended."


def _depends(vocabulary: Vocabulary, entry: Entry, other: Entry) -> bool:
    names = names_in(vocabulary, other.parsed.text)
    if other.parsed.cues & {"ALL", "AIRCRAFT"}:
        names |= set(AIRCRAFT)
    earliest = min(map(phase, other.instructions), default=None)
    for each in entry.instructions:
        if not isinstance(each, Journey | Placing) or (earliest is not None and earliest >= phase(each)):
            continue
        kinds = {kind for kind, _ in each.party}
        if isinstance(each, Placing):
            if phase(each) > phase(Placing((), "")) and (each.party == EVERYTHING or kinds & names):  # "the rest"
                return True
        elif (
            kinds & names
            and each.origin in ("", *names)
            and (earliest is not None or each.verb != "MOVE" or _places(other))
        ):
            return True
    return False


def _places(entry: Entry) -> bool:
    """Whether a line that was not read may have been meant to place units."""
    return not entry.parsed.cues & {"MOVE", "ATTACK", "FROM"}
