"""Post offices for tests and benchmarks, on loopback: a real Dovecot, or the demo's embedded IMAP server.

Only the judge has an IMAP mailbox. What SMTP takes for anyone else is kept in `received`.
"""

import asyncio
import base64
import email
import email.policy
import grp
import imaplib
import itertools
import json
import os
import pwd
import shutil
import signal
import smtplib
import socket
import ssl
import subprocess
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import AsyncExitStack, contextmanager, suppress
from datetime import UTC, datetime
from email.utils import formatdate, make_msgid
from pathlib import Path
from typing import NamedTuple

from aiosmtpd.smtp import SMTP, AuthResult
from pymap.backend.dict import Config
from pymap.config import BackendCapability

from judge.demo.postoffice import HOST, Mailboxes

JUDGE = "judge@example.org"
PASSWORD = 'sh"ib\\bo leth'
DOVECOT = shutil.which("dovecot", path=f"{os.environ.get('PATH', '')}:/usr/sbin")


def until(condition, what, seconds=180):
    """Wait for `condition()` to be true, and return it."""
    limit = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > limit:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.02)
    return result


def write_mail(sender, text, subject="orders", message_id=None):
    head = {
        "From": sender,
        "To": JUDGE,
        "Subject": subject,
        "Date": formatdate(),
        "Message-ID": message_id or make_msgid(domain="example.org"),
    }
    lines = [*(f"{name}: {value}" for name, value in head.items()), "", *text.splitlines(), ""]
    return "\r\n".join(lines).encode()


class Received(NamedTuple):
    raw: bytes
    time: float

    @property
    def message(self):
        return email.message_from_bytes(self.raw, policy=email.policy.default)

    @property
    def subject(self):
        return self.message["Subject"]

    @property
    def text(self):
        return self.message.get_body(["plain"]).get_content().replace("\r\n", "\n")


