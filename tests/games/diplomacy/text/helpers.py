"""A game of Diplomacy as the host plays it, storing and loading the state at every step."""

import json
import re
from functools import cache
from random import Random

from judge.core.document import Items, Shaped, Verbatim
from judge.core.plain_text import as_text
from judge.core.play import Docket, Line, Outcome
from judge.games.diplomacy import FAMILY
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.rules.calendar import read_phase
from judge.games.diplomacy.rules.position import Dislodged, Unit
from judge.games.diplomacy.rules.realm import Realm

EMPIRE = "BEL FRA LUT AMC AQU LUG BUR GES GEI FRI SAX ANG NAR TAR BAE BOH MOR NRC SOR POL POM LON ICE DEI GWY"


@cache
def rules_of(variant):
    return FAMILY.open(variant, None)


def lines_of(text):
    return [Line(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]


def units_of(table):
    listed = (Unit(power, text[0], text[2:]) for power, texts in table.items() for text in texts.split(", "))
    return {unit.province: unit for unit in listed}


class Game:
    """`units` is {"FRANCE": "A PAR, F BRE"}, `centers` {"FRANCE": "PAR"}, `dislodged` {"ITALY A TRI": "ALB VEN"}."""

    def __init__(self, variant="standard", phase=None, units=None, centers=None, dislodged=None, **realms):
        self.rules = rules_of(variant)
        state = self.rules.new()
        position = state.position
        if phase:
            position = position._replace(phase=read_phase(phase))
        if units is not None:
            position = position._replace(units=units_of(units))
        if centers is not None:
            owners = {code: power for power, codes in centers.items() for code in codes.split()}
            position = position._replace(owners=owners, realms=dict.fromkeys(position.realms, Realm()))
        for name, retreats in (dislodged or {}).items():
            unit = Unit(*name.split())
            leaving = {unit.province: Dislodged(unit, tuple(retreats.split()))}
            position = position._replace(dislodged={**position.dislodged, **leaving})
        for power, fields in realms.items():
            sets = {
                key: frozenset(fields[key].split()) for key in fields.keys() & {"bsc", "hsc", "isc", "frozen", "held"}
            }
            position = position._replace(realms={**position.realms, power: Realm(**{**fields, **sets})})
        self.turns = 0
        self.step = self._take(self.rules.begin(state._replace(position=position), None, Docket("alpha", 0)))

    def _take(self, step):
        self.state = self.rules.load(json.loads(json.dumps(self.rules.dump(step.state))))
        assert self.state == step.state
        self.step = step
        return step

    def send(self, powers, text, stale=False):
        return self._take(self.rules.submit(self.state, frozenset(powers.split()), lines_of(text), stale=stale))

    def govern(self, text):
        return self._take(self.rules.govern(self.state, lines_of(text)))

    def advance(self, **mails):
        for power, text in mails.items():
            self.send(power, text)
            assert self.refusals == []
        self.turns += 1
        return self._take(self.rules.advance(self.state, None, Docket("alpha", self.turns))).notices[0].text

    def orders(self, power):
        return self.rules.show(self.state)["orders"].get(power, [])

    def on_file(self, powers):
        return self.rules.on_file(self.state, frozenset(powers.split()))

    def brief(self, powers):
        return briefing_of(self.rules, self.step, frozenset(powers.split()))

    def notice(self, power, subject):
        (found,) = [each for each in self.step.notices if each.to == power and subject in each.subject]
        return found

    @property
    def status(self):
        return self.rules.status(self.state)

    @property
    def refusals(self):
        return [each.remark for each in self.step.verdicts if each.outcome is Outcome.REFUSED]

    @property
    def remarks(self):
        return " ".join(each.remark for each in self.step.verdicts if each.remark)

    @property
    def outcomes(self):
        return {each.outcome for each in self.step.verdicts}


def flat(text):
    """A text as it reads, however it was wrapped."""
    return " ".join(text.split())


def briefing_of(rules, step, seat):
    """With the report as it comes back from storage."""
    return rules.brief(
        step.state, seat, [json.loads(json.dumps(each.report)) for each in step.notices[:1] if each.report]
    )


def whole(briefing):
    return (*briefing.todo, *briefing.news, *briefing.board)


def reads(document):
    """A document's text, without margins or line breaks."""
    return flat(re.sub(r"(?m)^\|", "", as_text(document)))


def shown(document):
    """The blocks that a page shows."""
    return [inner for block in document for inner in (shown(block.blocks) if isinstance(block, Shaped) else [block])]


def items_in(document):
    return [item for block in shown(document) if isinstance(block, Items) for item in block.items]


def to_copy(document):
    return [block.text for block in shown(document) if isinstance(block, Verbatim)]


@cache
def played(variant, seed, phases):
    """The rules, and each phase's opening step, in a game between scripted players."""
    rules, random = rules_of(variant), Random(seed)
    steps = [rules.begin(rules.new(), None, Docket("alpha", 0))]
    while len(steps) < phases and not rules.status(steps[-1].state).winners:
        state = steps[-1].state
        for seat in rules.seats(state):
            state = rules.submit(state, seat, lines_of("\n".join(rules.play(state, seat, random)))).state
        steps.append(rules.advance(state, None, Docket("alpha", len(steps))))
    return rules, steps


def odd_winter(random):
    """Two powers of any size, with flags, homes, Empires and failures that scripted games reach only late."""
    variant = open_variant("invasions9")
    centers = sorted(variant.board.centers - {home for nation in variant.nations.values() for home in nation.homes})
    random.shuffle(centers)
    owners, units, realms = {}, {}, dict.fromkeys(variant.nations, Realm())
    for power, land in (("FRANKS", centers[:32]), ("SLAVIANS", centers[32:])):
        owned = land[: random.choice([2, 6, 12, 15, 21, 26, 30])]
        homes = [code for code in land[: random.choice([0, 1, 3, 3, 4, 6, 9])] if code not in variant.western]
        empire = len(owned) > 24
        isc = homes[: random.choice([0, 2]) * empire]
        manned = random.sample(land, min(len(land), max(0, len(owned) + random.randint(-4, 2))))
        owners |= dict.fromkeys(owned, power)
        units |= {code: Unit(power, "A", code) for code in manned}
        realms[power] = Realm(
            bsc=frozenset([code for code in owned if code not in homes][: max(0, 4 - len(homes))]),
            hsc=frozenset(homes),
            flag=len(homes) + 1 if len(homes) < 4 and random.random() < 0.8 else None,
            isc=frozenset(isc),
            icc=isc[0] if isc and random.random() < 0.7 else None,
            empire=empire,
            last_size=random.choice([12, len(owned)]),
            held=frozenset(owned[::3]),
        )
        if realms[power].icc:
            realms[power] = realms[power]._replace(raises=random.randint(0, 3), target=random.choice([None, land[-1]]))
    position = variant.start()._replace(phase=read_phase("W500A"), units=units, owners=owners, realms=realms)
    rules = rules_of("invasions9")
    return rules.begin(rules.new()._replace(position=position), None, Docket("alpha", 0)).state
