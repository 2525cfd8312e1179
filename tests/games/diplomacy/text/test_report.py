import json
import re
from random import Random

import pytest

from judge.core.document import Coloured, Heading, Tone
from judge.core.plain_text import as_text
from judge.core.play import Outcome
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.bot.mail_reading import read_position
from judge.games.diplomacy.map import colours
from judge.games.diplomacy.rules.position import public
from judge.games.diplomacy.rules.results import Change, Event
from judge.games.diplomacy.text.causes import told
from judge.games.diplomacy.text.wording import Wording
from tests.games.diplomacy.text.helpers import Game, flat, items_in, lines_of, played, rules_of, shown


def test_a_result_has_the_lines_that_mapping_tools_read():
    game = Game(
        phase="F1901M",
        units={"ITALY": "A APU, F ION, A TRI", "AUSTRIA": "A BUD, A SER, A ALB"},
        centers={"ITALY": "TRI", "AUSTRIA": "BUD VIE SER"},
    )
    text = game.advance(
        ITALY="A Apu - Tun; F Ion C A Apu - Tun; A Tri S A Ser - Bud", AUSTRIA="A Bud - Tri; A Ser S A Bud - Tri"
    )
    assert game.step.notices[0].subject == "F1901M Results"
    assert text.startswith("""Movement results for Fall of 1901. (alpha.001)

Austria: Army Albania, No Order Processed.
Austria: Army Budapest -> Trieste.
Austria: Army Serbia SUPPORT Army Budapest -> Trieste.

Italy: Army Apulia -> Ionian Sea -> Tunis.
Italy: Fleet Ionian Sea CONVOY Army Apulia -> Tunis.
Italy: Army Trieste SUPPORT Austrian Army Serbia -> Budapest. (*void, dislodged*)

The following units were dislodged:

The Italian Army in Trieste can retreat to Tyrolia or Venice or Vienna.
""")
    assert "\n\nThe next phase of 'alpha' will be Retreats for Fall of 1901.\n" in text

    text = game.advance()
    assert (
        "Retreat results for Fall of 1901. (alpha.002)\n\nItaly: Army Trieste DISBAND (No Order Processed).\n" in text
    )
    assert "Ownership of supply centers:\n\nAustria:   Budapest, Serbia, Trieste, Vienna.\nItaly:     Tunis.\n" in text
    assert "Austria:   4 Supply centers,  3 Units:  Builds   1 unit.\n" in text
    assert "Italy:     1 Supply center,   2 Units:  Removes  1 unit.\n" in text
    assert game.status.label == "F1901B"

    text = game.advance(AUSTRIA="Build A Vie", ITALY="Remove F Ion")
    assert text.startswith(
        "Adjustment results for Winter of 1901. (alpha.003)\n\n"
        "Austria: Builds an army in Vienna.\nItaly: Removes the fleet in Ionian Sea.\n"
    )


def test_years_have_four_digits_where_tools_read_them():
    game = Game("invasions")
    assert (game.status.phase, game.status.label, game.status.period) == ("S455M", "S0455M", "460")
    assert game.advance().startswith("Movement results for Spring of 0455. (alpha.001)")
    assert game.step.notices[0].subject == "S0455M Results"


@pytest.mark.parametrize(
    ("france", "germany", "tag", "cause"),
    [
        ("A Par - Bur", "A Mun - Bur", "bounce", "army from Munich made for it too, and equal forces"),
        ("A Par - Bur", "A Mun - Bur; A Ruh S A Mun - Bur", "bounce", "was stronger, strength 1 against 2"),
        ("A Pic - Bel", "A Bel H", "bounce", "the German army in Belgium was still there"),
        ("A Pic - Bel", "A Bel - Pic", "bounce", "met head on, strength 1 against 1"),
        ("A Par - Pic", "", "bounce", "no power can dislodge its own unit"),
        ("A Pic - Bel", "A Ruh S A Pic - Bel", "bounce", "not counting 1 support"),
        ("A Pic - Lon", "", "no convoy", "made no chain"),
        ("A Pic - Lon; F Eng C A Pic - Lon", "F Nth - Eng; F Wal S F Nth - Eng", "no convoy", "convoy was broken"),
        ("A Pic S A Par", "A Bel - Pic", "cut", "was cut, because the German army from Belgium attacked it"),
        ("A Pic S A Par; A Par - Gas", "", "void", "a unit that moves cannot be supported in holding"),
        ("A Pic S A Par - Bur", "", "void", "the French army in Paris was not ordered to move"),
        ("A Pic - Bel; F Eng S A Pic - Bel", "", "dislodged", "by the French army from Picardy, strength 2 against 1"),
    ],
)
def test_each_failure_has_its_tag_and_its_cause(france, germany, tag, cause):
    game = Game(units={"FRANCE": "A PAR, A PIC, F ENG", "GERMANY": "A MUN, A RUH, A BEL, F NTH, F WAL"})
    orders, _, why = game.advance(FRANCE=france, GERMANY=germany).partition("Why it came out so:")
    assert f"(*{tag}*)" in orders
    assert cause in flat(why.replace("|", ""))
    assert not re.search(r"^\s*[\w-]+: ", why, re.MULTILINE)


