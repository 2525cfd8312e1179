"""The condition of an IF: which units stand where."""

import re
from collections.abc import Callable
from typing import TypeAlias

from lark import Tree

from judge.core.errors import JudgeError
from judge.games.diplomacy.parse.drafts import Site
from judge.games.diplomacy.parse.grammar import Node, parse
from judge.games.diplomacy.parse.lexicon import Lexicon
from judge.games.diplomacy.parse.meaning import candidates, place_of, require_known
from judge.games.diplomacy.parse.names import Fit
from judge.games.diplomacy.parse.scanner import KINDS, Token, scan
from judge.games.diplomacy.rules.board import ARMY, FLEET
from judge.games.diplomacy.rules.position import Position

Condition: TypeAlias = Callable[[Position], bool]

LONGEST_CONDITION = 80  # tokens

_LINKS = re.compile(r"\b(is|has|there|occupies|occupied)\b|[,:]", re.IGNORECASE)
_FORM = "A condition names a province, perhaps with a power and a kind of unit, and may use NOT, AND, OR and brackets."


def tokens_of(lexicon: Lexicon, text: str) -> list[Token]:
    """Here a power may be cut to two letters: it is one if a province is named beside it."""
    row = scan(lexicon, _LINKS.sub(" ", text)[:1000])
    for at, token in enumerate(row):
        if token.type in ("PLACE", "WORD") and len(token.text) > 1:
            powers = lexicon.powers_begun(token.text)
            if len(powers) == 1 and _beside_a_place(row, at):
                row[at] = Token("POWER", token.text, value=powers[0])
    return row


def _beside_a_place(row: list[Token], at: int) -> bool:
    after = [token for token in row[at + 1 : at + 3] if token.type not in KINDS][:1]
    before = [token for token in row[max(at - 3, 0) : at] if token.type not in (*KINDS, "COAST")][-1:]
    return any(token.type == "PLACE" for token in (*after, *before))


def read_condition(lexicon: Lexicon, text: str) -> Condition:
    row = tokens_of(lexicon, text)
    for at in range(len(row) - 3, -1, -1):  # Spa(nc), A(Par)
        if [token.type for token in row[at : at + 3]] in (["OPEN", "COAST", "CLOSE"], ["OPEN", "PLACE", "CLOSE"]):
            row[at : at + 3] = [row[at + 1]]
    shape = [token.type for token in row]
    shape += ["CLOSE"] * (shape.count("OPEN") - shape.count("CLOSE"))  # the end of the line closes brackets
    tree = parse(tuple(shape), "condition") if len(row) <= LONGEST_CONDITION else None
    if tree is None:
        raise JudgeError(f"The condition cannot be read. {_FORM}")
    return _condition(lexicon, tree, row)


def _condition(lexicon: Lexicon, node: Node, row: list[Token]) -> Condition:
    if node.data == "presence":
        return _presence(lexicon, [row[int(leaf)] for leaf in node.children if not isinstance(leaf, Tree)])
    first, *others = (_condition(lexicon, child, row) for child in node.children if isinstance(child, Tree))
    if node.data == "negation":
        return lambda position: not first(position)
    links = [child.type for child in node.children if not isinstance(child, Tree) and child.type in ("AND", "OR")]

    def holds(position: Position) -> bool:
        truth = first(position)
        for link, other in zip(links, others, strict=True):
            truth = (truth and other(position)) if link == "AND" else (truth or other(position))
        return truth

    return holds


def _presence(lexicon: Lexicon, tokens: list[Token]) -> Condition:
    parts = {token.type: token for token in tokens}
    if len(parts) < len(tokens) or "PLACE" not in parts or parts.keys() >= KINDS:
        raise JudgeError(_FORM)
    site = Site(parts["PLACE"], parts["COAST"].value if "COAST" in parts else "")
    require_known(site)
    likeliest = site.name.match.ranks[0]
    if len(likeliest) > 1 or site.name.match.fit is Fit.MISSPELT:
        raise JudgeError(f"{candidates(lexicon.board, site, likeliest)} Write the name in full.")
    place = place_of(site, likeliest[0])
    if place not in lexicon.board.places:
        raise JudgeError(f"{lexicon.board.name_of(place[:3])} has no such coast.")
    kind = ARMY if "ARMY" in parts else FLEET if "FLEET" in parts else None
    power = parts["POWER"].value if "POWER" in parts else None

    def holds(position: Position) -> bool:
        unit = position.units.get(place[:3])
        return bool(unit and unit.place.startswith(place) and kind in (None, unit.kind) and power in (None, unit.power))

    return holds
