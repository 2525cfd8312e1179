"""Letters that did not arrive: sending again those that a quota stopped, and telling the masters of the rest."""

from datetime import datetime, timedelta

from sqlite_utils import Database

from judge.core.words import paragraphs, wrap
from judge.host.game import Game, Member
from judge.host.letters.mailer import Mailer
from judge.host.seats import tokens
from judge.mail.model import Bounce
from judge.mail.refusals import Blame, SmtpRefusal, Step, may_be_quota
from judge.mail.secrets import REPLY_TOKEN, redact
from judge.store import games, outbox
from judge.store.outbox import Record, SendAttempt

_BETWEEN_NOTICES = timedelta(days=1)  # for one member; two masters with dead addresses would otherwise loop
_LONGEST_REASON = 400
_QUOTA_PERIOD = timedelta(days=1)
_FIRST_PAUSE, _LONGEST_PAUSE = timedelta(minutes=15), timedelta(hours=4)


def find_letter(db: Database, bounce: Bounce) -> Record | None:
    """The mail that came back, by its Message-ID or, where the provider replaced that, by its reply token."""
    for message_id in bounce.message_ids:
        if found := outbox.find_sent(db, message_id):
            return found
    for message_id in bounce.message_ids:
        written, token = REPLY_TOKEN.search(message_id), tokens.latest([message_id])
        if written and token and (game := games.game_of_seat(db, token.member)):
            return outbox.latest_with_token(db, game, written[0])
    return None


def take(db: Database, letter: Record, reason: str, now: datetime) -> bool:
    """Record a bounce. True if the letter will go again.

    A recipient can forge the bounce of their own mail, so one alone gains no more time than a server that defers.
    """
    refusal = SmtpRefusal.read(Step.BOUNCE, reason)
    alike = outbox.refused_alike(db, refusal.kind, now - _QUOTA_PERIOD) if may_be_quota(refusal) else []
    shared = any(other.recipient != letter.recipient for other in alike)
    failure = SendAttempt(letter.id, now, reason or "It bounced.", refusal=refusal.kind)
    sure = shared and refusal.names_account
    worn_out = now - letter.queued > outbox.GIVE_UP_AFTER and not sure
    if worn_out or not (shared or refusal.names_account) or not outbox.has_text(db, letter.id):
        outbox.mark_failed(db, failure)
        return False
    pause = min(_FIRST_PAUSE * 2 ** min(letter.attempts, 10), _LONGEST_PAUSE)
    failure = failure._replace(next_try=now + pause, blame=Blame.ACCOUNT if shared else Blame.RECIPIENT)
    outbox.mark_failed(db, failure)
    for first in alike:  # it looked like the only one
        if shared and first.blame != Blame.ACCOUNT and first.id != letter.id and outbox.has_text(db, first.id):
            outbox.send_again(db, first.id)
            outbox.mark_failed(db, failure._replace(row=first.id))
    return True


def report(game: Game, mailer: Mailer, letter: Record, reason: str) -> None:
    if letter.channel.startswith(outbox.FORUM):
        forum = letter.channel.removeprefix(outbox.FORUM)
        news = f"A post of '{game.name}' to the relay {forum} failed. {_shown(reason)}"
        mailer.tell_masters(game, "Post Not Delivered", wrap(news))
        return
    for member in game.members_at(letter.recipient):
        if member.bounced and mailer.now < member.bounced + _BETWEEN_NOTICES:
            continue
        member.bounced, kind = mailer.now, "mail" if letter.channel == outbox.MAIL else "message"
        news = wrap(f"A {kind} to {game.title_of(member)} in '{game.name}' could not be delivered.")
        for master in game.masters:
            if letter.recipient not in master.addresses:
                mailer.tell(game, master, "Mail Bounced", paragraphs(news, wrap(details(game, master, letter, reason))))


def details(game: Game, master: Member, letter: Record, reason: str | None) -> str:
    """The address and the server's answer, unless they would unmask a rival."""
    return "" if game.hides_players_from(master) else f"It went to {letter.recipient}. {_shown(reason or '')}"


def _shown(reason: str) -> str:
    return redact(reason)[:_LONGEST_REASON]
