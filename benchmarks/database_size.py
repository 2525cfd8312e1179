"""The database's size after 100 phases of Invasions, in each of which all 17 seats write once.

Run from the project's folder: .venv/bin/python -m benchmarks.database_size
"""

import tempfile
from contextlib import closing
from pathlib import Path

from judge.store import outbox
from tests.support.office import Office
from tests.support.table import Table

PHASES = 100


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, closing((office := Office(Path(folder))).db) as db:
        table = Table(office, variant="invasions").start()
        for _ in range(PHASES):
            for player in office.game(table.name).players:
                office.reply(office.last(player.addresses[0]), "set no maps")
            table.pass_deadline()
            del office.sent[:-200]
            office.desk.write(outbox.prune, office.now)  # as the daemon does each hour
        (pages,), (page_size,) = (db.execute(f"PRAGMA {name}").fetchone() for name in ("page_count", "page_size"))
        (used,) = db.execute("SELECT sum(pgsize) FROM dbstat WHERE name LIKE 'outbox%'").fetchone()
        (rows,) = db.execute("SELECT count(*) FROM outbox").fetchone()
    print(f"{pages * page_size / 1e6:.1f} MB, of which the outbox has {used / 1e6:.1f} MB in {rows} rows")


if __name__ == "__main__":
    main()
