"""The whole position in words: the units, the centres, and what the winters have made of each power."""

from collections.abc import Iterator, Set

from judge.core.document import Item, Items
from judge.core.play import Role, Table
from judge.core.words import count, paragraphs, wrap
from judge.games.diplomacy.invasions.homes import FURTHER_HOMES_SIZE, LAST_FLAG_SIZE
from judge.games.diplomacy.rules.position import Position, Realm
from judge.games.diplomacy.text import njudge_lines
from judge.games.diplomacy.text.blocks import coloured
from judge.games.diplomacy.text.wording import MARGIN, Wording, listing, season, sentence

POSITION = "The position for"
INDENT = f"{MARGIN}  "
NAME_WIDTH = 10
MOVING, NO_MORE_FLAGS = "moving a home", "no more [H+4] flags"

_TITLES = {
    "units": "Units",
    "dislodged": "Dislodged",
    "  open": "It can retreat to",
    "centres": "Centres",
    "BSC": "Build sites (BSC)",
    "HSC": "Homes (HSC)",
    "ISC": "Imperial centres (ISC)",
    "ICC": "Capital (ICC)",
    "target": "Imperial Order on",
    "frozen": "Frozen units",
    "held": "Held so far this year",
    "status": "Also",
}
_KEY = {
    "units": "A is an army and F a fleet",
    "  open": "open places are where the dislodged unit can retreat",
    "BSC": "a BSC is a build site for the coming winter",
    "HSC": "an HSC is a lasting home",
    "ISC": "an ISC is an imperial centre",
    "ICC": "the ICC is the capital",
    "target": "the target is that of an Imperial Order",
    "held": "centres held all year can become homes",
}


def describe_position(words: Wording, position: Position) -> str:
    """In njudge's shapes, and then what they leave out."""
    return paragraphs(njudge_lines.status(words, position), position_rows(words, position, {"units", "centres"}))


def position_rows(words: Wording, position: Position, shown: Set[str] = frozenset()) -> str:
    """A few rows for each power, but for those that the mail has `shown` already."""
    lines, names = [], set[str]()
    for power in words.variant.nations:
        if rows := [(name, items) for name, items in _rows(words, position, power) if items and name not in shown]:
            lines.append(f"{MARGIN}{words.power(power)} ({_size(position, power)})")
            lines += [_row(name, items) for name, items in rows]
            names.update(name for name, _ in rows)
    if "centres" not in shown and (neutral := words.variant.board.centers - position.owners.keys()):
        lines += [f"{MARGIN}Neutral", _row("centres", words.names(neutral))]
    if key := [meaning for name, meaning in _KEY.items() if name in names]:
        lines.append(wrap(sentence("; ".join(key)), f"{MARGIN}Key. ", MARGIN))
    return "\n".join([f"{POSITION} {season(position.phase)}:", "", *lines]) if lines else ""


def position_items(words: Wording, position: Position) -> Items:
    """The same for a page, the largest power first."""
    items = []
    for power in sorted(position.alive(), key=lambda power: (-position.size(power), power)):
        rows = [f"{_TITLES[name]}: {', '.join(items)}." for name, items in _rows(words, position, power) if items]
        items.append(Item((coloured(words, power), f": {_size(position, power)}"), " ".join(rows)))
    if neutral := words.variant.board.centers - position.owners.keys():
        items.append(Item("Neutral centres", f"{', '.join(words.names(neutral))}."))
    return Items(tuple(items))


def _size(position: Position, power: Role) -> str:
    units, size = len(position.units_of(power)), position.size(power)
    return f"{count(size, 'centre')}, {count(units, 'unit')}" if power in position.alive() else "out"


def _row(name: str, items: list[str]) -> str:
    return listing(f"{INDENT}{name:{NAME_WIDTH}}", items, INDENT + " " * NAME_WIDTH)


def _rows(words: Wording, position: Position, power: Role) -> Iterator[tuple[str, list[str]]]:
    units = sorted(position.units_of(power), key=lambda unit: words.place(unit.place))
    yield "units", [f"{unit.kind} {words.place(unit.place)}" for unit in units]
    for _, (unit, retreats) in sorted(position.dislodged.items()):
        if unit.power == power:
            yield "dislodged", [f"{unit.kind} {words.place(unit.place)}"]
            yield "  open", words.names(retreats)
    yield "centres", words.names(position.centers_of(power))
    if realm := position.realms.get(power):
        yield "BSC", words.names(realm.bsc)
        yield "HSC", words.names(realm.hsc)
        yield "ISC", words.names(realm.isc)
        yield "ICC", words.names(filter(None, [realm.icc]))
        yield "target", words.names(filter(None, [realm.target]))
        yield "frozen", words.names(realm.frozen)
        yield "held", words.names(realm.held if realm.last_size >= FURTHER_HOMES_SIZE else ())
        yield "status", list(_status(realm))


def _status(realm: Realm) -> Iterator[str]:
    if realm.flag:
        yield f"flag [H+{realm.flag}] for a new home"
    if realm.empire:
        yield "Empire"
    if realm.raises:
        yield count(realm.raises, "raise")
    if realm.last_size >= LAST_FLAG_SIZE:  # below that, no ruling asks
        yield f"{realm.last_size} centres last winter"
    if realm.moving_home:
        yield MOVING
    if realm.last_flag_lapsed:
        yield NO_MORE_FLAGS


def realm_table(words: Wording, position: Position) -> Table:
    def names(*codes: str | None) -> str:
        return ", ".join(words.names(filter(None, codes)))

    def centers(power: Role) -> str:
        raises = position.raises(power)
        return f"{len(position.centers_of(power))}" + (f" and {count(raises, 'raise')}" if raises else "")

    rows = tuple(
        (
            words.power(power),
            centers(power),
            names(*realm.bsc),
            names(*realm.hsc),
            f"[H+{realm.flag}]" if realm.flag else "",
            names(*realm.isc),
            names(realm.icc),
            names(realm.target),
        )
        for power, realm in sorted(position.realms.items())
    )
    return Table("BSCs and HSCs", ("Power", "Centres", "BSC", "HSC", "Flag", "ISC", "ICC", "Imperial Order"), rows)
