"""Hashing passwords, and slowing down whoever guesses them."""

import hashlib
import hmac
import secrets
from datetime import datetime, timedelta

from sqlite_utils import Database

from judge.core.errors import JudgeError
from judge.store import games

LONGEST = 128
GUESS_WINDOW = timedelta(hours=1)
GUESSES_BY_ONE = 5
GUESSES_BY_ALL = 20  # in one game, for the guesser who changes address
_REMEMBERED = 50_000


class Passwords:
    """scrypt hashes. A hash names its own cost, so raising `cost` leaves old ones readable."""

    def __init__(self, cost: int = 2**14) -> None:
        self._cost = cost
        self._pepper = secrets.token_bytes(32)
        self._verified: dict[str, bytes] = {}

    def hash(self, password: str) -> str:
        if len(password) > LONGEST:
            raise JudgeError(f"A password has at most {LONGEST} characters.")
        salt = secrets.token_bytes(16)
        stored = f"scrypt${self._cost}$8$1${salt.hex()}${_scrypt(password, salt, self._cost, 8, 1).hex()}"
        self._remember(stored, password)
        return stored

    def check(self, password: str, stored: str) -> bool:
        if not stored:
            return False
        if known := self._verified.get(stored):
            return hmac.compare_digest(known, self._quick_hash(password))
        _, cost, block, lanes, salt, digest = stored.split("$")
        found = _scrypt(password, bytes.fromhex(salt), int(cost), int(block), int(lanes))
        if right := hmac.compare_digest(found, bytes.fromhex(digest)):
            self._remember(stored, password)
        return right

    def _quick_hash(self, password: str) -> bytes:
        return hmac.digest(self._pepper, password.encode(), "sha256")

    def _remember(self, stored: str, password: str) -> None:
        if len(self._verified) >= _REMEMBERED:
            del self._verified[next(iter(self._verified))]
        self._verified[stored] = self._quick_hash(password)


def _scrypt(password: str, salt: bytes, cost: int, block: int, lanes: int) -> bytes:
    return hashlib.scrypt(password.encode(), salt=salt, n=cost, r=block, p=lanes, maxmem=2**28, dklen=32)


def refuse_guesser(db: Database, game: str, sender: str, moment: datetime) -> None:
    """Call this before trying a stranger's password. A seat's own address is exempt, so nobody can lock it out."""
    guessers = games.guessers(db, game, moment - GUESS_WINDOW)
    if guessers.count(sender) >= GUESSES_BY_ONE or len(guessers) >= GUESSES_BY_ALL:
        raise JudgeError(
            "There have been too many wrong passwords for this game, so this one was not tried. Wait an hour, or "
            "write from the address that the seat's mail goes to."
        )


def note_guess(db: Database, game: str, sender: str, moment: datetime) -> None:
    games.add_guess(db, game, sender, moment, moment - GUESS_WINDOW)
