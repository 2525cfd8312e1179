"""Taking a player's mail: its lines are gathered into blocks, and each block is filed whole or not at all (12.4)."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from judge.core.errors import JudgeError
from judge.core.names import fold
from judge.core.play import Line, Notice, Outcome, Role, Roles, Step, Verdict
from judge.core.words import join, wrap
from judge.games.usa.parse.grammar import Go, Header, Odds
from judge.games.usa.parse.lexer import Vocabulary, without_decoration
from judge.games.usa.parse.reading import Reading, read_line
from judge.games.usa.rules import checks
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.orders import Block, Decks, Illegal, Order, Slot, StandingOrder
from judge.games.usa.rules.position import Stage
from judge.games.usa.rules.sequence import WHOLE_BLOCK
from judge.games.usa.state import State
from judge.games.usa.text import forecast

MOST_ORDERS = 300  # in one block
MOST_QUESTIONS = 20  # ODDS lines in one mail
HEADINGS = ("TURN", "SETUP", "CONTINUE", "STANDING")


@dataclass(slots=True)
class _Entry:
    line: Line
    reading: Reading
    fault: str = ""
    remark: str = ""
    too_late: bool = False  # not refused, since the game would then wait for a correction that cannot be made

    def is_prose(self) -> bool:
        """Whether it has words that were not understood, other than a comment or a label such as "Attacks:"."""
        text = without_decoration(self.line.text)
        return not (self.reading.statement or self.fault or text.endswith(":")) and bool(fold(text))

    def verdict(self) -> Verdict:
        if self.fault:
            return Verdict(self.line, Outcome.REFUSED, self.fault)
        if self.too_late:
            return Verdict(self.line, Outcome.PROSE, "Not taken.")
        if self.reading.statement is None and not self.line.text.lstrip().startswith("#"):
            doubt = "This reads as a sentence, so it was not taken as an order." if self.reading.verb else ""
            return Verdict(self.line, Outcome.PROSE, doubt)
        return Verdict(self.line, Outcome.ACCEPTED, self.remark)


@dataclass(slots=True)
class _Sheet:
    """A block as it was typed."""

    header: Header | None = None
    entries: list[_Entry] = field(default_factory=list)
    go: _Entry | None = None
    power: Role | None = None  # once known
    slot: Slot | None = None  # stays None for standing orders

    def orders(self) -> list[tuple[_Entry, Order]]:
        return [(entry, said) for entry in self.entries if isinstance(said := entry.reading.statement, Order)]

    def is_faulty(self) -> bool:
        return any(entry.fault for entry in self.entries)

    def refuse(self, fault: JudgeError) -> None:
        self.entries[0].fault = self.entries[0].fault or str(fault)


def submit(vocabulary: Vocabulary, state: State, roles: Roles, lines: Sequence[Line], stale: bool) -> Step[State]:
    board = vocabulary.board
    powers = state.powers_of(roles)
    entries = [_Entry(line, each, each.fault) for line in lines for each in read_line(vocabulary, line.text)]
    sheets = _gather(entries)
    for sheet in sheets:
        try:
            _address(sheet, state, powers, stale)
        except JudgeError as fault:
            sheet.refuse(fault)
    _refuse_rivals(sheets)
    texts = []
    for sheet in sheets:
        state, text = _file(board, state, sheet)
        texts.append(text)
    questions = [(entry, said) for entry in entries if isinstance(said := entry.reading.statement, Odds)]
    for number, (entry, question) in enumerate(questions):
        try:
            if number >= MOST_QUESTIONS:
                raise JudgeError(f"One mail can ask for the odds at most {MOST_QUESTIONS} times.")
            texts.append(forecast.answer(board, state, powers, question))
        except JudgeError as fault:
            entry.fault = str(fault)
    notices = tuple(Notice("Your orders", text, min(roles)) for text in dict.fromkeys(texts) if text)
    return Step(state, notices, tuple(entry.verdict() for entry in entries))


def _gather(entries: Sequence[_Entry]) -> list[_Sheet]:
    """Prose may stand around a block. Inside one it may be a garbled order, and GO cannot be taken back."""
    sheets: list[_Sheet] = []
    prose: list[_Entry] = []  # since the last line of a block
    for entry in entries:
        said, verb = entry.reading.statement, entry.reading.verb
        if entry.is_prose():
            prose.append(entry)
        if verb == "ODDS" or not (said or entry.fault):
            continue
        if verb in HEADINGS or not sheets:
            sheets.append(_Sheet(said if isinstance(said, Header) else None))
        sheet = sheets[-1]
        if sheet.entries and not sheet.go:
            for stray in prose:
                stray.fault = str(Illegal("13.1", "This line is in a block, but is no order. A remark begins with #"))
            sheet.entries += prose
        prose = []
        sheet.entries.append(entry)
        if isinstance(said, Go):
            sheet.go = sheet.go or entry
        elif sheet.go and isinstance(said, Order) and not isinstance(said, StandingOrder):
            entry.fault = str(Illegal("13.4", "GO ends a block. Put this line before it, or under a new TURN line"))
    return sheets


def _address(sheet: _Sheet, state: State, powers: Sequence[Role], stale: bool) -> None:
    """Work out whose block it is, and for which turn."""
    header = sheet.header
    if header is None and sheet.entries[0].reading.verb in HEADINGS:
        return  # its heading could not be read
    if state.position.stage is Stage.OVER:
        raise JudgeError("The game is over.")
    if not powers:
        raise JudgeError("Only a player with a power in this game can give orders.")
    if header and header.power and header.power not in powers:
        raise JudgeError(f"You play {join(powers)}, so you cannot give orders for {header.power}.")
    candidates = [header.power] if header and header.power else list(powers)
    orders = [order for _, order in sheet.orders()]
    only_standing = bool(orders) and not sheet.go and all(isinstance(order, StandingOrder) for order in orders)
    if header.word == "STANDING" if header else only_standing:
        if USA in candidates and orders and all(isinstance(order, Decks) for order in orders):
            candidates = [USA]
        if len(candidates) > 1:
            raise Illegal("13.8", f"Say whose standing orders these are, with a line such as STANDING {candidates[0]}")
        sheet.power = candidates[0]
        return
    only_go = header is None and not orders
    if only_go and stale:
        raise Illegal(
            "12.6", "This GO was written before the present turn. To play a draft, reply to this mail with GO"
        )
    sheet.slot = _slot(state, header, candidates, stale)
    if len(candidates) > 1 and not only_go:
        # Sent twice, such a block would play the seat's next power too.
        raise Illegal("13.1", f"Say whose turn these orders are for: begin with a line such as {sheet.slot}")
    sheet.power = sheet.slot.power


def _slot(state: State, header: Header | None, powers: Sequence[Role], stale: bool) -> Slot:
    slots = [slot for power in powers for slot in state.slots_of(power)]
    due = [slot for slot in slots if slot in state.open_slots()]
    heading = f"a line such as {(due or slots)[0]}"
    if stale and (header is None or header.round is None):
        raise Illegal("12.6", f"This mail was written before the present turn. To use it now, head it with {heading}")
    if header is None:
        fitting = due
    else:
        fitting = [slot for slot in slots if slot.continued == (header.word == "CONTINUE")]
        fitting = [slot for slot in fitting if (slot in due if header.round is None else slot.round == header.round)]
        if not fitting and (header.round is not None or header.word == "CONTINUE"):
            raise _untimely(state, header, powers[0])
    if len(fitting) != 1:
        reason = "Say whose turn these orders are for" if fitting else "It is not your turn. You may send orders early"
        raise Illegal("13.1", f"{reason}: begin with {heading}")
    return fitting[0]


def _untimely(state: State, header: Header, power: Role) -> Illegal:
    slots = state.slots_of(power)
    now = f"{power} can now send {join(map(str, slots), 'or')}"
    if header.word == "CONTINUE":
        return Illegal("13.4", f"That turn is not waiting for a regroup after a SPLIT. {now}")
    if header.round is not None and header.round > slots[-1].round:
        return Illegal("12.6", f"Orders can be sent only one turn ahead. {now}")
    return Illegal("12.6", f"That turn has been played, so this block changes nothing. {now}")


def _refuse_rivals(sheets: Sequence[_Sheet]) -> None:
    """Two different blocks for one turn: one may be a copy of the judge's own, left below the reply."""
    first: dict[Slot, _Sheet] = {}
    for sheet in sheets:
        if sheet.slot and _block(rival := first.setdefault(sheet.slot, sheet)) != _block(sheet):
            for each in (rival, sheet):
                each.refuse(Illegal("13.1", f"This mail has different blocks for {sheet.slot}. Send just one"))


