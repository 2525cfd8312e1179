from datetime import UTC, datetime
from email import message_from_bytes, policy

from lxml import html

from judge.core.document import (
    Coloured,
    Grid,
    Heading,
    Item,
    Items,
    Link,
    Map,
    Paragraph,
    Quotation,
    Shaped,
    Strong,
    Tone,
    Verbatim,
)
from judge.core.plain_text import as_text
from judge.mail.html import as_html
from judge.mail.model import Letter, Picture
from judge.mail.outgoing import compose
from judge.store.letters import dump_letter, load_letter

HOSTILE = '"><script>&amp;'
KEPT_BY_GMAIL_AND_OUTLOOK = {"div", "p", "h2", "h3", "ul", "li", "table", "tr", "th", "td", "pre", "a", "img"}
KEPT_BY_GMAIL_AND_OUTLOOK |= {"b", "br", "small", "span"}


def every_block(text):
    return (
        Heading(text),
        Heading((Coloured(text, "#102030"),), 2),
        Paragraph((Strong(text), Coloured(text, text)), Tone.ACTION),
        Items((Item(text, text, Tone.BAD, "PAR"), Item(text, tone=Tone.QUIET))),
        Grid((text,), ((text,),)),
        Verbatim(text),
        Quotation(text),
        Link(text, f"https://example.org/{text}"),
        Map({"focus": 1}, text),
        Shaped("", (Paragraph(text),)),
    )


def letter(document, **more):
    return Letter("a@example.org", "Subject", as_text(document), "<1@example.org>", document=document, **more)


def sent(letter, pngs=()):
    raw = compose(letter, "judge@example.org", datetime(2027, 1, 1, tzinfo=UTC), pngs)
    return message_from_bytes(raw, policy=policy.default)


def test_text_stays_text_in_every_block():
    body = html.fromstring(as_html(every_block(HOSTILE), lambda _: "cid:x").html).body
    assert {element.tag for element in body.iterdescendants()} == KEPT_BY_GMAIL_AND_OUTLOOK
    assert body.text_content().count(HOSTILE) == 13
    assert body.find(".//img").get("alt") == HOSTILE


def test_no_background_is_set_that_a_dark_mode_would_have_to_undo():
    assert "background" not in as_html(every_block("x"), lambda _: "cid:x").html


def test_a_link_runs_no_script():
    assert "javascript" not in as_html((Link("x", "javascript:alert(1)"),), lambda _: None).html


def test_a_stored_letter_comes_back_whole():
    stored = letter(every_block("x"), author="France")
    assert load_letter(stored.to, stored.message_id, dump_letter(stored)) == stored


def test_a_page_that_gmail_would_clip_is_cut_and_the_whole_text_attached():
    long = letter(tuple(Paragraph(f"Line {number} of the café's list.") for number in range(2000)))
    message = sent(long)
    assert len(message.get_body(("html",)).as_bytes()) < 102_000
    (attachment,) = message.iter_attachments()
    assert "Line 1999 of" in attachment.get_content()


def test_each_map_stands_in_its_place_and_one_that_failed_is_left_out():
    document = (Map("near", "Near"), Map("broken", "Broken"), Map("whole", "Whole"))
    message = sent(letter(document, picture=Picture("edition", "whole")), [b"WHOLE", b"NEAR", None])
    pictures = {part["Content-ID"]: part.get_content() for part in message.walk() if part["Content-ID"]}
    shown = html.fromstring(message.get_body(("html",)).get_content()).iterfind(".//img")
    assert [pictures[f"<{each.get('src')[4:]}>"] for each in shown] == [b"NEAR", b"WHOLE"]
