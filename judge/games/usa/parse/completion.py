"""From what a block's lines say to definite orders. What a line leaves out is filled in if only one thing is possible.

This happens once, as the block is filed, so the orders on file never depend on how they were written.
"""

from bisect import bisect, insort
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.words import join
from judge.games.usa.parse.meaning import how_many
from judge.games.usa.parse.statements import (
    ALL,
    EVERYTHING,
    HOME,
    SOME,
    Buy,
    Instruction,
    Journey,
    Party,
    Placing,
    Stay,
    Troop,
    Unreadable,
)
from judge.games.usa.rules import checks, movement, placing, routes, sequence
from judge.games.usa.rules.board import USA
from judge.games.usa.rules.orders import AutoPlace, Bid, Illegal, Move, Order, Place, Regroup, Tower
from judge.games.usa.rules.position import Stage
from judge.games.usa.rules.routes import Path, Trip
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT, KINDS, MILITIA, Units, in_type_order, spell, without


class Completed(NamedTuple):
    orders: list[Order]
    fault: str = ""
    sure: bool = True
    other_ways: tuple[Path, ...] = ()  # than those chosen


def complete(turn: Turn, lines: Sequence[Sequence[Instruction]]) -> list[Completed]:
    """One result for each line. The orders are tried on `turn` in the order of play (13.1)."""
    said = [(line, part, each) for line, parts in enumerate(lines) for part, each in enumerate(parts)]
    completion = _Completion(turn, [each for _, _, each in said])
    unsure: set[int] = set()
    waited: set[tuple[int, int]] = set()
    orders: dict[tuple[int, int], list[Order]] = {}
    faults: dict[int, str] = {}
    other_ways: dict[int, tuple[Path, ...]] = {}
    queue = sorted(said, key=lambda entry: phase(entry[2]))
    for line, part, instruction in queue:
        completion.sure, completion.other_ways = True, ()
        may_wait = lines[line][part + 1 :] and (line, part) not in waited
        try:
            if isinstance(instruction, Journey) and completion.comes_after_combat(instruction):
                insort(queue, (line, part, replace(instruction, verb="RETURN")), key=lambda entry: phase(entry[2]))
            elif isinstance(instruction, Journey) and completion.can_only_regroup(instruction):
                insort(queue, (line, part, replace(instruction, verb="REGROUP")), key=lambda entry: phase(entry[2]))
                unsure.add(line)
            elif isinstance(instruction, Journey) and may_wait and completion.must_wait(instruction):
                later = bisect(queue, (phase(instruction), line), key=lambda entry: (phase(entry[2]), entry[0]))
                queue.insert(later, (line, part, instruction))
                waited.add((line, part))
            else:
                orders[line, part] = completion.orders(instruction)
        except JudgeError as fault:
            faults.setdefault(line, str(fault))
        unsure |= set() if completion.sure else {line}
        other_ways[line] = other_ways.get(line, ()) + completion.other_ways
    if completion.bought and not faults:
        faults[next(line for line, _, each in said if isinstance(each, Buy))] = completion.unplaced()
    return [
        Completed(
            [
                order
                for part in sorted(range(len(parts)), key=lambda part: (line, part) in waited)
                for order in orders.get((line, part), ())
            ],
            faults.get(line, ""),
            line not in unsure,
            other_ways.get(line, ()),
        )
        for line, parts in enumerate(lines)
    ]


def phase(instruction: Instruction) -> int:
    if isinstance(instruction, Stay):
        return 7
    if isinstance(instruction, Journey):
        takes_what_is_left = instruction.party == EVERYTHING and not instruction.origin
        return {"MOVE": 5 if takes_what_is_left else 4, "BACK": 5}.get(instruction.verb, 6)
    if isinstance(instruction, Placing):
        return 2 if any(troop.number == ALL for troop in instruction.party) else 1
    return 0 if isinstance(instruction, Buy) else 1 if isinstance(instruction, Tower) else 3


