"""Gathering the evidence on a refused mail, and saying what becomes of it."""

from contextlib import suppress
from datetime import timedelta

from judge.core.addresses import domain_of
from judge.daemon.db_thread import DatabaseThread
from judge.daemon.retries import deferral
from judge.mail import refusals
from judge.mail.refusals import Blame, SmtpRefusal, Step
from judge.mail.transport import Transport, Undeliverable
from judge.store import outbox
from judge.store.outbox import Queued, SendAttempt

_OTHERS_ASKED = 3
_JUST_NOW = timedelta(hours=1)


async def weigh(row: Queued, refusal: SmtpRefusal, transport: Transport, db_thread: DatabaseThread) -> SendAttempt:
    now = db_thread.clock()
    if refusal.names_account:
        blame, final = Blame.ACCOUNT, False
    elif refusal.step is Step.RCPT:
        blame, final = refusals.blame_at_rcpt(refusal, await _ask_about_others(row, transport, db_thread)), True
    else:
        # The server cannot be asked about DATA without sending, so only the mails around this one can tell.
        alike = await db_thread.read(outbox.refused_alike, refusal.kind, now - outbox.KEPT)
        last_sent = await db_thread.read(outbox.last_sent, now)
        blame = refusals.blame_at_data(
            refusal,
            shared=any(other.next_try and other.recipient != row.letter.to for other in alike),
            others_left=last_sent is not None and last_sent >= row.queued,
        )
        # The first of many refusals looks like the only one.
        final = row.attempts > 0 and refusal.names_this_mail
        # A text that a filter stops for everyone would wait for ever. One that opens a phase must.
        if row.batch is None and last_sent and now - last_sent < _JUST_NOW and now - row.queued > outbox.GIVE_UP_AFTER:
            blame, row = Blame.RECIPIENT, row._replace(deferred=row.queued)
    if blame is Blame.RECIPIENT and refusal.permanent and final:
        return SendAttempt(row.id, now, refusal.text)
    return deferral(row, refusal.text, now, blame)._replace(refusal=refusal.kind)


async def _ask_about_others(row: Queued, transport: Transport, db_thread: DatabaseThread) -> list[SmtpRefusal | None]:
    own, recipient = db_thread.config.address, row.letter.to
    others = [each for each in await db_thread.read(outbox.untroubled_recipients) if each != recipient]
    if domain_of(recipient) == domain_of(own):
        others.append(own)
    else:  # a server that will not relay for us still takes mail for its own domain
        others = [each for each in others if domain_of(each) != domain_of(own)]
    answers = []
    for other in others[:_OTHERS_ASKED]:
        await transport.open()
        with suppress(Undeliverable):
            answers.append(await transport.ask(other))
    return answers
