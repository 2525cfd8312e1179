"""A document as the HTML part of a mail.

Gmail and Outlook keep little but inline styles on plain elements. No background or body colour is set, so that a
client's dark mode needs no help: tone and the powers' colours are shown by marks and borders, which suit both.
"""

import re
from collections.abc import Callable, Iterator
from html import escape
from typing import NamedTuple, TypeAlias

from judge.core.document import (
    Block,
    Coloured,
    Document,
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
    Words,
    spans,
)

MAX_BYTES = 85_000  # Gmail clips a mail at 102 KB, and quoted-printable adds up to a tenth

ImageSource: TypeAlias = Callable[[Map], str | None]

_GREY, _ORANGE, _GREEN, _RED = "#787878", "#e08a00", "#2f9e44", "#e03131"
_PAGE = (
    '<!DOCTYPE html>\n<html lang="en"><head><meta name="viewport" content="width=device-width,initial-scale=1">\n'
    '<meta name="color-scheme" content="light dark"></head>\n<body style="margin:0">\n'
    '<div style="max-width:680px;padding:4px 12px;font:16px/1.4 Arial,Helvetica,sans-serif;word-wrap:break-word">\n'
    "{}\n</div></body></html>\n"
)
_CUT = "<p><b>The rest is too long to show here. The whole mail is attached as text.</b></p>"
_PARAGRAPH_STYLES = {
    Tone.PLAIN: "",
    Tone.ACTION: f";padding:6px 10px;border-left:5px solid {_ORANGE};font-size:18px",
    Tone.GOOD: f";padding:6px 10px;border-left:5px solid {_GREEN}",
    Tone.BAD: f";padding:6px 10px;border-left:5px solid {_RED}",
    Tone.QUIET: f";color:{_GREY};font-size:14px",
}
_ITEM_MARKS = {Tone.ACTION: (_ORANGE, "&#9658;"), Tone.GOOD: (_GREEN, "&#10003;"), Tone.BAD: (_RED, "&#10007;")}
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


class Page(NamedTuple):
    html: str
    whole: bool


def as_html(document: Document, source: ImageSource) -> Page:
    """`source` gives the address of a map's picture, or None if the mail goes without it."""
    parts: list[str] = []
    room = MAX_BYTES - len(_PAGE) - len(_CUT)
    for block in _visible(document):
        part = _block(block, source).encode("ascii", "xmlcharrefreplace").decode()
        room -= len(part) + 1
        if room < 0:
            return Page(_PAGE.format("\n".join([*parts, _CUT])), whole=False)
        parts.append(part)
    return Page(_PAGE.format("\n".join(parts)), whole=True)


def _visible(document: Document) -> Iterator[Block]:
    for block in document:
        if isinstance(block, Shaped):
            yield from _visible(block.blocks)
        else:
            yield block


def _block(block: Block, source: ImageSource) -> str:
    match block:
        case Heading(words, 1):
            style = f"margin:24px 0 8px;font-size:19px;border-bottom:1px solid {_GREY}"
            return f'<h2 style="{style}">{_words(words)}</h2>'
        case Heading(words):
            return f'<h3 style="margin:14px 0 4px;font-size:16px">{_words(words)}</h3>'
        case Paragraph(words, tone):
            return f'<p style="margin:10px 0{_PARAGRAPH_STYLES[tone]}">{_words(words)}</p>'
        case Items(items):
            return '<ul style="margin:4px 0;padding-left:22px">\n{}</ul>'.format("".join(map(_item, items)))
        case Grid():
            return _grid(block)
        case Verbatim(text):
            style = f"padding:8px;border:1px solid {_GREY};font:14px/1.4 Menlo,Consolas,monospace;white-space:pre-wrap"
            return f'<pre style="margin:10px 0;{style}">{escape(text, quote=False)}</pre>'
        case Quotation(text):
            return '<p style="margin:10px 0">{}</p>'.format(escape(text, quote=False).replace("\n", "<br>\n"))
        case Link(label, url) if url.startswith(("https://", "http://", "mailto:", "webcal://")):
            return f'<p style="margin:10px 0"><a href="{escape(url)}"><b>{escape(label)}</b></a></p>'
        case Map(_, description) if address := source(block):
            image = f'<img src="{escape(address)}" alt="{escape(description)}" style="max-width:100%;height:auto">'
            return f'<p style="margin:10px 0">{image}</p>'
    return ""


def _item(item: Item) -> str:
    words = _words(item.words)
    if item.tone is Tone.QUIET:
        words = f'<span style="color:{_GREY}">{words}</span>'
    elif item.tone in _ITEM_MARKS:
        words = '<b style="color:{}">{}</b> {}'.format(*_ITEM_MARKS[item.tone], words)
    note = f'<br><small style="font-size:14px">{_words(item.note)}</small>' if item.note else ""
    return f"<li>{words}{note}</li>\n"


def _grid(grid: Grid) -> str:
    head = "".join(f'<th align="left" style="border-bottom:1px solid {_GREY}">{escape(h)}</th>' for h in grid.head)
    rows = ("".join(f"<td>{_words(cell)}</td>" for cell in row) for row in grid.rows)
    body = "".join(f'<tr valign="top">{row}</tr>\n' for row in rows)
    style = "margin:8px 0;border-collapse:collapse;font-size:15px"
    return (
        f'<table width="100%" cellpadding="4" style="{style}">\n{f"<tr>{head}</tr>" * any(grid.head)}\n{body}</table>'
    )


def _words(words: Words) -> str:
    return "".join(map(_span, spans(words)))


def _span(span: str | Strong | Coloured) -> str:
    if isinstance(span, str):
        return escape(span, quote=False)
    text = escape(span.text, quote=False)
    if isinstance(span, Strong):
        return f"<b>{text}</b>"
    return f'<span style="color:{span.colour}">&#9632;</span>&nbsp;{text}' if _COLOUR.fullmatch(span.colour) else text
