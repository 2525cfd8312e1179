"""Dates and spans of time as masters and players type them."""

import calendar
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from judge.core.errors import JudgeError
from judge.core.words import count

_WEEKDAYS = [name.lower() for name in calendar.day_name]
_MONTHS = [name.lower() for name in calendar.month_name[1:]]
_UNITS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86400, "weeks": 604800}
_SHORT_UNITS = {"secs": "s", "mins": "m", "hr": "h", "hrs": "h", "wk": "w", "wks": "w"}
_LONGEST_SPAN = timedelta(days=366)
_WITHOUT_YEAR = timedelta(days=120)
_EXAMPLES = "Write it like Jan 9 18:00, Friday 6pm, 2027-01-09 or +24h."

_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "ten": 10}
_COUNT = re.compile(rf"\b({'|'.join(_COUNTS)})\b")
_TWO_DAYS = re.compile(r"(.*?\b\d\d?(?:st|nd|rd|th)?)[-–]((?:[a-z]+ )?\d\d?(?:st|nd|rd|th)?(?: .*)?)")
_SPAN = re.compile(r"(\d{1,9}(?:\.\d+)?|\.\d+) ?([a-z]*)[ ,]*(?:and )?")
_PART = re.compile(
    r"""(?:
        (?P<iso>\d{4}[-/]\d\d?[-/]\d\d?)t?
      | (?P<time>\d\d?(?:[:.]\d\d(?::\d\d)?)?\ ?[ap]\.?m\b\.? | \d\d?:\d\d(?::\d\d)?)
      | (?P<offset>[+-]\d\d:?\d\d | z\b | utc\b | gmt\b)
      | (?P<unclear>\d\d?[-/.]\d\d?(?:[-/.]\d+)?)
      | (?P<year>\d{4}\b)
      | (?P<day>\d\d?)(?:st|nd|rd|th)?\b
      | (?P<word>[a-z]+)\.?
    )[ ,]*""",
    re.VERBOSE,
)


@dataclass
class _Parts:
    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    clock: time | None = None
    zone: tzinfo | None = None
    next: bool | None = None

    def put(self, **values: object) -> None:
        for name, value in values.items():
            if getattr(self, name) is not None:
                raise JudgeError(f"That date gives the {'time' if name == 'clock' else name} twice. {_EXAMPLES}")
            setattr(self, name, value)

    def fit(self, day: date) -> bool:
        if self.day is None:
            return self.weekday in (None, day.weekday())
        return self.day == day.day and self.month in (None, day.month)


def read_span(text: str) -> timedelta:
    """Read "2 days", "a week", "36h" or "1d 12h". A bare number is hours."""
    rest, seconds = _COUNT.sub(lambda word: str(_COUNTS[word[0]]), text.lower()).lstrip("+ "), 0.0
    while True:
        part = _SPAN.match(rest)
        unit = _SHORT_UNITS.get(part[2], part[2] or "h") if part else "?"
        sizes = [size for name, size in _UNITS.items() if name.startswith(unit)]
        if not part or not sizes:
            raise JudgeError("That is not a span of time. Write it like 36h, 2 days or 90 minutes.")
        seconds += float(part[1]) * sizes[0]
        if seconds > _LONGEST_SPAN.total_seconds():
            raise JudgeError("That is more than a year.")
        if not (rest := rest[part.end() :]):
            return timedelta(seconds=seconds)


def read_time_of_day(text: str) -> time:
    found = re.fullmatch(r"(\d\d?)(?:[:.](\d\d))?(?::(\d\d))? ?(?:([ap])\.?m\.?)?", text.lower())
    if found:
        hour, minute, second = (int(number or 0) for number in found.groups()[:3])
        if found[4]:
            hour = hour % 12 + (12 if found[4] == "p" else 0) if 1 <= hour <= 12 else 24
        if hour < 24 and minute < 60 and second < 60:
            return time(hour, minute, second)
    raise JudgeError(f"{text} is not a time of day. Write it like 18:00 or 6pm.")


def read_date(text: str, now: datetime, zone: tzinfo, usual: time, *, past: bool = False) -> datetime:
    """The next moment that fits `text`, or the last if `past`. `usual` is the time of day where none is given."""
    text = text.lower().strip(" ,")
    if text.startswith(("+", "in ")):
        moment = now + read_span(text.removeprefix("in "))
        return moment + timedelta(microseconds=-moment.microsecond % 10**6)  # arrival times come in whole seconds
    parts = _read_parts(text, now.astimezone(zone).date())
    zone = parts.zone or zone
    if parts.next:
        _check_next(parts, now.astimezone(zone).date())
    if parts.month and not parts.day:
        parts.day = 1
    moment = _search(parts, now.astimezone(zone), usual if parts.clock is None else parts.clock, past)
    if parts.weekday not in (None, moment.weekday()):
        raise JudgeError(f"{moment:%b %d %Y} is a {moment:%A}, not a {_WEEKDAYS[parts.weekday or 0].title()}.")
    if parts.year is None and moment - now > _WITHOUT_YEAR:
        raise JudgeError(f"That would be {moment:%b %d %Y}. Give the year too, if you mean so far ahead.")
    return moment.astimezone(UTC)


