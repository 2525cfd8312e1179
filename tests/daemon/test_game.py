"""Invasions from CREATE through three winters, by real mail and `judge serve`."""

import smtplib
import time

import pytest

from judge import games
from judge.demo import players
from tests.support.judge_process import GM, Judge, signon
from tests.support.postoffices import HOST, JUDGE, best_post_office, until

LAST = "F0480B Results"  # which nobody answers, or the game could run on before it is stopped


@pytest.mark.slow
def test_seventeen_seats_play_three_years_and_one_phase_ends_by_the_deadline_alone(tmp_path):
    _, rules = games.catalogue().open("invasions")
    cast = players.cast(rules, "demo", rules.seats(rules.new()))
    sleeper = next(player for player in cast if "HUNS" in player.seats[0])
    assert len(cast) == 17

    with best_post_office() as post, Judge(tmp_path, post.settings()) as judge:

        def send(sender, raw):
            with smtplib.SMTP(HOST, post.smtp_port, "client.example.org") as smtp:
                smtp.sendmail(sender, [JUDGE], raw)

        def play_until(condition, what, silent=()):
            def step():
                done = condition()
                for player in cast:
                    for mail in [] if done else post.received[player.address][len(player.mail) :]:
                        answer = player.answer(mail.raw)
                        if answer and player not in silent and LAST not in player.mail[-1].subject:
                            send(player.address, answer)
                return done

            return until(step, what, 300)

        def announced(words):
            return lambda: next((mail for mail in post.received[GM] if words.encode() in mail.raw[:600]), None)

        judge.start()
        post.send(GM, "\n".join(players.creation(rules, "demo", signon("master").split()[-1])))
        for player in cast:
            send(player.address, *player.sign_ons())

        def all_but_one_confirmed():
            return sum(mail.subject.startswith("Re: JUDG") for player in cast for mail in player.mail) == 16

        play_until(all_but_one_confirmed, "the first orders", silent=[sleeper])
        opening = judge.show()
        assert opening["phase"] == "S455M"
        assert len([power for power, orders in opening["orders"].items() if orders]) == 16
        asked = time.time()
        post.send(GM, f"{signon('master')}\nset deadline +3s")
        result = until(announced("S0455M Results"), "the deadline")
        assert result.time >= asked + 2
        assert b"image/png" in result.raw and len(result.raw) < 400_000

        play_until(announced(LAST), "the third winter")
        judge.stop()
        final = judge.show()

    assert final["phase"] == "S485M"
    assert sum(len(final["centers"].get(power, ())) > len(had) for power, had in opening["centers"].items()) >= 3
    assert any(set(final["realms"][power]["hsc"]) - set(realm["hsc"]) for power, realm in opening["realms"].items())
    for player in cast:
        assert len({mail.thread[-1] for mail in player.mail}) == len(player.mail)
        assert not [mail.text for mail in player.mail if "Not accepted" in mail.text]
        assert player.password not in "".join([judge.log, *(mail.text for mail in player.mail)])
        assert not any(player.password.encode() in path.read_bytes() for path in judge.data.glob("judge.db*"))
    assert "ERROR" not in judge.log
