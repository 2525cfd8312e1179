"""The master running a game: its clock and its turns."""

import secrets
from datetime import datetime, time

from judge.core.dice import SeededDice
from judge.core.errors import JudgeError
from judge.core.play import Docket
from judge.host import deadlines, listing, schedule, timing, turns
from judge.host.commands.table import Who, command
from judge.host.dates import read_date, read_span
from judge.host.game import NOT_OVER, UNDER_WAY, Stage
from judge.host.powers import THE_MASTER, read_power
from judge.host.visit import Visit
from judge.store.history import Kind

_USUAL_TIME = time(23, 30)


def _read_future(visit: Visit, text: str) -> datetime:
    game = visit.game
    visit.require(*UNDER_WAY)
    usual = time(*divmod(game.pace.clock, 60)) if game.pace.clock >= 0 else _USUAL_TIME
    moment = read_date(text, visit.arrived, game.zone, usual)
    if moment < visit.arrived:
        raise JudgeError(f"{game.when(moment)} has passed. To adjudicate now, send PROCESS.")
    return moment


def _move_deadline(visit: Visit, deadline: datetime) -> None:
    game = visit.game
    timing.move_deadline(game, deadline, visit.post.now)
    news = f"The master has set the deadline for {game.label} of '{game.name}' to {game.when(deadline)}."
    if game.times.grace > deadline:
        news += f" The grace period ends {game.when(game.times.grace)}."
    visit.announce(f"Deadline Adjustment to: {game.when(deadline)}", news, Kind.DEADLINE)


@command("SET DEADLINE <date>", Who.MASTER, "SET DEADLINE Jan 20 18:00", "SET DEADLINE Friday 6pm", "SET DEADLINE +24h")
def set_deadline(visit: Visit, text: str) -> None:
    """Move this phase's deadline. Dates are in the game's time zone, and +24h counts from now."""
    _move_deadline(visit, _read_future(visit, text))
    visit.game.times.paused = None  # a date that is set during a pause stands when the game resumes


@command("EXTEND <time>", Who.MASTER, "EXTEND 2 days", everyday=True)
def extend(visit: Visit, text: str) -> None:
    """Put this phase's deadline back by so long."""
    game = visit.game
    visit.require(*UNDER_WAY)
    since = max(game.times.deadline, visit.arrived.replace(microsecond=0))
    _move_deadline(visit, schedule.add_hours(since, read_span(text).total_seconds() / 3600, game.pace, game.zone))


@command("SET GRACE <date>", Who.MASTER, "SET GRACE Jan 25")
def set_grace(visit: Visit, text: str) -> None:
    """Say until when this phase waits for late orders."""
    game, end = visit.game, _read_future(visit, text)
    if end < game.times.deadline:
        raise JudgeError(f"The grace period cannot end before the deadline, {game.when(game.times.deadline)}.")
    game.times.grace, game.times.abandoned = end, False
    visit.announce(
        "Grace Adjustment", f"The master has set the end of the grace period to {game.when(end)}.", Kind.DEADLINE
    )


@command("SET START <date>", Who.MASTER, "SET START Jan 6 12:00")
def set_start(visit: Visit, text: str) -> None:
    """Keep this phase from being adjudicated before then, even if all orders are in."""
    game, start = visit.game, _read_future(visit, text)
    if start > game.times.deadline:
        _move_deadline(visit, start)
    game.times.start = start
    visit.announce(
        "Start Adjustment", f"The master has ruled that {game.label} runs until {game.when(start)} at least."
    )


@command("PROCESS [phase]", Who.MASTER, "PROCESS", "PROCESS F1901M", everyday=True)
def process(visit: Visit, phase: str | None) -> None:
    """Adjudicate now, with the orders on file. If you name a phase, nothing happens unless it is the current one."""
    game = visit.game
    visit.require(*UNDER_WAY)
    label = game.label
    if phase is None:
        visit.require_this_phase()
    elif not listing.names_phase(phase, game.status.phase, label):
        raise JudgeError(f"The game is in {label}, so nothing was processed.")
    if deadlines.adjudicate(game, visit.post, f"The master had {label} processed."):
        visit.say(f"{label} has been processed; the results come in a mail of their own.")
    else:
        visit.say(f"{label} cannot be processed until you have ruled on it. HELP lists this game's rulings.")