def test_oceans_and_frozen_units_are_explained():
    game = Game("invasions", units={"FRANKS": "F MCE, A BEL, A FRA"}, FRANKS={"frozen": "BEL"})
    text = flat(game.advance(FRANKS="F MCE - OAA; A Fra S A Bel").replace("|", ""))
    assert "because that is an ocean, which a fleet enters only with a support" in text
    assert "The Frankish army in Belgica was frozen by a failed Imperial Order, and could only hold." in text
    assert "was void, because the Frankish army in Belgica was frozen" in text


def test_retreats_to_one_province_are_explained():
    game = Game(phase="S1901R", units={}, dislodged={"ITALY A TRI": "TYR", "GERMANY A MUN": "TYR"})
    text = game.advance(ITALY="A Tri - Tyr", GERMANY="A Mun - Tyr")
    assert "(alpha.001)\n\n  These retreats met, and failed:\nGermany: Army Munich -> Tyrolia." in text
    assert "Italy: Army Trieste -> Tyrolia. (*bounce, destroyed*)" in text
    assert "the German army from Munich also retreated to Tyrolia" in flat(text.replace("|", ""))


@pytest.mark.parametrize("change", [change for change in Change if change is not Change.CAPTURED])
def test_every_kind_of_event_has_words(change):
    text = told(Wording(open_variant("invasions")), Event(change, "FRANKS", ("BEL",), 2, "HUNS"))
    assert "Frank" in text or "Belgica" in text


def test_a_victory_ends_the_game():
    game = Game(phase="F1901M")
    game.govern("SET CENTERS 5")
    text = game.advance(RUSSIA="F Sev - Rum\nPHASE S1902M\nF Rum H")
    assert "Russia won the game with 5 centres." in text
    assert "\nStatus of the " in text and "\nRussia: Fleet Rumania.\n" in text
    assert (game.status.winners, game.status.waiting, len(game.step.notices)) == ({"RUSSIA"}, set(), 1)
    assert game.rules.outcomes(game.state) == ["Won by Russia"]


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["standard", "invasions9"])
def test_a_result_tells_the_whole_position(variant):
    rules, steps = played(variant, 3, 14)
    for step in steps:
        for text in (step.notices[0].text, rules.describe(step.state)):
            read, position = read_position(open_variant(variant), text), step.state.position
            assert (public(read), read.phase, read.dislodged) == (public(position), position.phase, position.dislodged)


@pytest.mark.parametrize("variant", ["standard", "invasions9"])
def test_a_stored_report_gives_the_notices_text_and_keys_each_order_by_its_province(variant):
    rules, steps = played(variant, 3, 14)
    for before, step in zip([None, *steps], steps, strict=False):
        document = rules.report(json.loads(json.dumps(step.notices[0].report)))
        assert as_text(document) == step.notices[0].text
        if before and before.state.position.phase.kind == "M":
            assert sorted(item.key for item in items_in(document) if item.key) == sorted(before.state.position.units)


def test_a_page_has_each_failure_beside_its_order_under_the_powers_colour():
    game = Game()
    game.advance(FRANCE="A Par - Bur", GERMANY="A Mun - Bur")
    blocks = shown(game.rules.report(game.step.notices[0].report))
    french = blocks[blocks.index(Heading(Coloured("France", colours(open_variant("standard"))["FRANCE"]), 2)) + 1]
    (failed,) = [item for item in french.items if item.tone is Tone.BAD]
    assert (failed.words, failed.key) == ("Army Paris to Burgundy", "PAR")
    assert failed.note.startswith("Failed: the German army from Munich made for it too")


@pytest.mark.parametrize("variant", ["standard", "invasions9"])
def test_no_prose_stands_where_a_map_drawer_reads_orders(variant):
    shapes = (
        r"[\w-]+: .*| +\w.*|The following units were dislodged:|The .* (Army|Fleet) in .*|(Ownership|Status) of .*|"
    )
    for step in played(variant, 3, 14)[1]:
        _, *lines = step.notices[0].text.partition("The next phase of")[0].splitlines()
        assert [line for line in lines if not re.fullmatch(shapes, line)] == []


def test_a_listing_has_njudges_status_units_and_owners():
    text = rules_of("standard").describe(Game().state)
    assert "\nStatus of the Movement phase for Spring of 1901.\n\nAustria: Army Budapest.\n" in text
    assert "\nOwnership of supply centers:\n\nAustria:   Budapest, Trieste, Vienna.\n" in text


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["standard", "invasions9"])
def test_a_result_pasted_back_orders_nothing_and_costs_no_order_below_it(variant):
    rules, steps = played(variant, 3, 14)
    for number, step in enumerate(steps):
        seat = rules.seats(step.state)[number % 7]
        own = "\n".join(rules.play(step.state, seat, Random(1)))
        pasted = "\n".join([step.notices[0].text, rules.welcome(step.state, seat), rules.describe(step.state)])
        answer = rules.submit(step.state, seat, lines_of(pasted))
        assert [each for each in answer.verdicts if each.outcome is not Outcome.PROSE] == []
        with_paste = rules.submit(step.state, seat, lines_of(f"{pasted}\n{own}"))
        assert with_paste.state == rules.submit(step.state, seat, lines_of(own)).state
