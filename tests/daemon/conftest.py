import pytest

from judge.daemon import mail_sender


@pytest.fixture(autouse=True)
def unhurried_sender(monkeypatch):
    """So that a slow machine changes neither the order of the mails nor which of them keep their maps."""
    monkeypatch.setattr(mail_sender, "_BATCH_SECONDS", 600)
    monkeypatch.setattr(mail_sender, "_SLOW_SECONDS", 600)
