"""Gathering a mail's lines into blocks, and mending a refused block with the lines of a later mail (12.4)."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from judge.core.lines import clean_lines
from judge.core.names import fold, similar
from judge.core.play import Line, Outcome, Verdict
from judge.games.usa.parse.lexer import Vocabulary
from judge.games.usa.parse.reading import Reading, read_line
from judge.games.usa.parse.statements import (
    Buy,
    Concede,
    Control,
    Heading,
    Instruction,
    Journey,
    Label,
    Odds,
    Statement,
)
from judge.games.usa.rules.orders import Illegal, Order, Slot, StandingOrder
from judge.games.usa.rules.position import Position, Stage
from judge.games.usa.state import KeptLine

_HEADINGS = ("TURN", "CONTINUE", "STANDING")


@dataclass(slots=True, eq=False)
class Entry:
    """A line, or the part of one between semicolons, and what has become of it so far."""

    line: Line | None  # None: kept from a refused block
    reading: Reading
    label: str
    fault: str = ""
    remark: str = ""
    orders: list[Order] = field(default_factory=list)
    passed_over: bool = False

    @property
    def said(self) -> Statement | None:
        return self.reading.statements[0] if self.reading.statements else None

    @property
    def instructions(self) -> list[Instruction]:
        return [each for each in self.reading.statements if isinstance(each, Instruction)]

    def verdict(self, line: Line) -> Verdict:
        if self.fault:
            return Verdict(line, Outcome.REFUSED, self.fault)
        return Verdict(line, Outcome.PROSE if self.passed_over else Outcome.ACCEPTED, self.remark)


@dataclass(slots=True)
class TypedBlock:
    heading: Heading | None = None
    entries: list[Entry] = field(default_factory=list)
    power: str | None = None  # once known
    slot: Slot | None = None  # stays None for standing orders

    def saying(self, control: Control) -> Entry | None:
        return next((entry for entry in self.entries if entry.said is control), None)

    def order_lines(self) -> list[Entry]:
        """The lines that are orders, or tries at one."""
        return [
            entry
            for entry in self.entries
            if entry.instructions or (entry.said is None and entry.fault and entry.reading.verb not in _HEADINGS)
        ]

    def size(self) -> int:
        return sum(len(entry.instructions) or 1 for entry in self.order_lines())

    def is_faulty(self) -> bool:
        return any(entry.fault for entry in self.entries)

    def has_unread_heading(self) -> bool:
        return self.heading is None and self.entries[0].reading.verb in _HEADINGS

    def refuse(self, fault: object) -> None:
        """Name a fault that is no one line's."""
        first = next(entry for entry in self.entries if entry.line)
        first.fault = f"{first.fault} {fault}".strip()


def read(vocabulary: Vocabulary, position: Position, lines: Sequence[Line]) -> list[Entry]:
    entries = []
    label = _usual_label(position.round, position.stage is Stage.REGROUP)
    for line, cleaned in zip(lines, clean_lines(lines), strict=True):
        for text in [part for part in cleaned.text.split(";") if fold(part)] or [""]:
            reading = read_line(vocabulary, text, label)
            entries.append(entry := Entry(line, reading, label, reading.fault))
            if isinstance(said := entry.said, Label):
                label = said.text
            elif isinstance(said, Heading):
                regrouping = said.word == "CONTINUE" or (said.addressed and position.stage is Stage.REGROUP)
                label = _usual_label(position.round if said.round is None else said.round, regrouping)
            elif said is None and not entry.fault:
                entry.passed_over = True
                if not text or text.endswith(":") or reading.civil:  # such as a comment or a title
                    entry.reading = Reading((Label(label),))
    # "Going for Portland" is talk, where an order in the same mail does just that and no strike can be meant.
    targets = {each.steps[-1] for entry in entries for each in entry.instructions if isinstance(each, Journey)}
    for entry in entries:
        if entry.reading.mentions and entry.reading.mentions <= targets and not position.hand.strikes:
            entry.fault, entry.passed_over = "", True
    return entries


def _usual_label(round: int, regrouping: bool) -> str:
    return "REGROUP" if regrouping else "MOVE" if round else "PLACE"


