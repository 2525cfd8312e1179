import base64
from datetime import UTC, datetime

import pytest

from judge.mail.incoming import Ignored, read_mail
from judge.mail.model import Bounce, Letter
from judge.mail.outgoing import compose
from tests.mail.incoming.mails import JUDGE, ORDERS, TYPED, mail, part, parts, read, written

RETURNED = f"From: {JUDGE}\nMessage-Id:\n <sent.7@example.org>\n\n{TYPED}"
DAEMON = "Mail System <MAILER-DAEMON@example.net>"


def report(action, returned=None):
    status = f"Action: {action}\nStatus: 5.2.2\nDiagnostic-Code: smtp; 552 mailbox\n  is full"
    body = parts(part("message/delivery-status", status), returned or part("message/rfc822", RETURNED))
    return mail(body, kind="multipart/report; report-type=delivery-status; boundary=cut", sender="relay@example.net")


@pytest.mark.parametrize(
    "field",
    [
        "Auto-Submitted: auto-replied",
        "AUTO-SUBMITTED: Auto-Notified; owner-email=x",
        "Auto-Submitted: no\r\nAuto-Submitted: auto-generated",
        "Return-Path: < >",
        "Precedence: Bulk",
        "Precedence: auto_reply",
        "X-Autoreply: yes",
        "X-Autorespond: away",
        "List-Id: <club.example.net>",
        "X-Loop: other@example.net\r\nX-Loop: Judge@Example.org",
    ],
)
def test_robots_mail_is_ignored(field):
    assert isinstance(read(mail(TYPED, field)), Ignored)


@pytest.mark.parametrize("sender", ["JUDGE@example.org", "no-reply@example.net", "club-bounces+x@example.net"])
def test_robots_address_is_ignored(sender):
    assert isinstance(read(mail(TYPED, sender=sender)), Ignored)


@pytest.mark.parametrize(
    "options",
    [
        {"field": "Auto-Submitted: No (a person)"},
        {"field": "X-Auto-Response-Suppress: All"},
        {"field": "Disposition-Notification-To: england@example.net"},
        {"field": "List-Unsubscribe: <https://relay.example.net/>"},
        {"field": "Precedence: first-class"},
        {"field": "X-Loop: notjudge@example.org"},
        {"subject": "Automatic reply: Undelivered Mail"},
        {"sender": "postmaster.general@example.net"},
    ],
)
def test_persons_mail_is_not_taken_for_a_robots(options):
    options = dict(options)
    assert written(mail(TYPED, options.pop("field", "X-Mailer: any"), **options)) == ORDERS


def test_one_judge_does_not_answer_another():
    raw = compose(Letter(JUDGE, "Hello", "help", "<1@example.net>"), "other@example.net", datetime.now(UTC))
    assert isinstance(read_mail(raw, JUDGE).mail, Ignored)


def test_failure_report_is_a_bounce():
    assert read(report("failed")) == Bounce(("<sent.7@example.org>",), "552 mailbox is full")


def test_returned_header_may_be_encoded():
    returned = part(
        "text/rfc822-headers", base64.b64encode(RETURNED.encode()).decode(), "Content-Transfer-Encoding: base64"
    )
    assert read(report("failed", returned)).message_ids == ("<sent.7@example.org>",)


def test_bounce_in_free_words():
    raw = mail(f"Sorry.\n  550 no such user\n\n{RETURNED}", "In-Reply-To: <sent.8@example.org>", sender=DAEMON)
    assert read(raw) == Bounce(("<sent.7@example.org>", "<sent.8@example.org>"), "550 no such user")


@pytest.mark.parametrize(
    "raw",
    [
        report("delayed"),
        report("delivered"),
        mail(RETURNED, sender=DAEMON, subject="Warning: message delayed 24 hours"),
    ],
)
def test_delay_or_success_is_not_a_bounce(raw):
    assert isinstance(read(raw), Ignored)


def test_bounce_reason_holds_no_password():
    assert "Tr0ub4dor" not in read(mail(f"554 refused: {TYPED}", sender=DAEMON)).reason
