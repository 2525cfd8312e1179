"""What the clock brings about: reminders, late notices, abandonment and adjudication."""

import time
from datetime import datetime, timedelta

from judge.core.document import Document, Paragraph, Strong, Tone
from judge.core.plain_text import as_text
from judge.core.play import Notice
from judge.host import computers, turns
from judge.host.clock import holding, timing
from judge.host.game import Game, Member, Stage, all_roles
from judge.host.letters import links, listing
from judge.host.letters.mailer import Copy, Mailer
from judge.store.history import Kind
from judge.store.outbox import Priority

# Dummies alone could play a game out inside one transaction; what is left over is due again at once.
_MOST_PHASES_AT_ONCE = 8
_MOST_SECONDS_AT_ONCE = 0.5
_WEEK = timedelta(weeks=1)


def run(game: Game, mailer: Mailer, read_until: datetime, *, all_told: bool = False) -> None:
    """Do what fell due by `read_until`, the moment up to which all mail has been read.

    `all_told`: the players have had their mail, whatever the outbox says.
    """
    if game.stage is not Stage.RUNNING:
        return
    if game.times.deadline <= read_until and game.thinking():  # a computer is never late
        computers.order_now(game, mailer)
        timing.note_readiness(game, read_until)
    if all_told:
        game.times.held = None
    else:
        holding.allow_for_mail(game, mailer, read_until)
    if game.times.held:
        return
    if _reached(timing.process_time(game), read_until):
        adjudicate(game, mailer)
        run_if_ready(game, mailer)
    elif _reached(timing.abandon_time(game), read_until):
        _abandon(game, mailer)
    elif _reached(timing.late_time(game), read_until):
        _tell_late(game, mailer)
    elif _reached(timing.reminder_time(game), read_until):
        (_remind_masters if game.times.abandoned else _remind_awaited)(game, mailer)


def run_if_ready(game: Game, mailer: Mailer) -> None:
    """Go straight on where all orders are in and the game wants no delay."""
    end = time.thread_time() + _MOST_SECONDS_AT_ONCE
    for _ in range(_MOST_PHASES_AT_ONCE):
        if game.stage is not Stage.RUNNING or game.times.delay or game.times.ready is None or game.times.stalled:
            return
        if any(member.activity.wait for member in game.members) or not game.settings.auto_process:
            return
        if game.times.start > mailer.now or time.thread_time() > end:
            return
        adjudicate(game, mailer)


def adjudicate(game: Game, mailer: Mailer, remark: str = "") -> bool:
    played = turns.play_phase(game, mailer, remark)
    if not played:
        timing.start_clock(game, mailer.now)
        game.times.stalled = True
        text = (
            f"{game.label} of '{game.name}' cannot be decided on what the judge has. It waits for the players, or for "
            f"the master's ruling. The deadline is now {game.when(game.times.deadline)}."
        )
        mailer.announce_news(game, f"{game.label} Needs a Ruling", (Paragraph(text),), Kind.DEADLINE)
    timing.note_readiness(game, mailer.now)
    return played


def _reached(moment: datetime | None, now: datetime) -> bool:
    return moment is not None and moment <= now


def remind(game: Game, mailer: Mailer, player: Member) -> None:
    need = "are missing or incomplete" if player.roles & game.status.waiting else "need confirming"
    text = (
        Paragraph(Strong(f"Your orders for {game.label} {need}."), Tone.ACTION),
        listing.deadline_note(game, mailer.now, player),
        *links.board_link(game, mailer.policy, player),
        *listing.seat_state(game, player),
    )
    tag = "[You are late!] " if mailer.now >= game.times.deadline else ""
    mailer.tell(game, player, f"Reminder: {game.label}", text, tag=tag, priority=Priority.RESULTS)


def _remind_awaited(game: Game, mailer: Mailer) -> None:
    clock = game.times
    late = mailer.now >= clock.deadline
    for player in game.awaited():
        if not player.dummy:
            remind(game, mailer, player)
    tomorrow = mailer.now + timedelta(days=1)
    daily = tomorrow if tomorrow < clock.grace else None
    clock.reminder = daily if late else timing.next_reminder(game, clock.deadline, mailer.now)


def _remind_masters(game: Game, mailer: Mailer) -> None:
    """Nothing else will move a game that waits for an abandoned seat."""
    game.times.reminder = mailer.now + _WEEK
    seats = game.names(all_roles(game.awaited()))
    news = (
        f"{game.label} of '{game.name}' still waits for {seats}. REPLACE or DUMMY fills a seat, PROCESS plays the "
        "phase as it stands, and PAUSE or TERMINATE stops these reminders."
    )
    mailer.tell_masters(game, f"Still Waiting: {game.label}", (Paragraph(news),))


def _tell_late(game: Game, mailer: Mailer) -> None:
    game.times.late_told = True
    awaited = game.awaited()
    late = all_roles(awaited)
    who = "at least one power" if game.settings.quiet else game.names(late)
    subject = "Late Notice" if game.settings.quiet else f"Late Notice: {game.short_names(late)}"
    news = Paragraph(f"The deadline for {game.label} of '{game.name}' has passed without complete orders from {who}.")

    def body(copy: Copy) -> Document:
        """Whoever is late gets the reminder instead."""
        is_late = copy.seat in awaited and copy.reader is copy.seat
        return () if is_late else (news, listing.deadline_note(game, mailer.now, copy.reader))

    notice = Notice(subject, as_text((news, listing.deadline_note(game, mailer.now))))
    mailer.announce(game, notice, Kind.DEADLINE, body=body)
    _remind_awaited(game, mailer)


def _abandon(game: Game, mailer: Mailer) -> None:
    clock, missing = game.times, game.missing()
    clock.abandoned = clock.late_told = True
    clock.reminder = mailer.now + _WEEK
    for player in missing:
        player.open = True
    mailer.announce(game, listing.takeover_notice(game, missing, "is abandoned, and the game waits for its orders"))
