from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from judge.core.play import Pace
from judge.host.clock.schedule import deadline_after, grace_after
from judge.host.game import Span

LONDON = ZoneInfo("Europe/London")
EVERY_DAY = "SMTWTFS"


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=LONDON)


def deadline(opened, pace, absences=(), earliest=None):
    return deadline_after(at(opened), pace.next, pace, LONDON, absences, earliest).astimezone(LONDON)


@pytest.mark.parametrize(
    ("opened", "pace", "expected"),
    [
        ("2027-01-04 23:35", Pace(clock=1410, next=71), "2027-01-07 23:30"),
        ("2027-01-06 23:35", Pace(clock=1410, next=71), "2027-01-11 23:30"),  # not at the weekend
        ("2027-01-08 09:00", Pace(next=23, days="-mTWTF-"), "2027-01-11 12:00"),  # not on Monday morning
        ("2027-01-08 15:00", Pace(next=23, days="-mTWTF-"), "2027-01-11 14:00"),
        ("2027-03-26 23:35", Pace(clock=1410, next=71, days=EVERY_DAY), "2027-03-29 23:30"),  # clocks go forward
        ("2027-10-29 23:35", Pace(clock=1410, next=71, days=EVERY_DAY), "2027-11-01 23:30"),  # and back
        ("2027-03-27 01:35", Pace(clock=90, next=23, days=EVERY_DAY), "2027-03-28 02:30"),  # 01:30 does not exist
        ("2027-03-27 12:00", Pace(next=24, days=EVERY_DAY), "2027-03-28 13:00"),  # with no clock, hours are real ones
    ],
)
def test_deadline(opened, pace, expected):
    assert deadline(opened, pace) == at(expected)


def test_a_deadline_is_never_before_the_last():
    assert deadline("2027-01-04 10:00", Pace(next=1), earliest=at("2027-01-07 18:00")) == at("2027-01-07 18:00")


def test_a_deadline_passes_one_absence_after_another():
    away = [Span(at("2027-01-11"), at("2027-01-13")), Span(at("2027-01-07"), at("2027-01-09"))]
    assert deadline("2027-01-04 23:35", Pace(clock=1410, next=71), away) == at("2027-01-13 23:30")


def test_grace_skips_the_weekend():
    assert grace_after(at("2027-01-08 18:00"), 48, Pace(clock=1080), LONDON, None) == at("2027-01-11 18:00")
