import sys
import threading
from argparse import ArgumentParser, Namespace
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Empty, SimpleQueue

from judge.config import add_config_option, load_config
from judge.core.errors import JudgeError
from judge.mail.login import Login
from judge.mail.oauth import keep_login

_WAIT_SECONDS = 600


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("--port", type=int, default=0, help="where the browser comes back to (default: a free port)")


def run(arguments: Namespace) -> None:
    config = load_config(arguments.config)
    server = next((each for each in (config.imap, config.smtp) if each and each.oauth), None)
    if not (server and server.oauth):
        raise JudgeError(f"{config.path} has no [imap.oauth] or [smtp.oauth] table, so there is nothing to log in to.")
    if any(each and each.oauth and each.oauth.refresh_token for each in (config.imap, config.smtp)):
        raise JudgeError(f"{config.path} names a refresh_token, which would be used instead. Take that out first.")
    with _Listener(arguments.port) as listener:
        listener.login = login = Login(server, server.oauth, listener.server_port)
        print(
            f"Open this address in a browser, and sign in as {server.user}:\n\n{login.consent_url()}\n\n"
            "If the browser is on another machine, it ends on a page that it cannot load. Paste that page's address "
            "here.",
            flush=True,
        )
        token = login.refresh_token(listener.wait_for_answer())
    path = keep_login(server, server.oauth, config.data, token)
    print(f"Logged in. The refresh token is kept in {path}. Run `judge doctor` to try it.")


class _Listener(ThreadingHTTPServer):
    """Takes the provider's answer from the browser or from standard input, whichever comes first."""

    login: Login

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Page)
        self.answers: SimpleQueue[str] = SimpleQueue()

    def wait_for_answer(self) -> str:
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        threading.Thread(target=self._read_pasted, daemon=True).start()
        try:
            return self.answers.get(timeout=_WAIT_SECONDS)
        except Empty:
            raise JudgeError(f"Nobody signed in within {_WAIT_SECONDS // 60} minutes. Run it again.") from None
        finally:
            self.shutdown()

    def _read_pasted(self) -> None:
        # Unbuffered, since Python cannot exit while a thread holds the lock of sys.stdin.
        with open(0, "rb", buffering=0, closefd=False) as typed:
            for line in (line.decode(errors="replace") for line in typed if line.strip()):
                if self.login.is_answer(line):
                    self.answers.put(line)
                    return
                print("That is not the answer to this login. Paste the whole address.", file=sys.stderr)


class _Page(BaseHTTPRequestHandler):
    server: _Listener

    def do_GET(self) -> None:
        if not self.server.login.is_answer(self.path):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/plain")
        self.end_headers()
        self.wfile.write(b"The judge has the answer. Close this page, and see your terminal.")
        self.server.answers.put(self.path)

    def log_message(self, *_: object, **__: object) -> None:
        """The address holds the code."""
