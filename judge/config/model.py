"""The operator's settings, as values."""

import os
import ssl
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from judge.config.policy import Policy
from judge.core.errors import JudgeError

Security: TypeAlias = Literal["tls", "starttls", "none"]
ForumKind: TypeAlias = Literal["mail", "discourse", "discord", "slack"]
Markup: TypeAlias = Literal["bbcode", "markdown"]

_COMMAND_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Secret:
    """A password or key, or where to find it. It is fetched on each use, so a changed one needs no restart."""

    value: str | None = field(default=None, repr=False)
    env: str | None = None
    command: str | None = field(default=None, repr=False)  # may spell the secret out
    setting: str = "password"  # for messages
    folder: Path | None = None  # where the command runs

    def reveal(self) -> str:
        if self.env is not None:
            if not (value := os.environ.get(self.env)):
                raise JudgeError(f"{self.setting}_env names the environment variable {self.env}, which is not set.")
            return value
        return self._run(self.command) if self.command is not None else self.value or ""

    def _run(self, command: str) -> str:
        try:
            done = subprocess.run(
                command,
                shell=True,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_COMMAND_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise JudgeError(f"{self.setting}_command did not finish in {_COMMAND_SECONDS} seconds.") from None
        first_line = done.stdout.partition("\n")[0]
        if done.returncode or not first_line:
            fault = f"ended with status {done.returncode}" if done.returncode else "printed nothing"
            raise JudgeError(f"{self.setting}_command {fault}. Run it yourself, as the judge's user, to see why.")
        return first_line


@dataclass(frozen=True, slots=True)
class OAuth:
    token_url: str
    client_id: str
    client_secret: Secret | None = None
    refresh_token: Secret | None = None  # None: that of `judge login`, or else the client signs in as itself
    scope: str | None = None
    auth_url: str | None = None


@dataclass(frozen=True, slots=True)
class Server:
    host: str
    port: int
    security: Security = "tls"
    user: str | None = None  # None: no login
    password: Secret | None = None
    oauth: OAuth | None = None
    ca_file: Path | None = None
    mailbox: str = "INBOX"

    def tls_context(self) -> ssl.SSLContext:
        """Checks the certificate and the host name, against `ca_file` or else the system's authorities."""
        try:
            return ssl.create_default_context(cafile=self.ca_file)
        except OSError as error:
            raise JudgeError(f"The ca_file {self.ca_file} cannot be read as PEM certificates: {error}") from error


@dataclass(frozen=True, slots=True)
class Forum:
    kind: ForumKind
    format: Markup = "markdown"
    address: str | None = None  # of a forum that takes posts by mail
    url: Secret | None = None  # a webhook's address is its key
    key: Secret | None = None
    user: str = "system"  # whom Discourse shows as the author
    topic: str | None = None  # unless the master chooses one
    masters: tuple[str, ...] = ("*",)
    max_length: int | None = None  # of one post, where the forum's is not the usual
    messages: bool = False  # its private messages are read and answered
    api_url: str | None = None  # Discord's, if not the usual


@dataclass(frozen=True, slots=True)
class Config:
    address: str
    data: Path
    boards: Path
    path: Path | None = None  # of the settings file
    outbox: Path | None = None
    mails_per_hour: int = 120
    operator: str | None = None
    code: str = "JUDG"
    zone: str = "UTC"
    creators: tuple[str, ...] = ("*",)
    archive: Path | None = None
    archive_url: str | None = None
    sends_per_minute: float = 0
    poll_seconds: float = 30
    imap: Server | None = None
    smtp: Server | None = None
    forums: Mapping[str, Forum] = field(default_factory=dict)
    sends_per_day: int = 0
    authserv_id: str | None = None

    @property
    def message_forums(self) -> list[str]:
        return [name for name, forum in self.forums.items() if forum.messages]

    @property
    def policy(self) -> Policy:
        return Policy(
            address=self.address,
            code=self.code,
            zone=self.zone,
            operator=self.operator,
            creators=self.creators,
            forums={name: forum.masters for name, forum in self.forums.items() if forum.url or forum.address},
            message_forums=self.message_forums,
            archive_url=self.archive_url,
        )
