"""Finds the names and keywords in a line.

Names have several words, may be cut short or misspelt, and share words with the grammar (`Con`, `Sup`, `Xena's Rest`).
So the lexer does not choose. It cuts a line into fragments: words, numbers and signs. At each it offers every token
that could begin there, with a cost for how far that is from an exact spelling, and the grammar takes the cheapest
reading that fits a rule.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from judge.core.lines import clean
from judge.core.names import fold, slips
from judge.games.diplomacy.parse.grammar import spellings
from judge.games.diplomacy.parse.names import EVERYDAY, NO_MATCH, Fit, Match, NameIndex
from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.variant import Nation, Variant

Fragments: TypeAlias = tuple[str, ...]

_FRAGMENT = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?|\d+| ?[-=>~]+ ?|[.!]+|[,;:()\[\]{}+&?@/]")
_SIGNS = {"-": "-", "!": ".", **dict.fromkeys("[{", "("), **dict.fromkeys("]}", ")")}
_COSTS = {Fit.EXACT: 0, Fit.SHORT: 1, Fit.MISSPELT: 2, Fit.NONE: 5}
_LAST_RESORTS = {"ARMY_AFTER": 1, "FLEET_AFTER": 1, "LINK": 2, "AS": 2}  # and their costs
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_OFTEN_MISSPELT = (
    "army fleet hold holds move moves build remove support supports convoy convoys disband retreat retreats"
)
_PAST = ("ed", "er", "ers", "ive", "built", "held")  # "supported" tells of the past, and is no slip
_LONGEST_LOOSE_NAME = 5  # words


class Token(NamedTuple):
    type: str  # a terminal of the grammar
    text: str  # as typed
    value: str = ""  # a POWER's role, a NUMBER's digits, a keyword's spelling
    match: Match = NO_MATCH  # of a PLACE
    is_power: bool = False  # a PLACE that is spelt as a power is

    @property
    def is_sure_name(self) -> bool:
        """A name that is unlikely to be an everyday word taken for one."""
        return self.match.fit is Fit.EXACT or (self.match.fit is Fit.SHORT and len(self.text) > 2)


class Offer(NamedTuple):
    tokens: tuple[Token, ...]  # two for words run together, as in "APar"
    length: int  # in fragments
    cost: int = 0


def fragments_of(text: str) -> Fragments:
    """A clean line's words, numbers and signs."""
    return tuple(_FRAGMENT.findall(text))


@lru_cache(maxsize=8192)
def spelling_of(fragment: str) -> str:
    """A fragment as the grammar spells it. A lone hyphen may be part of a name; any other dash or arrow is "->"."""
    if fragment != "-" and fragment[0] in " -=>~":
        return "->"
    return fold(fragment) or _SIGNS.get(fragment[0], fragment[0])


def _as_typed(fragments: Fragments) -> str:
    return re.sub(r" ?([-./]) ?", r"\1", " ".join(fragments)) if len(fragments) > 1 else fragments[0].strip()


def _cleaned(name: str) -> str:
    """A name as it stands in a clean line. One that a comment cuts short must not pass for its first part."""
    cleaned = clean(f"A {name}")[2:]
    return cleaned if fold(cleaned) == fold(name) else name


def _key(spelling: str) -> Fragments:
    return tuple(map(spelling_of, fragments_of(spelling)))