def _block(sheet: _Sheet) -> Block:
    return Block(tuple(order for _, order in sheet.orders()), bool(sheet.go))


def _file(board: Board, state: State, sheet: _Sheet) -> tuple[State, str]:
    """The state with the block on file, if it is sound, and what to tell the sender."""
    block, slot = _block(sheet), sheet.slot
    if slot and _is_final(state, slot) and block != state.blocks[slot]:
        for entry in sheet.entries:
            entry.fault, entry.too_late = "", True
        return state, wrap(str(Illegal("12.4", f"Your block {slot} had GO, so it is final and stays as it was")))
    if len(block.orders) > MOST_ORDERS:
        sheet.refuse(JudgeError(f"A block can hold at most {MOST_ORDERS} orders."))
    elif slot and sheet.header is None and not block.orders and not sheet.is_faulty():
        block = _confirmed(board, state, slot, sheet)
    elif slot and sheet.header is None and block.go and _may_be_a_postscript(block, state.blocks.get(slot)):
        reason = f"These lines would replace your draft, not add to it. Send all your orders, under the line {slot}"
        sheet.refuse(Illegal("12.4", reason))
    elif sheet.power:
        _check(board, state, sheet, sheet.power)
    if sheet.is_faulty() or not sheet.power:
        if sheet.go and not sheet.go.fault:
            sheet.go.fault = "Not played, because of the faults in this block."
        name, advice = (f"your block {slot}", " Put it right and send it again, whole.") if slot else ("that block", "")
        return state, wrap(f"Nothing in {name} was filed, and no die was thrown.{advice}")
    for entry, order in sheet.orders():
        if fold(without_decoration(entry.line.text)) != fold(str(order)):
            entry.remark = f"Read as {order}."
    if slot is None:
        standing = state.standing_of(sheet.power).updated(block.orders)
        return replace(state, standing={**state.standing, sheet.power: standing}), ""
    if block == Block():
        others = {other: each for other, each in state.blocks.items() if other != slot}
        return replace(state, blocks=others), f"That block is empty, so you now have nothing on file for {slot}."
    state = replace(state, blocks={**state.blocks, slot: block})
    is_draft = not block.go and slot in state.open_slots()
    return state, forecast.of_block(board, state, slot) if is_draft else ""


