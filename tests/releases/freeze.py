"""Write a release's database, with a running game of each kind: python -m tests.releases.freeze FILE.db.gz

Beside it goes a JSON file of what `judge show` said, and a mail to answer, for each game. It also has the mails of a
conversation, an invitation and a practice game that are waiting for an answer.
"""

import gzip
import json
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

from judge.config import Forum
from judge.games import catalogue
from judge.host.seats.passwords import Passwords
from judge.store import outbox
from tests.support.office import Office
from tests.support.table import Table

OBSERVER, GUEST, LEARNER = "observer@example.org", "guest@example.org", "learner@example.org"
ACCOUNT, FORUMS = "club:ann", {"club": Forum("discourse", messages=True)}


def play(office, variant):
    name = variant.replace("-", "")
    table = Table(office, name, variant, "set list, zone Europe/Paris, move grace 24").start()
    if table.phase == "forming":
        table.master("force begin")
    office.send(OBSERVER, f"observe {name} pw")
    table.master(f"relay {OBSERVER} bbcode")
    table.play(4)
    table.master("rollback")
    table.play(3)
    table.master("pause")  # while the other games move the clock
    return table


def leave_running(table):
    table.master("resume")
    power = min(table.office.game(table.name).awaited()[0].roles)
    mail = table.send(power, "set absence Dec 1 2028\nset wait\nbroadcast\nGreetings")
    return table.name, {"power": power, "thread": thread(mail)}


def thread(mail):
    return {"to": mail.to, "message_id": mail.message_id, "references": mail.references}


def leave_unanswered(office):
    """In the game called mixed, France plays from a forum and Turkey is a strong computer player."""
    table = Table(office, "mixed", settings="dummy turkey strong")
    assert office.send(ACCOUNT, "join france@mixed").accepted
    table.start(without=["FRANCE", "TURKEY"])
    assert office.send(ACCOUNT, "A Par - Bur").accepted
    assert table.send("ENGLAND", "press to France, Germany\nShall we three be friends?\nendpress").accepted
    assert Table(office, "forming").master(f"invite {GUEST}").accepted
    assert office.send(LEARNER, "practice standard").accepted
    latest = {
        "press": table.last("GERMANY"),
        "invitation": office.last(GUEST),
        "practice": office.last(LEARNER, "1901"),
    }
    return {name: thread(mail) for name, mail in latest.items()}


def main(target):
    with tempfile.TemporaryDirectory() as folder:
        office = Office(Path(folder), forums=FORUMS)
        office.desk.host.passwords = Passwords()
        tables = [play(office, variant) for variant in catalogue().variants()]
        office.desk.write(outbox.prune, office.now + timedelta(days=365))  # to keep the file small
        games, unanswered = dict(map(leave_running, tables)), leave_unanswered(office)
        office.sending = False  # so that the outbox holds letters, one with a map
        office.send(OBSERVER, "map standard")
        for name, game in games.items():
            game["show"] = office.show(name)
        office.db.vacuum()
        office.db.close()
        target.write_bytes(gzip.compress((Path(folder) / "judge.db").read_bytes(), mtime=0))
    notes = {"now": office.now.isoformat(), "games": games, "unanswered": unanswered}
    target.with_name(target.name.replace(".db.gz", ".json")).write_text(json.dumps(notes) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
