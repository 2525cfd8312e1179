"""Taking a player's mail. Each block is filed whole or not at all; a refused one is kept for mending (12.4)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from textwrap import shorten
from typing import NamedTuple, TypeVar

from judge.core import cpu
from judge.core.errors import JudgeError
from judge.core.play import Line, Notice, Role, Roles, Step
from judge.core.words import join, paragraphs, wrap
from judge.games.usa.map import scene
from judge.games.usa.parse import blocks, checking, mending
from judge.games.usa.parse.blocks import Entry, TypedBlock
from judge.games.usa.parse.clauses import whole
from judge.games.usa.parse.lexer import Vocabulary
from judge.games.usa.parse.mending.revision import Revision
from judge.games.usa.parse.reading import ParsedLine
from judge.games.usa.parse.statements import Concede, Control, Heading, Journey, Odds, Sentence
from judge.games.usa.rules import ahead, checks
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.orders import Block, Decks, Illegal, Regroup, Slot, StandingOrder
from judge.games.usa.rules.position import Stage
from judge.games.usa.rules.sequence import WHOLE_BLOCK
from judge.games.usa.rules.units import KINDS, spell
from judge.games.usa.state import KeptLine, State
from judge.games.usa.text import forecast, receipt

MOST_ORDERS = 300  # in one block
MOST_QUESTIONS = 20  # ODDS lines, or blocks to TRY, in one mail
_SECONDS_TO_SPARE = 0.6  # so that questions never cost a mail its orders
LARGE_BATTLE = 400  # attackers times defenders. Over several rounds, each so many count as one more question.
_MOST_QUOTED, _LONGEST_QUOTE = 3, 40  # lines, and characters of each
_HOW_TO_PASS = "To do nothing, send PASS and then GO"
T = TypeVar("T")


def submit(vocabulary: Vocabulary, state: State, roles: Roles, lines: Sequence[Line], stale: bool) -> Step[State]:
    powers = state.powers_of(roles)
    kept = [line for slot, block in state.kept.items() if slot.power in powers and not stale for line in block]
    entries = blocks.read(vocabulary, state.position, lines, kept)
    texts = []
    for typed in _addressed(blocks.gather(entries), state, powers, stale):
        state, text = _file(vocabulary, state, typed)
        texts.append(text)
    for entry in entries:
        if isinstance(entry.said, Concede):
            state = _concede(state, powers, entry, entry.said.on, stale)
    texts += _answers(vocabulary, state, powers, entries)
    notices = tuple(Notice("Your orders", text, min(roles)) for text in dict.fromkeys(texts) if text and roles)
    return Step(state, notices, tuple(entry.verdict(entry.line) for entry in entries if entry.line))


def preview(vocabulary: Vocabulary, state: State, roles: Roles, lines: Sequence[Line]) -> Step[State]:
    """TRY: what filing these lines would say. A power's name or a heading alone tries its block on file."""
    board, powers = vocabulary.board, state.powers_of(roles)
    entries = blocks.read(vocabulary, state.position, lines)
    headings = [TypedBlock(entry.said, [entry]) for entry in entries if isinstance(entry.said, Heading)]
    notices = []
    for number, typed in enumerate(blocks.gather(entries) or headings):
        try:
            if number >= MOST_QUESTIONS or typed.size() > MOST_ORDERS:
                raise JudgeError(f"TRY takes at most {MOST_QUESTIONS} blocks, of {MOST_ORDERS} orders each.")
            slot = _slot_to_try(state, typed.heading, powers)
        except JudgeError as fault:
            typed.refuse(fault)
            continue
        typed.slot, typed.entries[0].passed_over = slot, False
        checking.check(vocabulary, state, slot, typed.order_lines())
        block = _block_of(typed) if typed.order_lines() else state.blocks.get(slot, Block())
        if not typed.is_faulty():
            tried = replace(state, blocks={slot: Block(block.orders)})
            text = paragraphs(receipt.of_trial(board, tried, slot), forecast.of_block(board, tried, slot))
            notices.append(Notice("Trial", text, slot.power, scene.of_block(board, tried, slot)))
    notices += [Notice("Trial", text) for text in _answers(vocabulary, state, powers, entries)]
    return Step(state, tuple(notices), tuple(entry.verdict(entry.line) for entry in entries if entry.line))


def _slot_to_try(state: State, heading: Heading | None, powers: Sequence[Role]) -> Slot:
    slots = [slot for power in _candidates(state, heading, powers) for slot in state.slots_of(power)]
    if heading and heading.round is not None:
        return _slot(state, heading, _candidates(state, heading, powers), stale=False)
    return next((slot for slot in slots if slot in state.open_slots()), slots[0])


