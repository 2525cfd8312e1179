import pytest

from judge.mail.secrets import redact


@pytest.mark.parametrize(
    "text",
    [
        "signon Fdemo Hunter2",
        "> > SIGN ON demo Hunter2",
        "see you! signon france@demo Hunter2 and then",
        "join france@demo pw Hunter2",
        "create ?demo Hunter2 standard",
        "SET PASSWORD Hunter2",
        "set wait, pw Hunter2",
        "set key Hunter2",
        f"<abc.seat-1-2-{'a' * 32}@example.org>",
    ],
)
def test_what_stands_in_a_passwords_place_is_hidden(text):
    assert "Hunter2" not in redact(text)
    assert "a" * 32 not in redact(text)


@pytest.mark.parametrize(
    "text", ["Hello there, my friend", "Join me in Belgium", "Watch out for Italy", "Set sail now"]
)
def test_plain_sentences_are_left_alone(text):
    assert redact(text) == text


def test_a_known_password_is_hidden_as_a_word_and_not_inside_one():
    assert redact("Paris, par (par)", ["par"]) == "Paris, [hidden] ([hidden])"
