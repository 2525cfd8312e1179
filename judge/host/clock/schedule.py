"""Where a deadline falls. The steps are njudge's; docs/masters.md lists them.

All results are in UTC. Days and times of day are those of the game's zone.
"""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from judge.core.play import Pace
from judge.host.game import Span

_DAY = timedelta(days=1)
_NOON = time(12)
USUAL_TIME = time(23, 30)

# The hours and days of a movement phase, and the hours of any other. An hour short, so that a little lag costs no day.
_NAMED = {"daily": (23, "SMTWTFS", 23), "twice a week": (47, "--T--F-", 23), "weekly": (167, "SMTWTFS", 47)}


def named(name: str, paces: Mapping[str, Pace]) -> dict[str, Pace]:
    """These paces, on a named schedule. Every deadline falls at the time of day that moves have."""
    hours, days, short_hours = _NAMED[name]
    clock = paces["move"].clock if paces["move"].clock >= 0 else USUAL_TIME.hour * 60 + USUAL_TIME.minute
    changed = {kind: pace._replace(clock=clock, next=short_hours, days="SMTWTFS") for kind, pace in paces.items()}
    return changed | {"move": paces["move"]._replace(clock=clock, next=hours, days=days)}


def deadline_after(
    opened: datetime, hours: float, pace: Pace, zone: ZoneInfo, absences: Sequence[Span], earliest: datetime | None
) -> datetime:
    deadline = add_hours(opened, hours, pace, zone)
    return align(max(deadline, earliest or deadline), pace, zone, absences)


def align(deadline: datetime, pace: Pace, zone: ZoneInfo, absences: Sequence[Span]) -> datetime:
    """Move forward to the pace's time of day, to a day that it allows, and past every absence."""
    while True:
        deadline = _on_allowed_day(_at_clock(deadline, pace.clock, zone), pace.days, zone)
        ends = [span.end for span in absences if span.start <= deadline < span.end]
        if not ends:
            return deadline
        deadline = max(ends)


def grace_after(deadline: datetime, hours: float, pace: Pace, zone: ZoneInfo, earliest: datetime | None) -> datetime:
    if not hours:
        return deadline
    end = _on_allowed_day(add_hours(deadline, hours, pace, zone), pace.days.upper(), zone)
    return max(end, earliest or end)


def add_hours(moment: datetime, hours: float, pace: Pace, zone: ZoneInfo) -> datetime:
    # With a fixed time of day, count on the wall clock: the hour that daylight saving takes would cost a whole day.
    counted_in = zone if pace.clock >= 0 else UTC
    return (moment.astimezone(counted_in) + timedelta(seconds=round(hours * 3600))).astimezone(UTC)


def _at_clock(moment: datetime, clock: int, zone: ZoneInfo) -> datetime:
    if clock < 0:
        return moment
    local = datetime.combine(moment.astimezone(zone).date(), time(*divmod(clock, 60)), zone)
    return (local if local.astimezone(UTC) >= moment else local + _DAY).astimezone(UTC)


def _on_allowed_day(moment: datetime, days: str, zone: ZoneInfo) -> datetime:
    local = moment.astimezone(zone)
    while (day := days[local.isoweekday() % 7]) == "-":
        local += _DAY
    if day.islower() and local.time() < _NOON:
        local = datetime.combine(local.date(), _NOON, zone)
    return local.astimezone(UTC)
