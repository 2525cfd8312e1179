import re

import pytest
from lark import Lark
from lark.exceptions import GrammarError

from judge.games.diplomacy.parse.grammar import STARTS, NoLexer, spellings
from judge.resources import GRAMMAR

SOURCE = (GRAMMAR / "diplomacy.lark").read_text(encoding="utf-8")


def build_strictly(source):
    return Lark(source, parser="lalr", lexer=NoLexer, start=list(STARTS), strict=True)


@pytest.mark.slow
def test_the_grammar_has_no_conflicts():
    assert build_strictly(SOURCE).rules


@pytest.mark.slow
def test_the_strict_build_would_notice_a_conflict():
    with pytest.raises(GrammarError, match="Shift/Reduce"):
        build_strictly(SOURCE + "\n%extend helped: unit SUPPORT helped HOLD? HOLD?\n")


@pytest.mark.slow
def test_every_spelling_is_plain_text():
    """The lexer looks spellings up in a table, so a pattern would never match."""
    for terminal in build_strictly(SOURCE).terminals:
        spelled = [spelling for name, spelling in spellings() if name == terminal.name]
        assert spelled
        assert all(re.fullmatch(terminal.pattern.value, each) and each == each.lower() for each in spelled), terminal
