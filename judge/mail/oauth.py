"""Access tokens for XOAUTH2, by the refresh-token or the client-credentials grant of RFC 6749."""

import fcntl
import hashlib
import os
import time
from pathlib import Path
from typing import Any

from judge.config import OAuth, Server
from judge.mail.transport import ServerTrouble, explain

_MARGIN_SECONDS = 120


class Tokens:
    """A provider may answer with a new refresh token and cancel the old, so the newest is kept in the data folder.

    Its file is named after the token in the settings: IMAP and SMTP share it, and a new setting starts afresh.
    """

    def __init__(self, server: Server, oauth: OAuth, data: Path) -> None:
        self._server, self._oauth, self._folder = server, oauth, data / "oauth"
        self._access, self._expires = "", 0.0
        self._unsaved: str | None = None

    def access_token(self) -> str:
        """Blocks."""
        if time.time() >= self._expires:
            granted = self._refresh() if self._oauth.refresh_token else self._ask(grant_type="client_credentials")
            self._access = granted["access_token"]
            self._expires = time.time() + float(granted.get("expires_in") or 0) - _MARGIN_SECONDS
        return self._access

    def discard(self) -> None:
        """The server refused the token."""
        self._expires = 0

    def _refresh(self) -> dict[str, Any]:
        assert self._oauth.refresh_token
        configured = self._oauth.refresh_token.reveal()
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = self._folder / hashlib.sha256(configured.encode()).hexdigest()[:16]
        with path.with_suffix(".lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            current = self._unsaved or (path.read_text() if path.exists() else configured)
            granted = self._ask(grant_type="refresh_token", refresh_token=current)
            if (newest := granted.get("refresh_token") or current) != current or self._unsaved:
                self._unsaved = newest  # outlives a full disk
                _save(path, newest)
                self._unsaved = None
        return granted

    def _ask(self, **form: str) -> dict[str, Any]:
        import httpx  # slow to import, and most judges log in by password

        oauth = self._oauth
        form["client_id"] = oauth.client_id
        if oauth.client_secret:
            form["client_secret"] = oauth.client_secret.reveal()
        if oauth.scope:
            form["scope"] = oauth.scope
        try:
            response = httpx.post(oauth.token_url, data=form, timeout=30, verify=self._server.tls_context())
        except httpx.HTTPError as error:
            raise ServerTrouble(f"No OAuth token from {oauth.token_url}: {explain(error)}.") from error
        try:
            answer = dict(response.json())
        except (TypeError, ValueError):
            answer = {}
        if response.is_success and isinstance(answer.get("access_token"), str):
            return answer
        reason = answer.get("error") or f"HTTP {response.status_code}"
        advice = " Get a new refresh token and put it in the settings." if reason == "invalid_grant" else ""
        raise ServerTrouble(f"No OAuth token from {oauth.token_url}: {reason}.{advice}")


def _save(path: Path, token: str) -> None:
    draft = path.with_suffix(".new")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(token)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
