"""Gathering a mail's lines into blocks (13.1)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import dropwhile, pairwise

from judge.core.lines import clean, clean_lines
from judge.core.names import fold
from judge.core.play import Line, Outcome, Verdict
from judge.games.usa.parse.clauses import whole
from judge.games.usa.parse.grammar import Word, is_small
from judge.games.usa.parse.lexer import AMOUNTS, Vocabulary, is_kind, is_name
from judge.games.usa.parse.meaning import KIND_TERMINALS
from judge.games.usa.parse.reading import LONGEST_LINE, PRESS, ParsedLine, read_line
from judge.games.usa.parse.slips import HEADINGS
from judge.games.usa.parse.splitting import sentences
from judge.games.usa.parse.statements import (
    LASER,
    TOWER,
    VERBS,
    Cancel,
    Concede,
    Control,
    Heading,
    Instruction,
    Label,
    Odds,
    Sentence,
    Statement,
)
from judge.games.usa.rules.orders import Illegal, Order, Slot, StandingOrder
from judge.games.usa.rules.position import Position
from judge.games.usa.state import KeptLine
from judge.second_thoughts import calls_off

_NAMES = {**KIND_TERMINALS, "TOWER": TOWER, "LASER": LASER, "STRIKE": LASER, "_SPLIT": "split"}
_CIVIL = frozenset({"TALK", "REQUEST", "COMPLIMENT", "_APPROVAL", "UNCHANGED"})
_LIST_LETTER = re.compile(r"^ *(?:[a-d]\.|\([A-H]\)) +(?=\d|[A-Z])")
_ARROW_BACK = re.compile("<-+(?!-*>)|←")
MOST_ASKED_ABOUT = 8  # refused lines among which a bare answer is looked for


@dataclass(slots=True, eq=False)
class Entry:
    """A line, or one of the sentences in it, and what has become of it so far."""

    line: Line | None  # None: from an earlier mail
    parsed: ParsedLine
    label: str
    unreadable: str = ""  # a fault that no other line could mend
    fault: str = ""
    remark: str = ""
    instructions: list[Instruction] = field(default_factory=list)  # once it is known whose line it is
    orders: list[Order] = field(default_factory=list)
    illegal: list[Order] = field(default_factory=list)  # those of them that are at fault
    aside: str = ""  # to be said after how it was read
    replaces: list[Instruction] = field(default_factory=list)  # those of the line that it says "instead" of
    sure: bool = True  # that these are the orders which were meant
    shown: str = ""  # how an earlier reply said that it was read
    is_failed_answer: bool = False  # so the line that it is about is kept, and not this
    passed_over: bool = False
    follows: "Entry | None" = None  # the order above it in its mail
    retried: bool = False  # its other readings have been tried
    beside_order: bool = False  # talk on the same line as one

    def __post_init__(self) -> None:
        self.unreadable = self.fault = self.parsed.fault

    @property
    def said(self) -> Statement | None:
        return self.parsed.statements[0] if self.parsed.statements else None

    @property
    def is_order(self) -> bool:
        return isinstance(self.said, Instruction | Sentence)

    @property
    def spelled(self) -> str:
        return "; ".join(map(str, self.orders))

    @property
    def is_in_codes(self) -> bool:
        """Whether it is written just as the judge would write it."""
        return fold(self.parsed.text) == fold(self.spelled)

    def read_again(self, vocabulary: Vocabulary, label: str) -> None:
        self.parsed, self.label = read_line(vocabulary, self.parsed.text, label), label

    def verdict(self, line: Line) -> Verdict:
        if self.fault:
            reading = f" I read it as {self.spelled}." if self.orders and not self.is_in_codes else ""
            return Verdict(line, Outcome.REFUSED, self.fault + reading)
        if self.parsed.verb == PRESS:
            return Verdict(line, Outcome.ACCEPTED, "Not sent. HELP PRESS says how to write to another player.")
        if self.passed_over and self.beside_order:
            return Verdict(line, Outcome.ACCEPTED, f"Passed over: '{self.parsed.text[:60]}'")
        return Verdict(line, Outcome.PROSE if self.passed_over else Outcome.ACCEPTED, self.remark)


@dataclass(slots=True)
class TypedBlock:
    heading: Heading | None = None
    entries: list[Entry] = field(default_factory=list)
    power: str | None = None  # once known
    slot: Slot | None = None  # stays None for standing orders
    called_off: bool = False  # by talk below it
    doubtful: bool = False  # talk in it, or near it, may have been meant as an order

    def saying(self, control: Control) -> Entry | None:
        return next((entry for entry in self.entries if entry.said is control), None)

    def order_lines(self) -> list[Entry]:
        """The lines that are orders, or tries at one."""
        return [
            entry
            for entry in self.entries
            if entry.is_order or (entry.said is None and entry.fault and entry.parsed.verb not in HEADINGS)
        ]

    def cancels(self) -> list[Entry]:
        return [entry for entry in self.entries if isinstance(entry.said, Cancel)]

    def size(self) -> int:
        """About how many orders it has, before the work of finding them."""
        return sum(
            max(1, len(_codes(entry)) // (1 if "EACH" in entry.parsed.cues else 2)) for entry in self.order_lines()
        )

    def is_faulty(self) -> bool:
        return any(entry.fault for entry in self.entries)

    def has_unread_heading(self) -> bool:
        return self.heading is None and self.entries[0].parsed.verb in HEADINGS

    def refuse(self, fault: object) -> None:
        """Name a fault that is no one line's."""
        first = next(entry for entry in self.entries if entry.line)
        first.fault = f"{first.fault} {fault}".strip()