def _answers(vocabulary: Vocabulary, state: State, powers: Sequence[Role], entries: Sequence[Entry]) -> list[str]:
    texts = []
    questions = [(entry, entry.said) for entry in entries if isinstance(entry.said, Odds)]
    asked = 0
    for entry, question in questions:
        size = len(question.attackers) * len(question.defenders) * (state.options.rounds != 1)
        asked += 1 + size // LARGE_BATTLE
        try:
            if asked > MOST_QUESTIONS:
                raise JudgeError(f"One mail can ask for the odds at most {MOST_QUESTIONS} times, or fewer if large.")
            if cpu.left() < _SECONDS_TO_SPARE:
                raise JudgeError("This mail has used up its share of the judge's time. Ask this in a new mail.")
            texts.append(_answer(vocabulary, state, powers, question))
        except JudgeError as fault:
            entry.fault = str(fault)
    return texts


def _answer(vocabulary: Vocabulary, state: State, powers: Sequence[Role], question: Odds) -> str:
    board = vocabulary.board
    if question.attack:
        slot, entry = _slot_to_try(state, None, powers), Entry(None, ParsedLine((question.attack,)), "")
        checking.check(vocabulary, state, slot, [entry])
        ends = [each.steps[-1] for each in entry.instructions if isinstance(each, Journey)]
        if why := entry.fault or next(iter(ahead.present_faults(board, state, slot, entry.orders).values()), None):
            raise JudgeError(str(why))
        tried = replace(state, blocks={slot: Block(tuple(entry.orders))})
        return forecast.of_block(board, tried, slot, replace(question, at=ends[-1] if ends else None))
    if not (question.attackers or question.strike) and any(slot.power in powers for slot in state.kept):
        return wrap("The odds of your block will come once it is mended.")
    return forecast.answer(board, state, powers, question)


def _concede(state: State, powers: Sequence[Role], entry: Entry, on: bool, stale: bool) -> State:
    if not powers or state.position.victor:
        entry.fault = "Only a player can concede, and only until a side has won (rule 8.3)."
        return state
    if stale and on:
        entry.fault = "This was written before the present turn. To concede, reply to this mail with CONCEDE."
        return state
    return replace(state, conceded=state.conceded.union(powers) if on else state.conceded.difference(powers))


# Whose block it is, and for which turn


def _addressed(typed: Sequence[TypedBlock], state: State, powers: Sequence[Role], stale: bool) -> list[TypedBlock]:
    addressed = []
    for block in typed:
        try:
            addressed += _address(block, state, powers, stale)
        except JudgeError as fault:
            block.refuse(fault)
            addressed.append(block)
    # Two different blocks for one turn: one may be a copy of the judge's own, left below the reply.
    first: dict[Slot, TypedBlock] = {}
    for block in addressed:
        if (slot := block.slot) and _said(rival := first.setdefault(slot, block)) != _said(block):
            for each in (rival, block):
                each.refuse(Illegal("13.1", f"This mail has different blocks for {slot}. Send just one"))
                each.power = each.slot = None
    copies = [block for block in addressed if block.slot and first[block.slot] is not block]
    for entry in (entry for block in copies for entry in block.entries):
        entry.passed_over, entry.remark = True, "It stands above as well."
    return [block for block in addressed if not block.slot or first[block.slot] is block]


def _said(block: TypedBlock) -> list[object]:
    return [each for entry in block.entries for each in entry.parsed.statements if not isinstance(each, Heading)]


def _candidates(state: State, heading: Heading | None, powers: Sequence[Role]) -> list[Role]:
    if state.position.stage is Stage.OVER:
        raise JudgeError("The game is over.")
    if not powers:
        raise JudgeError("Only a player with a power in this game can give orders.")
    if heading and heading.power and heading.power not in powers:
        raise JudgeError(f"You play {join(powers)}, so you cannot give orders for {heading.power}.")
    return [heading.power] if heading and heading.power else list(powers)


