"""Discourse's private messages and Discord's bot API on loopback, as far as their documents describe what is used."""

import asyncio
import itertools
import json
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

from aiohttp import web

from tests.support.forums import KEY

JUDGE_ID = 1000
_DISCORD_EPOCH = 1420070400000


def _now():
    return datetime.now(UTC)


def _json(body, status=200, **headers):
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


class Server:
    def __init__(self):
        self.url, self.loop = "", None
        self.down = False
        self.limit_every = 0  # every so many requests, one meets a rate limit
        self.limited = 0
        self.lose_answers = 0  # so many of the coming posts are saved, and answered with an error
        self.closed = set()  # who takes no messages from the judge
        self._requests, self._ids = itertools.count(1), {}

    def id_of(self, name):
        return self._ids.setdefault(name, JUDGE_ID + len(self._ids) + 1) if name != "judge" else JUDGE_ID

    async def handle(self, request):
        if self.down:
            return web.Response(status=503, text="<html>Down</html>")
        if self.limit_every and request.path != "/gateway" and next(self._requests) % self.limit_every == 0:
            self.limited += 1
            return self.rate_limit()
        return await self.answer(request)

    def _answer_post(self, body):
        if self.lose_answers:
            self.lose_answers -= 1
            return web.Response(status=503, text="<html>Down</html>")
        return _json(body)


class Discourse(Server):
    PAGE, CHUNK = 30, 20

    def __init__(self):
        super().__init__()
        self.topics = {}

    def settings(self, name="club"):
        return (
            f'[forums.{name}]\nkind = "discourse"\nurl = "{self.url}"\nkey = "{KEY}"\nuser = "judge"\nmessages = true\n'
        )

    def open_topic(self, *users, groups=()):
        number = len(self.topics) + 1
        self.topics[number] = {"users": list(users), "groups": list(groups), "posts": []}
        return number

    def write(self, name, text, topic=None, reply_to=None, **fields):
        """In the latest topic with the judge, or else a new one."""
        own = [number for number, each in self.topics.items() if set(each["users"]) == {name, "judge"}]
        topic = topic or max(own, default=0) or self.open_topic(name, "judge")
        posts, now = self.topics[topic]["posts"], _now().isoformat()
        post = {"topic_id": topic, "post_number": len(posts) + 1, "user_id": self.id_of(name), "username": name}
        post |= {"raw": text, "created_at": now, "updated_at": now, "post_type": 1}
        posts.append(post | {"reply_to_post_number": reply_to and reply_to["post_number"]} | fields)
        return posts[-1]

    def edit(self, post, text):
        post.update(raw=text, updated_at=_now().isoformat())

    def received(self, name):
        topics = [each for each in list(self.topics.values()) if name in each["users"]]
        return [post for each in topics for post in each["posts"] if post["username"] == "judge"]

    def texts(self, name):
        return [post["raw"] for post in self.received(name)]

    def rate_limit(self):
        body = {"errors": ["You’ve performed this action too many times."], "error_type": "rate_limit"}
        return _json(body, 429, **{"Retry-After": "0"})

    async def answer(self, request):
        if (request.headers.get("Api-Key"), request.headers.get("Api-Username")) != (KEY, "judge"):
            return _json({"errors": ["The API username or key is invalid."], "error_type": "invalid_access"}, 403)
        match request.path.removesuffix(".json").split("/")[1:]:
            case ["topics", "private-messages", "judge"]:
                return self._list(int(request.query.get("page", 0)))
            case ["t", number, *around] if int(number) in self.topics:
                return self._topic(self.topics[int(number)], int(*around or [1]), "include_raw" in request.query)
            case ["uploads"]:
                await request.read()
                return _json({"short_url": "upload://aB3.png"})
            case ["posts"]:
                return self._post(await request.json())
        return _json({"errors": ["The requested URL or resource could not be found."], "error_type": "not_found"}, 404)

    def _list(self, page):
        topics = [
            {"id": number, "bumped_at": each["posts"][-1]["created_at"], "highest_post_number": len(each["posts"])}
            for number, each in list(self.topics.items())
            if any(post["username"] != "judge" for post in each["posts"])
        ]
        topics = sorted(topics, key=lambda each: each["bumped_at"], reverse=True)[page * self.PAGE :]
        more = {"more_topics_url": f"?page={page + 1}"} if len(topics) > self.PAGE else {}
        return _json({"topic_list": {"topics": topics[: self.PAGE], **more}})

    def _topic(self, topic, around, with_raw):
        start = max(min(around - 6, len(topic["posts"]) - self.CHUNK), 0)
        posts = [post | ({} if with_raw else {"raw": None}) for post in topic["posts"][start : start + self.CHUNK]]
        users = [{"id": self.id_of(name), "username": name} for name in topic["users"]]
        return _json(
            {
                "archetype": "private_message",
                "closed": False,
                "archived": False,
                "highest_post_number": len(topic["posts"]),
                "details": {"allowed_users": users, "allowed_groups": [{"name": each} for each in topic["groups"]]},
                "post_stream": {"posts": posts},
            }
        )

    def _post(self, form):
        if not 10 <= len(form["raw"]) <= 32_000:
            return _json({"errors": ["Body is too short or too long."]}, 422)
        if form.get("target_recipients") in self.closed:
            return _json(
                {"errors": [f"Sorry, {form['target_recipients']} is not accepting messages at the moment."]}, 422
            )
        topic = form.get("topic_id") or self.open_topic("judge", form["target_recipients"])
        return self._answer_post(self.write("judge", form["raw"], topic))


