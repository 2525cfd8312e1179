"""Digests as release 1.0.0 stored them. If one changes, a renumbered mailbox replays old orders."""

import pytest

from judge.mail.incoming import MAX_BYTES, read_envelope, read_mail
from tests.mail.incoming.mails import JUDGE, TYPED, mail, multipart, part

PLAIN = mail(TYPED, "Message-ID: <1@example.net>", "Date: Tue, 7 Apr 2026 09:14:00 +0200")
MAILS = {
    "plain": PLAIN,
    "no id or date": mail(TYPED),
    "no body": PLAIN.partition(b"\r\n\r\n")[0] + b"\r\n",
    "no blank line": PLAIN.replace(b"\r\n\r\n", b"\r\n"),
    "blank lines around the body": mail(f"\n\n{TYPED}\n \n\n"),
    "folded reply": mail(TYPED, "In-Reply-To:\r\n <a@x>\r\n\t<b@x>", subject="Re:\r\n alpha"),
    "a field twice": mail(TYPED, "Subject: again", "MESSAGE-ID: <2@example.net>"),
    "encoded words": mail(TYPED, subject="=?utf-8?q?=C3=A9t=C3=A9?=", sender="=?utf-8?b?w4Y=?= <e@example.net>"),
    "UTF-8 header": mail(TYPED, subject="été\xa0– Рим"),
    "Windows header": mail(TYPED, subject="@@").replace(b"@@", "été – Rome".encode("cp1252")),
    "long subject": mail(TYPED, subject="\r\n ".join(["seven words that go on and on"] * 90)),
    "8-bit body": mail("Lon – Nth\r".encode("cp1252") * 2),
    "quoted-printable": mail("F Lon=2D=\nNth", "Content-Transfer-Encoding: quoted-printable"),
    "multipart": multipart("alternative", part("text/plain", TYPED), part("text/html", f"<p>{TYPED}")) + b"epilogue",
    "robot": mail(TYPED, "Auto-Submitted: auto-replied"),
    "oversize": PLAIN + b"x" * MAX_BYTES,
}
DIGESTS = {
    "plain": "1f7df10798eb4a5940b73d79fe61a63450e29c4a8d48c4c9882c7708e43f0611",
    "no id or date": "64a0d586f766625a59daf677afdf1e16b88c6b60ac00095029e9360fdeba6b2d",
    "no body": "c74d52af3f7e02a86a1c9e3015719a37be5c8875d3835df2de854375dcb10531",
    "no blank line": "1f7df10798eb4a5940b73d79fe61a63450e29c4a8d48c4c9882c7708e43f0611",
    "blank lines around the body": "0c14fee6e11fc9a74906b0528e8d41640f754556355cf499492c977b81c47aa3",
    "folded reply": "7eb26b292e9ee48f9f6f7c94ddbaa3cf8ac246d2e1e86f2922e1298ca83d6068",
    "a field twice": "5b47f259503a492750286dbbc51b2337097e95084a2355064b52ee9020806a15",
    "encoded words": "ac35eb0e8a5deff700700435f64066db35a1349cdf398c4fe7c1dc1a1671f302",
    "UTF-8 header": "2ed9336b81efa3fa43b6b2978593e5b22130d02eb0cdd8704187418ed0762447",
    "Windows header": "56f4d46b820bd403c6e5ace7c671a94ff06e0f99d5f82a1f06a88ef1ff01128e",
    "long subject": "1afc41e9f2f574ed8ab90a975a4dd1ba5d2206e90e358265692ac0675d9867b1",
    "8-bit body": "c0b50c60225871fa041c6b962eada6f9b0cc7288147a2a7d4d3e3f60f788beb3",
    "quoted-printable": "60f56ff4df7d6d34b921fd011878b84932449553de2018f481b455daed8645bd",
    "multipart": "07abc129341e5e5611ac377ea7f8189f764758410007fa27d991b59ccc04f3f8",
    "robot": "64a0d586f766625a59daf677afdf1e16b88c6b60ac00095029e9360fdeba6b2d",
    "oversize": "c74d52af3f7e02a86a1c9e3015719a37be5c8875d3835df2de854375dcb10531",
}


@pytest.mark.parametrize("name", MAILS)
def test_fingerprint_is_that_of_the_release(name):
    assert read_mail(MAILS[name], JUDGE).fingerprint == DIGESTS[name]


def test_header_alone_gives_the_same_fingerprint():
    assert read_envelope(MAILS["multipart"], JUDGE).fingerprint == DIGESTS["multipart"]
