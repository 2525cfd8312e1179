"""The steps of winter after the builds and removals. Each is taken for all powers at once (W2)."""

from collections.abc import Mapping, Sequence

from judge.core.play import Role
from judge.core.words import count
from judge.games.diplomacy.invasions import empires, homes
from judge.games.diplomacy.invasions.declarations import NO_CAPITAL
from judge.games.diplomacy.invasions.power_winter import Basis, Choice, PowerWinter
from judge.games.diplomacy.invasions.year import with_settled_homes
from judge.games.diplomacy.rules.orders import Order, Retire, Topic
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.results import Change
from judge.games.diplomacy.rules.variant import Life, Variant


def take_steps(
    variant: Variant,
    position: Position,
    orders: Mapping[Role, Sequence[Order]],
    units: Mapping[str, Unit],
    only: Role | None = None,
) -> dict[Role, PowerWinter]:
    """`position` is as the winter began, and `units` as they stand after its builds and removals.

    With `only`, that power's winter is worked out as if the others changed nothing.
    """
    winters = {power: PowerWinter(variant, position, power, orders.get(power, ())) for power in variant.nations}
    played = [winters[only]] if only else list(winters.values())
    living = [winter for winter in played if winter.centers]
    tribes = [winter for winter in living if winter.life is Life.TRIBE]

    for winter in tribes:
        _destroy_homes(winter)
    _hand_over_homes(winters, [(winter, *named) for winter in tribes for named in _name_homes(winter)])
    for winter in tribes:
        if winter.realm.empire:
            _make_imperial_centers(winter)
            _name_capital(winter)
    for winter in living:
        _choose_sites(winter)
    for winter in tribes:
        _give_flag(winter)
    for winter in living:
        _imperial_order(winter, units)
    for winter in played:
        if not winter.centers:
            _go_out(winter)
        winter.realm = winter.realm._replace(last_size=winter.size, held=frozenset(), lost_home=False)
    return winters


def _destroy_homes(winter: PowerWinter) -> None:
    realm = winter.realm
    options = realm.hsc - realm.isc
    if due := homes.homes_to_destroy(*winter.start):
        basis = Basis.NINTH_HOME if len(realm.hsc) > homes.MOST_HOMES else Basis.SHRUNK
        ranked = sorted(options, key=lambda home: (home in winter.centers, home))  # H7
        named = winter.ask(Topic.DESTROY, basis, due, options, ranked)
        unnamed = [home for home in ranked if home not in named][: due - len(named)]
    elif homes.may_move_home(*winter.start):
        unnamed, named = [], winter.ask(Topic.DESTROY, Basis.MOVE, 1, options)
        winter.moved_home = bool(named)
    else:
        return
    winter.skip(Topic.DESTROY, f"This winter you give up {count(due or 1, 'home')}, and earlier orders say which.")
    if named:
        winter.note(Change.HOME_DESTROYED, named)
    if unnamed:
        winter.note(Change.HOME_DESTROYED, unnamed, default=True)
    winter.realm = realm._replace(hsc=realm.hsc.difference(named, unnamed))
    winter.destroyed_home = bool(named or unnamed)


def _name_homes(winter: PowerWinter) -> list[tuple[str, bool]]:
    """The new homes, each with whether it is the judge's choice. The flag is served first (E1)."""
    realm, new = winter.realm, []
    if options := homes.flag_homes(*winter.start):
        named = winter.ask(Topic.HSC, Basis.FLAG, 1, options, default=options)
        new.append((named[0], False) if named else (options[0], True))
    elif realm.flag:
        winter.note(Change.NO_HOME if homes.flag_stands(realm, winter.size) else Change.FLAG_LAPSED, number=realm.flag)
    further = set(homes.further_homes(*winter.start)).difference(home for home, _ in new)
    room = homes.MOST_HOMES - len(realm.hsc) - len(new)
    new += [(home, False) for home in winter.ask(Topic.HSC, Basis.HELD, room, further)]
    winter.skip(Topic.HSC, "A flag gives one home, and an earlier order names it.", unless=further)
    winter.skip(Topic.HSC, f"A power can have {homes.MOST_HOMES} homes at most.")
    return new


def _hand_over_homes(winters: Mapping[Role, PowerWinter], new_homes: list[tuple[PowerWinter, str, bool]]) -> None:
    for winter, home, by_default in new_homes:
        makers = [other for other in winters.values() if home in other.realm.hsc]  # H4
        for maker in makers:
            maker.realm = maker.realm._replace(hsc=maker.realm.hsc - {home}, lost_home=True)
        winter.realm = winter.realm._replace(hsc=winter.realm.hsc | {home})
        winter.note(Change.HOME_NAMED, [home], other=makers[0].power if makers else None, default=by_default)
    for winter in winters.values():
        if winter.life is Life.SETTLED:
            realms = {power: each.realm for power, each in winters.items()}
            winter.realm = with_settled_homes(winter.variant, winter.power, realms)


