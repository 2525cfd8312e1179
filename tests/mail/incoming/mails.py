"""Raw mails for the reader's tests."""

from judge.mail.incoming import read_mail

JUDGE = "judge@example.org"
ORDERS = ["signon Ealpha Tr0ub4dor", "F Lon-Nth", "A Lvp-Yor"]
TYPED = "\n".join(ORDERS)
DECOY = "F Lon-Eng"


def mail(body, *fields, kind="text/plain; charset=utf-8", sender="England <england@example.net>", subject="Re: alpha"):
    head = [f"From: {sender}", f"To: {JUDGE}", f"Subject: {subject}", f"Content-Type: {kind}", *fields]
    data = body if isinstance(body, bytes) else body.replace("\n", "\r\n").encode()
    return "\r\n".join(head).encode() + b"\r\n\r\n" + data


def part(kind, body, *fields):
    return "\n".join([f"Content-Type: {kind}", *fields, "", body])


def parts(*pieces, boundary="cut"):
    return "".join(f"--{boundary}\n{piece}\n" for piece in pieces) + f"--{boundary}--\n"


def multipart(subtype, *pieces, **options):
    return mail(parts(*pieces), kind=f'multipart/{subtype}; boundary="cut"', **options)


def read(raw):
    return read_mail(raw, JUDGE).mail


def lines(raw):
    return [line.text for line in read(raw).lines]


def written(raw):
    return [line for line in lines(raw) if line]
