"""Cut a line into the grammar's terminals.

Names have several words, may be cut short or misspelt, and share words with the grammar (`Con`, `Sup`, `English`), so
Lark's own lexer cannot find them. At each word the scanner tries, in turn: a coast, the longest name of several words,
a keyword, a power, and a name of one word. Whatever is left is a stranger: a PLACE with no match where a name is due,
so that the reply can say that there is no such province, and elsewhere a WORD, which no rule takes.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.games.diplomacy.parse.grammar import LONGEST_KEYWORD, keyword
from judge.games.diplomacy.parse.lexicon import Lexicon
from judge.games.diplomacy.parse.names import EVERYDAY, NO_MATCH, Fit, Match, fold_word, is_slip, word_set

LONGEST_NAME = 5  # words
MOST_DOUBTS = 12  # after so many unknown words a line is not searched for misspelt names, which is slow

KINDS = frozenset({"ARMY", "FLEET"})
UNIT_PARTS = KINDS | {"PLACE", "COAST", "COAST_OF"}
ACTIONS = frozenset({"HOLD", "SUPPORT", "CONVOY", "DISBAND", "RETREAT", "R", "MOVE", "BUILD"})
LISTS = frozenset({"BSC", "HSC", "ISC", "ICC", "IMPERIAL_ORDER"})
VERBS = ACTIONS | LISTS | {"DASH", "TO", "DESTROY", "WAIVE"}
BREAKS = frozenset({"COMMA", "STOP", "AND"})

_PIECE = re.compile(r"[^\W_]+(?:'[^\W_]+)?|[-=>~]+|[,;:()\[\]{}+&?@]")
_FLAG = re.compile(r"\[h\+[1-4]\]", re.IGNORECASE)
_MARKS = {",": "COMMA", ";": "STOP", ":": "COLON", "?": "QUESTION", "@": "WORD"}
_MARKS |= dict.fromkeys("([{", "OPEN") | dict.fromkeys(")]}", "CLOSE")
_COMPASS = {"north", "south", "east", "west"}
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_LONG_VERBS = ("support", "supports", "convoy", "convoys", "disband", "retreat", "retreats", "destroy")
# Invasions' own terms are never everyday talk, so on a line with one these words add nothing: "My BSCs will be ...".
_TERM = re.compile(r"\b(?:[bhi]sc(?:'?s|[1-7])?|icc|imperial ?order)\b", re.IGNORECASE)
_AROUND_TERMS = word_set("""
    for choose keep name define designate same first second third fourth 1st 2nd 3rd 4th against target take conquer
    capture
""")
_COPULAS = word_set("is are becomes")
_FUTURE = word_set("will be next year years winter")  # only BSCs are chosen a year ahead
# A comment with one of these may take the order back.
HEDGES = word_set("""
    or if unless not no never don't dont else otherwise maybe perhaps only instead but would cancel cancelled canceled
    ignore scratch wrong mistake bad
