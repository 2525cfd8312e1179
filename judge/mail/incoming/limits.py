"""How much of a mail the judge will read. docs/mail.md states these figures."""

from judge.core.errors import JudgeError

MAX_BYTES = 10_000_000
HEAD_BYTES = 128_000  # of one header
MAX_RAW_LINES = 200_000  # as sent; base64 needs 131,000 for MAX_BYTES
MAX_NESTING = 20
MAX_PARTS = 200
MAX_TAGS = 100_000  # and entities
MAX_TAG_NESTING = 1_000

# All the text of a mail, with what it quotes.
MAX_TEXT_CHARACTERS = 2_000_000
MAX_TEXT_LINES = 50_000

# What the sender wrote.
MAX_CHARACTERS = 300_000
MAX_LINES = 5_000
MAX_LINE_LENGTH = 10_000

AS_PLAIN_TEXT = "Please send it as plain text."


class OverLimit(JudgeError):
    """The mail is refused as a whole."""


def check(amount: int, limit: int, things: str, advice: str = "Please send a shorter one.") -> None:
    if amount > limit:
        raise OverLimit(
            f"Your mail has more than {limit:,} {things}, which is the limit, so nothing in it was done. {advice}"
        )
