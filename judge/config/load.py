"""From the settings file to a `Config`. docs/settings.md describes each key."""

import re
import tomllib
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from judge.config.model import Config, Forum, ForumKind, Markup, OAuth, Security, Server
from judge.config.section import Section, secret_keys
from judge.core.errors import JudgeError
from judge.core.names import Names

TOP_KEYS = (
    *("address", "operator", "code", "zone", "creators", "data", "boards", "outbox", "archive", "archive_url"),
    *("mails_per_hour", "sends_per_minute", "sends_per_day", "poll_seconds", "authserv_id", "imap", "smtp", "forums"),
)
SERVER_KEYS = ("host", "port", "security", "user", *secret_keys("password"), "oauth", "ca_file")
OAUTH_KEYS = (
    *("token_url", "auth_url", "client_id", "scope"),
    *(*secret_keys("client_secret"), *secret_keys("refresh_token")),
)
FORUM_KEYS: dict[ForumKind, tuple[str, ...]] = {
    "mail": ("address", "format"),
    "discourse": (*secret_keys("url"), *secret_keys("key"), "user", "topic", "max_length", "messages"),
    "discord": (*secret_keys("url"), *secret_keys("token"), "topic", "api_url"),
    "slack": secret_keys("url"),
}
MARKUPS: tuple[Markup, ...] = ("bbcode", "markdown")

_PORTS: dict[str, dict[Security, int]] = {
    "imap": {"tls": 993, "starttls": 143, "none": 143},
    "smtp": {"tls": 465, "starttls": 587, "none": 25},
}
# A key added at the end of the file falls into its last table, which is the commonest mistake in TOML.
_AT_THE_TOP = dict.fromkeys(TOP_KEYS, "above the first [table] of the file")
_UNDER_A_SERVER = dict.fromkeys((*SERVER_KEYS, "mailbox"), "below [imap] or [smtp]")


def load_config(path: Path | str) -> Config:
    top = _read(Path(path))
    top.allow(TOP_KEYS, _UNDER_A_SERVER)
    imap, smtp, forums = _server(top, "imap"), _server(top, "smtp"), _forums(top)
    if (address := top.address("address")) is None:
        raise top.missing("address", "judge@example.org")
    if top.address("operator") == address:
        raise top.error("operator", "is the judge's own address. Give an address that a person reads.")
    if smtp is None and "outbox" not in top.values:
        raise top.error("smtp", 'is missing, so no mail could leave. Add an [smtp] table, or outbox = "var/outbox".')
    data = top.path("data") or top.folder / "var"
    return Config(
        path=top.file,
        address=address,
        data=data,
        boards=top.path("boards") or top.folder / "boards",
        outbox=top.path("outbox"),
        mails_per_hour=top.whole("mails_per_hour", 120, 0),
        operator=top.address("operator"),
        code=_code(top),
        zone=_zone(top),
        creators=top.patterns("creators"),
        archive=_archive(top, data),
        archive_url=(top.url("archive_url", private=False) or "").rstrip("/") or None,
        sends_per_minute=top.number("sends_per_minute", 0, 0),
        sends_per_day=top.whole("sends_per_day", 0, 0),
        poll_seconds=top.number("poll_seconds", 30, 0.05, 1500),
        authserv_id=_authserv_id(top),
        imap=imap,
        smtp=smtp,
        forums=forums,
    )