def _check_next(parts: _Parts, today: date) -> None:
    """To some, "next Friday" is the coming one, and to others next week's. It is taken where those are one day."""
    if parts.weekday is None:
        raise JudgeError(f"NEXT goes with a day of the week. {_EXAMPLES}")
    coming = today + timedelta(days=(parts.weekday - today.weekday() - 1) % 7 + 1)
    in_one_week = any((today.weekday() - first) % 7 < (coming.weekday() - first) % 7 for first in (0, calendar.SUNDAY))
    if in_one_week and parts.day is None:
        later = coming + timedelta(weeks=1)
        raise JudgeError(f"Is that {coming:%A %b} {coming.day}, or {later:%A %b} {later.day}? Write the date.")


def read_days(first: str, last: str | None, now: datetime, zone: tzinfo) -> tuple[datetime, datetime]:
    """The start and the end of "Feb 3", of "Feb 3" to "Feb 10", or of "20-30 March"."""
    if last is None and any(map(str.isalpha, first.split())) and (both := _TWO_DAYS.fullmatch(first.lower())):
        first, last = both.groups()
    if last is None:
        start = read_date(first, now, zone, time.min)
        return start, start.astimezone(zone) + timedelta(days=1)
    if not (first + last).startswith(("+", "in ")) and not last.startswith(("+", "in ")):
        opening, closing = (_read_parts(text.lower(), now.astimezone(zone).date()) for text in (first, last))
        if opening.day and closing.day and closing.month and not opening.month and opening.day <= closing.day:
            first += f" {_MONTHS[closing.month - 1]}"
        if closing.year and not opening.year and (opening.month or 0) <= (closing.month or 0) and opening.day:
            first += f" {closing.year}"
    start = read_date(first, now, zone, time.min)
    return start, read_date(last, start, zone, time(23, 59, 59))


def _search(parts: _Parts, now: datetime, clock: time, past: bool) -> datetime:
    if parts.year and parts.month and parts.day:
        if parts.day <= calendar.monthrange(parts.year, parts.month)[1]:
            return datetime.combine(date(parts.year, parts.month, parts.day), clock, now.tzinfo)
    elif not parts.year:
        # A weekday alone is never today.
        first = 1 if parts.weekday is not None and parts.day is None else 0
        for distance in range(first, 367):
            day = now.date() + timedelta(days=-distance if past else distance)
            moment = datetime.combine(day, clock, now.tzinfo)
            if parts.fit(day) and (parts.day or (moment <= now if past else moment > now)):
                return moment
    raise JudgeError(f"There is no such day. {_EXAMPLES}")


def _read_parts(text: str, today: date) -> _Parts:
    parts, position = _Parts(), 0
    while position < len(text):
        found = _PART.match(text, position)
        if not found or not found.lastgroup:
            raise JudgeError(f"That is not a date. {_EXAMPLES}")
        _take(parts, found.lastgroup, found[found.lastgroup], today)
        position = found.end()
    if parts == _Parts(zone=parts.zone):
        raise JudgeError(f"That is not a date. {_EXAMPLES}")
    if not (2000 <= (parts.year or 2000) < 3000 and (parts.month or 1) <= 12) or 0 in (parts.month, parts.day):
        raise JudgeError(f"There is no such day. {_EXAMPLES}")
    return parts


def _take(parts: _Parts, kind: str, text: str, today: date) -> None:
    match kind:
        case "iso":
            year, month, day = map(int, re.split("[-/]", text))
            parts.put(year=year, month=month, day=day)
        case "time":
            parts.put(clock=read_time_of_day(text))
        case "offset":
            parts.put(zone=_read_offset(text))
        case "unclear":
            raise JudgeError(f"{text} is read differently in different countries. {_EXAMPLES}")
        case "year" | "day":
            parts.put(**{kind: int(text)})
        case _:
            _take_word(parts, text, today)


def _read_offset(text: str) -> tzinfo:
    if text.isalpha():
        return UTC
    offset = timedelta(hours=int(text[1:3]), minutes=int(text[-2:]))
    if offset > timedelta(hours=14):
        raise JudgeError(f"{text} is not an offset from UTC.")
    return timezone(-offset if text[0] == "-" else offset)


def _take_word(parts: _Parts, word: str, today: date) -> None:
    weekdays = [number for number, name in enumerate(_WEEKDAYS) if len(word) > 2 and name.startswith(word)]
    months = [number for number, name in enumerate(_MONTHS, 1) if len(word) > 2 and name.startswith(word)]
    if weekdays:
        parts.put(weekday=weekdays[0])
    elif months:
        parts.put(month=months[0])
    elif word in ("yesterday", "today", "tomorrow"):
        day = today + timedelta(days=("yesterday", "today", "tomorrow").index(word) - 1)
        parts.put(year=day.year, month=day.month, day=day.day)
    elif word in ("noon", "midnight"):
        parts.put(clock=time(12) if word == "noon" else time(23, 59))
    elif word == "next":
        parts.put(next=True)
    elif word not in ("at", "on", "of", "the", "this", "coming"):
        raise JudgeError(f"'{word}' is not part of a date. Times are in the game's zone. {_EXAMPLES}")


def describe_span(span: timedelta) -> str:
    """As in "2 days 5 hours": the two largest units."""
    minutes = round(abs(span).total_seconds() / 60)
    amounts = (minutes // 1440, "day"), (minutes // 60 % 24, "hour"), (minutes % 60, "minute")
    words = [count(amount, unit) for amount, unit in amounts if amount]
    return " ".join(words[:2]) or "under a minute"
