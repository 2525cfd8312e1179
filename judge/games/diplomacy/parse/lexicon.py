"""The names of one variant's provinces and powers, indexed once."""

from functools import lru_cache

from judge.core.names import Names, fold
from judge.core.play import Role
from judge.games.diplomacy.parse.names import Gazetteer, words_of
from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.variant import Nation, Variant


class Lexicon:
    def __init__(self, board: Board, nations: tuple[Nation, ...]) -> None:
        self.board = board
        spellings = (
            (spelling, province.code)
            for province in board.provinces.values()
            for spelling in (province.code, province.name, *province.aliases)
        )
        self.places = Gazetteer(spellings, board.waters)
        names = [(name, each.role) for each in nations for name in (each.name, each.adjective, *each.aliases)]
        names += [(name.replace("&", "and"), role) for name, role in names if "&" in name]
        self.powers: dict[str, Role] = {fold(name): role for name, role in names}
        self.long_powers = {fold(name): role for name, role in names if len(words_of(name)) > 1}
        self._powers = Names(names)

    def powers_begun(self, typed: str) -> list[Role]:
        return self._powers.find(typed)


_lexicon = lru_cache(maxsize=32)(Lexicon)


def lexicon_of(variant: Variant) -> Lexicon:
    return _lexicon(variant.board, tuple(variant.nations.values()))
