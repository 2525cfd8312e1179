"""A notice cut into posts that fit, and marked up so that its text stays text.

All of the text goes in a code block, where no forum sees markup, mentions or links. The block's own end mark is then
the only thing to disarm. That is done visibly, since a forum may strip invisible characters.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from judge.config.model import Markup
from judge.mail.incoming.characters import clean

_MAX_HEADING = 120
_ROOM = _MAX_HEADING + 60  # for the heading, the part's number and the marks
_VERBATIM_TAG = re.compile(r"\[(?=[\s/]{0,20}(?:code|php|html|noparse|plain)\b)", re.IGNORECASE)
# What no forum takes for markup, a link or a smiley.
_HARMLESS = re.compile(r"(?:[A-Za-z0-9 ,'()-]|[.:](?= |$)|(?<=\d):(?=\d\d\b(?!:)))+")


class Part(NamedTuple):
    heading: str  # harmless as it stands; may be empty
    text: str


def in_parts(subject: str, text: str, limit: int) -> list[Part]:
    """Each is within `limit` once it is marked up. A subject that might be read as markup joins the text."""
    heading = re.sub(r"(?<=[A-Z]):(?=[A-Za-z0-9])", ": ", " ".join(subject.split()))
    if len(heading) > _MAX_HEADING or not _HARMLESS.fullmatch(heading):
        heading, text = "", f"{' '.join(subject.split())}\n\n{text}"
    texts = list(split(disarm(text), limit - _ROOM)) or ["-"]
    if len(texts) == 1:
        return [Part(heading, texts[0])]
    return [Part(f"{heading} ({n} of {len(texts)})".lstrip(), each) for n, each in enumerate(texts, 1)]


def markdown(part: Part) -> str:
    return (f"**{part.heading}**\n" if part.heading else "") + f"```text\n{part.text}\n```"


def bbcode(part: Part) -> str:
    return (f"[b]{part.heading}[/b]\n" if part.heading else "") + f"[code]\n{part.text}\n[/code]"


MARKUPS: dict[Markup, Callable[[Part], str]] = {"bbcode": bbcode, "markdown": markdown}


def typed_text(markdown: str) -> str:
    """What a person has written in a message, without the marks of code blocks. Every line keeps its number."""
    return re.sub(r"(?m)^ *```\w* *$|^ *```|``` *$", "", clean(markdown))


def disarm(text: str) -> str:
    # Invisible characters go first, so that none can hide a mark from us and then be stripped by the forum.
    text = "\n".join("".join(filter(str.isprintable, line)) for line in clean(text).split("\n"))
    text = re.sub("``+", lambda run: "'" * len(run[0]), text)
    return _VERBATIM_TAG.sub("(", text)


def split(text: str, limit: int) -> Iterator[str]:
    """At a blank line if one is near the limit, else between lines; only a line longer than a post is cut."""
    while text := text.lstrip("\n"):
        end = limit
        while (excess := length(text[:end]) - limit) > 0:
            end -= (excess + 1) // 2
        if end < len(text):
            cuts = (text.rfind("\n\n", end // 2, end + 2), text.rfind("\n", 0, end + 1), text.rfind(" ", 1, end + 1))
            end = next((cut for cut in cuts if cut > 0), end)
        if piece := text[:end].rstrip():
            yield piece
        text = text[end:]


def length(text: str) -> int:
    """As JavaScript counts, in which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2
