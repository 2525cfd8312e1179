import re
from pathlib import Path

import pytest

from judge.config import Secret, load_config
from judge.config.load import FORUM_KEYS, OAUTH_KEYS, SERVER_KEYS, TOP_KEYS
from judge.core.errors import JudgeError
from judge.resources import CONF

LEAST = 'address = "judge@example.org"\noutbox = "out"\n'
IMAP = '[imap]\nhost = "imap.example.org"\n'
MANUAL = CONF.parent / "docs" / "settings.md"


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "judge.toml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "judge.toml")

    return load


def test_defaults_lie_beside_the_file(load, tmp_path):
    config = load(LEAST)
    assert [path.relative_to(tmp_path) for path in (config.data, config.boards, config.outbox, config.archive)] == [
        Path(name) for name in ("var", "boards", "out", "var/archive")
    ]
    assert (config.mails_per_hour, config.imap, config.policy.creators) == (120, None, ("*",))


def test_file_saved_on_windows_reads_the_same(load):
    assert load(LEAST.replace("\n", "\r\n"), "utf-8-sig") == load(LEAST)


def test_policy(load):
    forum = '[forums.Club]\nkind = "mail"\naddress = "in@example.net"\nmasters = "GM@example.net"'
    policy = load(f'{LEAST}code = "abcd"\nzone = "Europe/Paris"\ncreators = ["*@Club.org"]\n{forum}').policy
    assert (policy.code, policy.zone, policy.creators) == ("ABCD", "Europe/Paris", ("*@club.org",))
    assert policy.forums == {"club": ("gm@example.net",)}


def test_archive_can_be_turned_off(load):
    assert load(f"{LEAST}archive = false").archive is None


@pytest.mark.parametrize(
    ("protocol", "line", "port"),
    [("imap", "", 993), ("smtp", "", 465), ("smtp", 'security = "STARTTLS"', 587), ("imap", 'port = "1143"', 1143)],
)
def test_server_defaults(load, protocol, line, port):
    server = getattr(load(f'{LEAST}[{protocol}]\nhost = "h"\npassword = " p w "\n{line}'), protocol)
    assert (server.port, server.user, server.password.reveal()) == (port, "judge@example.org", " p w ")


def test_smtp_needs_no_login(load):
    assert load(f'{LEAST}[smtp]\nhost = "h"').smtp.user is None


def test_keys_are_never_shown(load):
    oauth = '[smtp.oauth]\ntoken_url = "https://example.org"\nclient_id = "i"\nrefresh_token_command = "echo hush"\n'
    hook = '[forums.chat]\nkind = "slack"\nurl = "https://example.org/hush"'
    assert "hush" not in repr(load(f'{LEAST}{IMAP}password = "hush"\n[smtp]\nhost = "h"\n{oauth}{hook}'))


def test_password_is_fetched_when_needed(load, tmp_path, monkeypatch):
    by_name = load(f'{LEAST}{IMAP}password_env = "JUDGE_TEST_PASSWORD"').imap.password
    by_command = load(f'{LEAST}{IMAP}password_command = "cat pw"').imap.password
    with pytest.raises(JudgeError, match=r"imap\.password_env names .* JUDGE_TEST_PASSWORD, which is not set"):
        by_name.reveal()
    with pytest.raises(JudgeError, match=r"imap\.password_command ended with status 1"):
        by_command.reveal()
    monkeypatch.setenv("JUDGE_TEST_PASSWORD", "one")
    (tmp_path / "pw").write_bytes(b"two\r\nnotes\n")
    assert (by_name.reveal(), by_command.reveal()) == ("one", "two")


