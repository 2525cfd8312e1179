"""HTML mail as the plain text that its writer saw, with "> " before each quoted line.

Tags are found by one pattern that never backtracks. `html.parser` takes quadratic time on unclosed tags, and raises on
some of Word's declarations.
"""

import html
import re
from typing import NamedTuple

from judge.mail.incoming import limits

_TOKEN = re.compile(
    r"""<(?:!--.*?(?:-->|\Z)
      | (?P<raw>style|script|title)\b(?![^<>]{0,200}/>).*?(?:</(?P=raw)\s*+>|\Z)
      | (?P<closing>/)?(?P<tag>[a-z][^\s/>]*+)(?P<attributes>(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+)>?
      | [!?/][^>]*+>?)""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figure|footer|form|h[1-6]|header"
    "|li|main|nav|[ou]l|p|pre|section|table|tr"
)
_VOID = frozenset(("area", "base", "br", "col", "hr", "img", "input", "link", "meta", "wbr"))
_QUOTE = re.compile(r"yahoo_quoted|moz-forward-container|zmail_extra\b|mailmaster-quote|type=.?cite")
_LEFT_BORDER = re.compile(r"""border-left:([^;"'>]*)""")
_INDENT_ONLY = re.compile(r"border(?:-style)?: ?(?:medium )?none")  # how the editors' indent button uses blockquote
_START_OF_OLD_MAIL = re.compile(r"divrplyfwdmsg|outlookmessageheader|stopspelling|reference-message-container")
_HIDDEN = re.compile(r"display: ?none|visibility: ?hidden")
_KEEPS_BREAKS = re.compile(r"white-space(?:-collapse)?: ?(?:pre|break-spaces)")
_NO_MARGIN = re.compile(r"class=.?(?:x_)?mso|margin(?:-bottom)?: ?0")
_WHITE_SPACE = re.compile(r"[ \t\n\r\f]+")
_LONG_NUMBER = re.compile(r"&#[0-9]{20,}")  # int() refuses a very long one


class Rendered(NamedTuple):
    text: str
    has_struck_text: bool


class _Element(NamedTuple):
    """An open element, with the looks that it passes on to what it holds."""

    tag: str = ""
    quoted: bool = False
    hidden: bool = False
    struck: bool = False
    keeps_breaks: bool = False
    spaced: bool = False  # a blank line follows it


def render(source: str) -> Rendered:
    page, position = _Page(), 0
    for token in _TOKEN.finditer(source):
        page.write(source[position : token.start()])
        position = token.end()
        if token["closing"]:
            page.close(token["tag"].lower())
        elif token["tag"]:
            page.open(token["tag"].lower(), token["attributes"][:2000].lower())
    page.write(source[position:])
    page.end_line()
    return Rendered("\n".join(page.lines), page.has_struck_text)


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.has_struck_text = False
        self._words: list[str] = []
        self._line_is_quoted = False
        self._in_old_mail = False
        self._stack = [_Element()]
        self._open: dict[str, list[_Element]] = {}  # the stack again, by tag
        # A row of cells is one line, but a cell of several lines keeps them: a break waits until more text follows.
        self._break_waits = False
        self._cell_is_empty = False

    def open(self, tag: str, attributes: str) -> None:
        outer = self._stack[-1]
        if tag in _VOID:
            if tag == "br" and not outer.hidden:
                self._break(blank=True)
            elif tag == "hr":
                self.end_line()
            self._in_old_mail |= "stopspelling" in attributes
            return
        if tag in ("p", "li", "td", "th", "tr") and outer.tag == tag:
            self.close(tag)
            outer = self._stack[-1]
        if tag in ("td", "th"):
            self._words.append(" ")
            self._break_waits, self._cell_is_empty = False, True
        elif _BLOCK.fullmatch(tag):
            self._end_block(tag)
        self._in_old_mail |= bool(_START_OF_OLD_MAIL.search(attributes))
        self._stack.append(
            _Element(
                tag,
                quoted=outer.quoted or _is_quote(tag, attributes),
                hidden=outer.hidden or tag in ("xml", "template") or bool(_HIDDEN.search(attributes)),
                struck=outer.struck or tag in ("s", "strike", "del") or "line-through" in attributes,
                keeps_breaks=outer.keeps_breaks or tag == "pre" or bool(_KEEPS_BREAKS.search(attributes)),
                spaced=tag == "p" and not _NO_MARGIN.search(attributes),
            )
        )
        self._open.setdefault(tag, []).append(self._stack[-1])

    def close(self, tag: str) -> None:
        if tag == "br":
            self._break(blank=True)
        if not self._open.get(tag):
            return
        if self._stack[-1].quoted and not self._open[tag][-1].quoted and (tag == "p" or not _BLOCK.fullmatch(tag)):
            return  # as in a browser, a misplaced </b> does not end a quote
        while self._open[tag]:
            element = self._stack.pop()
            self._open[element.tag].pop()
            if _BLOCK.fullmatch(element.tag):
                self._end_block(element.tag)
            if element.spaced and not self._in_table and self.lines and self.lines[-1].strip("> \xa0"):
                self.end_line(blank=True)
            if element.tag == tag:
                break

    def write(self, source: str) -> None:
        element = self._stack[-1]
        if not source or element.hidden:
            return
        text = html.unescape(_LONG_NUMBER.sub("", source))
        if element.struck:
            self.has_struck_text |= not (text.isspace() or element.quoted or self._in_old_mail)
        elif element.keeps_breaks:
            limits.check(len(self.lines) + text.count("\n"), limits.MAX_TEXT_LINES, "lines")
            for number, line in enumerate(text.replace(" ", "\xa0").split("\n")):
                if number:
                    self.end_line(blank=True)
                self._add(line)
        else:
            self._add(_WHITE_SPACE.sub(" ", text))

    def _add(self, text: str) -> None:
        if text.strip():
            if self._break_waits:
                self.end_line()
            self._cell_is_empty = False
            self._line_is_quoted |= self._stack[-1].quoted or self._in_old_mail
        self._words.append(text)

    @property
    def _in_table(self) -> bool:
        return bool(self._open.get("td") or self._open.get("th"))

    def _end_block(self, tag: str) -> None:
        if tag in ("tr", "table", "blockquote"):
            self.end_line()
        else:
            self._break(blank=False)

    def _break(self, *, blank: bool) -> None:
        if not self._in_table or (blank and self._break_waits):
            self.end_line(blank=blank)
        elif not self._cell_is_empty:
            self._break_waits = True

    def end_line(self, *, blank: bool = False) -> None:
        line = _WHITE_SPACE.sub(" ", "".join(self._words)).lstrip(" ")
        quoted = self._line_is_quoted if line.strip() else self._stack[-1].quoted or self._in_old_mail
        if line or blank:
            self.lines.append(f"> {line}" if quoted else line)
        self._words, self._line_is_quoted, self._break_waits = [], False, False


def _has_bar(attributes: str) -> bool:
    """Whether a line is drawn down the left side. Pasted text often names a left border that cannot be seen."""
    border = _LEFT_BORDER.search(attributes)
    words = border[1].split() if border else []
    return bool({"solid", "dotted", "dashed", "double"} & set(words)) and not {"0", "0px", "0pt"} & set(words)


def _is_quote(tag: str, attributes: str) -> bool:
    # Gmail's div.gmail_quote is not one: replies between the quoted passages stand inside it.
    if tag in ("blockquote", "div") and (_QUOTE.search(attributes) or _has_bar(attributes)):
        return True
    return tag == "blockquote" and ("quote" in attributes or not _INDENT_ONLY.search(attributes))
