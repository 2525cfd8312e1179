"""Positions and results in njudge's line shapes, which jDip, Realpolitik and the DPjudge's map drawer read.

Those tools take any unindented line for an order until they meet "The next phase", so no prose may stand before it.
"""

from collections.abc import Sequence
from itertools import groupby

from judge.core.play import Docket, Role
from judge.core.words import paragraphs
from judge.games.diplomacy.rules.board import UNIT_WORDS
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT, RETREATS
from judge.games.diplomacy.rules.orders import Disband, Hold, Move, Waive
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Result, Turn, Why
from judge.games.diplomacy.text.layout import listing
from judge.games.diplomacy.text.phases import season_of
from judge.games.diplomacy.text.wording import Wording

GAME_OVER = "The game is over"
OWNERSHIP = "Ownership of supply centers:"

_HEADINGS = {MOVEMENT: "Movement", RETREATS: "Retreat", ADJUSTMENTS: "Adjustment"}
_NEXT = {MOVEMENT: "Movement", RETREATS: "Retreats", ADJUSTMENTS: "Adjustments"}
_TAGS = {
    **dict.fromkeys((Why.STANDOFF, Why.REPELLED, Why.HEAD_TO_HEAD, Why.OWN_UNIT, Why.OCEAN), "bounce"),
    **dict.fromkeys((Why.NO_CONVOY, Why.CONVOY_BROKEN, Why.PARADOX), "no convoy"),
    **dict.fromkeys((Why.VOID, Why.FROZEN), "void"),
    Why.CUT: "cut",
    Why.RETREAT_CLASH: "bounce, destroyed",
}


def start(words: Wording, position: Position, docket: Docket) -> str:
    return paragraphs(
        f"Starting position for {season_of(position.phase)}.",
        _units(words, position),
        _ending(words, position, f"'{docket.game}'"),
    )


def status(words: Wording, position: Position) -> str:
    return paragraphs(_status_of_units(words, position), _ending(words, position, "this game"))


def results(words: Wording, turn: Turn, docket: Docket) -> str:
    """Each gives the whole position, so that a tool can begin at any turn: moves name every unit."""
    phase = turn.before.phase
    return paragraphs(
        f"{_HEADINGS[phase.kind]} results for {season_of(phase)}. ({docket.game}.{docket.number:03})",
        orders(words, turn, turn.results),
        _status_of_units(words, turn.after) if ends_with_status(turn) else "",
        _ending(words, turn.after, f"'{docket.game}'", with_balances=turn.ends_autumn),
    )


def _status_of_units(words: Wording, position: Position) -> str:
    heading = f"Status of the {_HEADINGS[position.phase.kind]} phase for {season_of(position.phase)}."
    return paragraphs(heading, _units(words, position))


def _ending(words: Wording, position: Position, game: str, *, with_balances: bool = True) -> str:
    balances = _balances(words, position) if with_balances else ""
    return paragraphs(_ownership(words, position), balances, _next_phase(words, position, game))


def ends_with_status(turn: Turn) -> bool:
    """Of a single result, jDip can carry out only moves, and only if a phase follows."""
    return turn.before.phase.kind != MOVEMENT or turn.after.winner is not None


def orders(words: Wording, turn: Turn, results: Sequence[Result]) -> str:
    # jDip carries out even a failed retreat, so those stand below a line at which it stops reading.
    clashes = [each for each in results if each.cause and each.cause.why is Why.RETREAT_CLASH]
    return paragraphs(
        _order_lines(words, turn.before, [each for each in results if each not in clashes]),
        f"  These retreats met, and failed:\n{_order_lines(words, turn.before, clashes)}" if clashes else "",
        _dislodged(words, results),
    )


def _order_lines(words: Wording, position: Position, results: Sequence[Result]) -> str:
    blocks = (
        "\n".join(_order_line(words, position, each) for each in group)
        for _, group in groupby(results, lambda each: each.power)
    )
    return ("\n\n" if position.phase.kind == MOVEMENT else "\n").join(blocks)


def _units(words: Wording, position: Position) -> str:
    return paragraphs(
        *(
            "\n".join(f"{words.power(power)}: {words.piece(unit)}." for unit in position.units_of(power))
            for power in words.variant.nations
        )
    )


def _order_line(words: Wording, position: Position, result: Result) -> str:
    order = result.order
    if not result.given and isinstance(order, Hold):
        text = f"{words.piece(order.unit)}, No Order Processed"
    elif not result.given and isinstance(order, Disband) and position.phase.kind == RETREATS:
        text = f"{words.piece(order.unit)} DISBAND (No Order Processed)"  # with "No Order" first, jDip reads a hold
    else:
        plain = Move(order.unit, order.to) if isinstance(order, Move) else order  # njudge has no word for VIA
        text = words.order(position, result.power, plain, result.route)
    tags = [_TAGS[result.cause.why]] if result.cause and not isinstance(order, Hold | Waive) else []
    tags += ["dislodged"] if result.dislodged else []
    gap = "  " if isinstance(order, Waive) else " "  # jDip reads a waived build only after two spaces
    return f"{words.power(result.power)}:{gap}{text}." + (f" (*{', '.join(tags)}*)" if tags else "")


def _dislodged(words: Wording, results: Sequence[Result]) -> str:
    lines = []
    for each in results:
        if each.dislodged and (unit := each.unit):
            who = f"The {words.adjective(unit.power)} {UNIT_WORDS[unit.kind].title()} in {words.place(unit.place)}"
            places = " or ".join(words.names(each.dislodged.retreats))
            lines.append(
                f"{who} can retreat to {places}." if places else f"{who} with no valid retreats was destroyed."
            )
    return paragraphs("The following units were dislodged:", "\n".join(lines)) if lines else ""


def _ownership(words: Wording, position: Position) -> str:
    rows = [(words.power(power), position.centers_of(power)) for power in words.variant.nations]
    rows.append(("Unowned", sorted(words.variant.board.centers - position.owners.keys())))
    width = _name_width(words)
    owned = [listing(f"{name + ':':{width}}", words.names(codes), " " * width, ".") for name, codes in rows if codes]
    return paragraphs(OWNERSHIP, "\n".join(owned))


def _balances(words: Wording, position: Position) -> str:
    width, powers = _name_width(words) - 1, words.variant.nations
    return "\n".join(f"{words.power(power) + ':':{width}}{_balance(position, power)}" for power in powers)


def _name_width(words: Wording) -> int:
    return max(11, *(len(nation.name) + 2 for nation in words.variant.nations.values()))


def _balance(position: Position, power: Role) -> str:
    size, units = position.size(power), len(position.units_of(power))
    centers = f"{size:2} Supply {'center, ' if size == 1 else 'centers,'}"
    due = abs(size - units)
    change = f"{'Builds ' if size >= units else 'Removes'} {due:2} {'unit' if due == 1 else 'units'}"
    return f"{centers} {units:2} {'Unit: ' if units == 1 else 'Units:'}  {change}."


def _next_phase(words: Wording, position: Position, game: str) -> str:
    if position.winner:
        return f"{GAME_OVER}, and {words.people(position.winner)} won it."
    return f"The next phase of {game} will be {_NEXT[position.phase.kind]} for {season_of(position.phase)}."
