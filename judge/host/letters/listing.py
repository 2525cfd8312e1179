"""A game in words: its players, settings and deadlines. Only `seat_state` and `unmasked` show anything private."""

from collections.abc import Sequence
from datetime import datetime

from judge.config.policy import Policy
from judge.core.document import (
    Block,
    Document,
    Grid,
    Item,
    Items,
    Paragraph,
    Quotation,
    Strong,
    Tone,
    preformatted,
    without_maps,
)
from judge.core.play import Notice
from judge.core.words import count, join, paragraphs, wrap
from judge.host.clock.dates import describe_span
from judge.host.game import UNDER_WAY, Game, Member, Rank, Scoring, Stage, all_roles
from judge.host.letters.pace_text import describe_pace, describe_schedule, describe_start
from judge.host.seats import seating

SCORINGS = {Scoring.SQUARES: "sum of squares", Scoring.CENTERS: "centre count", Scoring.DRAW: "draw size"}
_PRESS_COLOURS = {"white": "signed (white)", "grey": "anonymous (grey)"}


def heading(game: Game, policy: Policy) -> str:
    """The two lines by which mapping tools know a judge's mail."""
    gunboat = " Gunboat" if game.settings.gunboat else ""
    lines = f":: Judge: {policy.code}  Game: {game.name}  Variant: {game.rules.variant.title()}{gunboat}"
    if game.stage in UNDER_WAY:
        lines += f"\n:: Deadline: {game.label} {game.when(game.times.deadline)}"
    return lines


def is_masked(game: Game) -> bool:
    return game.settings.gunboat and not (game.stage is Stage.OVER and game.settings.reveal)


def roster(game: Game, *, unmasked: bool = False) -> Block:
    masked = is_masked(game) and not unmasked
    rows = [("M", "Master", master.holder) for master in game.masters]
    for seat in game.seats:
        player = game.player_of(min(seat))
        if player or not game.rules.traits.open_table or game.stage is Stage.FORMING:
            rows.append((game.letters(seat), game.names(seat), _holder(game, player, masked)))
    unseated = [player for player in game.players if not player.roles]
    if not masked:
        rows += [("?", "(not yet drawn)", player.holder) for player in unseated]
        rows += [("O", "Observer", member.holder) for member in game.members if member.rank is Rank.OBSERVER]
    return Grid(("", "Seat", "Player"), tuple(rows))


def _holder(game: Game, player: Member | None, masked: bool) -> str:
    if player is None:
        return "(free)"
    who = "(hidden)" if masked and player.holder and not player.dummy else player.holder
    who = f"{who} ({player.level})" if player.dummy and game.rules.traits.strong_player else who
    return f"{who} (open to takeover)".strip() if player.open else who


def departures(game: Game, *, unmasked: bool) -> str:
    masked = is_masked(game) and not unmasked
    return "\n".join(
        wrap(f"{game.names(left.member.roles)}: {'a player' if masked else left.member.holder} left in {left.label}.")
        for left in game.departures
        if left.member.roles
    )


def describe_press(game: Game) -> str:
    settings = game.settings
    if not settings.colours:
        return "none, except with the master"
    reach = "to chosen powers or to all" if settings.partial else "to all only"
    colours = join((_PRESS_COLOURS[each] for each in settings.colours), "or")
    return f"{colours}, {reach}{'; the master reads it' if settings.master_reads_press else ''}"


def settings(game: Game) -> Block:
    settings = game.settings
    flags = {
        "play goes on without missing orders (NMR)" if settings.nmr else "play waits for missing orders (no NMR)": True,
        "draws include all survivors (DIAS)"
        if settings.dias
        else "draws may leave survivors out (no DIAS)": game.rules.traits.votes,
        "no concessions": not settings.concessions,
        "players are anonymous (gunboat)": settings.gunboat,
        "players revealed at the end": settings.gunboat and settings.reveal,
        "late players are not named (quiet)": settings.quiet,
        "no press from observers": not settings.observer_press,
        "listed" if settings.listed else "unlisted": True,
        "joining needs a key": bool(settings.key),
        "manual start": not settings.auto_start,
        "manual processing": not settings.auto_process,
    }
    rows = {
        "About": settings.comment,
        "Flags": ", ".join(flag for flag, is_set in flags.items() if is_set),
        "Press": describe_press(game),
        "Start": describe_start(game) if game.stage is Stage.FORMING and settings.start_date else "",
        "Last year": str(settings.last_year or ""),
        "Scores": f"by {SCORINGS[settings.scoring]}" if game.rules.traits.votes else "",
        "Schedule": describe_schedule(game),
        "Zone": settings.zone,
        **{name.title(): describe_pace(pace, settings.nmr) for name, pace in settings.paces.items()},
    }
    return Items(tuple(Item((Strong(f"{name}: "), text)) for name, text in rows.items() if text))


