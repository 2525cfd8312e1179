"""A request in plain words is answered with the command that would do it."""

import pytest

from tests.support.office import GM, Office

ANN = "ann@example.org"


@pytest.mark.parametrize(
    ("sender", "talk", "command"),
    [
        (ANN, "I'd like to play the USA, please.", "SET PREFERENCE <powers>"),
        (ANN, "I'll take the southern invader", "SET PREFERENCE <powers>"),
        (ANN, "Tell the USA: Houston, you have a problem", "PRESS TO <powers>"),
        (GM, "Have the computer play West and East", "DUMMY <powers or ALL>"),
    ],
)
def test_the_command_is_suggested(tmp_path, sender, talk, command):
    office = Office(tmp_path)
    mails = {GM: office.send(GM, "create war secret invasion-usa"), ANN: office.send(ANN, "SIGNON ?war annpw")}
    assert office.reply(mails[sender], talk).says(f"in the text of a mail: {command}")


def test_a_wish_beside_the_sign_on_is_answered_too(tmp_path):
    office = Office(tmp_path)
    office.send(GM, "create war secret invasion-usa")
    assert office.send(ANN, "SIGNON ?war annpw\nI'd like to play the USA").says("SET PREFERENCE <powers>")
