"""What each line of a mail says, given the lines before it: headings, and lists that run over several lines."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.core.play import Line, Role
from judge.games.diplomacy.parse.drafts import Draft, Flaw, Verb
from judge.games.diplomacy.parse.lexicon import Lexicon
from judge.games.diplomacy.parse.names import word_set, words_of
from judge.games.diplomacy.parse.plain import plain_draft
from judge.games.diplomacy.parse.scanner import KINDS, LISTS, UNIT_PARTS, Token, scan, unbracket
from judge.games.diplomacy.parse.sentences import Said, Talk, sentences
from judge.games.diplomacy.parse.tidy import LONGEST_LINE, tidy
from judge.games.diplomacy.rules.calendar import Phase

SEASONS = {"spring": "S", "fall": "F", "autumn": "F", "winter": "W"}

_HEADING_WORDS = word_set("""
    order orders move moves movement retreats adjustments my our the for of here are is these new revised final
    updated update correction corrected change changes changed preliminary provisional turn and ad plan plans
""")
_PHASE_CODE = re.compile(r"([sfw])([0-9]{3,4})[mrab]?")
_RESULT_BEGINS = re.compile(r"(\w+ results|Starting position|Status of the \w+ phase) for \w+ of [0-9]+\.")
_RESULT_ENDS = ("The next phase of", "The deadline for")
_FULL_LINE = 40  # characters: a shorter line was ended by its writer
_NO_ORDER = re.compile(r"no order processed", re.IGNORECASE)


class Heading(NamedTuple):
    power: Role | None = None
    season: tuple[str, int] | None = None  # with its year
    retreats: bool | None = None  # whether it says that retreats follow, or that moves do

    def under(self, outer: "Heading") -> "Heading":
        retreats = outer.retreats if self.retreats is None else self.retreats
        return Heading(self.power or outer.power, self.season or outer.season, retreats)


class Heard(NamedTuple):
    line: Line
    said: list[Said]  # empty for a heading or a comment
    heading: Role | None = None  # the power under whose name the line stands
    prefix: Role | None = None  # the power named on the line itself


def _heading(lexicon: Lexicon, text: str) -> Heading | None:
    """As in "Franks", "My orders" or "England, Spring 1901"."""
    if len(text) > 60:
        return None
    season, year, rest = "", 0, []
    words = words_of(text.partition("(")[0] or text)
    for word in words:
        if code := _PHASE_CODE.fullmatch(word):
            season, year = code[1].upper(), int(code[2])
        elif word in SEASONS:
            season = SEASONS[word]
        elif word.isascii() and word.isdigit():
            year = int(word)
        elif word not in _HEADING_WORDS:
            rest.append(word)
    name = "".join(rest)
    power = lexicon.powers.get(name)
    if name and not power:
        return None
    retreats = True if "retreats" in words else False if {"moves", "movement", "orders"}.intersection(words) else None
    return Heading(power, (season, year) if season and year > 99 else None, retreats)


def _is_now(season: tuple[str, int], phase: Phase) -> bool:
    return season[1] == phase.year and (season[0] == "S") == (phase.season == "S")


def _as_retreat(said: Said) -> Said:
    """Under "Retreats:", a dash must not replace the unit's move."""
    return replace(said, verb=Verb.RETREAT) if isinstance(said, Draft) and said.verb is Verb.MOVE else said


def _only_names(row: list[Token]) -> bool:
    return all(token.type in UNIT_PARTS or token.type in ("COMMA", "AND", "OR", "STOP") for token in row)


class _Sequel(NamedTuple):
    """What the next line may be the rest of."""

    verb: Sequence[Token] = ()  # a list of orders, as after "BSC Belgica,"
    names_in_prose: bool = False  # a list of names in a sentence, or in the margin
    sentence: bool = False  # one that was wrapped
    remark: bool = False  # one of the remarks in a result