def _address(block: TypedBlock, state: State, powers: Sequence[Role], stale: bool) -> list[TypedBlock]:
    """The block with its power and turn. A GO by itself stands for each draft that is due."""
    if block.has_unread_heading():
        return [block]
    heading, candidates = block.heading, _candidates(state, block.heading, powers)
    said = [entry.said for entry in block.entries if entry.is_order]
    kept = [slot for slot in state.kept if slot.power in candidates]
    if _is_standing(block, bool(kept)):
        block.power = _standing_power(candidates, all(isinstance(each, Decks) for each in said))
        return [block]
    if heading is None and not block.order_lines():
        if stale:
            reason = "This was written before the present turn. To play a draft, reply to this mail with GO"
            raise Illegal("12.6", reason)
        drafts = [slot for slot in state.open_slots() if slot.power in candidates and slot in state.blocks]
        if drafts and block.saying(Control.GO) and not (block.saying(Control.DROP) or block.cancels()):
            return [replace(block, power=slot.power, slot=slot) for slot in drafts]
    due = [slot for slot in state.open_slots() if slot.power in candidates]
    to_mend = [slot for slot in kept if slot in due] or kept * (not due)
    if heading is None and len(to_mend) == 1 and not stale:
        slot = to_mend[0]
    else:
        slot = _slot(state, heading, candidates, stale)
        names_a_place = any("TERRITORY" in entry.parsed.cues for entry in block.entries)
        changes_draft = slot in state.blocks and (names_a_place or not block.saying(Control.GO))
        tells_whose = any(map(_names_units, said)) or block.is_faulty() or changes_draft
        if candidates[1:] and not tells_whose and (heading or _said(block) != [Control.GO]):
            # Sent twice, such a block would play the seat's next power too.
            raise Illegal("13.1", f"Say whose turn these orders are for: begin with the line {slot}")
    return [replace(block, power=slot.power, slot=slot)]


def _names_units(said: object) -> bool:
    if not isinstance(said, Sentence):
        return False
    groups, spots, _ = whole(said.phrases)
    return bool(spots) and any(set(group.kinds) <= set(KINDS) for group in groups)


def _is_standing(block: TypedBlock, has_kept: bool) -> bool:
    if block.heading:
        return block.heading.word == "STANDING"
    said = [entry.said for entry in block.entries if entry.is_order]
    alone = not (block.saying(Control.GO) or (block.is_faulty() and has_kept))
    return bool(said) and alone and all(isinstance(each, StandingOrder) for each in said)


def _standing_power(candidates: Sequence[Role], only_decks: bool) -> Role:
    if USA in candidates and only_decks:
        return USA
    if candidates[1:]:
        raise Illegal("13.8", f"Say whose standing orders these are: begin with the line STANDING {candidates[0]}")
    return candidates[0]


def _slot(state: State, heading: Heading | None, powers: Sequence[Role], stale: bool) -> Slot:
    slots = [slot for power in powers for slot in state.slots_of(power)]
    due = [slot for slot in slots if slot in state.open_slots()]
    advice = f"begin with the line {(due or slots)[0]}"
    if stale and (heading is None or heading.round is None):
        raise Illegal("12.6", f"This mail was written before the present turn. To use it now, {advice}")
    if heading is None or (heading.addressed and heading.round is None):
        fitting = due or slots * (heading is not None)
    else:
        fitting = [slot for slot in slots if slot.continued == (heading.word == "CONTINUE")]
        fitting = [slot for slot in fitting if (slot in due if heading.round is None else slot.round == heading.round)]
        if not fitting and (heading.round is not None or heading.word == "CONTINUE"):
            raise _untimely(state, heading, powers[0])
    if len(fitting) != 1:
        reason = "Say whose turn these orders are for" if fitting else "It is not your turn. You may send orders early"
        raise Illegal("13.1", f"{reason}: {advice}")
    return fitting[0]


def _untimely(state: State, heading: Heading, power: Role) -> Illegal:
    slots = state.slots_of(power)
    now = f"{power} can now send {join(map(str, slots), 'or')}"
    if heading.word == "CONTINUE":
        return Illegal("13.4", f"That turn is not waiting for a regroup after a SPLIT. {now}")
    if heading.round is not None and heading.round > slots[-1].round:
        return Illegal("12.6", f"Orders can be sent only one turn ahead. {now}")
    return Illegal("12.6", f"That turn has been played, so this block changes nothing. {now}")


# Filing