@command("PREDICT", Who.MASTER, "PREDICT", everyday=True)
def predict(visit: Visit) -> None:
    """See the results that the orders on file would give. Not for a master who plays. Also PREVIEW."""
    game = visit.game
    visit.require(*UNDER_WAY)
    if not visit.sees_all:
        raise JudgeError("A master who also plays may not see the other seats' orders.")
    step = game.rules.advance(game.state, SeededDice(secrets.token_hex(16), ""), Docket(game.name, game.turn))
    if step is None:
        raise JudgeError(f"{game.label} has no result until you have ruled on it.")
    dice = " The dice are for this trial alone." if game.rules.traits.throws_dice else ""
    results = next(notice for notice in step.notices if notice.to is None)
    visit.show(f"This is a prediction; nothing has changed.{dice}", results.text)
    visit.attach_map(game, results.scene)


@command("ROLLBACK [turn]", Who.MASTER, "ROLLBACK", "ROLLBACK 1", "ROLLBACK S1901M")
def rollback(visit: Visit, name: str | None) -> None:
    """Go back to just before a turn: the last one, or one named by its phase or by the number in its results. Its
    orders are on file again, and each player must confirm them. The deadline stays, unless it has passed."""
    game = visit.game
    visit.require(*UNDER_WAY, Stage.OVER)
    turns.roll_back(game, visit.post, turns.find_turn(game, visit.post, name))
    visit.stale = False
    visit.say(f"The game is back in {game.label}.")


@command("BECOME <power>", Who.MASTER, "BECOME France\nA Par-Bur", "BECOME MASTER", everyday=True)
def become(visit: Visit, name: str) -> None:
    """Make the rest of the mail that power's: its orders, votes, address or absence. Everyone is told that you did."""
    game = visit.game
    visit.became = None
    try:
        power = read_power(name, [*game.powers, THE_MASTER])
        if power is not THE_MASTER and not (player := game.player_of(power.role)):
            raise JudgeError(f"Nobody holds {power.name}.")
    except JudgeError as error:
        visit.unread.clear()
        raise JudgeError(f"{error} The rest of your mail was not read.") from error
    visit.became = None if power is THE_MASTER else player
    visit.say(f"The next lines are {'yours as the master' if power is THE_MASTER else f'for {power.name}'}.")


@command("PAUSE", Who.MASTER, "PAUSE", everyday=True)
def pause(visit: Visit) -> None:
    """Stop the clock and take no orders; press goes on. Also SUSPEND."""
    game = visit.game
    visit.require(Stage.RUNNING)
    game.stage, game.times.paused = Stage.PAUSED, visit.arrived
    visit.announce(
        "Game Paused", f"The master has paused '{game.name}'. Press goes on; orders must wait.", Kind.DEADLINE
    )


@command("RESUME", Who.MASTER, "PAUSE\nRESUME", everyday=True)
def resume(visit: Visit) -> None:
    """Go on with a paused game, with the time that was left; or undo TERMINATE, a draw or a concession."""
    game, now = visit.game, visit.post.now
    visit.require(Stage.PAUSED, Stage.OVER)
    if game.clock is None:
        game.stage, game.ending = Stage.FORMING, ""
        visit.announce("Game Resumed", f"The master has reopened '{game.name}', which is forming again.")
        return
    if game.status.winners is not None:
        raise JudgeError("The game was played to its end. ROLLBACK takes back its last turn.")
    if game.stage is Stage.OVER:
        promise = turns.reopen(game, now)
    else:
        promise, game.stage = "", Stage.RUNNING
        timing.resume(game, now)
    news = f"The master has resumed '{game.name}'. The deadline for {game.label} is {game.when(game.times.deadline)}."
    visit.announce("Game Resumed", news, Kind.DEADLINE, promise)


@command("TERMINATE", Who.MASTER, "TERMINATE", everyday=True)
def terminate(visit: Visit) -> None:
    """End the game with no winner. It must stand alone on its line. RESUME undoes it."""
    game = visit.game
    visit.require(*NOT_OVER)
    turns.end(
        game, visit.post, "Game Terminated", f"The master ended it {'in' if game.clock else 'before'} {game.label}."
    )


@command("FORCE BEGIN", Who.MASTER, "FORCE BEGIN")
def force_begin(visit: Visit) -> None:
    """Start a forming game now. Empty seats are open to takeover."""
    visit.require(Stage.FORMING)
    turns.begin(visit.game, visit.post)
    visit.say("The game has started.")