class PostOffice:
    """The SMTP side. `security` is "none", "starttls" or "tls"; the last two need a trustme `certificate`."""

    def __init__(self, security="none", certificate=None):
        self.security, self.certificate = security, certificate
        self.password = PASSWORD  # also the access token that XOAUTH2 accepts
        self.received = defaultdict(list)
        self.logins = []  # every secret that a client has offered to SMTP
        # The answer "drop" takes the mail and hangs up, and "hang" never comes.
        self.refusals = {}  # ("MAIL", "RCPT" or "DATA", address) -> the answer; "*" is any address
        self.refused = []
        self._smtp, self._sessions = None, []

    def __enter__(self):
        # A bound socket that does not listen keeps other tests off a port while its server is down.
        self._reserved = [socket.socket(), socket.socket()]
        for reserved in self._reserved:
            reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            reserved.bind((HOST, 0))
        self.imap_port, self.smtp_port = (reserved.getsockname()[1] for reserved in self._reserved)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        try:
            self.start_imap()
            self.start_smtp()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop_smtp()
        self.stop_imap()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        for reserved in self._reserved:
            reserved.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(60)

    def settings(self, top="", imap="", smtp="", login=None):
        """A judge.toml for this post office, with more lines in each part."""
        login = f"password = {json.dumps(self.password)}" if login is None else login
        shared = f'host = "{HOST}"\nsecurity = "{self.security}"\nuser = "{JUDGE}"\n{login}'
        return (
            f'address = "{JUDGE}"\ndata = "var"\n{top}\n'
            f"[imap]\nport = {self.imap_port}\n{shared}\n{imap}\n"
            f"[smtp]\nport = {self.smtp_port}\n{shared}\n{smtp}\n"
        )

    def start_smtp(self):
        context = None
        if self.security != "none":
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            self.certificate.configure_cert(context)

        def session():
            self._sessions.append(
                SMTP(
                    self,
                    hostname="mail.example.org",
                    tls_context=context if self.security == "starttls" else None,
                    authenticator=lambda *given: self._check(given[-1].password.decode()),
                    auth_require_tls=False,
                    enable_SMTPUTF8=False,
                )
            )
            return self._sessions[-1]

        wrapped = context if self.security == "tls" else None
        self._smtp = self._run(self._loop.create_server(session, HOST, self.smtp_port, ssl=wrapped))

    def stop_smtp(self):
        async def crash():
            self._smtp.close()
            await asyncio.sleep(0.01)  # lets a connection that was just accepted get its transport
            for session in self._sessions:
                if session.transport:
                    session.transport.abort()
            self._sessions.clear()
            await asyncio.sleep(0.01)

        if self._smtp:
            self._run(crash())
            self._smtp = None

    def _check(self, secret):
        self.logins.append(secret)
        return AuthResult(success=secret == self.password, handled=False)

    async def auth_XOAUTH2(self, server, words):
        result = self._check(base64.b64decode(words[1]).decode().split("\1")[1].removeprefix("auth=Bearer "))
        if not result.success:
            await server.challenge_auth('{"status":"401"}')
        return result

    def _refusal(self, step, address):
        if answer := self.refusals.get((step, address), self.refusals.get((step, "*"))):
            self.refused.append((address, time.time()))
        return answer

    async def handle_MAIL(self, server, session, envelope, address, options):
        if refusal := self._refusal("MAIL", address):
            return refusal
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if refusal := self._refusal("RCPT", address):
            while self.refusals.get(("RCPT", address)) == "hang":
                await asyncio.sleep(0.02)
            if refusal != "hang":
                return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        (address,) = envelope.rcpt_tos
        refusal = self._refusal("DATA", address)
        if refusal and refusal != "drop":
            return refusal
        if address == JUDGE:
            await asyncio.to_thread(self.deliver, envelope.original_content)
        else:
            self.received[address].append(Received(envelope.original_content, time.time()))
        if refusal:
            server.transport.abort()
        return "250 OK"

    def send(self, sender, text, subject="orders"):
        """Write to the judge by SMTP."""
        with smtplib.SMTP(HOST, self.smtp_port, "client.example.org", timeout=60) as smtp:
            smtp.sendmail(sender, [JUDGE], write_mail(sender, text, subject))

    def wait_for(self, address, count=1):
        until(lambda: len(self.received[address]) >= count, f"{count} mail(s) to {address}")
        return self.received[address]

    @contextmanager
    def mail_client(self):
        """The judge's mailbox, as a person's mail client would open it."""
        with imaplib.IMAP4(HOST, self.imap_port, timeout=60) as client:
            client.login(JUDGE, self.password)
            client.select()
            yield client


class SmtpOnly(PostOffice):
    def start_imap(self):
        pass

    def stop_imap(self):
        pass


class _WithoutIdle(Config):  # pymap takes `disable_idle`, and ignores it
    backend_capability = BackendCapability(idle=False, object_id=True, multi_append=True)


class Embedded(PostOffice):
    def __init__(self, idle=True):
        super().__init__()
        self._mailboxes, self._imap = Mailboxes(self.password), AsyncExitStack()
        if not idle:
            self._mailboxes.config.__class__ = _WithoutIdle

    def start_imap(self):
        self._run(self._imap.enter_async_context(self._mailboxes.serve(self.imap_port)))

    def stop_imap(self):
        self._run(self._imap.aclose())

    def deliver(self, raw, arrived=None):
        """Put these bytes in the judge's mailbox, whichever server is down."""
        self._run(self._mailboxes.deliver(JUDGE, raw, arrived and datetime.fromtimestamp(arrived, UTC)))


