"""Kills and restarts at seeded random moments, while mail flows. JUDGE_KILLS sets how many kills."""

import os
import time
from collections import defaultdict
from random import Random

import pytest

from tests.support.judge_process import GM, Judge, player, signon
from tests.support.postoffices import dovecot, until, write_mail
from tests.support.restarter import Restarter

KILLS = int(os.environ.get("JUDGE_KILLS", 110))
CRASHES = max(KILLS * 25 // 110, 1)  # of each server
GAMES = [f"g{serial}" for serial in range(max(CRASHES, 3))]  # of 22 mails each, so that every kill strikes work
MISHAPS = ["kill"] * KILLS + ["imap", "smtp"] * CRASHES + ["renumber"] * 3
SETTINGS = f"archive = false\nmails_per_hour = {120 + len(GAMES)}"  # one master creates them all


@pytest.mark.slow
def test_every_order_is_on_file_and_every_mail_has_its_answer(tmp_path):
    random = Random(1901)
    with dovecot() as post, Judge(tmp_path, post.settings(SETTINGS)) as judge:
        with judge.prepare() as preparation:
            units = {game: preparation.game(game) for game in GAMES}
        # Each mail orders one unit, and sends a press whose copies show how often the mail took effect.
        mails = {
            f"<{game}.{unit[2:5]}@example.org>": (game, power, unit)
            for game in GAMES
            for power in units[game]
            for unit in units[game][power]
        }
        raws = [
            write_mail(
                player(power, game),
                f"{signon(power, game)}\nset no maps\n{unit} H\npress to master\nMARK {message_id[1:-13]}\nendpress",
                message_id=message_id,
            )
            for message_id, (game, power, unit) in mails.items()
        ]
        raws += random.sample(raws, 60)  # delivered twice
        random.shuffle(raws)

        def taken():
            return judge.query("SELECT count(*) FROM inbox")[0][0]

        def wait_for_mail(number):
            until(lambda: taken() >= number, "a mail to be taken")

        delivered = set()
        with Restarter(judge) as daemon:
            daemon.restart()
            for number, mishap in enumerate(random.sample(MISHAPS, len(MISHAPS))):
                before = taken()
                for raw in raws[number :: len(MISHAPS)]:
                    post.deliver(raw)
                    delivered.add(raw)
                if mishap == "kill":
                    connections = judge.log.count("by IDLE")
                    daemon.restart()
                    judge.wait_for_log("by IDLE", connections + 1)
                elif mishap == "imap":
                    post.stop_imap()
                    post.start_imap()
                elif mishap == "smtp":
                    post.stop_smtp()
                    post.start_smtp()
                else:
                    post.renumber()
                if random.random() < 0.6:  # however slow the machine, most mishaps strike a daemon that is at work
                    wait_for_mail(min(before + 1, len(delivered)))
                time.sleep(random.uniform(0, 0.06))
            daemon.restart()
            until(lambda: judge.query("SELECT uid FROM mailboxes")[0][0] >= len(raws), "the last mail", 300)
            judge.wait_until_done(len(mails))

        answers, presses = defaultdict(set), defaultdict(set)
        for address, received in post.received.items():
            for mail in received:
                if address == GM:
                    presses[mail.text.partition("MARK ")[2].split()[0]].add(mail.message["Message-ID"])
                else:
                    answers[mail.message["In-Reply-To"]].add(mail.message["Message-ID"])
        assert {asked: len(ids) for asked, ids in answers.items()} == dict.fromkeys(mails, 1)
        assert [len(ids) for ids in presses.values()] == [1] * len(mails)
        with judge.prepare() as preparation:
            for game in GAMES:
                on_file = {power: sorted(orders) for power, orders in preparation.show(game)["orders"].items()}
                assert on_file == {power: sorted(f"{unit} H" for unit in each) for power, each in units[game].items()}
        assert "ERROR" not in judge.log and "Traceback" not in judge.log
