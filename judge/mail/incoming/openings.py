"""The lines with which a client opens a quoted mail.

Each is known by its shape (an address, a date, the subject over again) as well as by its words, so that a client in
an unlisted language is understood, while orders such as "France: A Par-Bur" and letters in press are left alone.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

from judge.mail.incoming import phrases

_LONGEST = 400  # no opening line is longer, and the patterns stay quick
_WRAP_COLUMN = 60  # a line shorter than this was not broken by a client
_MAX_FIELDS = 8
_MAX_SPLITS = 500
_COLONS = (":", "：", "--")

_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_CLOCK = re.compile(r"(?<![\d.])\d\d?[:.h]\d\d(?!\d|\.\d)")
_NUMERIC_DATE = re.compile(r"(?<!\d)\d{1,4}(?:[./-] ?\d\d?){2}")
_YEAR = re.compile(r"(?<!\d)(?:20|25|14)\d\d(?!\d)")  # Thai and Islamic years too, and none from a Diplomacy game
_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")
_FIELD = re.compile(r" *([^\W\d][^:：<>@]{0,24}?) ?[:：](?!//)(.*)")
_SENDER = re.compile(r"[^<>:]{,80}<[^<>@ ]+@[^<> ]+>[ |]*")
_RULE = re.compile(r" *[-_=*—–‐─]{2,}")
_TITLED_RULE = re.compile(r" *[-_=—–‐─]{2,}+ *+\w.*?[-_=—–‐─]{2}")
# Where a client that leaves out a line break may have begun its opening: after a gap, or at its first word or rule.
_JOINT = re.compile(rf"(?<=\S)(?: {{2,}}+(?=[^\W\d])| *+(?=(?=[A-Z])(?i:{phrases.ON_DATE}))|(?<![-_]) *+(?=[-_]{{3}}))")
_PART_OF_OPENING = re.compile(rf"^\W*$|^ *(?:[>＞|]|&gt;|--|{phrases.ON_DATE})")
_DATE_OR_RULE = re.compile(r"\d{4}|\d:\d\d|[-_]{3} ?\w")
_REPLY_PREFIX = re.compile(r"(?:\w{1,6}(?:\[\d+\])? ?[:：] *)?")
# The first line of a result or a reply, perhaps behind a mark or the caption of its map.
_JUDGE_HEADING = re.compile(r" *+\W{,8}(?:\w{1,10}> |map\W{,3})?(?::: judge:|signed on as .{1,200} in '[\w-]+'\.$)")


@dataclass(frozen=True, slots=True)
class Openings:
    lines: Sequence[str]  # in lower case, and without the stars that stand for bold
    own_address: str
    subject: str  # in lower case

    @classmethod
    def of(cls, lines: Sequence[str], own_address: str, subject: str) -> Self:
        return cls([line.lower().replace("*", "") for line in lines], own_address.lower(), subject.lower())

    def attribution(self, at: int, *, before_marks: bool) -> int:
        """How many lines, ending with this one, say "On ..., somebody wrote:". Marks below make a hint enough."""
        line = self.lines[at]
        if len(line) > _LONGEST:
            return 0
        if not line.endswith(_COLONS) and at + 1 < len(self.lines) and self._wrapped(at + 1, before_marks=False):
            return 0  # it ends on the next line
        return self._wrapped(at, before_marks) or int(self._attributes(line, before_marks))

    def _wrapped(self, at: int, before_marks: bool) -> int:
        """The length of an attribution that a client broke after its date, or 0."""
        line, length = self.lines[at], 1
        if len(line) > _LONGEST or not line.endswith(_COLONS) or line.lstrip().startswith(">"):
            return 0
        while length < 3 and length <= at and not _is_dated(line):
            above = self.lines[at - length]
            is_full = _WRAP_COLUMN < len(above) + len(line.split(" ", 1)[0]) <= _LONGEST
            lacks_name = line.startswith("<") or phrases.WROTE.fullmatch(line.rstrip(" :："))
            if not (is_full or lacks_name) or above.lstrip().startswith(">") or re.search(r"\w{4}[.!?]$", above):
                return 0
            line, length = f"{above} {line}", length + 1
        return length if length > 1 and _is_dated(line) and self._attributes(line, before_marks) else 0

    def _attributes(self, line: str, before_marks: bool) -> bool:
        verb, dated, address = phrases.WROTE.search(line), _is_dated(line), bool(_ADDRESS.search(line))
        wrote, from_judge = verb is not None, f"<{self.own_address}>" in line
        if not line.endswith(_COLONS):
            return dated and (from_judge or (verb is not None and not line[verb.end() :].strip(" .…")))
        if before_marks:
            return wrote or dated or (address and "<" in line)
        # The judge's name is a sender's after the date, or alone with the verb. Elsewhere a player is speaking of it.
        if dated:
            names_judge = re.search(r"\d.*(?<!the )\bjudge\b", line) is not None
        else:
            words = re.findall(r"\w+", phrases.WROTE.sub("", line))
            names_judge = "judge" in words and len(words) <= 2
        return from_judge or wrote + dated + (address or names_judge) >= 2

    def names_judge(self, at: int) -> bool:
        """Whether the opening here gives the judge as the sender, as a client's does in a reply."""
        opening = " ".join(line[:_LONGEST] for line in self.lines[at : at + 3])
        return not _JUDGE_HEADING.match(opening) and (self.own_address in opening or "judge" in opening)

    def end_of_judges(self, at: int) -> int:
        """The first line after the banner and header that start here, if their sender is the judge. Otherwise `at`."""
        from_judge = False
        for end in range(at, min(at + 2 * _MAX_FIELDS, len(self.lines))):
            line = self.lines[end]
            if line.lstrip().startswith(">"):
                return end if from_judge else at
            if self.attribution(end, before_marks=False):
                from_judge |= self.own_address in line
            elif field := _field(line):
                if phrases.LABELS.get(field[0]) == "from":
                    from_judge = self.own_address in field[1] or field[1] == "judge"
            elif line and not _RULE.match(line):
                break
        return at

    def is_banner(self, at: int) -> bool:
        """As "-----Original Message-----", "Begin forwarded message:", or the top of the judge's own mail."""
        line = self.lines[at]
        if banner := _TITLED_RULE.match(line[:_LONGEST]):
            header = line[banner.end() : _LONGEST]  # some clients run it into the banner's line
            if phrases.ORIGINAL.search(banner[0]) or (_ADDRESS.search(header) and _is_dated(header)):
                return True
        return self.is_forward(at) or self.is_judges_heading(at)

    def is_judges_heading(self, at: int) -> bool:
        return _JUDGE_HEADING.match(self.lines[at][:_LONGEST]) is not None

    def is_forward(self, at: int) -> bool:
        line = self.lines[at]
        shaped = _RULE.match(line) or re.fullmatch(r" *(?:begin|anfang|début|inicio|início|inizio)\b.{,40}:", line)
        return bool(shaped and phrases.FORWARDED.search(line[:_LONGEST]))

    def is_header(self, at: int) -> bool:
        """Whether a copy of a mail's header ("From: ... Sent: ... To: ...") starts here."""
        if self._is_memo_head(at):
            return True
        if _field(self.lines[at]) is None or len(fields := self._fields(at)) < 2:
            return False
        kinds = [phrases.LABELS.get(label) for label, _ in fields]
        values = [value for _, value in fields]
        dated = any(map(_is_dated, values))
        # With no date, a header that is only addressed to the judge is the player's own letterhead.
        named = [value for kind, value in zip(kinds, values, strict=True) if "date" in kinds or kind != "to"]
        addressed = any(_ADDRESS.search(value) or value == "judge" for value in named)
        same_subject = any(map(self._is_old_subject, values))
        under_banner = at > 0 and _TITLED_RULE.match(self.lines[at - 1][:_LONGEST]) is not None
        if kinds[0] and "from" in kinds and len(set(kinds) - {None}) >= 2:
            return dated or addressed or same_subject or under_banner
        # In an unlisted language, only the order of the values tells: the sender comes first.
        if len(fields) < 3 or kinds[0] not in (None, "from"):
            return False
        if self.own_address in values[0] or values[0] == "judge":
            return True
        if _ADDRESS.search(values[0]):
            return dated or under_banner
        return not kinds[1] and _is_dated(values[1]) and same_subject

    def _is_memo_head(self, at: int) -> bool:
        """A header without colons, as Notes and NetEase lay it out in a table: the sender, the time, the recipient."""
        if not _SENDER.fullmatch(self.lines[at][:_LONGEST]):
            return False
        below = [line[:_LONGEST] for line in self.lines[at + 1 : at + 2 * _MAX_FIELDS] if line]
        for place, line in enumerate(below[:2]):
            if _is_dated(line):
                words = (word for each in below[place : place + 3] for word in re.findall(r"\w+", each))
                return any(phrases.LABELS.get(word) == "to" and word != "a" for word in words) and any(
                    map(_ADDRESS.search, below[place : place + 4])
                )
        return False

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
        old = _REPLY_PREFIX.sub("", self.subject, count=1)
        return bool(value) and old != self.subject and value == old


