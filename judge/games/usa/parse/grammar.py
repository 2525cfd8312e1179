"""From the words of a line to what it says, by grammar/usa.lark."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

from lark import Lark, Token, Transformer, v_args
from lark.lexer import Lexer

from judge.core.errors import JudgeError
from judge.core.play import Role
from judge.games.usa.parse.lexer import Word
from judge.games.usa.rules.board import Terrain
from judge.games.usa.rules.orders import (
    AutoPlace,
    AutoStrike,
    Bid,
    Decks,
    Losses,
    Move,
    Order,
    Place,
    Regroup,
    Retreat,
    Split,
    Strike,
    Tower,
)
from judge.games.usa.rules.units import KINDS, Units, in_type_order
from judge.resources import GRAMMAR

MOST_UNITS = 99  # in one order


class Unreadable(JudgeError):
    """A line that was meant as an order, but does not say one."""


@dataclass(frozen=True, slots=True)
class Header:
    word: str  # TURN, CONTINUE or STANDING
    power: Role | None = None
    round: int | None = None


@dataclass(frozen=True, slots=True)
class Go:
    pass


@dataclass(frozen=True, slots=True)
class Odds:
    """With neither attackers nor a strike, it asks about the battles that the orders on file would bring."""

    attackers: Units = ()
    strike: bool = False
    defenders: Units = ()  # none: those now in `at`
    at: str | None = None
    terrain: Terrain | None = None


@dataclass(frozen=True, slots=True)
class EditUnits:
    adding: bool
    power: Role
    units: Units
    at: str


@dataclass(frozen=True, slots=True)
class EditTower:
    adding: bool
    at: str


@dataclass(frozen=True, slots=True)
class EditControl:
    at: str
    power: Role


Edit: TypeAlias = EditUnits | EditTower | EditControl
Statement: TypeAlias = Order | Header | Go | Odds | Edit
Site: TypeAlias = tuple[Units, str]
Party: TypeAlias = tuple[Units, Units]  # those counted out, and the types of which all go


def _values(tokens: Sequence[Token], *terminals: str) -> list[str]:
    return [token.value for token in tokens if token.type in terminals]


def _at_most_one(tokens: Sequence[Token], terminal: str, noun: str) -> str | None:
    values = _values(tokens, terminal)
    if len(set(values)) > 1:
        raise Unreadable(f"This line can name only one {noun}. Use a line for each (rule 13.1).")
    return values[0] if values else None


def _joined(groups: Sequence[Units]) -> Units:
    units = in_type_order(kind for group in groups for kind in group)
    if len(units) > MOST_UNITS:
        raise Unreadable(f"A line can name at most {MOST_UNITS} units.")
    return units


@v_args(inline=True)
class _Meaning(Transformer[Token, Statement]):
    """One method for each rule or alias of the grammar."""

    def slot(self, *tokens: Token) -> tuple[Role | None, int | None]:
        number = _at_most_one(tokens, "NUMBER", "round")
        return _at_most_one(tokens, "POWER", "power"), None if number is None else int(number)

    def turn(self, slot: tuple[Role | None, int | None]) -> Header:
        return Header("TURN", *slot)

    def continued(self, slot: tuple[Role | None, int | None]) -> Header:
        return Header("CONTINUE", *slot)

    def setup(self, *power: Token) -> Header:
        return Header("TURN", _at_most_one(power, "POWER", "power"), 0)

    def standing_header(self, *power: Token) -> Header:
        return Header("STANDING", _at_most_one(power, "POWER", "power"))

    def go(self) -> Go:
        return Go()

    def counted(self, *tokens: Token) -> Units:
        kind = tokens[-1].value
        if len(tokens) == 1 and tokens[0].type == "PLURAL":
            raise Unreadable(f"Say how many {kind}, as in 1 {kind} or 2 {kind} (rule 13.2).")
        number = int(tokens[0]) if len(tokens) > 1 else 1
        if not 1 <= number <= MOST_UNITS:
            raise Unreadable(f"A number of units must be from 1 to {MOST_UNITS}.")
        return (kind,) * number

    def units(self, *groups: Units) -> Units:
        return _joined(groups)

    def every(self, kind: Token) -> str:
        return str(kind)

    def party(self, *parts: Units | str) -> Party:
        every = in_type_order({part for part in parts if isinstance(part, str)})
        return _joined([part for part in parts if not isinstance(part, str)]), every

    def everything(self) -> Party:
        return (), KINDS

    def site(self, first: Units | Token, second: Units | Token) -> Site:
        return (tuple(second), str(first)) if isinstance(first, Token) else (first, str(second))

    def via(self, *codes: Token) -> list[str]:
        return _values(codes, "TERRITORY")

    def path(self, *parts: Any) -> tuple[str, ...]:
        *codes, via = parts
        *start, end = _values(codes, "TERRITORY")
        return *start, *(via or ()), end

    def path_backwards(self, end: Token, origin: Token) -> tuple[str, ...]:
        return origin.value, end.value

    def trip(self, party: Party, path: tuple[str, ...], carry: Units | None) -> tuple[Units, ...]:
        return party[0], path, carry or (), party[1]

    def place(self, site: Site) -> Place:
        return Place(*site)

    def bid(self, site: Site) -> Bid:
        return Bid(*site)

    def tower(self, *tokens: Token) -> Tower:
        if any(int(number) != 1 for number in _values(tokens, "NUMBER")):
            raise Unreadable("A city has at most one tower (rule 4.5).")
        return Tower(tokens[-1].value)

    def move(self, trip: tuple[Units, ...]) -> Move:
        return Move(*trip)

    def regroup(self, trip: tuple[Units, ...]) -> Regroup:
        return Regroup(*trip)

    def strike(self, *codes: Token) -> Strike:
        return Strike(tuple(_values(codes, "TERRITORY")))

    def auto_place(self) -> AutoPlace:
        return AutoPlace()

    def auto_strike(self) -> AutoStrike:
        return AutoStrike()

    def split(self) -> Split:
        return Split()

    def losses(self, *tokens: Token) -> Losses:
        roles = set(_values(tokens, "ROLE"))
        kinds = tuple(dict.fromkeys(_values(tokens, "KIND", "PLURAL")))
        at = _at_most_one(tokens, "TERRITORY", "territory")
        return Losses(roles.pop() if len(roles) == 1 else None, at, kinds, bool(_values(tokens, "KEEPLAND")))

    def decks(self, *numbers: Token) -> Decks:
        return Decks(tuple(map(int, numbers)))

    def below(self, number: Token) -> Token:
        return number.update("BELOW")

    def after(self, number: Token) -> Token:
        return number.update("AFTER")

    def refuge(self, code: Token) -> Token:
        return code

    def never(self) -> Token:
        return Token("NEVER", "never")

    def retreat(self, at: Token | None, *terms: Token) -> Retreat:
        below, after = (int(_at_most_one(terms, word, f"{word} figure") or 0) for word in ("BELOW", "AFTER"))
        if bool(below or after) == bool(_values(terms, "NEVER")):
            raise Unreadable("Say when to retreat: BELOW so many units, AFTER so many rounds, or NEVER (rule 13.7).")
        return Retreat(at.value if at else None, below, after, _at_most_one(terms, "TERRITORY", "way back"))

    def laser(self, number: Token | None = None) -> None:
        if number is not None and int(number) != 1:
            raise Unreadable("A battle has at most one strike (rule 5.6).")

    def attack(self, *groups: Units | None) -> tuple[Units, bool]:
        return _joined([group for group in groups if group]), None in groups

    def odds(self, attack: tuple[Units, bool], defenders: Units | None, *ground: Token) -> Odds:
        named = _values(ground, "TERRAIN")
        terrain = Terrain("city" in named, "mountain" in named) if named else None
        return Odds(*attack, defenders or (), _at_most_one(ground, "TERRITORY", "territory"), terrain)

    def odds_against(self, attack: tuple[Units, bool], code: Token) -> Odds:
        return Odds(*attack, at=code.value)

    def odds_on_file(self, code: Token | None) -> Odds:
        return Odds(at=code.value if code else None)

    def army(self, power: Token, site: Site) -> tuple[Role, Units, str]:
        return power.value, *site

    def add_units(self, army: tuple[Role, Units, str]) -> EditUnits:
        return EditUnits(True, *army)

    def remove_units(self, army: tuple[Role, Units, str]) -> EditUnits:
        return EditUnits(False, *army)

    def add_tower(self, code: Token) -> EditTower:
        return EditTower(True, code.value)

    def remove_tower(self, code: Token) -> EditTower:
        return EditTower(False, code.value)

    def control(self, code: Token, power: Token) -> EditControl:
        return EditControl(code.value, power.value)


class _Words(Lexer):
    """The vocabulary has done the lexer's work."""

    def __init__(self, settings: object) -> None:
        pass

    def lex(self, words: Sequence[Word]) -> Iterator[Token]:  # type: ignore[override]
        return (Token(word.terminal, word.value) for word in words)


@cache
def _parser() -> Lark:
    grammar = (GRAMMAR / "usa.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer=_Words, start=["line", "edit"], transformer=_Meaning())


def parse(words: Sequence[Word], start: str) -> Statement:
    """Raises Lark's `UnexpectedInput`, or `Unreadable`."""
    statement: Statement = _parser().parse(words, start)  # type: ignore[assignment]
    return statement
