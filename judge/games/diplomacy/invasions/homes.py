"""What a power may and must do about its homes, judged on the position with which the winter begins."""

from judge.core.play import Role
from judge.games.diplomacy.invasions.empires import imperial_holder
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.realm import Realm
from judge.games.diplomacy.rules.variant import Life, Variant

FLAG_HOMES = 4  # the homes that flags can give, and the sites of a power with none (H1, W4)
CENTERS_PER_HOME = 3  # H1
LAST_FLAG_SIZE = 15  # H6
FURTHER_HOMES_SIZE = 20  # E1
MOST_HOMES = 8  # E1

# With at least so many homes and at most so many centres, a power must destroy a home. Each is tested in turn (H7).
SHRINKING = ((4, 9), (3, 6), (2, 3))
# From so many centres, the Huns have so many sites (B3).
NOMAD_SITES = ((30, 7), (25, 6), (20, 5), (15, 4), (0, 3))


def site_places(life: Life, homes: int, size: int) -> int:
    if life is Life.NOMAD:
        return next(sites for least, sites in NOMAD_SITES if size >= least)
    return 0 if life is Life.SETTLED else max(0, FLAG_HOMES - homes)  # S3, W4


def is_last_flag(realm: Realm) -> bool:
    """H6."""
    return realm.flag == FLAG_HOMES and realm.last_size >= LAST_FLAG_SIZE


def flag_stands(realm: Realm, size: int) -> bool:
    """Whether a power is still large enough for its flag to give a home (H2)."""
    return realm.flag is not None and size >= CENTERS_PER_HOME * realm.flag


def is_eligible(variant: Variant, position: Position, power: Role, center: str) -> bool:
    """H3."""
    return (
        position.owners.get(center) == power
        and center not in position.realms[power].hsc
        and center not in variant.western
        and imperial_holder(position, center) is None
    )


def flag_homes(variant: Variant, position: Position, power: Role) -> list[str]:
    """The centres of which the power must name one under its flag (H2, H5), by code."""
    realm = position.realms[power]
    if variant.nations[power].life is not Life.TRIBE or not flag_stands(realm, position.size(power)):
        return []
    centers = position.centers_of(power) if realm.moving_home else sorted(realm.bsc)
    return [center for center in centers if is_eligible(variant, position, power, center)]


def further_homes(variant: Variant, position: Position, power: Role) -> list[str]:
    """The centres that it may name for having held them all year (E1), by code."""
    realm = position.realms[power]
    if variant.nations[power].life is not Life.TRIBE or realm.last_size < FURTHER_HOMES_SIZE:
        return []
    return [center for center in sorted(realm.held) if is_eligible(variant, position, power, center)]


def may_move_home(variant: Variant, position: Position, power: Role) -> bool:
    """H5, H6."""
    realm = position.realms[power]
    gets_fourth = realm.flag == FLAG_HOMES == len(realm.hsc) + 1 and bool(flag_homes(variant, position, power))
    return gets_fourth and not is_last_flag(realm)


def homes_to_destroy(variant: Variant, position: Position, power: Role) -> int:
    """H7, and the ninth home of E4. One destroyed home serves both."""
    if variant.nations[power].life is not Life.TRIBE:
        return 0
    realm, size = position.realms[power], position.size(power)
    left = len(realm.hsc)
    for least, most in SHRINKING:
        if left >= least and size <= most:
            left -= 1
    return min(len(realm.hsc) - min(left, MOST_HOMES), len(realm.hsc - realm.isc))
