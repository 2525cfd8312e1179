"""On any board that passes the check, every order that the judge prints reads back."""

import json
import re
from random import Random

import pytest

from judge.core.names import fold
from judge.core.play import Outcome, numbered
from judge.games.diplomacy.boards.builtin import built_in_file
from judge.games.diplomacy.boards.loading import examine
from judge.games.diplomacy.boards.read_back import unreadable
from judge.games.diplomacy.parse.grammar import spellings
from judge.games.diplomacy.parse.reading import read
from judge.games.diplomacy.rules.legal_orders import LegalOrders
from judge.games.diplomacy.rules.orders import Waive
from judge.games.diplomacy.text import njudge_lines
from judge.games.diplomacy.text.prompts import ask
from judge.games.diplomacy.text.wording import Wording
from tests.games.diplomacy.boards.helpers import small
from tests.games.diplomacy.helpers import crowded, scripted_turns
from tests.games.diplomacy.text.helpers import to_copy

KEYWORDS = sorted({spelling.title() for _, spelling in spellings() if spelling.isalpha()})
COMMON = [
    "To",
    "Holds",
    "Supports",
    "Convoys",
    "Army",
    "Fleet",
    "Via",
    "Retreats",
    "Build",
    "North",
    "In",
    "The",
    "And",
]
WORDS = ["Xena", "Hestia", "Adriatic", "Shrine", "Ys", "Ærø", "Gaul", "O'Hare", "St. Kilda", "L’Île", "東京"]
FORMS = [
    *("{word}'s {key}", "{word} {key} {other}", "{key} {word}", "{word} {key}", "{word} Sea{digit}", "{word} {digit}"),
    *("{word}-{other}", "{word}-{key}-{other}", "{word} ({key})", "{word}, {other}", "{word} & {other}"),
    *("{word}/{other}", "{digit}th {word}", "{key} {key2}", "{key}", "{word}", "{word} [{digit}]", "{digit}{digit}"),
    *(
        "{word} #{digit}",
        "{word} // {other}",
        "{word} - {other}",
        "{word} Is.",
        "{word}: {other}",
        "{word}!",
        "'{word}",
    ),
    *("{earlier} {key}", "{earlier} {key} {earlier2}", "{earlier}a", "{earlier} {digit}", "{earlier}-{earlier2}"),
    *("({word})", '"{word}"', "{word}_{other}", "{digit}. {word}", "{word} (north coast)", "N.{word}", "{word}*"),
]
POWERS = [
    *("Power-{digit}", "Player {digit}", "{word}'s {key}", "The {word} {key}", "{word}", "{digit}{word}", "{key}"),
    *("{digit}-{word}", "{earlier}", "{word} & {other}", "{word} ({key})", "{word}{digit}", "{word} #{digit}"),
]
WORD_CODES = [word.upper() for word in KEYWORDS if len(word) == 3] + ["A10", "F22", "S01", "H2O", "ANC", "FSC", "AH1"]


class Renamer:
    """Draws every name of the standard board anew, and again each that `judge board check` objects to."""

    def __init__(self, winter, random):
        self.random, self.names = random, ["Ys"]
        text = json.dumps(
            built_in_file("standard") | {"name": "awkward", "winter": winter, "seatings": [], "shapes": None}
        )
        self.first_codes = {each["code"]: each["code"] for each in built_in_file("standard")["provinces"]}
        self.taken = {*map(fold, [*self.first_codes, *WORD_CODES]), "all", "master", "observer"}
        spare = [code for code in WORD_CODES if code not in self.first_codes and code not in "BSC HSC ICC ISC VIA"]
        for old, new in zip(random.sample(sorted(self.first_codes), 12), random.sample(spare, 12), strict=True):
            text, self.first_codes[new] = re.sub(rf"\b{old}\b", new, text), old
        self.file = json.loads(text)
        for province in self.file["provinces"]:
            aliases = [self.fresh(["{key}", "{word} {key}"]).lower()] if random.random() < 0.3 else []
            province.update(name=self.fresh(FORMS), aliases=aliases)
        for power in list(self.file["powers"]):
            self.rename_power(power)

    def fresh(self, forms, taken=None):
        random, taken = self.random, self.taken if taken is None else taken
        while True:
            parts = dict(zip(("word", "other"), random.sample(WORDS, 2), strict=True))
            parts |= {each: random.choice(random.choice([KEYWORDS, COMMON])) for each in ("key", "key2")}
            parts |= {each: random.choice(self.names) for each in ("earlier", "earlier2")}
            made = random.choice(forms).format(**parts, digit=random.randrange(12))
            if fold(made) not in taken and len(made) < 40:
                taken.add(fold(made))
                self.names.append(made)
                return made

    def rename_power(self, old, forms=POWERS):
        power = self.file["powers"].pop(old)
        name = self.fresh(forms, {*map(fold, self.file["powers"]), "all"})
        self.file["powers"][name] = power | {"aliases": [], "adjective": self.random.choice([name, f"{name}ish"])}

    def passing(self):
        while faults := unreadable(variant := examine("awkward", self.file).variant):
            for fault in faults:
                self.refused(fault)
        return variant

    def refused(self, fault):
        subject, _, line = fault.partition(": the judge could not")
        if subject.startswith("Power "):
            self.rename_power(subject.removeprefix("Power "), ["Plain{word}"])
            return
        (province,) = [each for each in self.file["provinces"] if subject == f"Province {each['code']}, {each['name']}"]
        province.update(name=self.fresh(["Plain{word}{digit}"]), aliases=[])
        if re.search(rf"\b{(code := province['code'])}\b", line):
            self.file = json.loads(re.sub(rf"\b{code}\b", self.first_codes[code], json.dumps(self.file)))