def _file(vocabulary: Vocabulary, state: State, typed: TypedBlock) -> tuple[State, str]:
    """The state with the block on file, if it is sound, and what to tell the sender."""
    board, slot, go = vocabulary.board, typed.slot, typed.saying(Control.GO)
    if slot is None:
        return _file_standing(board, state, typed)
    kept, draft, is_open = state.kept.get(slot, ()), state.blocks.get(slot, Block()), slot in state.open_slots()
    own = checks.without_added_landings(state.turn(board, slot.power), draft.orders) if is_open else draft.orders
    earlier = kept or tuple(map(KeptLine.of, own))
    if typed.size() + len(typed.cancels()) + len(kept) * (not typed.heading) > MOST_ORDERS:
        typed.refuse(f"A block can hold at most {MOST_ORDERS} orders.")
        return state, ""
    if fault := _idle_word(state, typed, slot):
        typed.refuse(fault)
        return state, _not_filed(typed, 0)
    more = (
        typed.order_lines() or typed.cancels() or any(map(typed.saying, (Control.PASS, Control.NOTHING, Control.DROP)))
    )
    confirming = go and not more and slot in state.blocks and not (kept and typed.saying(Control.FORFEIT))
    revision = Revision(vocabulary, typed, slot, partial(checking.check, vocabulary, state, slot))
    landings: list[Regroup] = []
    falls_short = False
    if confirming:
        block = _confirmed(board, state, typed, slot)
    else:
        mending.revise(revision, earlier, is_draft=not kept)
        checking.excuse_dependents(vocabulary, typed.order_lines())
        block = _block_of(typed)
        had_landings = revision.merged and own != draft.orders
        if is_open and (had_landings or not all(entry.is_in_codes for entry in typed.order_lines())):
            landings = checks.safer_landings(state.turn(board, slot.power), block.orders)
            block = block._replace(orders=(*block.orders, *landings))
            falls_short = bool(go) and receipt.falls_short(state.turn(board, slot.power), block.orders)
    if _is_final(state, slot) and (block != state.blocks[slot] or typed.is_faulty()):
        for entry in typed.entries:  # not refused, since the game would wait for a correction that cannot be made
            entry.fault, entry.remark, entry.passed_over = "", "Not taken.", True
        return state, wrap(str(Illegal("12.4", f"Your block {slot} had GO, so it is final and stays as it was")))
    waits = "" if confirming and not (typed.called_off or typed.doubtful) else _why_go_waits(typed, revision)
    waits = waits or "the regroup that would fall short" * falls_short
    if confirming and kept and not typed.heading:
        waits = "your earlier draft, which has none of the changes that were refused"
    if len(block.orders) > MOST_ORDERS:
        typed.refuse(f"A block can hold at most {MOST_ORDERS} orders.")
        return state, ""
    left_out = "\n".join(wrap(note, rest="  ") for note in revision.notes)
    to_keep = mending.keep(typed) if revision.new or kept else ()
    if not (confirming or typed.is_faulty()) and (doubt := _doubt(board, state, typed, slot, block, revision.merged)):
        typed.refuse(doubt.reason)
        if not doubt.mendable:
            return state, _not_filed(typed, 0)
    if typed.is_faulty():
        state = (
            replace(state, kept=_with(state.kept, slot, to_keep)) if (to_keep or not kept) and not confirming else state
        )
        return state, paragraphs(left_out, _not_filed(typed, sum(not line.refused for line in to_keep)))
    if go and waits:
        go.remark = f"Not played yet, so that you can check {waits}. If the draft below is right, send GO."
        block = Block(block.orders)
    state = replace(
        state, blocks=_with(state.blocks, slot, None if block == Block() else block), kept=_with(state.kept, slot, None)
    )
    if block == Block():
        return state, paragraphs(left_out, f"That block is empty, so you now have nothing on file for {slot}.")
    odds = "" if block.go and is_open else forecast.of_block(board, state, slot)
    return state, paragraphs(left_out, _added([each for each in landings if each not in draft.orders]), odds)


def _added(landings: Sequence[Regroup]) -> str:
    why = "You gave no landing there, and this is safer than the nearest. A landing of your own replaces it."
    return wrap(f"Added: {'; '.join(map(str, landings))}. {why}") if landings else ""


def _block_of(typed: TypedBlock) -> Block:
    orders = tuple(order for entry in typed.order_lines() if not entry.fault for order in entry.orders)
    return Block(orders, bool(typed.saying(Control.GO)))


def _why_go_waits(typed: TypedBlock, revision: Revision) -> str:
    """The judge never plays a guess. It files its reading as a draft, which a second GO or the deadline plays."""
    if typed.called_off:
        return "the line below GO, which seems to take it back"
    if revision.left_out:
        return "what is left out"
    if unsure := [each for each in typed.order_lines() if not each.sure and (each.line or each.spelled != each.shown)]:
        texts = [f"'{shorten(entry.parsed.text.rstrip('.'), _LONGEST_QUOTE, placeholder=' ...')}'" for entry in unsure]
        return f"how I read {join(texts) if len(texts) <= _MOST_QUOTED else 'your words'}"
    if revision.unsure:
        return "how this mail changed your earlier orders"
    return "that no order was passed over" if typed.doubtful else ""


