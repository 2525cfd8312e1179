"""Telling the masters of letters that did not arrive."""

from datetime import timedelta

from judge.core.words import paragraphs, wrap
from judge.host.game import Game
from judge.host.letters.mailer import Mailer
from judge.mail.secrets import redact
from judge.store import outbox

_BETWEEN_NOTICES = timedelta(days=1)  # for one member; two masters with dead addresses would otherwise loop
_LONGEST_REASON = 300


def report(game: Game, mailer: Mailer, sent: outbox.Sent, reason: str) -> None:
    reason = redact(reason)[:_LONGEST_REASON]
    if sent.channel != outbox.MAIL:
        news = f"A post of '{game.name}' to the relay {sent.channel.removeprefix(outbox.FORUM)} failed. {reason}"
        mailer.tell_masters(game, "Post Not Delivered", wrap(news))
        return
    for member in game.members_at(sent.recipient):
        if member.bounced and mailer.now < member.bounced + _BETWEEN_NOTICES:
            continue
        member.bounced = mailer.now
        news = wrap(f"A mail to {game.title_of(member)} in '{game.name}' could not be delivered.")
        for master in game.masters:
            masked = game.settings.gunboat and game.plays(*master.addresses)
            details = "" if masked else wrap(f"It went to {sent.recipient}. {reason}")
            if sent.recipient not in master.addresses:
                mailer.tell(game, master, "Mail Bounced", paragraphs(news, details))
