import pytest

from judge.mail.incoming import read_mail
from tests.mail.incoming.mails import JUDGE, TYPED, mail


def is_forged(*results, server="mx.example.org", **options):
    raw = mail(TYPED, *(f"Authentication-Results: {each}" for each in results), **options)
    return read_mail(raw, JUDGE, server).mail.forged


@pytest.mark.parametrize(
    "results",
    [
        ["mx.example.org; spf=pass; dmarc=fail (p=NONE) header.from=example.net"],
        ["MX.example.org 1;\r\n\tDMARC = Fail"],
        ["mx.example.org; dmarc=fail", "mx.example.org; dmarc=pass"],
        ["mx.example.org; dkim=none", "mx.example.org; dmarc=fail"],
        ["elsewhere.example; dmarc=pass", "mx.example.org; dmarc=fail"],
        ["mx.example.org; dmarc=pass header.from=other.example"],
        ["mx.example.org; spf=softfail smtp.mailfrom=example.net; dmarc=none"],
        ["mx.example.org; spf=fail; dkim=pass header.d=notexample.net"],
        ['mx.example.org; spf=fail (a; dmarc=pass (b)) smtp.mailfrom="; dmarc=pass"@example.net'],
    ],
)
def test_mail_fails(results):
    assert is_forged(*results)


@pytest.mark.parametrize(
    "results",
    [
        [],
        ["elsewhere.example; dmarc=fail"],
        ["mx.example.org.elsewhere.example; dmarc=fail"],
        ["mx.example.org; none"],
        ["mx.example.org; spf=fail; dkim=fail; dmarc=pass header.from=example.net"],
        ["mx.example.org; dmarc=pass", "mx.example.org; dmarc=fail"],
        ["mx.example.org; spf=fail; dkim=fail header.d=a.example; dkim=pass header.i=@example.net"],
        ["mx.example.org; spf=none; dmarc=temperror"],
    ],
)
def test_mail_does_not_fail(results):
    assert not is_forged(*results)


def test_no_server_is_believed_unless_it_is_named():
    assert not is_forged("mx.example.org; dmarc=fail", server=None)
    assert is_forged("mx4.example.org; dmarc=fail", server="mx*.example.org")


def test_an_address_that_the_server_did_not_check_fails():
    assert is_forged("mx.example.org; dmarc=none", sender="Somebody\r\nSender: gm@example.net")
