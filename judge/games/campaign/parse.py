"""Reading one line of a mail, by grammar/campaign.lark."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from judge.core.errors import JudgeError
from judge.core.names import Names, fold, power_names
from judge.core.play import Role
from judge.core.words import join
from judge.games.campaign.battles import Battle, Kind, Result, Side
from judge.games.campaign.realms import POWERS, Realm
from judge.resources import GRAMMAR


class Score(NamedTuple):
    """A result as typed. With neither name it is a draw."""

    winner: str | None = None
    loser: str | None = None


@dataclass(frozen=True, slots=True)
class Report:
    number: int | None  # of the battle, if the line names it
    score: Score


@dataclass(frozen=True, slots=True)
class Confirm:
    number: int | None
    score: Score | None = None


@dataclass(frozen=True, slots=True)
class Dispute:
    number: int | None
    score: Score | None = None


@dataclass(frozen=True, slots=True)
class Retract:
    number: int | None


@dataclass(frozen=True, slots=True)
class Throw:
    number: int | None


@dataclass(frozen=True, slots=True)
class Champion:
    fighter: str
    cause: str


@dataclass(frozen=True, slots=True)
class SetBattles:
    dice: bool


@dataclass(frozen=True, slots=True)
class SetUnreported:
    dice: bool


@dataclass(frozen=True, slots=True)
class Unmarked:
    """Such as "England wins": chat, or a result that lacks its keyword."""

    score: Score


Order: TypeAlias = Report | Confirm | Dispute | Retract | Throw | Champion | SetBattles | SetUnreported | Unmarked

_LONGEST = 300
_LIST_MARK = re.compile(r"^[\W_]*(\d{1,2}[.)]\W*)?")
_REASON = re.compile(r"(?<=\w)(\s*[:,;(]|\s+[-–—]\s|\s+because\b).*", re.IGNORECASE)
_ATTEMPTS = {
    r"result\b": "Say who won, or that nobody did: RESULT <realm> wins, or RESULT draw.",
    r"confirm(ed)?\b": "Put CONFIRM on a line by itself, or follow it with the result that you agree to.",
    r"disputed?\b": "Put DISPUTE on a line by itself.",
    r"retract\b": "Put RETRACT on a line by itself.",
    r"set\W+battles?\b": "Say SET BATTLES DICE or SET BATTLES TABLE.",
    r"set\W+unreported\b": "Say SET UNREPORTED DICE or SET UNREPORTED MASTER.",
}
_OURSELVES = ("i", "we", "me", "us")
_SHORTEST_BEGINNING = 3
_SEATS = power_names(POWERS.values())


@v_args(inline=True)
class _Orders(Transformer[Token, Order]):
    def name(self, *words: Token) -> str:
        return " ".join(words)

    def which(self, number: Token | None = None) -> int | None:
        return None if number is None else int(number)

    def wins(self, name: str) -> Score:
        return Score(winner=name)

    def loses(self, name: str) -> Score:
        return Score(loser=name)

    def beats(self, winner: str, loser: str) -> Score:
        return Score(winner, loser)

    def loses_to(self, loser: str, winner: str) -> Score:
        return Score(winner, loser)

    def draw(self) -> Score:
        return Score()

    def throw(self, number: int | None, _: Token) -> Throw:
        return Throw(number)

    def battles(self, choice: Token) -> SetBattles:
        return SetBattles(choice.type == "DICE")

    def unreported(self, choice: Token) -> SetUnreported:
        return SetUnreported(choice.type == "DICE")

    result, confirm, dispute, retract = Report, Confirm, Dispute, Retract
    champion, unmarked = Champion, Unmarked


@cache
def _parser() -> Lark:
    return Lark((GRAMMAR / "campaign.lark").read_text("utf-8"), parser="lalr", lexer="basic")


@lru_cache(maxsize=256)
def _parse(text: str) -> Order | None:
    try:
        return _Orders().transform(_parser().parse(text))
    except UnexpectedInput:
        return None


def read(typed: str) -> Order | None:
    """The order on a line, or None for prose. A failed attempt at an order is a JudgeError."""
    text = _LIST_MARK.sub("", unicodedata.normalize("NFKC", typed)).replace("_", " ")
    if len(text) <= _LONGEST and (order := _parse(text)):
        return order
    if isinstance(order := _parse(_REASON.sub("", text[:_LONGEST])), Dispute):
        return order  # its reason is for people to read
    for opening, advice in _ATTEMPTS.items():
        if re.match(opening, text, re.IGNORECASE):
            raise JudgeError(advice)
    return None


def result_of(score: Score, battle: Battle, own: Side | None = None) -> Result:
    """What a typed result means in this battle. `own` is the writer's side, for "we won"."""
    winners = set()
    if score.winner:
        winners.add(side_called(score.winner, battle, own))
    if score.loser:
        winners.add(side_called(score.loser, battle, own).other)
    if len(winners) > 1:
        raise JudgeError(f"That names the same side twice. {choices(battle)}")
    return Result(winners.pop().value) if winners else Result.DRAW


def side_called(name: str, battle: Battle, own: Side | None = None) -> Side:
    names = Names((spelling, side) for side in Side for spelling in _spellings(battle, side))
    if fold(name) in _OURSELVES:
        found = [own] if own else list(Side)
    else:
        found = names.find(name) if len(fold(name)) >= _SHORTEST_BEGINNING else []
    if len(found) == 1:
        return found[0]
    if found:
        raise JudgeError(f"That could mean either side. {choices(battle)}")
    sides = f"{battle.attacker.in_prose} and {battle.defender.in_prose}"
    raise JudgeError(f"This battle is between {sides}. {choices(battle)}")


def _spellings(battle: Battle, side: Side) -> list[str]:
    realm = battle.realm(side)
    spellings = [side.value, f"{side}s", realm.value]
    for role in realm.roles:
        spellings += [POWERS[role].name, *POWERS[role].aliases]
    if side is Side.ATTACKER and battle.kind is Kind.REVOLT:
        spellings.append("rebels")
    if realm is Realm.GERMAN_REBELS:
        spellings += ["German", "Germans"]  # both sides are, so the judge will ask
    return spellings


def choices(battle: Battle) -> str:
    return f"Say {join((f'RESULT {battle.verdict(result)}' for result in Result), 'or')}."


def role_called(name: str) -> Role:
    found = _SEATS.find(name)
    if len(found) == 1:
        return found[0].role
    if near := found or _SEATS.suggest(name):
        raise JudgeError(f"Which realm do you mean: {join((power.name for power in near), 'or')}?")
    raise JudgeError(f"The realms are {join(power.name for power in POWERS.values())}.")
