"""The Diplomacy mails as they leave the judge."""

import pytest

from tests.support.table import Table


@pytest.mark.slow
def test_help_try_has_an_example_from_the_games_own_board_that_works(office):
    table = Table(office, variant="invasions9").start()
    text = table.send("FRANKS", "HELP TRY").text
    assert "Par" not in text
    example = text[text.index("    TRY\n") : text.index("    ENDTRY")]
    assert table.send("FRANKS", f"{example}ENDTRY").text.count("(*bounce*)") == 2


@pytest.mark.slow
def test_a_seat_gets_one_mail_a_phase_and_can_play_by_copying_from_it(office):
    table = Table(office, variant="invasions9").start()
    for move in ("Army Belgica to Lutetia", "", ""):
        mail = table.last("FRANKS", " by ")
        block = mail.text.partition("Change what you like.\n\n")[2].partition("\n\n")[0]
        assert office.reply(mail, f"{block}\n{move}").accepted
        before = len(table.mails("FRANKS"))
        table.master("PROCESS")
        assert len(table.mails("FRANKS")) == before + 1
    assert table.show()["units"]["FRANKS"] == ["A BEL", "A FRA", "A LUT"]
