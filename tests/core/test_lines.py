import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.core.lines import clean, clean_lines, unwrap
from judge.core.play import numbered


@pytest.mark.parametrize(
    ("typed", "cleaned"),
    [
        ("3 inf W2", "3 inf W2"),
        ("1.5 inf", "1.5 inf"),
        ("F Spa/nc - Mao", "F Spa/nc - Mao"),
        ("A Par [S] A Mar", "A Par [S] A Mar"),
        ("RESULT battle #12 draw", "RESULT battle 12 draw"),
        ("#2 A Par H", "A Par H"),
        ("A Par H #1 priority", "A Par H"),
        ("**1.** A Par → Bur 🙂", "A Par > Bur"),
        ("`A Par – Bur`", "A Par - Bur"),
        ("A Par - ~~Bur~~ Pic", "A Par - Pic"),
        ("A Par - B\u0336u\u0336r\u0336 Pic", "A Par - Pic"),
        ("[s][b]A Par H[/b][/s]", ""),
        ("A Par - Bur. (*bounce*)", "A Par - Bur."),
        ("| A Par H", ""),
    ],
)
def test_clean(typed, cleaned):
    assert clean(typed) == cleaned


@pytest.mark.parametrize(("opening", "closing"), [("~~", "~~"), ("[s]", "[/S]"), ("<del>", "</del>"), ("/*", "*/")])
def test_text_is_struck_over_several_lines(opening, closing):
    lines = numbered(["one", f"two {opening}three", "four", f"five{closing} six"])
    assert clean_lines(lines) == numbered(["one", "two", "", "six"])


@pytest.mark.parametrize("mark", ["~~ Ann", "~~~~~~", "~~", "[s]"])
def test_marks_that_do_not_pair_strike_nothing(mark):
    assert clean_lines(numbered([mark, "A Par H", mark]))[1].text == "A Par H"


@pytest.mark.parametrize("wrapping", ["{}", "- {}", "2) **{}**", "[*][b][i]{}[/i][/b]", "<b>{}</b>", "`{}`"])
@pytest.mark.parametrize("password", ["a#b//c", "~~x~~", "*_[b]_*", '"é’–🙂"'])
def test_unwrap_keeps_every_character_of_a_password(wrapping, password):
    assert unwrap(wrapping.format(f"signon Fgame {password}")) == f"signon Fgame {password}"


@pytest.mark.slow
@settings(derandomize=True, deadline=None)
@given(st.text("Aao1 ,.()/-'", max_size=8))
def test_a_plain_line_is_cleaned_like_any_other(text):
    assert clean(text) == clean(text + "\t")
