"""What a position is worth to one side, in centres.

The search asks this a thousand times a phase, so a set of provinces is an integer with one bit for each.
"""

from collections.abc import Iterable, Sequence

from judge.core.play import Role
from judge.games.diplomacy.bot.assessment import Assessment
from judge.games.diplomacy.rules.board import ARMY, FLEET
from judge.games.diplomacy.rules.calendar import AUTUMN, WINTER
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Unit

# Each pair is the worth after a spring, when the centres are still to be fought for, and after an autumn.
_OCCUPIED = (0.55, 1.0)  # a centre in which another side's unit stands than its owner's
_OUTNUMBERED = (0.3, 0.15)  # a centre round which another side has more units than its holder
_CONTESTED = (0.08, 0.05)  # one that the side could attack, or its enemy could, with even numbers
_DISLODGED = 0.12
_DESTROYED = 0.45
_BLOCKED_BUILD = 0.45
_SITE = 0.2  # on top, for a centre in which the side can build
_TARGET = 2.0  # a centre that the winter's planner says must be taken
_PULL = 0.2  # of the centres round about, on a unit
_STEP = 0.05  # each move nearer to the war
_FARTHEST = 9


class Evaluation:
    def __init__(self, assessment: Assessment) -> None:
        self.assessment = assessment
        board, position, friends = assessment.board, assessment.position, assessment.friends
        self.friends = friends
        self.bit = {code: 1 << number for number, code in enumerate(board.provinces)}
        self._reach = {
            kind: {place: self._mask([place.province, *board.reach[kind][place]]) for place in board.places_for(kind)}
            for kind in (ARMY, FLEET)
        }
        self._centers = self._mask(board.centers)
        self._oceans = self._mask(board.oceans)
        self._owned = self._mask(center for center, owner in position.owners.items() if owner in friends)
        self._targets = self._mask(assessment.planner.targets(position, friends))
        variant = assessment.variant
        self._sites = self._mask(
            site for power in friends for site in variant.winter.building_ground(variant, position, power)
        )
        self._autumn = position.phase.season == AUTUMN
        self._late = position.phase.season in (AUTUMN, WINTER)
        self.worth = {power: {kind: self._worth(power, kind) for kind in (ARMY, FLEET)} for power in sorted(friends)}

    def _mask(self, provinces: Iterable[str]) -> int:
        return sum({self.bit[province] for province in provinces})

    def _worth(self, power: Role, kind: str) -> dict[Place, float]:
        """What it is worth to have such a unit in each place, wherever the others go."""
        assessment = self.assessment
        board, owners = assessment.board, assessment.position.owners
        near = {place: board.moves(kind, place) for place in board.places_for(kind)}
        prizes = {
            center: (0.8 if center in owners else 1.0) / (1 + 0.2 * assessment.danger(center))
            for center in board.centers
            if assessment.wants(power, center)
        }
        pull = {place: prizes.get(place.province, 0.0) for place in near}
        worth = dict.fromkeys(near, 0.0)
        for _ in range(3):
            pull = {place: sum([pull[other] for other in near[place]]) / 5 + pull[place] / 4 for place in near}
            for place in near:
                worth[place] += _PULL * pull[place]
        for place in near:
            worth[place] -= _STEP * min(assessment.distance(power, kind, place), _FARTHEST)
            if self._autumn and owners.get(place.province) in self.friends - {power}:
                worth[place] += 0.3 if assessment.wants(power, place.province) else -0.5
        return worth

    def score(self, units: Iterable[tuple[Role, str, Place]], dislodged: Sequence[tuple[Unit, str]] = ()) -> float:
        """`units` stand on the board. Each of the `dislodged` comes with the province of its attacker."""
        bit, reaches, worth, late = self.bit, self._reach, self.worth, self._late
        total, count = 0.0, 0
        ours = theirs = 0  # where units stand
        one = two = three = 0  # where so many of ours could be next
        foe_one = foe_two = foe_three = 0  # and so many of a single enemy's
        last, once, twice = "", 0, 0
        for power, kind, place in units:  # enemies come grouped by power
            reach = reaches[kind][place]
            if power in worth:
                total += worth[power][kind][place]
                count += 1
                ours |= bit[place.province]
                three |= two & reach
                two |= one & reach
                one |= reach
            else:
                if power != last:
                    last, once, twice = power, 0, 0
                theirs |= bit[place.province]
                foe_three |= twice & reach
                twice |= once & reach
                foe_two |= twice
                once |= reach
                foe_one |= reach

        held = (self._owned & ~theirs) | (ours & self._centers)
        for unit, attacker in dislodged:
            retreats = reaches[unit.kind][unit.place] & ~(ours | theirs | bit[attacker] | self._oceans)
            loss = _DISLODGED if retreats else _DESTROYED
            if unit.power in worth:
                total += worth[unit.power][unit.kind][unit.place] - loss
                total += 0.7 * _OCCUPIED[late] * bool(retreats & self._centers & ~held)
                count += bool(retreats)
            else:
                total += loss / 2 - 0.9 * _OCCUPIED[late] * bool(retreats & held)

        wanted = self._centers & ~held
        ahead = (one & ~foe_one) | (two & ~foe_two) | (three & ~foe_three)
        behind = (foe_one & ~one) | (foe_two & ~two) | (foe_three & ~three)
        total += _OCCUPIED[late] * (held.bit_count() + _SITE * (held & self._sites).bit_count())
        total += _OUTNUMBERED[late] * ((wanted & ahead).bit_count() - (held & behind).bit_count())
        total += _CONTESTED[late] * ((wanted & one & ~ahead).bit_count() - (held & foe_one & ~ahead).bit_count())
        if self._targets:
            total += _TARGET * _OCCUPIED[late] * (self._targets & held).bit_count()
            total += _TARGET * _OUTNUMBERED[late] * (self._targets & ahead & ~behind).bit_count()
        if self._autumn:
            room = (self._sites & held & ~ours).bit_count()
            total -= _BLOCKED_BUILD * max(0, held.bit_count() - count - room)
        return total