def _read(path: Path) -> Section:
    file = path / "judge.toml" if path.is_dir() else path
    try:
        source = file.read_text(encoding="utf-8-sig")
        return Section(file, source, tomllib.loads(source))
    except FileNotFoundError:
        raise JudgeError(f"There is no settings file {file}. `judge init {file.parent}` writes one.") from None
    except OSError as error:
        raise JudgeError(f"The settings file {file} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise JudgeError(f"{file}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise JudgeError(_syntax_fault(file, source, str(error))) from None


def _syntax_fault(file: Path, source: str, message: str) -> str:
    """The line itself is not shown, since it may hold a password."""
    lines = source.rstrip().split("\n")
    fault, _, where = message.rpartition(" (at ")
    number = min(int(found[1]) if (found := re.match(r"line (\d+)", where)) else len(lines), len(lines))
    line = lines[number - 1]
    if "overwrite" in fault or "twice" in fault:
        advice = "This is set twice. Keep one."
    elif re.search("[“”‘’]", line):
        advice = 'Use straight quotes ("), not curly ones.'
    elif not line.replace("\t", " ").isprintable():
        advice = "The line holds a no-break space or an invisible character. Type it again."
    elif "\\" in line:
        advice = "Put text that holds a backslash in single quotes."
    else:
        advice = 'Write each setting as key = "text" or key = 123, and start comments with #.'
    return f"{file}, line {number}: this is not TOML ({fault}). {advice}"


def _code(top: Section) -> str:
    code = top.text("code") or "JUDG"
    if not re.fullmatch("[A-Za-z]{4}", code):
        raise top.error("code", f'must be four letters, such as "JUDG", not {code!r}.')
    return code.upper()


def _authserv_id(top: Section) -> str | None:
    name = top.text("authserv_id")
    if name is not None and not re.fullmatch(r"[\w*.-]*\w[\w*.-]*", name):
        raise top.error("authserv_id", f'must be a bare name such as "mx.example.org", not {name!r}.')
    return name


def _zone(top: Section) -> str:
    zone = top.text("zone") or "UTC"
    try:
        return ZoneInfo(zone).key
    except (KeyError, ValueError, OSError):
        known = sorted(available_timezones())
    close = Names((spelling, each) for each in known for spelling in (each, each.rpartition("/")[2])).suggest(zone)
    hint = f'Did you mean "{close[0]}"?' if close else 'Give a name such as "Europe/London".'
    raise top.error("zone", f"is not a time zone: {zone!r}. {hint}")


def _archive(top: Section, data: Path) -> Path | None:
    if isinstance(wanted := top.values.get("archive", True), bool):
        archive = data / "archive" if wanted else None
    else:
        archive = top.path("archive")
    private = (data, top.file, top.path("outbox"))
    if archive and any(each and each.resolve().is_relative_to(archive.resolve()) for each in private):
        raise top.error("archive", "is published, so it must not hold the data, the outbox or the settings.")
    return archive


def _server(top: Section, protocol: str) -> Server | None:
    if (table := top.table(protocol)) is None:
        return None
    table.allow((*SERVER_KEYS, "mailbox") if protocol == "imap" else SERVER_KEYS, _AT_THE_TOP)
    host = table.required("host", f"{protocol}.example.org")
    if re.search(r"[\s/@]", host) or host.count(":") == 1:
        raise table.error("host", f'must be a bare name such as "{protocol}.example.org". The port has its own line.')
    security = table.choice("security", tuple(_PORTS[protocol])) or "tls"
    user, password, oauth = table.text("user"), table.secret("password"), _oauth(table)
    if password and oauth:
        raise table.error("oauth", "is set as well as a password. Keep one of them.")
    if not (password or oauth) and (user or protocol == "imap"):
        raise table.error("password", "is missing. Add password, password_env, password_command or an oauth table.")
    return Server(
        host=host,
        port=table.whole("port", _PORTS[protocol][security], 1, 65535),
        security=security,
        user=user or (top.text("address") if password or oauth else None),
        password=password,
        oauth=oauth,
        ca_file=table.path("ca_file"),
        mailbox=table.text("mailbox") or "INBOX",
    )


def _oauth(server: Section) -> OAuth | None:
    if (table := server.table("oauth")) is None:
        return None
    table.allow(OAUTH_KEYS, _AT_THE_TOP | dict.fromkeys(SERVER_KEYS, f"above [{table.name}]"))
    if (token_url := table.url("token_url", private=True)) is None:
        raise table.missing("token_url", "https://oauth2.googleapis.com/token")
    client_secret, refresh_token = table.secret("client_secret"), table.secret("refresh_token")
    client_id, auth_url = table.required("client_id", "..."), table.url("auth_url", private=True)
    return OAuth(token_url, client_id, client_secret, refresh_token, table.text("scope"), auth_url)


def _forums(top: Section) -> dict[str, Forum]:
    forums: dict[str, Forum] = {}
    if (tables := top.table("forums")) is None:
        return forums
    for name, value in tables.values.items():
        if not isinstance(value, dict) or (table := tables.table(name)) is None:
            raise tables.error(name, "is outside any forum. Begin each forum with a line such as [forums.club].")
        if name.lower() in (*MARKUPS, *forums):
            raise tables.error(name, "has a name that is already taken. Choose another.")
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", name):
            raise tables.error(name, "needs a name that masters can type: letters, digits and hyphens.")
        forums[name.lower()] = _forum(table)
    return forums


def _forum(table: Section) -> Forum:
    if (kind := table.choice("kind", tuple(FORUM_KEYS))) is None:
        raise table.missing("kind", "discourse")
    table.allow(("kind", "masters", "format", *FORUM_KEYS[kind]), _AT_THE_TOP)
    table.url("url", private=True)
    forum = Forum(
        kind=kind,
        format=table.choice("format", MARKUPS if kind == "mail" else ("markdown",)) or "markdown",
        address=table.address("address"),
        url=table.secret("url"),
        key=table.secret("token" if kind == "discord" else "key"),
        user=table.text("user") or "system",
        topic=_topic(table),
        masters=table.patterns("masters"),
        max_length=table.whole("max_length", 0, 1000) if "max_length" in table.values else None,
        messages=_reads_messages(table),
        api_url=table.url("api_url", private=True),
    )
    if kind == "mail" and forum.address is None:
        raise table.missing("address", "games@forum.example.org")
    if kind != "mail" and forum.url is None and not (kind == "discord" and forum.key):
        raise table.missing("url", "https://...")
    if kind == "discourse" and forum.key is None:
        raise table.missing("key", "...")
    return forum


def _reads_messages(table: Section) -> bool:
    wanted = table.values.get("messages", False)
    if not isinstance(wanted, bool):
        raise table.error("messages", "must be true or false, without quotes.")
    if wanted and (table.text("user") or "system").lower() == "system":
        raise table.error("messages", 'needs a Discourse user of the judge\'s own. Add a line such as user = "judge".')
    return wanted or table.secret("token") is not None


def _topic(table: Section) -> str | None:
    topic = table.values.get("topic")
    if topic is not None and not re.fullmatch("[0-9]{1,20}", str(topic)):
        raise table.error("topic", f"must be the number of a topic or thread, not {topic!r}.")
    return None if topic is None else str(topic)
