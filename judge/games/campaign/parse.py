"""Reading a mail's lines into orders, by grammar/campaign.lark, and finding what their names stand for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import NamedTuple, TypeAlias

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from judge.core import cpu
from judge.core.errors import JudgeError
from judge.core.lines import clean, clean_lines, without_struck
from judge.core.names import Names, fold
from judge.core.play import Line
from judge.core.words import join
from judge.games.campaign.battles import Battle, Kind, Result, Side
from judge.games.campaign.realms import POWERS, Realm
from judge.resources import GRAMMAR

_LONGEST = 300
_MOST_LINES_OF_TEXT = 100
_SHORTEST_BEGINNING = 3
_WITH_TEXT = ("dispute", "story")
_OURSELVES = ("i", "we", "me", "us")
_BATTLE = re.compile(r"\b(?:(?:in|of|for) )?battle \d{1,4}\b", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[,.!;] | - ")
# A closing remark with one of these may qualify the result, so it is not passed over.
_DOUBT = re.compile(
    r"[?\d]|n't\b|\b(?:if|unless|but|or|not|no|maybe|perhaps|probably|except|think|wait|kidding|joking|mean|meant"
    r"|actually|w[io]ns?|los[et]s?|beat\w*|dr[ae]wn?|tied?|victory|dispute\w*|confirm\w*|result)\b",
    re.IGNORECASE,
)
_REALMS = Names(
    [
        *((name, Realm(power.name)) for power in POWERS.values() for name in (power.name, *power.aliases)),
        *((name, Realm.POLAND_LITHUANIA) for name in ("Poland-Lithuania", "Poland and Lithuania")),
    ]
)


class Score(NamedTuple):
    """A result as typed. With neither name it is a draw."""

    winner: str | None = None
    loser: str | None = None


@dataclass(frozen=True, slots=True)
class OnBattle:
    """An order about one battle. `verb` is the name of its rule in the grammar."""

    verb: str
    number: int | None = None
    score: Score | None = None
    text: str = ""  # the reason for a dispute, or a battle report


class Change(NamedTuple):
    """One of the master's settings or edits: the name of its rule in the grammar, and that rule's parts."""

    verb: str
    parts: tuple[Token | str | int | None, ...]


class Attempt(NamedTuple):
    verb: str


Order: TypeAlias = OnBattle | Change | Attempt


@v_args(inline=True)
class _Orders(Transformer[Token, Order]):
    def __default__(self, data: str, children: list[Token], meta: object) -> Order:
        return Attempt(data.removeprefix("tried_")) if data.startswith("tried_") else Change(data, tuple(children))

    def name(self, *words: Token) -> str:
        return " ".join(words)

    def which(self, number: Token | None) -> int | None:
        return None if number is None else int(number)

    def loses(self, name: str) -> Score:
        return Score(loser=name)

    def loses_to(self, loser: str, winner: str) -> Score:
        return Score(winner, loser)

    def by_dice(self, number: int | None, _: Token) -> OnBattle:
        return OnBattle("by_dice", number)

    def confirm_all(self) -> OnBattle:
        return OnBattle("confirm_all")

    def agreed(self) -> OnBattle:
        return OnBattle("agreed")

    def bare_dispute(self, number: int | None, *_: Score) -> OnBattle:
        # "DISPUTE England wins" could name the result objected to, or the true one, so it claims neither.
        return OnBattle("dispute", number)

    def dispute(self, number: Token | None, *text: Token) -> OnBattle:
        return OnBattle("dispute", self.which(number), text="".join(text))

    def story(self, number: Token | None, text: str = "") -> OnBattle:
        return OnBattle("story", self.which(number), text=text)

    wins = beats = draw = Score
    result, confirm, retract, unmarked, throw_again, end_of_text = (
        staticmethod(partial(OnBattle, verb))
        for verb in ("result", "confirm", "retract", "unmarked", "throw_again", "end_of_text")
    )


@cache
@cpu.excused
def _parser() -> Lark:
    return Lark((GRAMMAR / "campaign.lark").read_text("utf-8"), parser="lalr", start=["with_text", "order", "attempt"])


@lru_cache(maxsize=256)
def read_line(text: str) -> Order | None:
    """The order on a clean line, or None for talk."""
    if order := _parsed(text, "with_text"):
        return order
    if len(text) <= _LONGEST:
        order = _parsed(text, "order")
        # A name runs on over a comma, so "England beat Scotland, well played" fits the grammar, but wrongly.
        names = [name for name in getattr(order, "score", None) or () if name]
        if order is None or any(" " in name and not is_realm(name) for name in names):
            order = next(_reworded(text), order)
    return order or _parsed(text, "attempt")


def _parsed(text: str, start: str) -> Order | None:
    try:
        return _Orders().transform(_parser().parse(text, start))
    except UnexpectedInput:
        return None


def _reworded(text: str) -> Iterator[OnBattle]:
    """A result with its battle in another place, or with a remark after it. One after other talk is only named."""
    *before, last = re.split(r"[.!] ", text)
    if before and not _DOUBT.search(" ".join(before)) and isinstance(order := read_line(last), OnBattle):
        yield from [order] * (order.verb == "unmarked")
    ends = [match.start() for match in _CLAUSE_END.finditer(text) if not _DOUBT.search(text, match.start())]
    for end in [*ends[:1], len(text)]:
        battles, rest = _BATTLE.findall(text[:end]), _BATTLE.sub("", text[:end])
        order = _parsed(rest, "order") if len(battles) <= 1 else None
        if not (isinstance(order, OnBattle) and order.verb in ("result", "confirm", "unmarked") and not order.number):
            continue
        # In "RESULT England, alas" the remark may be all that tells a win from a loss.
        if end == len(text) or order.verb == "unmarked" or order.score in (None, Score()) or len(rest.split()) > 2:
            yield replace(order, number=int(battles[0].split()[-1]) if battles else None)


def read(lines: Sequence[Line]) -> list[tuple[list[Line], Order]]:
    """Each order with its lines. DISPUTE and REPORT take the talk below them, as it was typed, up to the next order."""
    found: list[tuple[list[Line], Order]] = []
    for line, typed, cleaned in zip(lines, without_struck(lines), clean_lines(lines), strict=True):
        order = read_line(cleaned.text)
        above = found[-1][1] if found else None
        if isinstance(above, OnBattle) and above.verb in _WITH_TEXT and _is_talk(cleaned.text):
            found[-1] = [*found[-1][0], line], replace(above, text=f"{above.text}\n{typed.text}".strip())
        elif isinstance(order, OnBattle) and order.text:
            found.append(([line], replace(order, text=_as_typed(order.text, typed.text))))
        elif order:
            found.append(([line], order))
    return found


def ends_in_text(lines: Sequence[Line]) -> bool:
    texts = (clean(line.text) for line in reversed(lines[-_MOST_LINES_OF_TEXT:]))
    last = next((read_line(text) for text in texts if not _is_talk(text)), None)
    return isinstance(last, OnBattle) and last.verb in _WITH_TEXT


def _is_talk(text: str) -> bool:
    """Within a story, "Result was never in doubt" is too: it has no capitals, colon or number to mark a keyword."""
    order, words = read_line(text), text.split()
    if order is None or order.verb in ("unmarked", "agreed", "stand_in"):
        return True
    is_sentence = len(words) > 3 and not (words[0].isupper() or ":" in words[0] or _BATTLE.search(text))
    return is_sentence and (isinstance(order, Attempt) or (order == OnBattle("confirm") and not _parsed(text, "order")))


def _as_typed(text: str, line: str) -> str:
    """The cleaner takes quotation marks and whatever follows a #, which people's own words should keep."""
    opening = text.lstrip()[:1]
    return (line.partition(opening)[2] if opening in ":,;" else text).strip(" -")


