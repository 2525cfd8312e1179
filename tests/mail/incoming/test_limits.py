import pytest

from judge.mail.incoming import HEAD_BYTES, MAX_BYTES, Ignored, Refusal, limits, read_mail, refuse_oversize
from judge.resources import CONF
from tests.mail.incoming.mails import JUDGE, ORDERS, TYPED, mail, multipart, part, parts, read, written


def nested(depth):
    text = part("text/plain", TYPED)
    for level in range(depth - 1):
        text = part(f"multipart/mixed; boundary=b{level}", parts(text, boundary=f"b{level}"))
    return multipart("mixed", text)


SHAPES = {
    "levels of parts": (nested, limits.MAX_NESTING),
    "parts": (lambda n: multipart("mixed", *[part("text/plain", "x")] * n), limits.MAX_PARTS),
    "HTML tags": (lambda n: mail("<wbr/>" * n, kind="text/html"), limits.MAX_TAGS),
    "levels of HTML": (lambda n: mail("<b>" * (n - 2), kind="text/html"), limits.MAX_TAG_NESTING),
    "lines, counting its attachments": (lambda n: mail("\n" * (n - 5), kind="image/png"), limits.MAX_RAW_LINES),
    "lines of your own": (lambda n: mail("x\n" * n), limits.MAX_LINES),
    "lines, counting": (lambda n: mail(">\n" * n), limits.MAX_TEXT_LINES),
    "characters in line 2": (lambda n: mail("\n" + "x" * n), limits.MAX_LINE_LENGTH),
    "characters of your own": (
        lambda n: mail(("x" * 1000 + "\n") * (n // 1000) + "x" * (n % 1000)),
        limits.MAX_CHARACTERS,
    ),
    "characters, counting": (lambda n: mail(">" + "x" * (n - 1)), limits.MAX_TEXT_CHARACTERS),
}


@pytest.mark.slow
@pytest.mark.parametrize("things", SHAPES)
def test_mail_is_read_up_to_each_limit_and_refused_past_it(things):
    make, limit = SHAPES[things]
    assert not isinstance(read(make(limit)), Refusal)
    refusal = read(make(limit + 1))
    assert f"more than {limit:,} {things}" in refusal.reason
    assert (refusal.mail.sender, refusal.mail.lines) == ("england@example.net", ())


def test_every_limit_is_in_the_manual():
    manual = (CONF.parent / "docs" / "mail.md").read_text()
    assert [name for name in dir(limits) if name.startswith("MAX") and f"{getattr(limits, name):,}" not in manual] == []


def test_very_deep_nesting_is_refused():
    assert isinstance(read(nested(1500)), Refusal)
    assert written(nested(5)) == ORDERS


def test_oversize_mail_is_refused_alike_from_its_header_and_whole():
    raw = mail(b"x" * MAX_BYTES, "Message-ID: <big@example.net>")
    whole = read_mail(raw, JUDGE)
    assert "more than 10,000,000 bytes" in whole.mail.reason
    assert whole.mail.mail.message_id == "<big@example.net>"
    assert refuse_oversize(raw[:HEAD_BYTES], len(raw), JUDGE) == whole
    assert refuse_oversize(raw.partition(b"\r\n\r\n")[0], len(raw), JUDGE) == whole


def test_oversize_robot_is_not_answered():
    assert isinstance(refuse_oversize(mail("", "Precedence: bulk"), MAX_BYTES + 1, JUDGE).mail, Ignored)


@pytest.mark.slow
@pytest.mark.parametrize(
    "raw",
    [mail("\u0301\u0323" * 400_000), mail("<b>" + "&a" * 4_000_000, kind="text/html"), mail("From: x\n" * 49_000)],
    ids=["accents", "entities", "labels"],
)
def test_shapes_that_are_slow_to_read_are_refused(raw):
    assert isinstance(read(raw), Refusal)
