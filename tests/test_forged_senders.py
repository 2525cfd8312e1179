"""Writing another's address in From gains nothing."""

from datetime import timedelta

import pytest

from judge.desk import Arrival
from judge.store.inbox import Fate
from tests.support.office import GM, Office
from tests.support.postoffices import write_mail
from tests.support.table import address, password

FRANCE = address("France")
SIGNON = f"signon Fdemo {password('France')}"
LIMIT = 5
FAILS = b"Authentication-Results: mx.example.org; dmarc=fail\r\n"


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path / "var", mails_per_hour=LIMIT, authserv_id="mx.example.org", creators=(GM,))
    yield office
    office.db.close()


@pytest.fixture
def token(office, table):
    office.wait(hours=2)
    letter = table.last("France", "Game Starting")
    return f"References: {' '.join([*letter.references, letter.message_id])}\r\n".encode()


def take(office, text, header=b"", sender=FRANCE):
    office.now += timedelta(seconds=1)
    fate = office.desk.receive(header + write_mail(sender, text), office.now)
    office.tick()
    return fate


def test_a_flood_in_a_players_name_leaves_password_and_token_their_allowance(office, table, token):
    assert [take(office, "list") for _ in range(LIMIT + 2)][-2:] == [Fate.WARNED, Fate.DROPPED]
    assert take(office, f"Dear judge,\n{SIGNON}\nA Par-Bur") is take(office, "A Mar-Spa", token) is Fate.ANSWERED
    assert table.orders("France") == ["A MAR - SPA", "A PAR - BUR"]
    assert [take(office, SIGNON) for _ in range(LIMIT)][-3:] == [Fate.ANSWERED, Fate.WARNED, Fate.DROPPED]


def test_a_forgers_own_password_uses_up_only_the_forgers_allowance(office, table, token):
    assert [take(office, "observe demo mine") for _ in range(3 * LIMIT)][-1] is Fate.DROPPED
    take(office, f"{SIGNON}\nA Par-Bur")
    assert table.orders("France") == ["A PAR - BUR"]


@pytest.mark.parametrize("flood", [0, LIMIT + 1])
def test_past_the_limit_on_wrong_passwords_only_a_token_counts(office, table, token, flood):
    for text in ["list"] * flood + [f"signon Fdemo guess{number}" for number in range(LIMIT)]:
        take(office, text)
    take(office, f"{SIGNON}\nA Par-Bur")
    take(office, "A Mar-Spa", token)
    assert table.orders("France") == ["A MAR - SPA"]
    office.wait(hours=1)
    take(office, f"{SIGNON}\nF Bre-MAO")
    assert table.orders("France") == ["A MAR - SPA", "F BRE - MAO"]


def test_mail_that_fails_the_servers_check_uses_up_nothing_of_the_players(office, table, token):
    for number in range(3 * LIMIT):
        take(office, f"signon Fdemo guess{number}", FAILS)
    assert take(office, "list") is take(office, f"{SIGNON}\nA Par-Bur") is Fate.ANSWERED
    assert table.orders("France") == ["A PAR - BUR"]


def test_mail_that_fails_the_servers_check_needs_its_password(office, table, token):
    take(office, "A Par-Bur", FAILS + token)
    assert table.orders("France") == [] and office.last(FRANCE).says("could not confirm")
    take(office, f"{SIGNON}\nA Par-Bur", FAILS + token)
    assert table.orders("France") == ["A PAR - BUR"]


@pytest.mark.parametrize(("sender", "text"), [(GM, "create ?other pw standard"), (FRANCE, "forgot demo")])
def test_mail_that_fails_the_servers_check_cannot_rely_on_its_address(office, token, sender, text):
    before = len(office.sent)
    take(office, text, FAILS, sender)
    (reply,) = office.sent[before:]
    assert not reply.accepted and reply.says("could not confirm")


def test_guesses_through_the_spam_folder_are_limited_too(office, table):
    texts = [f"signon Fdemo guess{number}" for number in range(LIMIT)] + [f"{SIGNON}\nA Par-Bur"]
    place = office.desk.open_mailbox("spam", 1, office.now)
    for uid, text in enumerate(texts, 1):
        raw = write_mail("stranger@example.org", text)
        office.desk.receive_batch(place, [Arrival(raw, len(raw), office.now, uid, spam=True)], uid, office.now)
    assert table.orders("France") == []
