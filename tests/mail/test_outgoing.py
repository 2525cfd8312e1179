from dataclasses import replace
from datetime import UTC, datetime
from email import message_from_bytes, policy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.core.errors import JudgeError
from judge.mail.model import Letter, Picture
from judge.mail.outgoing import compose

NOW = datetime(2026, 4, 7, 9, 14, tzinfo=UTC)
LETTER = Letter("england@example.net", "alpha - Results", "F Lon - Nth.\n", "<1@example.org>")
PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4


def sent(png=None, **changes):
    picture = png and Picture("edition", "scene")
    raw = compose(replace(LETTER, picture=picture, **changes), "judge@example.org", NOW, [png])
    assert raw.isascii()
    assert all(len(line) <= 998 and b"\n" not in line and b"\r" not in line for line in raw.split(b"\r\n"))
    message = message_from_bytes(raw.replace(b"\r\n", b"\n"), policy=policy.default)
    assert [part.defects for part in message.walk() if part.defects] == []
    return message


def test_plain_letter():
    message = sent()
    assert (message["To"], message["Subject"], message["Message-ID"]) == (LETTER.to, LETTER.subject, LETTER.message_id)
    assert (message["Date"].datetime, message["From"].addresses[0].addr_spec) == (NOW, "judge@example.org")
    assert (message.get_content_type(), message.get_content()) == ("text/plain", LETTER.text)


@pytest.mark.parametrize(("answers", "mark"), [(True, "auto-replied"), (False, "auto-generated")])
def test_robots_are_told_not_to_answer(answers, mark):
    message = sent(answers=answers)
    assert (message["Auto-Submitted"], message["X-Auto-Response-Suppress"]) == (mark, "All")
    assert message["X-Loop"] == "judge@example.org"


def test_threading_headers_stay_intact():
    ids = [f"<{number}{'x' * 90}@example.net>" for number in range(40)]
    raw = compose(replace(LETTER, references=(*ids, "<a>\r\nBcc: x@example.net")), "judge@example.org", NOW)
    message = message_from_bytes(raw)
    assert message["In-Reply-To"] == ids[-1]
    assert message["References"].split() == [ids[0], *ids[-19:]]
    assert message["Bcc"] is None


@pytest.mark.parametrize(
    "subject",
    ["a\r\nBcc: x@example.net", "=?utf-8?q?a=0D=0ABcc:_x@example.net?=", "é\x85\u2028Bcc: x\n\nbody", "é" * 2000],
)
def test_subject_adds_no_header(subject):
    message = sent(subject=subject)
    assert message.keys() == sent().keys()
    assert len(message["Subject"].splitlines()) == 1


@pytest.mark.parametrize(
    "changes",
    [{"to": "a@example.net\r\nBcc: b@example.net"}, {"to": "a@example.net, b@example.net"}, {"message_id": "<a>\n"}],
)
def test_unsafe_recipient_or_id_is_refused(changes):
    with pytest.raises(JudgeError):
        sent(**changes)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("a .=-_é中\t", max_size=90) | st.just("long " * 300), min_size=1), st.sampled_from([None, PNG]))
def test_lines_arrive_as_written(lines, png):
    text = "\n".join(lines) + "\n"
    assert sent(png, text=text).get_body(("plain",)).get_content() == text


def test_map_is_inline_in_a_page_where_text_stays_text():
    message = sent(PNG, text="<script>1 & 2</script>", subject="Été")
    _, plain, _, page, image = message.walk()
    assert (message["Subject"], plain.get_content()) == ("Été", "<script>1 & 2</script>\n")
    assert "&lt;script&gt;1 &amp; 2&lt;/script&gt;" in page.get_content()
    assert f'src="cid:{image["Content-ID"].strip("<>")}"' in page.get_content()
    assert image.get_content() == PNG


@pytest.mark.parametrize("text", ["```text\nx\n```", "[code]\nx\n[/code]"])
def test_forum_post_has_its_map_attached_and_no_page(text):
    kinds = [part.get_content_type() for part in sent(PNG, text=text).walk()]
    assert kinds == ["multipart/mixed", "text/plain", "image/png"]


def test_attachment_has_a_safe_name():
    (attachment,) = sent(PNG, attachments=(('../al"pha\r\n.txt', "Été\n"),)).iter_attachments()
    assert (attachment.get_filename(), attachment.get_content()) == ("al-pha-.txt", "Été\n")


def test_the_token_is_last_of_the_references_where_a_trimming_client_keeps_it():
    token = f"<seat-1-2-{'ab' * 16}@example.org>"
    message = sent(references=("<thread@example.org>", token, "<theirs@example.net>"))
    assert message["References"].split() == ["<thread@example.org>", "<theirs@example.net>", token]
    assert message["In-Reply-To"] == "<theirs@example.net>"


def test_an_internationalised_domain_goes_as_its_a_label():
    assert sent(to="a@bücher.example")["To"] == "a@xn--bcher-kva.example"


@pytest.mark.parametrize("name", ["France (Zoë)", 'x" <boss@example.net>, "y', "a\r\nBcc: x@example.net"])
def test_an_author_changes_only_the_name(name):
    message = sent(author=name)
    (sender,) = message["From"].addresses
    assert (sender.addr_spec, sender.display_name) == ("judge@example.org", " ".join(name.split()))
    assert message.keys() == sent().keys()


def test_an_address_with_accents_is_not_made_an_encoded_word():
    letter = Letter("zoë@example.org", "Hello", "Text.\n", "<1@example.org>")
    assert "\r\nTo: zoë@example.org\r\n".encode() in compose(letter, "judge@example.org", datetime.now(UTC))
