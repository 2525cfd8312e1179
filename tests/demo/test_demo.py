import imaplib
import re
import signal
import smtplib
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from judge.demo.players import JUDGE, read, write
from tests.support.postoffices import HOST, until


def demo(folder, *options):
    return [sys.executable, "-m", "judge", "demo", "--into", folder, *options]


@pytest.mark.slow
def test_invasions_is_played_until_homes_are_named(tmp_path):
    done = subprocess.run(demo(tmp_path), cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert (done.returncode, done.stderr) == (0, "")
    said = " ".join(done.stdout.split())
    for words in (
        "(Even Board)",
        "17 scripted players",
        "WHAT HAPPENED TO YOU",
        "YOUR WINTER",
        "Homes have been named by",
    ):
        assert words in said
    assert Path(urlsplit(said.split()[-1]).path).is_file()
    (log,) = tmp_path.glob("*/judge.log")
    assert {line.split()[1] for line in log.read_text().splitlines()} == {"INFO"}


@pytest.mark.slow
def test_a_person_can_take_a_seat_once_a_game_has_been_played_out(tmp_path):
    command = demo(tmp_path, "--game", "fourteenth-century", "--stay")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while "Ctrl-C" not in said:
                said += process.stdout.readline()
                assert process.poll() is None, process.stderr.read()
            assert "The game is over." in said
            with urlopen(re.search(r"http://127\.0\.0\.1:\d+/demo/index.html", said)[0]) as page:
                assert b"The century" in page.read()
            address, password, imap_port, smtp_port, line = re.search(
                r"user +(\S+)\s+Password +(\S+)\s+IMAP .*?port (\d+).*?port (\d+).*?(signon [^\n]*)", said, re.DOTALL
            ).groups()
            with smtplib.SMTP(HOST, int(smtp_port), "client.example.org") as smtp:
                smtp.login(address, password)
                smtp.sendmail(address, [JUDGE], write(address, "Hello", [line]))
            with imaplib.IMAP4(HOST, int(imap_port)) as imap:
                imap.login(address, password)
                until(lambda: int(imap.select()[1][0]) >= 2, "the game to start")
                assert "Game Starting" in read(imap.fetch("2", "(BODY[])")[1][0][1]).subject
            process.send_signal(signal.SIGINT)
            assert (process.wait(30), process.stderr.read()) == (0, "")
        finally:
            process.kill()
