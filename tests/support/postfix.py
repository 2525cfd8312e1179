"""A real Postfix in front of Dovecot, run from a folder of its own.

It listens on loopback, puts mail for its two domains in local Maildirs, and has no transport to anywhere else.
"""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from judge.demo.postoffice import HOST
from tests.support.postoffices import DOVECOT, JUDGE, Dovecot, Received, until

POSTFIX = shutil.which("postfix", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
PLAYERS = "players.example"
PLAYERS_HOST = "127.0.0.2"  # loopback too, but outside the quota
_AS_ROOT = ["sudo", "-n"] if os.getuid() else []  # which its master process needs

_SERVICES = """
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n - 0 flush
proxymap unix - - n - - proxymap
showq unix n - n - - showq
error unix - - n - - error
retry unix - - n - - error
virtual unix - n n - - virtual
anvil unix - - n - 1 anvil
postlog unix-dgram n - n - 1 postlogd
"""


class Postfix(Dovecot):
    """`people` have mailboxes at players.example."""

    def __init__(self, people):
        super().__init__()
        self._people, self._master = people, None

    def _postfix(self, *words, **options):
        command = [*_AS_ROOT, POSTFIX, "-c", self._home / "postfix", *words]
        return subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)

    def start_smtp(self):
        self.restart()

    def restart(self, *, sender_answer="DUNNO", mails_a_day=0, bounce_answer=None):
        """Go on as a provider that answers the judge so, takes so many mails, or takes its mail and bounces it."""
        self.stop_smtp()
        home, user = self._home, self._user
        for folder in ("postfix", "queue", "people"):
            (home / folder).mkdir(exist_ok=True)
        self._lend(home / "people")
        mailboxes = ", ".join([f"{JUDGE}=mail/", *(f"{each}=people/{each}/" for each in self._people)])
        bouncing = f"inline:{{ {{ {PLAYERS} = error:{bounce_answer} }} }}" if bounce_answer else ""
        (home / "postfix/master.cf").write_text(f"{HOST}:{self.smtp_port} inet n - n - - smtpd{_SERVICES}")
        settings = f"""
            compatibility_level = 3.6
            queue_directory = {home}/queue
            data_directory = {home}/data
            maillog_file_prefixes = {home}
            maillog_file = {home}/postfix.log
            myhostname = mail.example.org
            mydestination =
            inet_interfaces = {HOST}
            inet_protocols = ipv4
            default_transport = error:5.1.2 Nothing leaves this machine
            smtpd_relay_restrictions = reject_unauth_destination
            smtpd_peername_lookup = no
            smtpd_error_sleep_time = 0
            in_flow_delay = 0
            alias_maps =
            notify_classes =
            virtual_mailbox_domains = example.org, {PLAYERS}
            virtual_mailbox_base = {home}
            virtual_mailbox_maps = inline:{{ {mailboxes} }}
            virtual_uid_maps = static:{user.pw_uid}
            virtual_gid_maps = static:{user.pw_gid}
            virtual_minimum_uid = 1
            transport_maps = {bouncing}
            smtpd_reject_unlisted_recipient = {"no" if bounce_answer else "yes"}
            smtpd_sender_restrictions = check_sender_access inline:{{ {{ {JUDGE} = {sender_answer} }} }}
            anvil_rate_time_unit = 1d
            smtpd_client_message_rate_limit = {mails_a_day}
            smtpd_client_event_limit_exceptions = {PLAYERS_HOST}
        """
        (home / "postfix/main.cf").write_text("\n".join(map(str.strip, settings.splitlines())))
        os.utime(home / "postfix/main.cf", (0, 0))  # or Postfix waits, in case the file is still being written
        self._master = self._postfix("start-fg")
        until(lambda: self._smtp_listening() or self._master.poll() is not None, "Postfix to listen")
        assert self._master.poll() is None, (home / "postfix.log").read_text()

    def _smtp_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.smtp_port)) == 0

    def stop_smtp(self):
        if self._master:
            self._postfix("abort", stderr=subprocess.DEVNULL).wait(30)
            self._master.wait(30)
            self._master = None

    def mails(self, address):
        files = (self._home / "people" / address).glob("new/*")
        return sorted((Received(file.read_bytes(), file.stat().st_mtime) for file in files), key=lambda mail: mail.time)

    def queue_is_empty(self):
        command = [*_AS_ROOT, POSTFIX.replace("postfix", "postqueue"), "-c", self._home / "postfix", "-j"]
        # Twice, as one look can miss a mail that is moving from one queue to another.
        return not any(subprocess.run(command, capture_output=True, check=True).stdout for _ in range(2))


@contextmanager
def postfix(people):
    if not (POSTFIX and DOVECOT):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Postfix or Dovecot is not installed.")
    if os.getuid() and not os.environ.get("CI"):
        pytest.skip("Postfix needs root, and sudo is used only under CI.")
    with Postfix(people) as post:
        yield post
