"""HELP and the command reference, both made from the table of commands and from the games' own usage."""

import re
from collections.abc import Iterable, Sequence
from textwrap import fill, indent

from judge.core.document import Document, Heading, Item, Items, Paragraph
from judge.core.play import Usage
from judge.core.words import paragraphs, wrap
from judge.host.commands.table import COMMANDS, Command, Who

# The files of njudge's GET, and the commands that cover them.
TOPICS = {"deadlines": "deadline move nmr absence extend", "press": "press partial white", "form": "signon"}
# What newcomers call things
_OTHER_NAMES = {"undo": "rollback", **dict.fromkeys(("computer", "computer player", "bot", "ai"), "dummy practice")}


def listed(who: Who | None = None) -> list[Command]:
    return [each for each in COMMANDS.values() if each.usage and who in (None, each.who)]


def overview(variants: Sequence[str], orders: Sequence[Usage]) -> Document:
    return (
        Paragraph("New here? RULES teaches a game in one screen, and PRACTICE starts one against the computer."),
        Paragraph(
            "Write commands in the body of a mail, one on a line, in any letter case. Begin with SIGNON, or reply to "
            "any mail that the judge sent to your seat. After that, every line that is not a command is an order. "
            "HELP and a command or a term explains it, and HELP and a variant's name shows that game's orders."
        ),
        *(block for who in Who for block in _usages(f"For {who.value}", (each.usage for each in listed(who)))),
        *_usages("Orders in this game", (usage.syntax for usage in orders)),
        Paragraph(f"Variants: {', '.join(variants)}"),
    )


def _usages(title: str, usages: Iterable[str]) -> Document:
    items = tuple(map(Item, usages))
    return (Heading(title, 2), Items(items)) if items else ()


def explain(usage: str, meaning: str, examples: Sequence[str]) -> str:
    shown = [indent(example, "    ") for example in examples]
    return "\n".join([usage, wrap(meaning, "  "), *(["  For example:", *shown] if shown else [])])


def explain_orders(orders: Iterable[Usage]) -> str:
    return paragraphs(
        *(explain(each.syntax, each.meaning + " For the master." * each.master, each.examples) for each in orders)
    )


def about(topic: str, orders: Sequence[Usage]) -> str:
    """Everything whose usage has these words, or whose meaning gives one as a synonym. Empty if nothing has."""
    words = set(re.findall(r"[A-Z]+", topic.upper()))
    if words in ({"ORDERS"}, {"SYNTAX"}) and orders:
        return explain_orders(orders)
    if covered := TOPICS.get(topic.lower()) or _OTHER_NAMES.get(topic.lower().removesuffix("s")):
        words = set(covered.upper().split())
        commands = [each for each in listed() if words & _keywords(each.usage)]
    else:
        commands = [each for each in listed() if words <= _keywords(each.usage)]
        commands = commands or [each for each in listed() if words <= _keywords(f"{each.usage} {each.meaning}")]
    own = [each for each in orders if words <= _keywords(f"{each.name.upper()} {each.syntax}")]
    commands = [each for each in commands if each.usage not in {usage.name for usage in own}]  # TRY, on its own board
    found = [explain(each.usage, f"{each.meaning} For {each.who.value}.", each.examples) for each in commands]
    return paragraphs(*found, explain_orders(own)) if words else ""


def _keywords(text: str) -> set[str]:
    return set(re.findall(r"\b[A-Z]{2,}\b", text))


def reference() -> str:
    """The commands as Markdown, for docs/commands.md."""
    parts = [
        "# Command reference",
        "The judge's own `HELP` gives this text too. Words in capitals are typed in any letter case; `<this>` stands\n"
        "for a value, and `[this]` may be left out. One `SET` takes several settings. A line that begins with `//` is\n"
        "a comment, and a mail may hold 100 commands. For orders see [Diplomacy and Invasions](orders.md),\n"
        "[Invasion USA](invasion-usa.md) and the [Fourteenth Century](fourteenth-century.md).",
    ]
    for who in Who:
        parts.append(f"## For {who.value}")
        for each in listed(who):
            examples = "\n\n".join(each.examples) if any("\n" in e for e in each.examples) else "\n".join(each.examples)
            parts += [f"### `{each.usage}`", fill(each.meaning, 120), f"```\n{examples}\n```"]
    return "\n\n".join(parts) + "\n"