def read(
    vocabulary: Vocabulary, position: Position, lines: Sequence[Line], kept: Sequence[KeptLine] = ()
) -> list[Entry]:
    """`kept` are the sender's lines from refused blocks, about which the judge may have asked a question."""
    entries: list[Entry] = []
    answers, label = [], ""
    for line, cleaned in zip(lines, clean_lines([_plain(vocabulary, line) for line in lines]), strict=True):
        texts = [each for part in cleaned.text.split(";") for each in sentences(vocabulary, part.strip()) if fold(each)]
        here = label
        for text in texts or [""]:
            entry = Entry(line, read_line(vocabulary, text, here), here)
            if answer := _answer(vocabulary, line, text, kept):
                answers.append(entry := answer)
            if texts[-1:] != [text] and ";" not in cleaned.text and _only_aims(entry):  # "Target Portland. Use 3 inf."
                entry.parsed = ParsedLine((Label(text),))
            if isinstance(entry.said, Concede) and ";" not in cleaned.text and texts[1:]:
                entry.parsed = ParsedLine()
            if isinstance(said := entry.said, Label):
                label, here = said.text if text == texts[-1] else label, said.text
            elif isinstance(said, Heading):
                label = here = ""
            elif said is None and not entry.fault:
                entry.passed_over = True
            elif texts[1:] and _is_label(vocabulary, title := text[: text.find(":") + 1]):
                here = title  # it covers the rest of its line
            elif "REGROUP" in entry.parsed.cues and ";" in cleaned.text:
                here = "REGROUP"
            entries.append(entry)
        parts = entries[-len(texts) :] if texts[1:] else []
        for entry in parts if any(_has_units(each) or isinstance(each.said, Cancel) for each in parts) else ():
            entry.beside_order = entry.passed_over
    for above, entry in pairwise(entry for entry in entries if entry.is_order):
        entry.follows = above
    first_order = next((at for at, entry in enumerate(entries) if entry.is_order), 0)
    for entry in entries[:first_order]:  # "Here we go" may open a mail
        if entry.said is Control.GO and fold(entry.parsed.text) != "go" and not _has_heading(entries[:first_order]):
            entry.parsed, entry.passed_over = ParsedLine(), True
    ordered = {code for entry in entries if entry not in answers and _has_units(entry) for code in _places(entry)}
    for entry in entries:
        # "Going for Portland" is talk, where an order in the same mail does just that and no strike can be meant.
        idle = isinstance(entry.said, Sentence) and not (_has_units(entry) or position.hand.strikes)
        idle &= len(_places(entry)) == 1 and not entry.parsed.cues & {
            "RETURN",
            "LAND",
            "BACK",
            "STAY",
            "REGROUP",
            "STRIKE",
            "PLACE",
        }
        # An answer says nothing more, if the mended line is written out as well.
        if (idle or entry in answers) and _places(entry) & ordered:
            entry.parsed, entry.passed_over = ParsedLine(doubtful=idle and not entry.parsed.cues & VERBS), True
    return entries


