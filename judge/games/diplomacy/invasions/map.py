"""The badges of sites, homes and Imperial Orders."""

from collections.abc import Iterator, Sequence

from judge.core.board_view import Decision
from judge.core.play import Json, Role
from judge.core.svg import element
from judge.games.diplomacy.invasions import order_form
from judge.games.diplomacy.map.palette import GOLD, INK, RED
from judge.games.diplomacy.map.symbols import Badge, circle
from judge.games.diplomacy.map.winter_map import Claim, Marks, WinterMap, building_fact
from judge.games.diplomacy.rules.orders import Declare, Order, Topic
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.text.wording import Wording

_HOUSE = "M-10 9V-5h-3L0-16 13-5h-3V9z"
_BSC = Badge("BSC", "M0-14 14 0 0 14-14 0z")
_HSC = Badge("HSC", _HOUSE)
_ISC = Badge("ISC", _HOUSE, GOLD, ornament=element("path", d="M-13 12.5h26", stroke=INK, stroke_width=3))
_ICC = Badge("ICC (capital)", "M-11 9-14-14-6-8 0-17 6-8 14-14 11 9z", GOLD)
_TARGET = Badge("Imperial Order", circle(10) + "M0-10v-6M0 10v6M-10 0h-6M10 0h6", edge=(RED, 3), needs_owning=False)

_KEY = (_BSC.meaning, _HSC.meaning, _ISC.meaning, _ICC.meaning, "not held", _TARGET.meaning)
_DECLARED = {
    Topic.DESTROY: _HSC,
    Topic.HSC: _HSC,
    Topic.ISC: _ISC,
    Topic.ICC: _ICC,
    Topic.BSC: _BSC,
    Topic.TARGET: _TARGET,
}
_RANKS = {
    _BSC: "BSC (a place to build next winter)",
    _HSC: "HSC (a home, to build in)",
    _ISC: "ISC (an imperial home)",
    _ICC: "ICC (the capital)",
}


class InvasionsMap(WinterMap):
    def marks(self, position: Json, declared: Sequence[tuple[Role, Declare]]) -> Marks:
        realms = sorted(position.get("realms", {}).items())
        claims: dict[str, list[Claim]] = {}
        for power, realm in realms:
            for code, badge in _highest_ranks(realm).items():
                claims.setdefault(code, []).append(Claim(power, badge))
        for power, realm in realms:
            if target := realm.get("target"):
                claims.setdefault(target, []).append(Claim(power, _TARGET))
        new: dict[str, dict[Claim, bool]] = {}
        for power, order in declared:
            new.setdefault(order.province, {})[Claim(power, _DECLARED[order.topic])] = order.topic is Topic.DESTROY
        frozen = {(power, code) for power, realm in realms for code in realm.get("frozen", ())}
        return Marks(claims, new, frozen, _KEY)

    def facts(self, variant: Variant, marks: Marks, code: str, owner: Role | None) -> Iterator[str]:
        for power, badge in sorted(marks.claims.get(code, ()), key=lambda claim: claim.power):
            if badge is _TARGET:
                yield f"Target of the {variant.nations[power].adjective} Imperial Order."
            else:
                yield building_fact(variant.nations[power], _RANKS[badge], owner)

    def decisions(self, words: Wording, position: Position, power: Role, legal: Sequence[Order]) -> Iterator[Decision]:
        return order_form.decisions(words, position, power, legal)


def _highest_ranks(realm: Json) -> dict[str, Badge]:
    lists = (("bsc", _BSC), ("hsc", _HSC), ("isc", _ISC))
    ranks = {code: badge for key, badge in lists for code in realm.get(key, ())}
    return ranks | {realm["icc"]: _ICC} if realm.get("icc") else ranks
