"""Finding the text of a mail among its parts."""

import re
from dataclasses import dataclass, field, replace

from judge.core.play import Line
from judge.core.words import join
from judge.mail.incoming import limits, phrases
from judge.mail.incoming.characters import clean, to_text, unify_breaks
from judge.mail.incoming.markup import render
from judge.mail.incoming.parts import Part
from judge.mail.incoming.plain import unflow, unwrap_pgp
from judge.mail.incoming.quotes import Text, separate
from judge.mail.model import Incoming
from judge.mail.secrets import redact

_MAX_QUOTED_LINES = 2000  # of those handed to the host, which only looks for misplaced orders
_MAX_QUOTED_LENGTH = 1000
_NOT_CONTENT = re.compile(r"signature|pgp-keys|vcard|rfc822-headers")
_ENCRYPTED = re.compile(r"multipart/encrypted|pkcs7-mime")
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_HTML_START = re.compile(r"\s*<(?:!doctype html|html|body|div)\b", re.IGNORECASE)


@dataclass(slots=True)
class _Found:
    """The texts of a mail by where they stood, with quotes still in them."""

    body: list[str] = field(default_factory=list)
    plain_twin: list[str] = field(default_factory=list)  # the plain form of an HTML body
    indented: list[str] = field(default_factory=list)  # lines of the HTML that may or may not be quoted
    files: list[tuple[str, str]] = field(default_factory=list)
    enclosed: list[str] = field(default_factory=list)  # mails attached to this one
    unread: list[str] = field(default_factory=list)  # file names
    remarks: list[str] = field(default_factory=list)

    def add(self, other: "_Found") -> None:
        self.body += other.body
        self.plain_twin += other.plain_twin
        self.indented += other.indented
        self.files += other.files
        self.enclosed += other.enclosed
        self.unread += other.unread
        self.remarks += other.remarks


def with_body(heading: Incoming, mail: Part, own_address: str) -> Incoming:
    """Raises `OverLimit`."""
    found = _Walk().read(mail)
    text = _body_text(found, own_address, heading.subject)
    if text.copy_from:
        found.remarks.append(
            f"From line {text.copy_from} on, your mail looks like a copy of another, so it was not read."
        )
    if text.spilt:
        numbers = join(map(str, text.spilt[:10]))
        found.remarks.append(
            f"Not read, as the end of the quoted line above it: line {numbers}. If you typed it, send it again with a "
            "blank line before it."
        )
    forwards = text.forwards or phrases.FORWARD_PREFIX.match(heading.subject.lower())
    for name, content in found.files:
        if forwards:  # the file came with somebody else's mail
            found.enclosed.append(content)
            continue
        attached = separate(content, own_address, heading.subject)
        offset = text.own[-1].number if text.own else 0
        text.own += [Line(offset + number, line) for number, line in attached.own]
        text.quoted += attached.quoted
        if attached.own:
            found.remarks.append(f"The attached file {_shown(name)} was read as the end of your mail.")
    if found.enclosed:
        text.quoted += "\n".join(found.enclosed).split("\n")
        found.remarks.append("What you forwarded counts as a quote, so nothing in it was done.")
    if found.unread:
        names = join(_shown(name) for name in found.unread[:5])
        found.remarks.append(f"Not read: {names}. The judge reads the mail itself and attached .txt files.")
    _check_own_text(text.own)
    quoted = text.quoted[:_MAX_QUOTED_LINES] if any(text.quoted) else []
    return replace(
        heading,
        lines=tuple(text.own),
        quoted=tuple(line[:_MAX_QUOTED_LENGTH] for line in quoted),
        remarks=tuple(dict.fromkeys(found.remarks)),
    )


def _body_text(found: _Found, own_address: str, subject: str) -> Text:
    """Where the HTML leaves in doubt whether a line is quoted, the plain form decides."""
    lines = "\n".join(found.body).split("\n")
    if not found.plain_twin:
        return separate("\n".join(lines), own_address, subject)
    twin = separate("\n".join(found.plain_twin), own_address, subject)
    written, quoted = {_letters(line.text) for line in twin.own}, set(map(_letters, twin.quoted))
    if only_indented := {_letters(clean(line)) for line in found.indented} & written - quoted:
        lines = [line.removeprefix("> ") if _letters(line) in only_indented else line for line in lines]
    text = separate("\n".join(lines), own_address, subject)
    if unmarked := quoted - written - set(map(_letters, text.quoted)) - {""}:
        text.quoted += [line.text for line in text.own if _letters(line.text) in unmarked]
        text.own = [line for line in text.own if _letters(line.text) not in unmarked]
    return text


