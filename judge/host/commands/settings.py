"""The master's settings. The changes of one mail are announced together."""

import re
from datetime import timedelta
from typing import Any

from judge.core.errors import JudgeError
from judge.core.lines import unwrap
from judge.core.play import Line, Outcome
from judge.core.words import join, wrap
from judge.host.clock import schedule
from judge.host.clock.dates import read_time_of_day
from judge.host.clock.zones import read_zone
from judge.host.commands.parse import value
from judge.host.commands.table import Keyword, NotACommand, Who, command
from judge.host.game import UNDER_WAY, Rank, Stage
from judge.host.letters import listing
from judge.host.letters.pace_text import describe_pace
from judge.host.requests import filing
from judge.host.requests.request import Request
from judge.host.seats import seating

LONGEST_COMMENT = 300
_PACE_NAMES = {"m": "move", "r": "retreat", "a": "adjust", "b": "adjust"}
_WEEK = "SMTWTFS"


def changed(request: Request, news: str) -> None:
    request.changed_settings.append(wrap(news, "  "))
    request.say(news)


@command(
    "SET MOVE/RETREAT/ADJUST <key> <value>...",
    Who.MASTER,
    "SET MOVE CLOCK 18:00 NEXT 47 GRACE 48",
    "SET RETREAT MIN 0 DELAY 0 DAYS SMTWTFS",
    keyword=Keyword.KEPT,
)
def set_pace(request: Request, kind: str, *items: tuple[str, Any]) -> None:
    """Set the deadlines of later phases of that kind. In hours: NEXT is the time allowed, MIN the least that a phase
    lasts, DELAY the pause after the last orders, and GRACE the wait for late ones. CLOCK is the time of day, or OFF.
    DAYS is SMTWTFS, Sunday first, with - for a day to skip and a small letter for not before noon."""
    settings, name = request.game.settings, _PACE_NAMES[kind[0]]
    if name not in settings.paces:
        request.say(
            f"{request.game.rules.title} has no {name} phases; SET {join(settings.paces, 'or').upper()} rules it."
        )
        return
    settings.paces[name] = pace = settings.paces[name]._replace(**dict(items))
    changed(request, f"Later {name} phases: {describe_pace(pace, settings.nmr)}.")


@value("pace_days")
def _days(days: str) -> tuple[str, str]:
    if len(days) != 7 or days == "-" * 7 or any(a not in ("-", b) for a, b in zip(days.upper(), _WEEK, strict=True)):
        raise JudgeError("DAYS is the seven letters SMTWTFS, with - for each day to skip, as in -MTWTF-.")
    return "days", days


@value("pace_hours")
def _hours(key: str, span: timedelta = timedelta()) -> tuple[str, float]:
    if key.lower() == "next" and span < timedelta(seconds=1):
        raise JudgeError("NEXT must be more than nothing.")
    return key.lower(), span / timedelta(hours=1)


@value("pace_next")
def _time_allowed(span: timedelta) -> tuple[str, float]:
    return _hours("next", span)


@value("pace_clock")
def _clock(typed: str = "-1") -> tuple[str, int]:
    if typed != "-1" and not typed.isdecimal():
        clock = read_time_of_day(typed)
        return "clock", clock.hour * 60 + clock.minute
    if len(typed) > 4 or int(typed) >= 1440:
        raise JudgeError("A bare CLOCK is minutes past midnight, up to 1439. For a time of day write 23:30.")
    return "clock", int(typed)


@command("SET ZONE <zone>", Who.MASTER, "SET ZONE Europe/London")
def set_zone(request: Request, typed: str) -> None:
    """Set the time zone of the game's deadlines. The current one stays at the same moment."""
    request.game.settings.zone = zone = read_zone(typed)
    changed(request, f"Times are in the zone {zone}.")


@command("SET [NO] NMR", Who.MASTER, "SET NO NMR", keyword=Keyword.SWITCH)
def set_nmr(request: Request, on: bool) -> None:
    """With NMR, the default, a phase goes ahead without missing orders. With NO NMR it waits, and when the grace
    period ends the late seat opens to takeover. Also CD."""
    game = request.game
    differs, game.settings.nmr = game.settings.nmr != on, on
    if differs and game.stage in UNDER_WAY and game.pace.grace is None:
        clock = game.times
        grace = schedule.grace_after(clock.deadline, game.pace.grace_hours(on), game.pace, game.zone, None)
        clock.grace = max(grace, request.arrived.replace(microsecond=0))
    changed(
        request, "Phases go ahead without missing orders (NMR)." if on else "Phases wait for missing orders (no NMR)."
    )