class Lexicon:
    """The grammar's keywords, and the names of one variant's provinces and powers."""

    def __init__(self, board: Board, nations: tuple[Nation, ...]) -> None:
        self.board = board
        self._places = NameIndex(board)
        self._spelled: dict[Fragments, dict[tuple[str, str], None]] = {}  # the types and values of each spelling
        self._power_starts: dict[str, set[str]] = {}
        self._power_names = {fold(name) for nation in nations for name in (nation.name, *nation.aliases)}
        for terminal, spelling in spellings():
            self._add(spelling, terminal, spelling)
        for nation in nations:
            for name in map(_cleaned, (nation.name, nation.adjective, *nation.aliases)):
                for form in (name, f"{name}'s", name.replace("&", "and"), name.replace("-", " "), fold(name)):
                    self._add(form, "POWER", nation.role)
                for length in range(1, len(fold(name))):
                    self._power_starts.setdefault(fold(name)[:length], set()).add(nation.role)
        self._keywords = {key[0] for key in self._spelled if len(key) == 1}  # and the powers' names
        for province in board.provinces.values():
            for name in (province.code, province.name, *province.aliases):
                self._add(_cleaned(name), "PLACE", fold(name))
        self._begun = {key[:length] for key in self._spelled for length in range(1, len(key))}
        self._look_up = lru_cache(maxsize=16384)(self._find)

    def _add(self, spelling: str, terminal: str, value: str) -> None:
        self._spelled.setdefault(_key(spelling), {})[terminal, value] = None

    def offers(self, fragments: Fragments, at: int) -> tuple[Offer, ...]:
        """All that could begin at a fragment, the longest first."""
        found, may_go_on = self._look_up(fragments[at : at + 1])
        end = at + 1
        while may_go_on and end < len(fragments):
            end += 1
            found, may_go_on = self._look_up(fragments[at:end])
        return found

    def _find(self, fragments: Fragments) -> tuple[tuple[Offer, ...], bool]:
        """The offers for these fragments and for each beginning of them, and whether more could add to them."""
        key, text = tuple(map(spelling_of, fragments)), _as_typed(fragments)
        key = (self._corrected(key[0]), *key[1:])
        found = list(self._as_spelled(key, text, slip=key[0] != spelling_of(fragments[0])))
        words = [word for word in map(spelling_of, fragments) if word not in ("-", ".")]
        is_name = key[0].isalnum() and len(words) <= _LONGEST_LOOSE_NAME and all(map(str.isalnum, words))
        if is_name and key[-1].isalnum() and all(each.tokens[0].type != "PLACE" for each in found):
            found += self._as_loose_name(words, text, len(fragments), "-" in key)
        if len(fragments) == 1:
            found += self._as_other_word(key[0], text, found)
        else:  # "instead of" is never "instead", nor Nizni-Novgorod a move to Novgorod
            hidden = ("PLACE" if "-" in key else "FILLER") if key in self._spelled else ""
            found += [each for each in self._look_up(fragments[:-1])[0] if each.tokens[0].type != hidden]
        return tuple(found), key in self._begun or (is_name and self._places.may_go_on(words))

    def _corrected(self, word: str) -> str:
        is_known = (word,) in self._spelled or (word,) in self._begun  # the Holy See does not hold
        if len(word) < 4 or is_known or word in EVERYDAY or word.endswith(_PAST):
            return word
        meant = slips(word, [*_OFTEN_MISSPELT.split(), "destroy", "imperial"])
        return next((each for each in meant if each[0] == word[0]), word)

    def _as_spelled(self, key: Fragments, text: str, slip: bool = False) -> Iterator[Offer]:
        """Where a name is also a keyword, the keyword comes first."""
        for terminal, value in self._spelled.get(key, ()):
            is_place = terminal == "PLACE"
            cost = 2 * slip + _LAST_RESORTS.get(terminal, 0) + (is_place and len(key) == 1 and key[0] in self._keywords)
            token = Token(terminal, text, value, self._places.exact(value) if is_place else NO_MATCH)
            yield Offer((token,), len(key), cost)

    def _as_loose_name(self, words: list[str], text: str, length: int, has_hyphen: bool) -> Iterator[Offer]:
        match = self._places.match(words)
        if match.fit is Fit.EXACT:
            # "Mar S" is not Mars.
            fits = words[-1] not in self._keywords or self._places.exact("".join(words[:-1])) is NO_MATCH
        elif len(words) == 1 and words[0] in self._keywords:
            fits = match.fit is Fit.SHORT and len(text) > 3
        else:  # Niz-Nov may be a name, but Ger-Sup is a move
            fits = match.fit is not Fit.NONE and not (has_hyphen and self._places.hyphened.isdisjoint(match.codes))
        if fits:  # "F Gall" is sooner a fleet in Gallaecia than Fretum Gallicum
            yield Offer((Token("PLACE", text, match=match),), length, _COSTS[match.fit] + (words[0] in self._keywords))

    def _as_other_word(self, word: str, text: str, found: list[Offer]) -> Iterator[Offer]:
        if (word.isascii() and word.isdigit() and len(word) < 5) or word in _NUMBERS:
            digits = _NUMBERS.get(word, word)
            yield Offer((Token("YEAR" if len(digits) > 2 else "NUMBER", text, digits),), 1)
        elif word.isalnum() or word == "@":
            if len(word) > 1 and len(roles := self._power_starts.get(word, ())) == 1:
                yield Offer((Token("POWER_SHORT", text, min(roles)),), 1, 1)
            is_known = (spelling_of(text),) in self._spelled
            if len(word) > 3 and {each.tokens[0].type for each in found} == {"POWER"} and word in self._power_names:
                match = self._places.near_power(word)
                yield Offer((Token("PLACE", text, match=match, is_power=True),), 1, _COSTS[match.fit] + 1)
            if word not in EVERYDAY and (len(word) == 2 or not is_known):
                yield from self._run_together(text)
            if not is_known:
                yield Offer((Token("WORD", text),), 1)
                if word not in EVERYDAY and all(each.tokens[0].type != "PLACE" for each in found):
                    yield Offer((Token("PLACE", text),), 1, _COSTS[Fit.NONE])  # so the reply can say there is none such

    def _run_together(self, text: str) -> Iterator[Offer]:
        """A letter and the next word, or a code and its coast: "SA", "APar", "StPnc", and "FA" for a French army."""
        for at in (1, 3) if len(text) < 6 else ():
            head, tail = (
                [each.tokens[0] for each in self._as_spelled(_key(half), half)] for half in (text[:at], text[at:])
            )
            if at == 1 and text[0].lower() in self._power_starts:
                head.append(Token("POWER_SHORT", text[0]))
            for one in head:
                for two in tail:
                    if two.type in ("ARMY", "FLEET", "COAST") or (
                        two.type == "PLACE" and one.type in ("ARMY", "FLEET")
                    ):
                        yield Offer((one, two), 1, 1)


_lexicon = lru_cache(maxsize=32)(Lexicon)


@lru_cache(maxsize=32)
def lexicon_of(variant: Variant) -> Lexicon:
    return _lexicon(variant.board, tuple(variant.nations.values()))
