"""The words of the orders in their many spellings, and the cutting of a line into them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from judge.core.names import Names, fold
from judge.games.usa.rules.board import POWERS, Board
from judge.games.usa.rules.orders import ATTACK, DEFEND

UNKNOWN = "UNKNOWN"
FILLER = "FILLER"

# By terminal of grammar/usa.lark. The judge suggests the first spelling. A hyphen may be typed as a space.
KEYWORDS = {
    "_TURN": "turn",
    "_SETUP": "setup set-up",
    "_CONTINUE": "continue",
    "_STANDING": "standing standing-orders",
    "_GO": "go",
    "_PLACE": "place deploy",
    "_BID": "bid",
    "_TOWER": "tower laser-tower",
    "_MOVE": "move",
    "_REGROUP": "regroup re-group",
    "_STRIKE": "strike strikes laser-strike",
    "_AUTO": "auto",
    "_SPLIT": "split",
    "_LOSSES": "losses loss",
    "_DECKS": "decks deck",
    "_RETREAT": "retreat",
    "_ODDS": "odds",
    "_ALL": "all everything",
    "_TO": "to into",
    "_FROM": "from",
    "_VIA": "via through",
    "_CARRY": "carry carrying carries",
    "_BELOW": "below under",
    "_AFTER": "after",
    "_NEVER": "never",
    "_AGAINST": "against vs v versus",
    "_EDIT": "edit",
    "_ADD": "add",
    "_REMOVE": "remove",
    "_CONTROL": "control",
    "KEEPLAND": "keepland keep-land",
    FILLER: "at in on and with the of for then if x unit units round rounds please",
}
# For each type, the words for one unit, and the words that need a number.
UNIT_WORDS = {
    "mil": ("mil militiaman", "militia militias militiamen mils"),
    "inf": ("inf infantryman", "infantry infantries infantrymen infs"),
    "mec": (
        "mec mech mech-inf",
        "mechanized mechanised mecs mechs mech-infantry mechanized-infantry mechanised-infantry",
    ),
    "arm": ("arm tank", "armor armour armors armours armored armoured arms tanks"),
    "hel": ("hel heli helo helicopter chopper", "helicopters hels helis helos choppers"),
    "bmb": ("bmb bomber bom", "bombers bmbs"),
}
VALUED_WORDS = {
    ("ROLE", ATTACK): "attack attacking offence offense",
    ("ROLE", DEFEND): "defend defending defence defense",
    ("TERRAIN", "city"): "city a-city",
    ("TERRAIN", "mountain"): "mountain mountains a-mountain",
    ("NUMBER", "1"): "a an",
}
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")

_LONGEST_NAME = 5  # pieces
_LIST_MARK = re.compile(r"^\s*(?:[-*•·–—+]+|\d{1,2}[.)])\s+")
_RUN_ON = re.compile(r"\bauto(?=pl|str)", re.IGNORECASE)  # AUTOPLACE
_DASHES = "-‐‑‒–—―−=>→⇒➔➜➝➞➡⟶⟹"
_PIECE = re.compile(rf"\d+[.,]\d+(?=\s*[^\W\d_])|\d+|[^\W\d_]+(?:['’][^\W\d_]+)?|[{re.escape(_DASHES)}]+|[<←⇐⟵⬅]")


class Word(NamedTuple):
    terminal: str
    value: str
    typed: str


def without_decoration(line: str) -> str:
    """A line without its comment or list mark."""
    return _LIST_MARK.sub("", unicodedata.normalize("NFKC", line).partition("#")[0]).strip()


class Vocabulary:
    def __init__(self, board: Board) -> None:
        self.board = board
        spellings = list(_spellings(board))
        # A name is matched word for word, or run together; never across other breaks, or "arm S1" would be "arms 1".
        self._meanings = {
            key: meaning for spelling, meaning in spellings for key in (_key(spelling), _key(fold(spelling)))
        }
        self._names = {
            terminal: Names((spelling, value) for spelling, (each, value) in spellings if each in wanted)
            for terminal, wanted in (("TERRITORY", {"TERRITORY"}), ("KIND", {"KIND", "PLURAL"}), ("POWER", {"POWER"}))
        }

    def words(self, line: str) -> list[Word]:
        """At each point the longest name wins, so that West Virginia is not a power and a stray word."""
        pieces = _PIECE.findall(_RUN_ON.sub(r"\g<0> ", line))
        folded = [piece.casefold() if piece.isascii() and piece.isalnum() else fold(piece) for piece in pieces]
        words: list[Word] = []
        start = 0
        while start < len(pieces):
            end, meaning = start + 1, self._alone(pieces[start])
            if pieces[start][0].isalpha():
                for stop in range(min(len(pieces), start + _LONGEST_NAME), start, -1):
                    if folded[stop - 1] and (known := self._meanings.get(tuple(filter(None, folded[start:stop])))):
                        end, meaning = stop, known
                        break
            if meaning[0] == UNKNOWN and end < len(pieces) and len(pieces[start]) == 1 and pieces[end].isdecimal():
                end += 1  # a zone that does not exist, such as W7
            after_territory = bool(words) and words[-1].terminal == "TERRITORY"
            if meaning[0] != FILLER and (meaning[0] != "_FROM" or after_territory):
                words.append(Word(*meaning, "".join(pieces[start:end])))
            start = end
        return words

    @staticmethod
    def _alone(piece: str) -> tuple[str, str]:
        if piece.isdecimal():
            return "NUMBER", piece
        return "_TO" if piece[0] in _DASHES else UNKNOWN, piece

    def guesses(self, terminal: str, typed: str) -> list[str]:
        """What a slip may have been meant for, among territories, types (KIND) or powers."""
        names = self._names[terminal]
        return names.find(typed)[:3] or names.suggest(typed)[: 3 if len(typed) <= len("CODE") else 1]


def _key(spelling: str) -> tuple[str, ...]:
    return tuple(filter(None, map(fold, _PIECE.findall(spelling))))


def _spellings(board: Board) -> Iterator[tuple[str, tuple[str, str]]]:
    for terminal, spellings in KEYWORDS.items():
        yield from ((spelling, (terminal, spelling)) for spelling in spellings.split())
    for meaning, spellings in VALUED_WORDS.items():
        yield from ((spelling, meaning) for spelling in spellings.split())
    for kind, (singular, plural) in UNIT_WORDS.items():
        yield from ((spelling, ("KIND", kind)) for spelling in singular.split())
        yield from ((spelling, ("PLURAL", kind)) for spelling in plural.split())
    yield from ((word, ("NUMBER", str(number))) for number, word in enumerate(NUMBER_WORDS, 1))
    for power in POWERS:
        yield from ((spelling, ("POWER", power.role)) for spelling in (power.role, *power.aliases))
    for code, territory in board.territories.items():
        parted = re.sub(r"(?<=th)(?=east|west)", " ", territory.name)  # North East California
        yield from ((spelling, ("TERRITORY", code)) for spelling in (code, territory.name, parted, *territory.aliases))
