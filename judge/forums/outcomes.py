"""What became of one attempt at a post. A reason never holds a key or a webhook's address."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Sent:
    pass


@dataclass(frozen=True, slots=True)
class Retry:
    reason: str
    after: float | None = None  # seconds, if the forum said


@dataclass(frozen=True, slots=True)
class GivenUp:
    reason: str


Outcome: TypeAlias = Sent | Retry | GivenUp


class NotPosted(Exception):
    def __init__(self, outcome: Retry | GivenUp) -> None:
        super().__init__(outcome.reason)
        self.outcome = outcome
