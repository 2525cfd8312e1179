"""Settings and helpers for driving the judge's IMAP and SMTP clients against a test post office."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import trustme

from judge.config import Secret, Server
from judge.demo.postoffice import HOST
from tests.support.postoffices import JUDGE


def account(office, port, **changes):
    settings = {"security": office.security, "user": JUDGE, "password": Secret(office.password)}
    return Server(HOST, port, **settings | changes)


def certificates(folder, name=HOST):
    """A certificate for a server, and the file of the authority that signed it."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    return authority.issue_cert(name), folder / "ca.pem"


class TokenServer(ThreadingHTTPServer):
    """A token endpoint as RFC 6749 has it, which cancels each refresh token once it is used."""

    def __init__(self, access_token):
        super().__init__((HOST, 0), _TokenHandler)
        self.url = f"http://{HOST}:{self.server_port}/token"
        self.access_token, self.refresh_token, self.lifetime = access_token, "refresh-0", 3600
        self.requests = []

    def grant(self, form):
        self.requests.append(form)
        answer = {"access_token": self.access_token, "token_type": "Bearer", "expires_in": self.lifetime}
        if form["grant_type"] == "client_credentials":
            return 200, answer
        if form["refresh_token"] != self.refresh_token:
            return 400, {"error": "invalid_grant"}
        self.refresh_token = f"refresh-{len(self.requests)}"
        return 200, answer | {"refresh_token": self.refresh_token}


class _TokenHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        status, answer = self.server.grant(
            dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        )
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@contextmanager
def token_server(access_token):
    with TokenServer(access_token) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
