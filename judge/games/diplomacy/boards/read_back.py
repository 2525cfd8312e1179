"""The names of a board that the judge would print in an order, and then fail to read.

Each name goes through the real parser, in every kind of order and every wording. Only the words are tried, so most of
these orders could never be legal: a unit supports itself, and moves to where it stands.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from judge.core.names import fold
from judge.core.play import Role
from judge.games.diplomacy.parse.lexer import lexicon_of
from judge.games.diplomacy.parse.line import read_line
from judge.games.diplomacy.parse.meaning import place_of
from judge.games.diplomacy.parse.names import Fit
from judge.games.diplomacy.parse.statements import Draft, Verb
from judge.games.diplomacy.rules.board import UNIT_WORDS
from judge.games.diplomacy.rules.calendar import read_phase
from judge.games.diplomacy.rules.orders import (
    Build,
    Convoy,
    Declare,
    Disband,
    Hold,
    Move,
    Order,
    Piece,
    Retreat,
    Support,
    Topic,
    Waive,
)
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.text.wording import Wording

_MOVES, _RETREATS, _WINTER = map(read_phase, ("F1901M", "F1901R", "W1901A"))
_SAME_VERB = {Verb.RETREAT: Verb.MOVE, Verb.REMOVE: Verb.DISBAND}


class _Gist(NamedTuple):
    """What a line must be read as."""

    verb: Verb
    places: tuple[str, ...] = ()
    topic: Topic | None = None


class _Sample(NamedTuple):
    line: str
    gists: Sequence[_Gist]
    power: Role | None = None  # named at the head of the line


def unreadable(variant: Variant) -> list[str]:
    """A fault for each such name, with a line that shows it."""
    trial, provinces = _Trial(variant), variant.board.provinces
    lines = {code: trial.first_misread(trial.alone(code)) for code in provinces}
    sound = [code for code, line in lines.items() if not line and trial.pieces(code)]
    lines |= {code: trial.first_misread(trial.with_others(code, sound)) for code in sound}
    subjects = {f"Province {code}, {provinces[code].name}": line for code, line in lines.items()}
    for role, nation in variant.nations.items() if sound else ():
        subjects[f"Power {nation.name}"] = trial.first_misread(trial.of_power(role, sound))
    return [
        f"{subject}: the judge could not read its own line <{line}>. Change the name, or another that is like it."
        for subject, line in subjects.items()
        if line
    ]


class _Trial:
    def __init__(self, variant: Variant) -> None:
        self.variant, self.board, self.words = variant, variant.board, Wording(variant)
        self.lexicon = lexicon_of(variant)
        self.names = {code: fold(province.name) for code, province in self.board.provinces.items()}

    def first_misread(self, samples: Iterable[_Sample]) -> str:
        return next((sample.line for sample in samples if not self._reads(sample)), "")

    def _reads(self, sample: _Sample) -> bool:
        said = read_line(self.lexicon, sample.line)
        power = said.heading.power if said.heading else None
        return list(map(_gist, said.statements)) == list(sample.gists) and power == sample.power

    def pieces(self, code: str) -> list[Piece]:
        return [Piece(kind, place) for kind in UNIT_WORDS for place in self.board.provinces[code].places(kind)]

    def alone(self, code: str) -> Iterator[_Sample]:
        for piece in self.pieces(code):
            yield from self._wordings(piece, piece)
        if code in self.board.waters:  # a result names the seas of a convoy
            name = self.words.place(code)
            yield _Sample(f"Army {name} -> {name} -> {name}.", [_Gist(Verb.MOVE, (code,) * 3)])
        if code in self.board.centers:
            yield from self._declarations(code)

    def with_others(self, code: str, others: Sequence[str]) -> Iterator[_Sample]:
        """With a Shrine and a Shrine to Hestia on the board, a move from Shrine to Hestia needs trying too."""
        own = self.names[code]
        rests = [name.removeprefix(own) for name in self.names.values() if name != own and name.startswith(own)]
        for other in others if rests else ():
            if any(self.names[other][:3] in rest for rest in rests):
                for piece in self.pieces(code):
                    yield from self._wordings(piece, self.pieces(other)[0])

    def _wordings(self, piece: Piece, other: Piece) -> Iterator[_Sample]:
        power = min(self.variant.nations)
        for position, order, gist in _orders(piece, other, power):
            yield _Sample(str(order), [gist])
            yield _Sample(self.words.spoken(position, power, order), [gist])
            yield _Sample(f"{self.words.order(position, power, order)}.", [gist])

    def _declarations(self, code: str) -> Iterator[_Sample]:
        name = self.words.place(code)
        for topic in self.variant.winter.topics:
            gist = _Gist(Verb.DECLARE, (code,), topic)
            yield from (_Sample(str(Declare(topic, code)), [gist]), _Sample(f"{topic} {name}", [gist]))
            if topic is Topic.BSC:
                yield _Sample(f"{topic} {name}, {name}, {name}.", [gist] * 3)
                yield _Sample(f"{name},", [_Gist(Verb.NONE, (code,))])  # a long list goes on below

    def of_power(self, power: Role, sound: Sequence[str]) -> Iterator[_Sample]:
        """With one province, and with each whose name is a part of the power's, or the reverse."""
        name, adjective = self.words.power(power), fold(self.words.adjective(power))
        like = [code for code in sound if adjective in self.names[code] or self.names[code] in adjective]
        yield _Sample(f"{name}:", [], power)
        yield from (_Sample(f"{name}: {waive}", [_Gist(Verb.WAIVE)], power) for waive in (Waive(), "Build waived."))
        for piece in (self.pieces(code)[0] for code in (sound[0], *like)):
            for position, order, gist in _orders(piece, piece, power):
                yield _Sample(f"{name}: {order}", [gist], power)
                yield _Sample(f"{name}: {self.words.order(position, power, order)}.", [gist], power)
                if isinstance(order, Support | Convoy):  # another power's, which has this one's adjective
                    yield _Sample(self.words.spoken(position, "", order), [gist])
                    yield _Sample(f"{self.words.order(position, '', order)}.", [gist])