@command("SET [NO] DIAS", Who.MASTER, "SET NO DIAS", keyword=Keyword.SWITCH)
def set_dias(request: Request, on: bool) -> None:
    """Whether draws include all survivors, as they do by default. A change clears the votes."""
    game = request.game
    if game.settings.dias != on:
        for player in game.players:
            player.activity.draw = player.activity.concede = None
    game.settings.dias = on
    changed(request, "Draws include all survivors (DIAS)." if on else "Draws may leave out survivors (no DIAS).")


@command("SET [NO] CONCESSIONS", Who.MASTER, "SET NO CONCESSIONS", keyword=Keyword.SWITCH)
def set_concessions(request: Request, on: bool) -> None:
    """Whether the players may concede the game, as they may by default."""
    request.game.settings.concessions = on
    for player in request.game.players:
        player.activity.concede = player.activity.concede if on else None
    changed(request, f"Concessions are {'' if on else 'not '}allowed.")


@command(
    "SET WHITE, GREY, WHITE/GREY, GREY/WHITE or NO PRESS",
    Who.MASTER,
    "SET WHITE/GREY",
    "SET NO PRESS",
    keyword=Keyword.KEPT,
)
def set_colours(request: Request, words: str) -> None:
    """Which press is allowed: signed (white, the default), unsigned (grey), both with the first as usual, or none."""
    colours = re.findall("white|grey", words.replace("gray", "grey"))
    if colours and re.search(r"\bno", words):
        colours = [colour for colour in ("white", "grey") if colour not in colours]
    request.game.settings.colours = colours
    changed(request, f"Press: {listing.describe_press(request.game)}.")


@command("SET [NO] PARTIAL", Who.MASTER, "SET NO PARTIAL", keyword=Keyword.SWITCH)
def set_partial(request: Request, on: bool) -> None:
    """Whether press may go to only some players, as it may by default."""
    request.game.settings.partial = on
    changed(request, f"Press: {listing.describe_press(request.game)}.")


@command("SET ALL PRESS; SET NORMAL PRESS", Who.MASTER, "SET ALL PRESS", keyword=Keyword.KEPT)
def set_all_press(request: Request, words: str) -> None:
    """Whether you get copies of the players' private press. A master who plays never does."""
    request.game.settings.master_reads_press = on = words.startswith("all")
    changed(request, f"The master {'gets' if on else 'does not get'} copies of private press.")


@command("SET VARIANT <name>", Who.MASTER, "SET VARIANT gunboat", keyword=Keyword.SWITCH)
def set_variant(request: Request, on: bool, name: str) -> None:
    """Before the start, change the variant. Its deadline settings and options go back to that variant's defaults."""
    game = request.game
    if name.lower() == "gunboat":
        set_gunboat(request, on)
        return
    request.require(Stage.FORMING)
    family, rules = request.catalogue.open(name if on else request.catalogue.variants()[0])
    state = rules.new()
    seating.check_room(game, len(rules.seats(state)))
    if rules.paces != game.rules.paces:
        game.settings.paces = dict(rules.paces)
    game.edition, game.rules, game.state = request.editions.keep(family, rules.definition), rules, state
    if game.settings.last_year not in (None, *rules.years_left(state)):
        game.settings.last_year = None
    roles = {power.role for power in game.powers}
    for player in game.players:
        if player.preference and not all(set(rank) <= roles for rank in player.preference):
            player.preference = []
    seating.refit(game)
    changed(request, f"The game is now {rules.title}.")


@command("SET [NO] GUNBOAT", Who.MASTER, "SET GUNBOAT", keyword=Keyword.SWITCH)
def set_gunboat(request: Request, on: bool) -> None:
    """Before the start: hide who plays which power from everyone but the master."""
    request.require(Stage.FORMING)
    request.game.settings.gunboat = on
    seating.tell_rules(request.game)
    changed(request, "The players are anonymous (gunboat)." if on else "The players are not anonymous.")


@command("SET [NO] REVEAL", Who.MASTER, "SET REVEAL", keyword=Keyword.SWITCH)
def set_reveal(request: Request, on: bool) -> None:
    """Whether a gunboat game names its players when it is over. By default it does not."""
    request.game.settings.reveal = on
    changed(request, f"The players are {'' if on else 'not '}named when the game is over.")


