from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from judge.core.errors import JudgeError
from judge.host.clock.dates import read_date, read_span

PARIS = ZoneInfo("Europe/Paris")
NOW = datetime(2027, 1, 4, 10, 19, tzinfo=PARIS)  # a Monday


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Jan 9 18:00", "2027-01-09 18:00"),
        ("18:00 9 january 2027 sat", "2027-01-09 18:00"),
        ("Saturday, January 9th, at 6 p.m.", "2027-01-09 18:00"),
        ("2027-01-09", "2027-01-09 23:30"),
        ("2027-01-09T18:00:00+00:00", "2027-01-09 19:00"),
        ("2027-01-09T18:00Z", "2027-01-09 19:00"),
        ("Mon Jan 18 2027 18:00:00 +0000", "2027-01-18 19:00"),
        ("Jan 18 18:00 -0500", "2027-01-19 00:00"),
        ("Friday 6pm", "2027-01-08 18:00"),
        ("mon", "2027-01-11 23:30"),
        ("9:00", "2027-01-05 09:00"),
        ("12am", "2027-01-05 00:00"),
        ("12pm", "2027-01-04 12:00"),
        ("3", "2027-02-03 23:30"),
        ("tomorrow noon", "2027-01-05 12:00"),
        ("+24h", "2027-01-05 10:19"),
        ("in 2 days", "2027-01-06 10:19"),
        ("Jul 1 2027", "2027-07-01 23:30"),
    ],
)
def test_dates_are_read_in_the_games_zone(text, meant):
    assert read_date(text, NOW, PARIS, time(23, 30)) == datetime.fromisoformat(meant).replace(tzinfo=PARIS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/02/2027", "read differently"),
        ("Jul 1", "Give the year"),
        ("Feb 30 2027", "no such day"),
        ("Feb 30", "no such day"),
        ("2027-13-01", "no such day"),
        ("Friday Jan 9", "is a Saturday"),
        ("25:00", "not a time of day"),
        ("Jan 9 18:00 EST", "not part of a date"),
        ("Jan 9 10", "day twice"),
        ("+999999999 weeks", "more than a year"),
        ("", "not a date"),
    ],
)
def test_a_doubtful_date_is_refused_with_its_cause(text, cause):
    with pytest.raises(JudgeError, match=cause):
        read_date(text, NOW, PARIS, time(23, 30))


def test_history_dates_look_back():
    assert read_date("Dec 25", NOW, UTC, time.min, past=True) == datetime(2026, 12, 25, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "hours"), [("36", 36), ("1d 12h", 36), ("2 days", 48), ("90 mins", 1.5), ("0.5", 0.5)]
)
def test_spans(text, hours):
    assert read_span(text) == timedelta(hours=hours)
