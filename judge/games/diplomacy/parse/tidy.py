"""Take off what mail programs, forums and habit put around an order."""

import re
import unicodedata

LONGEST_LINE = 1000

_ARROWS = "→⇒➔➜➝➞➡⟶⟹⇨⮕↦►▶»"
_DASHES = "‐‑‒–—―−﹘﹣ー─━➖〜"
_PLAIN = str.maketrans(
    {**dict.fromkeys(_ARROWS, ">"), **dict.fromkeys(_DASHES, "-"), "’": "'", "、": ",", "。": ". ", "\ufe0f": None}
)

_STRUCK_OUT = re.compile(r"~~[^~]*~~|\[(s|strike|del)\][^\[]*\[/\1\]", re.IGNORECASE)
_TAGS = re.compile(
    r"\[/?(?:b|i|u|\*|code|list|li|ul|ol|color|colour|size|font|center|spoiler|pre|tt)(?:=[^\]\[]{0,40})?\]"
    r"|</?(?:b|i|u|em|strong|code|br|p|li)\s?/?>|\x1b\[[0-9;]{0,20}m",
    re.IGNORECASE,
)
_RESULT_TAG = re.compile(r"\(\*[^()]*\*\)")
_COMMENT = re.compile(r"//|(?!^#\d\d?\b)#|/\*|<-")
_EMPHASIS = re.compile(r"[*`\"“”„]|(?<![^\W_])_+|_(?![^\W_])")
_LIST_MARK = re.compile(
    r"(?:\s|[-•·◦▪▫‣⁃●○■□–>|]|[(#]?\d{1,2}[.):]|#?\d{1,2}\s|\(?[a-z]\)|\[[ x]\]|o\s)*", re.IGNORECASE
)
_DOTTED = re.compile(r"\b(?:[bhi]\.s|i\.c|[nsew])\.c\b\.?", re.IGNORECASE)  # B.S.C., n.c.
_SMILEY = re.compile(r"\s[:;]-?[)(DP](?=\s|$)")


def tidy(text: str) -> str:
    """The words of a line that could be orders; nothing if it is all comment or quotation."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
        text = "".join(letter for letter in text if unicodedata.category(letter) not in ("So", "Cf", "Sk"))
    text = text.strip()
    if text.startswith("|") and text.count("|") == 1:  # how the judge quotes orders that are not for now
        return ""
    text = _TAGS.sub("", _RESULT_TAG.sub("", _STRUCK_OUT.sub("", text)))
    text = _EMPHASIS.sub("", _COMMENT.split(text, maxsplit=1)[0])
    mark = _LIST_MARK.match(text)
    text = _SMILEY.sub("", text[mark.end() if mark else 0 :])
    return _DOTTED.sub(lambda letters: letters[0].replace(".", ""), text).strip()
