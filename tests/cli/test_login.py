import base64
import hashlib
import re
import subprocess
import sys
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest

from judge.cli import main
from judge.config import OAuth, Server, load_config
from judge.mail.login import Login
from judge.mail.oauth import Tokens
from judge.mail.transport import ServerTrouble
from judge.resources import CONF
from tests.support.clients import token_server

SETTINGS = """address = "judge@example.org"
outbox = "outbox"
[imap]
host = "127.0.0.1"
[imap.oauth]
client_id = "the-judge"
token_url = "{url}/oauth2/v2.0/token"
"""


@pytest.fixture
def provider(tmp_path):
    with token_server("access") as server:
        refresh = server.grant

        def grant(form):
            if form["grant_type"] != "authorization_code":
                return refresh(form)
            digest = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
            proof = form["code"], digest.decode().rstrip("="), form["redirect_uri"]
            if proof != ("good", server.asked["code_challenge"], server.asked["redirect_uri"]):
                return 400, {"error": "invalid_client", "error_description": "The secret\r\nhas expired."}
            return 200, {"access_token": "access", "refresh_token": server.refresh_token}

        server.grant = grant
        (tmp_path / "judge.toml").write_text(SETTINGS.format(url=server.url))
        yield server


def log_in(folder, provider, answer, *, paste=False):
    command = [sys.executable, "-m", "judge", "login", "--config", folder / "judge.toml"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            provider.asked = asked = query(next(line for line in process.stdout if line.startswith("http")).strip())
            back = asked["redirect_uri"].replace("localhost", "127.0.0.1")
            assert httpx.get(f"{back}/?code=planted&state=other", trust_env=False).status_code == 404
            if paste:
                print(f"what?\n {back}/?{answer}&state={asked['state']} ", file=process.stdin, flush=True)
            else:
                assert httpx.get(f"{back}/?{answer}&state={asked['state']}", trust_env=False).is_success
            return process.wait(30), process.stdout.read()
        finally:
            process.kill()


def query(url):
    return dict(parse_qsl(urlsplit(url).query))


def access_token(folder):
    config = load_config(folder)
    return Tokens(config.imap, config.imap.oauth, config.data).access_token()


@pytest.mark.slow
@pytest.mark.parametrize("paste", [False, True])
def test_login_keeps_a_token_that_the_judge_then_renews(tmp_path, provider, paste):
    with pytest.raises(ServerTrouble, match="Run `judge login`"):
        access_token(tmp_path)
    status, said = log_in(tmp_path, provider, "code=good", paste=paste)
    assert status == 0 and "refresh-0" not in said
    assert access_token(tmp_path) == access_token(tmp_path) == "access"
    assert (tmp_path / re.search(r"kept in (\S+)\.", said)[1]).stat().st_mode & 0o077 == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("error=access_denied&error_description=Said+no", "access_denied: Said no."),
        ("code=bad", "invalid_client: The secret has expired."),
    ],
)
def test_a_refusal_is_passed_on_in_the_providers_words(tmp_path, provider, answer, words):
    status, said = log_in(tmp_path, provider, answer)
    assert status == 1 and words in said


def test_google_is_asked_for_lasting_access_to_mail():
    url = Login(Server("imap.gmail.com", 993), OAuth("https://oauth2.googleapis.com/token", "id"), 8123).consent_url()
    assert url.startswith("https://accounts.google.com/o/oauth2/v2/auth?")
    wanted = {"scope": "https://mail.google.com/", "access_type": "offline", "redirect_uri": "http://127.0.0.1:8123"}
    assert query(url).items() >= wanted.items()


def test_outlooks_file_asks_microsoft_for_imap_and_smtp():
    imap = load_config(CONF / "providers" / "outlook.toml").imap
    url = Login(imap, imap.oauth, 8123).consent_url()
    assert url.startswith("https://login.microsoftonline.com/consumers/oauth2/v2.0/authorize?")
    scopes = [scope.rpartition("/")[2] for scope in query(url)["scope"].split()]
    assert scopes == ["IMAP.AccessAsUser.All", "SMTP.Send", "offline_access"]


def test_a_judge_with_a_password_has_nothing_to_log_in_to(capsys):
    assert main(["login", "--config", str(CONF / "providers" / "fastmail.toml")]) == 1
    assert "nothing to log in to" in capsys.readouterr().err
