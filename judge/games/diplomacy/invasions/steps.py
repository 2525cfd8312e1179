"""The steps of winter after the builds and removals. Each is taken for all powers at once (W2)."""

from collections.abc import Mapping, Sequence

from judge.core.play import Role
from judge.games.diplomacy.invasions import empires, homes
from judge.games.diplomacy.invasions.declarations import NO_CAPITAL
from judge.games.diplomacy.invasions.power_winter import Basis, Choice, Council
from judge.games.diplomacy.invasions.year import with_settled_homes
from judge.games.diplomacy.rules.orders import Order, Retire, Topic
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.results import Change
from judge.games.diplomacy.rules.variant import Life, Variant


def hold_councils(
    variant: Variant,
    position: Position,
    orders: Mapping[Role, Sequence[Order]],
    units: Mapping[str, Unit],
    only: Role | None = None,
) -> dict[Role, Council]:
    """`position` is as the winter began, and `units` as they stand after its builds and removals.

    With `only`, that power's winter is worked out as if the others changed nothing.
    """
    councils = {power: Council(variant, position, power, orders.get(power, ())) for power in variant.nations}
    meeting = [councils[only]] if only else list(councils.values())
    living = [council for council in meeting if council.centers]
    tribes = [council for council in living if council.life is Life.TRIBE]

    for council in tribes:
        _destroy_home(council)
    _hand_over_homes(councils, [(council, *named) for council in tribes for named in _name_homes(council)])
    for council in tribes:
        if council.realm.empire:
            _make_imperial_centers(council)
            _name_capital(council)
    for council in living:
        _choose_sites(council)
    for council in tribes:
        _give_flag(council)
    for council in living:
        _imperial_order(council, units)
    for council in meeting:
        if not council.centers:
            _go_out(council)
        council.realm = council.realm._replace(last_size=council.size, held=frozenset(), lost_home=False)
    return councils


def _destroy_home(council: Council) -> None:
    realm = council.realm
    options = realm.hsc - realm.isc
    if homes.must_destroy_home(*council.standing):
        basis = Basis.NINTH_HOME if len(realm.hsc) > homes.MOST_HOMES else Basis.SHRUNK
        default = sorted(options, key=lambda home: (home in council.centers, home))[:1]  # H7
        named = council.ask(Topic.DESTROY, basis, 1, options, default)
    elif homes.may_move_home(*council.standing):
        default, named = [], council.ask(Topic.DESTROY, Basis.MOVE, 1, options)
        council.moved_home = bool(named)
    else:
        return
    council.skip(Topic.DESTROY, "Only one HSC is destroyed in a winter, and an earlier order names it.")
    if destroyed := named or default:
        council.note(Change.HOME_DESTROYED, destroyed, default=not named)
        council.realm = realm._replace(hsc=realm.hsc.difference(destroyed))
        council.destroyed_home = True


def _name_homes(council: Council) -> list[tuple[str, bool]]:
    """The new homes, each with whether it is the judge's choice. The flag is served first (E1)."""
    realm, new = council.realm, []
    if options := homes.flag_homes(*council.standing):
        named = council.ask(Topic.HSC, Basis.FLAG, 1, options, default=options)
        new.append((named[0], False) if named else (options[0], True))
    elif realm.flag:
        council.note(
            Change.NO_HOME if homes.flag_stands(realm, council.size) else Change.FLAG_LAPSED, number=realm.flag
        )
    further = set(homes.further_homes(*council.standing)).difference(home for home, _ in new)
    room = homes.MOST_HOMES - len(realm.hsc) - len(new)
    new += [(home, False) for home in council.ask(Topic.HSC, Basis.HELD, room, further)]
    council.skip(Topic.HSC, "A flag gives one HSC, and an earlier order names it.", unless=further)
    council.skip(Topic.HSC, f"A power can have {homes.MOST_HOMES} HSCs at most.")
    return new


def _hand_over_homes(councils: Mapping[Role, Council], new_homes: list[tuple[Council, str, bool]]) -> None:
    for council, home, by_default in new_homes:
        makers = [other for other in councils.values() if home in other.realm.hsc]  # H4
        for maker in makers:
            maker.realm = maker.realm._replace(hsc=maker.realm.hsc - {home}, lost_home=True)
        council.realm = council.realm._replace(hsc=council.realm.hsc | {home})
        council.note(Change.HOME_NAMED, [home], other=makers[0].power if makers else None, default=by_default)
    for council in councils.values():
        if council.life is Life.SETTLED:
            realms = {power: each.realm for power, each in councils.items()}
            council.realm = with_settled_homes(council.variant, council.power, realms)


