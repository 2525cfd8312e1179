"""An IMAP server on loopback with the faults that providers have and Dovecot has not."""

import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from socketserver import StreamRequestHandler, ThreadingTCPServer


@dataclass
class Stored:
    raw: bytes
    arrived: datetime
    seen: bool = False
    fault: str = ""  # when its body is asked for: "silence", "no" or "hang up"; or "no listing"


class FaultyImap(ThreadingTCPServer):
    """A mail's UID is ten more than its place. Like Proton Bridge, it refuses to search an empty folder."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Session)
        self.port = self.server_address[1]
        self.folders = {"INBOX": [], "Bulk Mail": []}


class _Session(StreamRequestHandler):
    disable_nagle_algorithm = True

    def say(self, line):
        self.wfile.write(f"{line}\r\n".encode())

    def handle(self):
        self.say("* OK")
        for line in self.rfile:
            tag, name, rest = re.match(r"(\S+) (?:UID )?(\S+) ?(.*)\r", line.decode()).groups()
            verdict = getattr(self, name.lower(), lambda _: None)(rest) or "OK"
            if verdict == "hang up":
                return
            self.say(f"{tag} {verdict} done")

    def capability(self, _):
        self.say("* CAPABILITY IMAP4rev1")

    def list(self, _):
        self.say('* LIST () "/" INBOX\r\n* LIST (\\HasNoChildren \\Junk) "/" "Bulk Mail"')

    def select(self, name):
        if (mails := self.server.folders.get(name.strip('"'))) is None:
            return "NO"
        self.mails = mails
        return self.say(f"* {len(mails)} EXISTS\r\n* OK [UIDVALIDITY 1]")

    def search(self, query):
        found = [str(uid) for uid, mail in enumerate(self.mails, 11) if mail.seen or "SEEN" not in query]
        return self.say(" ".join(["* SEARCH", *found])) if self.mails else "NO"

    def store(self, query):
        for uid in query.split()[0].split(","):
            self.mails[int(uid) - 11].seen = True

    def fetch(self, query):
        for uid in map(int, query.split()[0].split(",")):
            mail, start = self.mails[uid - 11], f"* {uid - 10} FETCH"
            if "BODY" in query and mail.fault in ("no", "hang up"):
                return mail.fault.replace("no", "NO")
            if "BODY" in query and not mail.fault:
                self.say(f"{start} (BODY[]<0> {{{len(mail.raw)}}}\r\n{mail.raw.decode()})\r\n{start} (UID {uid})")
            elif "BODY" not in query and mail.fault != "no listing":
                self.say(f'{start} (UID {uid} INTERNALDATE "{mail.arrived:%d-%b-%Y %H:%M:%S %z}")')
                self.say(f"{start} (RFC822.SIZE {len(mail.raw)})")
        return None


@contextmanager
def faulty_imap():
    with FaultyImap() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
