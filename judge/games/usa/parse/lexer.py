"""Cutting a clean line into words: the board's names, numbers, and the spellings of grammar/usa.lark."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from judge.core.names import Names, fold
from judge.games.usa.parse.abbreviations import short_names, without_vowels
from judge.games.usa.parse.grammar import Word, spellings
from judge.games.usa.parse.meaning import KIND_TERMINALS
from judge.games.usa.parse.statements import VERBS
from judge.games.usa.rules.board import POWERS, Board

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
AMOUNTS = ("NUMBER", "ALL", "BOTH")  # terminals

_ALSO_ENGLISH = frozenset({"la", "was", "sea", "car", "pit", "den", "sat", "sin", "sen"})
_BRACKETS = str.maketrans("[]{}", "()()")
_ORDINAL = re.compile(r"\d(?:st|nd|rd|th)\b")
_LONGEST_NAME = 6  # pieces
_PIECE = re.compile(r"\d+\.\d+|(?<![^\s=:])-\d+|\d+|[^\W\d_]+(?:'[^\W\d_]+)?|[-=>]*[->]|[:;<?(),+&/@]|[.!](?= +[A-Z])")


class Vocabulary:
    def __init__(self, board: Board, places: bool = True) -> None:
        self.board = board
        listed = [*_names(board, places), *((spelling, terminal, spelling) for spelling, terminal in spellings())]
        verbs = [(verb, terminal) for verb, terminal in spellings() if terminal in (*VERBS, "CARRY", "LOSSES", "DIE")]
        listed += [(form, terminal, form) for verb, terminal in verbs for form in _inflected(verb)]
        # A name is matched word for word, or run together; never across other breaks, or "arm S1" would be "arms 1".
        self._meanings: dict[tuple[str, ...], Word] = {}
        for spelling, terminal, value in listed:
            for key in {_key(spelling), _key(fold(spelling))} - {()}:
                known = self._meanings.get(key, Word((), value, ""))
                self._meanings[key] = known._replace(terminals=tuple(dict.fromkeys((*known.terminals, terminal))))
        self._abbreviations = {
            short: self._meanings[spelling,]
            for spelling, terminal in spellings()
            if (terminal in KIND_TERMINALS or terminal in ("TOWER", "LASER")) and spelling.isalpha()
            for short in without_vowels(spelling)
        }
        self._signs = {spelling: (terminal,) for spelling, terminal in spellings() if not fold(spelling)}
        self.territories = Names((spelling, value) for spelling, each, value in listed if each == "TERRITORY")
        self.powers = Names((spelling, value) for spelling, each, value in listed if each == "POWER")
        self.kinds = Names((spelling, KIND_TERMINALS[each]) for spelling, each, _ in listed if each in KIND_TERMINALS)

    @cached_property
    def of_settings(self) -> "Vocabulary":
        """In SET BID W 5 there is no zone, and W is a power."""
        return Vocabulary(self.board, places=False)

    def words(self, line: str) -> list[Word]:
        """At each point the longest name wins, so that West Virginia is not a power and a stray word."""
        line = line.translate(_BRACKETS)
        found = list(_PIECE.finditer(line))
        pieces = [match[0] for match in found]
        folded = [piece.casefold() if piece.isascii() and piece.isalnum() else fold(piece) for piece in pieces]
        words: list[Word] = []
        start = 0
        while start < len(pieces):
            end, word = start + 1, self._alone(pieces[start])
            if pieces[start][0].isalpha() or _ORDINAL.match(line, found[start].start()):
                for stop in range(min(len(pieces), start + _LONGEST_NAME), start, -1):
                    if self._counts_units(found, start, stop):
                        continue
                    if folded[stop - 1] and (known := self._named(pieces[start:stop], folded[start:stop])):
                        end, word = stop, known
                        break
            if (
                not word.terminals
                and re.match("no...", folded[start])
                and (rest := self._meanings.get((folded[start][2:],)))
            ):
                words.append(self._meanings["no",]._replace(typed="no"))
                word = rest
            if end == start + 1 and len(folded[start]) == 1 and "".join(pieces[end : end + 1]).isdecimal():
                joined = found[start].end() == found[end].start() and folded[start] in "wn"
                if joined or not word.terminals:  # a zone that does not exist, such as W7
                    end, word = end + 1, Word((), pieces[start], "")
            last = found[end - 1].end()
            words.append(Word(word.terminals, word.value, line[found[start].start() : last], last))
            start = end
        return _without_asides(words)

    def _counts_units(self, found: list[re.Match[str]], start: int, stop: int) -> bool:
        """Whether what looks like a zone is a short "with" or "and" and a number, as in "w 2 tanks"."""
        if stop - start != 2 or stop == len(found) or found[start][0] not in ("w", "n"):
            return False
        following = self._meanings.get((fold(found[stop][0]),)) or self._abbreviated(found[stop][0])
        apart = found[start].end() < found[start + 1].start() and found[start + 1][0].isdecimal()
        return apart and following is not None and (is_kind(following) or following.is_a("NEW", "OF", "UNITS"))

    def _abbreviated(self, piece: str) -> Word | None:
        return self._abbreviations.get(piece.lower())

    def _named(self, pieces: list[str], folded: list[str]) -> Word | None:
        """Only a territory has punctuation in it: "Washington, D.C." is one name, and "mech, infantry" two."""
        key = tuple(filter(None, folded))
        if known := self._meanings.get(key):
            parted = not {",", "+", "&", "/", ".", "!", ":"}.isdisjoint(pieces)
            return None if "/" in pieces or (parted and not known.is_a("TERRITORY", "POWER", "LEAD_IN")) else known
        owner = self._meanings.get((*key[:-1], key[-1][:-1])) if pieces[-1].lower().endswith("'s") else None
        return owner._replace(terminals=("OWNER", "TERRITORY")) if owner and owner.is_a("TERRITORY") else None

    def _alone(self, piece: str) -> Word:
        if piece.removeprefix("-").isdecimal():
            return Word(("NUMBER",), piece, piece)
        if short := self._abbreviated(piece):
            return short
        return Word(self._signs.get("-" if piece[-1] in "->" else piece.replace("!", "."), ()), piece, piece)


def _without_asides(words: list[Word]) -> list[Word]:
    """Less the brackets, and what stands in them if it adds nothing: "Portland (POR: 2 inf)", "(5 PUs)"."""
    kept: list[Word] = []
    opened = None
    for word in words:
        if word.typed == "(":
            opened = len(kept)
        elif word.typed != ")":
            kept.append(word)
        elif opened is not None:
            before, aside = kept[:opened], kept[opened:]
            repeats = bool(before and aside) and before[-1][:2] == aside[0][:2] == (("TERRITORY",), aside[0].value)
            matters = any(is_name(each) or each.is_a("OBSTACLE", "CONDITION", "EXCEPT") for each in aside)
            if repeats or (not matters and any(each.terminals in ((), ("NUMBER",)) for each in aside)):
                kept = before
            elif any(each.is_a(*VERBS) for each in aside):  # a clause of its own
                kept.insert(opened, Word(("THEN",), "then", ",", word.end))
            opened = None
    return kept


def is_name(word: Word) -> bool:
    """Whether it is a territory, a type of unit or the tower."""
    return is_kind(word) or word.is_a("TERRITORY", "TOWER", "LASER", "AIRCRAFT")


def is_subject(word: Word) -> bool:
    """Whether it names a territory or a type of unit, and is not just English."""
    return is_name(word) and (word.typed.isupper() or word.typed.lower() not in _ALSO_ENGLISH)


def is_kind(word: Word) -> bool:
    return word.is_a(*KIND_TERMINALS)


def names_units(word: Word) -> bool:
    return is_kind(word) or word.is_a("UNITS", "AIRCRAFT")


def _inflected(spelling: str) -> list[str]:
    """More forms than English has, which does no harm."""
    verb, space, rest = spelling.partition(" ")
    stems = (verb, verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb))
    forms = [verb + "s", *(stem + ending for stem in stems for ending in ("es", "ing", "ed"))]
    return [form + space + rest for form in forms]


def _key(spelling: str) -> tuple[str, ...]:
    return tuple(filter(None, map(fold, _PIECE.findall(spelling))))


def _names(board: Board, places: bool) -> Iterator[tuple[str, str, str]]:
    """Each spelling, with its terminal and its value."""
    yield from ((word, "NUMBER", str(number)) for number, word in enumerate(NUMBER_WORDS, 1))
    yield from ((word, terminal, "1") for word in ("a", "an") for terminal in ("A", "NUMBER"))
    for power in POWERS:
        yield from ((spelling, "POWER", power.role) for spelling in (power.role, *power.aliases))
        yield from [(power.letter, "POWER", power.role)] * (not places)
    yield from ((spelling, "TERRITORY", code) for spelling, code in short_names(board).items() if places)
    parts = Counter(part for territory in board.territories.values() for part in territory.name.split())
    for code, territory in board.territories.items() if places else ():
        if (
            parts[last := territory.name.split()[-1]] == 1 and last.isalpha() and not territory.terrain.city
        ):  # Oregon, Pecos
            yield last, "TERRITORY", code
        parted = re.sub(r"(?<=th)(?=east|west)", " ", territory.name)  # North East California
        for spelling in (code, territory.name, parted, territory.short_name, *territory.aliases):
            yield spelling, "TERRITORY", code
        for other in board.territories.values():  # SF Valley, as San Francisco is SF
            if territory.name.startswith(f"{other.name} "):
                yield from ((alias + territory.name[len(other.name) :], "TERRITORY", code) for alias in other.aliases)
