"""Starts `judge serve` again and again, each time as a fork of one warm process.

A cold start is mostly imports, so that is where most kills at random moments would land.
"""

import os
import signal
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from judge.cli import main
from tests.support.judge_process import Judge, player, signon


class Restarter:
    def __init__(self, judge):
        self._judge = judge

    def __enter__(self):
        with self._judge.log_file.open("ab") as log:
            command = [sys.executable, "-m", __name__, self._judge.settings]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
            self._process = subprocess.Popen(command, cwd=Path(__file__).parents[2], text=True, bufsize=1, **pipes)
        return self

    def __exit__(self, *_):
        self._process.communicate()

    def restart(self):
        """Kill the daemon, if there is one, and start another."""
        print(file=self._process.stdin)
        assert self._process.stdout.readline() == "started\n", self._judge.log


def _fork_on_request(settings):
    import_module("judge.cli.serve")
    import_module("judge.mail.smtp")
    rehearsal = 'address = "judge@example.org"\noutbox = "outbox"'
    with tempfile.TemporaryDirectory() as folder, Judge(Path(folder), rehearsal).prepare() as preparation:
        preparation.game()
        preparation.send(player("France"), f"{signon('France')}\nA Par-Bur")
    wanted = sys.stdin.readline()
    while wanted:
        if not (daemon := os.fork()):
            os._exit(main(["serve", "--config", settings]))
        print("started", flush=True)
        wanted = sys.stdin.readline()
        os.kill(daemon, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(daemon, 0)[1]) == -signal.SIGKILL, "The daemon ended by itself."


if __name__ == "__main__":
    _fork_on_request(sys.argv[1])
