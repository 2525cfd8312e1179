import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from judge.config import Forum
from judge.forums import as_mail
from judge.forums.formatting import bbcode, in_parts, markdown
from judge.mail.model import Letter

PIECES = [
    *("`", "```", "\n```\n", "~~~", "`\u200b`\u200b`", "[/code]", "[/CODE ]", "[/co\u200bde]", "[code=php]", "[/b]"),
    *(
        "<script>",
        "@everyone",
        "<!channel>",
        "https://example.org",
        "www.example.org",
        "![x](y)",
        "**",
        ":D",
        ":smile:",
    ),
    *("\n", "\r", " ", "a", "😀", "\\"),
]
PRESS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(PRESS, PRESS)
def test_subject_and_text_stay_text(subject, text):
    (part,) = in_parts(subject, text, 2000)
    assert not re.search(r"[@<\[`*\\/]|\.\w|:\w", part.heading)
    blocks = [token.type for token in MarkdownIt().parse(markdown(part))]
    assert blocks == [*(["paragraph_open", "inline", "paragraph_close"] if part.heading else []), "fence"]
    assert markdown(part).count("```") == 2  # Discord ends a block in the middle of a line too
    assert re.findall(r"(?i)\[/?code", bbcode(part).replace("\u200b", "")) == ["[code", "[/code"]


def test_usual_notice_has_a_heading():
    (part,) = in_parts("JUDG:alpha - S1901M Results", "France: A Par - Bur. [*bounce*]\n", 2000)
    assert markdown(part) == "**JUDG: alpha - S1901M Results**\n```text\nFrance: A Par - Bur. [*bounce*]\n```"
    assert bbcode(part) == "[b]JUDG: alpha - S1901M Results[/b]\n[code]\nFrance: A Par - Bur. [*bounce*]\n[/code]"


def test_long_notice_is_cut_between_lines():
    lines = [f"  Order number {number} 😀😀😀" for number in range(500)]
    parts = in_parts("x" * 120, "\n".join(lines), 2000)
    assert [line for part in parts for line in part.text.split("\n")] == lines
    assert parts[1].heading.endswith(f"(2 of {len(parts)})")
    assert all(1800 < len(markdown(part).encode("utf-16-le")) // 2 <= 2000 for part in parts[:-1])


def test_cut_prefers_a_blank_line():
    power = "\n".join(["A Par - Bur"] * 50)
    assert {part.text.count("Par") % 50 for part in in_parts("s", "\n\n".join([power] * 9), 2000)} == {0}


@pytest.mark.parametrize("line", ["😀" * 5000, "x" * 5000, "word " * 1000])
def test_line_longer_than_a_post_loses_nothing(line):
    parts = in_parts("s", line, 2000)
    assert "".join(part.text for part in parts).replace(" ", "") == line.replace(" ", "")
    assert max(len(markdown(part).encode("utf-16-le")) // 2 for part in parts) <= 2000


def test_mail_kinds_become_letters():
    forums = {"club": Forum("mail", "bbcode", address="in@example.net"), "chat": Forum("discord")}
    letter = Letter("host@example.net", "Results", "x", "<1@example.org>")
    pasted, posted = as_mail("markdown", letter, forums), as_mail("club", letter, forums)
    assert (pasted.to, pasted.text) == ("host@example.net", "**Results**\n```text\nx\n```")
    assert (posted.to, posted.text) == ("in@example.net", "[b]Results[/b]\n[code]\nx\n[/code]")
    assert as_mail("chat", letter, forums) is as_mail("gone", letter, forums) is None