def _plain(vocabulary: Vocabulary, line: Line) -> Line:
    """Without the letter of a list, and with "Dallas <- 2 inf" saved from being cleaned away as a comment."""
    text = _LIST_LETTER.sub("", line.text)
    goal, *rest = _ARROW_BACK.split(text, 1)
    if rest and not any(map(is_kind, vocabulary.words(goal[:LONGEST_LINE]))):
        text = f"{goal} gets {rest[0]}"
    return Line(line.number, text)


def could_be_an_order(vocabulary: Vocabulary, line: str) -> bool:
    """Whether talk names units, or names a place and is plainly neither a story nor a question."""
    parts = (read_line(vocabulary, text) for text in sentences(vocabulary, clean(line)))
    return any(
        each.doubtful and (each.cues & {*KIND_TERMINALS} or each.cues.isdisjoint({"OBSTACLE", "NARRATIVE", "QUESTION"}))
        for each in parts
    )


def reread(vocabulary: Vocabulary, line: KeptLine) -> Entry:
    return Entry(None, read_line(vocabulary, line.text, line.label), line.label, shown=line.read_as)


@lru_cache(maxsize=1024)  # each line is compared with every other
def names_in(vocabulary: Vocabulary, text: str) -> frozenset[str]:
    """The territories and types of unit in a line, and its tower or lasers."""
    words = vocabulary.words(text)
    things = {_NAMES[terminal] for word in words for terminal in word.terminals if terminal in _NAMES}
    return frozenset(things | {word.value for word in words if word.is_a("TERRITORY")})


def _has_heading(entries: Sequence[Entry]) -> bool:
    """Whether a heading follows the first line that says GO, which then ends a block of its own."""
    said = list(dropwhile(lambda each: each is not Control.GO, (entry.said for entry in entries)))
    return any(isinstance(each, Heading) for each in said)


def _is_label(vocabulary: Vocabulary, text: str) -> bool:
    return any(isinstance(each, Label) for each in read_line(vocabulary, text).statements)


def _codes(entry: Entry) -> list[str]:
    return whole(entry.said.phrases).codes if isinstance(entry.said, Sentence) else []


def _places(entry: Entry) -> set[str]:
    return set(_codes(entry))


def _has_units(entry: Entry) -> bool:
    return isinstance(entry.said, Sentence) and bool(whole(entry.said.phrases).groups)


def _only_aims(entry: Entry) -> bool:
    return "ATTACK" in entry.parsed.cues and len(_places(entry)) == 1 and not _has_units(entry)


