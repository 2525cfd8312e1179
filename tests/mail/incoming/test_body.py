import base64
from email.message import EmailMessage
from email.policy import SMTP

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.mail.incoming.mails import DECOY, ORDERS, TYPED, lines, mail, multipart, part, parts, read, written

ATTACHED = 'Content-Disposition: attachment; filename="{}"'.format
BASE64 = "Content-Transfer-Encoding: base64"


@pytest.mark.parametrize(
    ("text", "written_as", "label"),
    [
        ("Lon – Nth, café", "utf-8", "us-ascii"),
        ("Lon – Nth, café", "utf-8", "iso-8859-1"),
        ("Lon – Nth, café", "utf-8-sig", "utf-8"),
        ("Lon – Nth, café", "cp1252", "iso-8859-1"),
        ("Lon – Nth, café", "cp1252", "utf-8"),
        ("Lon – Nth, café", "cp1252", "x-unheard-of"),
        ("Lon – Nth, café", "cp1252", '""'),
        ("Lon – Nth, café", "cp1252", "punycode"),
        ("Lon – Nth, café", "utf-16", "utf-8"),
        ("Lon – Nth, пароль", "cp1251", "Windows-1251"),
        ("Lon → Nth, 合言葉", "iso2022_jp", "ISO-2022-JP"),
        ("Lon → Nth, 암호", "cp949", "ks_c_5601-1987"),
    ],
)
def test_charsets(text, written_as, label):
    assert lines(mail(base64.encodebytes(text.encode(written_as)), BASE64, kind=f"text/plain; charset={label}")) == [
        text
    ]


def test_invisible_characters_and_odd_spaces():
    assert lines(
        mail("\ufeff\x1b[1;32mF\x1b[0m\xa0Lon\u200b-\u202aN\xadt\u200dh\t\u2028A\u3000Lvp\x00 ➡\ufe0f Yor")
    ) == [
        "F Lon-Nth",
        "A Lvp ➡ Yor",
    ]


@pytest.mark.parametrize("text", ["signon Ealpha Pä$$–w0rd²ﬁ=3D", "می\u200cخواهم", "👩\u200d🚀"])
def test_passwords_and_press_keep_their_characters(text):
    assert lines(mail(text)) == [text]


@pytest.mark.parametrize(
    ("parameters", "text"),
    [
        ("format=flowed", "signon Ealpha \nTr0ub4dor\n F Lon-Nth\n> soft \nA Lvp-Yor \n-- \nEngland"),
        ('format="Flowed"; DelSp=Yes', "signon Ealpha Tr0 \nub4dor\nF  \nLon-Nth\nA Lvp-Yor \n\n"),
        ("format=fixed", "signon Ealpha Tr0ub4dor \nF Lon-Nth \nA Lvp-Yor "),
    ],
)
def test_flowed_text(parameters, text):
    assert written(mail(text, kind=f"text/plain; {parameters}")) == ORDERS


def test_clear_signed_mail():
    signed = f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\n{TYPED}\n- -- \n{DECOY}\n"
    assert written(mail(f"{signed}-----BEGIN PGP SIGNATURE-----\n\nabc=\n-----END PGP SIGNATURE-----\n")) == ORDERS


@pytest.mark.parametrize("rest", [[], [ATTACHED("ATT00001.txt")]])
def test_text_goes_on_below_a_picture(rest):
    picture = part("image/jpeg", "AAAA", BASE64)
    raw = multipart("mixed", part("text/plain", ORDERS[0]), picture, part("text/plain", "\n".join(ORDERS[1:]), *rest))
    assert (written(raw), read(raw).remarks) == (ORDERS, ())


def test_unmarked_quote_goes_on_below_a_picture():
    above = part("text/plain", f"{TYPED}\n-----Original Message-----")
    assert written(multipart("mixed", above, part("image/png", ""), part("text/plain", DECOY))) == ORDERS


def test_attached_orders_are_read_despite_a_signature():
    notepad = base64.b64encode("\r\n".join(ORDERS[1:]).encode("utf-16")).decode()
    name = "Content-Disposition: attachment; filename*0*=utf-8''%C3%A9t; filename*1*=%C3%A9.TXT"
    body = part("text/plain", f"{ORDERS[0]}\n-- \nEngland")
    raw = multipart("mixed", body, part("application/octet-stream", notepad, BASE64, name))
    assert read(raw).lines == tuple(enumerate(ORDERS, 1))
    assert read(raw).remarks == ('The attached file "été.TXT" was read as the end of your mail.',)


def test_attached_mail_is_a_quote():
    raw = multipart("mixed", part("text/plain", TYPED), part("message/rfc822", f"From: a@example.net\n\n{DECOY}"))
    assert written(raw) == ORDERS
    assert DECOY in read(raw).quoted


def test_file_that_came_with_a_forwarded_mail_is_a_quote():
    raw = multipart("mixed", part("text/plain", TYPED), part("text/plain", DECOY, ATTACHED("a.txt")), subject="Fwd: x")
    assert written(raw) == ORDERS
    assert DECOY in read(raw).quoted


def test_sender_is_told_of_files_that_were_not_read():
    signature = part("application/pgp-signature", "x", ATTACHED("signature.asc"))
    raw = multipart("mixed", part("application/pdf", DECOY, ATTACHED("orders.pdf")), signature)
    assert lines(raw) == []
    assert read(raw).remarks == ('Not read: "orders.pdf". The judge reads the mail itself and attached .txt files.',)


def test_sender_is_told_that_encrypted_mail_cannot_be_read():
    (remark,) = read(multipart("encrypted", part("application/octet-stream", "x"))).remarks
    assert "cannot open encrypted" in remark


@pytest.mark.parametrize(
    "body",
    [
        f"preamble\n--cut \n\n{TYPED}",
        parts(part("multipart/mixed; boundary=cut2", parts(part("text/plain", TYPED), boundary="cut2"))) + DECOY,
        TYPED,
    ],
    ids=["never closed", "one boundary begins another", "no boundary"],
)
def test_broken_multipart(body):
    assert written(mail(body, kind="multipart/mixed;\r\n\tboundary=cut")) == ORDERS


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.text("abcXYZ019 =.é中–", min_size=1, max_size=200).map(str.rstrip).filter(bool), min_size=1),
    st.sampled_from(["quoted-printable", "base64", "8bit"]),
    st.booleans(),
)
def test_whatever_the_standard_library_writes_is_read_back(typed, encoding, with_picture):
    message = EmailMessage(SMTP)
    message["From"], message["Subject"] = "england@example.net", typed[0]
    message.set_content("\n".join(typed), cte=encoding)
    if with_picture:
        message.add_attachment(b"\0\r\n--", "image", "png")
    assert lines(message.as_bytes()) == typed


@pytest.mark.parametrize(
    ("name", "content", "is_read"),
    [("orders", TYPED, True), ("S1901.ord", TYPED, True), ("photo", "\x00\x01", False), ("old.eml", TYPED, False)],
)
def test_file_of_no_known_type_is_read_if_it_is_plain_text(name, content, is_read):
    raw = multipart("mixed", part("text/plain", ""), part(f"application/octet-stream; name={name}", content))
    assert written(raw) == (ORDERS if is_read else [])