def _make_imperial_centers(winter: PowerWinter) -> None:
    variant, realm = winter.variant, winter.realm
    possible = {center for center in winter.centers if not winter.start.to_imperial(center)}
    own_homes, western = (possible & realm.hsc) - variant.western, possible & variant.western
    made = winter.ask(Topic.ISC, Basis.IMPERIAL, empires.imperial_places(variant, realm), own_homes)  # E2
    made += winter.ask(Topic.ISC, Basis.WESTERN, homes.MOST_HOMES - len(realm.hsc), western)  # E3
    winter.skip(
        Topic.ISC,
        "Only a home can be made an imperial centre, and these orders do not leave it one.",
        own_homes | western,
    )
    winter.skip(
        Topic.ISC, f"An Empire makes {empires.MOST_IMPERIAL} imperial centres in the whole game.", unless=western
    )
    winter.skip(Topic.ISC, f"It would be a home too, and a power can have {homes.MOST_HOMES} homes at most.")
    if made:
        winter.note(Change.ISC_MADE, made)
        winter.realm = realm._replace(hsc=realm.hsc.union(made), isc=realm.isc.union(made))


def _name_capital(winter: PowerWinter) -> None:
    if winter.realm.icc is not None:
        return
    options = winter.realm.isc.intersection(winter.centers)
    for capital in winter.ask(Topic.ICC, Basis.CAPITAL, 1, options):
        winter.note(Change.CAPITAL_NAMED, [capital])
        winter.realm = winter.realm._replace(icc=capital)
    winter.skip(
        Topic.ICC, "Only an imperial centre can be the capital. Make it one with the order ISC.", unless=options
    )
    winter.skip(Topic.ICC, "There is one capital, and an earlier order names it.")


def _choose_sites(winter: PowerWinter) -> None:
    realm = winter.realm
    moving_home = winter.moved_home and len(realm.hsc) == homes.FLAG_HOMES - 1  # H5
    places = 0 if moving_home else homes.site_places(winter.life, len(realm.hsc), winter.size)
    options = [center for center in winter.centers if center not in realm.hsc]
    ranked = sorted(options, key=lambda center: center not in realm.bsc)  # W5
    named = winter.ask(Topic.BSC, Basis.SITES, places, options, default=ranked)
    winter.skip(Topic.BSC, "It is a home after this winter, so it needs no build site.", unless=options)
    winter.keep(winter.unread(Topic.BSC))  # in reserve: losing a home to another power would make a place
    sites = [*named, *(center for center in ranked if center not in named)][:places]
    if sites or realm.bsc:
        winter.note(Change.SITES, sites, default=len(sites) > len(named))
    winter.realm = realm._replace(bsc=frozenset(sites), moving_home=moving_home)


def _give_flag(winter: PowerWinter) -> None:
    realm = winter.realm
    lapsed_last = homes.is_last_flag(realm) and not homes.flag_stands(realm, winter.size)
    no_more = (realm.last_flag_lapsed or lapsed_last) and not (realm.lost_home or winter.destroyed_home)  # H6
    flag = len(realm.hsc) + 1
    earned = winter.size >= homes.CENTERS_PER_HOME * flag and not (no_more and flag == homes.FLAG_HOMES)  # H1
    flagged = flag <= homes.FLAG_HOMES and (earned or realm.lost_home)  # H4
    if flagged:
        winter.note(Change.FLAGGED, number=flag)
    winter.realm = realm._replace(flag=flag if flagged else None, last_flag_lapsed=no_more)


def _imperial_order(winter: PowerWinter, units: Mapping[str, Unit]) -> None:
    realm = winter.realm
    frozen: frozenset[str] = frozenset()
    if realm.target:
        frozen = frozenset(
            province
            for province in _answer_failure(winter, realm.target)
            if province in units and units[province].power == winter.power
        )
    elif realm.empire and realm.icc:  # E5
        for target in winter.ask(Topic.TARGET, Basis.ANNOUNCE, 1, winter.variant.board.centers - {*winter.centers}):
            winter.note(Change.TARGET_ANNOUNCED, [target])
            winter.realm = realm._replace(target=target)
    winter.skip(Topic.TARGET, "An earlier order settles the Imperial Order." if realm.icc else NO_CAPITAL)
    if realm.frozen - frozen:
        winter.note(Change.THAWED, realm.frozen - frozen)  # E8
    if frozen:
        winter.note(Change.FROZEN, frozen)
    winter.realm = winter.realm._replace(frozen=frozen)


def _answer_failure(winter: PowerWinter, target: str) -> frozenset[str]:
    """Repeat or retire, and return the provinces in which that freezes units (E7)."""
    answer = winter.unread(Topic.TARGET)[:1]
    winter.keep(answer)
    winter.choices.append(Choice(Topic.TARGET, True, 1, (target,), (target,), Basis.FAILED))
    if retired := answer == [Retire()]:
        winter.note(Change.TARGET_RETIRED, [target])
        winter.realm = winter.realm._replace(target=None)
    else:
        winter.note(Change.TARGET_REPEATED, [target], default=not answer)
    return empires.frozen_zone(winter.variant.board, target, retired)


def _go_out(winter: PowerWinter) -> None:
    """W1. The power keeps its homes until others name them."""
    if winter.realm.last_size or winter.position.units_of(winter.power):
        winter.note(Change.OUT)
    winter.realm = winter.realm._replace(bsc=frozenset(), flag=None, target=None, frozen=frozenset(), moving_home=False)
