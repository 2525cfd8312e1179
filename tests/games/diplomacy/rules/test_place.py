import json
import pickle

from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.rules import position, turn
from judge.games.diplomacy.rules.calendar import read_phase
from judge.games.diplomacy.rules.legality import check
from judge.games.diplomacy.rules.orders import Convoy, Move, Piece, Retreat, Support
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Dislodged, Unit

STANDARD = open_variant("standard")


def test_a_place_knows_its_province_and_its_coast():
    assert (Place("STP/SC").province, Place("STP/SC").coast) == ("STP", "SC")
    assert (Place("PAR").province, Place("PAR").coast) == ("PAR", "")
    assert [Place.of("STP", "NC"), Place.of("STP", "")] == ["STP/NC", "STP"]


def test_a_coast_lies_in_its_province_and_in_no_other_coast():
    south = Place("STP/SC")
    assert [south.lies_in(Place(other)) for other in ("STP", "STP/SC", "STP/NC", "FIN")] == [True, True, False, False]
    assert not Place("STP").lies_in(south)


def test_a_place_is_its_spelling_to_a_script():
    move = check(STANDARD, STANDARD.start(), "RUSSIA", Move(Piece("F", "STP"), "BOT"))
    assert (move.unit.place[:3], move.unit.place.split("/"), {"BOT": 1}[move.to]) == ("STP", ["STP", "SC"], 1)
    assert json.dumps([move.unit, move.to]) == '[["F", "STP/SC"], "BOT"]'
    assert repr(move) == "Move(unit=Piece(kind='F', place='STP/SC'), to='BOT', via=False)"
    assert pickle.loads(pickle.dumps(move)).unit.place.coast == "SC"


def test_every_order_takes_plain_text_for_its_places():
    fleet, army = Piece("F", "MAO"), Piece("A", "PAR")._replace(place="GAS")
    aimed = [Move(fleet, "SPA/NC"), Retreat(fleet, "SPA/NC"), Support(army, fleet, "SPA"), Convoy(fleet, army, "SPA")]
    assert [order.to.province for order in aimed] == ["SPA"] * 4
    assert army.province == "GAS"


def test_a_position_made_of_plain_text_is_played():
    unit = Unit("FRANCE", "F", "BRE")._replace(place="MAO")
    retreating = STANDARD.start()._replace(
        phase=read_phase("S1901R"), units={}, dislodged={"MAO": Dislodged(unit, ())._replace(retreats=("SPA/NC",))}
    )
    after = turn.advance(STANDARD, retreating, {"FRANCE": [Retreat(Piece("F", "MAO"), "SPA")]}).after
    assert position.dump(after)["units"] == {"FRANCE": ["F SPA/NC"]}
