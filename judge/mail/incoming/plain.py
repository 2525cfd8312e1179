"""Undoing what clients do to plain text: soft line breaks and PGP's clear signatures."""

import re

_PGP_START = "-----BEGIN PGP SIGNED MESSAGE-----"
_PGP_SIGNATURE = "-----BEGIN PGP SIGNATURE-----"
_PGP_END = "-----END PGP SIGNATURE-----"


def unflow(text: str, *, delete_space: bool) -> str:
    """Join the lines of format=flowed (RFC 3676). A line is never joined to one of another quote depth."""
    paragraphs: list[list[str]] = []
    open_depth = None
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        is_signature_mark = content == "-- "
        if depth != open_depth or is_signature_mark or not content:
            paragraphs.append(["> " if depth else ""])
        flows = content.endswith(" ") and not is_signature_mark and not content.isspace()
        paragraphs[-1].append(content[:-1] if flows and delete_space else content)
        open_depth = depth if flows else None
    return "\n".join(map("".join, paragraphs))


def unwrap_pgp(text: str) -> str:
    """The text of a clear-signed mail. The signature is not checked."""
    if _PGP_START not in text:
        return text
    kept, place = [], "outside"
    for line in text.split("\n"):
        mark = line.rstrip()
        if mark == _PGP_START:
            place = "armour"
        elif place == "armour" and (not mark or re.match("(?:Hash|Charset|Comment): ", mark)):
            place = "armour" if mark else "text"
        elif mark == _PGP_SIGNATURE:
            place = "signature"
        elif place == "signature":
            place = "outside" if mark == _PGP_END else place
        else:
            kept.append(line if place == "outside" else line.removeprefix("- "))
    return "\n".join(kept)
