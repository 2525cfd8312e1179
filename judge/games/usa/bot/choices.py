"""What the strong player has to decide in a turn: its pieces, and the options of each."""

from collections import Counter
from functools import cache

from judge.games.usa.bot.evaluation import STRIKE, Evaluation
from judge.games.usa.bot.search import IDLE, Option, Piece
from judge.games.usa.rules import placing
from judge.games.usa.rules.board import USA
from judge.games.usa.rules.orders import Place
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT, KINDS

SITES_FOR_AN_END = 6  # the most places from which a new unit is tried against one territory


class Choices:
    def __init__(self, turn: Turn, evaluation: Evaluation) -> None:
        self.turn = turn
        self.evaluation = evaluation
        self.reach = evaluation.reach
        self.targets = [code for code in sorted(self.reach.open) if turn.foes(code)]
        sites = sorted(self.reach.open) if turn.power == USA else placing.landing_sites(turn)
        self.room = {code: self._room(code) for code in sites if not placing.site_bar(turn, "inf", code)}
        self.moves = cache(self._moves)

    def _room(self, code: str) -> int:
        turn = self.turn
        room = turn.figures.stack_limit - len(turn.own(code))
        return min(room, placing.items_per_territory(turn) - turn.new_items[code]) if turn.power == USA else room

    def pieces(self) -> list[Piece]:
        turn, arrivals = self.turn, cache(self._arrivals)
        strikes = [*(Option((code,), code) for code in self.targets), IDLE]
        return [
            *(Piece(unit.kind, self.moves(unit.kind, code)) for code in turn.occupied() for unit in turn.own(code)),
            *(Piece(kind, arrivals(kind)) for kind in self._recruits()),
            *(Piece(STRIKE, strikes) for _ in range(turn.position.hand.strikes if turn.power == USA else 0)),
        ]

    def _moves(self, kind: str, origin: str, site: str | None = None) -> list[Option]:
        """Staying put comes first."""
        clear, paths = self.reach.clear, self.reach.paths(kind, origin)
        if kind in AIRCRAFT:
            attacks = (Option(path, path[-1], None, site) for path in paths[1:] if path[-1] in self.targets)
            return [Option(paths[0], None if origin in clear else origin, None, site), *attacks]
        return [
            Option(path, path[-1], path[1] if len(path) > 2 and path[1] not in clear else None, site) for path in paths
        ]

    def _arrivals(self, kind: str) -> list[Option]:
        """The ways to place a new unit and move it, the shortest first."""
        turn = self.turn
        sites = [code for code in self.room if not placing.site_bar(turn, kind, code)]
        if kind in AIRCRAFT:
            sites = [code for code in sites if turn.is_base(code)]
        sites.sort(key=self.evaluation.to_go.__getitem__)
        options = [option for site in sites for option in self.moves(kind, site, site)]
        if turn.power == USA:  # it can simply place wherever else it might march to
            hard_to_reach = {*self.targets, *turn.board.cities}
            options = [option for option in options if len(option.path) == 1 or option.end in hard_to_reach]
        seen: Counter[tuple[str, str | None]] = Counter()
        kept = []
        for option in sorted(options, key=lambda option: len(option.path)):
            seen[way := (option.path[-1], option.through)] += 1
            if seen[way] <= SITES_FOR_AN_END:
                kept.append(option)
        return kept

    def _recruits(self) -> list[str]:
        """The types of the new units: all that the USA was dealt, or else a mixed force from the pool or the bank."""
        turn, weights = self.turn.copy(), self.evaluation.weights
        if turn.power == USA and not placing.is_buying(turn):
            dealt = placing.stock(turn)
            return [kind for kind in KINDS for _ in range(dealt.count(kind))[: placing.spare(turn, kind)]]
        mobile, air = weights.mobile, weights.air
        shares = {"inf": 3, "mec": 1.2 * mobile, "arm": 1.6 * mobile, "hel": 1.2 * air, "bmb": 0.9 * air}
        if placing.is_buying(turn):
            shares = {kind: share / (turn.board.kinds[kind].price or 1) for kind, share in shares.items()}
        for site in Counter(self.room).elements():
            if kinds := placing.available(turn):
                kind = max(kinds, key=lambda kind: shares[kind] / (turn.arrivals.count(kind) + 0.5))
                placing.place(turn, Place((kind,), site))
        return turn.arrivals