def _answer(vocabulary: Vocabulary, line: Line, text: str, kept: Sequence[KeptLine]) -> Entry | None:
    """The refused line that "Yes", "I meant Phoenix" or "Each" completes. `mending` tries the other answers."""
    refused = [each for each in kept if each.refused]
    words = vocabulary.words(text[:LONGEST_LINE]) if 0 < len(refused) <= MOST_ASKED_ABOUT else []
    asked = (
        {word.typed.lower() for each in refused for word in vocabulary.words(each.text) if not word.terminals}
        if words
        else ()
    )
    said = [word for word in words if not (is_small(word) or word.is_a("INSTEAD", "YES", "A"))]
    said = [word for word in said if word.typed.lower() not in ("one", *asked)]
    if len(said) == 2 and said[0].is_a("TERRITORY") and not said[1].terminals:  # "Dallas, obviously"
        return _answer(vocabulary, line, said[0].typed, kept) or Entry(line, read_line(vocabulary, said[0].typed), "")
    if not said and any(word.is_a("YES") for word in words):
        texts = [(each, each.guess) for each in refused if each.guess]
    elif len(said) == 1 and said[0].is_a("EACH"):
        texts = [(each, f"{each.text.rstrip('.')} each") for each in refused if not each.guess]
    elif len(said) == 1 and is_name(said[0]):
        names = names_in(vocabulary, text)
        texts = [(each, each.guess) for each in refused if names <= names_in(vocabulary, each.guess)]
    elif _is_amount(words):
        return Entry(
            line,
            ParsedLine(fault="I cannot tell which units this number is for. Send the whole line again.", text=text),
            "",
        )
    else:
        return None
    entries = [Entry(line, read_line(vocabulary, text, each.label), each.label) for each, text in texts]
    fitting = [entry for entry in entries if entry.is_order]
    return fitting[0] if len(fitting) == 1 else None


def _is_amount(words: list[Word]) -> bool:
    """As in "two" or "all of them"."""
    said = [word for word in words if not (is_small(word) or word.is_a("THEM", "INSTEAD", "GOES"))]
    return len(said) == 1 and said[0].is_a(*AMOUNTS) and not said[0].is_a("A")


def gather(entries: Sequence[Entry]) -> list[TypedBlock]:
    """Talk may stand around a block. Inside one it may be a garbled order, and GO cannot be taken back."""
    blocks: list[TypedBlock] = []
    talk: list[Entry] = []  # since the last line of a block
    for entry in entries:
        if blocks and blocks[-1].saying(Control.GO) and _is_second_thought(entry):
            blocks[-1].called_off = True
            if entry.said is Control.DROP:  # "Scratch that" is then about GO, and not about a refused line
                entry.parsed, entry.passed_over = entry.parsed._replace(statements=()), True
        said = entry.said
        if said is None and not entry.fault:
            talk.append(entry)
        elif not (isinstance(said, Label | Odds | Concede) or entry.parsed.verb in ("ODDS", "CONCEDE")):
            block = _block_for(blocks, entry)
            ended = block.saying(Control.GO)
            inside = (block.heading or any(each.is_order for each in block.entries)) and _has_begun(block)
            if inside and not ended and not isinstance(said, Heading):
                block.doubtful |= any(each.parsed.text and not each.parsed.cues & _CIVIL for each in talk)
            talk = []
            block.entries.append(entry)
            if ended and entry.is_order and not isinstance(said, StandingOrder) and "STAY" not in entry.parsed.cues:
                entry.unreadable = entry.fault = str(
                    Illegal("13.4", "GO ends a block, so this line must come before it")
                )
    for block in blocks:
        block.doubtful |= any(entry.passed_over and entry.parsed.doubtful for entry in entries)
        for entry in block.entries if not _has_begun(block) else ():
            entry.passed_over = True
    return [block for block in blocks if _has_begun(block)]


def _is_second_thought(entry: Entry) -> bool:
    if isinstance(entry.said, Cancel) or (entry.said is Control.DROP and entry.parsed.text.upper() != "DROP"):
        return True
    return not isinstance(entry.said, Heading) and entry.line is not None and calls_off(entry.line.text)


def _has_begun(block: TypedBlock) -> bool:
    """By itself, "West:", "My orders" or "None" may as well be part of a remark."""
    return any(
        entry.is_order
        or not (entry.said in (Control.NOTHING, Heading("TURN")) or getattr(entry.said, "addressed", False))
        for entry in block.entries
    )


def _block_for(blocks: list[TypedBlock], entry: Entry) -> TypedBlock:
    """A heading opens a block, unless it only adds to the heading before it, as "West:" does to "Round 2"."""
    heading, last = entry.said, blocks[-1] if blocks else None
    if not isinstance(heading, Heading):
        if last is None or (heading is None and entry.parsed.verb in HEADINGS):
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
