"""Hashing passwords, and slowing down whoever guesses them."""

import hmac
import secrets
from datetime import datetime, timedelta

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from sqlite_utils import Database

from judge.core import cpu
from judge.core.errors import JudgeError
from judge.store import games

LONGEST = 128
MEMORY = 19 * 1024  # KiB for one hash
_LEAST_MEMORY = 8  # for a lane
_LANES = 2  # each on a thread: the same work for a guesser, and half the wait where a core is free
GUESS_WINDOW = timedelta(hours=1)
GUESSES_BY_ONE = 5
GUESSES_BY_ALL = 20  # in one game, for the guesser who changes address
_REMEMBERED = 50_000


class Passwords:
    """Argon2id hashes. A hash names its own cost, so raising `memory` leaves old ones readable."""

    def __init__(self, memory: int = MEMORY) -> None:
        self._hasher = PasswordHasher(time_cost=2, memory_cost=memory, parallelism=min(_LANES, memory // _LEAST_MEMORY))
        self._pepper = secrets.token_bytes(32)
        self._verified: dict[str, bytes] = {}

    def hash(self, password: str) -> str:
        if len(password) > LONGEST:
            raise JudgeError(f"A password has at most {LONGEST} characters.")
        with cpu.counting_other_threads():
            stored = self._hasher.hash(password)
        self._remember(stored, password)
        return stored

    def check(self, password: str, stored: str) -> bool:
        if not stored:
            return False
        if known := self._verified.get(stored):
            return hmac.compare_digest(known, self._quick_hash(password))
        try:
            with cpu.counting_other_threads():
                self._hasher.verify(stored, password)
        except VerifyMismatchError:
            return False
        self._remember(stored, password)
        return True

    def _quick_hash(self, password: str) -> bytes:
        return hmac.digest(self._pepper, password.encode(), "sha256")

    def _remember(self, stored: str, password: str) -> None:
        if len(self._verified) >= _REMEMBERED:
            del self._verified[next(iter(self._verified))]
        self._verified[stored] = self._quick_hash(password)


def refuse_guesser(db: Database, game: str, sender: str, moment: datetime) -> None:
    """Call this before trying a stranger's password. A seat's own address has a limit of its own."""
    guessers = games.guessers(db, game, moment - GUESS_WINDOW)
    if guessers.count(sender) >= GUESSES_BY_ONE or len(guessers) >= GUESSES_BY_ALL:
        raise JudgeError(
            "There have been too many wrong passwords for this game, so this one was not tried. Wait an hour, or "
            "write from the address that the seat's mail goes to."
        )


def refuse_own_guesser(db: Database, tally: str, limit: int, moment: datetime) -> None:
    """Anyone can write a seat's address in From. Whoever really has it can still answer one of the judge's mails."""
    if 0 < limit <= len(games.guessers(db, tally, moment - GUESS_WINDOW)):
        raise JudgeError(
            "Too many wrong passwords have come from this address, so this one was not tried. Wait an hour, or reply "
            "to one of the game's own mails, which needs no password."
        )


def note_guess(db: Database, game: str, sender: str, moment: datetime) -> None:
    games.add_guess(db, game, sender, moment, moment - GUESS_WINDOW)
