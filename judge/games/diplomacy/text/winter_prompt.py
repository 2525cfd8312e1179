"""One power's winter in words: its builds or removals, each thing that it may declare, and orders that would do."""

from collections.abc import Iterator, Sequence

from judge.core.document import Block, Document, Item, Strong
from judge.core.play import Role
from judge.core.words import count, join
from judge.games.diplomacy.invasions import homes
from judge.games.diplomacy.invasions.choices import Basis, Choice, choices, possible_sites
from judge.games.diplomacy.invasions.empires import frozen_zone
from judge.games.diplomacy.rules import winter
from judge.games.diplomacy.rules.board import FLEET, UNIT_WORDS
from judge.games.diplomacy.rules.builds import allowance
from judge.games.diplomacy.rules.orders import Build, Declare, Disband, Order, Piece, Repeat, Topic, list_of
from judge.games.diplomacy.rules.place import COAST_WORDS
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Change
from judge.games.diplomacy.rules.variant import Winter
from judge.games.diplomacy.text.blocks import paragraph
from judge.games.diplomacy.text.receipts import judges_choices
from judge.games.diplomacy.text.wording import Wording, listing, sentence

# For each kind of choice: what to do, and what it means. {homes}, {sites} and {centres} are counted.
_CHOICES = {
    Basis.SHRUNK: ("give up {homes} (DESTROY HSC)", "You have too few centres to keep them all."),
    Basis.NINTH_HOME: ("give up {homes} (DESTROY HSC)", f"A power can have {homes.MOST_HOMES} at most."),
    Basis.MOVE: (
        "move a home (DESTROY HSC)",
        "If you give up an old home as you name your fourth, you keep the flag, have no build site, "
        "and can name any eligible centre next winter.",
    ),
    Basis.FLAG: (
        "name a new home (HSC)",
        "Your flag has come due. From next winter on, you can build in that centre for good.",
    ),
    Basis.HELD: ("add up to {homes} (HSC)", "These are the centres in which your units held all year."),
    Basis.IMPERIAL: ("name up to {centres} (ISC)", "No other power can ever make such a home its own."),
    Basis.WESTERN: ("claim up to {centres} in the west (ISC)", "They become homes too."),
    Basis.CAPITAL: ("name your capital (ICC)", "This is for good, and you need one to give an Imperial Order."),
    Basis.SITES: (
        "choose {sites} (BSC) for next winter",
        "Next winter you can build only in these and in your homes. List the best first.",
    ),
    Basis.ANNOUNCE: (
        "announce a target (IMPERIAL ORDER)",
        "Name any centre that you do not own. If you own it next winter, your capital earns a raise, which counts "
        "as a centre. If not, your units near it are frozen for a year.",
    ),
    Basis.FAILED: ("repeat or retire your Imperial Order", ""),
}
_CAPITAL_AT_ONCE = "In the same mail you can make a new imperial centre your capital (ICC), and announce a target."
_GROUND = {Winter.HOMES: "home centre", Winter.ANYWHERE: "centre", Winter.INVASIONS: "home or build site"}
_TASKS = {
    Topic.DESTROY: "give up homes",
    Topic.HSC: "name a home",
    Topic.BSC: "choose build sites",
    Topic.TARGET: "repeat or retire",
}


