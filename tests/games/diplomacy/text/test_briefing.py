import re

import pytest

from judge.core.document import Tone, maps_in
from judge.core.plain_text import as_text
from tests.games.diplomacy.text.helpers import Game, briefing_of, items_in, played, reads, to_copy, whole


def test_the_opening_says_what_to_do_where_each_unit_can_go_and_what_to_copy():
    briefing = Game().brief("FRANCE")
    assert briefing.task == "order 3 units"
    assert "A unit with no order stays where it is." in reads(briefing.todo)
    assert "Army Marseilles To Burgundy, Gascony, Piedmont or Spain*." in reads(briefing.board)
    assert to_copy(briefing.board) == ["Fleet Brest holds\nArmy Marseilles holds\nArmy Paris holds"]
    assert len(list(maps_in(briefing.board))) == 1


def test_a_retreat_is_asked_for_in_the_first_line_and_its_cause_is_the_first_news():
    game = Game(units={"ITALY": "A APU, A TRI", "AUSTRIA": "A BUD, A SER"})
    game.advance(AUSTRIA="A Bud - Tri; A Ser S A Bud - Tri", ITALY="A Apu - Nap; A Tri H")
    briefing = game.brief("ITALY")
    assert briefing.task == "retreat 1 unit"
    assert reads(briefing.todo).startswith("You must retreat your army in Trieste.")
    first, second = items_in(briefing.news)
    assert (first.key, first.tone, second.tone) == ("TRI", Tone.BAD, Tone.GOOD)
    assert "Dislodged by the Austrian army from Budapest, strength 2 against 1" in first.note
    assert "It can retreat to Albania, Tyrolia, Venice or Vienna*, or disband." in reads(briefing.board)
    assert (game.brief("AUSTRIA").task, to_copy(game.brief("AUSTRIA").board)) == ("", [])


def test_attacks_on_units_and_centres_are_told_once():
    game = Game(units={"FRANCE": "A PAR, A PIC", "GERMANY": "A BUR, A GAS, A BEL, A MUN"})
    game.advance(FRANCE="A Pic S A Par", GERMANY="A Bur - Par; A Gas - Mar; A Bel - Pic; A Mun - Ruh")
    news = reads(game.brief("FRANCE").news)
    assert "from Burgundy tried for Paris, and your army in Paris kept it out." in news
    assert "from Gascony entered your centre Marseilles, and takes it if still there when the fall ends." in news
    assert (news.count("from Belgium"), news.count("Munich")) == (1, 0)


def test_centres_won_and_lost_and_the_rank():
    game = Game(phase="F1901M", units={"FRANCE": "A SPA, A MUN", "GERMANY": "A PAR"})
    game.advance()
    news = reads(game.brief("FRANCE").news)
    assert "You won 2 centres: Spain; Munich from Germany. You lost 1 centre: Paris to Germany." in news
    assert news.endswith("You have 4 centres and are joint 1st of 7.")
    assert reads(game.brief("FRANCE").goal) == "It takes 18 centres to win."
    assert "are joint 3rd of 7. The lead is 4, held by France and Russia." in reads(game.brief("ITALY").news)


def test_orders_sent_ahead_are_the_block_and_leave_no_task():
    game = Game(units={"FRANCE": "A PAR", "ITALY": "A ROM"})
    game.advance(FRANCE="A Par - Bur\nPHASE F1901M\nA Bur - Bel")
    briefing = game.brief("FRANCE")
    assert (briefing.task, to_copy(briefing.board)) == ("", ["Army Burgundy to Belgium"])
    assert all(notice.postscript for notice in game.step.notices[1:])


def test_a_briefing_is_the_same_whatever_others_have_on_file_or_keep_for_later():
    seen = []
    for secret in ("", "A Ber - Sil\nPHASE F1901M\nA Mun - Bur\nSET WAIT\nPHASE S1902M\nA Bur - Par"):
        game = Game()
        game.advance(GERMANY=secret.replace("A Ber - Sil", ""))
        report = game.step.notices[0].report
        game.send("GERMANY", secret)
        seen.append((report, game.rules.brief(game.state, frozenset({"FRANCE"}), [report])))
    assert game.orders("GERMANY") == ["A MUN - BUR", "A BER - SIL"]
    assert seen[0] == seen[1]


def test_the_end_and_a_power_that_is_out():
    game = Game(phase="F1901M", centers={"RUSSIA": "MOS SEV STP WAR"}, units={"RUSSIA": "F SEV"})
    assert reads(game.brief("ITALY").todo) == "You are out of the game."
    game.govern("SET CENTERS 5")
    game.advance(RUSSIA="F Sev - Rum")
    assert "You have won with Russia" in reads(game.brief("RUSSIA").todo)
    assert (game.brief("ITALY").task, game.brief("ITALY").board) == ("", ())


@pytest.mark.slow
def test_the_task_is_set_just_when_the_seat_is_awaited_and_no_code_stands_without_its_words():
    rules, steps = played("invasions9", 3, 14)
    for step in steps:
        for seat in rules.seats(step.state):
            briefing = briefing_of(rules, step, seat)
            assert bool(briefing.task) == bool(seat & step.state.waiting)
            text = reads(whole(briefing)).partition("ORDERS TO COPY")[0]
            assert not re.search(r"[SF]\d{4}[MRB]|(?<!\()(?<!DESTROY )(?<!\")\b(BSC|HSC|ICC)", text)
            assert len(as_text(briefing.todo).splitlines()) <= 6 * len(seat)


def test_a_refused_move_says_where_the_unit_can_go():
    game = Game(units={"ENGLAND": "A WAL, F ENG"})
    game.send("ENGLAND", "A Wal - Mun")
    assert game.refusals[0].endswith(
        "It can move to Liverpool, London or Yorkshire, or by convoy to Belgium, Brest or Picardy."
    )
