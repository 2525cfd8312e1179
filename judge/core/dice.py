"""Dice that anyone can check once the seed is known. docs/dice.md gives the method."""

import hashlib
import hmac
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from judge.core.errors import JudgeError


class Throw(NamedTuple):
    context: str
    serial: int  # throws made before this one in the same context
    sides: int
    face: int
    purpose: str


class Dice(Protocol):
    def bind(self, stakes: str) -> None:
        """Make the throws that follow depend on `stakes`: the position and the orders, in one fixed spelling.

        So after a rollback the same orders get the same throws, and changed orders get unseen ones.
        """

    def roll(self, sides: int, purpose: str) -> int: ...


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def derive_face(seed: str, context: str, serial: int, sides: int) -> int:
    digest = hmac.digest(seed.encode(), f"{context}:{serial}:{sides}".encode(), "sha256")
    return int.from_bytes(digest) % sides + 1  # 256 bits leave no bias worth rejecting


class SeededDice:
    """The dice of one phase. They keep a list of what they threw."""

    def __init__(self, seed: str, phase: str) -> None:
        self.throws: list[Throw] = []
        self.stakes: list[str] = []  # all that they were bound to, the phase first
        self.seed = seed
        self._context = ""
        self._serial = 0
        self.bind(phase)

    def bind(self, stakes: str) -> None:
        self.stakes.append(stakes)
        self._context = hashlib.sha256(f"{self._context}\n{stakes}".encode()).hexdigest()
        self._serial = 0

    def roll(self, sides: int, purpose: str) -> int:
        face = derive_face(self.seed, self._context, self._serial, sides)
        self.throws.append(Throw(self._context, self._serial, sides, face, purpose))
        self._serial += 1
        return face


class LoadedDice:
    """Dice that show given faces in turn, for cases and worked examples."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.left = list(faces)

    def bind(self, stakes: str) -> None:
        pass

    def roll(self, sides: int, purpose: str) -> int:
        if not self.left:
            raise JudgeError(f"Too few dice: a D{sides} is needed for {purpose}.")
        face = self.left.pop(0)
        if not 1 <= face <= sides:
            raise JudgeError(f"A D{sides} cannot show {face} ({purpose}).")
        return face
