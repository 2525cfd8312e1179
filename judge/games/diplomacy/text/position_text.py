"""The whole position in words: the units, the centres, and what the winters have made of each power."""

from collections.abc import Iterator, Set

from judge.core.document import Item, Items
from judge.core.play import Role
from judge.core.words import count, paragraphs, wrap
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.text import njudge_lines
from judge.games.diplomacy.text.blocks import coloured
from judge.games.diplomacy.text.layout import MARGIN, listing, sentence
from judge.games.diplomacy.text.phases import season
from judge.games.diplomacy.text.winter_text import RowKind
from judge.games.diplomacy.text.wording import Wording

POSITION = "The position for"
INDENT = f"{MARGIN}  "
NAME_WIDTH = 10

UNITS = RowKind("units", "Units", "A is an army and F a fleet")
DISLODGED = RowKind("dislodged", "Dislodged")
OPEN = RowKind("  open", "It can retreat to", "open places are where the dislodged unit can retreat")
CENTRES = RowKind("centres", "Centres")


def describe_position(words: Wording, position: Position) -> str:
    """In njudge's shapes, and then what they leave out."""
    return paragraphs(njudge_lines.status(words, position), position_rows(words, position, {"units", "centres"}))


def position_rows(words: Wording, position: Position, shown: Set[str] = frozenset()) -> str:
    """A few rows for each power, but for those that the mail has `shown` already."""
    lines, kinds = [], set[RowKind]()
    for power in words.variant.nations:
        if rows := [(kind, items) for kind, items in _rows(words, position, power) if items and kind.name not in shown]:
            lines.append(f"{MARGIN}{words.power(power)} ({_size(position, power)})")
            lines += [_row(kind.name, items) for kind, items in rows]
            kinds.update(kind for kind, _ in rows)
    if "centres" not in shown and (neutral := words.variant.board.centers - position.owners.keys()):
        lines += [f"{MARGIN}Neutral", _row("centres", words.names(neutral))]
    if key := [kind.key for kind in (UNITS, OPEN, *words.winter.row_kinds) if kind in kinds and kind.key]:
        lines.append(wrap(sentence("; ".join(key)), f"{MARGIN}Key. ", MARGIN))
    return "\n".join([f"{POSITION} {season(position.phase)}:", "", *lines]) if lines else ""


def position_items(words: Wording, position: Position) -> Items:
    """The same for a page, the largest power first."""
    items = []
    for power in sorted(position.alive(), key=lambda power: (-position.size(power), power)):
        rows = [f"{kind.title}: {', '.join(items)}." for kind, items in _rows(words, position, power) if items]
        items.append(Item((coloured(words, power), f": {_size(position, power)}"), " ".join(rows)))
    if neutral := words.variant.board.centers - position.owners.keys():
        items.append(Item("Neutral centres", f"{', '.join(words.names(neutral))}."))
    return Items(tuple(items))


def _size(position: Position, power: Role) -> str:
    units, size = len(position.units_of(power)), position.size(power)
    return f"{count(size, 'centre')}, {count(units, 'unit')}" if power in position.alive() else "out"


def _row(name: str, items: list[str]) -> str:
    return listing(f"{INDENT}{name:{NAME_WIDTH}}", items, INDENT + " " * NAME_WIDTH)


def _rows(words: Wording, position: Position, power: Role) -> Iterator[tuple[RowKind, list[str]]]:
    units = sorted(position.units_of(power), key=lambda unit: words.place(unit.place))
    yield UNITS, [f"{unit.kind} {words.place(unit.place)}" for unit in units]
    for _, (unit, retreats) in sorted(position.dislodged.items()):
        if unit.power == power:
            yield DISLODGED, [f"{unit.kind} {words.place(unit.place)}"]
            yield OPEN, words.names(retreats)
    yield CENTRES, words.names(position.centers_of(power))
    yield from words.winter.rows(words, position, power)
