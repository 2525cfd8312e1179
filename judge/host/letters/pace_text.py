"""How fast a game goes and when it starts and ends, in words."""

from judge.core.play import Pace
from judge.core.words import count, join
from judge.host.game import Game

_WEEKDAYS = "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"
_OTHER_PHASES = {"retreat": "retreats", "adjust": "builds"}


def describe_schedule(game: Game) -> str:
    paces = game.settings.paces
    move = paces["move"]
    days = [f"{day}s" for day, mark in zip(_WEEKDAYS, move.days, strict=True) if mark != "-"]
    when = f"are due on {join(days)}" if len(days) <= 2 else f"get {_time_allowed(move)}"
    if move.clock >= 0:
        at = f"at {move.clock // 60:02}:{move.clock % 60:02} ({game.settings.zone})"
        when += f" {at}" if len(days) <= 2 else f", and are due {at}"
    others: dict[str, list[str]] = {}
    for name, phases in _OTHER_PHASES.items():
        if name in paces:
            others.setdefault(_time_allowed(paces[name]), []).append(phases)
    return "; ".join([f"Moves {when}", *(f"{join(names)} get {span}" for span, names in others.items())]) + "."


def _time_allowed(pace: Pace) -> str:
    days = round(pace.next / 24)
    if days and abs(pace.next - 24 * days) <= 1:
        return {1: "a day", 7: "a week"}.get(days, f"{days} days")
    return count(round(pace.next), "hour") if pace.next >= 2 else count(round(pace.next * 60), "minute")


def describe_pace(pace: Pace, nmr: bool) -> str:
    clock = f", to {pace.clock // 60:02}:{pace.clock % 60:02}" * (pace.clock >= 0)
    parts = [f"{_hours(pace.next)} to order{clock}"]
    days = list(zip(_WEEKDAYS, pace.days, strict=True))
    if skipped := [day for day, mark in days if mark == "-"]:
        parts.append(f"no deadline on {join(skipped, 'or')}")
    if afternoons := [day for day, mark in days if mark.islower()]:
        parts.append(f"none before noon on {join(afternoons, 'or')}")
    if grace := pace.grace_hours(nmr):
        parts.append(f"{_hours(grace)} of grace")
    soon = f"{_hours(pace.delay)} after" if pace.delay else "as soon as"
    parts.append(f"played {soon} all orders are in{f', but not in the first {_hours(pace.min)}' * bool(pace.min)}")
    return "; ".join(parts)


def _hours(hours: float) -> str:
    if hours >= 48 and not hours % 24:
        return f"{hours / 24:g} days"
    return count(round(hours * 60), "minute") if hours < 1 else f"{hours:g} hour{'s' * (hours != 1)}"


def describe_start(game: Game) -> str:
    settings, open_table = game.settings, game.rules.traits.open_table
    usual = "when it is full" if settings.auto_start and not open_table else "when the master says so"
    if settings.start_date is None:
        return f"It starts {usual}."
    spare = "with computer players in the empty seats" if settings.dummies_fill else "with the powers shared out"
    return (
        f"It starts {usual}, or else on {game.when_for(game.masters[0], settings.start_date)}"
        f"{'' if open_table else f' {spare}'}."
    )


def describe_end(game: Game) -> str:
    return f"It ends after {game.settings.last_year} at the latest." if game.settings.last_year else ""
