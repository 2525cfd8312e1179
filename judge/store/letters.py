"""A letter as stored JSON. Every field is named here, so renaming a class changes nothing on disk."""

from datetime import datetime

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
from judge.core.play import Json
from judge.mail.model import Letter, Picture
from judge.store.database import from_json, to_json


def dump_letter(letter: Letter) -> str:
    picture = letter.picture
    return to_json(
        {
            "subject": letter.subject,
            "text": letter.text,
            "answers": letter.answers,
            "references": letter.references,
            "picture": picture and {"edition": picture.edition, "scene": picture.scene, "optional": picture.optional},
            "attachments": letter.attachments,
            "document": _dump_document(letter.document),
            "author": letter.author,
            "deadline": letter.deadline and letter.deadline.isoformat(),
        }
    )


def load_letter(recipient: str, message_id: str, stored: str) -> Letter:
    data = from_json(stored)
    picture = data["picture"]
    return Letter(
        to=recipient,
        subject=data["subject"],
        text=data["text"],
        message_id=message_id,
        answers=data["answers"],
        references=tuple(data["references"]),
        picture=picture and Picture(picture["edition"], picture["scene"], picture["optional"]),
        attachments=tuple((name, text) for name, text in data["attachments"]),
        document=_load_document(data.get("document", [])),
        author=data.get("author", ""),
        deadline=datetime.fromisoformat(data["deadline"]) if data.get("deadline") else None,
    )


def _dump_document(document: Document) -> Json:
    return [_dump_block(block) for block in document]


def _dump_block(block: Block) -> Json:
    match block:
        case Heading(words, level):
            return ["heading", _dump_words(words), level]
        case Paragraph(words, tone):
            return ["paragraph", _dump_words(words), tone.value]
        case Items(items):
            return ["items", [[_dump_words(i.words), _dump_words(i.note), i.tone.value, i.key] for i in items]]
        case Grid(head, rows):
            return ["grid", head, [list(map(_dump_words, row)) for row in rows]]
        case Verbatim(text):
            return ["verbatim", text]
        case Quotation(text):
            return ["quotation", text]
        case Link(label, url):
            return ["link", label, url]
        case Map(scene, description):
            return ["map", scene, description]
        case Shaped(_, blocks):  # its text is in the letter's already
            return ["shaped", _dump_document(blocks)]


def _load_document(data: Json) -> Document:
    return tuple(map(_load_block, data))


def _load_block(data: Json) -> Block:
    match data:
        case ["heading", words, level]:
            return Heading(_load_words(words), level)
        case ["paragraph", words, tone]:
            return Paragraph(_load_words(words), Tone(tone))
        case ["items", items]:
            return Items(
                tuple(Item(_load_words(w), _load_words(note), Tone(tone), key) for w, note, tone, key in items)
            )
        case ["grid", head, rows]:
            return Grid(tuple(head), tuple(tuple(map(_load_words, row)) for row in rows))
        case ["verbatim", text]:
            return Verbatim(text)
        case ["quotation", text]:
            return Quotation(text)
        case ["link", label, url]:
            return Link(label, url)
        case ["map", scene, description]:
            return Map(scene, description)
        case ["shaped", blocks]:
            return Shaped("", _load_document(blocks))
    raise ValueError(f"a stored letter has an unknown block, {data[0]!r}")


def _dump_words(words: Words) -> Json:
    return words if isinstance(words, str) else [_dump_span(span) for span in spans(words)]


def _dump_span(span: str | Strong | Coloured) -> Json:
    if isinstance(span, Coloured):
        return {"text": span.text, "colour": span.colour}
    return {"text": span.text} if isinstance(span, Strong) else span


def _load_words(data: Json) -> Words:
    return data if isinstance(data, str) else tuple(map(_load_span, data))


def _load_span(data: Json) -> str | Strong | Coloured:
    if isinstance(data, str):
        return data
    return Coloured(data["text"], data["colour"]) if "colour" in data else Strong(data["text"])
