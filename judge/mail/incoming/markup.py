"""HTML mail as the plain text that its writer saw, with "> " before each quoted line."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from judge.mail.incoming import limits

_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figure|footer|form|h[1-6]|header"
    "|hr|li|main|nav|[ou]l|p|pre|section|table|tr"
)
_UNSEEN = ("script", "style", "template", "title", "xml")
_QUOTE = re.compile(r"yahoo_quoted|moz-forward-container|zmail_extra\b|mailmaster-quote|type=cite")
_LEFT_BORDER = re.compile(r"border-left:([^;]*)")
_NO_BORDER = re.compile(r"border(?:-style)?: ?(?:medium )?none")  # how most editors' indent button uses blockquote
_START_OF_OLD_MAIL = re.compile(r"divrplyfwdmsg|outlookmessageheader|stopspelling|reference-message-container")
_HIDDEN = re.compile(r"display: ?none|visibility: ?hidden")
_KEEPS_BREAKS = re.compile(r"white-space(?:-collapse)?: ?(?:pre|break-spaces)")
_NO_MARGIN = re.compile(r"class=(?:x_)?mso|margin(?:-bottom)?: ?0")
_FONT = re.compile(r"(?:font-family:|face=)\W*(\w+)")
_WHITE_SPACE = re.compile(r"[ \t\n\r\f]+")
# Word turns typed arrows and smileys into letters of the font Wingdings. Whatever else stands in it is an ornament.
_WINGDINGS = dict(zip("àèðßçïóJKL", "→→→←←←↔🙂😐🙁", strict=True))


class Rendered(NamedTuple):
    text: str
    has_struck_text: bool
    indented: list[str]  # lines that are marked as quoted for a bare <blockquote>, which an indent button makes too


class _Looks(NamedTuple):
    """Of an open element, which passes them on to what it holds."""

    quoted: bool = False
    indented: bool = False
    hidden: bool = False
    struck: bool = False
    keeps_breaks: bool = False
    wingdings: bool = False
    in_table: bool = False
    spaced: bool = False  # a blank line follows it


def render(source: str) -> Rendered:
    """Raises `OverLimit`."""
    from lxml.etree import HTMLParser  # slow to import

    page: Any = _Page()  # the stubs want every hook that a target may have
    parser = HTMLParser(target=page, huge_tree=True)
    parser.feed(source.encode(errors="ignore").decode())  # it raises on half a character
    return cast(Rendered, parser.close())


class _Page:
    """lxml calls `start` and `end` for each element, `data` for each text, and then `close`."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._indented: list[str] = []
        self._has_struck_text = False
        self._words: list[str] = []
        self._line_is_quoted = self._line_is_indented = False
        self._in_old_mail = False
        self._stack = [_Looks()]
        # A row of cells is one line, but a cell of several lines keeps them: a break waits until more text follows.
        self._break_waits = False
        self._cell_is_empty = False

    def start(self, tag: str, attrib: Mapping[str, str]) -> None:
        limits.check(len(self._stack), limits.MAX_TAG_NESTING, "levels of HTML tags", limits.AS_PLAIN_TEXT)
        outer = self._stack[-1]
        attributes = ";".join(f"{name}={value}" for name, value in attrib.items())[:2000].lower()
        if tag == "br" and not outer.hidden:
            self._break(blank=True)
        elif tag in ("td", "th"):
            self._words.append(" ")
            self._break_waits, self._cell_is_empty = False, True
        else:
            self._end_block(tag)
        self._in_old_mail |= bool(_START_OF_OLD_MAIL.search(attributes))
        self._stack.append(_looks(tag, attributes, outer))

    def end(self, tag: str) -> None:
        looks = self._stack.pop()
        self._end_block(tag)
        if looks.spaced and not looks.in_table and self._lines and self._lines[-1].strip("> \xa0"):
            self._end_line(blank=True)

    def data(self, data: str) -> None:
        looks = self._stack[-1]
        if looks.hidden:
            return
        if looks.wingdings and len(data) < 100:  # more is no symbol
            data = re.sub(r"\S", lambda glyph: _WINGDINGS.get(chr(ord(glyph[0]) & 0xFF), "•"), data)
        if looks.struck:
            self._has_struck_text |= not (data.isspace() or looks.quoted or self._in_old_mail)
        elif looks.keeps_breaks:
            limits.check(len(self._lines) + data.count("\n"), limits.MAX_TEXT_LINES, "lines")
            for number, line in enumerate(data.replace(" ", "\xa0").split("\n")):
                if number:
                    self._end_line(blank=True)
                self._add(line)
        else:
            self._add(data)

    def close(self) -> Rendered:
        self._end_line()
        return Rendered("\n".join(self._lines), self._has_struck_text, self._indented)

    def _add(self, text: str) -> None:
        if text.strip():
            if self._break_waits:
                self._end_line()
            self._cell_is_empty = False
            self._line_is_quoted |= self._stack[-1].quoted or self._in_old_mail
            self._line_is_indented |= self._stack[-1].indented
        self._words.append(text)

    def _end_block(self, tag: str) -> None:
        if tag in ("tr", "table", "blockquote", "hr"):
            self._end_line()
        elif _BLOCK.fullmatch(tag):
            self._break(blank=False)

    def _break(self, *, blank: bool) -> None:
        if not self._stack[-1].in_table or (blank and self._break_waits):
            self._end_line(blank=blank)
        elif not self._cell_is_empty:
            self._break_waits = True

    def _end_line(self, *, blank: bool = False) -> None:
        line = _WHITE_SPACE.sub(" ", "".join(self._words)).lstrip(" ")
        quoted = self._line_is_quoted if line.strip() else self._stack[-1].quoted or self._in_old_mail
        if self._line_is_indented and not quoted:
            self._indented.append(line)
        if line or blank:
            self._lines.append(f"> {line}" if quoted or self._line_is_indented else line)
        self._words, self._break_waits = [], False
        self._line_is_quoted = self._line_is_indented = False


def _looks(tag: str, attributes: str, outer: _Looks) -> _Looks:
    font = _FONT.search(attributes)
    return _Looks(
        quoted=outer.quoted or _is_quote(tag, attributes),
        indented=outer.indented or (tag == "blockquote" and not _NO_BORDER.search(attributes)),
        hidden=outer.hidden or tag in _UNSEEN or bool(_HIDDEN.search(attributes)),
        struck=outer.struck or tag in ("s", "strike", "del") or "line-through" in attributes,
        keeps_breaks=outer.keeps_breaks or tag == "pre" or bool(_KEEPS_BREAKS.search(attributes)),
        wingdings=font[1] == "wingdings" if font else outer.wingdings,
        in_table=outer.in_table or tag in ("td", "th"),
        spaced=tag == "p" and not _NO_MARGIN.search(attributes),
    )


def _is_quote(tag: str, attributes: str) -> bool:
    # Gmail's div.gmail_quote is not one: replies between the quoted passages stand inside it.
    if tag in ("blockquote", "div") and (_QUOTE.search(attributes) or _has_bar(attributes)):
        return True
    return tag == "blockquote" and "quote" in attributes


def _has_bar(attributes: str) -> bool:
    """Whether a line is drawn down the left side. Pasted text often names a left border that cannot be seen."""
    border = _LEFT_BORDER.search(attributes)
    words = border[1].split() if border else []
    return bool({"solid", "dotted", "dashed", "double"} & set(words)) and not {"0", "0px", "0pt"} & set(words)
