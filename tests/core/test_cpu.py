import gc
import time
from contextlib import suppress

import pytest

from judge.core import cpu
from judge.host.seats.passwords import Passwords


def test_no_collection_of_garbage_is_charged_to_the_work():
    assert cpu.within(1, gc.isenabled) is False
    assert gc.isenabled()


def spin(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


def test_a_stop_that_is_swallowed_comes_again():
    def stubborn():
        with suppress(BaseException):
            spin(60)
        spin(60)

    with pytest.raises(cpu.OutOfTime):
        cpu.within(0.01, stubborn)


@pytest.mark.slow
def test_a_stop_that_races_the_end_of_the_work_never_lands_after_it(monkeypatch):
    monkeypatch.setattr(cpu, "_POLL", 0.0001)
    for step in range(300):
        with suppress(cpu.OutOfTime):
            cpu.within(0.005, lambda step=step: (spin(0.004 + step / 100_000), time.sleep(0)))
        time.sleep(0.0002)
        assert cpu.left() == float("inf")


def test_hashing_passwords_counts_against_a_limit_though_other_threads_do_it():
    passwords, hashes, before = Passwords(), [], cpu.used()

    def flood():
        while True:
            began = time.process_time()
            passwords.hash("secret")
            hashes.append(time.process_time() - began)

    with pytest.raises(cpu.OutOfTime):
        cpu.within(0.2, flood)
    assert sum(hashes) < 1 and cpu.used() - before >= 0.2
