"""A block's lines, earlier and new, while they are being put together."""

from collections.abc import Callable, Sequence

from judge.core.words import join
from judge.games.usa.parse.blocks import Entry, TypedBlock, names_in, reread
from judge.games.usa.parse.lexer import Vocabulary
from judge.games.usa.rules.orders import Order, Slot
from judge.games.usa.state import KeptLine

TAKEN_BACK = "Taken back, by another line."


class Revision:
    """`check` gives lines their orders or their faults."""

    def __init__(
        self, vocabulary: Vocabulary, block: TypedBlock, slot: Slot, check: Callable[[Sequence[Entry]], None]
    ) -> None:
        self.vocabulary, self.block, self.slot, self.check = vocabulary, block, slot, check
        self.new = block.order_lines()
        self.lines: list[Entry] = []
        self.refused: list[Entry] = []  # the earlier lines that were, and are not yet mended
        self.mends: list[Entry] = []
        self.left_out: dict[Entry, str] = {}  # with the reason
        self.superseded: list[Entry] = []  # the lines of a draft that a whole new block does not have
        self.changes: dict[Entry, tuple[Entry, list[Entry]]] = {}  # a new line: the sound one replaced, and its rest
        self.merged = self.unsure = False

    @property
    def notes(self) -> list[str]:
        """What was left out, with each reason given once."""
        texts: dict[str, list[str]] = {}
        for line, why in self.left_out.items():
            texts.setdefault(why, []).append(f"'{line.parsed.text.rstrip('.')}'")
        notes = [f"Left out: {join(dict.fromkeys(quoted))}. {why}".strip() for why, quoted in texts.items()]
        if self.superseded:
            notes.append(
                f"This replaces your draft, which had {'; '.join(line.parsed.text for line in self.superseded)}."
            )
        unseen = [line for line in self.lines if line.aside and not line.line and line.spelled != line.shown]
        return notes + [f"'{line.parsed.text.rstrip('.')}': {line.remark}" for line in unseen]

    def names(self, entry: Entry) -> frozenset[str]:
        return names_in(self.vocabulary, f"{entry.parsed.guess or entry.parsed.text}, {entry.spelled}")

    def entry_of(self, order: Order) -> Entry:
        return reread(self.vocabulary, KeptLine.of(order))

    def note(self, line: Entry, why: str = "") -> None:
        self.left_out[line] = why

    def leave_out(self, line: Entry, why: str = "", rest: Sequence[Order] = ()) -> None:
        self.note(line, what_remains(rest) or why)
        self.put_in_place(line, rest)

    def put_in_place(self, line: Entry, orders: Sequence[Order]) -> None:
        at = self.lines.index(line)
        self.lines[at : at + 1] = map(self.entry_of, orders)
        line.fault, line.remark = "", TAKEN_BACK


def what_remains(orders: Sequence[object]) -> str:
    return f"What remains of it is {'; '.join(map(str, orders))}." if orders else ""
