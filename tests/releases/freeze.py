"""Write a release's database, with a running game of each kind: python -m tests.releases.freeze FILE.db.gz

Beside it goes a JSON file of what `judge show` said, and a mail to answer, for each game.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from judge.games import catalogue
from judge.host.seats.passwords import Passwords
from tests.support.office import Office
from tests.support.table import Table

OBSERVER = "observer@example.org"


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
    thread = {"to": mail.to, "message_id": mail.message_id, "references": mail.references}
    return table.name, {"power": power, "thread": thread}


def main(target):
    with tempfile.TemporaryDirectory() as folder:
        office = Office(Path(folder))
        office.desk.host.passwords = Passwords()
        tables = [play(office, variant) for variant in catalogue().variants()]
        games = dict(map(leave_running, tables))
        office.sending = False  # so that the outbox holds letters, one with a map
        office.send(OBSERVER, "map standard")
        for name, game in games.items():
            game["show"] = office.show(name)
        office.db.vacuum()
        office.db.close()
        target.write_bytes(gzip.compress((Path(folder) / "judge.db").read_bytes(), mtime=0))
    notes = {"now": office.now.isoformat(), "games": games}
    target.with_name(target.name.replace(".db.gz", ".json")).write_text(json.dumps(notes) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
