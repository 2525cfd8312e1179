"""One power's winter in words: its builds or removals, each thing that it may declare, and orders that would do."""

from collections.abc import Iterator, Sequence

from judge.core.document import Block, Document, Item, Strong
from judge.core.play import Role
from judge.core.words import count, join
from judge.games.diplomacy.rules import winter
from judge.games.diplomacy.rules.board import FLEET, UNIT_WORDS
from judge.games.diplomacy.rules.builds import allowance
from judge.games.diplomacy.rules.orders import Build, Declare, Disband, Order, Piece, Topic, list_of
from judge.games.diplomacy.rules.place import COAST_WORDS
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.text.blocks import paragraph
from judge.games.diplomacy.text.layout import listing, sentence
from judge.games.diplomacy.text.receipts import judges_choices
from judge.games.diplomacy.text.wording import Wording


class WinterPrompt:
    def __init__(self, words: Wording, position: Position, power: Role) -> None:
        self.words, self.position, self.power = words, position, power
        self.allowed = allowance(words.variant, position, power)
        self.silent = winter.plan(words.variant, position, power, ())
        self.asked = words.winter.asked(words, position, power, self.silent.events)
        self.removals = self.allowed.awaited if self.allowed.due < 0 else 0
        self.decides = bool(self.allowed.awaited or self.asked.must or self.asked.may)

    def duties(self) -> str:
        """As in "you may build 1 unit, and you must name a new home"."""
        must = [f"remove {count(self.removals, 'unit')}"] * bool(self.removals) + [*self.asked.must]
        may = [f"build {count(self.allowed.builds, 'unit')}"] * bool(self.allowed.builds) + [*self.asked.may]
        return ", and ".join(f"you {verb} {join(acts)}" for verb, acts in (("may", may), ("must", must)) if acts)

    def choices(self) -> list[Item]:
        return [self._adjustments(), *self.asked.items]

    def _adjustments(self) -> Item:
        words, position, allowed = self.words, self.position, self.allowed
        raises = position.raises(self.power)
        centers = count(position.size(self.power), "centre") + f" (counting {count(raises, 'raise')})" * bool(raises)
        have = f"You have {centers} and {count(len(position.units_of(self.power)), 'unit')}"
        if allowed.due == 0:
            return Item(f"{have}, so you neither build nor remove.")
        if allowed.due < 0 and not allowed.removals:
            return Item(f"{have}, but you remove none, because frozen units must stay.")
        if allowed.due < 0:
            stuck = ", but frozen units must stay" * (allowed.removals < -allowed.due)
            pieces = sorted(words.piece(unit) for unit in allowed.removable)
            which = f"Choose from {join(pieces)}." if self.removals else f"That leaves no choice: {join(pieces)}."
            return Item(Strong(f"Remove {count(allowed.removals, 'unit')}"), f"{have}{stuck}. {which}")
        if not allowed.builds:
            return Item(f"{have}, but cannot build, for you own no empty {words.winter.ground}.")
        note = f"{have}{', but no room for more' * (allowed.builds < allowed.due)}."
        if allowed.outside_capital < allowed.builds:
            note += f" Raises are for the capital, so at most {allowed.outside_capital} may be built elsewhere."
        note += f" You can build in {join(self._sites(), 'or')}. WAIVE gives up a build."
        return Item(Strong(f"Build {count(allowed.builds, 'unit')}"), note)

    def _sites(self) -> Iterator[str]:
        for code in sorted({piece.province for piece in self.allowed.sites}, key=self.words.place):
            here = [piece for piece in self.allowed.sites if piece.province == code]
            kinds = (UNIT_WORDS[kind] + (f" on the {COAST_WORDS[at.coast]}" if at.coast else "") for kind, at in here)
            yield f"{self.words.place(code)} ({join(kinds, 'or')})"

    def lines(self, filed: Sequence[Order]) -> list[str]:
        """Orders that settle the winter: those on file that count, and a suggestion for each list that they lack."""
        if not self.decides:
            return []
        words, position, power = self.words, self.position, self.power
        orders = list(winter.plan(words.variant, position, power, filed).kept)
        if None not in map(list_of, orders):
            removed = self.allowed.removable[: self.allowed.removals]
            orders[:0] = [*map(Build, self._some_builds()), *(Disband(unit.piece) for unit in removed)]
        orders += words.winter.suggested(words.variant, position, power, tuple(orders))
        lines = [words.spoken(position, power, order) for order in orders if not isinstance(order, Declare)]
        for topic in Topic:
            if names := [words.place(o.province) for o in orders if isinstance(o, Declare) and o.topic is topic]:
                lines.append(listing(f"{topic} ", names, "    "))
        return lines or ["PASS"]

    def _some_builds(self) -> list[Piece]:
        """Armies, but fleets on islands; the capital first, which can always take one."""
        board, capital = self.words.variant.board, self.position.capital(self.power)
        first: dict[str, Piece] = {}
        for piece in self.allowed.sites:
            if piece.province not in first or (piece.kind == FLEET and piece.province in board.waters):
                first[piece.province] = piece
        return sorted(first.values(), key=lambda piece: piece.province != capital)[: self.allowed.builds]


def task(winters: Sequence[WinterPrompt]) -> str:
    builds, removals = sum(each.allowed.builds for each in winters), sum(each.removals for each in winters)
    tasks = [f"{verb} {count(number, 'unit')}" for verb, number in (("build", builds), ("remove", removals)) if number]
    by_topic = {topic: phrase for each in winters for topic, phrase in each.asked.tasks.items()}
    tasks += [by_topic[topic] for topic in Topic if topic in by_topic]
    return ", ".join(tasks) or "make your winter choices" * any(each.decides for each in winters)


def todo(winters: Sequence[WinterPrompt], named: bool) -> Document:
    blocks: list[Block] = []
    for each in winters:
        if each.decides:
            whose = f"for {each.words.people(each.power)} " if named else "this winter "
            silence = judges_choices(each.words, each.silent) or "change nothing"
            text = f"{sentence(whose + each.duties())} Should you stay silent, the judge will {silence}."
            blocks.append(paragraph(text))
    return tuple(blocks)
