"""A document as a page of the manual. Its words are the judge's own, so nothing is escaped."""

import textwrap

from judge.core.document import (
    Block,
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
    Verbatim,
    Words,
    spans,
)
from judge.core.plain_text import plain
from judge.core.words import paragraphs

_WIDTH = 120


def as_markdown(document: Document) -> str:
    """Its headings stand below the page's own title."""
    return paragraphs(*map(_block, document))


def _block(block: Block) -> str:
    match block:
        case Heading(words, level):
            return f"{'#' * (level + 1)} {plain(words)}"
        case Paragraph(words):
            return _fill(_words(words))
        case Items(items):
            return "\n".join(map(_item, items))
        case Grid(head, rows):
            return "\n".join(f"| {' | '.join(map(_words, row))} |" for row in (head, ("---",) * len(head), *rows))
        case Verbatim(text) | Quotation(text):
            return f"```text\n{text}\n```"
        case Link(label, url):
            return f"[{label}]({url})"
        case Shaped(_, blocks):
            return as_markdown(blocks)
        case Map():
            return ""


def _item(item: Item) -> str:
    return _fill(f"{_words(item.words)} {_words(item.note)}", "- ")


def _words(words: Words) -> str:
    return "".join(
        span.text.replace(span.text.strip(), f"**{span.text.strip()}**") if isinstance(span, Strong) else plain(span)
        for span in spans(words)
    )


def _fill(text: str, first: str = "") -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=first, subsequent_indent=" " * len(first), break_on_hyphens=False)
