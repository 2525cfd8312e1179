"""Access tokens for XOAUTH2, by the refresh-token or the client-credentials grant of RFC 6749."""

import fcntl
import hashlib
import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from judge.config import OAuth, Server
from judge.mail.transport import ServerTrouble, explain

_MARGIN_SECONDS = 120


class Tokens:
    """A provider may answer with a new refresh token and cancel the old, so the newest is kept in the data folder.

    Its file is named after the token in the settings, or else the account that `judge login` signed in: IMAP and SMTP
    share it, and a new setting starts afresh.
    """

    def __init__(self, server: Server, oauth: OAuth, data: Path) -> None:
        self._server, self._oauth, self._data = server, oauth, data
        self._access, self._expires = "", 0.0
        self._unsaved: str | None = None

    def access_token(self) -> str:
        """Blocks."""
        if time.time() >= self._expires:
            granted = self._grant()
            self._access = granted["access_token"]
            self._expires = time.time() + float(granted.get("expires_in") or 0) - _MARGIN_SECONDS
        return self._access

    def discard(self) -> None:
        """The server refused the token."""
        self._expires = 0

    def _grant(self) -> dict[str, Any]:
        oauth = self._oauth
        configured = oauth.refresh_token.reveal() if oauth.refresh_token else ""
        path = _token_file(self._data, configured or _account(self._server, oauth))
        if configured or path.exists():
            return self._refresh(path, configured)
        if not oauth.client_secret:
            raise ServerTrouble(f"Nobody has signed in as {self._server.user} yet. Run `judge login`.")
        return ask_for_token(self._server, oauth, grant_type="client_credentials")

    def _refresh(self, path: Path, configured: str) -> dict[str, Any]:
        with path.with_suffix(".lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            current = self._unsaved or (path.read_text() if path.exists() else configured)
            granted = ask_for_token(self._server, self._oauth, grant_type="refresh_token", refresh_token=current)
            if (newest := granted.get("refresh_token") or current) != current or self._unsaved:
                self._unsaved = newest  # outlives a full disk
                _save(path, newest)
                self._unsaved = None
        return granted


def ask_for_token(server: Server, oauth: OAuth, **form: str) -> dict[str, Any]:
    import httpx  # slow to import, and most judges log in by password

    form["client_id"] = oauth.client_id
    if oauth.client_secret:
        form["client_secret"] = oauth.client_secret.reveal()
    if oauth.scope:
        form["scope"] = oauth.scope
    try:
        response = httpx.post(oauth.token_url, data=form, timeout=30, verify=server.tls_context())
    except httpx.HTTPError as error:
        raise ServerTrouble(f"No OAuth token from {oauth.token_url}: {explain(error)}.") from error
    try:
        answer = dict(response.json())
    except (TypeError, ValueError):
        answer = {}
    if response.is_success and isinstance(answer.get("access_token"), str):
        return answer
    advice = ""
    if answer.get("error") in ("invalid_grant", "unsupported_grant_type"):
        advice = " Get a new refresh token with `judge login`."
    reason = refusal(answer) or f"HTTP {response.status_code}"
    raise ServerTrouble(f"No OAuth token from {oauth.token_url}: {reason}.{advice}")


def refusal(answer: Mapping[str, Any]) -> str:
    """The description is what tells an expired secret from a wrong one."""
    words = ": ".join(str(answer[key]) for key in ("error", "error_description") if answer.get(key)).split()
    return " ".join(filter(str.isprintable, words))[:400].rstrip(".")


def keep_login(server: Server, oauth: OAuth, data: Path, refresh_token: str) -> Path:
    path = _token_file(data, _account(server, oauth))
    _save(path, refresh_token)
    return path


def _account(server: Server, oauth: OAuth) -> str:
    return f"{oauth.token_url} {oauth.client_id} {server.user}"


def _token_file(data: Path, name: str) -> Path:
    (data / "oauth").mkdir(mode=0o700, parents=True, exist_ok=True)
    return data / "oauth" / hashlib.sha256(name.encode()).hexdigest()[:16]


def _save(path: Path, token: str) -> None:
    draft = path.with_suffix(".new")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(token)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