class Discord(Server):
    """A person's direct channel has that person's number."""

    def __init__(self):
        super().__init__()
        self.channels, self.files, self.sockets = {}, {}, []
        self.identified = 0
        self._serial, self._sequence = itertools.count(), itertools.count(1)

    def settings(self, name="lounge"):
        return f'[forums.{name}]\nkind = "discord"\ntoken = "{KEY}"\napi_url = "{self.url}/api/v10"\n'

    def _user(self, name):
        return {
            "id": str(self.id_of(name)),
            "username": name,
            "discriminator": "0",
            "avatar": None,
            "bot": name == "judge",
        }

    def write(self, name, text, channel=None, reply_to=None, **fields):
        now, channel = _now(), channel or self.id_of(name)
        snowflake = (int(now.timestamp() * 1000) - _DISCORD_EPOCH) << 22 | next(self._serial) % 4096
        message = {"id": str(snowflake), "channel_id": str(channel), "author": self._user(name), "content": text}
        message |= {"timestamp": now.isoformat(), "edited_timestamp": None, "type": 19 if reply_to else 0}
        message |= {"attachments": [], "embeds": [], "mentions": [], "mention_roles": [], **fields}
        if reply_to:
            message["message_reference"] = {"message_id": reply_to["id"], "channel_id": str(channel)}
        self.channels.setdefault(channel, []).append(message)
        self._dispatch("MESSAGE_CREATE", message)
        return message

    def attachment(self, name, data):
        path = f"/attachments/{len(self.files)}/{name}"
        self.files[path] = data
        return {"id": "1", "filename": name, "size": len(data), "url": self.url + path, "proxy_url": self.url + path}

    def edit(self, message, text):
        message.update(content=text, edited_timestamp=_now().isoformat())
        self._dispatch("MESSAGE_UPDATE", message)

    def received(self, name):
        return [each for each in self.channels.get(self.id_of(name), ()) if each["author"]["bot"]]

    def texts(self, name):
        return [each["content"] for each in self.received(name)]

    def drop_gateway(self):
        """The session is lost with it, so what is written meanwhile is never announced."""
        sockets, self.sockets = self.sockets, []
        for socket in sockets:
            asyncio.run_coroutine_threadsafe(socket.close(code=4009), self.loop).result()

    def _dispatch(self, name, data):
        for socket in self.sockets:
            event = json.dumps({"op": 0, "t": name, "s": next(self._sequence), "d": data})
            asyncio.run_coroutine_threadsafe(socket.send_str(event), self.loop)

    def rate_limit(self):
        return _json(
            {"message": "You are being rate limited.", "retry_after": 0.05, "global": False}, 429, Via="1.1 google"
        )

    async def answer(self, request):
        if request.path == "/gateway":
            return await self._gateway(request)
        if request.path in self.files:
            return web.Response(body=self.files[request.path])
        if request.headers.get("Authorization") != f"Bot {KEY}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        match request.method, *request.path.removeprefix("/api/v10/").split("/"):
            case "GET", "users", "@me":
                return _json(self._user("judge"))
            case "GET", "oauth2", "applications", "@me":
                details = {"id": "1", "name": "Judge", "description": "", "icon": None, "verify_key": "", "flags": 0}
                return _json(
                    details | {"bot_public": False, "bot_require_code_grant": False, "owner": self._user("op")}
                )
            case "GET", "gateway", "bot":
                return _json({"url": self._gateway_url, "shards": 1, "session_start_limit": {}})
            case "GET", "channels", channel, "messages":
                messages, limit = self.channels.get(int(channel), []), int(request.query.get("limit", 50))
                if "after" in request.query:
                    messages = [each for each in messages if int(each["id"]) > int(request.query["after"])][:limit]
                return _json(messages[::-1][:limit])
            case "POST", "channels", channel, "messages":
                return await self._post(request, int(channel))
        return _json({"message": "404: Not Found", "code": 0}, 404)

    async def _post(self, request, channel):
        form = await request.post() if request.content_type == "multipart/form-data" else {}
        message = json.loads(form["payload_json"]) if form else await request.json()
        files = {each.filename: each.file.read() for name, each in form.items() if name.startswith("files")}
        if channel in map(self.id_of, self.closed):
            return _json({"message": "Cannot send messages to this user", "code": 50007}, 403)
        if not 0 < len(message["content"]) <= 2000 or len(message["nonce"]) > 25:
            return _json({"message": "Invalid Form Body", "code": 50035}, 400)
        assert message["allowed_mentions"] == {"parse": []}
        # It keeps no nonce, as after the few minutes for which Discord does.
        return self._answer_post(self.write("judge", message["content"], channel, files=list(files)))

    @property
    def _gateway_url(self):
        return f"{self.url.replace('http', 'ws')}/gateway"

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        with suppress(ConnectionError):
            async for frame in socket:
                match frame.json():
                    case {"op": 1}:
                        await socket.send_json({"op": 11})
                    case {"op": 6}:
                        await socket.send_json({"op": 9, "d": False})
                    case {"op": 2, "d": {"token": token, "intents": 4096}} if token == KEY:
                        ready = {"user": self._user("judge"), "guilds": [], "session_id": "s"}
                        ready |= {"resume_gateway_url": self._gateway_url, "application": {"id": "1", "flags": 0}}
                        await socket.send_json({"op": 0, "t": "READY", "s": next(self._sequence), "d": ready})
                        self.sockets.append(socket)
                        self.identified += 1
        self.sockets = [each for each in self.sockets if each is not socket]
        return socket


@contextmanager
def running(server):
    async def start():
        app = web.Application(client_max_size=10**7)
        app.router.add_route("*", "/{path:.*}", server.handle)
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        server.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        return runner

    loop = server.loop = asyncio.new_event_loop()
    runner = loop.run_until_complete(start())
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield server
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
