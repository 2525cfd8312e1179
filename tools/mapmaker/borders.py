"""Reading off a drawing where armies and fleets can go, and what a player could misread."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise, product

import shapely
from shapely import LineString, union_all

from tools.mapmaker.geometry import Area, halo, pieces
from tools.mapmaker.plan import Plan

SHORTEST_BORDER = 18  # pixels; a shorter one looks like a corner
NARROWEST_GAP = 14  # a narrower one looks like a border

Pair = tuple[str, str]


@dataclass(frozen=True)
class Drawing:
    areas: dict[str, Area]
    straits: Area
    contacts: dict[Pair, Area]  # the line that two provinces share
    shores: dict[str, Area]  # by the place that a fleet has there: "BEL", "SPA/NC"


def examine(plan: Plan, areas: dict[str, Area], straits: Area) -> Drawing:
    codes = sorted(areas)
    halos = [halo(areas[code]) for code in codes]
    touching = shapely.STRtree([areas[code] for code in codes]).query(halos, "intersects").T
    contacts = {(codes[i], codes[j]): areas[codes[i]].boundary & halos[j] for i, j in touching if i < j}

    wet = halo(union_all([areas[code] for code in sorted(plan.passable(plan.water))] + [straits]))
    shores: dict[str, Area] = {}
    for code in sorted(plan.passable(plan.land)):
        stretches = _stretches(areas[code].boundary & wet)
        for name, point in plan.land[code].coasts.items():
            shores[f"{code}/{name}"] = min(stretches, key=point.distance)
        if stretches and not plan.land[code].coasts:
            shores[code] = union_all(stretches)
    return Drawing(areas, straits, contacts, shores)


def _stretches(shore: Area) -> list[LineString]:
    return [stretch for stretch in shapely.get_parts(shapely.line_merge(shore)) if stretch.length > 1]


def ordered(one: str, other: str) -> Pair:
    return (one, other) if one < other else (other, one)


def army_borders(plan: Plan, drawing: Drawing) -> set[Pair]:
    land = plan.passable(plan.land)
    bridged = {ordered(*bridge.joins) for bridge in plan.bridges if bridge.only != "fleet"}
    return {pair for pair in drawing.contacts if land.issuperset(pair)} | bridged


def fleet_borders(plan: Plan, drawing: Drawing) -> set[Pair]:
    shores = drawing.shores
    berths = {code: [code] for code in plan.passable(plan.water)}
    for place in shores:
        berths.setdefault(place.partition("/")[0], []).append(place)

    def navigable(one: str, other: str, contact: Area) -> bool:
        match [shores[place] for place in (one, other) if place in shores]:
            case [shore, next_shore]:
                return shore.distance(next_shore) < 1
            case [shore]:
                return (shore & contact.buffer(0.3)).length > 2
        return True

    borders = {
        ordered(*places)
        for (one, other), contact in drawing.contacts.items()
        for places in product(berths.get(one, ()), berths.get(other, ()))
        if navigable(*places, contact)
    }
    borders |= {ordered(*step) for way in plan.rivers + plan.channels for step in pairwise(way.joins)}
    for bridge in plan.bridges:
        if bridge.only != "army":
            span = LineString(bridge.line)
            away = {place: span.distance(shore) for place, shore in shores.items()}
            borders.add(ordered(*(min(berths[code], key=lambda place: away.get(place, 0)) for code in bridge.joins)))
    return borders


def misreadings(plan: Plan, drawing: Drawing) -> Iterator[str]:
    """What would make a player see a border where there is none, or miss one."""
    areas = drawing.areas
    crossings = [LineString(way.line) for way in plan.bridges + plan.channels]
    narrows = union_all([drawing.straits, *crossings]).buffer(NARROWEST_GAP)
    for one, other in combinations(sorted(areas), 2):
        if (contact := drawing.contacts.get((one, other))) is not None:
            length = 2 * shapely.minimum_bounding_radius(contact)
            if length < SHORTEST_BORDER and not narrows.contains(contact):
                yield f"the border {one}-{other} is only {length:.0f} pixels long"
        elif shapely.dwithin(areas[one], areas[other], NARROWEST_GAP):
            gap = shapely.shortest_line(areas[one], areas[other])
            if not narrows.contains(gap):
                yield f"{one} and {other} do not touch, but are only {gap.length:.0f} pixels apart"
    for code, site in plan.sites.items():
        seeds = shapely.multipoints(site.seeds)
        if not areas[code].contains(seeds):
            yield f"a seed of {code} lies outside it"
        if any(piece.area > 4 and not piece.intersects(seeds) for piece in pieces(areas[code])):
            yield f"{code} has a stray piece"
        if code in drawing.shores and not site.canal and len(_stretches(drawing.shores[code])) > 1:
            yield f"{code} has separate shores, but neither coasts nor a canal"
    for river in plan.rivers:
        course = LineString(river.course)
        if {code for code in plan.land if areas[code].intersects(course)} != set(river.joins):
            yield f"the river {'-'.join(river.joins)} runs through other provinces than those"