def _before_or_after(code: str) -> Unreadable:
    return Unreadable(
        f"Do they leave {code} before its battle, or go back after one? "
        "Write MOVE without 'back' for before, or REGROUP for after (rule 13.2)."
    )


class _Completion:
    def __init__(self, turn: Turn, said: Sequence[Instruction]) -> None:
        self.turn = turn
        self.origins_named = {each.origin for each in said if isinstance(each, Journey)}
        stays = [each for each in said if isinstance(each, Stay)]
        self.stays = [stay for stay in stays if stay.party != EVERYTHING]  # which speaks of whatever is not moved
        self.sure = True  # of the latest instruction
        self.other_ways: tuple[Path, ...] = ()  # that it could have meant
        self.start = turn.position.copy()
        self.placed = turn.position  # once the first unit moves, a copy of it as it was then
        self.bought: Units = ()  # and not yet placed
        self.buys = False
        self.is_after_split = turn.position.stage is Stage.REGROUP
        self.regrouping = False
        self.moves: list[Move] = []  # with their units counted out
        self.contested = {code for code in turn.occupied() if not turn.is_clear(code)}
        self.departures: set[tuple[str, str]] = set()  # each a territory and a type of unit

    def orders(self, instruction: Instruction) -> list[Order]:
        orders: list[Order]
        match instruction:
            case Buy():
                return self.buy(instruction.party)
            case Placing():
                orders = self.place(instruction)
            case AutoPlace() if self.buys and self.turn.power != USA and self.turn.position.round:
                return self.place_bought()
            case AutoPlace():
                orders, self.bought = [instruction], ()
            case Stay():
                self.check_stay(instruction)
                return []
            case Journey():
                return self.travel(instruction)
            case _:
                orders = [instruction]
        if any(isinstance(order, Place | Bid | Tower | AutoPlace) for order in orders):
            sequence.prepare(self.turn, orders)
        return orders

    def buy(self, party: Party) -> list[Order]:
        stock = placing.stock(self.turn)
        for kind, number in party:
            if number == SOME and stock.count(kind) != 1:
                raise how_many(kind)
            self.bought += (kind,) * (number if number > 0 else stock.count(kind))
        self.buys = True
        return []

    def unplaced(self) -> str:
        kind = self.bought[0]
        if short := placing.shortage(self.turn, kind):
            return str(short)
        sites = (code for code in self.turn.board.territories if not placing.site_bar(self.turn, kind, code))
        example = "".join(f", as in PLACE 1 {kind} {code}" for code in list(sites)[:1])
        return f"Say where the {spell(self.bought)} go{example}; or add the line AUTO PLACE (rule 4.1)."

    def place(self, line: Placing) -> list[Order]:
        turn = self.turn
        stock = self.bought if self.buys and turn.position.round else placing.stock(turn)
        one_fits = turn.power == USA and turn.position.round > 0 and placing.items_per_territory(turn) == 1
        party = line.party
        too_few_to_share = all(number > 0 for _, number in party) and sum(n for _, n in party) < line.among
        if line.among > 1 and not too_few_to_share and (party[1:] or party[0].number not in (1, SOME)):
            if party[1:] or not (one_fits and party[0].number in (ALL, line.among)):
                raise Unreadable(
                    "Are these units for each territory, or to be shared? Add EACH, or use a line for each."
                )
            party = (party[0]._replace(number=1),)
        units: list[str] = []
        for kind, number in party:
            if number == SOME and self.buys and line.among == 1 and not one_fits:  # all that were bought
                number, self.sure = ALL, self.sure and stock.count(kind) <= 1
            if number == SOME and not (one_fits or stock.count(kind) <= 1):
                raise how_many(kind)
            every = min(stock.count(kind), 1) if one_fits else stock.count(kind)
            units += [kind] * (every if number == ALL else max(number, 1))
        if not units:
            raise Unreadable(f"Nothing is left to place in {line.at}. Say which units, and how many.")
        beyond_the_army = all(kind in self.bought and placing.shortage(turn, kind) for kind in units)
        self.bought = without(self.bought, units)
        bid = line.bid or (beyond_the_army and turn.position.round == 0 and turn.bid_left > 0)
        return [(Bid if bid else Place)(in_type_order(units), line.at)]

    def place_bought(self) -> list[Order]:
        """AUTO PLACE after a purchase places only what was bought, each unit in the emptiest zone."""
        turn, placed = self.turn, Counter[tuple[str, str]]()
        for kind in self.bought:
            code = min(placing.landing_sites(turn), key=lambda code: len(turn.own(code)))
            placing.place(turn, Place((kind,), code))
            placed[code, kind] += 1
        self.bought = ()
        return [Place((kind,) * number, code) for (code, kind), number in sorted(placed.items())]

    def check_stay(self, stay: Stay) -> None:
        for kind, number in stay.party if stay in self.stays else ():
            left = sum(unit.kind == kind and not unit.steps for unit in self.turn.own(stay.at))
            if (stay.at, kind) in self.departures and not 0 < number <= left:
                raise Unreadable(
                    f"Your other orders move {kind} out of {stay.at}, and leave {left} there. "
                    "Send that move again, with the number that should go (rule 12.4)."
                )

    def comes_after_combat(self, journey: Journey) -> bool:
        """Whether a line that is not written as a REGROUP must be one."""
        if journey.verb != "BACK":
            return self.is_flight_home(journey)
        if journey.steps[-1] == HOME:
            return True
        kinds = {troop.kind for troop in journey.party}
        origins = [journey.origin] if journey.origin else [code for kind in kinds for code in self.able(kind, journey)]
        engaged = [code for code in origins if not self.turn.is_clear(code) and kinds & set(self.free(code))]
        if engaged and any(kinds & set(move.units) and journey.origin in ("", move.path[-1]) for move in self.moves):
            raise _before_or_after(engaged[0])
        return not engaged

    def is_flight_home(self, journey: Journey) -> bool:
        """Whether a MOVE can only mean aircraft that have attacked, going back to a base."""
        kinds = {troop.kind for troop in journey.party}
        if journey.verb != "MOVE" or not kinds <= set(AIRCRAFT) or journey.steps[-1] == HOME:
            return False
        codes = [self.flown_to(journey)] if journey.origin else self.turn.occupied()
        there = [(code, unit) for code in codes for unit in self.turn.own(code) if unit.kind in kinds]
        flown = bool(there) and all(unit.steps for _, unit in there)
        reinforces = self.turn.foes(journey.steps[-1]) and any(self.able(kind, journey) for kind in kinds)
        if not (flown or journey.origin or journey.new or reinforces) and any(
            not self.turn.is_base(code) for code, _ in there
        ):
            flown, self.sure = True, not self.turn.is_base(journey.steps[-1])
        return flown and self.turn.is_base(journey.steps[-1])

    def can_only_regroup(self, journey: Journey) -> bool:
        """Whether a plain "move" within the power's own land is too long for a combat move, or finds no room yet."""
        end = journey.steps[-1]
        if not (journey.loose and journey.verb == "MOVE" and journey.origin and self.turn.is_clear(end)):
            return False
        steps = self.turn.board.distances([journey.origin], [self.turn.power]).get(end, 0)
        free = self.free(journey.origin)
        kinds = [self.turn.board.kinds[kind] for kind, _ in journey.party if kind in free]
        going = sum(number if number > 0 else free.count(kind) for kind, number in journey.party)
        crowded = len(self.turn.own(end)) + going > self.turn.figures.stack_limit and end in self.origins_named
        too_far = any(kind.combat_move < steps for kind in kinds)
        return (too_far or crowded) and all(steps <= kind.regroup_move for kind in kinds)

    def must_wait(self, journey: Journey) -> bool:
        """Whether a move has no way, until perhaps a later one on its line has made room."""
        if journey.verb != "MOVE" or not journey.origin:
            return False
        kinds = {kind for kind, _ in journey.party} & set(self.free(journey.origin))
        ways = partial(self.ways, journey.origin, journey.steps)
        return not all(any(self.is_legal(kind, way) for way in ways((kind,))) for kind in kinds)

    def travel(self, journey: Journey) -> list[Order]:
        if self.placed is self.turn.position:
            self.placed = self.placed.copy()
        if journey.verb not in ("MOVE", "BACK") and not self.regrouping:
            self.turn, self.regrouping = checks.all_won(self.turn), True
        if journey.steps[-1] == HOME:
            return self.fly_back(journey)
        if journey.if_any and not any(
            unit.kind in dict(journey.party)
            for code in self.turn.occupied()
            if not self.turn.is_base(code)
            for unit in self.turn.own(code)
        ):
            return []
        on_land = any(kind not in AIRCRAFT for kind, _ in journey.party)
        if journey.verb == "RETURN" and journey.origin in self.contested and on_land:
            raise _before_or_after(journey.origin)
        if journey.verb == "RETURN" or (self.regrouping and journey.loose):
            journey = replace(journey, origin=self.flown_to(journey))
        if journey.verb == "RETURN" or (self.regrouping and not on_land and journey.party[1:]):
            journey = self.as_landing(journey)
        parties = {journey.origin: journey.party} if journey.origin else self.origins(journey)
        orders: list[Order] = []
        for origin, party in parties.items():
            units, every = self.counted(origin, self.narrowed(journey, origin, party))
            path = self.path(
                origin,
                self.in_order(origin, journey),
                units + (self.free(origin) if every == KINDS else every),
                journey.dashed,
            )
            order = (Regroup if self.regrouping else Move)(units, path, journey.carry, every)
            orders.append(order)
            self.departures |= {(origin, kind) for kind in (*units, *journey.carry, *set(every) & {*self.free(origin)})}
            if isinstance(order, Regroup):
                movement.regroup(self.turn, order)
            else:
                with suppress(Illegal):  # `checks` explains it
                    self.moves.append(movement.move(self.turn, order))
        return orders

    def as_landing(self, journey: Journey) -> Journey:
        """ "Bombers land in W2" are all that must. Raises if those that the line names have landed already."""
        kinds = {troop.kind for troop in journey.party}
        if journey.origin and kinds.isdisjoint(self.free(journey.origin)):
            for bar in filter(None, (movement.landed_bar(self.turn, kind, journey.origin) for kind in sorted(kinds))):
                raise bar
        party = tuple(Troop(kind, ALL if n == SOME and kind in AIRCRAFT else n) for kind, n in journey.party)
        return replace(journey, party=party)

    def flown_to(self, journey: Journey) -> str:
        """Where "the Cleveland helicopter" is, once it has left Cleveland."""
        kinds = {troop.kind for troop in journey.party}
        ends = {move.path[-1] for move in self.moves if move.path[0] == journey.origin and kinds <= set(move.units)}
        gone = len(ends) == 1 and kinds <= set(AIRCRAFT) and kinds.isdisjoint(self.free(journey.origin))
        return ends.pop() if gone else journey.origin

    def fly_back(self, journey: Journey) -> list[Order]:
        """Each aircraft of these types goes back to where it took off."""
        kinds = {troop.kind for troop in journey.party} & set(AIRCRAFT)
        flights = [
            Regroup(units, (move.path[-1], move.path[0]))
            for move in self.moves or self.hops()
            if journey.origin in ("", move.path[0], move.path[-1])
            and (units := tuple(kind for kind in move.units if kind in kinds))
        ]
        flown = [kind for flight in flights for kind in flight.units]
        if not flights or any(number > 0 and number != flown.count(kind) for kind, number in journey.party):
            forgotten = "After a SPLIT, name the territory that they land in" if self.is_after_split else ""
            raise Unreadable(f"{forgotten or 'Say which aircraft fly back, from where and to where'} (rule 13.2).")
        for flight in flights:
            movement.regroup(self.turn, flight)
        return list(flights)

    def hops(self) -> list[Move]:
        """After a SPLIT the position tells only where a move's last step began, so those of one step."""
        flown = [(code, unit) for code in self.turn.occupied() for unit in self.turn.own(code) if unit.steps]
        known = all(unit.steps == 1 for _, unit in flown if unit.kind in AIRCRAFT)
        return [Move((unit.kind,), (unit.came_from, code)) for code, unit in flown if known]

    def free(self, code: str) -> Units:
        if self.regrouping:
            return tuple(unit.kind for unit in movement.free_to_regroup(self.turn, code))
        return movement.unmoved(self.turn, code)

    def at_hand(self, journey: Journey, code: str) -> Units:
        """The units there that the line may mean."""
        free = self.free(code)
        if not journey.new:
            return free
        new = without(self.placed.stack(code, self.turn.power), self.start.stack(code, self.turn.power))
        return without(free, without(free, new))

    def narrowed(self, journey: Journey, origin: str, party: Party) -> Party:
        """With ALL counted out, if it means only the new units or some are to stay."""
        kept = [*journey.but, *(troop for stay in self.stays if stay.at == origin for troop in stay.party)]
        free = self.at_hand(journey, origin)
        if not (kept or journey.new):
            return party
        free = without(free, (kind for kind, n in kept for _ in range(len(free) if n == ALL else max(n, 1))))
        party = tuple(Troop(kind, free.count(kind) if n == ALL or (journey.new and not n) else n) for kind, n in party)
        if not (party := tuple(troop for troop in party if troop.number or troop.kind in free)):
            raise Illegal("5.1", f"That leaves no {'new ' * journey.new}unit in {origin} to move")
        return party

    def counted(self, origin: str, party: Party) -> tuple[Units, Units]:
        """The units that are counted out, and the types of which all go."""
        for kind, number in party:
            if number == SOME and self.free(origin).count(kind) > 1:
                raise how_many(kind)
        units = in_type_order(kind for kind, number in party if number != ALL for _ in range(max(number, 1)))
        return units, in_type_order({kind for kind, number in party if number == ALL})

    def is_legal(self, kind: str, path: Path) -> bool:
        turn = self.turn
        own = [unit for unit in turn.own(path[0]) if unit.kind == kind]
        reach = turn.board.kinds[kind].combat_move
        if self.regrouping:
            reach = max((movement.regroup_reach(turn, path[0], unit) for unit in own), default=reach)
        try:
            routes.legal_path(turn, Trip(kind, reach, self.regrouping), path)
        except Illegal:
            return False
        return True

    def ways(self, origin: str, steps: Path, kinds: Units) -> list[Path]:
        """The paths that a line may mean. Land units go at most two steps, so only one can be left out."""
        territories, end = self.turn.board.territories, steps[-1]
        around = territories[origin].borders
        if steps[1:] or end == origin or end in around or set(kinds) <= set(AIRCRAFT):
            return [(origin, *steps)]
        return [(origin, between, end) for between in around if end in territories[between].borders] or [(origin, end)]

    def in_order(self, origin: str, journey: Journey) -> Path:
        """The steps, less any that is named twice running, and with the way before the goal."""
        steps = tuple(code for code, _ in groupby((origin, *journey.steps)))[1:] or journey.steps[-1:]
        if len(steps) != 2 or journey.dashed:
            return steps
        borders = {code: self.turn.board.territories[code].borders for code in steps}
        if origin not in borders[steps[0]] and {origin, steps[0]} <= {*borders[steps[1]]}:
            self.sure = False  # "Attack Atlanta over Southern Georgia"
            return steps[::-1]
        return steps

    def path(self, origin: str, steps: Path, kinds: Units, dashed: bool) -> Path:
        ways = self.ways(origin, steps, kinds or (MILITIA,))
        land = set(kinds) - set(AIRCRAFT)
        if land and not (steps[1:] or dashed or self.turn.is_clear(origin) or self.turn.is_clear(steps[0])):
            territories = self.turn.board.territories  # 5.5 bars the direct step, but perhaps not a way round
            around = [code for code in territories[origin].borders if steps[0] in territories[code].borders]
            ways = list(dict.fromkeys([*ways, *((origin, code, *steps) for code in around)]))
        legal = [way for way in ways if all(self.is_legal(kind, way) for kind in land)] if ways[1:] else ways
        # Which clear territory a unit passes makes no difference, unless it may retreat that way (10.3).
        alike = all(self.turn.is_clear(way[1]) for way in legal)
        if legal[1:] and not (alike and (self.turn.options.rounds == 1 or self.turn.is_clear(steps[-1]))):
            legal.sort(key=lambda way: not self.turn.is_clear(way[1]))
            self.sure, self.other_ways = False, (*self.other_ways, *legal[1:])
        return (legal or ways)[0]

    def able(self, kind: str, journey: Journey) -> list[str]:
        """The territories from which a unit of this type could make the journey."""
        codes = [
            code
            for code in self.turn.occupied()
            if kind in self.at_hand(journey, code)
            and any(self.is_legal(kind, way) for way in self.ways(code, journey.steps, (kind,)))
        ]
        away = [code for code in codes if not self.turn.is_base(code)]
        homing = self.regrouping and kind in AIRCRAFT and (journey.verb == "RETURN" or away)
        return away if homing else codes

    def grounded(self, kind: str, journey: Journey) -> Illegal | None:
        """Why the aircraft that the line must mean cannot fly home."""
        ends = (move.path[-1] for move in self.moves if kind in move.units and journey.party[1:] == ())
        return next(filter(None, (movement.landed_bar(self.turn, kind, code) for code in ends)), None)

    def origins(self, journey: Journey) -> dict[str, Party]:
        """Where the units of a line that does not say must come from."""
        parties: dict[str, Party] = {}
        end = journey.steps[-1]
        for troop in journey.party:
            counts = {code: self.at_hand(journey, code).count(troop.kind) for code in self.able(troop.kind, journey)}
            if not counts and self.regrouping and (bar := self.grounded(troop.kind, journey)):
                raise bar
            if not counts and not all(each.number == ALL for each in journey.party):
                raise Illegal(
                    "7.1" if self.regrouping else "5.1", f"No {troop.kind} that is free to move can reach {end}"
                )
            if troop.number > 1 and len(enough := [code for code in counts if counts[code] >= troop.number]) == 1:
                self.sure &= len(counts) == 1
                counts = {enough[0]: troop.number}
            self.sure &= len(counts) < 2 or journey.verb == "RETURN"
            if len(counts) > 1 and troop.number not in (ALL, sum(counts.values())):
                raise Unreadable(f"Say where the {troop.kind} comes from: {join(counts, 'or')} (rule 13.2).")
            for code, number in counts.items():
                shared = len(counts) > 1 or (troop.number == ALL and (code, troop.kind) in self.departures)
                parties[code] = (*parties.get(code, ()), troop._replace(number=number) if shared else troop)
        if not parties:
            raise Illegal("5.1", f"Nothing that is free to move can reach {end}")
        everything = journey.party == EVERYTHING
        if len(parties) > 1 and (journey.carry or journey.but or (everything and self.turn.is_clear(end))):
            raise Unreadable(f"Say where the units come from: {join(parties, 'or')} (rule 13.2).")
        if everything and len(parties) > 1:  # counted out, so that the draft shows what goes
            self.sure = False
            return {
                code: tuple(Troop(kind, self.at_hand(journey, code).count(kind)) for kind, _ in party)
                for code, party in parties.items()
            }
        return parties
