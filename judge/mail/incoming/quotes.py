"""Telling what the sender wrote from what they quoted.

A quote whose lines are marked may be followed by more of the sender's text. One that is only opened, by a copied
header or by "somebody wrote:", has no visible end, so it runs to the end of the mail.
"""

import re
from dataclasses import dataclass, field

from judge.core.play import Line
from judge.mail.incoming import limits, phrases
from judge.mail.incoming.openings import Openings

_MARKS = re.compile(r"(?: *+(?:[>＞]|&gt;))++ ?")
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
    forwards: bool = False
    copy_from: int | None = None  # where an unmarked quote starts, unless it is plainly the judge's mail being answered


def separate(text: str, own_address: str, subject: str) -> Text:
    typed = text.split("\n")
    lines = [line.rstrip() for line in typed]
    openings = Openings([line.lower() for line in lines], own_address.lower(), subject.lower())
    marks = [_MARKS.match(line) for line in lines]
    result = Text()
    in_signature = False
    for at, line in enumerate(lines):
        if _GROUPWISE.fullmatch(line):
            return _finish(result, lines[at:])
        if mark := marks[at]:
            result.quoted.append(line[mark.end() :])
            in_signature = False
            continue
        if _MAY_OPEN.search(line):
            before_marks = next((marks[n] for n in range(at + 1, min(at + 5, len(lines))) if lines[n]), None)
            length = openings.attribution(at, before_marks=before_marks is not None)
            if length or openings.is_banner(at) or openings.is_header(at):
                result.forwards |= openings.is_forward(at)
                start = _give_back(result.own, at + 1 - max(length, 1))
                if before_marks is None or not (length or openings.is_forward(at)):
                    result.copy_from = None if openings.names_judge(start) else start + 1
                    return _finish(result, lines[start:])
                result.quoted += lines[start : at + 1]
                continue
        in_signature = in_signature or _opens_signature(typed, at, result.own)
        if in_signature or (
            0 < at < len(lines) - 1 and marks[at - 1] and marks[at + 1] and _spilt(lines[at - 1], line)
        ):
            result.quoted.append(line)
        else:
            result.own.append(Line(at + 1, _LINK_COPY.sub("", line)))
            if line:
                limits.check(len(result.own), limits.MAX_LINES, "lines of your own")
    return _finish(result, [])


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


def _spilt(quoted: str, line: str) -> bool:
    """Whether a line between two quoted ones is the end of the first, which a client wrapped after marking it."""
    width = len(quoted) + 1 + len(line.partition(" ")[0])
    return bool(line) and len(quoted) <= 80 and width > 72 and len(line) < 30 and not quoted.endswith((".", ":", "?"))


def _finish(result: Text, rest: list[str]) -> Text:
    result.quoted += [line[mark.end() :] if (mark := _MARKS.match(line)) else line for line in rest]
    own = result.own
    while own and (not own[-1].text or phrases.SENT_FROM.fullmatch(own[-1].text.lower())):
        own.pop()
    return result
