"""Gathering a mail's lines into blocks (13.1)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from judge.core.lines import clean_lines
from judge.core.names import fold, similar
from judge.core.play import Line, Outcome, Role, Verdict
from judge.games.usa.parse.grammar import is_small
from judge.games.usa.parse.lexer import Vocabulary, is_name
from judge.games.usa.parse.reading import LONGEST_LINE, Reading, filled_in, read_line
from judge.games.usa.parse.rewording import without_lead_in
from judge.games.usa.parse.statements import (
    Cancel,
    Concede,
    Control,
    Heading,
    Instruction,
    Journey,
    Label,
    Odds,
    Statement,
    Stay,
)
from judge.games.usa.rules.board import POWERS
from judge.games.usa.rules.orders import Illegal, Order, Slot, StandingOrder
from judge.games.usa.rules.position import Position, Stage
from judge.games.usa.state import KeptLine
from judge.second_thoughts import calls_off

_HEADINGS = ("TURN", "CONTINUE", "STANDING")
_MOST_QUESTIONS = 8  # refused lines among which a bare answer is looked for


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
    called_off: bool = False  # by talk below it

    def saying(self, control: Control) -> Entry | None:
        return next((entry for entry in self.entries if entry.said is control), None)

    def order_lines(self) -> list[Entry]:
        """The lines that are orders, or tries at one."""
        return [
            entry
            for entry in self.entries
            if entry.instructions or (entry.said is None and entry.fault and entry.reading.verb not in _HEADINGS)
        ]

    def cancels(self) -> list[Entry]:
        return [entry for entry in self.entries if isinstance(entry.said, Cancel)]

    def stays(self) -> dict[Entry, Stay]:
        return {entry: entry.said for entry in self.entries if isinstance(entry.said, Stay)}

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


def read(
    vocabulary: Vocabulary, position: Position, lines: Sequence[Line], kept: Sequence[KeptLine] = ()
) -> list[Entry]:
    """`kept` are the sender's lines from refused blocks, about which the judge may have asked a question."""
    entries, answers = [], []
    label = _usual_label(position.round, position.stage is Stage.REGROUP)
    for line, cleaned in zip(lines, clean_lines(lines), strict=True):
        for text in [part for part in cleaned.text.split(";") if fold(part)] or [""]:
            reading = read_line(vocabulary, text, label)
            if answer := None if reading.statements else _answer(vocabulary, line, text, kept):
                answers.append(answer)
            entries.append(entry := answer or Entry(line, reading, label, reading.fault))
            if isinstance(said := entry.said, Label):
                label = said.text
            elif isinstance(said, Heading):
                regrouping = said.word == "CONTINUE" or (said.addressed and position.stage is Stage.REGROUP)
                label = _usual_label(position.round if said.round is None else said.round, regrouping)
            elif said is None and not entry.fault:
                entry.passed_over = True
                if not text or text.endswith(":") or reading.civil:  # such as a comment or a title
                    entry.reading = Reading((Label(label),))
    if any(entry.instructions or entry.said is Control.GO for entry in entries):
        for entry in (entry for entry in entries if entry.fault):
            _take_intent(vocabulary, entry)
    for answer in answers:  # it says nothing more, if the mended line is written out as well
        others = [entry for entry in entries if entry.instructions and entry is not answer and not entry.passed_over]
        alike = similar(answer.reading.text.upper(), [entry.reading.text.upper() for entry in others], 0.8)
        if alike or any(_ends(answer) & _ends(entry) for entry in others):
            answer.reading, answer.passed_over = Reading((Label(answer.label),)), True
    # "Going for Portland" is talk, where an order in the same mail does just that and no strike can be meant.
    targets = {end for entry in entries for end in _ends(entry)}
    for entry in entries:
        if entry.reading.mentions and entry.reading.mentions <= targets and not position.hand.strikes:
            entry.fault, entry.passed_over = "", True
    return entries


def _ends(entry: Entry) -> set[str]:
    return {each.steps[-1] for each in entry.instructions if isinstance(each, Journey)}


def _take_intent(vocabulary: Vocabulary, entry: Entry) -> None:
    """Among orders, "I'll attack Portland with 3 inf" is one too."""
    words = vocabulary.words(entry.reading.text)
    if (bare := without_lead_in(words, "INTENT")) != words:
        reading = read_line(vocabulary, " ".join(word.typed for word in bare), entry.label)
        orders = [each for each in reading.statements if isinstance(each, Instruction)]
        if orders and all(each.party for each in orders if isinstance(each, Journey)):
            entry.reading, entry.fault = reading, ""


def _answer(vocabulary: Vocabulary, line: Line, text: str, kept: Sequence[KeptLine]) -> Entry | None:
    """The refused line that "Yes", "I meant Phoenix" or "From W2" completes, if there is just one."""
    refused = [each for each in kept if each.refused]
    words = vocabulary.words(text[:LONGEST_LINE]) if 0 < len(refused) <= _MOST_QUESTIONS else []
    said = [word for word in words if not (is_small(word) or word.is_a("LEAD_IN", "YES", "FROM"))]
    if not said and any(word.is_a("YES") for word in words):
        texts = [(each, each.guess) for each in refused]
    elif len(said) == 1 and is_name(said[0]):
        name = said[0].typed
        texts = [(each, filled_in(each.text, name)) for each in refused if "?" in each.text]
        texts = [(each, text) for each, text in texts if fold(said[0].value) in fold(each.guess)] or texts
        texts += [(each, f"{each.text} from {name}") for each in refused if _lacks_origin(vocabulary, each)]
    else:
        return None
    entries = [Entry(line, read_line(vocabulary, text, each.label), each.label) for each, text in texts]
    fitting = [entry for entry in entries if entry.instructions]
    return fitting[0] if len(fitting) == 1 else None


def _lacks_origin(vocabulary: Vocabulary, line: KeptLine) -> bool:
    said = read_line(vocabulary, line.text, line.label).statements
    return any(isinstance(each, Journey) and not each.origin for each in said)


def name_own_zones(vocabulary: Vocabulary, block: TypedBlock, role: Role) -> None:
    """Once it is known whose block this is, "Zone 1" is that power's."""
    letter = next(power.letter for power in POWERS if power.role == role)
    for entry in (entry for entry in block.order_lines() if entry.said is None):
        words = vocabulary.words(entry.reading.text)
        text = " ".join(f"{letter}-zone" if word.typed.lower() == "zone" else word.typed for word in words)
        text, zones = re.subn(r"-zone (?=\d)", "", text)
        if zones and (reading := read_line(vocabulary, text, entry.label)).statements:
            entry.reading, entry.fault = reading, ""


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
        elif not (isinstance(said, Label | Odds | Concede) or entry.reading.verb in ("ODDS", "CONCEDE")):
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
        if blocks and entry.passed_over and entry.line and calls_off(entry.line.text):
            blocks[-1].called_off = bool(blocks[-1].saying(Control.GO))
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
