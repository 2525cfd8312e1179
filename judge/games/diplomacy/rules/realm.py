"""What a position keeps of each power for the variant's winter. Shared rules see only the raises and frozen units."""

from typing import NamedTuple

from judge.core.play import Json


class Realm(NamedTuple):
    """What the winters of Invasions have made of a power."""

    bsc: frozenset[str] = frozenset()
    hsc: frozenset[str] = frozenset()  # includes `isc`
    flag: int | None = None  # the n of [H+n]
    isc: frozenset[str] = frozenset()  # includes `icc`
    icc: str | None = None
    empire: bool = False
    raises: int = 0
    target: str | None = None  # in winter, an Imperial Order that has failed
    frozen: frozenset[str] = frozenset()

    # What the rulings remember besides.
    last_size: int = 0  # its centres, with raises, at the last winter (H6, E1)
    held: frozenset[str] = frozenset()  # own centres in which it has held, by order, all this year so far (E1)
    moving_home: bool = False  # it moved a home last winter, and so may name any centre (H5)
    last_flag_lapsed: bool = False  # its last [H+4] flag has lapsed (H6)
    lost_home: bool = False  # another power has taken one of its homes this winter (H4, B2)


def public_realm(realm: Realm) -> dict[str, Json]:
    return {
        "bsc": sorted(realm.bsc),
        "hsc": sorted(realm.hsc),
        "flag": realm.flag,
        "isc": sorted(realm.isc),
        "icc": realm.icc,
        "empire": realm.empire,
        "raises": realm.raises,
        "target": realm.target,
        "frozen": sorted(realm.frozen),
    }


def dump_realm(realm: Realm) -> Json:
    return public_realm(realm) | {
        "last_size": realm.last_size,
        "held": sorted(realm.held),
        "moving_home": realm.moving_home,
        "barred": realm.last_flag_lapsed,
        "lost_home": realm.lost_home,
    }


def load_realm(data: Json) -> Realm:
    return Realm(
        bsc=frozenset(data["bsc"]),
        hsc=frozenset(data["hsc"]),
        flag=data["flag"],
        isc=frozenset(data["isc"]),
        icc=data["icc"],
        empire=data["empire"],
        raises=data["raises"],
        target=data["target"],
        frozen=frozenset(data["frozen"]),
        last_size=data["last_size"],
        held=frozenset(data["held"]),
        moving_home=data["moving_home"],
        last_flag_lapsed=data["barred"],
        lost_home=data["lost_home"],
    )