def progress(game: Game) -> str:
    """Where a game stands, in one sentence."""
    start = f"'{game.name}' ({game.rules.title})"
    if game.stage is Stage.OVER:
        return f"{start} is over. {game.ending}"
    if game.stage is Stage.FORMING:
        left = seating.places_left(game)
        if game.rules.traits.open_table or not left:
            return f"{start} has {count(len(game.players), 'player')}, and starts when the master says so."
        return f"{start} is forming, and needs {count(left, 'more player')}."
    free = seating.free_seats(game)
    openings = f" Open to takeover: {join(map(game.names, free))}." if free and not game.rules.traits.open_table else ""
    return f"{start} is {'paused ' if game.stage is Stage.PAUSED else ''}in {game.label}.{openings}"


def deadline_note(game: Game, now: datetime, reader: Member | None = None) -> Paragraph:
    """In the reader's own zone, if they have one."""
    if game.stage is not Stage.RUNNING:
        return Paragraph(progress(game))
    if game.settings.practice:
        return Paragraph("The phase is played when you send orders with no mistake in them.")

    def tense(moment: datetime) -> str:
        when = game.when_for(reader, moment) if reader and reader.zone else game.when(moment)
        span = describe_span(moment - now)
        return f"is {when}, in {span}" if moment > now else f"was {when}, {span} ago"

    clock = game.times
    grace = f" The end of the grace period {tense(clock.grace)}." * (clock.grace > clock.deadline)
    held = " The phase is held until its opening mail has reached everyone, and orders are still taken."
    return Paragraph(f"The deadline for {game.label} {tense(clock.deadline)}.{grace}{held * bool(clock.held)}")


def awaited_note(game: Game, *, unmasked: bool) -> Document:
    if game.stage is not Stage.RUNNING or (game.settings.quiet and not unmasked):
        return ()
    people = [player for player in game.awaited() if not player.dummy]
    awaited = [game.names(player.roles) for player in people]
    between = "; " if any(len(player.roles) > 1 for player in people) else ", "
    return (Paragraph(f"Awaited: {between.join(awaited) or 'nobody'}."),)


def seat_state(game: Game, player: Member, *, prompt: bool = True) -> Document:
    """What a seat can do now, and what it has on file. For that seat alone."""
    rules, state, roles = game.rules, game.state, player.roles
    asked: Document = ()
    if prompt and roles & game.status.waiting:
        briefing = rules.brief(state, roles, ())
        blocks = (*briefing.todo, *briefing.board) if briefing else ()
        asked = without_maps(blocks) or preformatted(rules.prompt(state, roles))
    return (*_open_question(game, player), *rules.receipt(state, roles), *asked)


def _open_question(game: Game, player: Member) -> Document:
    held = game.open_question(player)
    if held is None:
        return ()
    question = (
        "You are awaited until you answer the judge's question about this reply to press. Reply with one word: SEND "
        "passes it on, ORDERS reads it as orders, and CANCEL drops it."
    )
    return Paragraph(question, Tone.ACTION), Quotation("\n".join(held.lines))


def takeover_notice(game: Game, players: Sequence[Member], why: str) -> Notice:
    roles = all_roles(players)
    lines = [wrap(f"The seat of {game.names(player.roles)} {why}.") for player in players]
    how = (
        f"Anyone may take such a seat with the line TAKEOVER {game.letters(roles)[0]}{game.name} followed by a new "
        "password, the first letter being the power's."
    )
    if any(player in game.members and player.holder for player in players):
        how += " Until then its player keeps it by sending any mail."
    return Notice(f"Seat Open: {game.short_names(roles)}", paragraphs("\n".join(lines), wrap(how)))
