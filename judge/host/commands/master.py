"""The master running a game: its clock and its turns."""

import secrets
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from itertools import islice

from judge.core.dice import SeededDice
from judge.core.errors import JudgeError
from judge.core.play import Docket
from judge.core.words import join
from judge.host import endings, turns
from judge.host.clock import deadlines, schedule, timing
from judge.host.clock.dates import read_date, read_span
from judge.host.commands.parse import parse, value
from judge.host.commands.settings import changed
from judge.host.commands.table import Who, command
from judge.host.game import NOT_OVER, UNDER_WAY, Stage
from judge.host.letters.pace_text import describe_start
from judge.host.requests.request import Request
from judge.host.seats import standbys
from judge.host.seats.powers import THE_MASTER, read_seats
from judge.second_thoughts import calls_off
from judge.store.history import Kind


@value("date")
@value("phase")
def _phrase(*words: str) -> str:
    """What these mean depends on the game."""
    return " ".join(words)


@value("span")
@value("hours")
def _span(*words: str) -> timedelta:
    return read_span(" ".join(words))


def _read_future(request: Request, text: str, stages: Sequence[Stage] = UNDER_WAY) -> datetime:
    game = request.game
    request.require(*stages)
    clock = (game.pace if game.started else game.settings.paces["move"]).clock
    usual = time(*divmod(clock, 60)) if clock >= 0 else schedule.USUAL_TIME
    moment = read_date(text, request.arrived, game.zone, usual)
    if moment < request.arrived:
        now = "PROCESS" if game.started else "FORCE BEGIN"
        raise JudgeError(f"{game.when(moment)} has passed. To go on now, send {now}.")
    return moment


def _move_deadline(request: Request, deadline: datetime) -> None:
    game = request.game
    timing.move_deadline(game, deadline, request.mailer.now)
    news = f"The master has set the deadline for {game.label} of '{game.name}' to {game.when(deadline)}."
    if game.times.grace > deadline:
        news += f" The grace period ends {game.when(game.times.grace)}."
    request.announce(f"Deadline Adjustment to: {game.when(deadline)}", news, Kind.DEADLINE)


_LINES_BELOW = 20  # how far below PROCESS to look for second thoughts


@command("SET DEADLINE <date>", Who.MASTER, "SET DEADLINE Jan 20 18:00", "SET DEADLINE Friday 6pm", "SET DEADLINE +24h")
def set_deadline(request: Request, text: str) -> None:
    """Move this phase's deadline. Dates are in the game's time zone, and +24h counts from now."""
    _move_deadline(request, _read_future(request, text))
    request.game.times.paused = None  # a date that is set during a pause stands when the game resumes


@command("EXTEND <time>", Who.MASTER, "EXTEND 2 days", everyday=True)
def extend(request: Request, span: timedelta) -> None:
    """Put this phase's deadline back by so long."""
    game = request.game
    request.require(*UNDER_WAY)
    since = max(game.times.deadline, request.arrived.replace(microsecond=0))
    _move_deadline(request, schedule.add_hours(since, span.total_seconds() / 3600, game.pace, game.zone))


@command("SET GRACE <date>", Who.MASTER, "SET GRACE Jan 25")
def set_grace(request: Request, text: str) -> None:
    """Say until when this phase waits for late orders."""
    game, end = request.game, _read_future(request, text)
    if end < game.times.deadline:
        raise JudgeError(f"The grace period cannot end before the deadline, {game.when(game.times.deadline)}.")
    game.times.grace, game.times.abandoned = end, False
    request.announce(
        "Grace Adjustment", f"The master has set the end of the grace period to {game.when(end)}.", Kind.DEADLINE
    )


@command("SET START <date>", Who.MASTER, "SET START Jan 6 12:00")
def set_start(request: Request, text: str) -> None:
    """Start a forming game then at the latest, with those who have come; see SET EMPTY SEATS. In a game under way, keep
    this phase from being adjudicated before then, even if all orders are in."""
    game, start = request.game, _read_future(request, text, NOT_OVER)
    if game.stage is Stage.FORMING:
        game.settings.start_date = start
        changed(request, describe_start(game))
        return
    if start > game.times.deadline:
        _move_deadline(request, start)
    game.times.start = start
    request.announce(
        "Start Adjustment", f"The master has ruled that {game.label} runs until {game.when(start)} at least."
    )


@command("PROCESS [phase]", Who.MASTER, "PROCESS", "PROCESS F1901M", everyday=True)
def process(request: Request, phase: str | None) -> None:
    """Adjudicate now, with the orders on file. If you name a phase, nothing happens unless it is the current one."""
    game = request.game
    request.require(*UNDER_WAY)
    label = game.label
    below = islice(request.unread, _LINES_BELOW)
    if doubt := next((n for n, text in below if not parse(text) and calls_off(text)), None):
        raise JudgeError(f"Line {doubt} seems to take this back, so nothing was processed. Send it alone.")
    if phase is None:
        request.require_this_phase()
    elif not turns.names_phase(phase, game.status.phase, label):
        raise JudgeError(f"The game is in {label}, so nothing was processed.")
    if deadlines.adjudicate(game, request.mailer, f"The master had {label} processed."):
        request.say(f"{label} has been processed; the results come in a mail of their own.")
    else:
        request.say(f"{label} cannot be processed until you have ruled on it. HELP lists this game's rulings.")


