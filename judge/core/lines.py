"""Taking off what mail programs, forums and habit put around an order or a command.

`clean` and `clean_lines` are for orders. A command may hold a password or a key, in which any character counts, so
`unwrap` takes off only what surrounds the whole line. Press is never cleaned.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from judge.core.play import Line

_PLAIN_SIGNS = str.maketrans(
    {
        **dict.fromkeys("→⇒➔➜➝➞➡⟶⟹⇨⮕↦►▶»", ">"),
        **dict.fromkeys("←⇐⟵⬅", "<"),
        **dict.fromkeys("‐‑‒–—―−﹘﹣ー─━➖〜", "-"),
        **dict.fromkeys("●○■□", "•"),
        **{"’": "'", "、": ",", "。": ". ", "\ufe0f": None},
    }
)
_PICTURES = ("So", "Sk", "Cf")  # Unicode's categories for emoji, their skin tones, and what cannot be seen
_STRUCK_LETTER = re.compile(r".[\u0335-\u0338]", re.DOTALL)

# A longer row of tildes is a rule across the page, or a code fence.
_STRIKE_MARK = re.compile(r"(?<!~)~~(?!~)|\[/?(?:s|strike|del)\]|</?(?:s|strike|del)>|/\*|\*/", re.IGNORECASE)
_TAG = (
    r"\[/?(?:b|i|u|\*|code|list|li|ul|ol|colou?r|size|font|center|spoiler|pre|tt)(?:=[^\]\[]{0,40})?\]"
    r"|</?(?:b|i|u|em|strong|code|br|p|li)\s?/?>|\x1b\[[0-9;]{0,20}m"
)
_MARKUP = re.compile(rf"{_TAG}|\(\*[^()]*\*\)", re.IGNORECASE)  # the last is a result's note: (*bounce*)
_EMPHASIS = re.compile(r"[*`\"“”„]|\|\||(?<![^\W_])_+|_(?![^\W_])")
_NUMBER_SIGN = re.compile(r"(^|\b(?:battle|round|turn) ?)#(?=\d\d?\b)", re.IGNORECASE)
_COMMENT = re.compile(r"//|#|/\*|<-")
_SMILEY = re.compile(r" [:;]-?[)(DP](?= |$)")
_LIST_MARKS = re.compile(
    r"(?:[- •·◦▪▫‣⁃–—>|]|[*+] |(?:\(?\d{1,2}[.):](?!\d)|#\d{1,2}\b[.):]?)|\(?[a-z]\)|\[[ x]\]|o )*", re.IGNORECASE
)
_WRAPPED = re.compile(
    r"(?P<mark>\*{1,3}|`{1,3}|_{1,2}|\|\|)(?P<text>\S.*)(?P=mark)"
    r"|(?:\[(?P<tag>[a-z]+)(?:=[^\]\[]*)?\]|<(?P<element>[a-z]+)>)(?P<tagged>.*)(?:\[/(?P=tag)\]|</(?P=element)>)",
    re.IGNORECASE,
)
_DEEPEST_WRAPPING = 4
_NOTHING_TO_CLEAN = re.compile(r"[A-NP-Za-np-z](?!\))(?:[A-Za-z0-9,.()'-]|/(?!/)|(?<! ):|(?<=-)>| (?! ))*+(?<! )")


def clean(text: str) -> str:
    """The words of a line that could be orders: without markup, struck text, list marks, emoji and comments.

    Arrows become ">", dashes "-", and runs of spaces one. A line that is all comment or quotation becomes empty.
    """
    if _NOTHING_TO_CLEAN.fullmatch(text):
        return text
    text = " ".join(_MARKUP.sub("", _plain_signs(_without_struck(text))).split())
    if text.startswith("|") and text.count("|") == 1:  # how the judge quotes orders that are not for now
        return ""
    text = _EMPHASIS.sub("", _COMMENT.split(_NUMBER_SIGN.sub(r"\1 ", _without_list_marks(text)), maxsplit=1)[0])
    return " ".join(_SMILEY.sub("", _without_list_marks(text)).split())


def clean_lines(lines: Sequence[Line]) -> list[Line]:
    """Each line cleaned, under its own number. Text may be struck out from one line to a later one."""
    return [Line(line.number, clean(line.text)) for line in without_struck(lines)]


def without_struck(lines: Sequence[Line]) -> list[Line]:
    """The same lines, less only what is struck out or stands between /* and */."""
    whole = "\n".join(line.text.replace("\n", " ") for line in lines)
    if not any(map(whole.__contains__, "~[<*")):  # every mark has one of these
        return list(lines)
    texts = _without_struck(whole).split("\n") if lines else []
    return [Line(line.number, text) for line, text in zip(lines, texts, strict=True)]


def unwrap(text: str) -> str:
    """A line without its list mark, the markup around the whole of it, and extra spaces."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    for _ in range(_DEEPEST_WRAPPING):
        if not text.startswith((">", "|")):  # a quotation is not obeyed
            text = _without_list_marks(text.removeprefix("[*]"))
        wrapped = _WRAPPED.fullmatch(text)
        if not wrapped or (wrapped["text"] is None and not _MARKUP.match(text)):
            break
        text = (wrapped["text"] or wrapped["tagged"]).strip()
    return text


def _plain_signs(text: str) -> str:
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", _STRUCK_LETTER.sub("", text)).translate(_PLAIN_SIGNS)
    return "".join(letter for letter in text if letter == "`" or unicodedata.category(letter) not in _PICTURES)


def _without_list_marks(text: str) -> str:
    return _LIST_MARKS.sub("", text, count=1)


def _without_struck(text: str) -> str:
    kept, position = [], 0
    for start, end in _struck_spans(text):
        kept += [text[position:start], " ", "\n" * text.count("\n", start, end)]
        position = end
    return "".join(kept) + text[position:]


def _struck_spans(text: str) -> Iterator[tuple[int, int]]:
    """From each opening mark to the mark that closes it. A mark that nothing closes strikes nothing."""
    spans: list[tuple[int, int]] = []
    awaited: dict[str, re.Match[str]] = {}  # opening marks, by the mark that would close them
    for mark in _STRIKE_MARK.finditer(text):
        sign = mark[0].lower()
        opening = awaited.pop(sign, None)
        if opening and (sign != "~~" or _tildes_pair(text, opening, mark)):
            spans.append((opening.start(), mark.end()))
        elif sign in ("~~", "/*"):
            awaited[sign[::-1]] = mark
        elif "/" not in sign:
            awaited[f"{sign[0]}/{sign[1:]}"] = mark
    position = 0
    for start, end in sorted(spans):
        if end > position:
            yield max(start, position), end
            position = end


def _tildes_pair(text: str, opening: re.Match[str], closing: re.Match[str]) -> bool:
    """Over several lines the tildes must touch their text, or "~~ Spring" and "~~ Ann" would strike a whole mail."""
    between = text[opening.end() : closing.start()]
    return "\n" not in between or between == between.strip()