class Listener:
    """Hears the lines meant for one phase, in order."""

    def __init__(self, lexicon: Lexicon, phase: Phase) -> None:
        self._lexicon = lexicon
        self._phase = phase
        self._heading = Heading()
        self._sequel = _Sequel()
        self._number = 0
        self._in_result = False  # a result pasted back, whose orders are last turn's

    def hear(self, line: Line) -> Heard:
        sequel = self._sequel if line.number == self._number + 1 else _Sequel(self._sequel.verb)
        self._sequel, self._number = _Sequel(), line.number
        if len(line.text) > LONGEST_LINE:
            start = self.hear(Line(line.number, line.text[:80].rpartition(" ")[0]))
            ordering = any(isinstance(each, Draft | Flaw) for each in start.said)
            return Heard(line, [Flaw(f"A line of orders may have {LONGEST_LINE} characters.") if ordering else Talk()])
        if draft := plain_draft(self._lexicon, line.text):
            return Heard(line, self._as_headed([draft], self._heading), self._heading.power)
        text = tidy(line.text)
        if not text or _NO_ORDER.search(text):
            self._sequel = _Sequel(names_in_prose=line.text.startswith("|"))
            return Heard(line, [])
        front, colon, rest = text.partition(":")
        prefix = _heading(self._lexicon, front) if colon else None
        if self._is_part_of_result(line, text, prefix, sequel):
            return Heard(line, [Talk()])
        if (heading := _heading(self._lexicon, text) if prefix or not colon else None) is not None:
            self._heading = heading.under(self._heading)
            return Heard(line, [])

        row = unbracket(scan(self._lexicon, rest if prefix else text))
        prefix = prefix or Heading()
        if row and row[0].type == "POWER":
            prefix, row = prefix._replace(power=row[0].value), row[1:]
        if not row or (
            len(row) == 1 and row[0].type == "PLACE" and not sequel.verb and (prefix.power or text[-1] == ".")
        ):
            return Heard(line, [Talk()])  # "Saracens: Arabia."
        said = self._said(row, _Sequel() if prefix.power else sequel)
        if (
            said
            and isinstance(said[-1], Talk)
            and text[-1] not in ".:!?"
            and (sequel.sentence or len(text) > _FULL_LINE)
        ):
            self._sequel = self._sequel._replace(sentence=True)
        return Heard(line, self._as_headed(said, prefix.under(self._heading)), self._heading.power, prefix.power)

    def _is_part_of_result(self, line: Line, text: str, prefix: Heading | None, sequel: _Sequel) -> bool:
        if _RESULT_BEGINS.match(text) or text.startswith(_RESULT_ENDS):
            self._in_result = not text.startswith(_RESULT_ENDS)
            return True
        if not self._in_result:
            return False
        if line.text.startswith("  * ") or (sequel.remark and line.text.startswith("    ")):
            self._sequel = _Sequel(remark=True)
            return True
        if prefix and prefix.power and text.endswith((".", ",")):
            self._sequel = _Sequel(names_in_prose=text.endswith(","))
            return True
        return False

    def _said(self, row: list[Token], sequel: _Sequel) -> list[Said]:
        if len(row) <= 2 and row[0].type in (*LISTS, "BUILD", "DISBAND") and row[-1].type in (*LISTS, "COLON"):
            self._sequel = _Sequel(row[:1])  # "BSCs:", with the names below
            return []
        only_names, names_a_place = _only_names(row), any(token.is_solid for token in row)
        runs_on = row[-1].type in ("COMMA", "AND", "OR")
        wordy = any(token.type == "WORD" for token in row) and all(token.type != "DASH" for token in row)
        short_kind = row[0].type in KINDS and len(row[0].text) == 1  # "A Par" starts an order, wherever it stands
        in_prose = sequel.names_in_prose or (sequel.sentence and not short_kind)
        if (in_prose and (only_names or wordy)) or (only_names and runs_on and len(row) == 2 and not sequel.verb):
            said: list[Said] = [Talk()]
            verb: list[Token] = []
        else:
            said, verb = sentences(row, list(sequel.verb) if only_names and names_a_place else [])
        if said and isinstance(said[-1], Talk):
            self._sequel = _Sequel(names_in_prose=runs_on and names_a_place)
        elif verb and (verb[0].type in LISTS or runs_on or only_names):
            self._sequel = _Sequel(verb)
        return said

    def _as_headed(self, said: list[Said], heading: Heading) -> list[Said]:
        season = heading.season
        if season and not _is_now(season, self._phase) and any(isinstance(each, Draft) for each in said):
            headed = f"These orders are headed {season[0]}{season[1]}, but it is now {self._phase}."
            return [Flaw(f"{headed} Correct the heading, or for a later phase begin it with the word PHASE.")]
        return [_as_retreat(each) for each in said] if heading.retreats else said
