"""What the 17 personal mails of an Invasions phase cost, early and late in a scripted game, and how large they are.

    python -m benchmarks.personal_mail

The master's PROCESS is taken as the daemon takes it. The letters are then drawn and written by the daemon's own sender,
into a Maildir. The peer is the whole map alone, which every reader shares. Times are CPU seconds, children included.
"""

import asyncio
import email
import email.policy
import io
import tempfile
import time
from pathlib import Path
from random import Random

from PIL import Image

from benchmarks.maps import cpu_seconds
from judge.daemon.db_thread import open_desk
from judge.daemon.mail_sender import MailSender
from judge.daemon.map_renderer import MapRenderer
from tests.support.office import GM, Office
from tests.support.table import Table


def play_to_movement(table, phases):
    table.play(phases)
    while not table.phase.endswith("M"):
        table.play()


async def send(db_thread, whole_map):
    """The seconds for all that waits, and for the whole map alone."""
    began = cpu_seconds()
    await MailSender(db_thread, MapRenderer(db_thread)).drain()
    sent = cpu_seconds()
    await MapRenderer(db_thread).png(whole_map, alone=False)
    return sent - began, cpu_seconds() - sent


def measure(table, maildir):
    office, game = table.office, table.office.game(table.name)
    for player in game.awaited():
        table.send(min(player.roles), "\n".join(game.rules.play(game.state, player.roles, Random(1))))
    office.sending, earlier = False, set(maildir.glob("new/*"))
    began = time.process_time()
    table.master("process")
    in_transaction = time.process_time() - began
    office.sending = True
    with open_desk(office.config, lambda: office.now) as db_thread:
        whole_map = office.last(GM, "Results").letter.picture
        outside, peer = asyncio.run(send(db_thread, whole_map))
    mails = [path.read_bytes() for path in set(maildir.glob("new/*")) - earlier]
    messages = [email.message_from_bytes(raw, policy=email.policy.default) for raw in mails]
    pages = [len(message.get_body(("html",)).as_bytes()) for message in messages]
    widths = [
        Image.open(io.BytesIO(part.get_content())).width
        for message in messages
        for part in message.walk()
        if part.get_filename() == "map.png"
    ]
    cells = [game.label, f"{in_transaction:.2f} s", f"{outside:.1f} s", f"{outside / peer:.1f}"]
    print(
        "|",
        " | ".join([*cells, f"{max(map(len, mails)) // 1000} KB", f"{max(pages) // 1000} KB", f"{min(widths)} px"]),
        "|",
    )


def main():
    print("| Phase | In the transaction | Outside it | Times the peer | Largest mail | Its HTML | Whole map |")
    print("|---" * 7 + "|")
    for phases in (4, 40):
        with tempfile.TemporaryDirectory() as folder:
            maildir = Path(folder) / "outbox"
            table = Table(Office(Path(folder) / "var", outbox=maildir), variant="invasions").start()
            play_to_movement(table, phases)
            measure(table, maildir)


if __name__ == "__main__":
    main()
