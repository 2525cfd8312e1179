"""What the operator's settings mean for the host."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from judge.core.addresses import with_ascii_domain


@dataclass(frozen=True, slots=True)
class Policy:
    address: str
    code: str = "JUDG"  # the judge's four letters, for subjects and mapping tools
    zone: str = "UTC"  # of new games
    operator: str | None = None  # who hears of failures
    creators: Sequence[str] = ("*",)  # address patterns
    forums: Mapping[str, Sequence[str]] = field(default_factory=dict)  # for each forum, the masters who may use it
    archive_url: str | None = None
    message_forums: Sequence[str] = ()  # those whose private messages are read

    @property
    def domain(self) -> str:
        return with_ascii_domain(self.address).rpartition("@")[2]


def matches(address: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(address.lower(), pattern.lower()) for pattern in patterns)
