"""Nobody is late for want of a mail.

A seat's time runs from when its own copy of the phase's opening mail left. Until then the phase is held: without
limit while the fault is the judge's or its provider's, and for three days while the recipient's server defers. A copy
that was given up holds nothing.
"""

from datetime import datetime, timedelta

from judge.core.document import Paragraph
from judge.core.words import paragraphs, wrap
from judge.host.clock import timing
from judge.host.game import Game, Member
from judge.host.letters import bounces
from judge.host.letters.mailer import Mailer
from judge.mail.refusals import Blame
from judge.store import outbox
from judge.store.history import Kind
from judge.store.outbox import Priority, Record

_MOST_FOR_A_RECIPIENT = timedelta(days=3)
_LOOK_AGAIN = timedelta(hours=1)


def allow_for_mail(game: Game, mailer: Mailer, read_until: datetime) -> None:
    """Hold the phase, release it, or move its deadline, as its opening mails require."""
    clock, now = game.times, mailer.now
    copies = _copies(game, mailer)
    holds = {seat: end for seat, own in copies.items() if (end := _hold_end(game, own, now)) > now}
    if holds:
        if clock.held or clock.deadline <= read_until:
            if not clock.held:
                _tell_of_hold(game, mailer, {seat: copies[seat] for seat in holds}, max(holds.values()))
            clock.held = min(max(holds.values()), now + _LOOK_AGAIN)
        return
    clock.held = None
    late = [copy for own in copies.values() if (copy := _first_to_leave(own)) and _left_late(game, copy)]
    deadline = max((_deadline_for(game, copy) for copy in late), default=clock.deadline)
    if late:
        clock.opened = now.replace(microsecond=0)  # so that each delay is made up once
    if deadline > max(clock.deadline, now):
        timing.move_deadline(game, deadline, now)
        when = game.when(deadline)
        text = f"The judge's mail was held up, so the deadline for {game.label} of '{game.name}' is now {when}."
        mailer.announce_news(game, f"Deadline Adjustment to: {when}", (Paragraph(text),), Kind.DEADLINE)


def _copies(game: Game, mailer: Mailer) -> dict[Member, list[Record]]:
    """For each seat that may yet want to order. A forum name hears through the clerks."""
    awaited, acting = game.awaited(), game.status.acting
    seats = [seat for seat in game.players if seat in awaited or (seat.roles & acting and not seat.activity.ordered)]
    if game.last_results is None or not seats:
        return {}
    copies = outbox.copies(mailer.db, game.last_results)
    clerks = [address for clerk in game.clerks for address in clerk.addresses]
    return {
        seat: [copy for copy in copies if copy.recipient in (clerks if seat.forum_name else seat.addresses)]
        for seat in seats
    }


def _first_to_leave(copies: list[Record]) -> Record | None:
    left = [copy for copy in copies if copy.next_try is None and copy.error is None]
    return min(left, key=lambda copy: copy.sent or copy.queued, default=None)


def _hold_end(game: Game, copies: list[Record], now: datetime) -> datetime:
    """Until when a seat with these copies holds the phase."""
    waiting = [] if _first_to_leave(copies) else [copy for copy in copies if copy.next_try]
    never = datetime.max.replace(tzinfo=now.tzinfo)
    return max((_limit(game, copy) if copy.blame == Blame.RECIPIENT else never for copy in waiting), default=now)


def _left_late(game: Game, copy: Record) -> bool:
    return copy.sent is not None and copy.sent - max(copy.queued, game.times.opened) > _usual_sending(game)


def _usual_sending(game: Game) -> timedelta:
    return timedelta(hours=min(1, max(game.pace.next / 20, 1 / 60)))


def _deadline_for(game: Game, copy: Record) -> datetime:
    deadline = timing.deadline_from(game, copy.sent or copy.queued, timing.absences(game))
    return min(deadline, _limit(game, copy)) if copy.deferred else deadline


def _limit(game: Game, copy: Record) -> datetime:
    """Three days past the deadline that this copy would have had, had its recipient taken it when first offered."""
    offered = copy.deferred if copy.deferred and copy.deferred - copy.queued > _usual_sending(game) else copy.queued
    deadline = timing.deadline_from(game, offered, ())
    if copy.queued >= game.times.opened:  # no delay has been made up yet, so the deadline is the one first given
        deadline = max(deadline, game.times.deadline)
    return deadline + _MOST_FOR_A_RECIPIENT


def _tell_of_hold(game: Game, mailer: Mailer, holding: dict[Member, list[Record]], end: datetime) -> None:
    deferred = {seat: copy for seat, copies in holding.items() for copy in copies if copy.blame == Blame.RECIPIENT}
    if len(deferred) == len(holding):
        cause = (
            f"a player's mail server has not yet taken the mail that opened it. It waits until {game.when(end)} at most"
        )
    else:
        cause = "the judge has not been able to send every player the mail that opened it. Nobody loses time by this"
    news = wrap(f"{game.label} of '{game.name}' is held past its deadline, because {cause}. Orders are still taken.")
    subject = f"{game.label} Is Held"
    for master in game.masters:
        seats = [
            wrap(f"{game.title_of(seat)}'s mail is being deferred. {bounces.details(game, master, copy, copy.error)}")
            for seat, copy in deferred.items()
        ]
        text = paragraphs(news, *seats, "PROCESS plays the phase now, with the orders on file.")
        mailer.tell(game, master, subject, text, priority=Priority.RESULTS)
