import pytest

from judge.mail.incoming import Ignored, read_envelope, read_mail
from tests.mail.incoming.mails import JUDGE, ORDERS, TYPED, mail, read, written

PLAIN = mail(TYPED, "Message-ID: <1@example.net>", "Date: Tue, 7 Apr 2026 09:14:00 +0200")


@pytest.mark.parametrize(
    "sender",
    [
        "England@Example.NET",
        "england@example.net (The King)",
        "King, The <england@example.net>",
        '"King <france@example.net>" <england@example.net>',
        "=?utf-8?q?=3Cfrance=40example.net=3E?= <england@example.net>",
        ".Æthelred\r\n < england@example.net >",
    ],
)
def test_sender(sender):
    assert read(mail(TYPED, sender=sender)).sender == "england@example.net"


@pytest.mark.parametrize("sender", ["", "england@", "<>", "a@example.net, b@example.net", "<a b@example.net>"])
def test_mail_with_nobody_to_answer_is_ignored(sender):
    assert read(mail(TYPED, sender=sender)) == Ignored("no address to answer")


@pytest.mark.parametrize("sender", ["England", "a@example.org <b@example.net>", 'The "King <b@x>', "(" * 2000])
def test_return_path_stands_in_for_an_unusable_from(sender):
    assert read(mail(TYPED, "Return-Path: <england@example.net>", sender=sender)).sender == "england@example.net"


@pytest.mark.parametrize(
    ("subject", "meant"),
    [
        ("=?UTF-8?B?w6l0w6k?=\r\n =?iso-8859-1?Q?_=E0_Rome?= 1901", "été à Rome 1901"),
        ("=?utf-8?q?a=0D=0ABcc:_x@example.net?=", "a Bcc: x@example.net"),
    ],
)
def test_subject_is_one_decoded_line(subject, meant):
    assert read(mail(TYPED, subject=subject)).subject == meant


def test_references_end_with_the_mail_answered():
    raw = mail(TYPED, "References: <a@x>\r\n\t<c@x>,<b@x> <> junk", "In-Reply-To: <c@x> (the judge's mail)")
    assert read(raw).references == ("<a@x>", "<b@x>", "<c@x>")


def test_long_thread_keeps_its_first_and_latest_references():
    references = read(mail(TYPED, "References: " + "\r\n ".join(f"<{n}@example.org>" for n in range(900)))).references
    assert (len(references), references[0], references[-1]) == (50, "<0@example.org>", "<899@example.org>")


@pytest.mark.parametrize(
    "raw",
    [
        PLAIN.replace(b"\r\n", b"\n"),
        PLAIN.replace(b"\r\n", b"\r"),
        PLAIN.replace(b"\r\n", b"\r\r\n"),
        b"\xef\xbb\xbf" + PLAIN,
        b"\r\n" + PLAIN + b"\r\n\r\n",
        b"From england@example.net Tue Apr  7 09:14:00 2026\n" + PLAIN,
        b"Received: from a\r\n\tby b\r\nX-Spam-Score: 0\r\n" + PLAIN,
        PLAIN.replace(b"\r\n\r\n", b"\r\n"),
    ],
)
def test_another_delivery_of_a_mail_reads_the_same(raw):
    assert read_mail(raw, JUDGE) == read_mail(PLAIN, JUDGE)
    assert written(raw) == ORDERS


@pytest.mark.parametrize(
    ("old", "new"), [(b"Nth", b"Eng"), (b"<1@", b"<2@"), (b"09:14", b"09:15"), (b"england@", b"e@")]
)
def test_different_mails_have_different_fingerprints(old, new):
    assert read_mail(PLAIN.replace(old, new), JUDGE).fingerprint != read_mail(PLAIN, JUDGE).fingerprint


def test_mail_with_no_id_and_no_date_is_not_identified():
    assert read_mail(PLAIN, JUDGE).identified
    assert not read_mail(mail(TYPED, "Message-ID: <>"), JUDGE).identified


def test_envelope_alone_matches_the_whole_reading():
    envelope = read_envelope(PLAIN, JUDGE)
    assert envelope.fingerprint == read_mail(PLAIN, JUDGE).fingerprint
    assert (envelope.mail.message_id, envelope.mail.lines) == ("<1@example.net>", ())