def _is_final(state: State, slot: Slot) -> bool:
    """An invader's setup waits for the others'. Any other GO that waits is being held so that it can be changed."""
    return slot.round == 0 and slot.power != USA and slot in state.open_slots() and state.is_ready(slot)


def _may_be_a_postscript(block: Block, draft: Block | None) -> bool:
    return draft is not None and bool(draft.orders) and set(block.orders).isdisjoint(draft.orders)


def _confirmed(board: Board, state: State, slot: Slot, sheet: _Sheet) -> Block:
    """GO by itself plays the draft."""
    block = state.blocks.get(slot)
    if block is None:
        sheet.refuse(Illegal("13.4", f"There is no draft for GO to play. To pass, put the line {slot} above it"))
    elif found := checks.faults(board, state, slot, block.orders):
        sheet.refuse(JudgeError(f"Your draft is not legal now. {checks.explained(block.orders, found)[0]}"))
    return Block(block.orders if block else (), True)


def _check(board: Board, state: State, sheet: _Sheet, power: Role) -> None:
    listed = [(entry, order) for entry, order in sheet.orders() if not entry.fault]
    if sheet.slot is None:
        misplaced = Illegal("13.8", "A STANDING block takes only LOSSES, DECKS and RETREAT; this needs a TURN line")
        for entry, order in listed:
            fault = checks.standing_fault(board, state, power, order) if isinstance(order, StandingOrder) else misplaced
            entry.fault = str(fault or "")
        return
    for index, fault in checks.faults(board, state, sheet.slot, [order for _, order in listed]).items():
        if index != WHOLE_BLOCK:
            listed[index][0].fault = str(fault)
        elif not sheet.is_faulty():
            sheet.refuse(fault)
