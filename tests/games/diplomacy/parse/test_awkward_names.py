"""On any board that passes the check, every order that the judge prints reads back."""

import json
from random import Random

import pytest

from judge.core.names import fold
from judge.core.play import numbered
from judge.games.diplomacy.boards.builtin import built_in_file
from judge.games.diplomacy.boards.loading import load_board
from judge.games.diplomacy.parse.grammar import spellings
from judge.games.diplomacy.parse.reading import read
from judge.games.diplomacy.rules.legal_orders import LegalOrders
from judge.games.diplomacy.text.wording import Wording
from tests.games.diplomacy.boards.helpers import save
from tests.games.diplomacy.helpers import crowded, scripted_turns

KEYWORDS = sorted({spelling.title() for _, spelling in spellings() if spelling.isalpha()})
WORDS = ["Xena", "Hestia", "Adriatic", "Shrine", "Ys", "Ærø", "Vancouver", "O'Hare", "St. Kilda", "Mare"]
FORMS = [
    *("{word}'s {key}", "{word} {key} {other}", "{key} {word}", "{word} {key}", "{word} Sea{digit}", "{word} {digit}"),
    *("{word}-{other}", "{word}-{key}-{other}", "{word} ({key})", "{word}, {other}", "{word} & {other}"),
    *("{word}/{other}", "{digit}th {word}", "{key} {key2}", "{key}", "{word}"),
]
POWERS = ["Power-{digit}", "Player {digit}", "{word}'s {key}", "The {word} {key}", "{word}"]


def awkward_board(name, random):
    """A built-in board with every name, some codes and the powers' names drawn anew."""
    file = json.loads(json.dumps(built_in_file(name)))
    taken = {fold(province["code"]) for province in file["provinces"]} | {"all", "master", "observer"}

    def fresh(forms):
        while True:
            word, other = random.sample(WORDS, 2)
            key, key2 = random.sample(KEYWORDS, 2)
            made = random.choice(forms).format(word=word, other=other, key=key, key2=key2, digit=random.randrange(12))
            if fold(made) not in taken:
                taken.add(fold(made))
                return made

    for province in file["provinces"]:
        province.update(name=fresh(FORMS), aliases=[fresh(["{key}"]).lower()] if random.random() < 0.3 else [])
    file["powers"] = {fresh(POWERS): power | {"aliases": []} for power in file["powers"].values()}
    for power_name, power in file["powers"].items():
        power["adjective"] = power_name
    file.pop("seatings", None)
    return file | {"name": "awkward"}


def assert_read_back(variant, position, power, orders):
    text = "\n".join(Wording(variant).lines(position, power, orders))
    reading = read(variant, position, frozenset({power}), numbered(text.splitlines()))
    assert {given.order for given in reading.orders} == set(orders), (text, reading.verdicts)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "seed"), [("standard", 1), ("standard", 2), ("invasions", 3), ("invasions", 6)])
def test_every_printed_order_reads_back(name, seed, tmp_path):
    random = Random(seed)
    variant = load_board(save(tmp_path / "awkward.json", awkward_board(name, random)))
    for orders, played in scripted_turns(variant, seed, years=3):
        for power, given in orders.items():
            assert_read_back(variant, played.before, power, given)
    position = crowded(variant, random)
    legal = LegalOrders(variant, position)
    for unit in position.units.values():
        choices = legal.of_unit(unit)
        for order in random.sample(choices, min(len(choices), 8)):
            assert_read_back(variant, position, unit.power, [order])