def _orders(piece: Piece, other: Piece, power: Role) -> Iterator[tuple[Position, Order, _Gist]]:
    units = {each.province: Unit(power, *each) for each in (piece, other)}
    moves, retreats, winter = (Position(phase, units, {}, {}, {}) for phase in (_MOVES, _RETREATS, _WINTER))
    here, there = piece.place, other.place
    yield moves, Move(piece, there), _Gist(Verb.MOVE, (here, there))
    yield moves, Support(piece, piece, there), _Gist(Verb.SUPPORT, (here, here, there))
    yield moves, Support(piece, other), _Gist(Verb.SUPPORT, (here, there))
    yield moves, Convoy(piece, piece, there), _Gist(Verb.CONVOY, (here, here, there))
    yield retreats, Retreat(piece, there), _Gist(Verb.MOVE, (here, there))
    if other == piece:
        yield moves, Hold(piece), _Gist(Verb.HOLD, (here,))
        yield moves, Move(piece, here, via=True), _Gist(Verb.MOVE, (here, here))
        yield retreats, Disband(piece), _Gist(Verb.DISBAND, (here,))
        yield winter, Disband(piece), _Gist(Verb.DISBAND, (here,))
        yield winter, Build(piece), _Gist(Verb.BUILD, (here,))


def _gist(statement: object) -> _Gist | None:
    if not isinstance(statement, Draft) or any(written.name.match.fit is not Fit.EXACT for written in statement.places):
        return None
    places = tuple(place_of(written, written.name.match.codes[0]) for written in statement.places)
    return _Gist(_SAME_VERB.get(statement.verb, statement.verb), places, statement.topic)
