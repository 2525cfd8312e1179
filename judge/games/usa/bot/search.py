"""Sharing out the units among their possible moves, so that the sum of the territories' values is high.

It is a local search. Each piece in turn takes its best move. That alone would never start an attack that only pays with
several units, so each target is also tried with a whole force gathered for it, and with its force sent elsewhere.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from judge.games.usa.bot.evaluation import BLITZ, ONE, STRIKE, Evaluation, Force
from judge.games.usa.rules.routes import Path
from judge.games.usa.rules.units import AIRCRAFT

PASSES = 2
MOST_GATHERED = 8
SLIGHT = 1e-6


class Option(NamedTuple):
    path: Path  # from where the piece stands or is placed
    end: str | None  # where it counts; None for an aircraft that keeps out of the battles
    through: str | None = None  # what it takes by a blitz
    site: str | None = None  # where it is placed, if it is new


IDLE = Option((), None)


@dataclass(slots=True, eq=False)
class Piece:
    """A unit or a strike."""

    kind: str
    options: Sequence[Option]
    chosen: Option = IDLE

    def elsewhere(self, target: str) -> list[Option]:
        """Its options but for going to the target. A unit that is there already may stay."""
        return [option for option in self.options if option.end != target or option is self.options[0]]


class Plan:
    def __init__(self, evaluation: Evaluation, pieces: Sequence[Piece], room: Mapping[str, int]) -> None:
        """`room` is how many new units each site can take."""
        self.value = evaluation.value
        self.forces: dict[str, Force] = defaultdict(int)
        self.room = Counter(room)
        self.pieces = pieces
        for piece in pieces:
            if piece.kind != STRIKE and piece.options and not piece.options[0].site:
                self.assign(piece, piece.options[0])

    def _shift(self, code: str, change: Force) -> float:
        before = self.forces[code]
        self.forces[code] = before + change
        return self.value(code, before + change) - self.value(code, before)

    def assign(self, piece: Piece, option: Option) -> float:
        """Returns the gain."""
        gain = 0.0
        for sign, (_, end, through, site) in ((-1, piece.chosen), (1, option)):
            if end:
                gain += self._shift(end, sign * ONE[piece.kind])
            if through:
                gain += self._shift(through, sign * ONE[BLITZ])
            if site:
                self.room[site] -= sign
        piece.chosen = option
        return gain

    def improve(self, piece: Piece, options: Iterable[Option]) -> float:
        """Give a piece the best of these options, the earliest of equals. Returns the gain."""
        before = piece.chosen
        gain = self.assign(piece, IDLE)
        value, forces, one = self.value, self.forces, ONE[piece.kind]
        best, most = before, -float("inf")
        gains: dict[str | None, float] = {None: 0}
        for option in options:
            _, end, through, site = option
            if site and self.room[site] <= 0:
                continue
            if end and end not in gains:
                gains[end] = value(end, forces[end] + one) - value(end, forces[end])
            more = gains[end]
            if through:
                more += value(through, forces[through] + ONE[BLITZ]) - value(through, forces[through])
            if more > most + SLIGHT:
                best, most = option, more
        return gain + self.assign(piece, best)

    def _undo(self, changes: Sequence[tuple[Piece, Option]]) -> None:
        for piece, option in reversed(changes):
            self.assign(piece, option)

    def _gather(self, target: str, offers: Mapping[Piece, Sequence[Option]]) -> None:
        """Add the pieces that are best spared one by one, and keep as many of them as paid best."""
        changes: list[tuple[Piece, Option]] = []
        total, most, kept = 0.0, SLIGHT, 0
        while len(changes) < min(MOST_GATHERED, kept + 4):
            trials = []
            tried = set()
            for piece, options in offers.items():
                _, end, through, site = piece.chosen
                if end == target or (alike := (piece.kind, end, through, site)) in tried:
                    continue
                free = (each for each in options if not each.site or each.site == site or self.room[each.site] > 0)
                if option := next(free, None):
                    tried.add(alike)
                    one, forces, value = ONE[piece.kind], self.forces, self.value
                    gain = value(target, forces[target] + one)
                    if end:
                        gain += value(end, forces[end] - one) - value(end, forces[end])
                    trials.append((gain, piece, option))
            if not trials:
                break
            _, piece, option = max(trials, key=lambda trial: trial[0])
            changes.append((piece, piece.chosen))
            total += self.assign(piece, option)
            if total > most:
                most, kept = total, len(changes)
        self._undo(changes[kept:])

    def _call_off(self, target: str, pieces: Iterable[Piece]) -> None:
        changes = [(piece, piece.chosen) for piece in pieces if piece.chosen.end == target]
        if len(changes) > 1 and sum(self.improve(piece, piece.elsewhere(target)) for piece, _ in changes) < SLIGHT:
            self._undo(changes)

    def _shorten(self) -> None:
        """Where one unit would only take the place of another of its type, let it make the other's move instead."""
        arriving = defaultdict(list)
        for piece in self.pieces:
            if len(piece.chosen.path) > 1 and not piece.chosen.through:
                arriving[piece.kind, piece.chosen.end].append(piece)
        for leaver in self.pieces:
            path, end, through, site = leaver.chosen
            if len(path) < 2 or site or leaver.options[0].end != path[0]:
                continue
            for piece in (each for each in arriving[leaver.kind, path[0]] if each.chosen.end == path[0]):
                wanted = end, through, piece.chosen.site
                if option := next((each for each in piece.options if each[1:] == wanted), None):
                    self.assign(piece, option)
                    self.assign(leaver, leaver.options[0])
                    break

    def withdraw(self, kind: str, target: str) -> None:
        """Take one aircraft out of the attack that it was to join, and let no other take its place."""
        joining = [piece for piece in self.pieces if piece.chosen.end == target and len(piece.chosen.path) > 1]
        withdrawn = next((piece for piece in joining if piece.kind == kind), None)
        for piece in self.pieces:
            if piece is withdrawn or (piece.kind in AIRCRAFT and piece.chosen.end != target):
                piece.options = piece.elsewhere(target)
        if withdrawn:
            self.improve(withdrawn, withdrawn.options)

    def search(self, targets: Sequence[str], random: Random) -> None:
        pieces = self.pieces
        offers: dict[str, dict[Piece, list[Option]]] = {target: defaultdict(list) for target in targets}
        for piece in pieces:
            for option in piece.options:
                if option.end in offers:
                    offers[option.end][piece].append(option)
        for _ in range(PASSES):
            for piece in random.sample(pieces, len(pieces)):
                self.improve(piece, piece.options)
            for target in random.sample(targets, len(targets)):
                self._call_off(target, offers[target])
                self._gather(target, offers[target])
        for piece in pieces:
            self.improve(piece, piece.options)
        self._shorten()
