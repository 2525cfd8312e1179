"""Discourse, Discord and Slack on loopback, as far as their documents describe what the judge uses."""

import json
import re
import threading
from contextlib import contextmanager
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

KEY = "k3y-0f-the-f0rum"
DISCORD = f"/api/webhooks/1234/{KEY}"
SLACK = f"/services/T01/B02/{KEY}"
TOPIC = 42

LOSE_ANSWER = "the post is saved, and the connection drops"
LOSE_POST = "the connection drops first"
HANG = "no answer comes"


class Service:
    def __init__(self):
        self.url = ""
        self.posts = []
        self.files = []
        self.requests = []
        self.faults = []  # for the coming posts: None, one of the three above, or (status, headers, body)
        self.takes_uploads = True
        self.stopped = threading.Event()

    def answer(self, method, path, query, headers, form):
        if path == DISCORD.replace("/api/", "/api/v10/"):
            if not re.fullmatch(r"DiscordBot \(\S+, [\d.]+\)", headers["User-Agent"]):
                return 403, {"message": "internal network error", "code": 40333}
            return (200, {"name": "Judge"}) if method == "GET" else self._discord(query, form)
        if path == SLACK:
            return self._slack(form)
        if path.startswith(("/api/", "/services/")):
            return 404, {"message": "Unknown Webhook", "code": 10015}
        if headers["Api-Key"] != KEY or not headers["Api-Username"]:
            return 403, {"errors": ["The API username or key is invalid."], "error_type": "invalid_access"}
        return self._discourse(path, query, form)

    def _discord(self, query, form):
        message = json.loads(form["payload_json"]) if "payload_json" in form else form
        if not 0 < len(message["content"]) <= 2000:
            return 400, {"message": "Invalid Form Body", "code": 50035}
        self.files += [form[f"files[{each['id']}]"] for each in message.get("attachments", ())]
        self.posts.append(message | {"thread": query.get("thread_id")})
        return (200, {"id": "1"}) if query.get("wait") == "true" else (204, "")

    def _slack(self, form):
        if len(json.dumps(form["blocks"])) > 4000:
            return 400, "invalid_blocks"
        self.posts.append(form)
        return 200, "ok"

    def _discourse(self, path, query, form):
        if path == "/latest.json":  # the key has no `topics:read_lists`
            return 403, {"errors": ["The API username or key is invalid."], "error_type": "invalid_access"}
        if path == "/uploads.json":
            if not self.takes_uploads or form["upload_type"] != b"composer":
                return 422, {"errors": ["New users cannot upload images."]}
            self.files.append(form["file"])
            return 200, {"id": 1, "short_url": "upload://aB3.png"}
        if path == "/posts.json" and form["topic_id"] == TOPIC:
            if len(form["raw"]) > 32_000:
                return 422, {"errors": ["Body is limited to 32000 characters."]}
            self.posts.append({"raw": form["raw"]})
            return 200, {"id": len(self.posts), "post_number": len(self.posts) + 1}
        if found := re.fullmatch(rf"/t/{TOPIC}(?:/(\d+))?\.json", path):
            posts = [{"raw": "The first post."}, *self.posts]
            start = max(min(int(found[1] or 1), len(posts)) - 6, 0)
            shown = [(each if "include_raw" in query else {}) | {"post_number": n} for n, each in enumerate(posts, 1)]
            stream = {"posts": shown[start : start + 20]}
            return 200, {"title": "Game alpha", "highest_post_number": len(posts), "post_stream": stream}
        return 404, {"errors": ["The requested URL or resource could not be found."], "error_type": "not_found"}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        service, url = self.server.service, urlsplit(self.path)
        form = self._form()
        service.requests.append((self.command, url.path))
        is_post = self.command == "POST" and url.path != "/uploads.json"
        fault = service.faults.pop(0) if is_post and service.faults else None
        if fault == HANG:
            service.stopped.wait()
        elif isinstance(fault, tuple):
            self._reply(*fault)
        elif fault != LOSE_POST:
            query = {name: values[0] for name, values in parse_qs(url.query).items()}
            status, body = service.answer(self.command, url.path, query, self.headers, form)
            if fault != LOSE_ANSWER:
                self._reply(status, {}, body)

    do_POST = do_GET

    def _form(self):
        data, kind = self.rfile.read(int(self.headers["Content-Length"] or 0)), self.headers["Content-Type"] or ""
        if not kind.startswith("multipart/form-data"):
            return json.loads(data or "{}")
        fields = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + data).get_payload()
        return {each.get_param("name", header="content-disposition"): each.get_payload(decode=True) for each in fields}

    def _reply(self, status, headers, body):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(data)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def forum_server():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        service = server.service = Service()
        service.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield service
        finally:
            service.stopped.set()
            server.shutdown()
