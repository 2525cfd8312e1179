"""Giving each line of a block its orders, or its fault."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from judge.core.names import fold
from judge.core.words import join
from judge.games.usa.parse import sentences
from judge.games.usa.parse.blocks import Entry, names_in
from judge.games.usa.parse.completion import complete, phase
from judge.games.usa.parse.context import Context
from judge.games.usa.parse.lexer import Vocabulary
from judge.games.usa.parse.reading import ParsedLine
from judge.games.usa.parse.retries import other_readings, spelt_out
from judge.games.usa.parse.statements import EVERYTHING, Instruction, Journey, Placing, Sentence, Stay, Unreadable
from judge.games.usa.rules import ahead
from judge.games.usa.rules.orders import ATTACK, DEFEND, Losses, Regroup, Slot, Split
from judge.games.usa.rules.sequence import WHOLE_BLOCK
from judge.games.usa.rules.standing_orders import Standing
from judge.games.usa.rules.units import AIRCRAFT
from judge.games.usa.state import State

_MOST_TRIED = 600  # lines, in trying other readings of the faulty ones
_NO_KEEPLAND = "Unless you add KEEPLAND, your last land unit may die before your aircraft, which take no ground."
_MOST_SPELLINGS = 16  # of one line


def check(vocabulary: Vocabulary, state: State, slot: Slot, lines: Sequence[Entry]) -> None:
    """A faulty line takes another reading, if one is legal. It is then doubtful, so GO waits until it has been seen."""
    recheck, tries = partial(_check, vocabulary, state, slot, lines), 0
    recheck()
    for entry in lines:
        if entry.fault and not entry.retried and tries * len(lines) < _MOST_TRIED:
            entry.retried = True
            tries += _retry(vocabulary, entry, recheck)


def _retry(vocabulary: Vocabulary, entry: Entry, recheck: Callable[[], None]) -> int:
    """Returns how many readings were tried."""
    typed, unreadable = entry.parsed, entry.unreadable
    faults: list[str] = []

    def is_legal(parsed: ParsedLine) -> bool:
        entry.parsed, entry.unreadable = parsed._replace(text=typed.text, doubtful=True), parsed.fault
        recheck()
        faults.append(entry.fault)
        return bool(entry.orders) and not entry.fault

    spellings = list(islice(spelt_out(vocabulary, typed, entry.label), _MOST_SPELLINGS + 1))
    by_orders = {}  # two spellings that give the same orders are one reading
    for each in spellings[:_MOST_SPELLINGS]:
        if each is not typed and is_legal(each):
            by_orders[entry.spelled] = each
    legal = list(by_orders.values())
    if len(legal) == 1 and len(spellings) <= _MOST_SPELLINGS:  # "the Idaho tank", if only one part of Idaho fits
        is_legal(legal[0])
        return len(faults)
    if len(spellings) == 1 and typed.is_misspelt and faults[0]:
        unreadable = f"{unreadable} Even so: {faults[0]}"
    others = other_readings(vocabulary, typed if spellings[1:] else spellings[0], entry.label) if not legal else ()
    if not any(map(is_legal, others)) and faults:
        entry.parsed, entry.unreadable = typed, unreadable
        recheck()
    return len(faults)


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
    keep_types_of_losses(state.standing_of(slot.power), entries)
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


def keep_types_of_losses(standing: Standing, entries: Sequence[Entry]) -> None:
    """ "Also keep a land unit alive" adds KEEPLAND to the order of losses, where the coded line would replace it."""
    for entry in entries:
        for at, order in enumerate(entry.orders):
            if isinstance(order, Losses) and order.keep_land and not (order.kinds or entry.is_in_codes):
                given = (each for each in standing.losses if (each.role, each.at) == (order.role or ATTACK, order.at))
                entry.orders[at] = replace(order, kinds=next((each.kinds for each in given), ()))
        standing = standing.updated(entry.orders)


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
    meaning = entry.spelled or ("an order to stay" if stays else "no order of your own")
    reading = f"Read as {meaning}{f', passing over {unknown}' * bool(unknown)}."
    as_typed = entry.line is None or fold(entry.parsed.text) in fold(entry.line.text)
    plain = (entry.is_in_codes and as_typed) or not (entry.orders or unknown or stays)
    entry.remark = (("" if plain else reading) + entry.aside).strip()
    if any(
        isinstance(each, Losses) and each.kinds and each.role != DEFEND and not each.keep_land for each in entry.orders
    ):
        entry.remark = f"{entry.remark} {_NO_KEEPLAND}".strip()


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
