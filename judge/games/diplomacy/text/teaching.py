"""A new player's first lesson, made from that player's own units, and the board's tables."""

from judge.core.play import Role, Roles, Table
from judge.core.words import paragraphs
from judge.games.diplomacy.rules.board import ARMY, FLEET
from judge.games.diplomacy.rules.orders import Hold, Move, Order, Support
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.text.wording import Wording, prose, quoted

_NAMES = (
    "Write a province as its code, its name, or enough of the name to tell it from the others, in capitals or not. "
    "Each reply shows all your orders on file, and you can change any of them until the turn is played. "
    "For the codes and borders send GET MAP, and for the other kinds of order send HELP."
)
_INVASIONS = (
    "In this game most powers begin with no lasting home. Each winter you "
    "name the centres (BSCs) in which you may build a year later, and as you grow you turn some into homes (HSCs). "
    "Every winter a mail of your own will list your choices."
)


def _step(variant: Variant, unit: Unit, avoid: frozenset[str]) -> str | None:
    """A place that the unit can move to, if possible an empty one."""
    moves = [to for to in variant.board.moves(unit.kind, unit.place) if to[:3] not in variant.board.oceans]
    return min(moves, key=lambda to: (to[:3] in avoid, to[:3] not in variant.board.centers), default=None)


def _support(variant: Variant, units: list[Unit], occupied: frozenset[str]) -> tuple[Unit, Unit, str] | None:
    """A supporter, a mover and a place that both can reach."""
    reach = variant.board.reach
    found = [
        (one, other, to)
        for one in units
        for other in units
        for to in variant.board.moves(other.kind, other.place)
        if one != other and to[:3] in reach[one.kind][one.place]
    ]
    return min(found, key=lambda each: each[2][:3] in occupied, default=None)


def welcome(words: Wording, position: Position, roles: Roles) -> str:
    variant, occupied = words.variant, frozenset(position.units)
    powers = sorted(roles & variant.nations.keys())
    units = [unit for power in powers for unit in position.units_of(power) if not position.is_frozen(unit)]
    examples: list[tuple[Order, Role, str]] = []
    if units:
        examples.append((Hold(units[0].piece), units[0].power, "Staying put"))
    for unit in units[-1:]:
        if to := _step(variant, unit, occupied):
            examples.append((Move(unit.piece, to), unit.power, "Going somewhere"))
    if found := _support(variant, units, occupied):
        helper, mover, to = found
        examples.append((Support(helper.piece, mover.piece, to), helper.power, "Adding strength to another's move"))
    lessons = [
        f"{meaning}, in full or in short:\n{quoted([words.order(position, power, order)])}\n{quoted([str(order)])}"
        for order, power, meaning in examples
    ]
    holdings = [
        f"You order these units for {words.people(power)}:\n{quoted(list(map(words.piece, position.units_of(power))))}"
        for power in powers
        if position.units_of(power)
    ]
    return paragraphs(
        *holdings,
        prose("Give each unit one order, on a line of its own, without the bar. One mail can order all your units."),
        *lessons,
        prose(_NAMES),
        prose(_INVASIONS) if position.realms else "",
        prose(variant.definition["board"].get("note", "")),
    )


def gazetteer(words: Wording) -> list[Table]:
    board = words.variant.board

    def borders(code: str, kind: str) -> str:
        places = board.provinces[code].places(kind)
        return "; ".join(
            f"{place[4:] + ': ' if place[3:] else ''}{' '.join(board.moves(kind, place))}" for place in places
        )

    provinces = tuple(
        (code, each.name, each.kind + ", centre" * each.center, ", ".join(each.aliases))
        for code, each in board.provinces.items()
    )
    moves = tuple(
        (code, name, borders(code, kind))
        for code in board.provinces
        for kind, name in ((ARMY, "army"), (FLEET, "fleet"))
        if borders(code, kind)
    )
    powers = tuple(
        (each.letter, each.name, ", ".join(alias for alias in each.aliases if alias != each.name))
        for each in words.variant.nations.values()
    )
    return [
        Table("Powers", ("Letter", "Power", "Also"), powers),
        Table("Provinces", ("Code", "Name", "Kind", "Also"), provinces),
        Table("Borders", ("Code", "Unit", "Can move to"), moves),
    ]