def result_of(score: Score, battle: Battle, own: Side | None = None) -> Result:
    """What a typed result means in this battle. `own` is the writer's side, for "we won"."""
    winners = set()
    if score.winner:
        winners.add(side_called(score.winner, battle, own))
    if score.loser:
        winners.add(side_called(score.loser, battle, own).other)
    if len(winners) > 1:
        raise JudgeError("That names the same side twice.")
    return Result(winners.pop().value) if winners else Result.DRAW


def could_be(score: Score, battle: Battle) -> bool:
    return all(_sides_called(name, battle) for name in score if name)


def side_called(name: str, battle: Battle, own: Side | None = None) -> Side:
    found = [own] if own and fold(name) in _OURSELVES else _sides_called(name, battle)
    if len(found) == 1:
        return found[0]
    sides = f"This battle is between {battle.attacker.in_prose} and {battle.defender.in_prose}."
    raise JudgeError("That could mean either side." if found else sides)


def _sides_called(name: str, battle: Battle) -> list[Side]:
    if fold(name) in _OURSELVES:
        return list(Side)
    names = Names((spelling, side) for side in Side for spelling in _spellings(battle, side))
    return names.find(name) if len(fold(name)) >= _SHORTEST_BEGINNING else []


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


def is_realm(name: str) -> bool:
    return bool(_REALMS.find(name))


def realms_called(names: str) -> list[Realm]:
    """One realm, or several in a row."""
    words, found = names.split(), list[Realm]()
    while words and not (_REALMS.exact(" ".join(words)) or (found == [] and _REALMS.find(names))):
        size = next((size for size in range(min(len(words), 3), 0, -1) if _REALMS.exact(" ".join(words[:size]))), 0)
        if not size:
            break
        found.append(realm_called(" ".join(words[:size])))
        words = words[size + (words[size : size + 1] == ["and"]) :]
    return [*found, realm_called(" ".join(words))] if words else found


def realm_called(name: str) -> Realm:
    found = _REALMS.find(name)
    if len(found) == 1:
        return found[0]
    if near := _REALMS.suggest(name):
        raise JudgeError(f"Which realm do you mean: {join(near, 'or')}?")
    raise JudgeError(f"The realms are {join(power.name for power in POWERS.values())}.")
