"""The map, units, cards and figures of conf/usa/board.json."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from judge.core.play import Json, Power, Role
from judge.games.usa.rules.units import Units, from_counts

USA: Role = "USA"
NORTH: Role = "NORTH"
POWERS = (  # in turn order (3.1)
    Power("WEST", "West", "W", ("Western", "Asian Alliance")),
    Power("SOUTH", "South", "S", ("Southern", "People's Liberation Front")),
    Power("EAST", "East", "E", ("Eastern", "Euro-Hegemony")),
    Power(NORTH, "North", "N", ("Northern", "Euro-Asian Group")),
    Power(USA, "USA", "U", ("U.S.", "U.S.A.", "America", "American", "Americans", "United States")),
)
FACTIONS = {
    "WEST": "the Asian Alliance",
    "SOUTH": "the People's Liberation Front",
    "EAST": "the Euro-Hegemony",
    NORTH: "the Euro-Asian Group",
    USA: "the Americans",
}
TURN_ORDER = tuple(power.role for power in POWERS)


class Terrain(NamedTuple):
    city: bool = False
    mountain: bool = False

    def __str__(self) -> str:
        return ", ".join(name for name, present in (("city", self.city), ("mountain", self.mountain)) if present)


class Territory(NamedTuple):
    code: str
    name: str
    aliases: tuple[str, ...]
    terrain: Terrain
    resource: str | None
    zone: Role | None
    income: int
    x: float
    y: float
    borders: tuple[str, ...]

    @property
    def short_name(self) -> str:
        """For a small map: North Arizona for Northern Arizona."""
        return re.sub(r"^(North|South|East|West)ern (?!South)", r"\1 ", self.name)

    @property
    def first_owner(self) -> Role:
        return self.zone or USA


class Kind(NamedTuple):
    name: str
    branch: str  # its class: foot, mobile or air
    attack: int
    defence: int
    combat_move: int
    regroup_move: int
    return_move: int
    blitz: bool
    price: int | None
    limit: int | None


class Army(NamedTuple):
    start: Units
    pool: Units
    forward_city: str | None


class Card(NamedTuple):
    name: str
    deck: int
    face: int
    units: Units
    needs: tuple[tuple[int, tuple[str, ...]], ...]  # met by holding that many of the territories of any one entry
    opens: str | None
    strike_value: int
    place_per_territory: int
    destroys_truck: str | None


@dataclass(frozen=True, slots=True)
class Figures:
    combat_die: int
    card_die: int
    stack_limit: int
    militia_stack_limit: int
    place_per_territory: int
    setup_per_city: int
    city_attack: int
    mountain_attack: int
    city_militia_defence: int
    mountain_militia_defence: int
    combined_arms: int
    militia_mountain_attack: int
    militia_with_regulars_attack: int
    strike_value: int
    first_tower_round: int
    cities_for_tower_and_tokens: int
    place_in_empty_cities: bool
    return_uses_unspent_move: bool
    card_uses: int
    first_reinforcement_round: int
    last_reinforcement_round: int
    units_per_turn: int
    northern_units_per_turn: int
    tokens_per_turn: int
    cities_to_conquer: int
    cities_for_champion: int
    last_round: int


class Board:
    def __init__(self, definition: Json) -> None:
        listed = sorted(map(_territory, definition["territories"]))
        self.territories = {territory.code: territory for territory in listed}  # in code order
        self.cities = tuple(territory.code for territory in listed if territory.terrain.city)
        self.kinds = {record["code"]: _kind(record) for record in definition["units"]}
        self.cards = {record["name"]: _card(record) for record in definition["cards"]}
        self.decks = sorted({card.deck for card in self.cards.values()})
        self.armies = {
            record["code"]: Army(from_counts(record["start"]), from_counts(record["pool"]), record["forward_city"])
            for record in definition["powers"]
        }
        self.zones = {power: tuple(each.code for each in listed if each.zone == power) for power in self.armies}
        self.text_figures = Figures(**definition["figures"])
        self.data_figures = Figures(**definition["figures"] | definition["data_values"])
        defaults = definition["defaults"]
        self.tower_order: tuple[str, ...] = tuple(defaults["towers"])
        self.northern_start = from_counts(defaults["northern_start"])
        self.usa_setup = {city: from_counts(counts) for city, counts in defaults["usa_setup"].items()}

    def named(self, code: str) -> str:
        """As in "Portland (POR)"."""
        return f"{self.territories[code].name} ({code})"

    def distances(self, sources: Iterable[str], powers: Collection[Role]) -> dict[str, int]:
        """Borders from each territory to the nearest source (1.6), using only the zones of `powers`."""
        distances = dict.fromkeys(sources, 0)
        queue = list(distances)
        for here in queue:
            for there in self.territories[here].borders:
                zone = self.territories[there].zone
                if there not in distances and (zone is None or zone in powers):
                    distances[there] = distances[here] + 1
                    queue.append(there)
        return distances


def _territory(record: Json) -> Territory:
    return Territory(
        code=record["code"],
        name=record["name"],
        aliases=tuple(record.get("aliases", ())),
        terrain=Terrain(record.get("city", False), record.get("mountain", False)),
        resource=record.get("resource"),
        zone=record.get("zone"),
        income=record["income"],
        x=record["x"],
        y=record["y"],
        borders=tuple(sorted(record["borders"])),
    )


def _kind(record: Json) -> Kind:
    return Kind(
        name=record["name"],
        branch=record["class"],
        attack=record["attack"],
        defence=record["defence"],
        combat_move=record["combat_move"],
        regroup_move=record["regroup_move"],
        return_move=record["return_move"],
        blitz=record["blitz"],
        price=record["price"],
        limit=record["limit"],
    )


def _card(record: Json) -> Card:
    return Card(
        name=record["name"],
        deck=record["deck"],
        face=record["throw"],
        units=from_counts(record["units"]),
        needs=tuple((need["count"], tuple(need["of"])) for need in record.get("needs", ())),
        opens=record.get("opens"),
        strike_value=record.get("strike_value", 0),
        place_per_territory=record.get("place_per_territory", 0),
        destroys_truck=record.get("destroys_truck"),
    )
