"""What became of one attempt at a post. A reason never holds a key or a webhook's address."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Sent:
    pass


@dataclass(frozen=True, slots=True)
class Retry:
    reason: str
    after: float | None = None  # seconds, if the forum said
    for_master: bool = False  # the game's master can mend it


@dataclass(frozen=True, slots=True)
class GivenUp:
    reason: str
    gone: str | None = None  # the digest of an address that must not be used again


Delivery: TypeAlias = Sent | Retry | GivenUp


class NotPosted(Exception):
    def __init__(self, outcome: Retry | GivenUp, status: int = 0, answer: Mapping[str, object] | None = None) -> None:
        super().__init__(outcome.reason)
        self.outcome, self.status, self.answer = outcome, status, answer or {}
