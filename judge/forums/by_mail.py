"""Posts that travel as mail: to a host who pastes them, or to a forum's own address."""

from collections.abc import Mapping
from dataclasses import replace

from judge.config import Forum
from judge.config.model import Markup
from judge.forums import chat
from judge.forums.formatting import MARKUPS, in_parts
from judge.mail.model import Letter

_POST_LENGTH = 10_000  # vBulletin's and XenForo's usual limit; phpBB's and Discourse's are higher


def as_mail(name: str, letter: Letter, forums: Mapping[str, Forum]) -> Letter | None:
    """The mail that carries this post, or None if the forum is not reached by mail."""
    for markup in MARKUPS:
        if name == markup:
            return _marked_up(letter, markup)
    forum = forums.get(name)
    if forum is None or forum.address is None:
        return None
    return replace(_marked_up(letter, forum.format), to=forum.address)


def _marked_up(letter: Letter, markup: Markup) -> Letter:
    """A long notice is several blocks, which a host can paste as one post or as one each."""
    headlines = _headlines(letter, markup)
    blocks = map(MARKUPS[markup], in_parts(letter.subject, letter.text, _POST_LENGTH - len(headlines)))
    return replace(letter, text="\n\n".join(filter(None, [headlines, *blocks])), document=())


def _headlines(letter: Letter, markup: Markup) -> str:
    lines = chat.headlines(letter)
    if markup == "markdown":
        return "\n".join(f"- {chat.as_words(line)}" for line in lines)
    items = "".join(f"[*]{line.replace('[', '(').replace(']', ')')}\n" for line in lines)
    return items and f"[list]\n{items}[/list]"
