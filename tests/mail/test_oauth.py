import asyncio

import pytest

from judge.config import OAuth, Secret
from judge.mail.imap import Mailbox
from judge.mail.smtp import Smtp
from judge.mail.transport import ServerTrouble
from tests.support.clients import account, token_server
from tests.support.postoffices import JUDGE, dovecot

ACCESS = "access-token"


@pytest.fixture(scope="module")
def post():
    with dovecot(password=ACCESS) as office:
        yield office


@pytest.fixture
def provider():
    with token_server(ACCESS) as server:
        yield server


@pytest.fixture
def client(post, provider, tmp_path):
    def make(protocol, refresh_token="refresh-0"):
        oauth = OAuth(provider.url, "the-judge", Secret("app-secret"), refresh_token and Secret(refresh_token), "mail")
        if protocol == "imap":
            return Mailbox(account(post, post.imap_port, password=None, oauth=oauth), tmp_path)
        return Smtp(account(post, post.smtp_port, password=None, oauth=oauth), tmp_path, JUDGE)

    return make


def log_in(client):
    async def run():
        async with asyncio.timeout(25), client:
            pass

    asyncio.run(run())


@pytest.mark.parametrize("protocol", ["imap", "smtp"])
def test_a_token_is_used_until_it_is_about_to_expire(client, provider, protocol):
    provider.lifetime = 60
    session = client(protocol)
    log_in(session)
    provider.lifetime = 3600
    log_in(session)
    log_in(session)
    assert [form["refresh_token"] for form in provider.requests] == ["refresh-0", "refresh-1"]
    assert provider.requests[0].items() >= {"client_id": "the-judge", "client_secret": "app-secret"}.items()


@pytest.mark.slow
@pytest.mark.parametrize("protocol", ["imap", "smtp"])
def test_a_refused_token_is_replaced(client, provider, protocol):
    provider.access_token = "revoked"
    session = client(protocol)
    with pytest.raises(ServerTrouble, match="refused the login"):
        log_in(session)
    provider.access_token = ACCESS
    log_in(session)


def test_a_rotated_refresh_token_outlives_the_process_and_serves_both_protocols(client, provider, tmp_path):
    for protocol in ("imap", "smtp", "imap"):
        log_in(client(protocol))
    (kept,) = [path for path in (tmp_path / "oauth").iterdir() if not path.suffix]
    assert (kept.read_text(), kept.stat().st_mode & 0o777) == ("refresh-3", 0o600)


def test_a_new_refresh_token_in_the_settings_replaces_a_cancelled_one(client, provider):
    log_in(client("smtp"))
    provider.refresh_token = "granted-anew"
    with pytest.raises(ServerTrouble, match=r"invalid_grant\. Get a new refresh token"):
        log_in(client("smtp"))
    log_in(client("smtp", "granted-anew"))


def test_an_application_may_sign_in_as_itself(client, provider):
    log_in(client("imap", None))
    assert provider.requests[0].items() >= {"grant_type": "client_credentials", "scope": "mail"}.items()
