"""From Lark's tree to statements: a method for each rule of the grammar."""

from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias, TypeVar

import lark

from judge.games.diplomacy.parse.grammar import tree_of
from judge.games.diplomacy.parse.lexer import Token
from judge.games.diplomacy.parse.search import Parse
from judge.games.diplomacy.parse.statements import (
    Condition,
    Control,
    Draft,
    Edit,
    Every,
    Heading,
    Junction,
    ListHeading,
    Negation,
    Presence,
    Setting,
    Verb,
    When,
    WrittenPlace,
)
from judge.games.diplomacy.rules.board import ARMY, FLEET
from judge.games.diplomacy.rules.orders import Topic

T = TypeVar("T")
Parts: TypeAlias = list[Any]

_KINDS = {"ARMY": ARMY, "ARMY_AFTER": ARMY, "FLEET": FLEET, "FLEET_AFTER": FLEET}
_TOPICS = {
    **{"BSC": Topic.BSC, "HSC": Topic.HSC, "ISC": Topic.ISC, "ICC": Topic.ICC},
    **{"IMPERIAL_ORDER": Topic.TARGET, "HOME": Topic.HSC, "CAPITAL": Topic.ICC},
}
_SEASONS = {"SPRING": "S", "AUTUMN": "F", "WINTER": "W"}
_STAGES = {"MOVES": "M", "RETREAT": "R", "BUILD": "A", "ADJUSTMENTS": "A"}


class _Unit(NamedTuple):
    written: WrittenPlace
    is_plural: bool = False  # "fleets in Brest and Marseilles"


class _Path(NamedTuple):
    stops: list[WrittenPlace]
    fallbacks: tuple[WrittenPlace | None, ...] = ()
    via: "_Via | None" = None


class _Via(NamedTuple):
    route: list[WrittenPlace]


class _Fallback(NamedTuple):
    written: WrittenPlace | None


def value_of(parse: Parse) -> Any:
    """A list of statements for an order or a heading, and otherwise one statement."""
    return _Values(parse.tokens).transform(tree_of(parse.start, tuple([token.type for token in parse.tokens])))


def _all(parts: Parts, kind: type[T]) -> list[T]:
    return [part for part in parts if type(part) is kind]


def _tokens(parts: Parts) -> dict[str, Token]:
    return {part.type: part for part in parts if type(part) is Token}


def _values(parts: Parts, *types: str) -> tuple[str, ...]:
    return tuple(token.value for token in _all(parts, Token) if token.type in types)


def _one_of(table: dict[str, T], parts: Parts) -> T | None:
    return next((table[part.type] for part in parts if type(part) is Token and part.type in table), None)


def _kinds(parts: Parts) -> tuple[str, ...]:
    return tuple(_KINDS[token.type] for token in _all(parts, Token) if token.type in _KINDS)


def _units(parts: Parts) -> list[WrittenPlace]:
    places, shared = [], ""
    for written, is_plural in _all(parts, _Unit):
        shared = written.kind if is_plural else "" if written.kind else shared
        places.append(written._replace(kind=shared) if shared else written)
    return places


def _journey(verb: Verb, unit: WrittenPlace | None, path: _Path) -> Draft:
    *route, to = path.stops
    by_sea = (*route, *(path.via.route if path.via else ()))
    return Draft(verb, unit, None, to, path.fallbacks, by_sea, bool(route) or path.via is not None)


def _giving_up(parts: Parts) -> Verb:
    return _one_of({"DISBAND": Verb.DISBAND, "REMOVE": Verb.REMOVE, "DESTROY": Verb.DESTROY}, parts) or Verb.DISBAND