def split_at_openings(lines: list[str], own_address: str) -> list[str]:
    """Break each line in which a client ran its opening into the last words that the sender typed."""
    suspects = (line for line in lines if not _PART_OF_OPENING.search(line[:20]) and _DATE_OR_RULE.search(line))
    halves = {line: _split(line, own_address) for line in islice(suspects, _MAX_SPLITS)}
    return [half for line in lines for half in halves.get(line, (line,))]


def _split(line: str, own_address: str) -> list[str]:
    for joint in islice(_JOINT.finditer(line, 0, _LONGEST), 6):
        typed, rest = line[: joint.start()], line[joint.end() :]
        if _is_dated(typed.lower()) or _PART_OF_OPENING.search(typed.lower()):
            break
        openings = Openings.of([rest], own_address, "")
        if openings.attribution(0, before_marks=False) or openings.is_banner(0):
            return [typed, rest]
    return [line]


def _field(line: str) -> tuple[str, str] | None:
    found = _FIELD.match(line[:_LONGEST])
    return (found[1].strip(), found[2].strip()) if found else None


def _is_dated(text: str) -> bool:
    """A date as a client writes one. A year alone is not enough."""
    year = _YEAR.search(text)
    if _CLOCK.search(text):
        return bool(year or _NUMERIC_DATE.search(text))
    return bool(year and _DAY.search(text) and phrases.WROTE.search(text))
