"""A document as the text of a mail."""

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
    Verbatim,
    Words,
    spans,
)
from judge.core.play import Table
from judge.core.words import paragraphs, tabulate, wrap


def as_text(document: Document) -> str:
    return paragraphs(*map(_block, document))


def plain(words: Words) -> str:
    return "".join(span if isinstance(span, str) else span.text for span in spans(words))


def _block(block: Block) -> str:
    match block:
        case Heading(words, level):
            return plain(words).upper() if level == 1 else f"{plain(words)}:"
        case Paragraph(words):
            return wrap(plain(words))
        case Items(items):
            return "\n".join(map(_item, items))
        case Grid(head, rows):
            return tabulate(Table("", head, tuple(tuple(map(plain, row)) for row in rows)))
        case Verbatim(text) | Quotation(text) | Shaped(text):
            return text
        case Link(label, url):
            return f"{label}:\n{url}"
        case Map():
            return ""


def _item(item: Item) -> str:
    line = wrap(plain(item.words), "  ", "    ")
    return f"{line}\n{wrap(plain(item.note), '    ')}" if item.note else line