def test_silent_password_command():
    with pytest.raises(JudgeError, match="printed nothing"):
        Secret(command="true").reveal()


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("mails_per_huor = 3", "line 3: mails_per_huor is not a setting. Did you mean mails_per_hour?"),
        ("[imaps]", "line 3: imaps is not a setting. Did you mean imap?"),
        ("mails_per_hour = -1", "line 3: mails_per_hour must be a number of 0 or more"),
        ("mails_per_hour = true", "must be a number"),
        ("mails_per_hour = 1.5", "must be a whole number"),
        ("poll_seconds = nan", "must be a number from"),
        ('zone = "paris"', 'Did you mean "Europe/Paris"?'),
        ('code = "JUDGE"', "must be four letters"),
        ('creators = "a@example.org, b@example.org"', "must be a list of addresses"),
        ('operator = "Me <me@example.org>"', "must be one bare mail address"),
        ('operator = "Judge@example.org"', "is the judge's own address"),
        ('archive = "."', "is published, so it must not hold the data"),
        ('data = ""', "data is empty"),
        ('data = "C:\\new"', "holds a line break"),
        ('host = "h"', "Move it below [imap] or [smtp]"),
        ('imap = "h"', "must be a table"),
        ("[imap]", "line 3: imap.host is missing"),
        (IMAP, "imap.password is missing"),
        (f'{IMAP}zone = "UTC"', "line 5: imap.zone is in the wrong place. Move it above the first [table]"),
        (f'{IMAP}security = "ssl"', 'imap.security must be "tls", "starttls" or "none"'),
        (f"{IMAP}password = 1234", "imap.password must be text in quotes"),
        (f'{IMAP}password = "hush"\npassword_env = "X"', "line 6: imap.password_env is set as well as password"),
        (f"{IMAP}password = hush", "line 5: this is not TOML"),
        (f"{IMAP}password = “hush”", "Use straight quotes"),
        (f'{IMAP}password = "hush\\q"', "single quotes"),
        ('outbox = "x"', "line 3: this is not TOML (Cannot overwrite a value). This is set twice"),
        ('[smtp]\nhost = "h:25"', "The port has its own line"),
        (f'{IMAP}[imap.oauth]\ntoken_url = "http://example.org"', "line 6: imap.oauth.token_url must start with https"),
        ('[forums.BBCode]\nkind = "mail"', "already taken"),
        ('[forums]\nkind = "mail"', "is outside any forum"),
        ('[forums.a]\nkind = "discord"\nurl = "http://example.org/hush"', "must start with https://"),
        ('[forums.a]\nkind = "discourse"\nurl = "https://example.org"', "forums.a.key is missing"),
        ('[forums.a]\nkind = "discord"\nurl_env = "X"\ntopic = "general"', "must be the number of a topic"),
    ],
)
def test_mistake_is_named_with_its_line_and_no_password(load, more, message):
    with pytest.raises(JudgeError, match=r"judge\.toml, line \d") as raised:
        load(LEAST + more)
    assert message in str(raised.value)
    assert "hush" not in str(raised.value).rpartition("judge.toml")[2]


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [("", "utf-8", "address is missing"), (LEAST[:30], "utf-8", "no mail could leave"), (LEAST, "utf-16", "as UTF-8")],
)
def test_unusable_file(load, text, encoding, message):
    with pytest.raises(JudgeError, match=message):
        load(text, encoding)


def test_missing_file(tmp_path):
    with pytest.raises(JudgeError, match="judge init"):
        load_config(tmp_path / "judge.toml")


@pytest.mark.parametrize(
    "file", [CONF / "judge.toml", *sorted(CONF.glob("providers/*.toml"))], ids=lambda file: file.stem
)
def test_shipped_settings_load_with_and_without_their_examples(load, file):
    text = file.read_text()
    examples = re.sub(r"^# (?=\w+ = |\[[\w.]+\]$)", "", text, flags=re.MULTILINE)
    if "oauth]" in examples:
        examples = re.sub(r"^password_env.*", "", examples, flags=re.MULTILINE)
    assert (load(text).operator, load(examples).operator) == (None, "you@example.org")


def test_manual_names_every_key():
    keys = {*TOP_KEYS, *SERVER_KEYS, *OAUTH_KEYS, *(key for each in FORUM_KEYS.values() for key in each)}
    named = set(re.findall(r"\w+", " ".join(re.findall("`([^`\n]+)`", MANUAL.read_text()))))
    assert {re.sub("_env$|_command$", "", key) for key in keys} <= named


def test_manuals_examples_load(load):
    top, *tables = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    assert {forum.kind for forum in load("\n".join([top, *tables])).forums.values()} == set(FORUM_KEYS)


def test_outbox_inside_the_default_archive_is_refused(load):
    with pytest.raises(JudgeError, match="archive is published"):
        load('address = "judge@example.org"\noutbox = "var/archive/mail"')
