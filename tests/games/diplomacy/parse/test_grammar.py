import pytest
from lark import Lark
from lark.exceptions import GrammarError
from lark.lexer import Lexer

from judge.games.diplomacy.parse.grammar import keyword, parse_run
from judge.resources import GRAMMAR

SOURCE = (GRAMMAR / "diplomacy.lark").read_text(encoding="utf-8")


class NoLexer(Lexer):
    def __init__(self, conf):
        pass

    def lex(self, text):
        return iter(())


def build_strictly(source):
    return Lark(source, parser="lalr", lexer=NoLexer, start=["order", "condition"], strict=True)


def test_the_grammar_has_no_conflicts():
    assert build_strictly(SOURCE).rules


def test_the_strict_build_would_notice_a_conflict():
    with pytest.raises(GrammarError, match="Shift/Reduce"):
        build_strictly(SOURCE + "\n%extend helped: unit SUPPORT helped HOLD?\n")


@pytest.mark.parametrize("word", ["holland", "supporter", "armenia", "constantinople", "totally", "bscx"])
def test_a_keyword_is_a_whole_word(word):
    assert keyword(word) is None


def test_an_order_in_a_run_gives_back_a_name_that_the_next_one_needs():
    shape = ("PLACE", "SUPPORT", "PLACE", "PLACE", "DASH", "PLACE")
    assert [tree.data for tree in parse_run(shape)] == ["support", "move"]
