"""What each line of a mail says, given the lines before it: headings, and lists that run over several lines."""

import re
from typing import NamedTuple

from judge.core.play import Line, Role
from judge.games.diplomacy.calendar import Phase
from judge.games.diplomacy.language.drafts import Draft, Flaw
from judge.games.diplomacy.language.lexicon import Lexicon
from judge.games.diplomacy.language.names import word_set, words_of
from judge.games.diplomacy.language.scanner import LISTS, UNIT_PARTS, Token, scan, unbracket
from judge.games.diplomacy.language.sentences import Said, Talk, sentences
from judge.games.diplomacy.language.tidy import LONGEST_LINE, tidy

SEASONS = {"spring": "S", "fall": "F", "autumn": "F", "winter": "W"}

_HEADING_WORDS = word_set("""
    order orders move moves movement retreats adjustments my our the for of here are is these new revised final
    updated update correction corrected change changes changed preliminary provisional turn and ad
""")
_PHASE_CODE = re.compile(r"([sfw])([0-9]{3,4})[mrab]?")
_RESULTS_BEGIN = re.compile(r"(\w+ results|Starting position) for \w+ of [0-9]+\.")
_RESULTS_END = ("The next phase of", "The deadline for")
_NO_ORDER = re.compile(r"no order processed", re.IGNORECASE)


class Heading(NamedTuple):
    power: Role | None = None
    season: tuple[str, int] | None = None  # with its year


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
    for word in words_of(text.partition("(")[0] or text):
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
    return Heading(power, (season, year) if season and year > 99 else None)


def _is_now(season: tuple[str, int], phase: Phase) -> bool:
    return season[1] == phase.year and (season[0] == "S") == (phase.season == "S")


def _only_names(row: list[Token]) -> bool:
    return all(token.type in UNIT_PARTS or token.type in ("COMMA", "AND", "OR", "STOP") for token in row)


class Listener:
    """Hears the lines meant for one phase, in order."""

    def __init__(self, lexicon: Lexicon, phase: Phase) -> None:
        self.lexicon = lexicon
        self.phase = phase
        self.heading = Heading()
        self.carried: list[Token] = []  # the verb of a list that the next line may continue
        self.listing_in_prose = False
        self.in_results = False  # a result pasted back, whose orders are last turn's
        self.in_bullet = False

    def hear(self, line: Line) -> Heard:
        carried, self.carried = self.carried, []
        listing_in_prose, self.listing_in_prose = self.listing_in_prose, False
        in_bullet, self.in_bullet = self.in_bullet, False
        if len(line.text) > LONGEST_LINE:
            start = self.hear(Line(line.number, line.text[:80].rpartition(" ")[0]))
            ordering = any(isinstance(each, Draft | Flaw) for each in start.said)
            return Heard(line, [Flaw(f"A line of orders may have {LONGEST_LINE} characters.") if ordering else Talk()])
        text = tidy(line.text)
        if not text or _NO_ORDER.search(text):
            return Heard(line, [])
        if _RESULTS_BEGIN.match(text) or text.startswith(_RESULTS_END):
            self.in_results = not text.startswith(_RESULTS_END)
            return Heard(line, [])
        if self.in_results and (bullet := line.text.startswith("  * ") or (in_bullet and line.text.startswith("    "))):
            self.in_bullet = bullet
            return Heard(line, [Talk()])
        if (heading := _heading(self.lexicon, text)) is not None:
            self.heading = Heading(heading.power or self.heading.power, heading.season or self.heading.season)
            return Heard(line, [])

        front, colon, rest = text.partition(":")
        prefix = _heading(self.lexicon, front) if colon else None
        if prefix and prefix.power and self.in_results and text.endswith((".", ",")):
            self.listing_in_prose = text.endswith(",")
            return Heard(line, [Talk()])  # last turn's orders, in a result pasted back
        row = unbracket(scan(self.lexicon, rest if prefix else text))
        prefix = prefix or Heading()
        if row and row[0].type == "POWER":
            prefix, row = prefix._replace(power=row[0].value), row[1:]
        if not row:
            return Heard(line, [Talk()])

        only_names = _only_names(row)
        if listing_in_prose and (only_names or any(token.type == "WORD" for token in row)):
            said: list[Said] = [Talk()]
        elif only_names and not carried and len(row) == 1 and (prefix.power or text.endswith(".")):
            said = [Talk()]  # "Saracens: Arabia."
        elif len(row) <= 2 and row[0].type in (*LISTS, "BUILD", "DISBAND") and row[-1].type in (*LISTS, "COLON"):
            said, self.carried = [], row[:1]  # "BSCs:", with the names below
        else:
            continues = only_names and any(token.is_solid for token in row) and not prefix.power
            said, self.carried = sentences(row, carried if continues else [])
        if self.carried and self.carried[0].type not in LISTS and row[-1].type not in ("COMMA", "COLON"):
            self.carried = carried if only_names else []
        if said and isinstance(said[-1], Talk):
            self.listing_in_prose = row[-1].type in ("COMMA", "AND", "OR") and any(each.is_solid for each in row)

        season = prefix.season or self.heading.season
        if season and not _is_now(season, self.phase) and any(isinstance(each, Draft) for each in said):
            headed = f"These orders are headed {season[0]}{season[1]}, but it is now {self.phase}."
            said = [Flaw(f"{headed} Correct the heading, or for a later phase begin it with the word PHASE.")]
        return Heard(line, said, self.heading.power, prefix.power)