def _make_imperial_centers(council: Council) -> None:
    variant, realm = council.variant, council.realm
    possible = {center for center in council.centers if not council.standing.to_imperial(center)}
    own_homes, western = (possible & realm.hsc) - variant.western, possible & variant.western
    made = council.ask(Topic.ISC, Basis.IMPERIAL, empires.imperial_places(variant, realm), own_homes)  # E2
    made += council.ask(Topic.ISC, Basis.WESTERN, homes.MOST_HOMES - len(realm.hsc), western)  # E3
    council.skip(
        Topic.ISC, "Only an HSC can be made an ISC, and these orders do not leave it one.", own_homes | western
    )
    council.skip(Topic.ISC, f"An Empire makes {empires.MOST_IMPERIAL} ISCs in the whole game.", unless=western)
    council.skip(Topic.ISC, f"It would be a home too, and a power can have {homes.MOST_HOMES} HSCs at most.")
    if made:
        council.note(Change.ISC_MADE, made)
        council.realm = realm._replace(hsc=realm.hsc.union(made), isc=realm.isc.union(made))


def _name_capital(council: Council) -> None:
    if council.realm.icc is not None:
        return
    options = council.realm.isc.intersection(council.centers)
    for capital in council.ask(Topic.ICC, Basis.CAPITAL, 1, options):
        council.note(Change.CAPITAL_NAMED, [capital])
        council.realm = council.realm._replace(icc=capital)
    council.skip(Topic.ICC, "Only an ISC can be the ICC. Make it one with ISC.", unless=options)
    council.skip(Topic.ICC, "There is one ICC, and an earlier order names it.")


def _choose_sites(council: Council) -> None:
    realm = council.realm
    moving_home = council.moved_home and len(realm.hsc) == homes.FLAG_HOMES - 1  # H5
    places = 0 if moving_home else homes.site_places(council.life, len(realm.hsc), council.size)
    options = [center for center in council.centers if center not in realm.hsc]
    ranked = sorted(options, key=lambda center: center not in realm.bsc)  # W5
    named = council.ask(Topic.BSC, Basis.SITES, places, options, default=ranked)
    council.skip(Topic.BSC, "It is an HSC after this winter, so it needs no BSC.", unless=options)
    council.keep(council.unread(Topic.BSC))  # in reserve: losing a home to another power would make a place
    sites = [*named, *(center for center in ranked if center not in named)][:places]
    if sites or realm.bsc:
        council.note(Change.SITES, sites, default=len(sites) > len(named))
    council.realm = realm._replace(bsc=frozenset(sites), moving_home=moving_home)


def _give_flag(council: Council) -> None:
    realm = council.realm
    lapsed_last = homes.is_last_flag(realm) and not homes.flag_stands(realm, council.size)
    barred = (realm.barred or lapsed_last) and not (realm.lost_home or council.destroyed_home)  # H6
    flag = len(realm.hsc) + 1
    earned = council.size >= homes.CENTERS_PER_HOME * flag and not (barred and flag == homes.FLAG_HOMES)  # H1
    flagged = flag <= homes.FLAG_HOMES and (earned or realm.lost_home)  # H4
    if flagged:
        council.note(Change.FLAGGED, number=flag)
    council.realm = realm._replace(flag=flag if flagged else None, barred=barred)


def _imperial_order(council: Council, units: Mapping[str, Unit]) -> None:
    realm = council.realm
    frozen: frozenset[str] = frozenset()
    if realm.target:
        frozen = frozenset(
            province
            for province in _answer_failure(council, realm.target)
            if province in units and units[province].power == council.power
        )
    elif realm.empire and realm.icc:  # E5
        for target in council.ask(Topic.TARGET, Basis.ANNOUNCE, 1, council.variant.board.centers - {*council.centers}):
            council.note(Change.TARGET_ANNOUNCED, [target])
            council.realm = realm._replace(target=target)
    council.skip(Topic.TARGET, "An earlier order settles the Imperial Order." if realm.icc else NO_CAPITAL)
    if realm.frozen - frozen:
        council.note(Change.THAWED, realm.frozen - frozen)  # E8
    if frozen:
        council.note(Change.FROZEN, frozen)
    council.realm = council.realm._replace(frozen=frozen)


def _answer_failure(council: Council, target: str) -> frozenset[str]:
    """Repeat or retire, and return the provinces in which that freezes units (E7)."""
    answer = council.unread(Topic.TARGET)[:1]
    council.keep(answer)
    council.choices.append(Choice(Topic.TARGET, True, 1, (target,), (target,), Basis.FAILED))
    if retired := answer == [Retire()]:
        council.note(Change.TARGET_RETIRED, [target])
        council.realm = council.realm._replace(target=None)
    else:
        council.note(Change.TARGET_REPEATED, [target], default=not answer)
    return empires.frozen_zone(council.variant.board, target, retired)


def _go_out(council: Council) -> None:
    """W1. The power keeps its homes until others name them."""
    if council.realm.last_size or council.position.units_of(council.power):
        council.note(Change.OUT)
    council.realm = council.realm._replace(
        bsc=frozenset(), flag=None, target=None, frozen=frozenset(), moving_home=False
    )
