"""What a turn did to one seat: its orders, the attacks on it, its centres and its rank. All of it is public."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from judge.core.document import Block, Heading, Item, Tone
from judge.core.play import Role, Roles
from judge.core.words import count, join
from judge.games.diplomacy.rules.orders import Move, Retreat
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Change, Result, Turn
from judge.games.diplomacy.text.blocks import coloured, listed, paragraph
from judge.games.diplomacy.text.causes import order_item, told
from judge.games.diplomacy.text.layout import sentence
from judge.games.diplomacy.text.phases import season
from judge.games.diplomacy.text.wording import Wording


def news(words: Wording, turn: Turn, roles: Roles) -> Iterator[Block]:
    items = {power: list(_for_power(words, turn, power, roles)) for power in sorted(roles)}
    if any(items.values()):
        yield Heading(f"{season(turn.before.phase)}: what happened to you")
    for power in filter(items.get, items):
        if len(roles) > 1:
            yield Heading(coloured(words, power), 2)
        yield listed(items[power])


def _for_power(words: Wording, turn: Turn, power: Role, roles: Roles) -> Iterator[Item]:
    """What went wrong comes first."""
    own = [result for result in turn.results if result.power == power]
    yield from (order_item(words, turn, each) for each in own if each.cause or each.dislodged)
    named = {unit for each in own if each.cause for unit in each.cause.units}
    named.update(each.dislodged.attacker for each in own if each.dislodged)
    for result in turn.results:
        if result.power not in roles and result.unit not in named and (text := _attack(words, turn, power, result)):
            yield Item(sentence(text), tone=Tone.PLAIN if result.cause else Tone.BAD)
    yield from _centers(words, turn, power)
    yield from (_success(words, turn, each) for each in own if not (each.cause or each.dislodged))
    for event in turn.events:
        concerned = event.power == power or (event.other == power and event.power not in roles)
        if concerned and event.change is not Change.CAPTURED:
            yield Item(sentence(told(words, event)))


def _success(words: Wording, turn: Turn, result: Result) -> Item:
    order = result.order
    if not isinstance(order, Move | Retreat):
        return order_item(words, turn, result)
    text = f"{words.piece(order.unit)} {'moved' if isinstance(order, Move) else 'retreated'} to {words.place(order.to)}"
    return Item(text, tone=Tone.GOOD, key=order.unit.province)


def _attack(words: Wording, turn: Turn, power: Role, result: Result) -> str:
    """Another power's move on one of this power's units or centres."""
    if not isinstance(result.order, Move | Retreat) or result.unit is None:
        return ""
    aim, attacker = result.order.to.province, words.unit(result.unit, "from")
    defender, is_center = turn.after.units.get(aim), turn.before.owners.get(aim) == power
    if result.cause and defender and defender.power == power:
        return f"{attacker} tried for {words.place(aim)}, and {words.your(defender)} kept it out"
    if result.cause and is_center:
        return f"{attacker} tried for your centre {words.place(aim)}, and failed"
    if is_center and turn.after.owners.get(aim) == power:
        return f"{attacker} entered your centre {words.place(aim)}, and takes it if still there when the fall ends"
    return ""


def _centers(words: Wording, turn: Turn, power: Role) -> Iterator[Item]:
    captures = [event for event in turn.events if event.change is Change.CAPTURED]
    won = [(event.other or "", event.provinces[0]) for event in captures if event.power == power]
    lost = [(event.power, event.provinces[0]) for event in captures if event.other == power]
    for verb, link, changed, tone in (("won", "from", won, Tone.GOOD), ("lost", "to", lost, Tone.BAD)):
        groups = [
            words.places(center for _, center in group) + (f" {link} {words.people(other)}" if other else "")
            for other, group in groupby(sorted(changed), itemgetter(0))
        ]
        if groups:
            yield Item(f"You {verb} {count(len(changed), 'centre')}: {'; '.join(groups)}.", tone=tone)


def rank(words: Wording, position: Position, roles: Roles) -> Iterator[Block]:
    sizes = {power: position.size(power) for power in sorted(position.alive())}
    told = []
    for power in sorted(roles & sizes.keys(), key=lambda power: (-sizes[power], power)):
        place = _ordinal(1 + sum(size > sizes[power] for size in sizes.values()))
        joint = "joint " * (list(sizes.values()).count(sizes[power]) > 1)
        whose = f"With {words.people(power)} you" if len(roles) > 1 else "You"
        told.append(f"{whose} have {count(sizes[power], 'centre')} and are {joint}{place} of {len(sizes)}.")
    if told and not position.winner:
        most = max(sizes.values())
        leaders = [power for power in sizes if sizes[power] == most]
        if not roles.intersection(leaders):
            names = join(map(words.people, leaders)) if len(leaders) < 3 else count(len(leaders), "power")
            told.append(f"The lead is {most}, held by {names}.")
    if told:
        yield paragraph(" ".join(told))


def _ordinal(number: int) -> str:
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
