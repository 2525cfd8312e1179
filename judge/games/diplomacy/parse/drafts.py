"""An order as it was written: the grammar's tree as a value, with its names not yet settled."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from lark import Tree

from judge.core.play import Role
from judge.games.diplomacy.parse.grammar import Node
from judge.games.diplomacy.parse.scanner import Token
from judge.games.diplomacy.rules.board import ARMY, FLEET
from judge.games.diplomacy.rules.orders import Topic


class Verb(Enum):
    HOLD = auto()
    MOVE = auto()
    SUPPORT = auto()
    CONVOY = auto()
    RETREAT = auto()
    DISBAND = auto()
    REMOVE = auto()  # a word for DISBAND that can only be meant for winter
    DESTROY = auto()  # DISBAND, where it could not mean a home
    BUILD = auto()
    NONE = auto()  # a unit alone: in winter, a build or a removal
    WAIVE = auto()
    DECLARE = auto()
    REPEAT = auto()
    RETIRE = auto()
    PASS = auto()


class Crowd(Enum):
    ALL = auto()
    OTHERS = auto()  # those with no order yet


class Site(NamedTuple):
    name: Token
    coast: str = ""
    kind: str = ""  # of the unit said to be there


@dataclass(frozen=True, slots=True)
class Draft:
    verb: Verb
    unit: Site | None = None  # or what a declaration names
    helped: Site | None = None
    to: Site | None = None
    fallbacks: tuple[Site | None, ...] = ()  # further choices of retreat; None: disband
    route: tuple[Site, ...] = ()
    via: bool = False
    topic: Topic | None = None
    crowd: Crowd | None = None  # in place of `unit`
    kind: str = ""  # of a crowd, or of a unit with no place
    number: int = 1  # of builds waived
    power: Role | None = None
    doubtful: bool = False  # it may be talk, so it is worth a refusal only if it names a unit of the sender's

    @property
    def sites(self) -> list[Site]:
        return [site for site in (self.unit, self.helped, self.to, *self.fallbacks, *self.route) if site]


class Flaw(NamedTuple):
    """What looks like an order, and is none."""

    reason: str
    unit: Token | None = None  # if given, it is a flaw only when the sender has a unit there


_KINDS = {"ARMY": ARMY, "FLEET": FLEET}
_TOPICS = {"BSC": Topic.BSC, "HSC": Topic.HSC, "ISC": Topic.ISC, "ICC": Topic.ICC, "IMPERIAL_ORDER": Topic.TARGET}


class _Parts:
    """The children of a node: its tokens by type, and its subtrees by rule."""

    def __init__(self, node: Node, row: list[Token]) -> None:
        self._row = row
        self.tokens: dict[str, Token] = {}
        self.trees: dict[str, list[Node]] = {}
        for child in node.children:
            if isinstance(child, Tree):
                self.trees.setdefault(child.data, []).append(child)
            else:
                self.tokens[child.type] = row[int(child)]

    def all(self, rule: str) -> list["_Parts"]:
        return [_Parts(tree, self._row) for tree in self.trees.get(rule, ())]

    def one(self, rule: str) -> "_Parts":
        return _Parts(self.trees[rule][0], self._row)

    def kind(self) -> str:
        return _KINDS[next(iter(self.one("kind").tokens))] if "kind" in self.trees else ""

    def sites(self, kind: str = "") -> list[Site]:
        found = []
        for site in self.all("site"):
            coast = site.tokens.get("COAST") or site.tokens.get("COAST_OF")
            found.append(Site(site.tokens["PLACE"], coast.value if coast else "", kind))
        return found

    def units(self) -> list[Site]:
        return [unit.sites(unit.kind())[0] for unit in self.all("unit")]

    def named(self) -> list[Site]:
        """What a declaration names, before its keyword or after."""
        return self.units() + self.sites() + [each.sites()[0] for each in self.all("named")]

    def stops(self) -> list[Site]:
        return self.sites() + [site for step in self.all("step") for site in step.sites()]

    def fallbacks(self) -> tuple[Site | None, ...]:
        return tuple(next(iter(each.sites()), None) for each in self.all("fallback"))


def _journey(verb: Verb, unit: Site | None, helped: Site | None, parts: _Parts, via: bool = False) -> Draft:
    path = parts.one("path") if "path" in parts.trees else parts
    stops = path.stops()
    route, to = stops[:-1], stops[-1] if stops else None
    waters = route + [site for each in path.all("via") for site in each.sites()]
    via = via or bool(route) or "via" in path.trees
    return Draft(verb, unit, helped, to, path.fallbacks(), tuple(waters), via)


def drafts_of(node: Node, row: list[Token]) -> list[Draft | Flaw]:
    """The orders of one tree. `row` holds the tokens that its leaves point to."""
    parts = _Parts(node, row)
    units, tokens = parts.units(), parts.tokens
    match node.data:
        case "hold":
            return [Draft(Verb.HOLD, units[0])]
        case "move" | "bare_move" | "convoyed":
            return [_journey(Verb.MOVE, units[0], None, parts, via=node.data == "convoyed")]
        case "support" | "support_with" | "convoy" | "convoy_with":
            helped = parts.one("helped")
            verb = Verb.SUPPORT if "SUPPORT" in tokens else Verb.CONVOY
            return [_journey(verb, units[0], helped.units()[0], helped)]
        case "support_nobody":
            return [Flaw("Say which unit is to be supported, as well as where it goes.", units[0].name)]
        case "retreat" | "retreat_nobody":
            return [_journey(Verb.RETREAT, units[0] if units else None, None, parts)]
        case "disband" | "disband_kind":
            word = (tokens.get("DISBAND") or tokens.get("DESTROY") or tokens["R"]).text.lower()
            verb = Verb.REMOVE if word.startswith(("r", "deb")) else Verb.DISBAND
            return [Draft(verb, unit) for unit in units] or [Draft(verb, kind=parts.kind())]
        case "destroy_something":
            return [Draft(Verb.DISBAND if units[0].kind else Verb.DESTROY, units[0])]
        case "build":
            return [Draft(Verb.BUILD, unit) for unit in units]
        case "build_kind":
            return [Draft(Verb.BUILD, kind=parts.kind())]
        case "bare_unit":
            return [Draft(Verb.NONE, units[0])]
        case "waive" | "waive_all":
            crowd = Crowd.OTHERS if tokens.keys() & {"ALL", "OTHERS", "WAIVE_ALL"} else None
            number = int(tokens["NUMBER"].value) if "NUMBER" in tokens else 1
            power = tokens["POWER"].value if "POWER" in tokens else None
            return [Draft(Verb.WAIVE, crowd=crowd, number=number, power=power)]
        case "crowd_order":
            whom = parts.one("crowd")
            crowd = Crowd.OTHERS if "OTHERS" in whom.tokens else Crowd.ALL
            return [Draft(Verb.HOLD if "HOLD" in tokens else Verb.DISBAND, crowd=crowd, kind=whom.kind())]
        case "declare":
            (topic,) = (_TOPICS[each] for each in tokens if each in _TOPICS)
            return [Draft(Verb.DECLARE, site, topic=topic) for site in parts.named()]
        case "destroy_home":
            return [Draft(Verb.DECLARE, site, topic=Topic.DESTROY) for site in parts.named()]
        case "after_failure":
            return [Draft(Verb.REPEAT if "REPEAT" in tokens else Verb.RETIRE, next(iter(parts.named()), None))]
    return [Draft(Verb.PASS)]
