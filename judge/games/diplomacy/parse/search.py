"""The ways in which a stretch of a line fits the grammar, among all that the lexer offers."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from judge.games.diplomacy.parse.grammar import Shape, State, first_state, next_state, tree_of
from judge.games.diplomacy.parse.lexer import Fragments, Lexicon, Offer, Token, fragments_of, spelling_of
from judge.games.diplomacy.parse.names import NO_MATCH, Fit

LONGEST_STATEMENT = 100  # tokens

# An order with no verb, or with no place, is read only if there is no better way.
_RULE_COSTS = {"bare_move": 3, "bare_helped": 3, "bare_units": 4}
_RULE_COSTS |= dict.fromkeys(("build_a_kind", "disband_a_kind", "kind_holds", "list_heading", "after_failure"), 2)
_LAST_OF_AN_ORDER = ("PLACE", "COAST", "HOLD")
_DEEPEST_BRACKET = 2  # around parts of an order: S (F Spa(nc) - Por)
_DIRECTIONS = ("north", "south", "east", "west")  # alone, these may be names
_BRACKETS = frozenset("()[]{}")
_UNIT_PARTS = ("PLACE", "COAST", "ARMY", "FLEET")


class Parse(NamedTuple):
    start: str  # in the grammar
    rule: str
    tokens: tuple[Token, ...]
    end: int  # the fragment after it
    cost: int


# The next fragment, the parser's state, the tokens and their cost, the brackets open, and whether a place is due.
_Step: TypeAlias = tuple[int, State, tuple[Token, ...], int, int, bool]


@lru_cache(maxsize=4096)
def _rule_and_cost(start: str, shape: Shape) -> tuple[str, int]:
    tree = tree_of(start, shape)
    return str(tree.data), sum(_RULE_COSTS.get(each.data, 0) for each in tree.iter_subtrees())


class Search:
    def __init__(self, lexicon: Lexicon, text: str) -> None:
        self._lexicon = lexicon
        self.fragments: Fragments = _balanced(fragments_of(text))
        self.words = list(map(spelling_of, self.fragments))
        self.bracket_ends = _bracket_ends(self.words) if "(" in self.words else {}
        self._offers: dict[int, tuple[Offer, ...]] = {}

    def offers(self, at: int) -> tuple[Offer, ...]:
        if at not in self._offers:
            self._offers[at] = self._lexicon.offers(self.fragments, at) if at < len(self.fragments) else ()
        return self._offers[at]

    def token(self, at: int, *types: str) -> Token | None:
        """The longest token of one of these types that could begin at a fragment."""
        for offer in self.offers(at):
            if offer.tokens[0].type in types:
                return offer.tokens[0]
        return None

    def whole(self, start: str) -> Parse | None:
        """The cheapest reading of the whole line as one statement."""
        fitting = (each for each in self.parses(start, 0) if each.end == len(self.fragments))
        return min(fitting, key=lambda each: each.cost, default=None)

    def parses(self, start: str, at: int) -> Iterator[Parse]:
        """Each statement that begins at a fragment, the likeliest first."""
        todo: list[_Step] = [(at, first_state(start), (), 0, 0, True)]
        cheapest: dict[tuple[int, State, int, bool], int] = {}
        shorter: list[_Step] = []
        last = len(self.fragments)
        while todo:
            step = todo.pop()
            at, state, tokens, cost, depth, place_is_due = step
            key = (at, state, depth, place_is_due)
            if cheapest.get(key, cost + 1) <= cost or len(tokens) > LONGEST_STATEMENT:
                continue
            cheapest[key] = cost
            if at < last:
                todo += reversed(self._after(start, step))
                if state.is_whole and not depth and self.words[at - 1] != ".":
                    shorter.append(step)
            elif state.is_whole:
                yield _parse(start, step)
        yield from (_parse(start, step) for step in shorter)

    def _after(self, start: str, step: _Step) -> list[_Step]:
        at, state, tokens, cost, depth, place_is_due = step
        steps: list[_Step] = []
        for more, length, extra in self.offers(at):
            kind = more[0].type
            if kind == "FILLER":
                extra += 3 * self._is_sooner_a_name(at, at + length)
                steps.append((at + length, state, tokens, cost + extra, depth, place_is_due))
            elif kind in state.expected and not (depth and kind in ("OPEN", "CLOSE")):
                if kind == "PLACE" and not (place_is_due and _may_follow(tokens, more[0])):
                    continue
                if kind == "COAST" and more[0].value in _DIRECTIONS and not self._has_coasts(tokens[-1]):
                    continue
                moved = next_state(state, kind)
                if moved and len(more) > 1:
                    moved = next_state(moved, more[1].type)
                if moved:
                    is_due = place_is_due or kind not in _UNIT_PARTS
                    steps.append((at + length, moved, tokens + more, cost + extra, depth, is_due))
        return steps + self._past_sign(start, step) if self.words[at] in ".()" else steps

    def _is_sooner_a_name(self, at: int, end: int) -> bool:
        """Of a filler that ends in a province's name, where no noun follows: "A Mem R The", "A New R Bos"."""
        name, after = self.token(end - 1, "PLACE"), "".join(self.words[end : end + 1])
        no_noun = after in ("", ".", ",", "-", "->") or (end - at > 1 and len(after) == 1)
        return no_noun and name is not None and name.match.fit is Fit.EXACT

    def _has_coasts(self, place: Token) -> bool:
        return any(self._lexicon.board.provinces[code].coasts for code in place.match.codes)

    def _past_sign(self, start: str, step: _Step) -> list[_Step]:
        """Skip a dot or a bracket. Once an order is whole, no further unit or place may stand just behind one."""
        at, state, tokens, cost, depth, place_is_due = step
        if self.words[at] == ")":
            return [(at + 1, state, tokens, cost, depth - 1, True)] if depth else []
        is_ended = start == "order" and (not tokens or (state.is_whole and tokens[-1].type in _LAST_OF_AN_ORDER))
        is_due = place_is_due and not is_ended
        if self.words[at] == ".":
            is_due |= all(each.type in _UNIT_PARTS for each in tokens)  # A Mar. Pie.
            is_inside = tokens and (start == "order" or len(self.words[at - 1]) < 5 or at + 1 == len(self.words))
            return [(at + 1, state, tokens, cost, depth, is_due)] if is_inside else []
        steps: list[_Step] = [(at + 1, state, tokens, cost, depth + 1, is_due)] if depth < _DEEPEST_BRACKET else []
        if start not in ("control", "master") and (end := self.comment_end(at, tokens)):
            steps.append((end, state, tokens, cost + 1, depth, place_is_due))
        return steps

    def comment_end(self, at: int, before: tuple[Token, ...] = ()) -> int:
        """The fragment after the comment whose bracket opens here. 0 if the order must not be read without it."""
        end = self.bracket_ends[at]
        inside = range(at + 1, end - 1)
        if negation := self.token(at + 1, "NEGATION"):  # "(not Gas)" is a comment, and "(not this one)" is not
            is_about = any(map(self.name, inside)) or self.first(at, end, "POWER", "SUPPORT", "CONVOY")
            return end if is_about and not self.first(at + 1 + len(negation.text.split()), end, "DOUBT") else 0
        if self.token(at + 1, "DOUBT", "QUESTION", "VIA", "DASH") or (len(inside) == 2 and self.token(at + 1, "TO")):
            return 0
        name = self.name(at + 1)
        if name and len(inside) == 1 and before:  # "Paris (PAR)" is a comment, and "Bur (Gas)" a second choice
            return (
                0 if set(name.match.codes).isdisjoint(before[-1].match.codes) and name.match.fit is Fit.EXACT else end
            )
        return end

    def first(self, at: int, end: int, *types: str) -> str:
        """The text of the first such token in a stretch, if there is one."""
        return next((token.text for each in range(at, end) if (token := self.token(each, *types))), "")

    def unknown(self, at: int, end: int) -> list[str]:
        """The words that are neither names nor keywords."""
        return [self.fragments[each] for each in range(at, end) if self.token(each, "WORD") and not self.name(each)]

    def name(self, at: int) -> Token | None:
        token = self.token(at, "PLACE")
        return token if token and token.is_sure_name else None


