"""A new player's first lesson, made from that player's own units, and the board's tables."""

from judge.core.play import Roles, Table
from judge.core.words import paragraphs
from judge.games.diplomacy.board import ARMY, FLEET
from judge.games.diplomacy.mailed.wording import MARGIN, Wording, prose
from judge.games.diplomacy.position import Position, Unit
from judge.games.diplomacy.variant import Variant

_NAMES = (
    "Write a province as its code, its name, or enough of the name to tell it from the others, in capitals or not. "
    "Each reply shows all your orders on file, and you can change any of them until the turn is played. "
    "For the codes and borders send GET MAP, and for the other kinds of order send HELP."
)
_INVASIONS = (
    "In this game you begin with no lasting home, unless you are one of the few powers that have them. Each winter you "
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
    examples = []
    if units:
        examples.append((f"{units[0]} H", f"holds in {words.place(units[0].place)}"))
    for unit in units[:2]:
        if to := _step(variant, unit, occupied):
            examples.append((f"{unit} - {to}", f"moves from {words.place(unit.place)} to {words.place(to)}"))
    if found := _support(variant, units, occupied):
        helper, mover, to = found
        examples.append((f"{helper} S {mover} - {to}", f"adds its strength to a move to {words.place(to)}"))
    width = max((len(order) for order, _ in examples), default=0)
    holdings = [
        prose(
            f"For {words.people(power)} you order {', '.join(map(words.piece, position.units_of(power))) or 'no unit'}."
        )
        for power in powers
    ]
    return paragraphs(
        "\n".join(holdings),
        "Give each unit one order, each on a line of its own. For example:" if examples else "",
        "\n".join(f"{MARGIN}{order:{width}}   ({meaning})" for order, meaning in examples),
        prose("Leave out the bar and what is in brackets. One mail can order all your units." if examples else ""),
        prose(_NAMES),
        prose(_INVASIONS) if position.realms else "",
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
    powers = tuple((each.letter, each.name, ", ".join(each.aliases)) for each in words.variant.nations.values())
    return [
        Table("Powers", ("Letter", "Power", "Also"), powers),
        Table("Provinces", ("Code", "Name", "Kind", "Also"), provinces),
        Table("Borders", ("Code", "Unit", "Can move to"), moves),
    ]
