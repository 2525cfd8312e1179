"""A game's clock: setting it for a phase, and reading from it what is due when."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from judge.core.play import MASTER
from judge.host.clock import schedule
from judge.host.game import Clock, Game, Span, Stage

PRACTICE_IDLE = timedelta(days=14)
_DAY = timedelta(days=1)
_LEAST_AFTER_PAUSE = timedelta(hours=1)


def absences(game: Game) -> list[Span]:
    alive = game.status.alive
    return [span for member in game.members if not member.roles or member.roles & alive for span in member.absences]


def start_clock(game: Game, now: datetime) -> None:
    """Give the current phase its full time from `now`, however late the judge is."""
    now = now.replace(microsecond=0)  # arrival times come in whole seconds
    pace, previous = game.pace, game.clock
    hours = _hours(game, first=previous is None)
    last_deadline, last_grace = (previous.deadline, previous.grace) if previous else (None, None)
    deadline = schedule.deadline_after(now, hours, pace, game.zone, absences(game), last_deadline)
    grace = schedule.grace_after(deadline, pace.grace_hours(game.settings.nmr), pace, game.zone, last_grace)
    start = min(now + timedelta(hours=pace.min), deadline)
    game.clock = Clock(now, start, deadline, grace, pace.delay, reminder=next_reminder(game, deadline, now))
    game.clock.paused = now if game.stage is Stage.PAUSED else None
    if previous:
        game.clock.extended, game.clock.reprieved = previous.extended, previous.reprieved


def deadline_from(game: Game, opened: datetime, away: Sequence[Span]) -> datetime:
    """Where the deadline of the current phase would fall, had it opened then."""
    hours = _hours(game, first=not game.epoch)
    return schedule.deadline_after(opened.replace(microsecond=0), hours, game.pace, game.zone, away, None)


def _hours(game: Game, *, first: bool) -> float:
    time_to_talk = first and bool(game.settings.colours)
    return game.pace.next * (2 if time_to_talk else 1)


def move_deadline(game: Game, deadline: datetime, now: datetime) -> None:
    """A later deadline drags the grace along. An earlier one leaves it, unless there was no grace."""
    clock = game.times
    if deadline > clock.deadline or clock.grace == clock.deadline:
        clock.grace += deadline - clock.deadline
    clock.deadline = deadline
    clock.start = min(clock.start, deadline)
    clock.reminder = next_reminder(game, deadline, now)
    clock.late_told = clock.abandoned = False
    clock.held = None


def extend_for_newcomer(game: Game, now: datetime) -> None:
    """Give the phase its full time again. A start or an end of grace that the master has set comes no earlier."""
    before = game.times
    start_clock(game, now)
    clock = game.times
    clock.start, clock.grace = max(clock.start, before.start), max(clock.grace, before.grace)
    clock.extended = True


def wait_again(game: Game, now: datetime, *, newcomer: bool = False) -> None:
    """An abandoned seat has a player again, who has a day to order. One who comes back gets that once in a phase."""
    clock = game.times
    if clock.abandoned and (newcomer or not clock.reprieved):
        clock.abandoned, clock.reprieved = False, clock.reprieved or not newcomer
        clock.grace = max(clock.grace, now.replace(microsecond=0) + _DAY)


def resume(game: Game, now: datetime) -> None:
    """Give back the time that was left at the pause, in which nobody could order."""
    clock, now = game.times, now.replace(microsecond=0)
    if clock.paused and clock.deadline > clock.paused:
        later = now + (clock.deadline - clock.paused.replace(microsecond=0))
        if later > clock.deadline:
            move_deadline(game, schedule.align(later, game.pace, game.zone, absences(game)), now)
    elif clock.deadline < now + _LEAST_AFTER_PAUSE:
        start_clock(game, now)
    game.times.paused = game.times.ready = None


def next_reminder(game: Game, deadline: datetime, now: datetime) -> datetime | None:
    moments = (deadline - timedelta(hours=hours) for hours in game.rules.reminders)
    return min((moment for moment in moments if moment > now), default=None)


def note_readiness(game: Game, moment: datetime) -> None:
    """Start the delay when the last needed orders come in, and stop it if one falls into doubt."""
    if game.clock:
        complete = not game.awaited() and MASTER not in game.status.waiting
        game.clock.ready = (game.clock.ready or moment) if complete else None
        if game.clock.held and complete:
            game.clock.held = min(game.clock.held, moment)


def cutoff(game: Game) -> datetime | None:
    """The moment after which orders are too late, if the game will go ahead without them."""
    return game.times.grace if game.settings.nmr and game.settings.auto_process and not game.times.held else None


def process_time(game: Game) -> datetime | None:
    """When the phase will be adjudicated if no more mail comes; None if the game must wait for someone."""
    clock = game.times
    if not game.settings.auto_process:
        return None
    if clock.ready is None or clock.stalled:
        return clock.grace if game.settings.nmr or not game.missing() else None
    settled = max(clock.start, clock.ready + timedelta(hours=clock.delay))
    if clock.ready > clock.deadline:
        return min(settled, clock.grace) if game.settings.nmr else settled
    if any(member.activity.wait for member in game.members):
        return clock.deadline
    return min(settled, clock.deadline)


def late_time(game: Game) -> datetime | None:
    clock = game.times
    return clock.deadline if not clock.late_told and game.awaited() else None


def abandon_time(game: Game) -> datetime | None:
    clock = game.times
    if game.settings.nmr:
        return None
    return clock.grace if any(not (clock.abandoned and player.open) for player in game.missing()) else None


def reminder_time(game: Game) -> datetime | None:
    return game.times.reminder if game.awaited() else None


def next_due(game: Game) -> datetime | None:
    if game.settings.practice and game.clock:  # all that ever falls due in it is its clearing away
        return game.clock.opened + PRACTICE_IDLE * any(member.addresses for member in game.members)
    start = game.settings.start_date if game.stage is Stage.FORMING else None
    times = _phase_due(game), start, game.statements_due, *(standby.until for standby in game.standbys)
    return min(filter(None, times), default=None)


def _phase_due(game: Game) -> datetime | None:
    if game.stage is not Stage.RUNNING:
        return None
    if game.times.held:
        return game.times.held
    times = process_time(game), late_time(game), abandon_time(game), reminder_time(game)
    return min(filter(None, times), default=None)
