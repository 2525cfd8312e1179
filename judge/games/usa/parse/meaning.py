"""What each rule of grammar/usa.lark means."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from lark import Token, Transformer, v_args

from judge.core.play import Role
from judge.games.usa.parse.statements import (
    ALL,
    EVERYTHING,
    HOME,
    SOME,
    Buy,
    Concede,
    Control,
    Edit,
    EditControl,
    EditTower,
    EditUnits,
    Heading,
    Journey,
    Label,
    Odds,
    Party,
    Placing,
    Setting,
    Stay,
    Troop,
    Unreadable,
)
from judge.games.usa.rules.board import NORTH, TURN_ORDER, Terrain
from judge.games.usa.rules.options import UNLIMITED
from judge.games.usa.rules.orders import (
    ATTACK,
    DEFEND,
    AutoPlace,
    AutoStrike,
    Decks,
    Losses,
    Retreat,
    Split,
    Strike,
    Tower,
)
from judge.games.usa.rules.units import AIRCRAFT, KINDS, Units, in_type_order

MOST_UNITS = 99  # in one order
KIND_TERMINALS = {kind.upper() + ending: kind for kind in KINDS for ending in ("", "S")}
_TOWER, _STRIKE = "tower", "strike"  # counted like types of unit


class _Group(NamedTuple):
    party: Party
    each: bool = False
    carry: Units = ()


class _Stop(NamedTuple):
    word: str  # FROM, TO, VIA, BACK, or nothing
    code: str


class _Way(NamedTuple):
    stops: tuple[_Stop, ...] = ()
    each: bool = False


class _Carry(NamedTuple):
    units: Units


class _Trips(NamedTuple):
    shared: _Way
    legs: list[tuple[_Group, _Way]]


def flat(parts: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(each for part in parts for each in (flat(part) if isinstance(part, list) else [part]))


def _values(parts: Sequence[Any], *terminals: str) -> list[str]:
    return [part.value for part in parts if isinstance(part, Token) and part.type in terminals]


def _only(parts: Sequence[Any], terminal: str, noun: str) -> str | None:
    values = _values(parts, terminal)
    if len(set(values)) > 1:
        raise Unreadable(f"This line can name only one {noun}. Use a line for each (rule 13.1).")
    return values[0] if values else None


def _number_of_units(number: str) -> int:
    if not 1 <= int(number) <= MOST_UNITS:
        raise Unreadable(f"A number of units must be from 1 to {MOST_UNITS}.")
    return int(number)


def _checked(party: Party) -> Party:
    if any(troop.kind == _TOWER for troop in party):
        raise Unreadable("A tower stays in its city, and does not fight (rule 4.5).")
    if sum(troop.number for troop in party) > MOST_UNITS:
        raise Unreadable(f"A line can name at most {MOST_UNITS} units.")
    return party


def _counted(party: Sequence[Troop]) -> Units:
    for kind, number in _checked(tuple(party)):
        if number <= 0:
            raise Unreadable(f"Say how many {kind}, as in 1 {kind} or 2 {kind} (rule 13.2).")
    return in_type_order(kind for kind, number in party for _ in range(number))


def _sites(parts: Sequence[Any]) -> Iterator[Placing | Tower]:
    """One party, and the territories that go with it."""
    [group], codes = [part for part in parts if isinstance(part, _Group)], _values(parts, "TERRITORY")
    among = 1 if group.each or _values(parts, "EACH") else len(codes)
    units = _checked(tuple(troop for troop in group.party if troop.kind != _TOWER))
    towers = [troop for troop in group.party if troop.kind == _TOWER]
    if any(troop.number > 1 for troop in towers):
        raise Unreadable("A city has at most one tower (rule 4.5).")
    for code in codes:
        yield from [Tower(code)] * len(towers) + [Placing(units, code, among=among)] * bool(units)


def _route(stops: Sequence[_Stop], attacking: bool) -> tuple[list[str], tuple[str, ...]]:
    """The origins, of which there may be none, and the steps from there."""
    origins: list[str] = []
    via: list[str] = []
    onward: list[_Stop] = []
    has_target = any(stop.word in ("TO", "BACK") for stop in stops)
    word = ""
    for stop in stops:
        # "from W1 and W2 to Portland" has two origins, and "to SEA via POR-EOR" two steps between.
        goes_on = (word == "FROM" and has_target and not stop.word) or (
            word == "VIA" and any(each.word for each in onward)
        )
        word = word if goes_on and stop.word != "FROM" else stop.word
        if word in ("FROM", "VIA"):
            (origins if word == "FROM" else via).append(stop.code)
        else:
            onward.append(stop)
    bare = [stop for stop in onward if not stop.word]
    if not origins and bare and onward[1:]:
        origins.append(bare[0].code)
        onward.remove(bare.pop(0))
    if not onward or (not origins and bare and not attacking):
        raise Unreadable("Say where from and where to. The form is MOVE <units> <path>.")
    if (bare and onward[0].word) or (onward[1:] and onward[-1].word == "BACK"):
        raise Unreadable("A line moves these units to one territory. Use a line for each (rule 13.1).")
    return origins, (*(stop.code for stop in onward[:-1]), *via, onward[-1].code)


def _journeys(verb: str, trips: _Trips, attacking: bool = False) -> Iterator[Journey]:
    shared = list(trips.shared.stops)
    if attacking and shared and not shared[0].word and all(stop.word in ("FROM", "VIA") for stop in shared[1:2]):
        shared[0] = _Stop("TO", shared[0].code)
    targets = [stop for _, way in trips.legs for stop in way.stops if stop.word == "TO"]
    for index, (group, way) in enumerate(trips.legs):
        stops = [*shared, *way.stops]
        if all(stop.word == "FROM" for stop in stops):  # "2 inf from W2 and 1 arm from W1 to Portland"
            stops += [stop for _, later in trips.legs[index + 1 :] for stop in later.stops if stop.word == "TO"][:1]
        if all(stop.word == "FROM" for stop in stops) and len(targets) == 1:  # "..., supported by 1 hel from W4"
            stops += targets
        # "Attack Portland with a bomber from W2, and return to W3"
        home = stops.pop() if stops[-1].word == "BACK" and any(stop.word == "TO" for stop in stops) else None
        origins, steps = _route(stops, attacking)
        if origins[1:] and not (group.each or way.each or all(troop.number == ALL for troop in group.party)):
            raise Unreadable(f"Say which units come from {origins[0]} and which from {origins[1]}, on a line each.")
        going = "BACK" if verb == "MOVE" and any(stop.word == "BACK" for stop in stops) else verb
        for origin in origins or [""]:
            yield Journey(going, _checked(group.party), origin, steps, group.carry)
        if home:
            aircraft = tuple(troop for troop in group.party if troop.kind in AIRCRAFT)
            yield Journey("RETURN", aircraft or group.party, steps[-1], (home.code,))


def _flights_back(said: Sequence[Any], landing: Journey) -> list[Journey]:
    """ "..., then land in Dallas" is said of the aircraft that the line has sent out."""
    return [
        replace(landing, verb="RETURN", party=aircraft, origin=each.steps[-1])
        for each in said
        if isinstance(each, Journey) and (aircraft := tuple(troop for troop in each.party if troop.kind in AIRCRAFT))
    ]


@v_args(inline=True)
class Meaning(Transformer[Token, Any]):
    """One method for each rule or alias of the grammar. A list stands for several statements."""

    def line(self, *statements: Any) -> list[Any]:
        said: list[Any] = []
        for each in flat(statements):
            if isinstance(each, Journey) and each.verb in ("RETURN", "BACK") and not each.party:
                said += _flights_back(said, each) or [each]
            elif not isinstance(each, Token):
                said.append(each)
        return said

    def aside(self, word: Token) -> Token:
        return word

    def stay(self, group: _Group, code: Token) -> Stay:
        return Stay(_checked(group.party), code.value)

    # Blocks

    def when(self, *tokens: Token) -> list[Token]:
        return list(tokens)

    def turn(self, *parts: Any) -> Heading:
        tokens = flat(parts)
        number = "0" if _values(tokens, "SETUP") else _only(tokens, "NUMBER", "round")
        return Heading("TURN", _only(tokens, "POWER", "power"), None if number is None else int(number))

    def addressed(self, power: Token) -> Heading:
        return Heading("TURN", power.value, addressed=True)

    def continued(self, when: list[Token]) -> Heading:
        return replace(self.turn(when), word="CONTINUE")

    def standing_heading(self, power: Token | None = None) -> Heading:
        return Heading("STANDING", power.value if power else None)

    def buy_label(self) -> Label:
        return Label("BUY")

    def place_label(self) -> Label:
        return Label("PLACE")

    def move_label(self, attack: Token | None = None) -> Label:
        return Label("ATTACK" if attack else "MOVE")

    def regroup_label(self) -> Label:
        return Label("REGROUP")

    def nothing(self, *_: Token) -> Control:
        return Control.NOTHING

    def control(self, word: Token) -> Control:
        return Control[word.type]

    def concede(self, no: Token | None = None) -> Concede:
        return Concede(no is None)

    # Units and places

    def tower_kind(self) -> Token:
        return Token("TOWER", _TOWER)

    def counted(self, *tokens: Token) -> Troop:
        [number], [kind] = _values(tokens, "NUMBER"), [token for token in tokens if token.type != "NUMBER"]
        return Troop(self.every(kind).kind, _number_of_units(number))

    def uncounted(self, kind: Token) -> Troop:
        return Troop(self.every(kind).kind, SOME if kind.type.endswith("S") else 1)

    def the(self, kind: Token) -> Troop:
        return Troop(self.every(kind).kind, ALL if kind.type.endswith("S") else 1)

    def every(self, kind: Token) -> Troop:
        return Troop(KIND_TERMINALS.get(kind.type, _TOWER), ALL)

    def party(self, *parts: Troop | Token) -> _Group:
        return _Group(tuple(part for part in parts if isinstance(part, Troop)), bool(_values(parts, "EACH")))

    def everything(self) -> _Group:
        return _Group(EVERYTHING)

    def aircraft(self) -> _Group:
        return _Group(tuple(Troop(kind, ALL) for kind in AIRCRAFT))

    def site(self, *parts: Any) -> list[Placing | Tower]:
        return list(_sites(parts))

    def more_of_them(self, number: Token, code: Token) -> list[Placing]:
        return [Placing((Troop("", _number_of_units(number)),), code.value)]

    def sites(self, *parts: list[Placing | Tower]) -> list[Placing | Tower]:
        sites: list[Placing | Tower] = []
        for site in flat(parts):
            if isinstance(site, Placing) and site.party[0].kind == "":
                if not isinstance(before := sites[-1], Placing) or before.party[1:]:
                    raise Unreadable(f"Say which type of unit goes in {site.at}.")
                site = Placing((Troop(before.party[0].kind, site.party[0].number),), site.at)
            sites.append(site)
        return sites

    def stop(self, *tokens: Token) -> _Stop:
        return _Stop(tokens[0].type.replace("ATTACK", "TO") if tokens[1:] else "", tokens[-1].value)

    def home(self, *_: Token) -> _Stop:
        return _Stop("BACK", HOME)

    def way(self, *parts: _Stop | Token) -> _Way:
        return _Way(tuple(part for part in parts if isinstance(part, _Stop)), bool(_values(parts, "EACH")))

    def carry(self, *troops: Troop) -> _Carry:
        return _Carry(_counted(troops))

    def leg(self, *parts: Any) -> list[Any]:
        return list(parts)

    def trips(self, *parts: Any) -> _Trips:
        """Each party goes by the way after it; but after "from W2", by the way before it."""
        groups: list[_Group] = []
        ways = [] if isinstance(parts[0], _Way) else [_Way()]
        for part in flat(parts):
            if isinstance(part, _Way):
                ways.append(part)
            elif isinstance(part, _Group):
                groups.append(part)
            elif groups:
                groups[-1] = groups[-1]._replace(carry=part.units)
        first, *later = ways
        if later and len(groups) == len(ways) and all(way.stops[-1].word == "FROM" for way in ways):
            shared = _Way(tuple(stop for stop in first.stops if stop.word != "FROM"))
            return _Trips(shared, list(zip(groups, [_Way(first.stops[-1:]), *later], strict=True)))
        return _Trips(first, list(zip(groups or [_Group(())], [*later, _Way()], strict=False)))

    # Orders

    def by_power(self, power: Token, order: Any) -> list[Any]:
        return [self.addressed(power), order]

    def buy(self, *parts: Any) -> Buy:
        return Buy(tuple(troop for troop in parts[-1].party if troop.kind != _TOWER))

    def buy_and_place(self, group: _Group, sites: list[Placing | Tower]) -> list[Buy | Placing | Tower]:
        return [self.buy(group), *sites]

    def place(self, sites: list[Placing | Tower]) -> list[Placing | Tower]:
        return sites

    def bid(self, sites: list[Placing | Tower]) -> list[Placing | Tower]:
        return [replace(site, bid=True) if isinstance(site, Placing) else site for site in sites]

    def tower(self, code: Token) -> Tower:
        return Tower(code.value)

    def move(self, *parts: Any) -> list[Journey]:
        return list(_journeys("MOVE", parts[-1], attacking=len(parts) > 1))

    def withdraw(self, *legs: list[Any]) -> list[Journey]:
        return list(_journeys("BACK", self.trips(*legs)))

    def regroup(self, trips: _Trips) -> list[Journey]:
        return list(_journeys("REGROUP", trips))

    def fly_home(self, verb: Token, trips: _Trips) -> list[Journey | Placing]:
        """But to land troops, from nowhere, is to place them."""
        return [
            Placing(each.party, each.steps[-1])
            if verb.type == "LAND" and not each.origin and any(kind not in AIRCRAFT for kind, _ in each.party)
            else each
            for each in _journeys("RETURN", trips, attacking=True)
        ]

    def targets(self, *codes: Token) -> list[Token]:
        return list(codes)

    def strike(self, *parts: Any) -> Strike:
        tokens = flat(parts)
        targets = tuple(_values(tokens, "TERRITORY"))
        if any(int(number) not in (1, len(targets)) for number in _values(tokens, "NUMBER")):
            raise Unreadable("Name one territory for each strike: none can be struck twice in a turn (rule 5.6).")
        return Strike(targets)

    def auto_place(self) -> AutoPlace:
        return AutoPlace()

    def auto_strike(self) -> AutoStrike:
        return AutoStrike()

    def auto_both(self) -> list[AutoPlace | AutoStrike]:
        return [AutoPlace(), AutoStrike()]

    def split(self) -> Split:
        return Split()

    def losses(self, *tokens: Token) -> Losses:
        roles = {token.type for token in tokens} & {ATTACK, DEFEND}
        kinds = tuple(dict.fromkeys(KIND_TERMINALS[token.type] for token in tokens if token.type in KIND_TERMINALS))
        at = _only(tokens, "TERRITORY", "territory")
        return Losses(roles.pop() if len(roles) == 1 else None, at, kinds, bool(_values(tokens, "KEEPLAND")))

    def decks(self, *numbers: Token) -> Decks:
        return Decks(tuple(map(int, numbers)))

    def below(self, number: Token) -> Token:
        return number.update("BELOW")

    def after(self, number: Token) -> Token:
        return number.update("AFTER")

    def refuge(self, _: Token, code: Token) -> Token:
        return code.update("REFUGE")

    def retreat(self, *terms: Token) -> Retreat:
        below, after = (max(0, int(_only(terms, word, f"{word} figure") or 0)) for word in ("BELOW", "AFTER"))
        if bool(below or after) == bool(_values(terms, "NEVER")):
            raise Unreadable("Say when to retreat: BELOW so many units, AFTER so many rounds, or NEVER (rule 13.7).")
        return Retreat(_only(terms, "TERRITORY", "battle"), below, after, _only(terms, "REFUGE", "way back"))

    # Odds

    def laser(self, number: Token | None = None) -> Troop:
        if number is not None and int(number) != 1:
            raise Unreadable("A battle has at most one strike (rule 5.6).")
        return Troop(_STRIKE, 1)

    def force(self, *troops: Troop) -> Odds:
        units = [troop for troop in troops if troop.kind != _STRIKE]
        return Odds(_counted(units), len(units) < len(troops))

    def defence(self, *troops: Troop) -> Units:
        return _counted(troops)

    def odds(self, *parts: Any) -> Odds:
        city, mountain = bool(_values(parts, "CITY")), bool(_values(parts, "MOUNTAIN"))
        places = _values(parts, "TERRITORY")
        if places[2:]:
            raise Unreadable("Ask about one battle on a line.")
        return replace(
            next((part for part in parts if isinstance(part, Odds)), Odds()),
            defenders=next((part for part in parts if isinstance(part, tuple)), ()),
            at=places[-1] if places else None,  # one before it is where the attackers come from
            terrain=Terrain(city, mountain) if city or mountain else None,
            table=bool(_values(parts, "TABLE")),
        )

    def odds_of_attack(self, *parts: Any) -> Odds:
        return Odds(journeys=tuple(self.move(*parts)))

    # The master

    def remove_from(self, *parts: Any) -> list[Edit]:
        return self.change(*parts[:-3], self.site(*parts[-3:]))

    def change(self, *parts: Any) -> list[Edit]:
        adding, power, sites = bool(_values(parts, "ADD")), _only(parts, "POWER", "power"), parts[-1]
        if any(isinstance(site, Placing) and site.among > 1 for site in sites):
            raise Unreadable("Use a line for each territory, or add EACH.")
        if power is None and any(isinstance(site, Placing) for site in sites):
            raise Unreadable("Say whose units. The form is EDIT ADD <power> <units> <territory>.")
        return [
            EditTower(adding, site.at)
            if isinstance(site, Tower)
            else EditUnits(adding, str(power), _counted(site.party), site.at)
            for site in sites
        ]

    def hand_over(self, code: Token, power: Token) -> EditControl:
        return EditControl(code.value, power.value)

    def option(self, name: Token) -> Token:
        return Token("OPTION", name.type)

    def setting(self, *tokens: Token) -> Setting:
        powers: list[Role] = _values(tokens, "POWER") + list(TURN_ORDER[:-1]) * len(_values(tokens, "INVADERS"))
        numbers = [*map(int, _values(tokens, "NUMBER")), *[UNLIMITED] * len(_values(tokens, "UNLIMITED"))]
        name = _only(tokens, "OPTION", "option") or ""
        if not name and powers == [NORTH]:
            name, powers = "NORTHERN", []
        roles = tuple(token.type for token in tokens if token.type in (ATTACK, DEFEND))
        return Setting(name, len(_values(tokens, "NO", "UNSET")) % 2 == 0, tuple(powers), tuple(numbers), roles)
