"""The lines with which a client opens a quoted mail.

Each is known by its shape (an address, a date, the subject over again) as well as by its words, so that a client in
an unlisted language is understood, while orders such as "France: A Par-Bur" and letters in press are left alone.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from judge.mail.incoming import phrases

_LONGEST = 400  # no opening line is longer, and the patterns stay quick
_WRAP_COLUMN = 60  # a line shorter than this was not broken by a client
_MAX_FIELDS = 8

_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_CLOCK = re.compile(r"(?<![\d.])\d\d?[:.h]\d\d(?!\d|\.\d)")
_NUMERIC_DATE = re.compile(r"(?<!\d)\d{1,4}(?:[./-] ?\d\d?){2}")
_YEAR = re.compile(r"(?<!\d)(?:20|25|14)\d\d(?!\d)")  # Thai and Islamic years too, and none from a Diplomacy game
_FIELD = re.compile(r" *\*?([^\W\d][^:：*<>@]{0,24}?) ?\*?[:：](?!//)\*?(.*)")
_RULE = re.compile(r" *[-_=*—–‐─]{2,}")
_TITLED_RULE = re.compile(r" *[-_=—–‐─]{2,}+ *+\w.*[-_=—–‐─]{2}")
_REPLY_PREFIXES = re.compile(r"(?:\w{1,6}(?:\[\d+\])? ?[:：] *)?")
_JUDGE_HEADING = re.compile(r" *:: judge:")


@dataclass(frozen=True, slots=True)
class Openings:
    lines: Sequence[str]  # in lower case
    own_address: str
    subject: str  # in lower case

    def attribution(self, at: int, *, before_marks: bool) -> int:
        """How many lines, ending with this one, say "On ..., somebody wrote:". Marks below make a hint enough."""
        line = self.lines[at]
        if len(line) > _LONGEST:
            return 0
        length = 1
        while length < 3 and length <= at and not _is_dated(line):
            above = self.lines[at - length]
            was_wrapped = _WRAP_COLUMN < len(above) + len(line.split(" ", 1)[0]) <= _LONGEST
            if not was_wrapped or above.lstrip().startswith(">"):
                break
            line, length = f"{above} {line}", length + 1
        if length > 1 and _is_dated(line) and self._attributes(line, before_marks):
            return length
        return int(self._attributes(self.lines[at], before_marks))

    def _attributes(self, line: str, before_marks: bool) -> bool:
        wrote, dated, address = bool(phrases.WROTE.search(line)), _is_dated(line), bool(_ADDRESS.search(line))
        if dated and (f"<{self.own_address}>" in line or (wrote and address)):
            return True
        if not line.endswith((":", "：", "--")):
            return False
        names_judge = re.search(r"\bjudge\b", line) is not None
        if before_marks:
            return wrote or dated or (address and "<" in line)
        return wrote + dated + address >= 2 or (wrote and names_judge) or f"<{self.own_address}>" in line

    def is_banner(self, at: int) -> bool:
        """As "-----Original Message-----", "Begin forwarded message:", or the top of the judge's own mail."""
        line = self.lines[at]
        if len(line) > _LONGEST:
            return False
        if _TITLED_RULE.match(line) and phrases.ORIGINAL.search(line):
            return True
        return self.is_forward(at) or _JUDGE_HEADING.match(line) is not None

    def is_forward(self, at: int) -> bool:
        line = self.lines[at]
        shaped = _RULE.match(line) or re.fullmatch(r" *(?:begin|anfang|début|inicio|início|inizio)\b.{,40}:", line)
        return bool(shaped and phrases.FORWARDED.search(line[:_LONGEST]))

    def is_header(self, at: int) -> bool:
        """Whether a copy of a mail's header ("From: ... Sent: ... To: ...") starts here."""
        first = _field(self.lines[at])
        if first is None:
            return False
        label, value = first
        after_banner = any(_TITLED_RULE.match(line[:_LONGEST]) for line in self.lines[max(at - 1, 0) : at])
        if not (label in phrases.LABELS or _ADDRESS.search(value) or value == "judge"):
            return False
        fields = self._fields(at)
        kinds = {phrases.LABELS.get(label) for label, _ in fields} - {None}
        values = [value for _, value in fields]
        named = "from" in kinds and len(kinds) >= 2
        if len(fields) < (2 if named else 3):
            return False
        signs = (
            named,
            after_banner,
            any(_ADDRESS.search(value) for value in values),
            any(self.own_address in value or value == "judge" for value in values),
            any(_is_dated(value) for value in values),
            any(self._is_old_subject(value) for value in values),
        )
        return sum(signs) >= 2

    def _fields(self, at: int) -> list[tuple[str, str]]:
        """The run of fields from here. One line between two of them is a wrapped value or double spacing."""
        fields: list[tuple[str, str]] = []
        skipped = False
        for line in self.lines[at : at + 2 * _MAX_FIELDS]:
            if field := _field(line):
                # Past a gap, a second sender is the start of another block.
                if skipped and phrases.LABELS.get(field[0]) == "from":
                    break
                fields.append(field)
            elif skipped or _RULE.match(line):
                break
            else:
                fields[-1] = (fields[-1][0], f"{fields[-1][1]} {line[:_LONGEST]}".strip())
            skipped = field is None
        return fields

    def _is_old_subject(self, value: str) -> bool:
        old = _REPLY_PREFIXES.sub("", self.subject, count=1)
        return bool(value) and old != self.subject and value == old


def _field(line: str) -> tuple[str, str] | None:
    found = _FIELD.match(line[:_LONGEST])
    return (found[1].strip(), found[2].strip()) if found else None


def _is_dated(text: str) -> bool:
    """A date as a client writes one. A year alone is not enough."""
    numeric, year = _NUMERIC_DATE.search(text), _YEAR.search(text)
    return bool((numeric or year) and _CLOCK.search(text)) or bool(year and phrases.WROTE.search(text))
