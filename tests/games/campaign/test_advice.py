"""What the judge suggests, it takes; and what it teaches is so."""

import re
from random import Random

import pytest

from judge.core.dice import SeededDice
from judge.core.document import Verbatim
from judge.core.errors import JudgeError
from judge.core.plain_text import as_text
from judge.core.play import MASTER, Docket, Outcome
from judge.games.campaign.realms import POWERS
from tests.games.campaign.helpers import RULES, Club, flowing, lines, refusal, told

SUGGESTION = re.compile(r'"((?:RESULT|CONFIRM|RETRACT|SET|EDIT) [^"]*)"')
TO_COPY = re.compile(r"^  ((?:RESULT|CONFIRM|DISPUTE|THROW|.* FIGHTS FOR) .*)$", re.MULTILINE)
TRIES = [
    *("RESULT draw", "RESULT we won", "RESULT Atlantis wins", "RESULT", "CONFIRM", "DISPUTE", "RETRACT", "we won"),
    *(
        f"{verb} battle {number}"
        for verb in ("RESULT attacker wins\nRETRACT", "CONFIRM", "DISPUTE")
        for number in (1, 2, 3)
    ),
    *(f"RESULT battle {number} {words}" for words in ("draw", "defender", "Atlantis") for number in (1, 2, 3)),
    *("SET BATTLES many", "SET UNREPORTED", "EDIT", "EDIT Byzantium conquered"),
]


def send(state, roles, text):
    return RULES.govern(state, lines(text)) if MASTER in roles else RULES.submit(state, roles, lines(text))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_every_line_that_a_reply_or_a_notice_suggests_is_accepted(seed):
    random = Random(seed)
    players = [frozenset(random.sample(list(POWERS)[place::3], 6)) for place in range(3)]
    state = RULES.reseat(send(RULES.new(), {MASTER}, f"SET BATTLES {3 if seed % 3 else 1}").state, players)
    state = RULES.begin(state, SeededDice(str(seed), "start"), Docket("club", 0)).state
    tried = 0
    for _ in range(25):
        writer = random.choice([*players * 2, frozenset({MASTER})])
        step = send(state, writer, random.choice(TRIES))
        state = step.state
        texts = [(writer, f"{refusal(step)}\n{RULES.on_file(state, writer)}")]
        texts += [(state.player(each.to) or frozenset({MASTER}), each.text) for each in step.notices if each.to]
        for reader, text in texts:
            for line in [*SUGGESTION.findall(flowing(text)), *TO_COPY.findall(text)]:
                tried += 1
                assert [each.outcome for each in send(state, reader, line).verdicts] == [Outcome.ACCEPTED], line
    assert tried


def test_the_worked_decade_plays_as_the_primer_tells_it():
    first, second, third = (block.text for block in RULES.primer() if isinstance(block, Verbatim))
    club = Club("ENGLAND", "SCOTLAND", dice=(2, 1))
    club.send("ENGLAND", first)
    club.send("SCOTLAND", second)
    club.advance(3, 1)
    club.send("ENGLAND", "RESULT England wins")
    assert "packed up" in told(club.send("SCOTLAND", third), MASTER)
    assert "Scotland revolts against England" in told(club.rule("England", 1, 1))
    club.send("SCOTLAND", "RESULT Scotland wins")
    assert "schiltrons" in told(club.advance())
    primer = flowing(as_text(RULES.primer()))
    assert [" ".join(each.consequences) in primer for each in club.state.fought] == [True] * 3
    assert club.state.history.scotland_conquered


def test_moves_gives_the_lines_to_send_or_a_realms_battles():
    state, england = Club("ENGLAND").state, frozenset({"ENGLAND"})
    assert "RESULT battle 1 draw" in as_text(RULES.moves(state, england, ""))
    assert "Wales revolts against England" in as_text(RULES.moves(state, england, "welsh"))
    with pytest.raises(JudgeError, match="Wales or Wallachia"):
        RULES.moves(state, england, "wal")


def test_a_mail_begins_with_the_readers_own_result_and_the_report_with_the_outcome():
    club = Club("ENGLAND", "SCOTLAND")
    notice = club.rule("England", 6, 4).notices[0]
    assert "You lost battle 1: England invades Scotland. You are number 2 of 2" in flowing(club.mail("SCOTLAND"))
    assert notice.text == as_text(RULES.report(notice.report))
    result, _, coming = flowing(notice.text).partition("TO BE FOUGHT")
    assert result.startswith("RESULT OF BATTLE 1 England wins.")
    assert ("D10 shows 1" in result, "D10 shows 6" in result, "D10 shows 6" in coming) == (True, False, True)