class WinterPrompt:
    def __init__(self, words: Wording, position: Position, power: Role) -> None:
        self.words, self.position, self.power = words, position, power
        self.allowed = allowance(words.variant, position, power)
        self.asked = choices(words.variant, position, power)
        self.silent = winter.plan(words.variant, position, power, ())
        self.open = [choice for choice in self.asked if choice.is_open]
        self.removals = self.allowed.removals if self.allowed.removals < len(self.allowed.removable) else 0
        self.decides = bool(self.allowed.builds or self.removals or self.open)

    def duties(self) -> str:
        """As in "you must choose 2 build sites (BSC) for next winter, and may build 1 unit"."""
        must = [f"remove {count(self.removals, 'unit')}"] * bool(self.removals)
        may = [f"build {count(self.allowed.builds, 'unit')}"] * bool(self.allowed.builds)
        for choice in self.open:
            (must if choice.must else may).append(_duty(choice))
        return ", and ".join(f"you {verb} {join(acts)}" for verb, acts in (("may", may), ("must", must)) if acts)

    def choices(self) -> list[Item]:
        items = [self._adjustments(), *(self._choice(each) for each in self.asked if each.basis is not Basis.SITES)]
        if sites := possible_sites(self.words.variant, self.position, self.power):
            items.append(self._choice(sites))
        if any(each.topic is Topic.ISC for each in self.asked) and not self.position.realms[self.power].icc:
            items.append(Item(_CAPITAL_AT_ONCE))
        return [*items, *self._flag()]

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
            return Item(f"{have}, but cannot build, for you own no empty {_GROUND[words.variant.winter]}.")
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

    def _choice(self, choice: Choice) -> Item:
        words, meaning = self.words, _CHOICES[choice.basis][1]
        if choice.basis is Basis.FAILED:
            note = self._failure(choice.options[0])
        elif choice.basis is Basis.ANNOUNCE:
            note = meaning
        elif choice.basis is Basis.SITES and not choice.is_open:
            return Item(f"Your build sites (BSC) for next winter will be {words.places(choice.options)}.")
        elif not choice.is_open:
            note = f"{meaning} It can only be {words.places(choice.options)}."
        else:
            note = f"{meaning} Choose from {words.places(choice.options)}."
            if choice.basis is Basis.SITES and any(each.topic in (Topic.HSC, Topic.DESTROY) for each in self.open):
                note += " A centre that is your home after this winter cannot be one."
        if not choice.must:  # so the orders to copy lack it
            note += f' For example, write "{choice.topic} {words.place(self._example(choice))}".'
        title = _duty(choice) + ", if you wish" * (not choice.must)
        return Item(Strong(sentence(title).removesuffix(".")), note)

    def _example(self, choice: Choice) -> str:
        steps = self.words.variant.board.distances(self.position.centers_of(self.power), until=set(choice.options))
        return min(choice.options, key=lambda option: steps.get(option, len(steps)))

    def _failure(self, target: str) -> str:
        words, own = self.words, {unit.province for unit in self.position.units_of(self.power)}
        zones = (frozen_zone(words.variant.board, target, retired) & own for retired in (False, True))
        near, wide = (words.places(zone) or "none" for zone in zones)
        return (
            f"You failed to take {words.place(target)}. With REPEAT IMPERIAL ORDER your units next to it are frozen "
            f"for a year: {near}. With RETIRE IMPERIAL ORDER it ends, but those within two steps freeze: {wide}."
        )

    def _flag(self) -> Iterator[Item]:
        realm = self.position.realms.get(self.power)
        if realm and realm.flag:
            if not homes.flag_stands(realm, self.position.size(self.power)):
                needed = realm.flag * homes.CENTERS_PER_HOME
                yield Item(f"Your flag [H+{realm.flag}] lapses and gives no home, because it needs {needed} centres.")
            elif homes.is_last_flag(realm):
                yield Item(f"Your flag [H+{realm.flag}] is your last, and under it no home can be moved.")
        for event in self.silent.events:
            if event.change is Change.FLAGGED:
                yield Item(
                    f"You earn the flag [H+{event.number}]: if you have {event.number * homes.CENTERS_PER_HOME} "
                    "centres next winter, one of your build sites then becomes a lasting home (HSC)."
                )

    def lines(self, filed: Sequence[Order]) -> list[str]:
        """Orders that settle the winter: those on file that count, and a suggestion for each list that they lack."""
        if not self.decides:
            return []
        words, position, power = self.words, self.position, self.power
        orders = list(winter.plan(words.variant, position, power, filed).kept)
        given = {list_of(order) for order in orders}
        if None not in given:
            removed = self.allowed.removable[: self.allowed.removals]
            orders[:0] = [*map(Build, self._some_builds()), *(Disband(unit.piece) for unit in removed)]
        for choice in choices(words.variant, position, power, orders):
            if choice.must and choice.topic not in given:
                defaults = [Declare(choice.topic, code) for code in choice.default]
                orders += [Repeat()] if choice.basis is Basis.FAILED else defaults
        lines = [words.spoken(position, power, order) for order in orders if not isinstance(order, Declare)]
        for topic in Topic:
            if names := [words.place(o.province) for o in orders if isinstance(o, Declare) and o.topic is topic]:
                lines.append(listing(f"{topic} ", names, "    "))
        return lines or ["PASS"]

    def _some_builds(self) -> list[Piece]:
        """Armies, but fleets on islands; the capital first, which can always take one."""
        board, realm = self.words.variant.board, self.position.realms.get(self.power)
        first: dict[str, Piece] = {}
        for piece in self.allowed.sites:
            if piece.province not in first or (piece.kind == FLEET and piece.province in board.waters):
                first[piece.province] = piece
        capital = realm.icc if realm else None
        return sorted(first.values(), key=lambda piece: piece.province != capital)[: self.allowed.builds]


def _duty(choice: Choice) -> str:
    number = choice.places
    return _CHOICES[choice.basis][0].format(
        homes=count(number, "home"), sites=count(number, "build site"), centres=count(number, "imperial centre")
    )


def task(winters: Sequence[WinterPrompt]) -> str:
    builds, removals = sum(each.allowed.builds for each in winters), sum(each.removals for each in winters)
    tasks = [f"{verb} {count(number, 'unit')}" for verb, number in (("build", builds), ("remove", removals)) if number]
    topics = {choice.topic for each in winters for choice in each.open if choice.must}
    tasks += [words for topic, words in _TASKS.items() if topic in topics]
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