def _letters(line: str) -> str:
    return re.sub(r"\W+", "", line)


def _check_own_text(lines: list[Line]) -> None:
    limits.check(len(lines), limits.MAX_LINES, "lines of your own")
    limits.check(sum(len(line.text) for line in lines), limits.MAX_CHARACTERS, "characters of your own")
    for number, text in lines:
        if len(text) > limits.MAX_LINE_LENGTH:
            limits.check(len(text), limits.MAX_LINE_LENGTH, f"characters in line {number}", "Please break it up.")


def _shown(file_name: str) -> str:
    return f'"{redact(file_name)[:60]}"'


class _Walk:
    """One pass over a mail's parts, within the limits."""

    def __init__(self) -> None:
        self._characters = self._lines = self._tags = 0

    def read(self, part: Part) -> _Found:
        kind, name = part.get_content_type(), part.file_name
        is_attachment = part.get_content_disposition() == "attachment"
        if _ENCRYPTED.search(kind):
            return _Found(remarks=["The judge cannot open encrypted or sealed mail. Please send it as plain text."])
        if kind.startswith("multipart/"):
            return self._multipart(part)
        if part.children:
            inner = self._multipart(part)
            return _Found(enclosed=[*inner.body, *(content for _, content in inner.files)] or [""])
        if _NOT_CONTENT.search(kind) or name.lower().endswith((".asc", ".sig", ".vcf")):
            return _Found()
        is_text = kind in ("text/plain", "text/html", "text/markdown")
        # Exchange turns the text below an inline picture into files called ATT00001.txt and ATT00002.htm.
        if is_text and (not (name or is_attachment) or re.match(r"ATT\d+\.", name) or not part.depth):
            return self._text(part)
        if _is_text_file(part):
            return _Found(files=[(name or "without a name", "\n".join(self._text(part).body))])
        is_decoration = kind.startswith("image/") and not is_attachment and part.depth > 0
        return _Found() if is_decoration else _Found(unread=[name or kind])

    def _multipart(self, part: Part) -> _Found:
        children = [self.read(child) for child in part.children]
        if not children:
            return self._text(part)
        if part.get_content_type() == "multipart/alternative":
            return _best(children)
        found = _Found()
        for each in children:
            found.add(each)
        return found

    def _text(self, part: Part) -> _Found:
        text, page = to_text(part.content, part.get_content_charset("")), None
        if (part.get_content_type() == "text/html" and "<" in text) or _HTML_START.match(text):
            self._tags += text.count("<") + text.count("&")
            limits.check(self._tags, limits.MAX_TAGS, "HTML tags and entities", limits.AS_PLAIN_TEXT)
            page = render(text)
            text = page.text
        self._characters += len(text)
        limits.check(self._characters, limits.MAX_TEXT_CHARACTERS, "characters, counting what it quotes")
        text = unify_breaks(text)
        self._lines += text.count("\n")
        limits.check(self._lines, limits.MAX_TEXT_LINES, "lines, counting what it quotes")
        if part.parameter("format") == "flowed":
            text = unflow(text, delete_space=part.parameter("delsp") == "yes")
        text = unwrap_pgp(clean(text))
        remarks = ["Text that you struck through was not read."] if page and page.has_struck_text else []
        if "-----BEGIN PGP MESSAGE-----" in text:
            remarks.append("The judge cannot open encrypted text. Please send it as plain text.")
        return _Found(body=[text], indented=page.indented if page else [], remarks=remarks)


def _is_text_file(part: Part) -> bool:
    """A client that does not know a file's ending calls it application/octet-stream, whatever it holds."""
    name = part.file_name.lower()
    if part.get_content_type() in ("text/plain", "text/markdown") or name.endswith((".txt", ".text", ".md", ".ord")):
        return True
    if part.get_content_type() != "application/octet-stream" or not name or "." in name:
        return False
    return not _BINARY.search(to_text(part.content[:4000]))


def _best(forms: list[_Found]) -> _Found:
    """The last form with any text, as RFC 2046 asks.

    That is usually HTML, which is what the sender saw. The plain form that clients derive from it may have long lines
    broken, lines run together, or quotes unmarked.
    """
    readable = [form for form in forms if any(text.strip() for text in form.body)]
    if not readable:
        return forms[-1]
    if len(readable) > 1:
        readable[-1].plain_twin = readable[0].body
    return readable[-1]
