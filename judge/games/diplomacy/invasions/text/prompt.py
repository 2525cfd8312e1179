"""Each thing that a power must or may declare this winter, in words."""

from collections.abc import Iterator, Sequence

from judge.core.document import Item, Strong
from judge.core.play import Role
from judge.core.words import count
from judge.games.diplomacy.invasions import homes
from judge.games.diplomacy.invasions.choices import Basis, Choice, choices, possible_sites
from judge.games.diplomacy.invasions.empires import frozen_zone
from judge.games.diplomacy.rules.orders import Declare, Order, Repeat, Topic, list_of
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Change, Event
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.text.layout import sentence
from judge.games.diplomacy.text.winter_text import Asked
from judge.games.diplomacy.text.wording import Wording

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
_TASKS = {
    Topic.DESTROY: "give up homes",
    Topic.HSC: "name a home",
    Topic.BSC: "choose build sites",
    Topic.TARGET: "repeat or retire",
}


class DeclarationsPrompt:
    def __init__(self, words: Wording, position: Position, power: Role) -> None:
        self.words, self.position, self.power = words, position, power
        self.choices = choices(words.variant, position, power)
        self.open = [choice for choice in self.choices if choice.is_open]

    def asked(self, silent: Sequence[Event]) -> Asked:
        items = [self._choice(each) for each in self.choices if each.basis is not Basis.SITES]
        if sites := possible_sites(self.words.variant, self.position, self.power):
            items.append(self._choice(sites))
        if any(each.topic is Topic.ISC for each in self.choices) and not self.position.capital(self.power):
            items.append(Item(_CAPITAL_AT_ONCE))
        return Asked(
            must=[_duty(choice) for choice in self.open if choice.must],
            may=[_duty(choice) for choice in self.open if not choice.must],
            tasks={choice.topic: _TASKS[choice.topic] for choice in self.open if choice.must},
            items=[*items, *self._flag(silent)],
        )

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

    def _flag(self, silent: Sequence[Event]) -> Iterator[Item]:
        realm = self.position.realms[self.power]
        if realm.flag:
            if not homes.flag_stands(realm, self.position.size(self.power)):
                needed = realm.flag * homes.CENTERS_PER_HOME
                yield Item(f"Your flag [H+{realm.flag}] lapses and gives no home, because it needs {needed} centres.")
            elif homes.is_last_flag(realm):
                yield Item(f"Your flag [H+{realm.flag}] is your last, and under it no home can be moved.")
        for event in silent:
            if event.change is Change.FLAGGED:
                yield Item(
                    f"You earn the flag [H+{event.number}]: if you have {event.number * homes.CENTERS_PER_HOME} "
                    "centres next winter, one of your build sites then becomes a lasting home (HSC)."
                )


def _duty(choice: Choice) -> str:
    number = choice.places
    return _CHOICES[choice.basis][0].format(
        homes=count(number, "home"), sites=count(number, "build site"), centres=count(number, "imperial centre")
    )


def suggested(variant: Variant, position: Position, power: Role, given: Sequence[Order]) -> Iterator[Order]:
    answered = set(map(list_of, given))
    for choice in choices(variant, position, power, given):
        if choice.must and choice.topic not in answered:
            defaults = [Declare(choice.topic, code) for code in choice.default]
            yield from [Repeat()] if choice.basis is Basis.FAILED else defaults
