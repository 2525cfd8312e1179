"""Whether the operator's mail server found a mail's From to be forged (Authentication-Results, RFC 8601)."""

import re
from fnmatch import fnmatchcase

from judge.mail.incoming.parts import Part

# The sender chooses some of what stands in these, so they must not be read as results.
_QUOTED_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|\((?:[^()\\]|\\.|\([^()]*+\))*+\)')
_RESULT = re.compile(r"\s*([\w-]+)(?:/\d+)?\s*=\s*(\w+)")
_DOMAIN = re.compile(r"\s(?:header\.(?:from|d|i)|smtp\.mailfrom)\s*=\s*(?:\S*@)?([\w.-]+)")


def is_forged(mail: Part, sender: str, authserv_id: str) -> bool:
    """DMARC decides. For a domain that has none, SPF must have failed with no good signature of that domain."""
    results = _results(mail, authserv_id)
    if not results:
        return False
    senders = mail.get_all("from", [])
    if len(senders) != 1 or sender not in senders[0].lower():
        return True  # the server has checked some other address than the one that the judge goes by
    domain = sender.rpartition("@")[2]

    def passes(method: str) -> bool:
        signed = (name or domain for verdict, name in results.get(method, []) if verdict == "pass")
        return any(f".{domain}".endswith(f".{name}") or name.endswith(f".{domain}") for name in signed)

    def says(method: str, *verdicts: str) -> bool:
        return any(verdict in verdicts for verdict, _ in results.get(method, []))

    if says("dmarc", "pass", "fail"):
        return says("dmarc", "fail") or not passes("dmarc")
    return says("spf", "fail", "softfail") and not passes("dkim")


def _results(mail: Part, authserv_id: str) -> dict[str, list[tuple[str, str]]]:
    """Each method's verdicts and domains, from the topmost of the server's headers that names it."""
    results: dict[str, list[tuple[str, str]]] = {}
    for value in mail.get_all("authentication-results", [])[:20]:
        server, *clauses = _QUOTED_OR_COMMENT.sub("", value[:8000].lower()).split(";")
        if not fnmatchcase(server.strip().partition(" ")[0], authserv_id.lower()):
            continue
        stated: dict[str, list[tuple[str, str]]] = {}
        for clause in clauses:
            if result := _RESULT.match(clause):
                domain = _DOMAIN.search(clause)
                stated.setdefault(result[1], []).append((result[2], domain[1] if domain else ""))
        results = stated | results
    return results
