import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lark import Lark

from judge.command_grammar import grammar, mark, read, source
from judge.host.commands import COMMANDS
from judge.host.commands.parse import parse
from judge.mail.secrets import redact


def calls(line):
    return [(call.name, *(call.arguments or ())) for call in parse(line)]


def test_the_grammar_and_the_table_name_the_same_commands():
    rules = {rule.expansion[0].name for rule in grammar().rules if rule.origin.name in ("command", "setting")}
    assert rules == set(COMMANDS)


@pytest.mark.slow
def test_the_grammar_has_no_conflicts(caplog):
    with caplog.at_level("DEBUG", logger="lark"):
        Lark(source(), parser="lalr", start=grammar().options.start, debug=True)
    assert "conflict" not in caplog.text.lower()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("SIGN ON Fdemo Pw.", [("signon", "Fdemo", "Pw.")]),
        ("1.  login   france@demo pw", [("signon", "france@demo", "pw")]),
        ("*signon Fdemo pw*", [("signon", "Fdemo", "pw")]),
        ("signon Fdemo pw*", [("signon", "Fdemo", "pw*")]),
        ("Set Wait.", [("set_wait",)]),
        ("setnowait", [("set_wait",)]),
        ("set now", [("set_wait",)]),
        ("set draw AEF wait", [("set_draw", ("AEF",)), ("set_wait",)]),
        ("set draw, wait", [("set_draw", None), ("set_wait",)]),
        ("set draw France, England", [("set_draw", ("France", "England"))]),
        ("set pw New-1!, wait", [("set_password", "New-1!"), ("set_wait",)]),
        (
            "set deadline Jan 9, 2027 18:00 grace Jan 12",
            [("set_deadline", "Jan 9 2027 18:00"), ("set_grace", "Jan 12")],
        ),
        ("set move next 48 days -MTWTF- nmr", [("set_pace", ("next", 48), ("days", "-MTWTF-")), ("set_nmr",)]),
        ("set move next 2 days, grace 24", [("set_pace", ("next", 48), ("grace", 24))]),
        ("set move next 2 days SMTWTFS", [("set_pace", ("next", 2), ("days", "SMTWTFS"))]),
        ("set centers 20 nodias", [("game_setting", "centers 20"), ("set_dias",)]),
        (
            "set low luck, no lasers, list",
            [("game_setting", "low luck"), ("game_setting", "no lasers"), ("set_listed",)],
        ),
        ("set no key list", [("set_key",), ("set_listed",)]),
        ("set grace press", [("unsupported_setting",)]),
        ("replace Golden Horde with a@example.org", [("replace", ("Golden", "Horde"), "a@example.org")]),
        ("relay off", [("no_relay", None)]),
        ("resign Fdemo pw", [("leave", "Fdemo", "pw")]),
        ("Listen to me", []),
        ("Result England wins", []),
        ("A Par-Bur", []),
    ],
)
def test_lines(line, expected):
    assert calls(line) == expected


WORDS = sorted({word for each in COMMANDS.values() for example in each.examples for word in example.split()})


@pytest.mark.slow
@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=6))
def test_any_line_is_either_no_command_or_declared_ones(words):
    assert all(call.name in COMMANDS for call in parse(" ".join(words)))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*WORDS, *" .,:#/()[]-*~", "// ", "\n"]), max_size=6).map("".join))
def test_no_line_breaks_a_reader(text):
    assert isinstance(mark(text) + redact(text), str)
    assert read(text, "heading").tree is None or text.strip()
    assert all(call.name in COMMANDS for call in parse(text))


@pytest.mark.parametrize("line", ["...", ". .", "!"])
def test_a_line_of_nothing_is_no_heading(line):
    assert read(line, "heading").tree is None
