import gzip
import json
import zlib
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.config import add_config_option, load_config
from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.core.words import count
from judge.games import catalogue
from judge.host import audit
from judge.host.storage import load_game
from judge.store.database import open_database
from judge.store.editions import Editions


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("game", metavar="FILE|GAME", help="a record that RECORD mailed, or a game of this judge")


def run(arguments: Namespace) -> int:
    findings = audit.verify(_record(arguments), catalogue())
    for promised in findings.commitments:
        print(f"SHA-256 of the seed: {promised} (compare it with the mail that began the game)")
    print(f"Discarded by rollbacks: {count(len(findings.discarded), 'throw')}", *findings.discarded, sep="\n  ")
    print(f"Edits by a master: {len(findings.edits)}", *findings.edits, sep="\n  ")
    if findings.faults:
        raise JudgeError("\n  ".join(["the record does not hold:", *findings.faults]))
    checked = f"{count(findings.throws, 'throw')} in {count(findings.turns, 'turn')} follow from seed and orders."
    print(*findings.caveats, f"Verified{' as far as it goes' * bool(findings.caveats)}: {checked}", sep="\n")
    return 0


def _record(arguments: Namespace) -> Json:
    path = Path(arguments.game)
    if path.is_file() or not arguments.game.isalnum():
        try:
            data = path.read_bytes()
            return json.loads(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)
        except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise JudgeError(f"{path} is not a game record: {error}.") from error
    db = open_database(load_config(arguments.config).data)
    editions = Editions(db, catalogue())
    return audit.record(db, editions, load_game(db, editions, arguments.game))
