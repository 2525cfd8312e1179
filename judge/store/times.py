"""A stored time, which is seconds since 1970, as a datetime."""

from datetime import UTC, datetime


def time_at(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def time_or_none(seconds: float | None) -> datetime | None:
    return None if seconds is None else time_at(seconds)