def _idle_word(state: State, typed: TypedBlock, slot: Slot) -> Illegal | None:
    """DROP or FORFEIT where there is nothing to apply it to."""
    if typed.saying(Control.DROP) and not (state.kept.get(slot) or typed.order_lines()):
        return Illegal("12.4", "There is no refused line to leave out")
    if typed.saying(Control.FORFEIT) and slot.round:
        return Illegal("13.4", "FORFEIT gives up units in the setup. To give up the game, send CONCEDE")
    if typed.saying(Control.FORFEIT) and not (typed.saying(Control.GO) or typed.order_lines()):
        return Illegal("13.4", "FORFEIT takes effect only with GO on the line below it")
    return None


def _with(mapping: Mapping[Slot, T], slot: Slot, value: T | None) -> dict[Slot, T]:
    others = {other: each for other, each in mapping.items() if other != slot}
    return others if value is None else {**others, slot: value}


def _not_filed(typed: TypedBlock, sound: int) -> str:
    earlier = [entry for entry in typed.entries if entry.line is None and entry.fault]
    new = [entry for entry in typed.entries if entry.line]
    if earlier and new and not any(entry.fault for entry in new):
        new[-1].fault = f"Your earlier line '{earlier[0].parsed.text}' is not yet complete. {earlier[0].fault}"
    if (go := typed.saying(Control.GO)) and not go.fault:
        go.fault = "Not played, because of the faults in this block."
    name = f"your block {typed.slot}" if typed.slot else "that block"
    return wrap(f"Nothing in {name} was filed, and no die was thrown.{receipt.HOW_TO_MEND * (sound > 0)}")


def _file_standing(board: Board, state: State, typed: TypedBlock) -> tuple[State, str]:
    misplaced = Illegal("13.8", "A STANDING block takes only LOSSES, DECKS and RETREAT; this needs a TURN line")
    entries = typed.entries if typed.power else []
    for entry in entries:
        for order in entry.parsed.statements if entry.is_order else ():
            if isinstance(order, StandingOrder):
                entry.orders.append(order)
                entry.fault = entry.fault or str(checks.standing_fault(board, state, typed.power or "", order) or "")
            else:
                entry.fault = str(misplaced)
    checking.keep_types_of_losses(state.standing_of(typed.power or ""), entries)
    for entry in entries:
        checking.remark(entry)
    if typed.is_faulty() or not typed.power:
        return state, _not_filed(typed, 0)
    orders = [order for entry in entries for order in entry.orders]
    return replace(state, standing={**state.standing, typed.power: state.standing_of(typed.power).updated(orders)}), ""


def _is_final(state: State, slot: Slot) -> bool:
    """An invader's setup waits for the others'. Any other GO that waits is being held so that it can be changed."""
    return slot.round == 0 and slot.power != USA and slot in state.open_slots() and state.is_ready(slot)


def _confirmed(board: Board, state: State, typed: TypedBlock, slot: Slot) -> Block:
    """GO with no orders plays the draft."""
    orders = state.blocks[slot].orders
    if found := checks.faults(board, state, slot, orders):
        typed.refuse(f"Your draft {slot} is not legal now. {checks.explained(orders, found)[0]}")
    return Block(orders, True)


class _Doubt(NamedTuple):
    reason: Illegal
    mendable: bool = True  # by further lines


def _doubt(board: Board, state: State, typed: TypedBlock, slot: Slot, block: Block, mended: bool) -> _Doubt | None:
    """Why a block whose lines are all sound is not filed."""
    if slot == Slot(USA, 0) and block != Block() and (found := checks.faults(board, state, slot, block.orders)):
        return _Doubt(found[WHOLE_BLOCK])
    if not block.go:
        return None
    opened = ahead.as_if_open(board, state, slot, ())
    if not typed.saying(Control.FORFEIT) and (lost := checks.forfeited(opened.turn(board, slot.power), block.orders)):
        reason = f"{slot.power} would lose {spell(lost)}, which are not placed. Add the line AUTO PLACE to place them"
        return _Doubt(Illegal("2.2", f"{reason}, or FORFEIT to give them up"))
    if typed.heading or mended or typed.saying(Control.PASS) or typed.saying(Control.FORFEIT):
        return None
    if not (block.orders or typed.order_lines() or typed.saying(Control.NOTHING)):
        return _Doubt(Illegal("13.4", f"There is no draft for GO to play, and TRY files none. {_HOW_TO_PASS}"), False)
    return None
