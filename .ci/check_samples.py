"""Play folders of sample mails through `judge deliver`: python .ci/check_samples.py FOLDER...

Each orders-*.eml must leave exactly France's three orders on file and be answered, without the password.
Each ignore-*.eml must change nothing and draw no mail. Every sample gets its own copy of one new game.
"""

import io
import json
import mailbox
import shutil
import sys
import tempfile
from contextlib import redirect_stdout
from email import message_from_bytes, policy
from pathlib import Path

from judge.cli import main as judge

PASSWORD = "secret"
FRANCE = "france@example.org"
ORDERS = ["A MAR - SPA", "A PAR - BUR", "F BRE - MAO"]
POWERS = ("austria", "england", "france", "germany", "italy", "russia", "turkey")
SETTINGS = 'address = "judge@example.org"\noutbox = "outbox"\narchive = false\n'


def run(home: Path, command: str, *words: object) -> str:
    with redirect_stdout(io.StringIO()) as printed:
        if status := judge([command, "--config", str(home / "judge.toml"), *map(str, words)]):
            sys.exit(f"judge {command} ended with status {status}")
    return printed.getvalue()


def start_game(home: Path) -> None:
    home.mkdir()
    (home / "judge.toml").write_text(SETTINGS)
    texts = {"master": "create ?demo masterkey standard"} | {name: f"signon {name}@demo {PASSWORD}" for name in POWERS}
    for sender, text in texts.items():
        (home / sender).write_text(f"From: {sender}@example.org\nTo: judge@example.org\n\n{text}\n")
    run(home, "deliver", "--now", "2026-03-02T12:00:00Z", *(home / sender for sender in texts))
    shutil.rmtree(home / "outbox")


def faults(home: Path, sample: Path) -> list[str]:
    before = json.loads(run(home, "show", "demo"))
    run(home, "deliver", "--now", "2026-03-03T12:00:00Z", sample)
    after = json.loads(run(home, "show", "demo"))
    outbox = mailbox.Maildir(home / "outbox")
    mails = [message_from_bytes(outbox.get_bytes(key), policy=policy.default) for key in outbox.iterkeys()]
    recipients = [mail["To"] for mail in mails]
    if sample.name.startswith("ignore-"):
        wrong = {"it changed the game": after != before, f"it drew mail to {recipients}": recipients}
    else:
        on_file = {power: sorted(orders) for power, orders in after["orders"].items() if orders}
        said = "".join(mail["Subject"] + mail.get_body(("plain",)).get_content() for mail in mails)
        wrong = {
            f"it left {on_file} on file": on_file != {"FRANCE": ORDERS},
            f"it drew mail to {recipients}": recipients != [FRANCE],
            "the reply holds the password": PASSWORD in said,
        }
    return [fault for fault, found in wrong.items() if found]


def main(folders: list[str]) -> int:
    samples = sorted(
        path for each in folders for kind in ("orders", "ignore") for path in Path(each).glob(f"{kind}-*.eml")
    )
    failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        start_game(started := Path(scratch, "started"))
        for sample in samples:
            if found := faults(shutil.copytree(started, Path(scratch, sample.stem)), sample):
                failed += 1
                print(f"{sample.name}: {'; '.join(found)}")
    print(f"{len(samples) - failed} of {len(samples)} sample mails were handled rightly.")
    return int(failed > 0 or not samples)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