@command("SET [NO] QUIET", Who.MASTER, "SET QUIET", keyword=Keyword.SWITCH)
def set_quiet(request: Request, on: bool) -> None:
    """Whether to keep from the players which powers are awaited or late."""
    request.game.settings.quiet = on
    changed(request, f"Awaited and late powers are {'not ' if on else ''}named.")


@command("SET LIST; SET UNLIST", Who.MASTER, "SET LIST", "SET PRIVATE", keyword=Keyword.KEPT)
def set_listed(request: Request, word: str) -> None:
    """Whether LIST and the archive show the game. A new game is unlisted. Also PUBLIC, and NOLIST or PRIVATE."""
    request.game.settings.listed = on = word.startswith(("list", "public"))
    changed(request, f"The game is {'listed' if on else 'unlisted'}.")


@command("SET KEY <word>; SET NO KEY", Who.MASTER, "SET KEY sesame", "SET NO KEY", keyword=Keyword.SWITCH)
def set_key(request: Request, on: bool, key: str = "") -> None:
    """Make the game private: joining and watching need this word, and only its members can ask about it."""
    request.known_passwords.add(key)
    request.game.settings.key = request.passwords.hash(key) if on else ""
    changed(request, f"Joining and watching need {'a' if on else 'no'} key.")


def _is_automatic(words: str) -> bool:
    return ("auto" in words) != words.startswith("no")


@command("SET AUTO START; SET MANUAL START", Who.MASTER, "SET MANUAL START", keyword=Keyword.KEPT)
def set_auto_start(request: Request, words: str) -> None:
    """Whether the game starts by itself when it is full, as it does by default."""
    request.game.settings.auto_start = on = _is_automatic(words)
    changed(request, f"The game starts {'when it is full' if on else 'when the master says so'}.")


@command("SET AUTO PROCESS; SET MANUAL PROCESS", Who.MASTER, "SET MANUAL PROCESS", keyword=Keyword.KEPT)
def set_auto_process(request: Request, words: str) -> None:
    """Whether phases are adjudicated by the clock, as they are by default, or only by PROCESS."""
    request.game.settings.auto_process = on = _is_automatic(words)
    changed(request, f"Phases are adjudicated {'by the clock' if on else 'only when the master says so'}.")


@command("SET MAX ABSENCE <days>", Who.MASTER, "SET MAX ABSENCE 10")
def set_max_absence(request: Request, days: int) -> None:
    """The longest absence that a player may take without asking you: 0 to 31 days, by default 15."""
    if days > 31:
        raise JudgeError("The limit is from 0 to 31 days.")
    request.game.settings.max_absence = days
    changed(request, f"An absence of over {days} days needs the master's leave.")


@command("SET COMMENT <text>", Who.MASTER, "SET COMMENT Newcomers welcome")
def set_comment(request: Request, text: str | None) -> None:
    """A line about the game, for LIST and the archive. Also INFO."""
    if len(text or "") > LONGEST_COMMENT:
        raise JudgeError(f"A comment has at most {LONGEST_COMMENT} characters.")
    request.game.settings.comment = request.hide(text or "")
    changed(request, f"About the game: {request.game.settings.comment or '(nothing)'}")


@command("", Who.MASTER)
def set_moderated(request: Request) -> None:
    request.say("Every game here is moderated.")


@command("", Who.MEMBER)
def game_setting(request: Request, words: str) -> None:
    game, line = request.game, Line(request.line.number, f"SET {words.rstrip('.! ')}")
    known = any(each.outcome is not Outcome.PROSE for each in game.rules.govern(game.state, [line]).verdicts)
    if not known and unwrap(request.line.text).lower().split()[0] != "set":
        raise NotACommand  # Seth, or Settle down
    if not known:
        typed = request.line.text
        named = f"'{words[:40]}'" if request.hide(typed) == typed else "That"
        raise JudgeError(f"{named} is not a setting that you can change. HELP SET lists them.")
    if request.member.rank is not Rank.MASTER:
        raise JudgeError(request.only_the_master())
    if refused := [each.remark for each in filing.govern(request, [line]) if each.outcome is Outcome.REFUSED]:
        raise JudgeError(" ".join(refused))