def printed(words, position, power, orders):
    """As a receipt has them, as the tapping page writes them, and as a player is shown to."""
    name = words.power(power)
    yield "\n".join(words.lines(position, power, orders))
    yield "\n".join(map(str, orders))
    yield "\n".join(f"{name}: {order}" for order in orders)
    yield "\n".join([f"{name}:", *(words.spoken(position, power, order) for order in orders)])


def assert_reads(variant, position, power, text, orders):
    reading = read(variant, position, frozenset({power}), numbered(text.splitlines()))
    assert {given.order for given in reading.orders} == set(orders), (text, reading.verdicts)
    assert Outcome.REFUSED not in {verdict.outcome for verdict in reading.verdicts}, (text, reading.verdicts)


def assert_turn_reads_back(words, played, orders):
    variant, position = words.variant, played.before
    for power, given in orders.items():
        for text in printed(words, position, power, given):
            assert_reads(variant, position, power, text, given)
        if position.phase.kind != "A":
            own = [result for result in played.results if result.power == power and result.given]
            lines = [
                line
                for line in njudge_lines.orders(words, played, own).splitlines()
                if line.startswith(words.power(power) + ":")
            ]
            reading = read(variant, position, frozenset({power}), numbered(lines))
            assert [type(each.order) for each in reading.orders] == [type(each.order) for each in own], lines
        for block in to_copy(ask(words, position, frozenset({power}), orders).orders):
            reading = read(variant, position, frozenset({power}), numbered(block.splitlines()))
            assert {verdict.outcome for verdict in reading.verdicts} == {Outcome.ACCEPTED}, (block, reading.verdicts)
            assert position.realms or {each.order for each in reading.orders} >= set(given) - {Waive()}, block


@pytest.mark.parametrize(
    ("code", "name", "alias", "line", "order"),
    [
        ("NEW", "Newfoundland", "nfl", "A NEW - DEL", "A NEW - DEL"),
        ("NEW", "Newfoundland", "nfl", "F DEL S A NEW", "F DEL S A NEW"),
        ("THE", "Thebes", "thb", "Army Thebes to Delta", "A THE - DEL"),
        ("ALP", "Xena's Rest", "in", "Army in Xena's Rest holds", "A ALP H"),
        ("ALP", "Shrine to Hestia", "sth", "Army Shrine to Hestia to Delta", "A ALP - DEL"),
    ],
)
def test_a_name_may_hold_a_word_of_the_orders(code, name, alias, line, order):
    file = json.loads(json.dumps(small()).replace("ALP", code))
    file["provinces"][0].update(name=name, aliases=[alias], kind="coast")
    file["fleet"].append([code, "DEL"])
    variant = examine("odd", file).variant
    assert unreadable(variant) == []
    reading = read(variant, variant.start(), frozenset(variant.nations), numbered([line]))
    assert [str(given.order) for given in reading.orders] == [order]


def test_a_long_order_does_not_swallow_the_one_below_it():
    file = small()
    file["provinces"][0]["name"] = "The Very Long Highlands of Upper Alpha"
    variant = examine("odd", file).variant
    lines = ["Army The Very Long Highlands of Upper Alpha to Cape via convoy", "Fleet Delta -> Bay"]
    reading = read(variant, variant.start(), frozenset(variant.nations), numbered(lines))
    assert "F DEL - BAY" in [str(given.order) for given in reading.orders]


@pytest.mark.slow
@pytest.mark.parametrize(("winter", "seed"), [("homes", 2), ("invasions", 3)])
def test_every_printed_order_reads_back(winter, seed):
    random = Random(seed)
    variant = Renamer(winter, random).passing()
    words = Wording(variant)
    for orders, played in scripted_turns(variant, seed, years=3):
        assert_turn_reads_back(words, played, orders)
    position = crowded(variant, random)
    legal = LegalOrders(variant, position)
    for unit in position.units.values():
        choices = legal.of_unit(unit)
        for order in random.sample(choices, min(len(choices), 6)):
            for text in printed(words, position, unit.power, [order]):
                assert_reads(variant, position, unit.power, text, [order])
