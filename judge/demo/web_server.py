"""Serving the demo's archive on loopback."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from judge.demo.postoffice import HOST


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")  # the demo's phases last seconds
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for the game."""


@contextmanager
def serve_site(folder: Path) -> Iterator[str]:
    """Gives the site's address."""
    with ThreadingHTTPServer((HOST, 0), partial(_Handler, directory=str(folder))) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}"
        finally:
            server.shutdown()