def gather(entries: Sequence[Entry]) -> list[TypedBlock]:
    """Talk may stand around a block. Inside one it may be a garbled order, and GO cannot be taken back."""
    blocks: list[TypedBlock] = []
    talk: list[Entry] = []  # since the last line of a block
    for entry in entries:
        said = entry.said
        if said is None and not entry.fault:
            talk.append(entry)
        elif not (isinstance(said, Label | Odds | Concede) or entry.reading.verb == "ODDS"):
            block = _block_for(blocks, entry)
            ended = block.saying(Control.GO)
            inside = (block.heading or any(each.instructions for each in block.entries)) and _has_begun(block)
            for stray in (
                talk if inside and not ended and not (isinstance(said, Heading) and not entry.instructions) else ()
            ):
                stray.fault = str(Illegal("13.1", "This line is in a block, but is no order. A remark begins with #"))
                block.entries.append(stray)
            talk = []
            block.entries.append(entry)
            if ended and not all(isinstance(each, StandingOrder) for each in entry.instructions):
                entry.fault = str(Illegal("13.4", "GO ends a block, so this line must come before it"))
    for block in blocks:
        for entry in block.entries if not _has_begun(block) else ():
            entry.passed_over = True
    return [block for block in blocks if _has_begun(block)]


def _has_begun(block: TypedBlock) -> bool:
    """By itself, "West:", "My orders" or "None" may as well be part of a remark."""
    return any(
        entry.instructions
        or not (entry.said in (Control.NOTHING, Heading("TURN")) or getattr(entry.said, "addressed", False))
        for entry in block.entries
    )


def _block_for(blocks: list[TypedBlock], entry: Entry) -> TypedBlock:
    """A heading opens a block, unless it only adds to the heading before it, as "West:" does to "Round 2"."""
    heading, last = entry.said, blocks[-1] if blocks else None
    if not isinstance(heading, Heading):
        if last is None or (heading is None and entry.reading.verb in _HEADINGS):
            blocks.append(TypedBlock())
        return blocks[-1]
    if last and not (last.heading or last.has_unread_heading()) and not any(each.said for each in last.entries):
        last.heading = heading  # what stands above it could not be read, and holds this block up
        return last
    before = last.heading if last else None
    if last and before and before.word == heading.word:
        only_headings = not last.order_lines() and not last.saying(Control.GO)
        fits = before.power in (None, heading.power) or heading.power is None
        agrees = fits and (None in (before.round, heading.round) or before.round == heading.round)
        if agrees and (only_headings or (heading.addressed and before.power == heading.power)):
            round = before.round if heading.round is None else heading.round
            last.heading = Heading(heading.word, heading.power or before.power, round)
            return last
    blocks.append(TypedBlock(heading))
    return blocks[-1]


def keep(block: TypedBlock, refused: Sequence[Entry]) -> tuple[KeptLine, ...]:
    return tuple(KeptLine(entry.label, entry.reading.text, entry in refused) for entry in block.order_lines())


def mend(vocabulary: Vocabulary, block: TypedBlock, kept: Sequence[KeptLine]) -> bool:
    """Put the block's lines in the places of the refused ones that they are most like. False: it is a new block."""
    old = [(line, _reread(vocabulary, None, line.text, line.label)) for line in kept]
    new, sound = block.order_lines(), {each for line, entry in old if not line.refused for each in entry.instructions}
    # A purchase is refused for want of a place, and is mended by further lines.
    wrong = [entry for line, entry in old if line.refused and not isinstance(entry.said, Buy)]
    if any(isinstance(entry.said, Buy) for entry in new):
        wrong = [entry for line, entry in old if line.refused]
    repeats = any(each in sound for entry in new for each in entry.instructions)
    if repeats or (not sound and len(wrong) == len(old)) or (block.heading and not 0 < len(new) <= len(wrong)):
        return False
    merged = [entry for _, entry in old]
    place = len(merged)
    for entry in new:
        if wrong:
            texts = [each.reading.text.upper() for each in wrong]
            replaced = wrong.pop(texts.index(similar(entry.reading.text.upper(), texts, 0)[0]))
            again = _reread(vocabulary, entry.line, entry.reading.text, replaced.label)
            if again.instructions and entry.label in ("MOVE", "PLACE"):
                entry.reading, entry.label, entry.fault = again.reading, again.label, ""
            merged[place := merged.index(replaced)] = entry
        else:
            merged.insert(place := place + 1, entry)
    dropped = wrong if block.saying(Control.DROP) else []
    others = [entry for entry in block.entries if entry not in new]
    block.entries = [entry for entry in merged if entry not in dropped] + others
    return True


def _reread(vocabulary: Vocabulary, line: Line | None, text: str, label: str) -> Entry:
    reading = read_line(vocabulary, text, label)
    unread = "" if reading.statements else "It is still to be mended, or left out with the line DROP."
    return Entry(line, reading._replace(verb="", text=text), label, unread)