""")


class Token(NamedTuple):
    type: str
    text: str  # as typed
    match: Match = NO_MATCH  # of a PLACE
    value: str = ""  # a POWER's role, a COAST's letters, a NUMBER's digits

    @property
    def is_stranger(self) -> bool:
        return self.type == "WORD" or (self.type == "PLACE" and self.match.fit is Fit.NONE)

    @property
    def is_term(self) -> bool:
        """BSC and its like, but not "home" or "capital"."""
        return self.type in LISTS and _TERM.fullmatch(self.text) is not None

    @property
    def is_solid(self) -> bool:
        """A name that is unlikely to be an everyday word taken for one."""
        return self.match.fit is Fit.EXACT or (self.match.fit is Fit.SHORT and len(self.text) > 2)


class _Piece(NamedTuple):
    word: str  # folded; "-" for any dash or arrow
    text: str
    gap: str  # the spaces, dots and slashes before it


_END = _Piece("", "", " ")


def _pieces(text: str) -> list[_Piece]:
    pieces, end = [], 0
    for found in _PIECE.finditer(text):
        typed = found[0]
        word = "-" if typed[0] in "-=>~" else fold_word(typed) or typed
        pieces.append(_Piece(word, typed, text[end : found.start()]))
        end = found.end()
    return pieces


class _Scanner:
    def __init__(self, lexicon: Lexicon, text: str) -> None:
        self.lexicon = lexicon
        self.pieces = _pieces(_FLAG.sub(" ", text))
        self.words = [piece.word for piece in self.pieces]
        # A line that speaks to someone is talk, or the judge's own prompt pasted back.
        self.has_term = _TERM.search(text) is not None and {"you", "your"}.isdisjoint(self.words)
        self.at = 0
        self.tokens: list[Token] = []
        self.last = Token("STOP", "")  # the latest token but for brackets
        self.verb = ""  # the first in this clause
        self.listing = False
        self.doubts = 0

    def scan(self) -> list[Token]:
        while self.at < len(self.pieces):
            piece = self.pieces[self.at]
            if piece.word in _MARKS:
                token, length = Token(_MARKS[piece.word], piece.text), 1
            else:
                if self._starts_sentence(piece):
                    self._add(Token("STOP", "."))
                token, length = (
                    self._coast() or self._long_name() or self._keyword() or self._power() or self._one_word()
                )
            self.at += length
            if token.type != "FILLER" and (token.type != "FROM" or self.last.type in ("PLACE", "COAST")):
                self._add(token)
        return self.tokens

    def _add(self, token: Token) -> None:
        if token.type == "COAST" and self.last.type == "DASH" and self.tokens[-1] is self.last:
            self.tokens.pop()  # Spa-sc
        self.tokens.append(token)
        self.doubts += token.is_stranger or token.match.fit is Fit.MISSPELT
        if token.type in ("OPEN", "CLOSE"):
            return
        self.last = token
        if token.type in BREAKS:
            self.verb = ""
        elif token.type in VERBS and not self.verb:
            self.verb = token.type
            self.listing = token.type in LISTS or token.type == "DESTROY"

    def _peek(self, ahead: int) -> _Piece:
        return self.pieces[self.at + ahead] if self.at + ahead < len(self.pieces) else _END

    def _text(self, length: int) -> str:
        if length == 1:
            return self.pieces[self.at].text
        first, *rest = self.pieces[self.at : self.at + length]
        return first.text + "".join(" " * bool(piece.gap) + piece.text for piece in rest)

    def _starts_sentence(self, piece: _Piece) -> bool:
        """A dot also ends a name cut short, as in "A Mar. S A Par. - Bur."."""
        if "!" not in piece.gap and not ("." in piece.gap and " " in piece.gap):
            return False
        if self.last.is_stranger:
            return True
        finished = self.verb and self.last.type in ("PLACE", "COAST", "HOLD", "DISBAND", "WAIVE", "VIA_CONVOY")
        return bool(finished) and keyword(piece.word) not in ("DASH", "TO", "HOLD", "VIA", "COAST")

    def _coast(self) -> tuple[Token, int] | None:
        """A mere direction after a place: Spa/n, Bul(east), Spain south."""
        piece = self._peek(0)
        if self.last.type != "PLACE" or not (piece.word in _COMPASS or piece.word in ("n", "s", "e", "w")):
            return None
        if self._peek(1).word == "coast":
            return Token("COAST", self._text(2), value=_coast_of(piece.word)), 2
        provinces = self.lexicon.board.provinces
        coasts = {coast for code in self.last.match.codes for coast in provinces[code].coasts}
        set_off = "/" in piece.gap or (self.tokens[-1].type == "OPEN" and self._peek(1).word == ")")
        bare = piece.word in _COMPASS and _coast_of(piece.word) in coasts and not self._long_name()
        if bare or (set_off and (coasts or piece.word != "s")):
            return Token("COAST", piece.text, value=_coast_of(piece.word)), 1
        return None

    def _long_name(self) -> tuple[Token, int] | None:
        places = self.lexicon.places
        first = self._peek(0).word
        kind = keyword(first)
        # W Med, S Highlands
        if kind and kind != "FILLER" and (first not in ("w", "s", "m") or self.last.type in ("PLACE", "COAST")):
            return None
        if not self._is_worth_a_search(first):
            return None
        words, ends, hyphen = [first], [1], LONGEST_NAME
        while len(words) < LONGEST_NAME:
            ahead = ends[-1]
            if self._peek(ahead).text == "-" and not self._peek(ahead).gap and not self._peek(ahead + 1).gap:
                ahead, hyphen = ahead + 1, min(hyphen, len(words))
            if not self._continues_name(ahead):
                break
            words.append(self._peek(ahead).word)
            ends.append(ahead + 1)
        for count in range(len(words), 1, -1):
            name = tuple(words[:count])
            if keyword(name[-1]) == "FILLER" or (name[-1] == "sea" and self._peek(ends[count - 1]).word == "of"):
                continue
            match = places.match(name)
            if match.fit is Fit.EXACT:
                return Token("PLACE", self._text(ends[count - 1]), match), ends[count - 1]
            two_codes = all(len(word) == 3 and places.is_exact(word) for word in name) and name[-1] != "sea"
            if count > hyphen and (two_codes or not places.has_hyphen(match)):
                continue  # Niz-Nov is a move, and Mid-Atl a name
            if match.fit is not Fit.NONE and kind != "FILLER":
                return Token("PLACE", self._text(ends[count - 1]), match), ends[count - 1]
        return None

    def _is_worth_a_search(self, word: str) -> bool:
        return self.doubts < MOST_DOUBTS or self.lexicon.places.knows(word)

    def _continues_name(self, ahead: int) -> bool:
        word = self._peek(ahead).word
        if not word.isalpha() or not self._is_worth_a_search(word):
            return False
        if word in ("s", "sup", "supp"):  # Ger Sup - Bur and Dacia S H, but Bri sup A Dei
            following = self._peek(ahead + 1).word
            starts_unit = following == "(" or (following.isalpha() and keyword(following) in (None, "FILLER", *KINDS))
            if word == "s":
                return not starts_unit and not self.lexicon.places.is_exact(self._peek(0).word)
            return bool(self.verb) or self.listing or not starts_unit
        return keyword(word) in (None, "FILLER")

    def _keyword(self) -> tuple[Token, int] | None:
        word = self._peek(0).word
        following = self._peek(1).word
        if word in ("f", "con") and self._convoys_an_army():
            return Token("CONVOY", self._text(1)), 1
        if word == "instead" and following == "of":
            return Token("WORD", self._text(1)), 2
        if word in ("will", "shall") and keyword(following) in ACTIONS:
            return Token("FILLER", ""), 1
        if self.has_term and self._adds_nothing_to_a_term(word):
            return Token("FILLER", ""), 1
        if word[0] == "i" and following[:1] == "o" and is_slip(word + following, "imperialorder"):
            return Token("IMPERIAL_ORDER", "imperial order"), 2
        if word == "a" and (following in ("new", "unit") or (len(following) > 1 and keyword(following) in KINDS)):
            return Token("FILLER", ""), 1
        if self.last.type in (*KINDS, "DASH") and self.lexicon.places.is_exact(word):
            return None  # an operator's board may have a code such as ALL or THE
        for length in range(min(LONGEST_KEYWORD, len(self.pieces) - self.at), 0, -1):
            if kind := keyword(" ".join(self.words[self.at : self.at + length])):
                return Token(kind, self._text(length), value=_coast_of(word) if "COAST" in kind else ""), length
        return None

    def _adds_nothing_to_a_term(self, word: str) -> bool:
        if word.isdigit():
            return self.listing  # BSC 1. Belgica 2. Lutetia
        if word == "+":
            return self.verb in LISTS and keyword(self._peek(1).word) not in KINDS
        if self.lexicon.places.is_exact(word):
            return False
        if word in _COPULAS or word == "will":
            types = [token.type for token in self.tokens]
            if not types or (types[0] == "POWER" and "COLON" not in types):
                return False  # a question, or news of another power
        if word in _FUTURE:
            return any(each.startswith("bsc") for each in self.words)
        return word in _COPULAS or word in _AROUND_TERMS

    def _convoys_an_army(self) -> bool:
        """njudge's F for ferry, and "con": they stand between a fleet and a move."""
        if self.verb or self.last.type != "PLACE" or keyword(self._peek(1).word) not in (None, "ARMY"):
            return False
        if len(self.tokens) > 1 and self.tokens[-2].type == "ARMY":
            return False
        return any(self._peek(ahead).word in ("-", "to") for ahead in range(2, 3 + LONGEST_NAME))

    def _power(self) -> tuple[Token, int] | None:
        powers, places = self.lexicon.powers, self.lexicon.places
        for length in (3, 2):  # Anglo-Saxons, Vandals & Avars
            words = self.words[self.at : self.at + length]
            if (
                len(words) == length
                and words[-1].isalpha()
                and (role := self.lexicon.long_powers.get("".join(filter(str.isalpha, words))))
            ):
                return Token("POWER", self._text(length), value=role), length
        word, following = self._peek(0).word, self._peek(1).word
        if following == ")":
            following = self._peek(2).word
        before_unit = keyword(following) in KINDS
        if self._peek(0).text.lower().endswith("'s") and word[:-1] in powers:
            word = word[:-1]
        bracketed = self.last.type == "PLACE" and self.tokens[-1].type == "OPEN" and self._peek(1).word == ")"
        if bracketed and self.verb in ("SUPPORT", "CONVOY") and not places.is_exact(word):  # S A Mun (Ger) - Bur
            begun = self.lexicon.powers_begun(word) if len(word) > 2 else []
            if begun and self._peek(2).word in ("-", "to"):
                return Token("POWER", self._text(1), value=begun[0]), 1
        if word in powers:
            as_place = places.is_exact(word) and not (before_unit or (following.isalpha() and not keyword(following)))
            if not as_place and not (places.is_exact(word) and (self.listing or self.last.type in ("DASH", "TO"))):
                return Token("POWER", self._text(1), value=powers[word]), 1
        if self.last.type in ("SUPPORT", "CONVOY") and not places.is_exact(word) | before_unit:
            # FA(Bur): a French army, in the postal hobby's shorthand
            if len(word) == 2 and word[1] in "af" and following.isalpha() | (following == "("):
                return Token(keyword(word[1]) or "WORD", self._text(1)), 1
        elif self.last.type in ("SUPPORT", "CONVOY") and before_unit and (begun := self.lexicon.powers_begun(word)):
            return Token("POWER", self._text(1), value=begun[0]), 1
        return None

    def _one_word(self) -> tuple[Token, int]:
        word, text = self._peek(0).word, self._text(1)
        places = self.lexicon.places
        if (word.isascii() and word.isdigit() and len(word) < 5) or word in _NUMBERS:
            return Token("NUMBER", text, value=_NUMBERS.get(word, word)), 1
        match = places.match((word,)) if self._is_worth_a_search(word) else NO_MATCH
        if match.fit in (Fit.MISSPELT, Fit.NONE):
            if keyword(word[-2:]) == "COAST" and places.is_exact(word[:-2]):  # StPnc
                self._add(Token("PLACE", text[:-2], places.match((word[:-2],))))
                return Token("COAST", text[-2:], value=word[-2:].upper()), 1
            if word[:1] in ("a", "f") and places.is_exact(word[1:]) and len(word) == 4 and word not in EVERYDAY:  # APar
                self._add(Token(keyword(word[0]) or "WORD", text[0]))
                return Token("PLACE", text[1:], places.match((word[1:],))), 1
            if verb := _misspelt_verb(word):
                return Token(verb, text), 1
        if match.fit is not Fit.NONE:
            return Token("PLACE", text, match), 1
        name_is_due = self.listing or self.last.type not in ("PLACE", "COAST", "HOLD", "WORD")
        return Token("PLACE" if name_is_due and word not in EVERYDAY else "WORD", text), 1


