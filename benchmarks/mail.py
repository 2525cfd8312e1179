"""The daemon's speed through a real Dovecot, on Linux. docs/speed.md has the method and the figures.

python -m benchmarks.mail --bare-loop PATH [burst] [lone] [scale] [age]
"""

import argparse
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random

from judge import games
from judge.core.dice import SeededDice
from judge.core.play import Docket
from judge.host.seats.passwords import MEMORY
from tests.support.judge_process import GM, Judge, player, signon
from tests.support.postoffices import HOST, Dovecot, until, write_mail

# The bare loop's `run` notes the moment at which it begins in the `value` of its last argument.
RUN_BARE_LOOP = """
import importlib, pathlib, sys, types
path, host, imap, smtp, password = sys.argv[1:]
sys.path.insert(0, str(pathlib.Path(path).parent))
loop = importlib.import_module(pathlib.Path(path).stem)
print(flush=True)
loop.run(host, int(imap), int(smtp), password, types.SimpleNamespace())
"""


@contextmanager
def judge_with_games(number, variant="standard", memory=8, phases=0):
    """A post office, a judge that is not yet started, and its games' names. The settings are the defaults."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Dovecot() as post,
        Judge(Path(folder), post.settings("mails_per_hour = 0")) as judge,
    ):
        names = [f"g{serial}" for serial in range(number)]
        with judge.prepare(memory) as preparation:
            for name in names:
                preparation.game(name, variant)
                for _ in range(phases):
                    preparation.send(GM, f"{signon('master', name)}\nbroadcast\n{'Peace. ' * 100}\nendpress\nprocess")
        yield post, judge, names


def order_mails(names, variant="standard"):
    """For ever, a full set of sensible orders for the opening from each seat of each game in turn."""
    _, rules = games.catalogue().open(variant)
    state = rules.begin(rules.new(), SeededDice("", ""), Docket("", 0)).state
    random = Random(1)
    texts = {min(seat): ["\n".join(rules.play(state, seat, random)) for _ in range(20)] for seat in rules.seats(state)}
    for power, name in itertools.cycle(itertools.product(texts, names)):
        yield write_mail(player(power, name), f"{signon(power, name)}\nset wait\n{random.choice(texts[power])}")


def replies(post):
    return [mail for mails in list(post.received.values()) for mail in mails]


def wait_for_replies(post, number):
    until(lambda: sum(map(len, list(post.received.values()))) >= number, f"{number} replies", 900)
    return max(mail.time for mail in replies(post))


def check_replies(post, number):
    texts = [mail.text for mail in replies(post)]
    assert len(texts) == number, f"{len(texts)} replies to {number} mails"
    for text in texts:
        assert text.startswith("Signed on as") and "Not accepted" not in text, text


def processor_seconds(judge):
    """With those of its children, living or ended."""
    pid = judge.process.pid
    children = [
        each for task in Path(f"/proc/{pid}/task").iterdir() for each in (task / "children").read_text().split()
    ]
    stats = [Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in (pid, *children)]
    return sum(int(ticks) for fields in stats for ticks in fields[11:15]) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(judge):
    status = Path(f"/proc/{judge.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def bare_rate(path, mails):
    with Dovecot() as post:
        for raw in mails:
            post.deliver(raw)
        words = map(str, [path, HOST, post.imap_port, post.smtp_port, post.password])
        with subprocess.Popen([sys.executable, "-B", "-c", RUN_BARE_LOOP, *words], stdout=subprocess.PIPE) as loop:
            try:
                loop.stdout.readline()
                began = time.time()
                return len(mails) / (wait_for_replies(post, len(mails)) - began)
            finally:
                loop.kill()


def burst(options):
    for variant, number in (("standard", 1), ("invasions", 1), ("standard", 10)):
        rates = []
        for _ in range(options.runs):
            with judge_with_games(number, variant, MEMORY) as (post, judge, names):
                mails = list(itertools.islice(order_mails(names, variant), options.mails))
                bare = bare_rate(options.bare_loop, mails)
                for raw in mails:
                    post.deliver(raw)
                began = time.time()
                judge.start()
                rate = len(mails) / (wait_for_replies(post, len(mails)) - began)
                rates.append((rate / bare, rate, bare, 1000 * processor_seconds(judge) / len(mails)))
                check_replies(post, len(mails))
        ratio, rate, bare, cost = sorted(rates)[len(rates) // 2]
        print(
            f"burst, {number} x {variant}: {rate:.0f} mails/s, bare loop {bare:.0f}, ratio {ratio:.2f} "
            f"(from {min(rates)[0]:.2f} to {max(rates)[0]:.2f}); {cost:.1f} ms of processor a mail"
        )


def lone(options):
    for variant in ("standard", "invasions"):
        with judge_with_games(1, variant, MEMORY) as (post, judge, names):
            judge.start().wait_for_log("by IDLE")
            delays = []
            for answered, raw in enumerate(itertools.islice(order_mails(names, variant), options.probes), 1):
                time.sleep(4.2)  # by when the daemon relies on IDLE alone
                sent = time.time()
                post.deliver(raw)
                delays.append(wait_for_replies(post, answered) - sent)
            check_replies(post, options.probes)
            maps = sum(b"image/png" in mail.raw for mail in replies(post))
        print(
            f"lone mail, {variant}: median {statistics.median(delays):.2f} s, worst {max(delays):.2f} s; "
            f"{maps} of {options.probes} replies with a map"
        )


def cost_of_a_mail(post, judge, names, number):
    """Milliseconds of the daemon's processor time, once it has warmed up."""
    mails, warming = order_mails(names), 100
    for raw in itertools.islice(mails, warming):
        post.deliver(raw)
    judge.start()
    wait_for_replies(post, warming)
    before = processor_seconds(judge)
    for raw in list(itertools.islice(mails, number)):
        post.deliver(raw)
    wait_for_replies(post, warming + number)
    check_replies(post, warming + number)
    return 1000 * (processor_seconds(judge) - before) / number


