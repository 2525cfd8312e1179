"""What a seat has to decide now, what silence does, where its units can go, and orders to copy."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.core.document import Block, Document, Heading, Item, Strong, Tone, Verbatim
from judge.core.plain_text import as_text, plain
from judge.core.play import Role, Roles
from judge.core.words import count, join
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, AUTUMN, MOVEMENT, RETREATS
from judge.games.diplomacy.rules.legal_orders import LegalOrders
from judge.games.diplomacy.rules.orders import Disband, Hold, Order, Retreat, province_of
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.text import winter_prompt
from judge.games.diplomacy.text.blocks import coloured, listed, paragraph
from judge.games.diplomacy.text.examples import first_move
from judge.games.diplomacy.text.layout import sentence
from judge.games.diplomacy.text.phases import season
from judge.games.diplomacy.text.wording import Wording


class Prompt(NamedTuple):
    task: str  # empty if there is nothing to decide
    todo: Document
    choices: Document
    orders: Document  # to copy; they start from those on file

    @property
    def document(self) -> Document:
        return (*self.todo, *self.choices, *self.orders)


def prompt(words: Wording, position: Position, power: Role) -> str:
    """One power's prompt as text, as if it had nothing on file."""
    return as_text(ask(words, position, frozenset({power}), {}).document)


def ask(words: Wording, position: Position, roles: Roles, filed: Mapping[Role, Sequence[Order]]) -> Prompt:
    """Of the orders `filed`, only these roles' are looked at."""
    if position.winner:
        return Prompt("", (), (), ())
    powers = sorted(roles & position.alive())
    if position.phase.kind == ADJUSTMENTS:
        winters = [winter_prompt.WinterPrompt(words, position, power) for power in powers]
        task, todo = winter_prompt.task(winters), winter_prompt.todo(winters, named=len(roles) > 1)
        items = {each.power: each.choices() for each in winters}
        lines = {each.power: each.lines(filed.get(each.power, ())) for each in winters}
        key = ""
    else:
        units = {power: position.units_to_order(power) for power in powers}
        free = [unit for power in powers for unit in units[power] if not position.is_frozen(unit)]
        task, todo = (_move if position.phase.kind == MOVEMENT else _retreat)(words, position, free)
        legal = LegalOrders(words.variant, position)
        items = {power: [reach_item(words, legal, unit) for unit in units[power]] for power in powers}
        own = {province_of(order): order for power in powers for order in filed.get(power, ())}
        orders = dict(zip(free, _suggested(position, free, own), strict=True))
        lines = {p: [words.spoken(position, p, orders[unit]) for unit in free if unit.power == p] for p in powers}
        key = star_key(position, [item for power in powers for item in items[power]])
    if not task:
        now = "Others must retreat first" if position.phase.kind == RETREATS else f"It is {season(position.phase)}"
        todo = (paragraph(f"{now}, and you have nothing to decide."),)
    choices = (*_by_power(words, items, len(roles) > 1), *([paragraph(key, Tone.QUIET)] if key else []))
    return Prompt(task, todo, choices, _to_copy(words, lines, len(roles) > 1))


def _by_power(words: Wording, items: Mapping[Role, list[Item]], named: bool) -> Iterator[Block]:
    for power in filter(items.get, items):
        if named:
            yield Heading(coloured(words, power), 2)
        yield listed(items[power])


def _to_copy(words: Wording, lines: Mapping[Role, list[str]], named: bool) -> Document:
    blocks = ["\n".join([f"{words.power(power)}:"] * named + lines[power]) for power in lines if lines[power]]
    if not blocks:
        return ()
    return (
        Heading("Orders to copy"),
        paragraph("These are valid as they stand. Change what you like."),
        Verbatim("\n\n".join(blocks)),
    )


def _move(words: Wording, position: Position, units: list[Unit]) -> tuple[str, Document]:
    if not units:
        return "", ()
    move = next(((unit, move) for unit in units if (move := first_move(words.variant, position, unit))), None)
    example = f', like "{words.spoken(position, move[0].power, move[1])}"' if move else ""
    text = (
        f"It is {season(position.phase)}. Write one order for each unit, on a line of its own{example}. "
        "A unit with no order stays where it is."
    )
    if position.phase.season == AUTUMN:
        text += " After this season, each centre goes to the power that has a unit in it."
    return f"order {count(len(units), 'unit')}", (paragraph(text),)


def _retreat(words: Wording, position: Position, units: list[Unit]) -> tuple[str, Document]:
    if not units:
        return "", ()
    text = (
        f"You must retreat {join(map(words.your, units))}. The open places are listed below. "
        "Without an order a dislodged unit is lost, and so are units that retreat to the same place."
    )
    return f"retreat {count(len(units), 'unit')}", (paragraph(text),)


def _suggested(position: Position, units: list[Unit], own: Mapping[str, Order]) -> Iterator[Order]:
    taken = {order.to.province for order in own.values() if isinstance(order, Retreat)}
    for unit in units:
        if unit.province in own:
            yield own[unit.province]
        elif position.phase.kind == MOVEMENT:
            yield Hold(unit.piece)
        elif free := [place for place in position.dislodged[unit.province].retreats if place.province not in taken]:
            taken.add(free[0].province)
            yield Retreat(unit.piece, free[0])
        else:
            yield Disband(unit.piece)


def reach_item(words: Wording, legal: LegalOrders, unit: Unit) -> Item:
    """A unit and the places that it can reach, with a star on each centre that it could win."""
    board, position = legal.board, legal.position

    def names(places: Sequence[Place]) -> str:
        return join(sorted(map(name, places)), "or")

    def name(place: Place) -> str:
        is_prize = place.province in board.centers and position.owners.get(place.province) != unit.power
        return words.place(place) + "*" * is_prize + " (an ocean, so only with support)" * (place in board.oceans)

    near = board.moves(unit.kind, unit.place)
    if position.phase.kind != MOVEMENT:
        note = f"It can retreat to {names(position.dislodged[unit.province].retreats)}, or disband."
    elif position.is_frozen(unit):
        note = sentence(f"{words.variant.winter.frozen}, it can only hold")
    else:
        far = [landing for landing in legal.landings(unit) if landing not in near]
        carriers = (order.army.province for each in position.units_of(unit.power) for order in legal.convoys(each))
        by_sea = "By convoy to" if not far or unit.province in carriers else "By another power's convoy to"
        ways = [f"{how} {names(places)}." for how, places in (("To", near), (by_sea, far)) if places]
        note = " ".join(ways) or "It cannot leave until a fleet at sea could convoy it."
    here = "*" * (position.phase.kind == MOVEMENT and name(unit.place).endswith("*"))
    return Item(Strong(words.piece(unit) + here), note, key=unit.province)


def star_key(position: Position, items: Sequence[Item]) -> str:
    when = "this fall" if position.phase.season == AUTUMN else "the fall"
    starred = any("*" in plain(item.words) + plain(item.note) for item in items)
    return f"A star marks a supply centre that you win by having a unit there when {when} ends." if starred else ""
