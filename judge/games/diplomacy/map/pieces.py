"""The units, and the badges that say whose a centre is and what it is to each power."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.core import svg
from judge.core.play import Role
from judge.core.svg import Point
from judge.games.diplomacy.map import symbols
from judge.games.diplomacy.map.palette import BLUE, WHITE, Livery
from judge.games.diplomacy.map.scene import Given, Scene
from judge.games.diplomacy.map.sheet import PALE_EDGE, Layer, Sheet
from judge.games.diplomacy.map.symbols import BADGE_RADIUS, UNIT_RADIUS, at
from judge.games.diplomacy.rules.board import ARMY, FLEET, UNIT_WORDS, Board
from judge.games.diplomacy.rules.orders import Build, Convoy, Declare, Disband, Hold, Retreat, Topic
from judge.games.diplomacy.rules.position import Realm, Unit

MEANINGS = {"centre": "owned centre", "ICC": "ICC (capital)", "target": "Imperial Order"}
DECLARED_RANKS = {Topic.TARGET: "target", Topic.DESTROY: "HSC"}
_NOBODY = Livery("", "", WHITE)


class Stands(NamedTuple):
    """Where the units are drawn, by province."""

    units: dict[str, Point]
    dislodged: dict[str, Point]


class Claim(NamedTuple):
    power: Role
    rank: str  # a key of `symbols.BADGES`


def place_pieces(sheet: Sheet, board: Board, scene: Scene) -> Stands:
    built = [Unit(each.power, *each.order.unit) for each in scene.orders if isinstance(each.order, Build)]
    units = {unit.province: unit for unit in built} | dict(scene.units)
    stands = Stands({code: sheet.shapes.stand(unit.place) for code, unit in units.items()}, {})
    for stand in stands.units.values():
        sheet.take(stand, UNIT_RADIUS, 2)
    centres = sorted(board.centers)
    for code in centres:
        sheet.take(sheet.shapes.provinces[code].center, BADGE_RADIUS)
    for code, unit in scene.dislodged.items():
        stands.dislodged[code] = sheet.spot_beside(sheet.shapes.stand(unit.place), 34, UNIT_RADIUS, code)

    for code in centres:
        _draw_badges(sheet, scene, code)
    signs = _order_signs(scene)
    for code, unit in units.items():
        frozen = unit.power in scene.realms and code in scene.realms[unit.power].frozen
        _draw_unit(sheet, unit, stands.units[code], ["frozen"] * frozen + signs.get((unit.power, code), []))
    for code, unit in scene.dislodged.items():
        _draw_unit(sheet, unit, stands.dislodged[code], ["dislodged", *signs.get((unit.power, code), [])])
    return stands


UNIT_SIGNS = {
    "dislodged": (symbols.DISLODGED, Layer.LINES),
    "frozen": (symbols.FROZEN, Layer.LINES),
    "hold": (symbols.HOLD, Layer.BADGES),
    "convoying": (symbols.CONVOYING, Layer.LINES),
    "built": (symbols.BUILT, Layer.TIPS),
    "removed": (symbols.REMOVED, Layer.TIPS),
    "failed": (at((16, -16), symbols.FAILED), Layer.TIPS),
}


def _order_signs(scene: Scene) -> dict[tuple[Role, str], list[str]]:
    """What its order puts on each unit itself, by power and province."""

    def signs(given: Given) -> Iterator[str]:
        if given.dislodged:
            yield "dislodged"
        match given.order:
            case Hold() if not given.dislodged:
                yield "hold"
            case Convoy():
                yield from ["convoying"] + ["failed"] * given.failed
            case Build():
                yield from ["built"] + ["failed"] * given.failed
            case Disband():
                yield "failed" if given.failed else "removed"
            case Retreat() if given.failed:
                yield "removed"

    units = ((given, getattr(given.order, "unit", None)) for given in scene.orders)
    return {(given.power, unit.province): list(signs(given)) for given, unit in units if unit}


def _draw_unit(sheet: Sheet, unit: Unit, stand: Point, signs: list[str]) -> None:
    if not sheet.shows(stand):
        return
    sheet.powers.add(unit.power)
    sheet.draw(Layer.UNITS, at(stand, symbols.unit(unit.kind, sheet.liveries[unit.power])), place=unit.province)
    for kind in (ARMY, FLEET):
        sheet.explain(UNIT_WORDS[kind], at((0, 0), symbols.unit(kind, _NOBODY), scale=0.85))
    for name in dict.fromkeys(signs):
        sign, layer = UNIT_SIGNS[name]
        sheet.draw(layer, at(stand, sign), place=unit.province, order=unit.province)
        sheet.ink.add(stand, symbols.RING_RADIUS + 3)
        if name != "failed":
            sheet.explain(name, at((0, 0), sign, scale=0.6))
    if coast := unit.place.coast.lower():
        x, y = sheet.spot_beside(stand, 30, 9, unit.province)
        tag = svg.text(coast, (x, y + 4), font_size=15, fill=BLUE, **PALE_EDGE)
        sheet.draw(Layer.LABELS, tag)


def rank_of(realm: Realm, code: str) -> str | None:
    """The most that a centre is to a power."""
    ranks = {"ICC": code == realm.icc, "ISC": code in realm.isc, "HSC": code in realm.hsc, "BSC": code in realm.bsc}
    return next((rank for rank, holds in ranks.items() if holds), None)


def _claims(scene: Scene, code: str) -> list[Claim]:
    """The owner's claim first, if there is an owner, then those of other powers."""
    owner = scene.owners.get(code)
    ranks = {power: rank for power, realm in scene.realms.items() if (rank := rank_of(realm, code))}
    claims = [Claim(owner, ranks.pop(owner, "centre"))] if owner else []
    claims += [Claim(power, rank) for power, rank in ranks.items()]
    return claims + [Claim(power, "target") for power, realm in scene.realms.items() if realm.target == code]


def _draw_badges(sheet: Sheet, scene: Scene, code: str) -> None:
    anchor = sheet.shapes.provinces[code].center
    if not sheet.shows(anchor):
        return
    if code not in scene.owners:
        sheet.draw(Layer.BADGES, at(anchor, symbols.NEUTRAL))
        sheet.explain("neutral centre", symbols.NEUTRAL)
    signs = dict.fromkeys(_claims(scene, code), "")
    for given in scene.orders:
        if isinstance(order := given.order, Declare) and order.province == code and not given.failed:
            claim = Claim(given.power, DECLARED_RANKS.get(order.topic, order.topic))
            struck = at((12, -12), symbols.FAILED) if order.topic is Topic.DESTROY else ""
            signs[claim] = symbols.DECLARED + struck
            sheet.explain("destroyed" if struck else "declared", at((0, 0), signs[claim], scale=0.8))
    for index, ((power, rank), sign) in enumerate(signs.items()):
        owners_badge = index == 0 and code in scene.owners
        spot = anchor if owners_badge else sheet.spot_beside(anchor, 28 if sign else 24, BADGE_RADIUS + 1, code)
        lost = rank != "target" and power != scene.owners.get(code)
        badge = symbols.badge(rank, sheet.liveries[power].letter, lost=lost)
        sheet.draw(Layer.BADGES, at(spot, sign, badge), place=code, order=code if sign else None)
        if lost:
            sheet.explain("not held", symbols.badge("HSC", lost=True))
        sheet.powers.add(power)
        sheet.explain(MEANINGS.get(rank, rank), symbols.badge(rank))
