"""Settle a draft's names against the position: a reading is taken when it is the only legal one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple, TypeAlias

from judge.core.play import Role
from judge.core.words import join
from judge.games.diplomacy.parse.lexer import Token
from judge.games.diplomacy.parse.names import Fit, Match
from judge.games.diplomacy.parse.statements import Draft, Verb, WrittenPlace
from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT, RETREATS
from judge.games.diplomacy.rules.legal_orders import LegalOrders
from judge.games.diplomacy.rules.legality import Premise, check, is_met, premise
from judge.games.diplomacy.rules.naming import a_unit
from judge.games.diplomacy.rules.orders import (
    Build,
    Convoy,
    Declare,
    Disband,
    Hold,
    Move,
    Order,
    Piece,
    Repeat,
    Retire,
    Retreat,
    Support,
    Topic,
    Waive,
)
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.results import IllegalOrder
from judge.games.diplomacy.rules.variant import Variant

MOST_READINGS = 200
MOST_CANDIDATES_SHOWN = 8
MOST_REASONS_SHOWN = 3

# These name a province in which the sender need have no unit.
_NEED_NO_UNIT = (Verb.BUILD, Verb.NONE, Verb.DECLARE, Verb.REPEAT, Verb.RETIRE)


class Interpretation(NamedTuple):
    power: Role
    order: Order  # exact
    note: str = ""  # how it was read, where that is not plain


class _Option(NamedTuple):
    code: str
    cost: int  # 0 for the likeliest


_Readings: TypeAlias = dict[tuple[Role, Order], tuple[_Option, ...]]


def _named(draft: Draft) -> list[WrittenPlace]:
    return [written for written in (draft.unit, draft.helped, draft.to) if written]


def _for_unit_in(draft: Draft, code: str) -> Draft:
    return replace(draft, unit=WrittenPlace(Token("PLACE", code, match=Match(Fit.EXACT, ((code,),)))))


def _with_rivals(written: WrittenPlace | None) -> WrittenPlace | None:
    if written is None or not (match := written.name.match).rivals:
        return written
    level = Match(match.fit, (tuple(sorted({*match.codes, *match.rivals})),))
    return written._replace(name=written.name._replace(match=level))


def candidates(board: Board, written: WrittenPlace, codes: Sequence[str]) -> str:
    names = sorted({board.name_of(code) for code in codes})
    shown = names if len(names) <= MOST_CANDIDATES_SHOWN else [*names[: MOST_CANDIDATES_SHOWN - 1], "others"]
    return f'"{written.name.text}" could be {join(shown, "or")}.'


def require_known(written: WrittenPlace) -> None:
    if written.name.match.fit is Fit.NONE:
        raise IllegalOrder(f'There is no province called "{written.name.text[:30]}". GET MAP lists them all.')


def read_as(board: Board, written: WrittenPlace, code: str) -> str:
    match = written.name.match
    plain = written.name.text.casefold() in (code.casefold(), board.name_of(code).casefold())
    if not plain and (match.fit is Fit.MISSPELT or len(match.codes) > 1):
        return f'"{written.name.text}" was read as {board.name_of(code)}.'
    return ""


def plain_place(board: Board, written: WrittenPlace) -> Place:
    """Where no order tells the readings of a name apart, it must have only one."""
    require_known(written)
    codes = written.name.match.ranks[0]
    if len(codes) > 1 or written.name.match.fit is Fit.MISSPELT:
        raise IllegalOrder(f"{candidates(board, written, codes)} Write the name in full.")
    return place_of(written, codes[0])


def place_of(written: WrittenPlace, code: str) -> Place:
    return Place.of(code, written.coast)


def _unit_order(draft: Draft, written: WrittenPlace, codes: Sequence[str]) -> Order:
    """A hold, move, support, convoy or retreat, with these provinces for its names."""
    unit = Piece(written.kind, place_of(written, codes[0]))
    to = place_of(draft.to, codes[-1]) if draft.to else None
    if draft.helped:
        helped = Piece(draft.helped.kind, place_of(draft.helped, codes[1]))
        if draft.verb is Verb.SUPPORT:
            return Support(unit, helped, to)
        if to is None:
            raise IllegalOrder("A convoy must say where the army is going.")
        return Convoy(unit, helped, to)
    if to and draft.verb is not Verb.HOLD:
        return Retreat(unit, to) if draft.verb is Verb.RETREAT else Move(unit, to, draft.via)
    if codes[-1] != codes[0]:
        raise IllegalOrder("A unit holds where it stands. To go to another province, it must move.")
    return Hold(unit)


@lru_cache(maxsize=16384)
def _premise_of(board: Board, draft: Draft) -> Premise | None:
    """For a draft whose names are plain: the units that must stand, for its likeliest reading to be legal."""
    places = draft.places
    if not draft.unit or draft.route or not (draft.to or draft.helped or draft.verb is Verb.HOLD):
        return None
    codes = [written.name.match.ranks[0][0] for written in places if written.name.match.fit is Fit.EXACT]
    if len(codes) < len(places) or any(map(read_as, [board] * len(places), places, codes)):
        return None
    return premise(board, _unit_order(draft, draft.unit, codes))


class Interpreter:
    def __init__(self, variant: Variant, position: Position) -> None:
        self.variant = variant
        self.board = variant.board
        self.position = position
        self._free = position.free_units()
        self._is_moving = position.phase.kind == MOVEMENT and not position.winner

    def to_order(self, code: str) -> Unit | None:
        """The unit that an order for this province would be addressed to."""
        if self.position.phase.kind == RETREATS and code in self.position.dislodged:
            return self.position.dislodged[code].unit
        return self.position.units.get(code)

    def has_unit(self, powers: Sequence[Role], codes: Iterable[str]) -> bool:
        return any((unit := self.to_order(code)) and unit.power in powers for code in codes)

    def interpret(self, draft: Draft, powers: Sequence[Role]) -> Interpretation:
        """The one legal order that a draft can mean, for one of these powers. Raises IllegalOrder."""
        if self._is_moving and (known := _premise_of(self.board, draft)):
            for power in powers:
                if is_met(known, self._free, power):
                    return Interpretation(power, known[0], "")
        for written in draft.places:
            require_known(written)
        self._check_route(draft)
        places, best = _named(draft), self._likeliest(draft, powers)
        if any(written.name.match.rivals for written in places):
            unit, helped, to = map(_with_rivals, (draft.unit, draft.helped, draft.to))
            best = self._likeliest(replace(draft, unit=unit, helped=helped, to=to), powers) | best
        if len(best) > 1:
            raise self._question(places, best)
        ((power, order), choice), *_ = best.items()
        return Interpretation(power, order, self._notes(draft, places, choice))

    def _likeliest(self, draft: Draft, powers: Sequence[Role]) -> _Readings:
        """The legal readings that fit the names best. Raises IllegalOrder if there is none."""
        places = _named(draft)
        options = [self._options(draft, written, powers) for written in places]
        if prod(map(len, options)) > MOST_READINGS:
            raise IllegalOrder("These names could be too many provinces. Write them more fully.")

        legal: dict[tuple[Role, Order], tuple[int, tuple[_Option, ...]]] = {}
        illegal: list[tuple[int, tuple[_Option, ...], IllegalOrder]] = []
        for choice in product(*options):
            cost = sum(option.cost for option in choice)
            codes = [option.code for option in choice]
            for power in self._senders(draft, codes, powers):
                try:
                    order = check(self.variant, self.position, power, self._order(draft, codes, power))
                except IllegalOrder as error:
                    illegal.append((cost, choice, error))
                else:
                    legal.setdefault((power, order), (cost, choice))
        if not legal:
            raise self._refusal(places, illegal)
        least = min(cost for cost, _ in legal.values())
        return {reading: choice for reading, (cost, choice) in legal.items() if cost == least}

    def _check_route(self, draft: Draft) -> None:
        """A route binds nothing. But one over land shows that the player expects more than the order would do."""
        for written in draft.route:
            if self.board.waters.isdisjoint(written.name.match.codes):
                raise IllegalOrder(
                    "A unit moves one province a turn, unless fleets convoy it, and "
                    f'"{written.name.text}" is not a sea.'
                )

    def _options(self, draft: Draft, written: WrittenPlace, powers: Sequence[Role]) -> list[_Option]:
        """Where a unit must stand, provinces that have one come first, and of those the ones with the kind named."""
        options = [_Option(code, cost) for cost, rank in enumerate(written.name.match.ranks) for code in rank]
        is_subject = written is draft.unit
        if len(options) == 1 or written is draft.to or (is_subject and draft.verb in _NEED_NO_UNIT):
            return options
        occupied = []
        for code, cost in options:
            unit = self.to_order(code) if is_subject else self.position.units.get(code)
            if unit and (unit.power in powers or not is_subject):
                wrong_kind = written.kind not in ("", unit.kind)
                if not (wrong_kind and cost):
                    occupied.append(_Option(code, cost + 2 * wrong_kind))
        return occupied or options

    def _senders(self, draft: Draft, codes: list[str], powers: Sequence[Role]) -> Sequence[Role]:
        """Of a seat's powers, those that the order could be from, the likeliest first."""
        if len(powers) == 1 or not codes:
            return powers
        unit = self.to_order(codes[0])
        holder = unit.power if unit and draft.verb not in (Verb.BUILD, Verb.DECLARE) else None
        if holder in powers and holder:
            return [holder]
        return sorted(powers, key=lambda power: power != self.position.owners.get(codes[0]))

    def _order(self, draft: Draft, codes: list[str], power: Role) -> Order:
        if draft.verb in (Verb.REPEAT, Verb.RETIRE):
            if codes and (target := self.position.target(power)) and target != codes[0]:
                raise IllegalOrder(f"The Imperial Order is on {self.board.name_of(target)}.")
            return Repeat() if draft.verb is Verb.REPEAT else Retire()
        if draft.unit is None:
            return Waive()
        if draft.topic:
            return Declare(draft.topic, codes[0])
        if draft.to or draft.helped or draft.verb is Verb.HOLD:
            return _unit_order(draft, draft.unit, codes)
        unit = Piece(draft.unit.kind, place_of(draft.unit, codes[0]))
        could_be_home = Topic.DESTROY in self.variant.winter.topics and self.position.phase.kind == ADJUSTMENTS
        if draft.verb is Verb.DESTROY and could_be_home:
            raise IllegalOrder("Say whether this gives up a unit (REMOVE) or a home (DESTROY HSC).")
        if draft.verb is Verb.NONE:
            if self.position.phase.kind != ADJUSTMENTS:
                raise IllegalOrder("This names a unit, but does not say what it is to do.")
            surplus = len(self.position.units_of(power)) > self.position.size(power)
            return Disband(unit) if surplus else Build(unit)
        return Build(unit) if draft.verb is Verb.BUILD else Disband(unit)

    def _notes(self, draft: Draft, places: list[WrittenPlace], choice: tuple[_Option, ...]) -> str:
        notes = [read_as(self.board, written, option.code) for written, option in zip(places, choice, strict=True)]
        for written, option in zip(places, choice, strict=True):
            unit = self.to_order(option.code) if written.kind and draft.verb is not Verb.BUILD else None
            if unit and unit.kind != written.kind:
                notes.append(f"The unit in {self.board.name_of(option.code)} is {a_unit(unit.kind)}.")
        return " ".join(filter(None, notes))

    def _refusal(
        self, places: list[WrittenPlace], illegal: list[tuple[int, tuple[_Option, ...], IllegalOrder]]
    ) -> IllegalOrder:
        least = min(cost for cost, _, _ in illegal)
        likeliest = [(choice, error) for cost, choice, error in illegal if cost == least]
        choice, error = likeliest[0]
        reasons = dict.fromkeys(str(error) for _, error in likeliest)
        if len(reasons) > 1 and (open_names := self._open(places, dict(likeliest))):
            each = reasons if len(reasons) <= MOST_REASONS_SHOWN else ()
            return IllegalOrder(" ".join([open_names, "None of these makes a legal order.", *each]))
        notes = (read_as(self.board, written, option.code) for written, option in zip(places, choice, strict=True))
        return IllegalOrder(" ".join([*filter(None, notes), str(error)]))

    def _question(self, places: list[WrittenPlace], readings: _Readings) -> IllegalOrder:
        if open_names := self._open(places, dict.fromkeys(readings.values())):
            return IllegalOrder(f"{open_names} Please say which.")
        names = sorted(self.variant.nations[power].name for power, _ in readings)
        return IllegalOrder(f'This could be for {join(names, "or")}. Put the name first, as in "{names[0]}: ...".')

    def _open(self, places: list[WrittenPlace], choices: Iterable[tuple[_Option, ...]]) -> str:
        """The names on which these readings differ, each with what it could be."""
        columns = [{option.code for option in column} for column in zip(*choices, strict=True)]
        return " ".join(
            candidates(self.board, written, sorted(codes))
            for written, codes in zip(places, columns, strict=True)
            if len(codes) > 1
        )

    def only_of_kind(self, draft: Draft, powers: Sequence[Role]) -> Interpretation:
        """For "remove an army" and "build a fleet": the one such order that is legal."""
        wanted, legal = Build if draft.verb is Verb.BUILD else Disband, dict[str, Interpretation]()
        for power in powers:
            for order in LegalOrders(self.variant, self.position).of_power(power):
                if isinstance(order, wanted) and order.unit.kind == draft.kind:
                    name = self.board.name_of(order.unit.place)
                    legal[name] = Interpretation(power, order, f"That can only be in {name}.")
        if len(legal) == 1:
            return legal.popitem()[1]
        doing = f"{'build' if draft.verb is Verb.BUILD else 'give up'} {a_unit(draft.kind)}"
        if not legal:
            raise IllegalOrder(f"You cannot {doing} now.")
        raise IllegalOrder(f"You could {doing} in {join(legal, 'or')}. Please say which.")

    def with_dislodged_unit(self, draft: Draft, powers: Sequence[Role]) -> Draft:
        """For "retreat to Albania" and "disband": the sender's one dislodged unit."""
        codes = [code for code, each in self.position.dislodged.items() if each.unit.power in powers]
        if len(codes) != 1:
            raise IllegalOrder("Say which unit this order is for.")
        return _for_unit_in(draft, codes[0])

    def with_only_unit(self, draft: Draft, powers: Sequence[Role]) -> Draft:
        """For "fleet holds": the sender's one unit of that kind."""
        codes = [code for code, unit in self.position.units.items() if unit.power in powers and unit.kind == draft.kind]
        if len(codes) != 1:
            raise IllegalOrder("Say which unit this order is for, by its province.")
        return _for_unit_in(draft, codes[0])