class _Values(lark.Transformer[lark.Token, Any]):
    def __init__(self, tokens: tuple[Token, ...]) -> None:
        super().__init__()
        self._tokens = tokens

    def __default_token__(self, token: lark.Token) -> Token:
        return self._tokens[int(token)]

    PLACE = ARMY = FLEET = DASH = SUPPORT = POWER = __default_token__  # Lark is slow to find that a method is lacking

    def topic(self, parts: Parts) -> Any:
        return parts[0]

    season = stage = topic

    def place(self, parts: Parts) -> WrittenPlace:
        if len(parts) == 1:
            return WrittenPlace(parts[0])
        name, coast = parts if parts[0].type == "PLACE" else parts[::-1]
        return WrittenPlace(name, f"{coast.value.lstrip('-/(')[0].upper()}C")

    def unit(self, parts: Parts) -> _Unit:
        written = parts[-1] if type(parts[-1]) is WrittenPlace else parts[0]
        for part in parts:
            if part is not written and part.type in _KINDS:
                return _Unit(WrittenPlace(written.name, written.coast, _KINDS[part.type]), part.value.endswith("s"))
        return _Unit(written)

    def path(self, parts: Parts) -> _Path:
        fallbacks = tuple([each.written for each in _all(parts, _Fallback)])
        return _Path(_all(parts, WrittenPlace), fallbacks, parts[-1] if type(parts[-1]) is _Via else None)

    def via(self, parts: Parts) -> _Via:
        return _Via(_all(parts, WrittenPlace))

    def fallback(self, parts: Parts) -> _Fallback:
        return _Fallback(parts[-1] if type(parts[-1]) is WrittenPlace else None)

    def helped(self, parts: Parts) -> Draft:
        """What the other unit is expected to do."""
        (unit,) = _all(parts, _Unit)
        if type(parts[-1]) is _Path:
            return _journey(Verb.MOVE, unit.written, parts[-1])
        return Draft(Verb.HOLD, unit.written)

    def helped_from(self, parts: Parts) -> Draft:
        return _journey(Verb.MOVE, _units(parts)[0], self.path(parts))

    bare_helped = helped_from

    def every(self, parts: Parts) -> Draft:
        every = Every.OTHERS if "OTHERS" in _tokens(parts) else Every.ALL
        return Draft(Verb.NONE, every=every, kind=_one_of(_KINDS, parts) or "")

    # Orders

    def spoken(self, parts: Parts) -> Any:
        return parts[-1]

    def hold(self, parts: Parts) -> list[Draft]:
        return [
            Draft(Verb.HOLD, unit, to=parts[-1] if type(parts[-1]) is WrittenPlace else None) for unit in _units(parts)
        ]

    def kind_holds(self, parts: Parts) -> list[Draft]:
        return [Draft(Verb.HOLD, kind=_kinds(parts)[0])]

    def move(self, parts: Parts) -> list[Draft]:
        return [_journey(Verb.MOVE, parts[-2].written, parts[-1])]

    def move_from(self, parts: Parts) -> list[Draft]:
        return [self.helped_from(parts)]

    bare_move = move_from

    def convoyed(self, parts: Parts) -> list[Draft]:
        return [replace(self.helped_from(parts), via=True)]

    def help(self, parts: Parts) -> list[Draft]:
        (other,) = _all(parts, Draft)
        verb = Verb.SUPPORT if "SUPPORT" in _tokens(parts) else Verb.CONVOY
        return [Draft(verb, unit, other.unit, other.to, other.fallbacks, other.route) for unit in _units(parts)]

    def retreat(self, parts: Parts) -> list[Draft]:
        return [_journey(Verb.RETREAT, next(iter(_units(parts)), None), self.path(parts))]

    def disband(self, parts: Parts) -> list[Draft]:
        verb = _giving_up(parts)
        certain = Verb.DISBAND if verb is Verb.DESTROY else verb  # an army or a fleet is no home
        drafts = [Draft(certain if unit.kind else verb, unit) for unit in _units(parts)]
        return drafts or [Draft(certain, kind=_kinds(parts)[0])]

    def build(self, parts: Parts) -> list[Draft]:
        kind = _one_of(_KINDS, parts) or ""
        drafts = [Draft(Verb.BUILD, unit._replace(kind=kind or unit.kind)) for unit in _units(parts)]
        return drafts or [Draft(Verb.BUILD, kind=kind)]

    build_a_kind, disband_a_kind = build, disband

    def bare_units(self, parts: Parts) -> list[Draft]:
        return [Draft(Verb.NONE, unit) for unit in _units(parts)]

    def every_unit(self, parts: Parts) -> list[Draft]:
        return [replace(_all(parts, Draft)[0], verb=Verb.HOLD if "HOLD" in _tokens(parts) else Verb.DISBAND)]

    def list_heading(self, parts: Parts) -> list[ListHeading]:
        if topic := _one_of(_TOPICS, parts):
            return [ListHeading(Verb.DECLARE, topic)]
        if parts[0].type == "BUILD":
            return [ListHeading(Verb.BUILD)]
        return [ListHeading(_giving_up(parts), may_be_order=len(parts) == 1 and len(parts[0].text) > 1)]

    def waive(self, parts: Parts) -> list[Draft]:
        every = Every.OTHERS if _values(parts, "ALL", "OTHERS", "WAIVE_ALL") else None
        (number,), (power,) = _values(parts, "NUMBER") or ("1",), _values(parts, "POWER") or (None,)
        return [Draft(Verb.WAIVE, every=every, number=int(number), power=power)]

    def pass_(self, parts: Parts) -> list[Draft]:
        return [Draft(Verb.PASS)]

    def declare(self, parts: Parts) -> list[Draft]:
        return [
            Draft(Verb.DECLARE, written, topic=_one_of(_TOPICS, parts))
            for written in _units(parts) + _all(parts, WrittenPlace)
        ]

    def destroy_home(self, parts: Parts) -> list[Draft]:
        return [replace(draft, topic=Topic.DESTROY) for draft in self.declare(parts)]

    def after_failure(self, parts: Parts) -> list[Draft]:
        return [
            Draft(
                Verb.REPEAT if "REPEAT" in _tokens(parts) else Verb.RETIRE, next(iter(_all(parts, WrittenPlace)), None)
            )
        ]

    # Other lines

    def title(self, parts: Parts) -> list[Heading]:
        powers, when = set(_values(parts, "POWER", "POWER_SHORT")), self.phase(parts).when
        assert when
        retreats = True if _values(parts, "RETREATS") else False if _values(parts, "MOVES") else None
        is_loose = parts[-1].type not in ("COLON", "DASH")
        return [Heading(powers.pop() if len(powers) == 1 else None, when.season, when.year, retreats, is_loose)]

    def courtesy(self, parts: Parts) -> list[Heading]:
        return [Heading(is_loose=True)]

    numbering = courtesy

    def phase(self, parts: Parts) -> Control:
        season = _one_of(_SEASONS, parts) or "".join(_values(parts, "SEASON_LETTER")[:1]).upper().replace("A", "F")
        kind = _one_of(_STAGES, parts) or "".join(_values(parts, "STAGE_LETTER")).upper().replace("B", "A")
        years = _values(parts, "YEAR") or _values(parts, "NUMBER") * (parts[0].type == "PHASE")
        return Control("PHASE", When(season, kind or ("A" if season == "W" else "M"), int(years[0]) if years else None))

    def conditional(self, parts: Parts) -> Control:
        return Control(parts[0].type, condition=parts[1])

    def switch(self, parts: Parts) -> Control:
        return Control(parts[0].type)

    def condition(self, parts: Parts) -> Condition:
        whole: Condition = parts[0]
        for link, clause in zip(parts[1::2], parts[2::2], strict=True):
            whole = Junction(whole, link.type == "AND", clause)
        return whole

    def negation(self, parts: Parts) -> Negation:
        return Negation(parts[1])

    def bracketed(self, parts: Parts) -> Any:
        return parts[1]

    def presence(self, parts: Parts) -> Presence:
        return Presence(_all(parts, WrittenPlace)[0], _values(parts, "POWER", "POWER_SHORT"), _kinds(parts))

    def setting(self, parts: Parts) -> Setting:
        return Setting(parts[0].type, int(parts[-1].value))

    def edit(self, parts: Parts) -> Edit:
        (subject,), numbers = _values(parts, "SUBJECT"), tuple(map(int, _values(parts, "NUMBER", "YEAR")))
        places, nothing = tuple(_all(parts, WrittenPlace)), "NOTHING" in _tokens(parts)
        return Edit(subject.upper(), _values(parts, "POWER"), _kinds(parts), places, numbers, nothing)
