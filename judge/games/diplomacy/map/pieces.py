"""The units, and the badges that say whose a centre is and what it is to each power."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.core import svg
from judge.core.play import Role
from judge.core.svg import Point
from judge.games.diplomacy.map import symbols
from judge.games.diplomacy.map.palette import BLUE, WHITE, PowerStyle
from judge.games.diplomacy.map.scene import Scene, ShownOrder
from judge.games.diplomacy.map.sheet import Layer, Sheet
from judge.games.diplomacy.map.symbols import BADGE_RADIUS, UNIT_RADIUS, at
from judge.games.diplomacy.map.winter_map import Claim
from judge.games.diplomacy.rules.board import ARMY, FLEET, UNIT_WORDS, Board
from judge.games.diplomacy.rules.orders import Build, Convoy, Disband, Hold, Retreat
from judge.games.diplomacy.rules.position import Unit

_NOBODY = PowerStyle("", "", WHITE)


class UnitSpots(NamedTuple):
    """Where the units are drawn, by province."""

    units: dict[str, Point]
    dislodged: dict[str, Point]


def place_pieces(sheet: Sheet, board: Board, scene: Scene) -> UnitSpots:
    built = [Unit(each.power, *each.order.unit) for each in scene.orders if isinstance(each.order, Build)]
    units = {unit.province: unit for unit in built} | dict(scene.units)
    spots = UnitSpots({code: sheet.shapes.unit_spot(unit.place) for code, unit in units.items()}, {})
    for spot in spots.units.values():
        sheet.take(spot, UNIT_RADIUS, 2)
    centres = sorted(board.centers)
    for code in centres:
        sheet.take(sheet.shapes.provinces[code].center, BADGE_RADIUS)
    for code, unit in scene.dislodged.items():
        spots.dislodged[code] = sheet.spot_beside(sheet.shapes.unit_spot(unit.place), 34, UNIT_RADIUS, code)

    for code in centres:
        _draw_badges(sheet, scene, code)
    signs = _order_signs(scene)
    for code, unit in units.items():
        frozen = (unit.power, code) in scene.marks.frozen
        _draw_unit(sheet, unit, spots.units[code], ["frozen"] * frozen + signs.get((unit.power, code), []))
    for code, unit in scene.dislodged.items():
        _draw_unit(sheet, unit, spots.dislodged[code], ["dislodged", *signs.get((unit.power, code), [])])
    return spots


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

    def signs(given: ShownOrder) -> Iterator[str]:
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


def _draw_unit(sheet: Sheet, unit: Unit, spot: Point, signs: list[str]) -> None:
    if not sheet.shows(spot):
        return
    sheet.powers.add(unit.power)
    sheet.draw(Layer.UNITS, at(spot, symbols.unit(unit.kind, sheet.power_styles[unit.power])), place=unit.province)
    for kind in (ARMY, FLEET):
        sheet.explain(UNIT_WORDS[kind], at((0, 0), symbols.unit(kind, _NOBODY), scale=0.85))
    for name in dict.fromkeys(signs):
        sign, layer = UNIT_SIGNS[name]
        sheet.draw(layer, at(spot, sign), place=unit.province, order=unit.province)
        sheet.under_labels.add(spot, symbols.RING_RADIUS + 3)
        if name != "failed":
            sheet.explain(name, at((0, 0), sign, scale=0.6))
    if coast := unit.place.coast.lower():
        x, y = sheet.spot_beside(spot, 30, 9, unit.province)
        tag = svg.text(coast, (x, y + 4), font_size=15, fill=BLUE, **symbols.HALO)
        sheet.draw(Layer.LABELS, tag)


def _claims(scene: Scene, code: str) -> list[Claim]:
    """The owner's claim first, if there is an owner, then the others."""
    claims = scene.marks.claims.get(code, ())
    if (owner := scene.owners.get(code)) is None:
        return list(claims)
    own = next(
        (each for each in claims if each.power == owner and each.badge.needs_owning), Claim(owner, symbols.OWNED)
    )
    return [own, *(claim for claim in claims if claim != own)]


def _draw_badges(sheet: Sheet, scene: Scene, code: str) -> None:
    anchor = sheet.shapes.provinces[code].center
    if not sheet.shows(anchor):
        return
    if code not in scene.owners:
        sheet.draw(Layer.BADGES, at(anchor, symbols.NEUTRAL))
        sheet.explain("neutral centre", symbols.NEUTRAL)
    signs = dict.fromkeys(_claims(scene, code), "")
    for claim, given_up in scene.marks.declared.get(code, {}).items():
        signs[claim] = symbols.DECLARED + at((12, -12), symbols.FAILED) * given_up
        sheet.explain("destroyed" if given_up else "declared", at((0, 0), signs[claim], scale=0.8))
    for index, ((power, badge), sign) in enumerate(signs.items()):
        owners_badge = index == 0 and code in scene.owners
        spot = anchor if owners_badge else sheet.spot_beside(anchor, 28 if sign else 24, BADGE_RADIUS + 1, code)
        lost = badge.needs_owning and power != scene.owners.get(code)
        drawn = badge.drawn(sheet.power_styles[power].letter, lost=lost)
        sheet.draw(Layer.BADGES, at(spot, sign, drawn), place=code, order=code if sign else None)
        if lost:
            sheet.explain("not held", badge.drawn(lost=True))
        sheet.powers.add(power)
        sheet.explain(badge.meaning, badge.drawn())
