"""Getting the first refresh token: the authorization code grant with PKCE and a loopback redirect (RFC 8252)."""

import base64
import hashlib
import secrets
from urllib.parse import parse_qsl, urlencode, urlsplit

from judge.config import OAuth, Server
from judge.core.errors import JudgeError
from judge.mail.oauth import ask_for_token, refusal

_GOOGLE = "https://accounts.google.com/o/oauth2/v2/auth"
_GOOGLE_SCOPE = "https://mail.google.com/"
_MICROSOFT_SCOPE = (
    "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send offline_access"
)


class Login:
    """One attempt. The provider sends the browser back to `port` on loopback."""

    def __init__(self, server: Server, oauth: OAuth, port: int) -> None:
        self._server, self._oauth = server, oauth
        self._state, self._verifier = secrets.token_urlsafe(16), secrets.token_urlsafe(48)
        self._is_microsoft = oauth.token_url.endswith("/oauth2/v2.0/token")
        # Entra's portal registers only the name; Google asks for the number.
        self._redirect = f"http://{'localhost' if self._is_microsoft else '127.0.0.1'}:{port}"

    def consent_url(self) -> str:
        oauth = self._oauth
        challenge = base64.urlsafe_b64encode(hashlib.sha256(self._verifier.encode()).digest()).rstrip(b"=")
        query = {
            "response_type": "code",
            "client_id": oauth.client_id,
            "redirect_uri": self._redirect,
            "state": self._state,
            "code_challenge": challenge.decode(),
            "code_challenge_method": "S256",
            "login_hint": self._server.user or "",
        }
        if self._is_microsoft:
            page = oauth.auth_url or oauth.token_url.removesuffix("token") + "authorize"
            query["scope"] = " ".join(dict.fromkeys([*(oauth.scope or _MICROSOFT_SCOPE).split(), "offline_access"]))
        elif oauth.auth_url or urlsplit(oauth.token_url).hostname in ("oauth2.googleapis.com", "accounts.google.com"):
            page = oauth.auth_url or _GOOGLE
            query |= {"scope": oauth.scope or _GOOGLE_SCOPE, "access_type": "offline", "prompt": "consent"}
        else:
            raise JudgeError(
                f"{oauth.token_url} is neither Google's nor Microsoft's. Set auth_url and scope beside it."
            )
        return f"{page}{'&' if '?' in page else '?'}{urlencode(query)}"

    def is_answer(self, url: str) -> bool:
        return _query(url).get("state") == self._state

    def refresh_token(self, url: str) -> str:
        """From the address to which the browser was sent back."""
        answer = _query(url)
        if "code" not in answer:
            raise JudgeError(f"The provider gave no consent: {refusal(answer) or 'no reason given'}.")
        form = {"code": answer["code"], "redirect_uri": self._redirect, "code_verifier": self._verifier}
        granted = ask_for_token(self._server, self._oauth, grant_type="authorization_code", **form)
        if not isinstance(token := granted.get("refresh_token"), str):
            raise JudgeError("The provider gave no refresh token. Check that 'scope' asks for offline access.")
        return token


def _query(url: str) -> dict[str, str]:
    return dict(parse_qsl(url.strip().partition("?")[2].partition("#")[0]))
