"""What each rule of grammar/usa.lark means."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from lark import Token, Transformer, v_args

from judge.core.play import Role
from judge.games.usa.parse.statements import (
    ALL,
    LASER,
    SOME,
    TOWER,
    Concede,
    Control,
    Edit,
    EditControl,
    EditTower,
    EditUnits,
    Group,
    Heading,
    Odds,
    Placing,
    Setting,
    Spot,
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
)
from judge.games.usa.rules.units import AIRCRAFT, KINDS, Units, in_type_order

MOST_UNITS = 99  # in one order
KIND_TERMINALS = {kind.upper() + ending: kind for kind in KINDS for ending in ("", "S")}
_SOLDIERS = ("troop", "troops", "guy", "guys", "army guys", "dudes", "men")  # any units, but infantry if counted
_NOUNS = {
    **{terminal: (kind,) for terminal, kind in KIND_TERMINALS.items()},
    **{"AIRCRAFT": AIRCRAFT, "GROUND": KINDS[: -len(AIRCRAFT)], "UNITS": KINDS},
    **{"TOWER": (TOWER,), "LASER": (LASER,), "SHOTS": (LASER,)},
}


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


def counted(party: Sequence[Troop]) -> Units:
    if sum(troop.number for troop in party) > MOST_UNITS:
        raise Unreadable(f"A line can name at most {MOST_UNITS} units.")
    for kind, number in party:
        if number <= 0:
            raise how_many(kind)
    return in_type_order(kind for kind, number in party for _ in range(number))


def how_many(kind: str) -> Unreadable:
    return Unreadable(f"Say how many {kind}, as in 1 {kind} or 2 {kind} (rule 13.2).")


def _how_many_in(tokens: Sequence[Token], noun: Token | None) -> int:
    """The first figure counts, as in "2 of the 3 tanks". "The tanks" are all of them, and "the tank" is one."""
    words = {token.type for token in tokens}
    if figures := _values(tokens, "NUMBER"):
        return _number_of_units(figures[0])
    if "PAIR" in words:
        return 2
    if words & {"ALL", "BOTH"} or ("REST" in words and not (noun and noun.type.lower() in KINDS[2:])):
        return ALL
    if noun is None:
        return 1 if "OTHER" in words else SOME
    definite = bool(words & {"THE", "TERRITORY", "OWNER", "OTHER", "THEM"})
    if noun.type in ("TOWER", "LASER", "SHOTS"):
        return SOME
    if "A" in words or "another" in _values(tokens, "OTHER"):
        return 1
    if noun.type.lower() in KINDS:
        return ALL if definite and noun.value in ("inf", "mil") else 1
    return ALL if definite or noun.type not in KIND_TERMINALS else SOME


def _put_before(named: list[str], later: list[str]) -> list[str]:
    """ "Lose the helicopter before the tank" puts neither before the infantry."""
    if not later or set(named) <= set(later):
        return named
    cut = min(map(KINDS.index, later))
    return [*KINDS[:cut], *(kind for kind in named if kind not in later), *later]


@v_args(inline=True)
class Meaning(Transformer[Token, Any]):
    """One method for each rule or alias of the grammar. A list stands for several statements."""

    def line(self, *statements: Any) -> list[Any]:
        return list(statements)

    # Phrases

    def homes(self, *tokens: Token) -> list[Token]:
        return list(tokens)

    times = where = homes

    def pieces(self, kind: Token, piece: Token) -> Token:
        """It is "unit" or "units" that says whether "the mechanized" are one or several."""
        return kind.update(KIND_TERMINALS[kind.type].upper() + "S" * (piece.type == "PIECES"), piece.value)

    def group(self, *parts: Any) -> list[Group]:
        tokens = flat(parts)
        words = frozenset(token.type for token in tokens)
        if words <= {"THE", "A", "OF", "NEW"}:  # as in "an attack"
            return []
        noun = next((token for token in tokens if token.type in _NOUNS), None)
        kinds = _NOUNS[noun.type] if noun else ()
        if noun and noun.type in KIND_TERMINALS and noun.value.endswith("s"):
            words |= {"PLURAL"}
        if noun and noun.value in _SOLDIERS:
            words |= {"SOLDIERS", *["ONE"] * (noun.value in ("troop", "guy"))}
        return [Group(kinds, _how_many_in(tokens, noun), tuple(_values(tokens, "TERRITORY", "OWNER")), words)]

    def spot(self, *parts: Any) -> list[Spot | str]:
        role = parts[0].type if parts[1:] else ""
        codes = tuple(_values(flat(parts), "TERRITORY", "NUMBER"))
        if powers := _values(flat(parts), "POWER"):
            codes = (powers[0][0] + codes[0],)
        if role in ("LEAVE", "EVACUATE"):
            return ["EVACUATE", Spot("FROM", codes)]
        return [Spot(role, codes), *["DASH"] * (role == "TO" and parts[0].value.endswith(("-", ">")))]

    def cue(self, word: Token) -> str:
        return word.type

    def numbering(self, *_: Token) -> str:
        return "COLON"

    def separator(self) -> str:
        return "AND"

    def full_separator(self) -> str:
        return "COMMA_AND"

    # Blocks

    def when(self, *tokens: Token) -> list[Token]:
        return list(tokens)

    def turn(self, *parts: Any) -> Heading:
        tokens = flat(parts)
        number = "0" if _values(tokens, "SETUP") else _only(tokens, "NUMBER", "round")
        return Heading("TURN", _only(tokens, "POWER", "power"), None if number is None else int(number))

    def addressed(self, power: Token, *_: Token) -> Heading:
        return Heading("TURN", power.value, addressed=True)

    def continued(self, when: list[Token]) -> Heading:
        return replace(self.turn(when), word="CONTINUE")

    def standing_heading(self, power: Token | None = None) -> Heading:
        return Heading("STANDING", power.value if power else None)

    def nothing(self, *_: Token) -> Control:
        return Control.NOTHING

    def control(self, word: Token, *_: Token) -> Control:
        return Control[word.type]

    def concede(self, no: Token | None = None) -> Concede:
        return Concede(no is None)

    # Orders

    def auto_place(self, *_: Token) -> AutoPlace:
        return AutoPlace()

    def auto_strike(self, *_: Token) -> AutoStrike:
        return AutoStrike()

    def auto_both(self, *_: Token) -> list[AutoPlace | AutoStrike]:
        return [AutoPlace(), AutoStrike()]

    def split(self, *_: Token) -> Split:
        return Split()

    def losses(self, *tokens: Token) -> Losses:
        roles = {token.type for token in tokens} & {ATTACK, DEFEND}
        early: list[str] = []
        late: list[str] = []
        spared = next((at for at, token in enumerate(tokens) if token.type == "SPARING"), len(tokens))
        for token in tokens[:spared]:
            early += _NOUNS.get(token.type, ())
            if token.type == "LAST" and early:
                late.append(early.pop())
        late += [kind for token in tokens[spared:] for kind in _NOUNS.get(token.type, ())]
        if tokens[spared:] and (not early or _values(tokens[spared:], "FIRST")):
            raise Unreadable("Which die first? List them in that order, as in LOSSES mil inf mec arm (rule 13.1).")
        if _values(tokens, "FIRST") == ["before"] and not late and tokens[-1].type != "FIRST":
            cut = next(at for at, token in enumerate(tokens) if token.type == "FIRST")
            early = _put_before(early, [kind for token in tokens[cut:] for kind in _NOUNS.get(token.type, ())])
        kinds = tuple(dict.fromkeys([*early, *(kind for kind in KINDS if late and kind not in late), *late]))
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

    def troop(self, *tokens: Token) -> Troop:
        [kind] = [token for token in tokens if token.type in KIND_TERMINALS]
        return Troop(KIND_TERMINALS[kind.type], _how_many_in(tokens, kind))

    def laser(self, *tokens: Token) -> Troop:
        if _values(tokens, "NUMBER") not in ([], ["1"]):
            raise Unreadable("A battle has at most one strike (rule 5.6).")
        return Troop(LASER, 1)

    def force(self, *troops: Troop) -> Odds:
        units = [troop for troop in troops if troop.kind != LASER]
        return Odds(counted(units), len(units) < len(troops))

    def defence(self, *troops: Troop) -> Units:
        return counted(troops)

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

    # The master

    def tower(self, *tokens: Token) -> Troop:
        if _values(tokens, "NUMBER") not in ([], ["1"]):
            raise Unreadable("A city has at most one tower (rule 4.5).")
        return Troop(TOWER, 1)

    def site(self, *parts: Any) -> list[Placing]:
        codes = _values(parts, "TERRITORY")
        if codes[1:] and not _values(parts, "EACH"):
            raise Unreadable("Use a line for each territory, or add EACH.")
        return [Placing(tuple(part for part in parts if isinstance(part, Troop)), code) for code in codes]

    def change(self, *parts: Any) -> list[Edit]:
        adding, power = bool(_values(parts, "ADD")), _only(parts, "POWER", "power")
        edits: list[Edit] = []
        for site in (part for part in flat(parts) if isinstance(part, Placing)):
            units = counted([troop for troop in site.party if troop.kind != TOWER])
            if units and power is None:
                raise Unreadable("Say whose units. The form is EDIT ADD <power> <units> <territory>.")
            edits += [EditTower(adding, site.at)] * (Troop(TOWER, 1) in site.party)
            edits += [EditUnits(adding, str(power), units, site.at)] * bool(units)
        return edits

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