class Dovecot(PostOffice):
    """Dovecot 2.3, run as whoever runs the tests. It will not touch mail as root, so root lends it to `nobody`."""

    def __init__(self, security="none", certificate=None, password=PASSWORD):
        super().__init__(security, certificate)
        self.password = password
        self._process, self._serial = None, itertools.count()
        self._user = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")

    def __enter__(self):
        self._home = Path(tempfile.mkdtemp(prefix="dovecot-"))  # short, as it holds sockets
        self._home.chmod(0o755)
        self._maildir = self._home / "mail"
        for folder in ("", "cur", "new", "tmp"):
            (self._maildir / folder).mkdir()
            self._lend(self._maildir / folder)
        return super().__enter__()

    def __exit__(self, *_):
        super().__exit__()
        shutil.rmtree(self._home, ignore_errors=True)

    def _lend(self, path):
        os.chown(path, self._user.pw_uid, self._user.pw_gid)

    def _configure(self):
        home, user = self._home, self._user
        tls = "ssl = no"
        if self.certificate:
            self.certificate.private_key_and_cert_chain_pem.write_to_path(home / "server.pem")
            tls = f"ssl = yes\nssl_cert = <{home}/server.pem\nssl_key = <{home}/server.pem"
        (home / "passwords").write_text(f"{JUDGE}:{{PLAIN}}{self.password}\n")
        (home / "dovecot.conf").write_text(f"""
            base_dir = {home}/run
            state_dir = {home}/run
            log_path = {home}/log
            listen = {HOST}
            protocols = imap
            {tls}
            auth_mechanisms = plain xoauth2
            auth_failure_delay = 0
            default_internal_user = {user.pw_name}
            default_internal_group = {grp.getgrgid(user.pw_gid).gr_name}
            default_login_user = {user.pw_name}
            first_valid_uid = 1
            mail_uid = {user.pw_uid}
            mail_gid = {user.pw_gid}
            mail_location = maildir:{self._maildir}
            mail_max_userip_connections = 0
            namespace inbox {{
                inbox = yes
                mailbox Junk {{
                    special_use = \\Junk
                }}
            }}
            passdb {{
                driver = passwd-file
                args = {home}/passwords
            }}
            userdb {{
                driver = static
                args = home={self._maildir}
            }}
            service imap-login {{
                chroot =
                inet_listener imap {{
                    port = {self.imap_port}
                    ssl = {"yes" if self.security == "tls" else "no"}
                }}
                inet_listener imaps {{
                    port = 0
                }}
            }}
            service anvil {{
                chroot =
                unix_listener anvil-auth-penalty {{
                    mode = 0
                }}
            }}
        """)
        return home / "dovecot.conf"

    def start_imap(self):
        self._process = subprocess.Popen([DOVECOT, "-F", "-c", self._configure()], start_new_session=True)
        until(lambda: self._listening() or self._process.poll() is not None, "Dovecot to listen")
        assert self._process.poll() is None, "Dovecot did not start; see its standard error."

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.imap_port)) == 0

    def stop_imap(self):
        """Kill Dovecot with all its sessions, as a power cut would."""
        if self._process:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._process = None
            until(lambda: not self._listening(), "Dovecot to let go of its port")
            for leftover in (self._home / "run/master.pid", *self._maildir.glob("*.lock")):
                leftover.unlink(missing_ok=True)

    def deliver(self, raw, arrived=None):
        """Put these bytes in the judge's mailbox, whichever server is down."""
        draft = self._maildir / "tmp" / f"{int(time.time())}.M{next(self._serial):06}.test"
        draft.write_bytes(raw)
        self._lend(draft)
        os.utime(draft, (arrived or time.time(),) * 2)  # which is what Dovecot reports as INTERNALDATE
        draft.rename(self._maildir / "new" / draft.name)

    def renumber(self):
        """Lose the index, so that the mailbox comes back with a new UIDVALIDITY."""
        self.stop_imap()
        for path in self._maildir.glob("dovecot*"):
            if "uidvalidity" not in path.name:
                path.unlink()
        self.start_imap()


def dovecot(**options):
    """Dovecot, for a test that no other server will do for."""
    import pytest

    if not DOVECOT:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Dovecot is not installed (Debian: dovecot-imapd).")
    return Dovecot(**options)


def best_post_office():
    """Dovecot if it is installed. CI must have it."""
    return dovecot() if DOVECOT or os.environ.get("CI") else Embedded()