@command("PREDICT", Who.MASTER, "PREDICT", everyday=True)
def predict(request: Request) -> None:
    """See the results that the orders on file would give. Not for a master who plays. Also PREVIEW."""
    game = request.game
    request.require(*UNDER_WAY)
    if not request.sees_all:
        raise JudgeError("A master who also plays may not see the other seats' orders.")
    step = game.rules.advance(game.state, SeededDice(secrets.token_hex(16), ""), Docket(game.name, game.turn))
    if step is None:
        raise JudgeError(f"{game.label} has no result until you have ruled on it.")
    dice = " The dice are for this trial alone." if game.rules.traits.throws_dice else ""
    results = next(notice for notice in step.notices if notice.to is None)
    request.show(f"This is a prediction; nothing has changed.{dice}", results.text)
    request.attach_map(game, results.scene)


@command("ROLLBACK [turn]", Who.MASTER, "ROLLBACK", "ROLLBACK 1", "ROLLBACK S1901M")
def rollback(request: Request, name: str | None) -> None:
    """Go back to just before a turn: the last one, or one named by its phase or by the number in its results. Its
    orders are on file again, and each player must confirm them. The deadline stays, unless it has passed."""
    game = request.game
    request.require(*UNDER_WAY, Stage.OVER)
    turns.roll_back(game, request.mailer, turns.find_turn(game, request.mailer, name))
    request.stale = False
    request.say(f"The game is back in {game.label}.")


@command("BECOME <power>", Who.MASTER, "BECOME France\nA Par-Bur", "BECOME MASTER", everyday=True)
def become(request: Request, names: tuple[str, ...] = (THE_MASTER.name,)) -> None:
    """Make the rest of the mail that power's: its orders, votes, address or absence. Everyone is told that you did."""
    game = request.game
    try:
        power, *others = read_seats(names, [*game.powers, THE_MASTER])
        if any(game.player_of(other.role) is not game.player_of(power.role) for other in others):
            raise JudgeError(f"Name one power: {join((each.name for each in (power, *others)), 'or')}.")
        if power is not THE_MASTER and not (player := game.player_of(power.role)):
            raise JudgeError(f"Nobody holds {power.name}.")
    except JudgeError as error:
        request.unread.clear()
        raise JudgeError(f"{error} The rest of your mail was not read.") from error
    request.became, request.as_master = (None, True) if power is THE_MASTER else (player, False)
    request.say(f"The next lines are {'yours as the master' if power is THE_MASTER else f'for {power.name}'}.")


@command("PAUSE", Who.MASTER, "PAUSE", everyday=True)
def pause(request: Request) -> None:
    """Stop the clock and take no orders; press goes on. Also SUSPEND."""
    game = request.game
    request.require(Stage.RUNNING)
    game.stage, game.times.paused = Stage.PAUSED, request.arrived
    request.announce(
        "Game Paused", f"The master has paused '{game.name}'. Press goes on; orders must wait.", Kind.DEADLINE
    )


@command("RESUME", Who.MASTER, "PAUSE\nRESUME", everyday=True)
def resume(request: Request) -> None:
    """Go on with a paused game, with the time that was left; or undo TERMINATE, DECLARE, a draw or a concession."""
    game, now = request.game, request.mailer.now
    request.require(Stage.PAUSED, Stage.OVER)
    if game.clock is None:
        game.stage, game.ending, game.result = Stage.FORMING, "", None
        request.announce("Game Resumed", f"The master has reopened '{game.name}', which is forming again.")
        return
    if game.status.winners is not None:
        raise JudgeError("The game was played to its end. ROLLBACK takes back its last turn.")
    if endings.is_past_last_year(game):
        raise JudgeError("The last year has been played. To go on, first SET LAST YEAR to a later one.")
    if game.stage is Stage.OVER:
        promise = turns.reopen(game, now)
    else:
        promise, game.stage = "", Stage.RUNNING
        timing.resume(game, now)
    news = f"The master has resumed '{game.name}'. The deadline for {game.label} is {game.when(game.times.deadline)}."
    request.announce("Game Resumed", news, Kind.DEADLINE, promise)


@command("TERMINATE", Who.MASTER, "TERMINATE", everyday=True)
def terminate(request: Request) -> None:
    """End the game with no winner. It must stand alone on its line. RESUME undoes it."""
    game = request.game
    request.require_bare_line("TERMINATE")
    request.require(*NOT_OVER)
    verdict = f"The master ended it {'in' if game.clock else 'before'} {game.label}."
    endings.end(game, request.mailer, endings.Ending("Game Terminated", verdict))


@command("FORCE BEGIN", Who.MASTER, "FORCE BEGIN")
def force_begin(request: Request) -> None:
    """Start a forming game now. Empty seats are open to takeover."""
    request.require(Stage.FORMING)
    turns.begin(request.game, request.mailer)
    request.say(f"The game has started. {standbys.advice_on_open_seats(request.game)}".rstrip())