def scale(options):
    with judge_with_games(10) as setting:
        few = cost_of_a_mail(*setting, options.mails)
    with judge_with_games(1000) as (post, judge, names):
        many = cost_of_a_mail(post, judge, names, options.mails)
        time.sleep(10)
        before = processor_seconds(judge)
        time.sleep(30)
        idle, peak = (processor_seconds(judge) - before) / 30, peak_megabytes(judge)
        judge.stop()
    print(f"a mail with 10 games: {few:.2f} ms; with 1,000: {many:.2f} ms; ratio {many / few:.2f}")
    print(f"with 1,000 games: peak memory {peak:.0f} MB; idle, {idle:.2%} of a core")


def age(options):
    costs = []
    for phases in (0, 400):  # a whole number of years in which nothing moves, so that the same orders fit
        with judge_with_games(1, phases=phases) as setting:
            costs.append(cost_of_a_mail(*setting, options.mails))
    print(f"a mail in phase 1: {costs[0]:.2f} ms; in phase 401: {costs[1]:.2f} ms; ratio {costs[1] / costs[0]:.2f}")


def main():
    parts = {part.__name__: part for part in (burst, lone, scale, age)}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--bare-loop", type=Path, metavar="PATH", help="the fetch-and-reply loop that burst is held to")
    parser.add_argument("--mails", type=int, default=2000)
    parser.add_argument("--runs", type=int, default=3, help="of each burst; the median is shown")
    parser.add_argument("--probes", type=int, default=10, help="lone mails")
    options = parser.parse_args()
    chosen = options.parts or list(parts)
    if unknown := set(chosen) - parts.keys():
        parser.error(f"there is no part called {min(unknown)}")
    if "burst" in chosen and not options.bare_loop:
        parser.error("burst needs --bare-loop")
    for name in chosen:
        parts[name](options)


if __name__ == "__main__":
    main()
