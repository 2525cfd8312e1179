"""Telling what the sender wrote from what they quoted.

A quote whose lines are marked may be followed by more of the sender's text. One that is only opened, by a copied
header or by "somebody wrote:", has no visible end, so it runs to the end of the mail.
"""

import re
from dataclasses import dataclass, field

from judge.core.play import Line
from judge.mail.incoming import limits, phrases
from judge.mail.incoming.openings import Openings, split_at_openings

_MARKS = re.compile(r"(?: *+(?:[>＞]|&gt;))++ ?")
_UNUSUAL_MARK = re.compile(r" *+(?:\w{1,10}>|[|:»}#%]) ")  # The Bat! puts the writer's initials before ">"
_GROUPWISE = re.compile(r">>> .{,200}\d:\d\d.{,200} >>>")  # marks only the line that opens the quote
_MAY_OPEN = re.compile(r"[:：@']|[-_=—–‐─]{2}")  # spares most lines a closer look
_RULE = re.compile(r" *(?:[-_=—–‐─]{8,}|[-_=—–‐─]{2,}+[^-_=—–‐─]{1,60}[-_=—–‐─]{2,})")
_END_OF_PRESS = re.compile(
    r"\W{0,9}end[ _-]?(?:of )?(?:press|broadcast)\W{0,9}", re.IGNORECASE
)  # "-- " above it signs the press, not the mail
_LINK_COPY = re.compile(r" ?<mailto:[^<>\s]{1,254}>")  # Outlook repeats whatever looks like an address


@dataclass(slots=True)
class Text:
    own: list[Line] = field(default_factory=list)
    quoted: list[str] = field(default_factory=list)  # with the signature, which is not obeyed either
    spilt: list[int] = field(default_factory=list)  # unmarked lines that were taken for the ends of quoted ones
    forwards: bool = False
    copy_from: int | None = None  # where an unmarked quote starts, unless it is plainly the judge's mail being answered


def separate(text: str, own_address: str, subject: str) -> Text:
    typed = split_at_openings(text.split("\n"), own_address)
    lines = [line.rstrip() for line in typed]
    openings = Openings.of(lines, own_address, subject)
    marks = _marks(lines, openings)
    widest = max((len(line) for line, mark in zip(lines, marks, strict=True) if mark and " " in line[mark:]), default=0)
    result = Text()
    in_signature, resume = False, 0
    for at, line in enumerate(lines):
        if at < resume:
            continue
        if _GROUPWISE.fullmatch(line):
            return _finish(result, lines[at:])
        if marks[at]:
            result.quoted.append(line[marks[at] :])
            in_signature = False
            continue
        if _MAY_OPEN.search(line):
            below = _next_text(lines, at)
            before_marks = below is not None and marks[below] > 0
            length = openings.attribution(at, before_marks=before_marks)
            if length or openings.is_banner(at) or openings.is_header(at):
                result.forwards |= openings.is_forward(at)
                start = _give_back(result.own, at + 1 - max(length, 1))
                if before_marks and (length or openings.is_forward(at)):
                    resume = at + 1
                elif (end := openings.end_of_judges(at)) < len(lines) and marks[end]:
                    resume = end  # no mail of the judge's begins with a mark, so the client made it
                else:
                    result.copy_from = None if openings.names_judge(start) else start + 1
                    return _finish(result, lines[start:])
                result.quoted += lines[start:resume]
                continue
        in_signature = in_signature or _opens_signature(typed, at, result.own)
        if in_signature:
            result.quoted.append(line)
        elif 0 < at < len(lines) - 1 and marks[at - 1] and marks[at + 1] and _spilt(lines[at - 1], line, widest):
            result.quoted.append(line)
            result.spilt.append(at + 1)
        else:
            result.own.append(Line(at + 1, _LINK_COPY.sub("", line)))
            if line:
                limits.check(len(result.own), limits.MAX_LINES, "lines of your own")
    return _finish(result, [])


def _marks(lines: list[str], openings: Openings) -> list[int]:
    """How long each line's quote mark is.

    An unusual mark counts once it has stood under an attribution, or before the first line of the judge's own mail.
    """
    lengths, unusual, above = [], None, None
    for at, line in enumerate(lines):
        if not unusual and (mark := _UNUSUAL_MARK.match(line)):
            attributed = above is not None and openings.attribution(above, before_marks=False)
            unusual = mark[0] if attributed or openings.is_judges_heading(at) else None
        if mark := _MARKS.match(line):
            lengths.append(mark.end())
        else:
            lengths.append(len(unusual) if unusual and f"{line} ".startswith(unusual) else 0)
        if line:
            above = at if line.endswith(":") and not lengths[-1] else None
    return lengths


def _next_text(lines: list[str], at: int) -> int | None:
    return next((below for below in range(at + 1, min(at + 5, len(lines))) if lines[below]), None)


def _give_back(own: list[Line], start: int) -> int:
    """Take the first lines of an opening, and the rule above it, off the sender's text. Gives where it starts."""
    while own and own[-1].number > start:
        own.pop()
    if own and own[-1].number == start and _RULE.fullmatch(own[-1].text):
        return own.pop().number - 1
    return start


def _opens_signature(typed: list[str], at: int, own: list[Line]) -> bool:
    """The mark is "-- ". Without its space it may be a mere divider, so it counts only where a signature would be."""
    if typed[at].rstrip() != "--" or any(map(_END_OF_PRESS.fullmatch, typed[at + 1 : at + 12])):
        return False
    if typed[at] == "-- ":
        return True
    if not at or typed[at - 1].strip() or "--" in typed[at + 1 : at + 200]:
        return False
    return sum(1 for line in own[-50:] if line.text) >= 2


def _spilt(quoted: str, line: str, widest: int) -> bool:
    """Whether a line between two quoted ones is the end of the first, which a client wrapped after marking it."""
    width = len(quoted) + 1 + len(line.partition(" ")[0])
    would_not_fit = widest <= 80 and width > max(widest, 72)
    return would_not_fit and 0 < len(line) < 30 and not quoted.endswith((".", ":", "?"))


def _finish(result: Text, rest: list[str]) -> Text:
    result.quoted += [line[mark.end() :] if (mark := _MARKS.match(line)) else line for line in rest]
    own = result.own
    while own and (not own[-1].text or phrases.SENT_FROM.fullmatch(own[-1].text.lower())):
        own.pop()
    return result
