from datetime import UTC, datetime
from email import message_from_bytes

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.mail.incoming import Bounce, Ignored, Refusal
from judge.mail.model import Letter
from judge.mail.outgoing import compose
from tests.mail.incoming.mails import JUDGE, TYPED, mail, multipart, part, read

WHOLE = [
    mail(f"{TYPED}\n\nOn 07/04/2026 09:14, Judge wrote:\n> x", "References: <a@x>", subject="=?utf-8?q?=C3=A9?="),
    mail(f"550 no\nMessage-ID: <a@x>\n{TYPED}", sender="mailer-daemon@example.net"),
    multipart("alternative", part("text/plain; format=flowed", TYPED), part("text/html", "<table><td>a<p>b</table>")),
]
SPLINTERS = st.binary(max_size=4) | st.sampled_from(
    [
        *(b"\r\n", b"\r\n\r\n", b"\r\n--cut\r\n", b'"', b"<", b"<![x", b"</td>", b"&#xD800;", b"&#" + b"9" * 5000),
        *(b"=?utf-7?q?+2AA-?=", b"=?utf-8?b?a?=", b"\xed\xa0\x80", b"\xe2\x80\xa8", b"; name*0*=x''%ff; name*"),
        *(b"; charset=idna", b"; charset=utf-32", b"\r\nContent-Transfer-Encoding: base64\r\n"),
    ]
)


@pytest.mark.slow
@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(WHOLE), st.lists(st.tuples(st.integers(0, 400), st.integers(0, 9), SPLINTERS), max_size=6))
def test_damaged_mail_gives_single_lines_that_can_be_stored_and_answered(raw, damage):
    for place, lost, splinter in damage:
        raw = raw[:place] + splinter + raw[place + lost :]
    incoming = read(raw)
    if isinstance(incoming, Bounce | Ignored | Refusal):
        assert len(incoming.reason.encode().splitlines()) <= 1
        return
    texts = [incoming.subject, *incoming.quoted, *incoming.remarks, *(line.text for line in incoming.lines)]
    assert all(len(text.encode().decode().splitlines()) <= 1 for text in texts)
    letter = Letter(incoming.sender, incoming.subject, "\n".join(texts), "<1@x>", True, incoming.references)
    assert message_from_bytes(compose(letter, JUDGE, datetime.now(UTC))).defects == []