def _may_follow(tokens: tuple[Token, ...], place: Token) -> bool:
    """A word that is no name stands for a place only where one is plainly due."""
    if place.is_power and place.match is NO_MATCH:
        return bool(tokens) and tokens[-1].type in ("ARMY", "FLEET")
    return place.match is not NO_MATCH or not tokens or tokens[-1].type not in ("PLACE", "COAST", "HOLD", "IN")


def _parse(start: str, step: _Step) -> Parse:
    end, _, tokens, cost, _, _ = step
    rule, extra = _rule_and_cost(start, tuple([token.type for token in tokens]))
    return Parse(start, rule, tokens, end, cost + extra)


def _bracket_ends(words: list[str]) -> dict[int, int]:
    """For each opening bracket, the fragment after its closing one."""
    ends, opened = {}, []
    for at, word in enumerate(words):
        if word == "(":
            opened.append(at)
        elif word == ")":
            ends[opened.pop()] = at + 1
    return ends


def _balanced(fragments: Fragments) -> Fragments:
    """The end of the line closes brackets, and one that closes nothing, as in "2)", is dropped."""
    if _BRACKETS.isdisjoint(fragments):
        return fragments
    kept, depth = [], 0
    for fragment in fragments:
        if fragment in ")]}" and not depth:
            continue
        depth += (fragment in "([{") - (fragment in ")]}")
        kept.append(fragment)
    return (*kept, *")" * depth)
