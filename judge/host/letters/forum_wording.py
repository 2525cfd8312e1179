"""The judge's sentences speak of mails. To an account on a forum they are messages. People's own words stay."""

import re
from dataclasses import replace

from judge.core.document import Block, Document, Heading, Items, Paragraph, Shaped, Words

# A mail that is written or answered, and not mail as a way of playing or a mail address.
_A_MAIL = re.compile(
    r"\b((?:this|your|a|an earlier|one|any|new|second|last|latest|opening|shorter|own) )"
    r"mail(?=s?\b(?! address| server))"
    r"|\b(the |judge's )mail(?= that|s\b)",
    re.IGNORECASE,
)


def for_forum(document: Document) -> Document:
    return tuple(map(_block, document))


def _block(block: Block) -> Block:
    match block:
        case Heading(words) | Paragraph(words):
            return replace(block, words=_words(words))
        case Items(items):
            return Items(tuple(replace(item, note=_words(item.note)) for item in items))
        case Shaped(text, blocks):
            return Shaped(text, for_forum(blocks))
    return block


def _words(words: Words) -> Words:
    if isinstance(words, tuple):
        return tuple(_reworded(span) if isinstance(span, str) else span for span in words)
    return _reworded(words) if isinstance(words, str) else words


def _reworded(text: str) -> str:
    return _A_MAIL.sub(r"\1\2message", text)
