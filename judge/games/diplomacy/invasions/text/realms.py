"""The realms as rows and as a table, and the rows read back."""

import re
from collections.abc import Iterable, Iterator

from judge.core.play import Json, Role, Table
from judge.core.words import count
from judge.games.diplomacy.invasions.homes import FURTHER_HOMES_SIZE, LAST_FLAG_SIZE
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.realm import Realm
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.text.winter_text import RowKind
from judge.games.diplomacy.text.wording import Wording

# Each name but the last is that of a field of Realm.
ROW_KINDS = (
    RowKind("BSC", "Build sites (BSC)", "a BSC is a build site for the coming winter"),
    RowKind("HSC", "Homes (HSC)", "an HSC is a lasting home"),
    RowKind("ISC", "Imperial centres (ISC)", "an ISC is an imperial centre"),
    RowKind("ICC", "Capital (ICC)", "the ICC is the capital"),
    RowKind("target", "Imperial Order on", "the target is that of an Imperial Order"),
    RowKind("frozen", "Frozen units"),
    RowKind("held", "Held so far this year", "centres held all year can become homes"),
    RowKind("status", "Also"),
)
_MOVING, _NO_MORE_FLAGS = "moving a home", "no more [H+4] flags"


def rows(words: Wording, position: Position, power: Role) -> Iterator[tuple[RowKind, list[str]]]:
    realm = position.realms[power]
    held = realm.held if realm.last_size >= FURTHER_HOMES_SIZE else ()
    lists = (realm.bsc, realm.hsc, realm.isc, [realm.icc], [realm.target], realm.frozen, held)
    return zip(ROW_KINDS, [*(words.names(filter(None, codes)) for codes in lists), list(_status(realm))], strict=True)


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
        yield _MOVING
    if realm.last_flag_lapsed:
        yield _NO_MORE_FLAGS


def with_rows(variant: Variant, position: Position, rows: Iterable[tuple[Role, str, list[str]]]) -> Position:
    codes = {province.name: code for code, province in variant.board.provinces.items()}
    realms = dict.fromkeys(variant.nations, Realm())
    for power, name, items in rows:
        if name == "status":
            realms[power] = _read_status(realms[power], items)
        else:
            value: Json = codes[items[0]] if name in ("ICC", "target") else frozenset(codes[item] for item in items)
            realms[power] = realms[power]._replace(**{name.lower(): value})
    return position._replace(realms=realms)


def _read_status(realm: Realm, items: list[str]) -> Realm:
    def number(pattern: str) -> int:
        return next((int(found[1]) for item in items if (found := re.match(pattern, item))), 0)

    return realm._replace(
        flag=number(r"flag \[H\+(\d)") or None,
        empire="Empire" in items,
        raises=number(r"(\d+) raise"),
        last_size=number(r"(\d+) centres"),
        moving_home=_MOVING in items,
        last_flag_lapsed=_NO_MORE_FLAGS in items,
    )


def table(words: Wording, position: Position) -> Table:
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