def _coast_of(word: str) -> str:
    return f"{word[0].upper()}C"


def _misspelt_verb(word: str) -> str | None:
    """Only slips inside the word: "supported" and "retreated" tell of the past."""
    if len(word) < 5 or word.endswith(("ed", "er", "ers", "ive")):
        return None
    return next((keyword(verb) for verb in _LONG_VERBS if verb[0] == word[0] and is_slip(word, verb)), None)


def scan(lexicon: Lexicon, text: str) -> list[Token]:
    """A tidy line's tokens, brackets included."""
    return _Scanner(lexicon, text).scan()


def unbracket(tokens: Sequence[Token]) -> list[Token]:
    """Open the brackets that hold part of an order, and drop those that hold a comment."""
    kept: list[Token] = []
    inside: list[Token] | None = None
    for token in (*tokens, Token("CLOSE", "")):
        if token.type == "OPEN":
            inside = inside or []
        elif token.type == "CLOSE":
            if inside and kept and repeats(kept[-1], inside):  # Paris (PAR)
                kept[-1] = max(kept[-1], inside[0], key=lambda each: each.match.fit is Fit.EXACT)
            elif inside and not _is_comment(kept[-1].type if kept else "STOP", inside):
                kept += inside
            inside = None
        else:
            (kept if inside is None else inside).append(token)
    return kept


def repeats(before: Token, inside: list[Token]) -> bool:
    return len(inside) == 1 and not set(before.match.codes).isdisjoint(inside[0].match.codes)


def _is_comment(before: str, inside: list[Token]) -> bool:
    types = {token.type for token in inside}
    if inside[0].text.lower() in HEDGES or types == {"QUESTION"}:
        return False  # the order is in doubt, and must not be read without it
    if any(token.is_stranger for token in inside):
        return before not in KINDS
    if before in KINDS or before in VERBS - {"HOLD"}:
        return False
    if before in BREAKS:
        # The rules themselves write [Retire Imperial Order].
        return types not in ({"POWER"}, {"ARMY"}, {"FLEET"}, {"RETIRE", "IMPERIAL_ORDER"})
    lone = len(inside) == 1 and types <= {*KINDS, "PLACE", "COAST", "HOLD", "DISBAND", "SUPPORT", "CONVOY"}
    return not (lone or inside[0].type in ("VIA", "VIA_CONVOY"))
