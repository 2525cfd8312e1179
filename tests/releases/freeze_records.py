"""Write a release's dice records, one for each game with dice: python -m tests.releases.freeze_records PREFIX"""

import gzip
import sys
import tempfile
from pathlib import Path

from tests.support.office import Office
from tests.support.table import Table


def invasion(office):
    """Played to its end, with a rollback and an edit."""
    table = Table(office, "usa", "invasion-usa").start()
    table.play(4)
    table.master("rollback")
    table.play(3, seed=1)
    assert table.master("edit add usa 1 inf CKS").accepted
    table.play(100)
    return table


def stopped(office):
    """Under other options, and ended by the master."""
    table = Table(office, "stopped", "invasion-usa", "set low luck\nset rounds -1").start()
    table.play(6)
    table.master("terminate")
    return table


def campaign(office):
    """A whole century, with a rollback, a ruling and a battle by dice."""
    table = Table(office, "club", "fourteenth-century").start()
    table.master("force begin")
    table.play(4)
    table.master("rollback")
    assert table.master("result draw").accepted
    assert table.master("result dice").accepted
    table.play(100)
    return table


def main(prefix):
    with tempfile.TemporaryDirectory() as folder:
        office = Office(Path(folder))
        for table in (invasion(office), stopped(office), campaign(office)):
            record = table.master("record").attachments[f"{table.name}-record.json"]
            Path(f"{prefix}-{table.name}-record.json.gz").write_bytes(gzip.compress(record.encode(), mtime=0))


if __name__ == "__main__":
    main(sys.argv[1])
